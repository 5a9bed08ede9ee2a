//! A trial game whose rule changes between two releases.

use games::tetris::{self, Tetris};
use games::turns::{Input, Match, Seat, Setup, TurnBased};
use games::{AnySettings, Checksum, Game, GameKind, Refused, Seed, Tick, UnknownRules, Versioned};
use recorder::qtr::{self, Label, Unreadable};
use recorder::{Recorder, Recording, Timeline, verify};
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Rules<const NEWEST: u32> {}

impl<const NEWEST: u32> Versioned for Rules<NEWEST> {
    const NEWEST_VERSION: u32 = NEWEST;
}

/// The first seat names numbers and scores them: once in version 1, and twice from version 2.
#[derive(Clone, Debug)]
struct Trial<const NEWEST: u32> {
    version: u32,
    total: u32,
}

impl<const NEWEST: u32> TurnBased for Trial<NEWEST> {
    const ID: &'static str = "trial";
    const LABEL: &'static str = "Trial";
    const SEATS: [&'static str; 2] = ["One", "Two"];
    type Rules = Rules<NEWEST>;
    type Move = u32;
    type View = ();

    fn new(rules: &Self::Rules, seed: Seed) -> Self {
        Self::under_version(NEWEST, rules, seed)
    }
    fn under_version(version: u32, _: &Self::Rules, _: Seed) -> Self {
        Self { version, total: 0 }
    }
    fn to_move(&self) -> Option<Seat> {
        Some(Seat::First)
    }
    fn moves(&self) -> Vec<u32> {
        (1..10).collect()
    }
    fn play(&mut self, number: u32) -> Result<String, Refused> {
        self.total += if self.version >= 2 {
            2 * number
        } else {
            number
        };
        Ok(String::new())
    }
    fn view(&self, _: Option<Seat>) {}
    fn half_points(&self) -> [u32; 2] {
        [self.total, 0]
    }
    fn checksum(&self) -> Checksum {
        Checksum::default().then([self.total.into()])
    }
}

type OldRelease = Match<Trial<1>>;
type NewRelease = Match<Trial<2>>;

fn name<const NEWEST: u32>(recorder: &mut Recorder<Match<Trial<NEWEST>>>, chosen: u32) {
    let seat = Seat::First;
    recorder.input(Input { seat, chosen }, 0).unwrap();
}

/// A new game in which 3 and 4 are named.
fn file_of_release<const NEWEST: u32>() -> Vec<u8> {
    let mut recorder = Recorder::<Match<Trial<NEWEST>>>::new(Setup::default(), Seed(1));
    name(&mut recorder, 3);
    name(&mut recorder, 4);
    qtr::write(recorder.recording(), &Label::default()).unwrap()
}

fn opened(file: &[u8]) -> Recording<NewRelease> {
    let contents = qtr::read(file).unwrap();
    assert_eq!(contents.damage, None);
    contents.recording
}

fn total(recording: &Recording<NewRelease>) -> u32 {
    recording.log.progress.outcome.half_points.unwrap()[0]
}

#[test]
fn each_file_replays_under_its_own_rules_and_is_written_as_it_was() {
    for (file, expected) in [(file_of_release::<1>(), 7), (file_of_release::<2>(), 14)] {
        let recording = opened(&file);
        assert_eq!(total(&recording), expected);
        let sought = Timeline::new(&recording).at(Tick(2));
        assert_eq!(sought.outcome().half_points, Some([expected, 0]));
        assert_eq!(qtr::write(&recording, &Label::default()).unwrap(), file);
    }
}

#[test]
fn an_old_game_goes_on_under_its_own_rules() {
    let old = opened(&file_of_release::<1>());
    let mut resumed = Recorder::resume(&old).unwrap();
    name(&mut resumed, 5);
    assert_eq!(total(resumed.recording()), 3 + 4 + 5);
    let mut branch = Recorder::play_on(&old, Tick(1)).unwrap();
    name(&mut branch, 5);
    assert_eq!(total(branch.recording()), 3 + 5);
}

#[test]
fn an_old_game_does_not_verify_under_the_new_rules() {
    let mut recording = opened(&file_of_release::<1>());
    recording.settings = recording.settings.under_newest_rules();
    assert_eq!(verify(&recording).unwrap_err().round, 1);
}

#[test]
fn an_old_release_asks_for_an_update() {
    let error = qtr::read::<OldRelease>(&file_of_release::<2>()).unwrap_err();
    let game = "trial".to_owned();
    assert_eq!(error, Unreadable::Rules(UnknownRules { game, version: 2 }));
    assert!(error.to_string().contains("Update qtetris"));
}

#[test]
fn settings_name_every_version_but_the_first() {
    let settings = |file: Vec<u8>| json!(opened(&file).settings);
    let mut expected = json!({"rules": {}, "players": ["person", "person"]});
    assert_eq!(settings(file_of_release::<1>()), expected);
    expected["rules_version"] = json!(2);
    assert_eq!(settings(file_of_release::<2>()), expected);
}

#[test]
fn no_real_game_takes_a_version_that_it_lacks() {
    for kind in GameKind::all() {
        let mut settings = match kind {
            GameKind::Tetris => json!(Tetris::presets()[0]),
            GameKind::Turns(_) => json!({"rules": {}, "players": ["person", "person"]}),
        };
        let read = AnySettings::from_json(kind, &settings.to_string()).unwrap();
        assert_eq!(read.rules_version(), 1);
        assert_eq!(GameKind::with_rules(kind.id(), 1), Ok(kind));
        for version in [0, 1000] {
            settings["rules_version"] = json!(version);
            assert!(AnySettings::from_json(kind, &settings.to_string()).is_err());
            assert!(GameKind::with_rules(kind.id(), version).is_err());
        }
    }
}

#[test]
fn the_version_is_no_option_of_quantum_tetris() {
    let mut rules = json!(Tetris::presets()[0].rules());
    rules["rules_version"] = json!(1);
    assert!(serde_json::from_value::<tetris::Rules>(rules).is_err());
}
