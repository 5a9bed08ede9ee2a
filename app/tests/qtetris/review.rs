//! The screen around the viewer: the review, notes, a second game, playing on, and pictures.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{Color32, ColorImage, Event, Key, Modifiers, ViewportCommand, ViewportId};
use egui_kittest::kittest::Queryable;
use games::tetris::{
    self, Deal, Handling, Input, Pick, Piece, Rules, ScriptedRound, Setup, Tetris, Version,
};
use games::{Seed, Tick};
use qtetris::window::Launch;
use recorder::{Recorder, Recording};
use store::Source;
use study::{GameRecord, Id, Replay, Time};
use tempfile::TempDir;

use crate::replay::recording;
use crate::user::User;

/// A game over the row `###..#####`, whose pieces are dropped where they appear, one every `ticks`.
fn dropped(version: Version, deals: &[Deal], ticks: u32) -> Recording<Tetris> {
    let script = deals
        .iter()
        .map(|&deal| ScriptedRound {
            deal,
            collapse: Pick::Second,
        })
        .collect();
    let setup = Setup::new(Rules::preset(version, Handling::Standard))
        .with_board(&["###..#####"])
        .unwrap();
    let mut recorder = Recorder::<Tetris>::new(setup.with_script(script).unwrap(), Seed(1));
    for _ in deals {
        recorder.advance_to(recorder.tick().plus(ticks), 0);
        let drop = tetris::Key::HardDrop;
        recorder.input(Input::press(drop), 0).unwrap();
        if recorder.end().is_none() {
            recorder.input(Input::release(drop), 0).unwrap();
        }
    }
    recorder.advance_to(recorder.tick().plus(20), 0);
    recorder.recording().clone()
}

fn classical(pieces: &[Piece], ticks: u32) -> Recording<Tetris> {
    dropped(
        Version::Classical,
        &pieces
            .iter()
            .map(|&piece| Deal::classical(piece))
            .collect::<Vec<_>>(),
        ticks,
    )
}

fn save(folder: &TempDir, name: &str, recording: Recording<Tetris>) -> PathBuf {
    let path = folder.path().join(name);
    let record = GameRecord::free_play(Id::fresh(), Time::now(), &recording);
    std::fs::write(&path, Replay::new(&record, recording).to_file().unwrap()).unwrap();
    path
}

fn open(folder: &TempDir, source: PathBuf) -> User {
    let mut user = User::new(folder.path(), Launch::Replay { source, game: None });
    user.see("Accuracy");
    user
}

fn watch(recording: Recording<Tetris>) -> (TempDir, PathBuf, User) {
    let folder = tempfile::tempdir().unwrap();
    let path = save(&folder, "game.qtr", recording);
    let user = open(&folder, path.clone());
    (folder, path, user)
}

impl User {
    fn reads(&self, text: &str) -> usize {
        self.texts().iter().filter(|shown| *shown == text).count()
    }

    /// As a keyboard sends it: each key, and then its text.
    fn type_keys(&mut self, text: &str) {
        for letter in text.chars().map(String::from) {
            let key = Key::from_name(&letter).unwrap();
            let event = |pressed| Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            };
            self.harness.input_mut().events.extend([
                event(true),
                Event::Text(letter),
                event(false),
            ]);
            self.harness.step();
        }
    }
}

/// The rules' worked case: S+Z over this gap clears the row as an S, and not as a Z.
#[test]
fn a_collapse_is_shown_both_ways_and_counts_as_luck() {
    let (_folder, _, mut user) = watch(dropped(
        Version::MinimalAge,
        &[Deal::new(Piece::S, Piece::Z)],
        30,
    ));
    assert!(user.sees("worse than expected, and cleared 0.5 rows fewer") && user.sees("Luck: −"));
    assert_eq!(
        ["Height 1", "Score 0", "Luck 0.0"].map(|graph| user.reads(graph)),
        [1; 3]
    );
    user.key(Key::PageDown);
    user.see("What happened: Z");
    assert!(user.sees("What did not: S, clears 1 row") && user.sees("Unlucky"));
    assert!(user.sees("Height 3") && user.sees("Luck −"));
}

