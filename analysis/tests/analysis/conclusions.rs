//! Verdicts on constructed people, whose truth is known.

use analysis::{Conclusion, Dataset, Dropouts, Question, Results, Verdict, conclusions};
use games::{Random, Seed};
use recorder::EndReason;
use study::protocol::Answer;
use study::{Assignment, DoneStep, Session, SessionState, Study};

use crate::counting::revise;
use crate::studies::{add, empty, protocol};

const CONDITIONS: [&str; 4] = ["classical", "minimal_age", "fixed_age", "entangled"];

/// People in five groups, who play in four rotations of the order. `score` gets the person, condition and position.
fn study(mut study: Study, people: u32, mut score: impl FnMut(u32, u32, u32) -> u32) -> Study {
    for person in 0..people {
        let game = |position: u32| {
            let condition = (position + person) % 4;
            (
                CONDITIONS[condition as usize],
                score(person, condition, position),
            )
        };
        let games: Vec<_> = (0..4).map(game).collect();
        answer(
            add(&mut study, &format!("P{person}"), &games),
            person % 5 + 1,
        );
    }
    study
}

fn thesis() -> Study {
    empty(&protocol(&[]))
}

fn answer(session: &mut Session, level: u32) {
    session.answers.insert(
        "quantum_familiarity".to_owned(),
        Answer::Number(level.into()),
    );
}

fn of(dataset: &Dataset, question: Question) -> Conclusion {
    conclusions(dataset)
        .into_iter()
        .find(|it| it.question == question)
        .unwrap()
}

fn conclusion(study: &Study, question: Question) -> Conclusion {
    of(&Dataset::unmeasured(study).unwrap(), question)
}

#[test]
fn a_detected_trend_is_never_equivalent_and_has_its_size() {
    // Each group has the same hundred scores, and 40 points more than the last: a tau-b of about 0.15.
    let rising = |study_of| {
        study(study_of, 500, |person, _, _| {
            10 * (person / 5) + 40 * (person % 5)
        })
    };
    let lenient = empty(&protocol(&[(
        "smallest_effect = 0.15",
        "smallest_effect = 0.3",
    )]));
    let found = conclusion(&rising(lenient), Question::Trend);
    assert_eq!(
        (found.verdict, &*found.answer),
        (Verdict::Small, "It rises in every condition, a little")
    );
    assert!(
        found
            .sentence
            .contains("+40 points a step on average (95% CI 22 to 58)"),
        "{}",
        found.sentence
    );
    assert_eq!(
        conclusion(&rising(thesis()), Question::Trend).verdict,
        Verdict::Effect
    );
}

#[test]
fn a_narrowed_range_shows_no_equivalence() {
    let mut flat = study(thesis(), 1000, |person, _, _| person / 5);
    assert_eq!(
        conclusion(&flat, Question::Trend).verdict,
        Verdict::Equivalent
    );
    let filters = ["quantum_familiarity=1,2".parse().unwrap()];
    let found = of(
        &Dataset::filtered(&flat, &Default::default(), &filters).unwrap(),
        Question::Trend,
    );
    assert_eq!(
        (found.verdict, found.primary),
        (Verdict::Inconclusive, false)
    );
    assert!(found.sentence.contains("the filter narrows the range"));

    // Nor does recruiting only novices.
    flat.sessions
        .retain(|it| it.answers["quantum_familiarity"].number() < Some(3.0));
    assert_eq!(
        conclusion(&flat, Question::Trend).verdict,
        Verdict::Inconclusive
    );
}

#[test]
fn learning_and_an_interaction_are_found_and_not_taken_for_each_other() {
    let mut random = Random::new(Seed(1), 0);
    let mut noise = || random.below(300) as u32;
    let verdicts = |study: &Study| {
        [Question::Learning, Question::Interaction].map(|it| conclusion(study, it).verdict)
    };
    let learning = study(thesis(), 40, |_, _, position| {
        500 + 100 * position + noise()
    });
    assert_eq!(
        verdicts(&learning),
        [Verdict::Effect, Verdict::Inconclusive]
    );
    let specific = study(thesis(), 40, |person, condition, _| {
        500 + u32::from(condition == 3) * 100 * (person % 5) + noise()
    });
    assert_eq!(
        verdicts(&specific),
        [Verdict::Inconclusive, Verdict::Effect]
    );

    let dataset = Dataset::unmeasured(&learning).unwrap();
    assert_eq!(
        Results::new(&dataset, dataset.planned_grouping()).conclusions,
        conclusions(&dataset)
    );
}

#[test]
fn one_order_for_everyone_cannot_show_learning() {
    let mut study = thesis();
    for person in 0..12 {
        add(
            &mut study,
            &format!("P{person}"),
            &[("classical", 90 * person), ("entangled", person * person)],
        );
    }
    let found = conclusion(&study, Question::Learning);
    assert_eq!(found.verdict, Verdict::Untested);
    assert!(
        found
            .sentence
            .contains("cannot be told apart from the conditions")
    );
}

