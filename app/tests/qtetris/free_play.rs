//! Free play: its options, retries, bests and library, and the ways to save and open a replay file.

use std::path::{Path, PathBuf};

use egui::Key;
use games::Seed;
use games::tetris::{Handling, Mode, Rules, Setup, Tetris, Version};
use qtetris::home::Home;
use qtetris::window::Launch;
use recorder::{EndReason, Log, Recorder};
use store::library::{Category, Library};
use store::{Source, Store};
use study::protocol::Template;
use study::{AppendCursor, Change, GameRecord, Id, Start, Time};

use crate::user::{User, study_in};

const FIXTURE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../recorder/tests/recorder/simulated.qtr"
);

fn library(home: &Path) -> PathBuf {
    Home::at(home.to_owned()).library()
}

fn games(user: &mut User, home: &Path, count: usize) -> Vec<GameRecord> {
    let read = || Library::read(&library(home)).unwrap().games;
    user.until("the games saved", |_| {
        read().len() == count && read().iter().all(|it| it.progress.end.is_some())
    });
    read()
}

fn drop_file(user: &mut User, path: &Path) {
    user.hold_out(path);
    user.harness.run_steps(3);
}

#[test]
fn options_are_remembered_and_a_retry_keeps_them_and_the_seed() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::new(
        home.path(),
        Launch::Play {
            version: None,
            seed: None,
        },
    );
    user.press("More options");
    user.press("From a bag of all the pieces");
    for (slider, key) in [
        ("Preview", Key::ArrowRight),
        ("Repeat delay", Key::ArrowLeft),
        ("Soft drop", Key::ArrowLeft),
    ] {
        user.tab_to(slider);
        user.key(key);
    }

    let mut user = User::new(
        home.path(),
        Launch::Play {
            version: Some(Version::Classical),
            seed: Some(Seed(7)),
        },
    );
    user.drop_pieces(2);
    user.key(Key::R);
    user.drop_pieces(100);
    user.see("Known deal: no new best");
    let games = games(&mut user, home.path(), 2);
    for (game, end) in games.iter().zip([EndReason::ToppedOut, EndReason::Stopped]) {
        let setup = game.tetris().unwrap();
        let (_, seed) = game.played.as_ref().unwrap();
        let rules = setup.rules();
        assert_eq!(
            (
                rules.bag,
                rules.preview,
                rules.repeat_delay,
                rules.soft_drop_interval
            ),
            (true, 2, 9, 1)
        );
        assert_eq!(
            (*seed, game.start, game.progress.end),
            (Seed(7), Start::ChosenSeed, Some(end))
        );
    }
}

#[test]
fn other_rules_are_refused_with_the_reason_explained_played_and_kept_apart_from_the_usual() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::new(
        home.path(),
        Launch::Play {
            version: None,
            seed: None,
        },
    );
    user.press("Other rules");
    user.fill("Your own shapes", "#.#");
    user.see("not joined edge to edge");
    user.fill("Your own shapes", ".#./###/.#.");
    for name in [
        "Maximal age",
        "Only once, and then as minimal age",
        "Cascade gravity",
        "2 cells",
        "How it works",
    ] {
        user.press(name);
    }
    user.see("but a set of 2");

    user.press("Close");
    user.press("6 cells");
    let mut user = User::new(
        home.path(),
        Launch::Play {
            version: Some(Version::Entangled),
            seed: None,
        },
    );
    user.see("no room to appear in each half");
    user.press("Other rules");
    user.press("6 cells");

    let mut user = User::new(
        home.path(),
        Launch::Play {
            version: Some(Version::MaximalAge),
            seed: None,
        },
    );
    user.drop_pieces(200);
    let game = games(&mut user, home.path(), 1).remove(0);
    let rules = *Category::of_game(&game).unwrap().rules();
    assert_eq!(
        (rules.once, rules.cascade, rules.pieces.to_string()),
        (true, true, "dominoes P18".to_owned())
    );
    let usual = Category::of(
        Rules::preset(Version::MaximalAge, Handling::Standard),
        Mode::Marathon,
    );
    assert!(
        Library::read(&library(home.path()))
            .unwrap()
            .standing(usual)
            .is_none()
    );
}