#[test]
fn a_costly_decision_is_a_click_away_with_the_bots_placement() {
    // The O belongs in the gap, from column 4, and is dropped one column to its right.
    let (_folder, _, mut user) = watch(classical(&[Piece::O], 30));
    assert!(
        user.sees("Luck: None")
            && user.sees("Nothing collapses in classical")
            && !user.sees("Luck 0.0")
    );
    let row = user
        .texts()
        .into_iter()
        .find(|text| text.starts_with("Round 1 took the chance from"))
        .unwrap();
    user.press(&row);
    assert!(user.sees("Tick 29") && user.sees("The bot’s placement, from column 4"));
    assert!(user.sees("It covers a hole in column 5."));
    assert!(user.sees("Played: O, 1 hole") && user.sees("Bot: O, 1 row, no hole"));
    user.key(Key::B);
    assert!(!user.sees("The bot’s placement"));
    [Key::Home, Key::C]
        .into_iter()
        .for_each(|key| user.key(key));
    user.see("Tick 29");
    user.wait(2000);
    assert_eq!(
        user.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay,
        Duration::MAX
    );
}

#[test]
fn a_try_has_no_clock_and_is_graded() {
    let (_folder, _, mut user) = watch(classical(&[Piece::O], 30));
    user.key(Key::ArrowRight);
    user.press("Try this round yourself");
    // Under gravity the piece would have locked by now.
    user.wait(15_000);
    assert!(user.sees("There is no clock") && !user.sees("Your try"));
    user.key(Key::Space);
    user.see("That is no better than the game’s move.");
    assert!(user.sees("Your try: O, 1 hole") && !user.sees("Bot: O"));
    user.press("Answer");
    user.see("Bot: O, 1 row, no hole");

    user.press("Try again");
    user.key(Key::ArrowLeft);
    user.key(Key::Space);
    user.see("Well done");
    assert!(user.sees("Best") && user.sees("Your try: O, 1 row, no hole"));
    user.press("Done");
    user.see("Tick 29");
}

#[test]
fn a_lost_game_has_a_turning_point_and_a_lesson_of_its_mistakes_in_order() {
    let (_folder, _, mut user) = watch(classical(&[Piece::O; 9], 30));
    assert!(user.sees("Turning point: round") && user.sees("and never recovered"));
    let listed = user
        .texts()
        .into_iter()
        .filter(|it| it.contains("took the chance"));
    let mut rounds: Vec<u32> = listed
        .map(|it| it.split(' ').nth(1).unwrap().parse().unwrap())
        .collect();
    rounds.sort_unstable();
    assert!(rounds.len() > 1, "{rounds:?}");

    user.press("Learn from your mistakes");
    for (number, round) in (1..).zip(&rounds) {
        user.see(&format!(
            "Learn from your mistakes: {number} of {}",
            rounds.len()
        ));
        assert!(user.sees(&format!("Round {round} in the game")));
        user.key(Key::Space);
        user.see("Your try");
        if number < rounds.len() {
            user.press("Next");
        }
    }
    assert!(user.sees(&format!("a good move for 0 of {}", rounds.len())));
    user.key(Key::Escape);
    user.see("Costliest decisions");
}

#[test]
fn notes_are_typed_without_shortcuts_and_kept_until_removed() {
    let (folder, path, mut user) = watch(classical(&[Piece::O, Piece::T], 90));
    user.key(Key::ArrowRight);
    user.type_keys("nrub, c.n?");
    [Key::Home, Key::End, Key::Escape]
        .into_iter()
        .for_each(|key| user.key(key));
    user.wait(500);
    assert!(user.sees("Tick 89") && user.sees("The bot’s placement") && !user.sees("PgDn"));
    user.press("Pin");
    user.see("Go to the note at 0:01");
    let stored = || {
        let source = Source::open(&path).unwrap();
        let notes = source.replay(source.games().unwrap()[0]).unwrap().notes;
        notes
            .into_iter()
            .map(|note| (note.tick, note.text))
            .collect::<Vec<_>>()
    };
    assert_eq!(stored(), [(Tick(89), "rub, c.n?".to_owned())]);

    let mut user = open(&folder, path.clone());
    user.press("Notes");
    user.press("Go to the note at 0:01");
    assert!(user.sees("Tick 89"));
    user.press("Remove the note at 0:01");
    user.see("Notes are kept");
    assert_eq!(stored(), []);
}

