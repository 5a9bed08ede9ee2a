//! Stations, and merging them and plain copies.

use std::fs;

use games::tetris::{Input, Key};
use store::{Store, StudyLock};
use study::flow::Step;
use study::protocol::Template;
use study::{Action, Mark, Protocol, SessionState};

use crate::lab::{Lab, SHORT, code, drop_piece, edited};

fn at_a_counted_game(step: Step) -> bool {
    matches!(step, Step::Game(slot) if !slot.practice)
}

#[test]
fn stations_give_out_their_own_codes_and_start_at_rows_far_apart() {
    let mut main = Lab::new(&Template::Thesis.text());
    let mut b = main.station("Library");
    let c = main.station("Lab");
    let from_b = b.station("Attic");
    let first = |lab: &Lab| {
        let code = lab.study().free_codes("").next().unwrap();
        let mut flow = lab.start(code.as_str());
        flow.consent(true);
        (code.to_string(), flow.session().assignment.unwrap().row)
    };
    let expected = [("A001", 0), ("B001", 2), ("C001", 1), ("BA001", 1)]
        .map(|(code, row)| (code.to_owned(), row));
    assert_eq!([&main, &b, &c, &from_b].map(first), expected);

    let file = main.folder.path().join("new.sqlite");
    for (name, prefix, hint) in [
        (" LIBRARY", "X", "called Library"),
        ("N", "b", "prefix B"),
        ("", "X", "1 to 40"),
        ("N", "=1", "1 to 8"),
    ] {
        assert!(
            main.store
                .add_station(&file, name, Some(prefix))
                .unwrap_err()
                .to_string()
                .contains(hint),
            "{hint}"
        );
    }
    assert!(
        main.store
            .add_station(&b.path(), "N", None)
            .unwrap_err()
            .to_string()
            .contains("exists")
    );
    assert_eq!((file.exists(), main.study().stations.len()), (false, 3));
    main.merge(&[&from_b]);
    assert_eq!(
        (
            main.study().stations.len(),
            main.study().station.name.as_str()
        ),
        (4, "main")
    );
}

#[test]
fn a_merge_is_all_or_nothing_and_says_which_file_it_refuses() {
    let mut main = Lab::new(SHORT);
    let mut good = main.station("Library");
    good.take_part("B001");
    let stranger = Lab::new(SHORT);
    let newer = good.plain_copy();
    let cut = good.plain_copy();
    let altered = good.plain_copy();
    newer
        .sql()
        .execute_batch("PRAGMA user_version = 99")
        .unwrap();
    altered
        .sql()
        .execute_batch("UPDATE games SET score = score + 1 WHERE position = 2")
        .unwrap();
    fs::write(cut.path(), &fs::read(good.path()).unwrap()[..20_000]).unwrap();
    let [library, text, missing] =
        ["library", "text", "missing"].map(|name| good.folder.path().join(name));
    Store::library(&library).unwrap();
    fs::write(&text, "participant,score").unwrap();
    let before = fs::read(main.path()).unwrap();
    for (bad, hint) in [
        (stranger.path(), "another study"),
        (newer.path(), "newer"),
        (cut.path(), "damaged"),
        (altered.path(), "Exclude that game"),
        (library, "player's library"),
        (text, "not a qtetris study"),
        (missing, "no such file"),
    ] {
        let error = main
            .store
            .merge(&[good.path(), bad.clone()], &study::Progress::default())
            .unwrap_err()
            .to_string();
        assert!(
            error.contains(hint) && error.contains(bad.to_str().unwrap()),
            "{error}"
        );
    }
    let live = StudyLock::take(&main.path()).unwrap();
    assert!(
        main.store
            .merge(&[good.path()], &study::Progress::default())
            .is_err()
    );
    drop(live);
    main.store
        .merge(&[main.path()], &study::Progress::default())
        .unwrap();
    assert!(fs::read(main.path()).unwrap() == before);

    // A failure while the second file is written takes back the first too.
    let mut late = good.plain_copy();
    late.take_part("late");
    let trap = "CREATE TRIGGER full BEFORE INSERT ON sessions WHEN new.code = 'late' BEGIN SELECT raise(ABORT, 'no'); END";
    main.sql().execute_batch(trap).unwrap();
    assert!(
        main.store
            .merge(&[good.path(), late.path()], &study::Progress::default())
            .is_err()
    );
    assert_eq!(main.codes(), [""; 0]);
}

