//! A search's placements as a real recording.

use bots::tetris::Performance;
use games::tetris::{Falling, Setup, Tetris};
use games::{Game, Seed, Tick};
use recorder::Recorder;

use super::Replay;
use crate::records::GameRecord;
use crate::{Error, Id, Result, Time};

impl Replay {
    /// A game in which key presses make `landings`, one a round. It is stopped after them, unless it has ended.
    /// Nobody played it, so it is marked as simulated.
    pub fn performed(setup: &Setup, seed: Seed, landings: &[Falling]) -> Result<Self> {
        let performance =
            Performance::of(setup, seed, landings).map_err(|round| Error::NoKeys { round })?;
        let ms = |tick: Tick| (u64::from(tick.0) * 1000 / u64::from(Tick::PER_SECOND)) as u32;
        let mut recorder = Recorder::<Tetris>::new(setup.clone(), seed);
        for &(tick, input) in performance.inputs() {
            recorder.advance_to(tick, ms(tick));
            recorder.input(input, ms(tick))?;
        }
        recorder.advance_to(performance.game().tick(), ms(performance.game().tick()));
        recorder.stop();
        let record = GameRecord::free_play(Id::fresh(), Time::now(), recorder.recording());
        Ok(Self {
            simulated: true,
            ..Self::new(&record, recorder.recording().clone()).anonymous()
        })
    }
}
