//! What the report says. Numbers come from R's results in `analysis/tests/cases`.

use recorder::EndReason;
use reports::{Options, Report, Role, Section, Summary};
use study::protocol::{Answer, Template};
use study::{SessionState, Study};

use crate::studies::{add, assigned, case, empty, experiment, protocol};

fn report(study: &Study) -> Report {
    Report::new(&crate::without_recordings(study), &Options::default()).unwrap()
}

fn text<'a>(sections: impl IntoIterator<Item = &'a Section>) -> String {
    let mut lines = Vec::new();
    for section in sections {
        lines.extend(section.paragraphs.clone());
        for table in &section.tables {
            assert!(
                table.rows.iter().all(|row| row.len() == table.header.len()),
                "{}",
                table.title
            );
            lines.extend(
                table
                    .rows
                    .iter()
                    .map(|row| row.join("|"))
                    .chain(table.notes.clone()),
            );
        }
    }
    lines.join("\n")
}

fn told(summary: &Summary) -> String {
    let answers = summary
        .answers
        .iter()
        .map(|it| format!("{} {}. {}", it.question, it.verdict, it.evidence));
    answers.fold(summary.who.clone(), |all, answer| {
        format!("{all}\n{answer}")
    })
}

#[track_caller]
fn says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no “{phrase}” in:\n{text}");
    }
}

fn chapter(report: &Report, title: &str) -> String {
    text(
        &report
            .chapters
            .iter()
            .find(|chapter| chapter.title == title)
            .unwrap()
            .sections,
    )
}

#[test]
fn the_summary_covers_ratings_and_strategy_and_never_reads_a_large_p_as_no_effect() {
    let report = report(&case("thesis_like", &protocol(&[])));
    let summary = told(&report.summary);
    says(
        &summary,
        &[
            "Score is highest in Classical (median 1600)",
            "points apart on average (95% CI",
            "In Classical and Entangled, a trend is neither established nor ruled out",
            "Does enjoyment differ between the conditions? Yes.",
            "Ratings lean towards “Much harder”",
            "change their strategy in the quantum versions? No test.",
        ],
    );
    says(
        &summary,
        &[
            "between the conditions? Yes.",
            "with quantum familiarity? It rises in Minimal age and Fixed age.",
        ],
    );
    assert!(
        ["ounds", "interim", "no effect"]
            .iter()
            .all(|word| !summary.contains(word))
    );
    says(
        &chapter(&report, "Primary outcomes"),
        &["χ²(3, N = 20) = 49.03, p < .001, W = .82"],
    );
    let primary = report
        .sections()
        .filter(|section| section.role == Some(Role::Primary))
        .map(|section| &section.title);
    assert_eq!(
        primary.collect::<Vec<_>>(),
        ["Score by condition", "Score by quantum familiarity"]
    );
    says(
        &chapter(&report, "Comparison with the thesis"),
        &["This study|20|1100|1200|1600|2600|3700|5300", "16 of 20"],
    );
}

#[test]
fn a_trend_has_a_direction_and_only_a_narrow_interval_is_equivalence() {
    let mut study = empty(&protocol(&[]));
    for person in 0..400 {
        let level = person % 5;
        let noise = person / 10;
        let scores = [
            ("classical", noise),
            ("minimal_age", noise + 9 * level),
            ("fixed_age", noise + 36 - 9 * level),
        ];
        let answer = (
            "quantum_familiarity".to_owned(),
            Answer::Number((level + 1).into()),
        );
        add(&mut study, &format!("P{person}"), &scores).answers = [answer].into();
    }
    let first = report(&study);
    let said = told(&first.summary);
    says(
        &chapter(&first, "Primary outcomes"),
        &[
            "In Minimal age, score rose",
            "In Fixed age, score fell",
            "τ = ±.15, in Classical (τ = .00, 90% CI",
        ],
    );
    says(
        &said,
        &["with quantum familiarity? It rises in Minimal age, and falls in Fixed age."],
    );
    study
        .sessions
        .iter_mut()
        .for_each(|session| session.games.truncate(1));
    says(
        &told(&report(&study).summary),
        &["with quantum familiarity? Too little to matter."],
    );
}