#[test]
fn the_other_file_is_not_changed_even_if_a_crash_left_it_half_written() {
    let mut main = Lab::new(SHORT);
    let mut other = main.station("Library");
    other.take_part("B001");
    let stick = tempfile::tempdir().unwrap();
    let crashing = other.sql();
    crashing
        .execute_batch("BEGIN; DELETE FROM inputs; DELETE FROM answers")
        .unwrap();
    crashing.cache_flush().unwrap();
    let files = ["study.sqlite", "study.sqlite-journal"].map(|name| {
        let bytes = fs::read(other.folder.path().join(name)).unwrap();
        let path = stick.path().join(name);
        fs::write(&path, &bytes).unwrap();
        (path, bytes)
    });
    drop(crashing);
    main.store
        .merge(&[&files[0].0], &study::Progress::default())
        .unwrap();
    assert_eq!(main.content(), other.content());
    assert!(
        files
            .iter()
            .all(|(path, bytes)| fs::read(path).unwrap() == *bytes)
    );
    // The study and its backups.
    assert_eq!(fs::read_dir(main.folder.path()).unwrap().count(), 2);
}

#[test]
fn a_game_that_was_played_on_differently_in_two_copies_is_kept_whole_from_both() {
    let mut main = Lab::new(SHORT);
    let mut flow = main.start("P");
    main.go_until(&mut flow, at_a_counted_game);
    let play = |lab: &mut Lab, key, pieces| {
        let mut flow = lab.take_up("P");
        let mut recorder = lab.begin_game(&mut flow);
        recorder
            .input(
                Input { key, pressed: true },
                recorder.recording().log.progress.ms,
            )
            .unwrap();
        (0..pieces).for_each(|_| drop_piece(&mut recorder));
        flow.record(recorder.take_unsaved());
        lab.save(&mut flow);
        lab.session("P").games[1].id
    };
    let game = play(&mut main, Key::Clockwise, 1);
    let stale = main.plain_copy();
    let mut further = main.plain_copy();
    play(&mut main, Key::Left, 1);
    play(&mut further, Key::Right, 2);
    let both = [&main, &further].map(|lab| lab.store.recording(game).unwrap());
    let merged = main.merge(&[&stale, &further, &stale]);
    assert_eq!(
        (&merged.files[0].diverged[..], &merged.files[1].diverged[..]),
        (&[][..], &[game][..])
    );
    let sessions = main.study().sessions;
    let kept: Vec<_> = sessions
        .iter()
        .map(|it| main.store.recording(it.games[1].id).unwrap())
        .collect();
    assert!(kept.len() == 2 && both.iter().all(|recording| kept.contains(recording)));
    main.assert_verifies(4);
}

#[test]
fn a_session_that_went_on_in_two_copies_is_held_back_until_it_is_joined() {
    let mut main = Lab::new(SHORT);
    let mut flow = main.start("P");
    main.go_until(&mut flow, at_a_counted_game);
    let mut copy = main.plain_copy();
    main.finish(&mut flow);
    let mut flow = copy.take_up("P");
    copy.begin_game(&mut flow);
    flow.leave(true);
    copy.save(&mut flow);
    assert!(copy.merge(&[&main]).warnings[0].contains("held back"));
    let mut forks = copy.study().sessions;
    forks.sort_by_key(|session| session.state);
    let states: Vec<_> = forks
        .iter()
        .map(|it| (it.state, it.games.len(), it.counts()))
        .collect();
    assert_eq!(
        states,
        [
            (SessionState::Finished, 3, false),
            (SessionState::Abandoned, 2, false)
        ]
    );
    assert_eq!(forks[0].values(), main.session("P").values());

    copy.store
        .join(&forks[0].id.into(), &forks[1].id.into())
        .unwrap();
    main.merge(&[&copy]);
    for lab in [&main, &copy] {
        assert_eq!(
            (lab.study().overview().counted, lab.session("P").id),
            (1, forks[0].id)
        );
    }
    main.withdraw("P");
    assert_eq!(main.codes(), [""; 0]);
}