#[test]
fn skewed_scores_with_unequal_variances_seldom_give_a_false_claim() {
    let questions = [Question::Trend, Question::Interaction, Question::Learning];
    let mut claims = [0; 3];
    let blank = thesis();
    for seed in 0..200 {
        let mut random = Random::new(Seed(seed), 0);
        let mut normal = || {
            (0..12)
                .map(|_| random.below(1000) as f64 / 1000.0)
                .sum::<f64>()
                - 6.0
        };
        let skills: Vec<_> = (0..20).map(|_| normal()).collect();
        let study = study(blank.clone(), 20, |person, condition, _| {
            let spread = if condition == 0 { 1.2 } else { 0.4 };
            let log = 3.0 - f64::from(condition) + spread * (skills[person as usize] + normal());
            100 * log.exp() as u32
        });
        for found in conclusions(&Dataset::unmeasured(&study).unwrap()) {
            if let Some(index) = questions.iter().position(|&it| it == found.question) {
                claims[index] += usize::from(found.verdict.is_detected());
            }
        }
    }
    assert!(claims.iter().all(|&count| count <= 16), "{claims:?} of 200");
}

#[test]
fn rounds_cut_short_by_a_limit_are_censored() {
    let mut study = empty(&protocol(&[("[\"score\"]", "[\"rounds\"]")]));
    // The limit stops six slow players at 20 to 25 rounds. The other five top out at 60 to 100.
    for person in 0..11 {
        let games = &mut add(
            &mut study,
            &format!("P{person}"),
            &[("classical", 0), ("entangled", 0)],
        )
        .games;
        games[0].progress.outcome.rounds = if person < 6 { 20 + person } else { 10 * person };
        games[0].progress.end = Some(if person < 6 {
            EndReason::Limit
        } else {
            EndReason::ToppedOut
        });
        games[1].progress.outcome.rounds = 15;
    }
    let dataset = Dataset::unmeasured(&study).unwrap();
    let results = Results::new(&dataset, None);
    let comparison = &results
        .of(dataset.outcome("rounds").unwrap())
        .unwrap()
        .comparison;
    assert_eq!(comparison.medians[0].value, Ok(80.0));
    // All eleven lasted longer in the classical game, so the stratified log-rank statistic is 11² / 11.
    assert_eq!(comparison.overall.test.unwrap().statistic, 11.0);
    assert!(
        results.conclusions[0]
            .sentence
            .contains("higher in Classical (median 80,")
    );
    let table = analysis::tables::Values::new(&dataset, None)
        .unwrap()
        .descriptives()
        .unwrap();
    let table = String::from_utf8(analysis::tables::csv(&table).unwrap()).unwrap();
    assert!(
        table.contains("rounds,classical,all,11,,,20,70,80,90,100,,,\n"),
        "{table}"
    );
}

#[test]
fn a_changed_limit_splits_a_condition_only_if_a_game_met_it() {
    let limit = |rounds| format!("version = \"classical\"\nlimit = {{ rounds = {rounds} }}");
    for (end, next, pooled) in [
        (EndReason::ToppedOut, 200, true),
        (EndReason::ToppedOut, 60, true),
        (EndReason::ToppedOut, 40, false),
        (EndReason::Limit, 200, false),
    ] {
        let mut study = empty(&protocol(&[("version = \"classical\"", &limit(100))]));
        let game = &mut add(&mut study, "A", &[("classical", 100)]).games[0];
        game.progress.outcome.rounds = 50;
        game.progress.end = Some(end);
        let change = [("version = \"classical\"", &*limit(next))];
        let warning = study.revision_warnings(&protocol(&change)).remove(0);
        assert!(
            warning.contains(if pooled {
                "analysed together"
            } else {
                "analysed apart"
            }),
            "{warning}"
        );
        revise(&mut study, &change);
        add(&mut study, "B", &[("classical", 300)]).games[0]
            .progress
            .outcome
            .rounds = 150;
        let dataset = Dataset::unmeasured(&study).unwrap();
        let sizes: Vec<_> = dataset.scores().map(|(_, numbers)| numbers.n).collect();
        assert_eq!(
            sizes,
            if pooled { vec![2] } else { vec![1, 1] },
            "{end:?} {next}"
        );
    }
}

#[test]
fn lowering_the_target_does_not_hide_an_early_stop() {
    let mut study = study(thesis(), 8, |person, _, _| person);
    revise(
        &mut study,
        &[("target_participants = 20", "target_participants = 8")],
    );
    let dataset = Dataset::unmeasured(&study).unwrap();
    assert_eq!(
        (dataset.is_interim(), dataset.planned_participants),
        (true, 20)
    );
}

#[test]
fn dropouts_are_placed_and_their_games_can_change_a_conclusion() {
    // The ten who finished do best in the classical game, and the ten who left did worst in it.
    let mut study = study(thesis(), 20, |person, condition, _| {
        match (person < 10, condition) {
            (true, 0) => 900 + person,
            (false, 0) => person,
            _ => 500,
        }
    });
    for session in &mut study.sessions[10..] {
        session.state = SessionState::Abandoned;
        session.assignment = Some(Assignment {
            block_end: 0,
            row: 0,
            rotation: 0,
        });
        session.steps = vec![DoneStep {
            id: "consent".to_owned(),
            at: session.started_at,
            ms: None,
            shown: Vec::new(),
        }];
    }
    study.sessions[19].pilot = true;
    let dataset = Dataset::unmeasured(&study).unwrap();
    let dropouts = Dropouts::new(&study, &dataset);
    assert_eq!(
        (dropouts.people.len(), &*dropouts.people[0].step),
        (9, "Briefing: Classical")
    );
    let usual = conclusions(&dataset);
    assert_eq!(dropouts.changes(&usual)[0].verdict, Verdict::Effect);
    assert_eq!(
        dropouts.instead_of(&usual[0]).unwrap().verdict,
        Verdict::Inconclusive
    );
}
