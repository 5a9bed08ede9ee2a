//! Seeking in a recording: restore the nearest snapshot and play forward.

use games::{Game, Tick};

use crate::{Recording, TimedInput};

/// Ticks between snapshots.
const SNAPSHOT_INTERVAL: u32 = 300;

/// A game part-way through a recording.
#[derive(Clone)]
struct Cursor<G> {
    game: G,
    /// How many inputs it has had.
    applied: usize,
}

impl<G: Game> Cursor<G> {
    fn play_to(&mut self, tick: Tick, inputs: &[TimedInput], events: &mut Vec<G::Event>) {
        while let Some(input) = inputs.get(self.applied).filter(|input| input.tick <= tick) {
            self.game.advance_to(input.tick, events);
            if let Ok(input) = G::Input::try_from(input.code) {
                // Only a damaged recording holds a refused input, and `verify` is what reports
                // that.
                let _ = self.game.apply(input, events);
            }
            self.applied += 1;
        }
        self.game.advance_to(tick, events);
    }
}

/// A recording that can be shown at any tick.
pub struct Timeline<G: Game> {
    inputs: Vec<TimedInput>,
    snapshots: Vec<Cursor<G>>,
    events: Vec<G::Event>,
    end: Tick,
}

impl<G: Game> Timeline<G> {
    pub fn new(recording: &Recording<G>) -> Self {
        let inputs = recording.log.inputs.clone();
        let last = recording.log.progress.tick.min(Tick::MAX);
        let mut cursor = Cursor {
            game: G::new(&recording.settings, recording.seed),
            applied: 0,
        };
        let mut snapshots = Vec::new();
        let mut events = Vec::new();
        for tick in (0..=last.0).step_by(SNAPSHOT_INTERVAL as usize) {
            cursor.play_to(Tick(tick), &inputs, &mut events);
            snapshots.push(cursor.clone());
            if cursor.game.ending().is_some() {
                break;
            }
        }
        cursor.play_to(last, &inputs, &mut events);
        Self {
            inputs,
            snapshots,
            events,
            end: cursor.game.tick(),
        }
    }

    /// The last tick.
    pub fn end(&self) -> Tick {
        self.end
    }

    /// Every round's end, in order.
    pub fn events(&self) -> &[G::Event] {
        &self.events
    }

    /// The game at `tick`, with that tick's inputs applied.
    pub fn at(&self, tick: Tick) -> G {
        let tick = tick.min(self.end);
        let mut cursor = self.snapshots[(tick.0 / SNAPSHOT_INTERVAL) as usize].clone();
        cursor.play_to(tick, &self.inputs, &mut Vec::new());
        cursor.game
    }
}
