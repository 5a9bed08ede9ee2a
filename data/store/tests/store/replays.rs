//! Sources of games, the notes pinned to them, and a player's bests.

use std::fs;

use games::tetris::{Handling, Options, Rules, Setup, Tetris, Version};
use games::{Seed, Tick};
use recorder::{EndReason, Log, Recorder};
use store::library::{Category, Library};
use store::{Source, SourceKind, Store, Writer};
use study::{Action, AppendCursor, Change, GameRecord, Id, Note, Parent, Start, Time};

use crate::copies::files_holding;
use crate::lab::{Lab, SHORT, drop_piece};

fn texts(notes: &[Note]) -> Vec<&str> {
    notes.iter().map(|note| note.text.as_str()).collect()
}

fn lab_with_a_game() -> (Lab, Id) {
    let mut lab = Lab::new(SHORT);
    lab.take_part("P1");
    let game = lab
        .session("P1")
        .games
        .iter()
        .find(|game| !game.practice)
        .unwrap()
        .id;
    (lab, game)
}

/// A game of one piece, and the changes that store it.
fn free_game(start: Start) -> (Id, Vec<Change>) {
    let rules = Rules::preset(Version::Entangled, Handling::Standard);
    let mut recorder = Recorder::<Tetris>::new(Setup::new(rules), Seed(3));
    let mut record = GameRecord::free_play(Id::fresh(), Time::now(), recorder.recording());
    record.start = start;
    record.title = Some("Plan Ω".to_owned());
    drop_piece(&mut recorder);
    let play = AppendCursor::after(record.id, &Log::default()).append(recorder.take_unsaved());
    (record.id, vec![Change::Game(Box::new(record)), play])
}

#[test]
fn each_kind_of_source_is_known_by_its_content_and_keeps_notes() {
    let (lab, in_study) = lab_with_a_game();
    let [library, file] = ["library.qtr", "game.sqlite"].map(|name| lab.folder.path().join(name));
    let parent = Parent {
        game: in_study,
        tick: Tick(5),
        simulated_until: Some(Tick(3)),
    };
    let (own, changes) = free_game(Start::PlayedOn(parent));
    Store::library(&library).unwrap().apply(&changes).unwrap();
    let original = Source::open(&library).unwrap().replay(own).unwrap();
    fs::write(&file, original.to_file().unwrap()).unwrap();
    assert_eq!(
        (original.parent, original.title.as_deref()),
        (Some(parent), Some("Plan Ω"))
    );
    let inherited = [2, 9].map(|tick| original.as_parent(Tick(tick)).simulated_until);
    assert_eq!(inherited, [Some(Tick(2)), Some(Tick(3))]);
    assert!(
        original
            .file_name(None)
            .starts_with("partly-simulated-entangled-")
    );
    assert_eq!(
        Source::open(&file).unwrap().replay(own).unwrap(),
        original.anonymous()
    );

    use SourceKind::{File, Library, Study};
    for (path, kind, game) in [
        (lab.path(), Study, in_study),
        (library, Library, own),
        (file, File, own),
    ] {
        let mut source = Source::open(&path).unwrap();
        assert_eq!(
            (source.kind(), source.find(&game.short()).unwrap()),
            (kind, game)
        );
        for (tick, text) in [(9, "late"), (2, " early\u{7} "), (9, "late"), (4, "wrong")] {
            source.add_note(game, Tick(tick), text).unwrap();
        }
        for (tick, text) in [
            (Tick(1), " "),
            (Tick(1), &"x".repeat(1001)),
            (Tick::MAX, "after the end"),
        ] {
            assert!(source.add_note(game, tick, text).is_err());
        }
        let wrong = Source::open(&path).unwrap().replay(game).unwrap().notes[1].id;
        assert_eq!(
            texts(&source.remove_note(game, wrong).unwrap()),
            ["early", "late"]
        );
        let replay = Source::open(&path).unwrap().replay(game).unwrap();
        assert_eq!(
            (texts(&replay.notes), &replay.fault),
            (vec!["early", "late"], &None),
            "{kind:?}"
        );
    }
    let count = |action| {
        lab.study()
            .log
            .iter()
            .filter(|entry| entry.action == action)
            .count()
    };
    assert_eq!((count(Action::Pin), count(Action::Unpin)), (3, 1));
}

#[test]
fn a_note_does_not_make_a_damaged_file_whole() {
    let (lab, game) = lab_with_a_game();
    let path = lab.folder.path().join("cut.qtr");
    let whole = Source::open(&lab.path()).unwrap().replay(game).unwrap();
    let cut = whole.to_file().unwrap().split_last().unwrap().1.to_vec();
    fs::write(&path, &cut).unwrap();
    let mut source = Source::open(&path).unwrap();
    assert_eq!(
        source.replay(game).unwrap().recording.log.inputs,
        whole.recording.log.inputs
    );
    assert!(
        source
            .add_note(game, Tick(0), "note")
            .unwrap_err()
            .to_string()
            .contains("cut short")
    );
    assert_eq!(fs::read(&path).unwrap(), cut);
}

