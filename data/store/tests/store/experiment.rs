//! Arms, screening, scales, visits and languages, in sessions that are saved and read again.

use std::collections::{BTreeMap, BTreeSet};

use store::Store;
use study::flow::Step;
use study::protocol::Answer;
use study::{
    Action, Change, Entry, Error, Flow, Mark, Progress, Protocol, SessionState, Sharing, Time,
    Timing,
};

use crate::lab::{Lab, code};

const EXPERIMENT: &str = include_str!("experiment.toml");

fn give(flow: &mut Flow, item: &str, number: i32) {
    flow.answer(item, Some(Answer::Number(number.into())))
        .unwrap();
}

fn number(lab: &Lab, who: &str, item: &str) -> Option<f64> {
    lab.session(who).answers.get(item)?.number()
}

fn go_to(lab: &mut Lab, flow: &mut Flow, item: &str) {
    while flow.items().iter().all(|it| it.id != item) {
        lab.do_step(flow);
    }
}

/// Someone who has answered the first page, and is asked their age.
fn at_screening(lab: &mut Lab, name: &str, physics: i32) -> Flow {
    let mut flow = lab.start(name);
    flow.consent(true);
    give(&mut flow, "physics", physics);
    give(&mut flow, "devices_1", 1);
    assert!(flow.proceed());
    flow
}

fn admitted(lab: &mut Lab, name: &str, physics: i32) -> Flow {
    let mut flow = at_screening(lab, name, physics);
    give(&mut flow, "age", 18);
    assert!(flow.proceed());
    flow
}

fn end_first_visit(lab: &mut Lab, flow: &mut Flow) {
    lab.go_until(flow, |step| step == Step::EndOfVisit(1));
}

fn in_days<T>(days: i64, work: impl FnOnce() -> T) -> T {
    Time::set_clock_error(days);
    let result = work();
    Time::set_clock_error(0);
    result
}

fn resume(lab: &Lab, who: &str) -> study::Result<Flow> {
    Flow::resume(&lab.study(), &lab.session(who))
}

#[test]
fn arms_stay_level_within_each_stratum_and_have_their_own_steps() {
    let mut lab = Lab::new(EXPERIMENT);
    let mut lead = BTreeMap::<_, i32>::new();
    let mut rows = BTreeMap::<_, i32>::new();
    for person in 0..24 {
        let name = person.to_string();
        let physics = 1 + i32::from(person % 3 == 0);
        let mut flow = admitted(&mut lab, &name, physics);
        assert_eq!(
            flow.session().arm,
            None,
            "the quiz comes before the arms part"
        );
        lab.do_step(&mut flow);
        lab.save(&mut flow);
        let session = lab.session(&name);
        let has_hint = session.arm.as_deref() == Some("hint");
        let sign = if has_hint { 1 } else { -1 };
        *lead.entry(physics).or_default() += sign;
        *rows.entry(has_hint).or_default() += session.assignment.unwrap().row as i32 * 2 - 1;
        assert!(lead.values().all(|it| it.abs() <= 2), "{lead:?}");
        assert!(rows.values().all(|it| it.abs() <= 1), "{rows:?}");
        assert_eq!(
            flow.progress(),
            (5, 12),
            "the count of steps is that of the longer arm"
        );
        let protocol = flow.protocol();
        let steps: Vec<_> = flow.steps().iter().map(|it| it.label(protocol)).collect();
        for own in ["Reading: A hint", "Game 3: Later"] {
            assert_eq!(steps.iter().any(|it| it == own), has_hint, "{steps:?}");
        }
    }
}

