//! Turn-based games as conditions and primers.

use games::tic_tac_toe::TicTacToe;
use games::turns::{Input, Kind, Match};
use recorder::{InterruptionKind, Recorder};
use store::Source;
use study::flow::{Step, plan};
use study::{Flow, Progress, Protocol, orders};

use crate::lab::Lab;

pub(crate) const MIXED: &str = include_str!("mixed.toml");

/// What is replaced, the wrong line put in its place, and part of the message.
const MISTAKES: [(&str, &str, &str); 14] = [
    (
        "game = \"chess\"",
        "game = \"chest\"",
        "Did you mean `chess`?",
    ),
    (
        "seat = \"black\"",
        "seat = \"left\"",
        "first, White, second, Black",
    ),
    (
        "seat = \"black\"",
        "version = \"entangled\"",
        "has no `version`",
    ),
    (
        "opponent = \"easy\"",
        "opponent = \"eazy\"",
        "Did you mean `easy`?",
    ),
    (
        "rules = { max_splits = 2 }",
        "rules = { max_split = 2 }",
        "Did you mean `max_splits`?",
    ),
    (
        "rules = { max_splits = 2 }",
        "rules = { max_splits = 99 }",
        "from 0 to",
    ),
    (
        "rules = { max_splits = 2 }",
        "rules = { max_splits = \"2\" }",
        "a whole number",
    ),
    (
        "limit = { moves = 8 }",
        "limit = { seconds = 8 }",
        "moves = 40",
    ),
    (
        "limit = { moves = 8 }",
        "limit = { moves = 0 }",
        "from 1 to 10000",
    ),
    ("practice = { moves = 2 }", "practice = {}", "moves = 6"),
    (
        "limit = { rounds = 12 }",
        "limit = { moves = 12 }",
        "Tetris has no `limit.moves`",
    ),
    (
        "limit = { rounds = 12 }",
        "primer = true ",
        "cannot be a warm-up",
    ),
    ("id = \"fun\"", "id = \"moves\"", "another id"),
    (
        "group_by = \"physics\"",
        "primary_outcomes = [\"clarity\"]",
        "no outcome `clarity`",
    ),
];

#[test]
fn a_mistake_in_another_game_is_refused_on_its_line() {
    for (right, wrong, hint) in MISTAKES {
        let text = MIXED.replacen(right, wrong, 1);
        let error = Protocol::parse(&text).expect_err(wrong);
        assert_eq!(text.lines().nth(error.line - 1), Some(wrong), "{error}");
        assert!(error.to_string().contains(hint), "{error}");
    }
}

#[test]
fn a_primer_comes_first_and_is_in_no_order() {
    let protocol = Protocol::parse(MIXED).unwrap();
    // Three conditions need the six rows of Williams's design.
    assert_eq!(orders(&protocol, None).len(), 6);
    for order in orders(&protocol, None) {
        let briefed = |step| {
            if let Step::Briefing(condition) = step {
                Some(condition)
            } else {
                None
            }
        };
        let briefed: Vec<_> = plan(&protocol, None, &order)
            .into_iter()
            .filter_map(briefed)
            .collect();
        assert_eq!(
            (briefed[0], &briefed[1..], order.contains(&1)),
            (1, &order[..], false)
        );
    }
    assert!(protocol.item("fun_warm_up").is_none() && protocol.item("clarity_warm_up").is_some());
}

#[test]
fn every_listed_game_can_be_a_study_of_its_own() {
    for kind in Kind::ALL {
        let condition = format!(
            "id = 'it'\nname = 'It'\ngame = '{}'\nlimit = {{ moves = 30 }}",
            kind.id
        );
        let text = format!(
            "format = 1\ntitle = 'T'\ntarget_participants = 1\ndebrief = {{ title = 'A', text = 'B' }}\n[[condition]]\n{condition}"
        );
        assert!(
            Protocol::parse(&format!("{text}\nprimer = true"))
                .unwrap_err()
                .problem
                .contains("only warm-ups")
        );
        let mut lab = Lab::new(&text);
        assert_eq!(
            lab.study().protocol().primary_outcomes,
            [format!("{}_lead", kind.id)]
        );
        lab.simulate(1, 1, 0.0);
        lab.assert_verifies(1);

        let game = &lab.study().sessions[0].games[0];
        assert!(game.counts() && game.score().is_none() && game.result().is_some());
        let replay = Source::open(&lab.path()).unwrap().replay(game.id).unwrap();
        let path = lab.folder.path().join("it.qtr");
        store::files::write_new(&path, &replay.to_file().unwrap()).unwrap();
        assert_eq!(
            Source::open(&path)
                .unwrap()
                .replay(game.id)
                .unwrap()
                .recording,
            replay.recording
        );
    }
}