#[test]
fn notes_merge_stay_removed_and_go_with_their_person() {
    let (mut main, game) = lab_with_a_game();
    let pin = |lab: &Lab, tick, text| {
        Source::open(&lab.path())
            .unwrap()
            .add_note(game, Tick(tick), text)
            .unwrap()
    };
    let removed = pin(&main, 1, "removed")[0].id;
    let mut other = main.plain_copy();
    Source::open(&main.path())
        .unwrap()
        .remove_note(game, removed)
        .unwrap();
    pin(&main, 2, "zebra here");
    pin(&other, 3, "zebra there");
    main.merge(&[&other]);
    other.merge(&[&main]);
    assert_eq!(texts(&main.study().notes), ["zebra here", "zebra there"]);
    assert_eq!(main.content(), other.content());
    assert_eq!(
        main.study()
            .share(&study::Sharing::default())
            .unwrap()
            .study
            .notes,
        []
    );
    main.withdraw("P1");
    main.merge(&[&other]);
    assert_eq!(files_holding(main.folder.path(), "zebra"), 0);
}

#[test]
fn a_deleted_game_stays_deleted_and_a_participants_cannot_be() {
    let (mut lab, in_study) = lab_with_a_game();
    let path = lab.folder.path().join("library.sqlite");
    let writer = Writer::new(path.clone(), Store::library);
    let [deleted, kept, later] = [(); 3].map(|()| free_game(Start::Fresh));
    writer.send([deleted.1, kept.1, vec![Change::Delete(deleted.0)]].concat());
    writer.flush().unwrap();
    // Another connection's write makes the writer store its whole history again.
    Source::open(&path)
        .unwrap()
        .add_note(kept.0, Tick(0), "note")
        .unwrap();
    writer.send(later.1);
    writer.flush().unwrap();
    let games = Source::open(&path).unwrap().games().unwrap();
    assert!(games.len() == 2 && !games.contains(&deleted.0));

    lab.store.apply(&[Change::Delete(in_study)]).unwrap();
    assert!(lab.store.recording(in_study).is_ok());
}

#[test]
fn a_game_that_another_window_deleted_stays_deleted_and_one_that_was_lost_is_put_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("library.sqlite");
    let [playing, deleting] = [(); 2].map(|()| Writer::new(path.clone(), Store::library));
    let [deleted, lost, later] = [(); 3].map(|()| free_game(Start::Fresh));
    playing.send(deleted.1);
    playing.flush().unwrap();
    deleting.send(vec![Change::Delete(deleted.0)]);
    deleting.flush().unwrap();
    let older_copy = std::fs::read(&path).unwrap();
    playing.send(lost.1);
    playing.flush().unwrap();
    std::fs::write(&path, older_copy).unwrap();
    playing.send(later.1);
    playing.flush().unwrap();
    let games = Source::open(&path).unwrap().games().unwrap();
    assert!(games.len() == 2 && games.contains(&lost.0) && games.contains(&later.0));
}

#[test]
fn bests_compare_like_with_like() {
    let usual = Rules::preset(Version::FixedAge, Handling::Standard);
    let game = |score, change: fn(&mut Options), start, end| {
        let recorder = Recorder::<Tetris>::new(Setup::new(usual.with(change).unwrap()), Seed(1));
        let mut game = GameRecord::free_play(Id::fresh(), Time::now(), recorder.recording());
        game.progress.outcome.score = score;
        game.start = start;
        game.progress.end = Some(end);
        game
    };
    let fair = |score, change| game(score, change, Start::Fresh, EndReason::ToppedOut);
    let library = Library::new(vec![
        fair(100, |_| ()),
        fair(400, |it| {
            (it.repeat_delay, it.repeat_interval, it.soft_drop_interval) = (4, 1, 1)
        }),
        fair(400, |_| ()),
        fair(901, |it| it.age = 4),
        fair(902, |it| it.bag = true),
        fair(903, |it| it.preview = 5),
        game(904, |_| (), Start::ChosenSeed, EndReason::ToppedOut),
        game(
            905,
            |_| (),
            Start::PlayedOn(Parent {
                game: Id::fresh(),
                tick: Tick(1),
                simulated_until: None,
            }),
            EndReason::ToppedOut,
        ),
        game(906, |_| (), Start::Fresh, EndReason::Stopped),
    ]);
    let bests: Vec<_> = library
        .standings
        .iter()
        .map(|it| (it.games.len(), it.best.progress.outcome.score))
        .collect();
    assert_eq!(bests, [(3, 400), (1, 901), (1, 902), (1, 903)]);
    let standing = library
        .standing(Category::of(usual, games::tetris::Mode::Marathon))
        .unwrap();
    assert_eq!(
        (
            standing.best.id,
            standing.recent_mean(1),
            standing.recent_mean(2)
        ),
        (standing.games[1].id, 250.0, 300.0)
    );
}