#[test]
fn the_same_study_gives_other_arms_each_time_and_a_drop_out_keeps_theirs() {
    let mut lab = Lab::new(EXPERIMENT);
    let first_arm = |_| {
        let mut flow = admitted(&mut lab, "1", 1);
        lab.do_step(&mut flow);
        flow.session().arm.clone()
    };
    assert_eq!((0..40).map(first_arm).collect::<BTreeSet<_>>().len(), 2);
    let mut lead = 0_i32;
    for person in 0..16 {
        let mut flow = admitted(&mut lab, &person.to_string(), 1);
        lab.do_step(&mut flow);
        flow.leave(true);
        lab.save(&mut flow);
        lead += if flow.session().arm.as_deref() == Some("hint") {
            1
        } else {
            -1
        };
        assert!(lead.abs() <= 2);
    }
}

#[test]
fn no_answer_of_someone_who_is_screened_out_ever_reaches_the_file() {
    let mut lab = Lab::new(EXPERIMENT);
    let stored = |lab: &Lab| -> u32 {
        lab.sql()
            .query_row("SELECT count(*) FROM answers", [], |row| row.get(0))
            .unwrap()
    };
    let mut flow = at_screening(&mut lab, "young", 2);
    give(&mut flow, "age", 17);
    lab.save(&mut flow);
    assert_eq!(stored(&lab), 0);
    assert!(flow.proceed());
    lab.save(&mut flow);
    let session = lab.session("young");
    assert_eq!(
        (flow.step(), session.state, session.arm, stored(&lab)),
        (Step::ScreenedOut, SessionState::ScreenedOut, None, 0)
    );
    assert!(matches!(
        resume(&lab, "young"),
        Err(Error::CannotResume { .. })
    ));

    // After a crash the screening starts again, and those who pass keep all.
    let mut flow = at_screening(&mut lab, "old", 2);
    lab.restart(&mut flow);
    assert_eq!(flow.missing()[0].id, "physics");
    let mut flow = admitted(&mut lab, "older", 2);
    lab.save(&mut flow);
    assert_eq!(
        ["physics", "age"].map(|it| number(&lab, "older", it)),
        [Some(2.0), Some(18.0)]
    );
    assert_eq!(lab.session("older").steps.len(), 3);
}

#[test]
fn boxes_other_and_prefer_not_to_say_exclude_each_other_rightly() {
    let lab = Lab::new(EXPERIMENT);
    let mut flow = lab.start("1");
    flow.consent(true);
    give(&mut flow, "physics", 1);
    let answers = |flow: &Flow| {
        let all = flow
            .session()
            .answers
            .iter()
            .filter(|(id, _)| id.starts_with("devices"));
        all.map(|(id, answer)| format!("{}={answer}", &id[8..]))
            .collect::<Vec<_>>()
            .join(" ")
    };
    give(&mut flow, "devices_1", 0);
    assert!(!flow.proceed(), "no box is ticked");
    give(&mut flow, "devices_3", 1);
    assert_eq!(flow.missing()[0].id, "devices_other");
    flow.answer("devices_other", Some(Answer::Text("Watch".to_owned())))
        .unwrap();
    assert_eq!(answers(&flow), "1=0 2=0 3=1 other=Watch");
    give(&mut flow, "devices_declined", 1);
    assert_eq!(answers(&flow), "declined=1");
    assert!(flow.missing().is_empty());
    give(&mut flow, "devices_2", 1);
    assert!(flow.proceed());
    assert_eq!(answers(&flow), "1=0 2=1 3=0 declined=0");
}

#[test]
fn a_random_order_differs_between_people_outlasts_a_restart_and_is_stored() {
    let mut lab = Lab::new(EXPERIMENT);
    let shown = |flow: &Flow| {
        let items = flow.items();
        let place = items.iter().position(|it| it.id == "q1").unwrap();
        (
            place + 1,
            flow.levels(items[place])
                .iter()
                .map(|it| it.code)
                .collect::<Vec<_>>(),
        )
    };
    let all: BTreeSet<_> = (0..60)
        .map(|_| shown(&admitted(&mut lab, "1", 1)))
        .collect();
    assert_eq!(all.iter().map(|it| it.0).collect::<BTreeSet<_>>().len(), 2);
    assert_eq!(
        all.iter().map(|it| it.1[0]).collect::<BTreeSet<_>>().len(),
        4
    );

    let mut flow = admitted(&mut lab, "1", 1);
    let before = shown(&flow);
    lab.restart(&mut flow);
    assert_eq!(shown(&flow), before);
    lab.do_step(&mut flow);
    lab.save(&mut flow);
    let session = lab.session("1");
    let (place, stored) = session.shown("q1").unwrap();
    assert_eq!((place, stored.options.clone()), before);
    assert_eq!(
        session.shown("devices_3").unwrap().0,
        4,
        "“other” stays last"
    );
}