fn play(lab: &mut Lab, flow: &mut Flow, moves: usize) -> Recorder<Match<TicTacToe>> {
    let saved = flow
        .interrupted_game()
        .map(|game| lab.store.recording_of(game).unwrap());
    let mut recorder = flow.begin_game::<Match<TicTacToe>>(saved.as_ref()).unwrap();
    for _ in 0..moves {
        let view = recorder.view();
        let Some(seat) = view.to_move() else { break };
        recorder
            .input(
                Input {
                    seat,
                    chosen: view.moves()[0],
                },
                1000 * recorder.tick().0,
            )
            .unwrap();
    }
    flow.record(recorder.take_unsaved());
    lab.save(flow);
    recorder
}

#[test]
fn an_interrupted_game_goes_on_at_its_move_and_merges_whole() {
    let mut lab = Lab::new(MIXED);
    let mut flow = lab.start("P");
    lab.go_until(&mut flow, |step| matches!(step, Step::Game(_)));
    assert!(flow.begin_game::<games::tetris::Tetris>(None).is_err());
    let before = play(&mut lab, &mut flow, 3);
    let mut stale = lab.plain_copy();
    lab.restart(&mut flow);
    let after = play(&mut lab, &mut flow, 100);
    assert_eq!(after.view().played()[..3], *before.view().played());
    assert!(matches!(flow.step(), Step::Questions(_)));

    stale.merge(&[&lab]);
    let game = &stale.session("P").games[0];
    assert_eq!(
        (game.counts(), &game.interruptions[..]),
        (true, &[InterruptionKind::Restart][..])
    );
    assert_eq!(
        &stale.store.recording_of(game.id).unwrap(),
        after.recording()
    );
    stale.assert_verifies(1);
}

#[test]
fn a_skipped_game_is_kept_and_has_no_result() {
    let mut lab = Lab::new(MIXED);
    let mut flow = lab.start("P");
    lab.go_until(&mut flow, |step| matches!(step, Step::Game(_)));
    flow.skip_game();
    lab.save(&mut flow);
    assert_eq!(lab.session("P").games[0].outcome_text(), "–");
    lab.assert_verifies(1);
}

#[test]
fn verify_finds_a_changed_move_result_or_opponent() {
    for (change, hint) in [
        (
            "UPDATE moves SET notation = '1-1' WHERE round = 2",
            "the move is stored as 1-1",
        ),
        (
            "DELETE FROM moves WHERE round = 2",
            "the move is stored as none",
        ),
        (
            "UPDATE games SET first_halves = 7 WHERE kind <> 'tetris'",
            "points is stored as 3½",
        ),
        (
            "UPDATE games SET settings = replace(settings, 'computer\":\"', 'computer\":\"x')",
            "not those of its condition",
        ),
    ] {
        let mut lab = Lab::new(MIXED);
        lab.simulate(1, 1, 0.0);
        lab.sql().execute_batch(change).unwrap();
        let failures = lab.store.verify(&Progress::default()).unwrap().failures;
        assert!(
            failures.len() == 5 && failures.iter().all(|it| it.problem.contains(hint)),
            "{failures:?}"
        );
    }
}

#[test]
fn a_game_is_numbered_within_its_condition_whatever_the_order() {
    let mut lab = Lab::new(include_str!("mixed.toml"));
    lab.simulate(3, 1, 0.0);
    let study = lab.study();
    for session in &study.sessions {
        let games = session
            .games
            .iter()
            .filter(|game| game.condition == "noughts");
        let names: Vec<_> = games.map(|game| study.game_name(session, game)).collect();
        assert_eq!(names, ["Noughts, game 1", "Noughts, game 2"]);
    }
}