#[test]
fn a_game_is_measured_against_the_best_saved_opened_and_deleted() {
    let home = tempfile::tempdir().unwrap();
    let setup = Setup::new(Rules::preset(Version::Classical, Handling::Standard));
    let recorder = Recorder::<Tetris>::new(setup, Seed(1));
    let best = GameRecord::free_play(Id::fresh(), Time::now(), recorder.recording());
    let mut log = Log::default();
    log.progress.outcome.score = 700;
    log.progress.end = Some(EndReason::ToppedOut);
    let play = AppendCursor::after(best.id, &log).append(log);
    Store::library(&library(home.path()))
        .unwrap()
        .apply(&[Change::Game(Box::new(best)), play])
        .unwrap();

    let mut user = User::new(
        home.path(),
        Launch::Play {
            version: Some(Version::Classical),
            seed: None,
        },
    );
    user.drop_pieces(100);
    user.see("Your best is 700");
    let played = games(&mut user, home.path(), 2).remove(0);
    let [plain, named] = ["plain.qtr", "named.qtr"].map(|name| home.path().join(name));
    for (path, player) in [(&plain, None), (&named, Some("Player one".to_owned()))] {
        user.press("Save as a file…");
        user.fill("Replay file", path.with_extension("").to_str().unwrap());
        if let Some(player) = &player {
            user.press("Include my name and the date");
            user.key(Key::R);
            user.fill("Your name", player);
        }
        user.press("Save");
        user.press("Done");
        let saved = Source::open(path).unwrap().replay(played.id).unwrap();
        assert_eq!(
            (saved.started_at.is_some(), saved.player, saved.fault),
            (player.is_some(), player, None)
        );
    }
    user.press("Leave");
    user.press("Open a replay…");
    user.fill("Replay file", named.to_str().unwrap());
    user.press("Open");
    user.see("Player one · Classical");
    user.press("Back");

    user.press("All games and progress");
    user.see("Score by game: Classical");
    user.press("Entangled");
    user.see("None of your games is like that");
    user.press("Classical");
    user.press(&format!(
        "Delete Classical of {}",
        Library::read(&library(home.path())).unwrap().games[1]
            .started_at
            .local()
    ));
    user.see("This is your best game");
    user.press("Delete");
    assert_eq!(games(&mut user, home.path(), 1), [played]);
    user.press("Export all…");
    user.press("Export");
    user.see("Exported 1 replay to");
}

#[test]
fn a_game_that_another_window_is_playing_cannot_be_deleted() {
    let home = tempfile::tempdir().unwrap();
    let read = || Library::read(&library(home.path())).unwrap().games;
    let mut playing = User::new(
        home.path(),
        Launch::Play {
            version: Some(Version::Classical),
            seed: None,
        },
    );
    playing.drop_pieces(2);
    playing.until("the game saved", |_| read().len() == 1);
    let delete = format!("Delete Classical of {}", read()[0].started_at.local());
    let mut user = User::new(
        home.path(),
        Launch::Play {
            version: None,
            seed: None,
        },
    );
    ["All games and progress", &delete]
        .into_iter()
        .for_each(|name| user.press(name));
    user.see("This game is open in another window.");
    user.press("Keep it");
    drop(playing);
    [&delete, "Delete"]
        .into_iter()
        .for_each(|name| user.press(name));
    user.until("the game deleted", |_| read().is_empty());
}

#[test]
fn a_dropped_file_opens_but_not_for_a_participant() {
    let home = tempfile::tempdir().unwrap();
    let study = study_in(home.path(), &Template::Thesis.protocol());
    let cut = home.path().join("cut.qtr");
    std::fs::write(&cut, &std::fs::read(FIXTURE).unwrap()[..400]).unwrap();
    let mut user = User::with_any_script(home.path(), Launch::Start);
    drop_file(&mut user, &cut);
    user.see("The file is cut short");
    assert!(user.sees("Timeline") && user.sees("Simulated"));
    drop_file(&mut user, &study);
    user.see("Run a participant");
    drop(user);

    let mut user = User::new(
        home.path(),
        Launch::Session {
            study: study.clone(),
            participant: "P1".parse().ok(),
        },
    );
    user.stored(&study, |study| study.sessions.len() == 1);
    let before = user.texts();
    drop_file(&mut user, Path::new(FIXTURE));
    assert!(!user.sees("Reading the game") && !user.sees("Timeline") && user.sees(&before[0]));
}

#[test]
fn playing_on_makes_a_game_that_names_its_parent_and_sets_no_best() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::with_any_script(
        home.path(),
        Launch::Replay {
            source: FIXTURE.into(),
            game: None,
        },
    );
    user.see("Timeline");
    [Key::ArrowRight, Key::Period]
        .into_iter()
        .for_each(|key| user.key(key));
    user.press("Play on from here");
    user.drop_pieces(100);
    user.see("Played on: no new best");
    let game = games(&mut user, home.path(), 1).remove(0);
    let parent = Source::open(Path::new(FIXTURE)).unwrap();
    let child = Source::open(&library(home.path())).unwrap();
    let parent = parent.replay(parent.games().unwrap()[0]).unwrap();
    let child = child.replay(game.id).unwrap();
    let first = &parent.recording.log.rounds[0];
    assert_eq!(child.parent.unwrap().simulated_until, Some(first.tick));
    user.press("Watch the replay");
    user.see("Partly simulated");
    assert_eq!(
        (child.parent.map(|it| (it.game, it.tick)), child.fault),
        (Some((parent.game, first.tick)), None)
    );
    assert_eq!(&child.recording.log.rounds[0], first);
    assert_eq!(Library::read(&library(home.path())).unwrap().standings, []);
}