#[test]
fn a_page_waits_for_its_reading_time_and_that_time_is_stored() {
    let mut lab = Lab::new(&EXPERIMENT.replace("arms = [\"hint\"]\nseconds", "seconds"));
    let mut flow = admitted(&mut lab, "1", 1);
    lab.do_step(&mut flow);
    flow.pass(9_999);
    assert!(!flow.proceed());
    flow.pass(2_501);
    assert!(flow.proceed());
    lab.save(&mut flow);
    assert_eq!(lab.session("1").steps[4].ms, Some(12_500));
}

#[test]
fn time_on_a_page_outlasts_a_crash_a_leaving_and_a_merge_either_way() {
    let mut lab = Lab::new(&EXPERIMENT.replace("arms = [\"hint\"]\nseconds", "seconds"));
    let mut flow = admitted(&mut lab, "1", 1);
    lab.do_step(&mut flow);
    flow.pass(3_000);
    lab.restart(&mut flow);
    assert_eq!(flow.ms_to_wait(), 7_000);

    let path = lab.folder.path().join("b.sqlite");
    lab.save(&mut flow);
    lab.store.add_station(&path, "B", None).unwrap();
    flow.pass(500);
    flow.leave(false);
    lab.save(&mut flow);
    let progress = Progress::default();
    lab.store
        .merge(std::slice::from_ref(&path), &progress)
        .unwrap();
    let mut other = Store::open(&path).unwrap();
    other.merge(&[lab.path()], &progress).unwrap();
    assert_eq!(other.study().unwrap().sessions[0].ms_on_step, 3_500);

    lab.restart(&mut flow);
    flow.pass(9_000);
    assert!(flow.proceed());
    lab.restart(&mut flow);
    let session = lab.session("1");
    assert_eq!((session.steps[4].ms, session.ms_on_step), (Some(12_500), 0));
}

#[test]
fn no_time_is_kept_of_someone_who_may_yet_decline_or_be_screened_out() {
    let mut lab = Lab::new(EXPERIMENT);
    for mut flow in [lab.start("1"), at_screening(&mut lab, "2", 1)] {
        flow.pass(60_000);
        flow.leave(false);
        lab.save(&mut flow);
    }
    assert_eq!(["1", "2"].map(|who| lab.session(who).ms_on_step), [0, 0]);
}

#[test]
fn a_repeated_game_is_no_time_on_the_page_that_waits() {
    let mut lab = Lab::new(EXPERIMENT);
    let mut flow = admitted(&mut lab, "1", 1);
    lab.go_until(&mut flow, |step| matches!(step, Step::Game(_)));
    let game = flow.step();
    lab.do_step(&mut flow);
    lab.save(&mut flow);
    let played = Some(flow.session().games[0].id);
    let repeat = Entry::new(Action::Repeat, "A fire alarm").about(flow.session().id, played);
    lab.store.apply(&[Change::Log(repeat)]).unwrap();
    lab.restart(&mut flow);
    assert_eq!(flow.step(), game);
    flow.pass(60_000);
    lab.do_step(&mut flow);
    assert_eq!(flow.session().ms_on_step, 0);
}