#[test]
fn what_is_undefined_or_frail_is_said_in_words() {
    let report = report(&case("degenerate", &protocol(&[])));
    says(
        &told(&report.summary),
        &[
            "interim results, from 5 participants of the 20",
            "rests on only 5 people",
        ],
    );
    says(
        &told(&report.summary),
        &["with quantum familiarity? Inconclusive."],
    );
    let all = text(report.sections());
    says(
        &all,
        &[
            "because all values are tied",
            "every answer is at the midpoint",
            "needs at least 6 people",
        ],
    );
    assert!(!all.contains("NaN") && !all.contains("inf]") && !all.contains("  "));
}

#[test]
fn everyone_is_accounted_for() {
    let mut study = empty(&protocol(&[]));
    let scores = [("classical", 100), ("entangled", 0)];
    add(&mut study, "A", &scores).games[0].progress.end = Some(EndReason::Limit);
    add(&mut study, "B", &scores).games[1].progress.end = Some(EndReason::Stopped);
    add(&mut study, "C", &scores).pilot = true;
    add(&mut study, "D", &scores).excluded = Some("saw the rules".to_owned());
    for (code, state) in [
        ("E", SessionState::NoShow),
        ("F", SessionState::Declined),
        ("G", SessionState::Abandoned),
    ] {
        add(&mut study, code, &[]).state = state;
    }
    let report = report(&study);
    let flow = [
        "On record||7",
        "No-show|1",
        "Declined|1",
        "Abandoned|1",
        "Pilot|1",
        "Excluded|1",
        "Analysed||2",
    ];
    says(
        &chapter(&report, "Participants"),
        &[&flow[..], &["Excluded: saw the rules|D"]].concat(),
    );
    let results = [
        "B is left out (game stopped early)",
        "For Classical, 1 participant reached a game’s limit",
    ];
    says(&chapter(&report, "Primary outcomes"), &results);
}

#[test]
fn the_thesis_is_shown_only_beside_its_own_rules() {
    let mut study = empty(&protocol(&[("age = 3", "age = 5")]));
    add(&mut study, "A", &[("classical", 100), ("fixed_age", 0)]);
    let said = chapter(&report(&study), "Comparison with the thesis");
    says(
        &said,
        &[
            "Thesis|20|1100",
            "For Fixed age, no comparison is made",
            "is 5",
        ],
    );
    assert!(!said.contains("700"));

    let mut study = empty(&Template::Standard.protocol());
    add(&mut study, "A", &[("classical", 100)]).answers =
        [("understanding_classical".into(), Answer::Number(2.0))].into();
    let report = report(&study);
    says(
        &chapter(&report, "Comparison with the thesis"),
        &["are not shown", "games have a limit"],
    );
    says(
        &chapter(&report, "Other answers"),
        &["When does a row clear?|1|0|0%", "Mistakes were made by A."],
    );
}

#[test]
fn the_hash_follows_the_data_and_not_its_copies() {
    use study::{Action, Entry};
    let hash = |study: &Study| {
        report(study)
            .sections()
            .last()
            .unwrap()
            .paragraphs
            .last()
            .unwrap()
            .clone()
    };
    let mut study = empty(&protocol(&[]));
    add(&mut study, "A", &[("classical", 100)]);
    let first = hash(&study);
    study.log.extend(
        [Action::Copy, Action::Export, Action::Report]
            .map(|action| Entry::new(action, "somewhere")),
    );
    assert_eq!((first.len(), &first), (64, &hash(&study)));
    study.sessions[0].games[0].progress.outcome.score = 200;
    assert_ne!(first, hash(&study));
}