#[test]
fn two_games_keep_in_step_by_time_or_by_round_to_the_end_of_the_longer() {
    let (folder, _, mut user) = watch(classical(&[Piece::O; 3], 120));
    let quick = save(&folder, "quick.qtr", classical(&[Piece::O; 6], 30));
    user.press("Compare…");
    user.fill(
        "Or from a replay file or another study",
        &folder.path().join("none.qtr").to_string_lossy(),
    );
    user.press("Open");
    user.see("none.qtr: ");
    user.fill(
        "Or from a replay file or another study",
        &quick.to_string_lossy(),
    );
    user.press("Open");
    user.see("Stop comparing");
    user.harness.run_steps(2);
    user.key(Key::ArrowRight);
    assert_eq!(
        ["Round: 1", "Round: 4"].map(|text| user.reads(text)),
        [1, 1]
    );
    user.press("By round");
    assert_eq!(user.reads("Round: 1"), 2);
    user.key(Key::ArrowRight);
    assert_eq!(user.reads("Round: 2"), 2);
    user.key(Key::End);
    assert!(user.sees("Height 7, 13"));
    user.press("Stop comparing");
    assert!(user.sees("Tick 380") && user.sees("Summary"));
}

#[test]
fn a_game_can_be_played_on_until_it_is_over() {
    let (_folder, _, mut user) = watch(recording(Version::Entangled));
    user.key(Key::End);
    user.press("Play on from here");
    user.see("You cannot play on: the game is over");
    [Key::Home, Key::ArrowRight, Key::ArrowRight]
        .into_iter()
        .for_each(|key| user.key(key));
    assert!(!user.sees("You cannot play on"));
    user.press("Play on from here");
    user.see("Get ready");
    assert!(user.sees("Round: 2") && !user.sees("Timeline"));
}

#[test]
fn a_picture_is_the_field_cut_from_the_window_and_overwrites_nothing() {
    let (folder, path, mut user) = watch(classical(&[Piece::O], 30));
    user.harness
        .get_by_label("Save a picture…")
        .click_accesskit();
    user.harness.step();
    let commands = user.harness.output().viewport_output[&ViewportId::ROOT]
        .commands
        .clone();
    let field = user.harness.get_by_label("Playing field").rect();
    for command in commands {
        if let ViewportCommand::Screenshot(callback) = command {
            callback.complete(Arc::new(ColorImage::filled(
                [1024, 640],
                Color32::from_rgb(1, 2, 3),
            )));
        }
    }
    let taken = folder.path().join("taken.png");
    std::fs::copy(&path, &taken).unwrap();
    user.fill("Picture file", &taken.to_string_lossy());
    user.press("Save");
    user.see("taken.png: ");
    user.fill(
        "Picture file",
        &folder.path().join("frame").to_string_lossy(),
    );
    user.press("Save");
    user.see("Saved as");
    assert_eq!(std::fs::read(taken).unwrap(), std::fs::read(path).unwrap());

    let bytes = std::fs::read(folder.path().join("frame.png")).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes))
        .read_info()
        .unwrap();
    let (width, height) = reader.info().size();
    assert!(
        (field.width() as u32..800).contains(&width)
            && (field.height() as u32..520).contains(&height)
    );
    assert_eq!(reader.next_row().unwrap().unwrap().data()[..3], [1, 2, 3]);
}

#[test]
fn a_file_that_is_cut_short_plays_its_sound_part_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let whole = recording(Version::MinimalAge);
    let path = save(&folder, "cut.qtr", whole.clone());
    let bytes = std::fs::read(&path).unwrap();
    std::fs::write(&path, &bytes[..bytes.len() * 2 / 3]).unwrap();
    let mut user = User::new(
        folder.path(),
        Launch::Replay {
            source: path,
            game: None,
        },
    );
    user.see("plays true only as far as it is sound");
    user.key(Key::End);
    assert!(user.sees("Timeline") && !user.sees("Game over"));
}