#[test]
fn scales_reverse_fill_gaps_and_gain() {
    let mut lab = Lab::new(EXPERIMENT);
    let cases: [(&[(&str, i32)], _); 3] = [
        (&[("calm", 5), ("tense", 2), ("glad", 3)], Some(4.0)),
        (&[("calm", 2), ("tense", 1)], Some(3.5)),
        (&[("calm", 2)], None),
    ];
    for (person, (answers, mood)) in cases.into_iter().enumerate() {
        let name = person.to_string();
        let mut flow = admitted(&mut lab, &name, 1);
        give(&mut flow, "q1", 2);
        give(&mut flow, "q2", 2);
        go_to(&mut lab, &mut flow, "feel_calm");
        answers
            .iter()
            .for_each(|(row, code)| give(&mut flow, &format!("feel_{row}"), *code));
        end_first_visit(&mut lab, &mut flow);
        assert_eq!(number(&lab, &name, "mood"), mood);
    }
    assert_eq!(number(&lab, "0", "quiz_gain"), None);
    let mut flow = in_days(7, || resume(&lab, "0")).unwrap();
    go_to(&mut lab, &mut flow, "q1_after");
    give(&mut flow, "q1_after", 2);
    give(&mut flow, "q2_after", 1);
    lab.finish(&mut flow);
    assert_eq!(
        ["quiz", "quiz_after", "quiz_gain"].map(|it| number(&lab, "0", it)),
        [1.0, 2.0, 1.0].map(Some)
    );

    // A score less the shared answers would be the one that is dropped.
    let sharing = Sharing {
        drop: vec!["q1".to_owned()],
        ..Sharing::default()
    };
    let shared = lab.study().share(&sharing).unwrap().study;
    let finished = shared.sessions.iter().find(|it| it.counts()).unwrap();
    let has = |item| finished.answers.contains_key(item);
    assert_eq!(
        ["q1", "quiz", "quiz_gain", "quiz_after", "mood"].map(has),
        [false, false, false, true, true]
    );
}

#[test]
fn a_failed_attention_check_excludes_by_itself_and_cannot_be_overruled() {
    for (rule, is_excluded) in [("", true), ("exclude = { failed_attention = 2 }\n", false)] {
        let mut lab = Lab::new(&format!("{rule}{EXPERIMENT}"));
        let mut flow = admitted(&mut lab, "1", 1);
        go_to(&mut lab, &mut flow, "awake");
        give(&mut flow, "awake", 10);
        end_first_visit(&mut lab, &mut flow);
        let session = lab.session("1");
        assert_eq!(session.is_excluded_by_rule, is_excluded);
        assert!(Mark::Included.on(&session, None, "").is_err());
        assert_eq!(
            lab.study().overview().planned_exclusions.len(),
            usize::from(is_excluded)
        );
    }
}

#[test]
fn a_later_visit_is_within_its_days_on_any_station_and_merges_back_as_one_person() {
    let mut lab = Lab::new(EXPERIMENT);
    let mut flow = admitted(&mut lab, "1", 1);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("b.sqlite");
    // The other station first hears of the person before they have an arm.
    lab.save(&mut flow);
    lab.store.add_station(&path, "B", None).unwrap();
    let mut other = Lab {
        store: Store::open(&path).unwrap(),
        folder,
    };
    end_first_visit(&mut lab, &mut flow);
    other
        .store
        .merge(&[lab.path()], &Progress::default())
        .unwrap();

    let study = other.study();
    assert_eq!(
        (
            study.sessions.len(),
            study.sessions[0].state,
            study.overview().counted
        ),
        (1, SessionState::Waiting, 0)
    );
    for (day, timing) in [
        (4, Timing::Early),
        (5, Timing::Due),
        (9, Timing::Due),
        (10, Timing::Late),
    ] {
        in_days(day, || {
            assert_eq!(
                study.expected_back(Time::now())[0].1.timing(Time::now()),
                timing
            );
            assert_eq!(resume(&other, "1").is_ok(), timing == Timing::Due);
        });
    }
    let mut flow = in_days(6, || resume(&other, "1")).unwrap();
    assert_eq!(flow.progress().0, 1);
    other.restart(&mut flow);
    other.finish(&mut flow);
    lab.store
        .merge(&[other.path()], &Progress::default())
        .unwrap();
    let study = lab.study();
    let session = study.find(&code("1")).unwrap();
    assert!(session.counts() && !session.came_outside_window && study.sessions.len() == 1);
    assert_eq!(
        (&session.arm, &session.steps),
        (&flow.session().arm, &flow.session().steps)
    );
    lab.assert_verifies(session.games.len());
}