#[test]
fn several_games_of_a_condition_are_one_value_and_one_point() {
    let mut study = empty(&protocol(&[("games = 1", "games = 3")]));
    for person in 1..=6 {
        // By their means, first games or last games, people would do worse in the classical game.
        let classical =
            [0, 100 * person + 100, 100 * person + 200].map(|score| ("classical", score));
        let entangled = [9000, 0, 90 * person].map(|score| ("entangled", score));
        add(
            &mut study,
            &format!("P{person}"),
            &[classical, entangled].concat(),
        );
    }
    // P1's second game does not count, which leaves the mean of 0 and 300.
    study.sessions[0].games[1].excluded = Some("a phone rang".to_owned());
    let report = report(&study);
    // Six differences of one sign: V is 1 + … + 6, and p is 2 / 2⁶.
    let primary = [
        "Classical|6|441.7|201.0|150|325|450|575|700",
        "Classical vs. Entangled|6|0|21|1.00|–|.031",
    ];
    says(&chapter(&report, "Primary outcomes"), &primary);
    says(
        &chapter(&report, "Data quality"),
        &["rest on 35 games", "Classical|17|", "Entangled|18|"],
    );
    let points: Vec<_> = report
        .figures()
        .next()
        .unwrap()
        .points
        .iter()
        .map(|point| point.text.as_str())
        .collect();
    assert_eq!(points.len(), 12);
    assert_eq!(
        points[..2],
        [
            "P1: 150, the median of 2 games",
            "P2: 300, the median of 3 games"
        ]
    );
}

#[test]
fn a_puzzle_gives_the_share_of_tries_solved_and_no_score() {
    let puzzle = "[[condition]]\nid = 'gap'\nname = 'Gap'\ngames = 4\n\
                  puzzle = \"pieces = 'S+Z'\\ngoal = 'clear 1 row'\\nboard = '##..##'\"\n\n[debrief]";
    let mut study = empty(&protocol(&[
        ("[debrief]", puzzle),
        ("[\"score\"]", "[\"score\", \"puzzle_solved\"]"),
    ]));
    let games = &mut add(
        &mut study,
        "A",
        &[
            ("gap", 100),
            ("gap", 0),
            ("gap", 0),
            ("gap", 0),
            ("classical", 700),
        ],
    )
    .games;
    games[0].progress.end = Some(EndReason::Solved);
    let report = report(&study);
    says(
        &told(&report.summary),
        &[
            "score was 700 in Classical.",
            "success rate in puzzles was 0.25 in Gap.",
        ],
    );
    says(
        &chapter(&report, "Other games"),
        &[
            "1 solved and 3 not solved",
            "Gap|Clear 1 row with S+Z; Minimal age, 6 by 20",
        ],
    );
    says(&chapter(&report, "Data quality"), &["Gap|4|0|0|0|0|–"]);
}

#[test]
fn a_filtered_report_answers_the_same_questions_and_calls_nothing_primary() {
    let options = Options {
        filters: vec!["game_frequency>=3".parse().unwrap()],
        ..Options::default()
    };
    let report = Report::new(
        &crate::without_recordings(&case("thesis_like", &protocol(&[]))),
        &options,
    )
    .unwrap();
    says(
        &told(&report.summary),
        &[
            "every result is exploratory",
            "between the conditions? Yes.",
        ],
    );
    let filter = report.summary.filter.as_ref().unwrap();
    assert!(
        report
            .sections()
            .all(|section| section.role != Some(Role::Primary))
    );
    assert!(report.tables().all(|table| table.notes.contains(filter)));
    assert!(
        report
            .figures()
            .all(|figure| figure.svg.contains("Exploratory, filtered"))
    );
}

#[test]
fn a_numeric_code_does_not_read_as_a_count() {
    let mut study = empty(&protocol(&[]));
    add(&mut study, "12", &[("classical", 100)]);
    add(&mut study, "3", &[("classical", 100), ("entangled", 0)]);
    says(
        &chapter(&report(&study), "Primary outcomes"),
        &["For Entangled, participant 12 is left out (no game)"],
    );
}

