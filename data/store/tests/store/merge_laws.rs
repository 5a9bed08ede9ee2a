//! Whatever happens on three laptops, merging them gives one result.

use std::collections::BTreeSet;

use games::tetris::{Input, Key};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use study::flow::Step;
use study::{Flow, Id, Mark, Progress, Protocol};

use crate::lab::{Lab, SHORT, code, drop_piece, edited};

#[derive(Clone, Copy, Debug)]
enum Deed {
    Join,
    GoOn,
    Mark,
    Rename,
    Withdraw,
    Revise,
    Merge,
}

/// Does `steps` steps, and leaves the session in the middle of a game if one is due.
fn go_on(lab: &mut Lab, mut flow: Flow, steps: usize) {
    for _ in 0..steps {
        if flow.step() != Step::Debrief {
            lab.do_step(&mut flow);
        }
    }
    lab.save(&mut flow);
    if matches!(flow.step(), Step::Game(_)) {
        let mut recorder = lab.begin_game(&mut flow);
        let key = [Key::Left, Key::Right, Key::Clockwise][steps % 3];
        for pressed in [true, false] {
            recorder
                .input(Input { key, pressed }, recorder.recording().log.progress.ms)
                .unwrap();
        }
        drop_piece(&mut recorder);
        flow.record(recorder.take_unsaved());
        lab.save(&mut flow);
    }
}

/// A deed that the study refuses, such as a code that is taken, is simply not done.
fn act(labs: &mut [Lab; 3], (place, deed, a, b): (usize, Deed, usize, usize)) {
    let other = labs[(place + 1 + a % 2) % 3].path();
    let lab = &mut labs[place];
    let some_code = code(&format!("P{}", b % 4));
    let study = lab.study();
    match (deed, study.sessions.get(a % study.sessions.len().max(1))) {
        (Deed::Join, _) => {
            _ = Flow::start(&study, some_code, false).map(|flow| go_on(lab, flow, a))
        }
        (Deed::GoOn, Some(session)) => {
            _ = Flow::resume(&study, session).map(|flow| go_on(lab, flow, b))
        }
        (Deed::Mark, Some(session)) => {
            _ = Mark::ALL[b % Mark::ALL.len()]
                .on(session, None, "why")
                .map(|it| lab.store.apply(&it).unwrap());
        }
        (Deed::Rename, Some(session)) => _ = lab.store.rename(&session.id.into(), &some_code),
        (Deed::Withdraw, Some(session)) => {
            _ = lab
                .store
                .withdraw(&session.id.into(), &study::Progress::default())
                .unwrap()
        }
        (Deed::Revise, _) => {
            _ = lab
                .store
                .revise(&Protocol::parse(&edited("A short study", &format!("Study {b}"))).unwrap())
                .unwrap();
        }
        (Deed::Merge, _) => _ = lab.store.merge(&[other], &Progress::default()).unwrap(),
        (_, None) => {}
    }
}

/// The sessions and games that `labs` hold of people who have withdrawn from none of them, by the ids that they had
/// before any fork.
fn kept(labs: &[Lab]) -> BTreeSet<Id> {
    let studies: Vec<_> = labs.iter().map(Lab::study).collect();
    let gone: Vec<_> = studies
        .iter()
        .flat_map(|study| &study.withdrawals)
        .map(|it| it.session)
        .collect();
    let mut kept = BTreeSet::new();
    for session in studies.iter().flat_map(|study| &study.sessions) {
        let root = session.fork_of.unwrap_or(session.id);
        if !gone.contains(&session.id) && !gone.contains(&root) {
            kept.extend(
                session
                    .games
                    .iter()
                    .map(|game| game.id.moved(session.id, root))
                    .chain([root]),
            );
        }
    }
    kept
}

fn deeds() -> impl Strategy<Value = Vec<(usize, Deed, usize, usize)>> {
    use Deed::*;
    let deed = prop::sample::select(
        &[
            Join, Join, GoOn, GoOn, GoOn, GoOn, Mark, Mark, Rename, Withdraw, Revise, Merge,
        ][..],
    );
    prop::collection::vec((0..3usize, deed, 0..16usize, 0..16usize), 8..20)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 10, max_shrink_iters: 10, failure_persistence: None, rng_seed: RngSeed::Fixed(3), ..ProptestConfig::default()
    })]

    #[test]
    fn order_grouping_and_repetition_change_nothing(shared in [0..7usize, 0..7usize], deeds in deeds()) {
        let mut main = Lab::new(SHORT);
        for (name, steps) in ["shared 1", "shared 2"].into_iter().zip(shared) {
            let flow = main.start(name);
            go_on(&mut main, flow, steps);
        }
        let mut labs = [main.plain_copy(), main.station("Library"), main];
        deeds.into_iter().for_each(|deed| act(&mut labs, deed));
        let [a, b, c] = &labs;

        let mut at_once = a.plain_copy();
        at_once.merge(&[b, c]);
        let expected = at_once.content();
        prop_assert_eq!(kept(std::slice::from_ref(&at_once)), kept(&labs));
        prop_assert_eq!(at_once.store.verify(&Progress::default()).unwrap().failures, []);

        let mut backwards = c.plain_copy();
        backwards.merge(&[b]);
        let mut grouped = a.plain_copy();
        grouped.merge(&[&backwards]);
        backwards.merge(&[a]);
        let mut repeated = b.plain_copy();
        repeated.merge(&[a, c, a]);
        for other in [&backwards, &grouped, &repeated] {
            for (table, rows) in other.content() {
                let mut differing = rows.iter().chain(&expected[&table]);
                let differing = differing.find(|row| !rows.contains(row) || !expected[&table].contains(row));
                prop_assert_eq!(differing, None, "in {}", table);
            }
            prop_assert_eq!(other.study().sessions, at_once.study().sessions);
        }

        // The first merge from a file is logged even if it brings nothing, since that file holds people too.
        at_once.merge(&[a]);
        let log = at_once.study().log;
        prop_assert!(at_once.merge(&[c, b, a]).files.iter().all(|file| !file.changed));
        prop_assert_eq!((at_once.content(), at_once.study().log), (expected, log));
    }
}