#[test]
fn a_visit_outside_its_days_is_noted_and_can_be_a_planned_exclusion() {
    let mut lab = Lab::new(&format!(
        "exclude = {{ outside_window = true }}\n{EXPERIMENT}"
    ));
    let mut flow = admitted(&mut lab, "1", 1);
    end_first_visit(&mut lab, &mut flow);
    let mut flow = Flow::resume_on_any_day(&lab.study(), &lab.session("1")).unwrap();
    lab.finish(&mut flow);
    assert_eq!(
        lab.session("1").excluded.as_deref(),
        Some("Planned: a visit outside its days")
    );
}

#[test]
fn someone_who_finishes_too_soon_is_excluded() {
    let text = EXPERIMENT.replace("seconds = 10", "");
    // The games are over within seconds.
    for (ms, counts) in [(200_000, false), (240_000, true)] {
        let mut lab = Lab::new(&format!("exclude = {{ least_minutes = 4 }}\n{text}"));
        let mut flow = admitted(&mut lab, "1", 1);
        flow.pass(ms);
        lab.restart(&mut flow);
        end_first_visit(&mut lab, &mut flow);
        let mut flow = in_days(7, || resume(&lab, "1")).unwrap();
        lab.finish(&mut flow);
        assert_eq!(lab.session("1").counts(), counts);
    }
}

#[test]
fn a_session_keeps_its_language_and_the_study_keeps_its_own() {
    let mut lab = Lab::new(EXPERIMENT);
    let mut flow = lab.start("1");
    assert!(flow.offers_languages());
    flow.choose_language("nl");
    flow.consent(true);
    lab.restart(&mut flow);
    assert!(!flow.offers_languages());
    let question = &flow.items()[0].question;
    assert_eq!(
        (
            question.text.as_str(),
            question.domain.levels()[1].label.as_str()
        ),
        ("Natuurkunde?", "Een beetje")
    );
    assert_eq!(
        flow.protocol().words.get("question_decline"),
        "Dat zeg ik liever niet"
    );
    assert_eq!(lab.session("1").language.as_deref(), Some("nl"));
    assert_eq!(
        lab.study()
            .protocol()
            .item("physics")
            .unwrap()
            .question
            .text,
        "Physics?"
    );
    let german =
        Protocol::parse(&EXPERIMENT.replacen("language = \"en\"", "language = \"de\"", 1)).unwrap();
    assert!(
        lab.store
            .revise(&german)
            .unwrap_err()
            .to_string()
            .contains("main language is English")
    );
}

#[test]
fn simulated_people_go_through_all_of_it() {
    let mut lab = Lab::new(EXPERIMENT);
    lab.simulate(60, 1, 0.0);
    let study = lab.study();
    let count =
        |test: fn(&study::Session) -> bool| study.sessions.iter().filter(|it| test(it)).count();
    let screened = count(|it| it.state == SessionState::ScreenedOut);
    assert_eq!(
        count(|it| it.state == SessionState::Finished) + screened,
        60
    );
    assert!(
        screened > 0
            && count(|it| it.is_excluded_by_rule) > 0
            && count(|it| it.came_outside_window) == 0
    );
    assert!(count(|it| it.language.as_deref() == Some("nl")) > 10);
    let arms = [
        count(|it| it.arm.as_deref() == Some("hint")),
        count(|it| it.arm.as_deref() == Some("plain")),
    ];
    assert!(
        arms[0].abs_diff(arms[1]) <= 4 && arms[0] + arms[1] + screened == 60,
        "{arms:?}"
    );
}