#[test]
fn the_later_mark_holds_whichever_file_has_it() {
    let mut main = Lab::new(SHORT);
    main.take_part("P");
    main.put_mark("P", Mark::Excluded, "asleep");
    let mut copy = main.plain_copy();
    copy.put_mark("P", Mark::Included, "");
    // The copy's clock is years behind.
    copy.sql()
        .execute_batch("UPDATE log SET at = '2001-01-01T00:00:00.000Z' WHERE action = 'include'")
        .unwrap();

    let before = main.plain_copy();
    main.merge(&[&copy]);
    copy.merge(&[&before]);
    for session in [main.session("P"), copy.session("P")] {
        assert_eq!(session.excluded, None);
    }
}

#[test]
fn two_people_under_one_code_are_reported_and_a_rename_settles_it_on_every_copy() {
    let mut main = Lab::new(SHORT);
    let mut copy = main.plain_copy();
    main.take_part("A001");
    copy.take_part("a 001");
    let second = copy.session("A001").id.short();
    assert!(main.merge(&[&copy]).warnings[0].starts_with("2 records have the code A001"));
    assert!(
        main.study()
            .overview()
            .warnings
            .iter()
            .any(|warning| warning.contains(&second))
    );
    assert!(
        main.store
            .withdraw(&code("A001"), &study::Progress::default())
            .unwrap_err()
            .to_string()
            .contains(&second)
    );
    assert!(main.store.rename(&code(&second), &code("A001")).is_err());

    main.store.rename(&code(&second), &code("A101")).unwrap();
    assert_eq!(main.merge(&[&copy]).warnings, [""; 0]);
    copy.merge(&[&main]);
    assert_eq!([main.codes(), copy.codes()], [["A001", "A101"]; 2]);
    assert!(
        copy.study()
            .log
            .iter()
            .any(|entry| (entry.action, entry.detail.as_str()) == (Action::Rename, "a 001"))
    );
    // The renamed person was told the old code, and may be the one who asks to withdraw.
    assert!(
        copy.store
            .erasure(&code("A001"))
            .unwrap_err()
            .to_string()
            .contains("A101")
    );
    assert_eq!(copy.study().overview().counted, 2);
}

#[test]
fn revisions_made_apart_both_survive_with_their_sessions() {
    let mut main = Lab::new(SHORT);
    let mut other = main.station("Library");
    for (lab, title) in [(&mut main, "Ours"), (&mut other, "Theirs")] {
        lab.store
            .revise(&Protocol::parse(&edited("A short study", title)).unwrap())
            .unwrap();
        lab.take_part(title);
    }
    let merged = main.merge(&[&other]);
    assert_eq!(merged.revision.as_deref(), Some("2b"));
    assert!(
        merged.file_warnings()[0]
            .contains("revisions 2a and 2b. New sessions get only the edits in 2b")
    );
    assert_eq!(main.merge(&[&other]).file_warnings(), [""; 0]);
    let study = main.study();
    let ran_under = study
        .sessions
        .iter()
        .map(|session| study.revision_of(session));
    let ran_under: Vec<_> = ran_under
        .map(|it| (it.label.as_str(), it.protocol.title.as_str()))
        .collect();
    assert_eq!(ran_under, [("2a", "Ours"), ("2b", "Theirs")]);
}