#[test]
fn a_grids_row_is_named_inside_a_sentence() {
    let grid = "[[questionnaire]]\ntitle = 'Load'\nwhen = 'after_game'\n[[questionnaire.question]]\nid = 'load'\n\
                text = 'How was it?'\nkind = 'grid'\nmax = 7\nrows = [{ id = 'mind', text = 'I had to think.' }]\n\n[debrief]";
    let mut study = empty(&protocol(&[("[debrief]", grid)]));
    add(&mut study, "A", &[]).answers = ["classical", "entangled"]
        .map(|id| (format!("load_mind_{id}"), Answer::Number(2.0)))
        .into();
    let report = report(&study);
    says(
        &told(&report.summary),
        &["Does the rating of “I had to think.” differ between the conditions?"],
    );
    says(
        &chapter(&report, "Methods"),
        &["How was it? [I had to think.]"],
    );
}

#[test]
fn an_experiment_leads_with_its_arms_and_counts_everyone_by_arm() {
    let mut study = assigned(&experiment(&[]));
    study.sessions[0]
        .answers
        .insert("attention".to_owned(), Answer::Number(5.0));
    study.sessions[1]
        .answers
        .insert("devices_1".to_owned(), Answer::Number(1.0));
    add(&mut study, "young", &[]).state = SessionState::ScreenedOut;
    study.apply_protocols();
    let report = report(&study);
    assert_eq!(
        report.summary.answers[0].question,
        "Does the arm change score?"
    );
    let first = &report.chapters[0].sections[0];
    assert_eq!(first.role, Some(Role::Primary));
    assert_eq!(
        first.figures.iter().map(|it| &it.id).collect::<Vec<_>>(),
        ["score-arms", "score-arms-differences"]
    );
    says(
        &chapter(&report, "Participants"),
        &[
            "On record||20|20|20|1|61",
            "Abandoned|2|2|2|0|6",
            "Excluded by rule: at least 1 failed attention check|1|0|0|0|1",
            "Screened out|0|0|0|1|1",
            "finished or not|19|20|20|0|59",
        ],
    );
    says(
        &chapter(&report, "Scales"),
        &["the mean of 4 items, from 1 to 5. It reverses 1 item."],
    );
    says(
        &chapter(&report, "Methods"),
        &[
            "every arm once or twice",
            "each answer to “Quantum familiarity”",
        ],
    );
    assert!(report.figures().any(|it| it.id == "devices-options"));
}

#[test]
fn equal_medians_give_way_to_the_means() {
    let mut study = empty(&protocol(&[]));
    for (person, extra) in (0..20).zip([0, 0, 0, 400, 900].into_iter().cycle()) {
        let scores = [
            ("classical", 1000 + extra),
            ("minimal_age", 1000),
            ("entangled", 1000 - extra),
        ];
        add(&mut study, &format!("P{person}"), &scores);
    }
    let report = report(&study);
    says(
        &told(&report.summary),
        &["highest in Classical (mean 1260) and lowest in Entangled (mean 740)"],
    );
    says(
        &chapter(&report, "Primary outcomes"),
        &["was 1000 in every condition, and the mean 1260 in Classical"],
    );
}

#[test]
fn pilots_are_marked_on_every_figure_and_table() {
    let mut study = assigned(&experiment(&[]));
    study.sessions[..6]
        .iter_mut()
        .for_each(|it| it.pilot = true);
    let options = Options {
        filters: vec![analysis::Filter::pilots()],
        ..Options::default()
    };
    let report = Report::new(&crate::without_recordings(&study), &options).unwrap();
    says(&report.summary.who, &["These results come from 6 pilots."]);
    assert!(report.figures().all(|it| it.svg.contains("Pilot data")));
    assert!(report.tables().all(|it| it.title.ends_with("(pilot data)")));
}
