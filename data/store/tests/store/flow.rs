//! Whole sessions, and every way to break one off.

use recorder::{EndReason, InterruptionKind};
use study::flow::Step;
use study::protocol::{Answer, Template};
use study::{Flow, SessionState};

use crate::lab::{Lab, SHORT, code, drop_piece};

fn at_counted_game(lab: &mut Lab) -> Flow {
    let mut flow = lab.start("1");
    lab.go_until(
        &mut flow,
        |step| matches!(step, Step::Game(slot) if !slot.practice),
    );
    flow
}

/// Plays one piece of the game that is due, and leaves it unfinished.
fn play_a_little(lab: &Lab, flow: &mut Flow) {
    let mut recorder = lab.begin_game(flow);
    drop_piece(&mut recorder);
    flow.record(recorder.take_unsaved());
}

#[test]
fn a_session_resumes_at_every_step() {
    let mut lab = Lab::new(SHORT);
    let mut flow = lab.start("007");
    let mut steps = Vec::new();
    while flow.step() != Step::Debrief {
        let step = flow.step();
        lab.restart(&mut flow);
        assert_eq!(flow.step(), step);
        steps.push(step.id(flow.protocol()));
        lab.do_step(&mut flow);
    }
    assert_eq!(
        steps.join(", "),
        "consent, questionnaire 1, briefing plain, practice plain, game plain, questionnaire 2, \
         break, briefing aged, game aged, questionnaire 2"
    );
    lab.save(&mut flow);
    let session = lab.session("007");
    assert!(session.counts());
    assert_eq!(session.consent_version.as_deref(), Some("2"));
    assert_eq!(
        session.answers.keys().collect::<Vec<_>>(),
        ["fun_aged", "fun_plain", "physics", "years"]
    );
    assert!(
        Flow::resume(&lab.study(), &session)
            .unwrap_err()
            .to_string()
            .contains("has finished")
    );
    lab.assert_verifies(3);
}

#[test]
fn both_templates_can_be_taken_to_the_end() {
    for (template, games) in [(Template::Thesis, 4), (Template::Standard, 8)] {
        let mut lab = Lab::new(&template.text());
        let mut flow = lab.start("1");
        lab.finish(&mut flow);
        let session = lab.session("1");
        assert_eq!(
            (session.state, &session.answers),
            (SessionState::Finished, &flow.session().answers)
        );
        assert_eq!(session.games.iter().filter(|game| game.counts()).count(), 4);
        lab.assert_verifies(games);
    }
}

#[test]
fn a_game_goes_on_from_its_last_saved_moment() {
    for walks_out in [false, true] {
        let mut lab = Lab::new(SHORT);
        let mut flow = at_counted_game(&mut lab);
        play_a_little(&lab, &mut flow);
        flow.leave(walks_out);
        lab.restart(&mut flow);
        lab.assert_verifies(2);
        lab.finish(&mut flow);
        let game = lab.session("1").games[1].clone();
        assert_eq!(
            (game.attempt, game.inputs, game.progress.end),
            (1, 4, Some(EndReason::Limit))
        );
        assert_eq!(game.interruptions, [InterruptionKind::Restart]);
        assert!(lab.study().overview().warnings[0].ends_with("the program was restarted."));
        lab.assert_verifies(3);
    }
}

#[test]
fn a_repeat_gets_a_fresh_seed_and_both_are_kept() {
    let mut lab = Lab::new(SHORT);
    let mut flow = at_counted_game(&mut lab);
    play_a_little(&lab, &mut flow);
    flow.repeat_game(None, "a fire alarm");
    lab.restart(&mut flow);
    lab.finish(&mut flow);
    let games = lab.session("1").games;
    assert_eq!(
        (
            games[1].superseded,
            games[1].counts(),
            games[2].attempt,
            games[2].counts()
        ),
        (true, false, 2, true)
    );
    assert_ne!(games[1].played, games[2].played);
    lab.assert_verifies(4);
}

#[test]
fn the_repeat_of_an_earlier_game_survives_a_walk_out() {
    let mut lab = Lab::new(SHORT);
    let mut flow = lab.start("1");
    lab.go_until(&mut flow, |step| step == Step::Break);
    let session = flow.session().id;
    let game = flow.session().games[1].id;
    let repeat = study::Entry::new(study::Action::Repeat, "noise").about(session, Some(game));
    lab.store.apply(&[study::Change::Log(repeat)]).unwrap();
    lab.restart(&mut flow);
    play_a_little(&lab, &mut flow);
    flow.leave(true);
    lab.restart(&mut flow);
    assert_eq!(flow.step().id(flow.protocol()), "game plain");
    lab.do_step(&mut flow);
    assert_eq!(flow.step(), Step::Break);
}

#[test]
fn a_skipped_game_is_kept_and_does_not_count() {
    for begun in [false, true] {
        let mut lab = Lab::new(SHORT);
        let mut flow = at_counted_game(&mut lab);
        if begun {
            play_a_little(&lab, &mut flow);
        }
        flow.skip_game();
        lab.finish(&mut flow);
        let game = lab.session("1").games[1].clone();
        assert_eq!(
            (game.progress.end, game.counts(), game.inputs > 0),
            (Some(EndReason::Stopped), false, begun)
        );
        lab.assert_verifies(3);
    }
}

#[test]
fn a_follow_up_is_asked_only_after_its_answer_and_goes_with_it() {
    let mut lab = Lab::new(SHORT);
    let mut flow = lab.start("1");
    flow.consent(true);
    let answer =
        |flow: &mut Flow, item, number| flow.answer(item, Some(Answer::Number(number))).is_ok();
    assert!(
        !flow.proceed() && !answer(&mut flow, "years", 3.0) && !answer(&mut flow, "physics", 4.0)
    );
    assert!(answer(&mut flow, "physics", 3.0) && !flow.proceed());
    assert!(
        [2.5, 81.0, f64::NAN]
            .into_iter()
            .all(|years| !answer(&mut flow, "years", years))
    );
    assert!(answer(&mut flow, "years", 3.0));
    lab.save(&mut flow);
    assert!(answer(&mut flow, "physics", 1.0) && flow.proceed());
    lab.save(&mut flow);
    assert_eq!(
        lab.session("1").answers,
        [("physics".to_owned(), Answer::Number(1.0))].into()
    );
}

#[test]
fn declining_ends_the_session_and_keeps_nothing() {
    let mut lab = Lab::new(SHORT);
    let mut flow = lab.start("1");
    flow.consent(false);
    flow.consent(true);
    flow.skip_game();
    assert!(!flow.proceed() && flow.answer("physics", Some(Answer::Number(1.0))).is_err());
    lab.save(&mut flow);
    let session = lab.session("1");
    assert_eq!(
        (flow.step(), session.state, session.assignment),
        (Step::Declined, SessionState::Declined, None)
    );
    assert!(session.answers.is_empty() && session.games.is_empty() && !session.can_resume());
}

#[test]
fn a_code_is_text_and_a_repeat_is_caught_regardless_of_case_and_spaces() {
    let mut lab = Lab::new(SHORT);
    for text in ["007", "7", "1e5", "Ab 1"] {
        let mut flow = lab.start(text);
        lab.save(&mut flow);
        assert_eq!(lab.session(text).code.as_str(), text);
    }
    assert!(
        Flow::start(&lab.study(), code(" aB1"), false)
            .unwrap_err()
            .to_string()
            .contains("Ab 1 is in use")
    );
}
