//! Rolls a game back and plays the same ticks again, after GGRS's sync test. Hidden state makes the
//! runs differ.

use std::cell::Cell;
use std::rc::Rc;

use games::tetris::{Input, Key, Setup, Tetris, View};
use games::{Checksum, Ending, Game, GameKind, Outcome, Refused, RoundRecord, Seed, Tick};

use crate::mashing::{Script, scripts, varied_scripts};

const ROLLBACK: u32 = 20;

/// The first tick at which a second run from a copy gave another checksum, log or view.
fn first_divergence<G: Game<Settings = Setup, Input = Input, View = View>>(
    script: &Script,
) -> Option<Tick> {
    let mut recorder = script.start::<G>();
    while recorder.end().is_none() {
        let mut again = recorder.clone();
        let until = recorder.tick().plus(ROLLBACK);
        script.play_to(&mut recorder, until);
        script.play_to(&mut again, until);
        if recorder.recording().log != again.recording().log || recorder.view() != again.view() {
            return Some(until);
        }
    }
    None
}

/// Broken on purpose: it ignores every other press of Left, by a count that its copies share.
#[derive(Clone)]
struct Leaky(Tetris, Rc<Cell<u32>>);

impl Game for Leaky {
    const KIND: GameKind = Tetris::KIND;
    const RULES_VERSION: u32 = Tetris::RULES_VERSION;
    type Settings = Setup;
    type Input = Input;
    type Event = <Tetris as Game>::Event;
    type View = View;

    fn rules_version(setup: &Setup) -> u32 {
        Tetris::rules_version(setup)
    }
    fn new(setup: &Setup, seed: Seed) -> Self {
        Self(Tetris::new(setup, seed), Rc::default())
    }
    fn apply(&mut self, input: Input, events: &mut Vec<Self::Event>) -> Result<(), Refused> {
        if input != Input::press(Key::Left) || self.1.replace(self.1.get() + 1) % 2 == 1 {
            // The release of an ignored press is refused, which must not give the fault away.
            let _ = self.0.apply(input, events);
        }
        Ok(())
    }
    fn tick(&self) -> Tick {
        self.0.tick()
    }
    fn advance_to(&mut self, tick: Tick, events: &mut Vec<Self::Event>) {
        self.0.advance_to(tick, events);
    }
    fn view(&self) -> View {
        self.0.view()
    }
    fn outcome(&self) -> Outcome {
        self.0.outcome()
    }
    fn ending(&self) -> Option<Ending> {
        self.0.ending()
    }
    fn checksum(&self) -> Checksum {
        self.0.checksum()
    }
    fn record(event: &Self::Event) -> RoundRecord {
        Tetris::record(event)
    }
}

#[test]
fn tetris_plays_the_same_after_a_rollback() {
    assert!(varied_scripts(1).all(|script| first_divergence::<Tetris>(&script).is_none()));
}

#[test]
fn the_rollback_finds_a_game_with_hidden_state() {
    assert!(scripts(1).all(|script| first_divergence::<Leaky>(&script).is_some()));
}
