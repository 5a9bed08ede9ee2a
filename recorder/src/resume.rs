//! Going on with a recorded game: from its last moment, or from an earlier one.

use games::{Game, Tick};

use crate::verify::feed;
use crate::{InterruptionKind, Mismatch, Progress, Recorder, Recording};

/// Why no new game can start from a moment of a recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CannotPlayOn {
    #[error("the recording is damaged before this moment")]
    Damaged,
    #[error("the game is over at this moment")]
    GameOver,
}

impl<G: Game> Recorder<G> {
    /// Goes on with a saved game from its last moment, and records the restart.
    pub fn resume(saved: &Recording<G>) -> Result<Self, Mismatch> {
        let mut recorder = Self::following(saved)?;
        recorder.interrupt(InterruptionKind::Restart, saved.log.progress.ms);
        Ok(recorder)
    }

    /// A new game that has gone as `parent` did, up to and with the inputs of `tick`. All of it is
    /// still unsaved.
    pub fn play_on(parent: &Recording<G>, tick: Tick) -> Result<Self, CannotPlayOn> {
        let log = &parent.log;
        let tick = tick.min(log.progress.tick);
        let shared = log.inputs.iter().take_while(|input| input.tick <= tick);
        let inputs = &log.inputs[..shared.count()];
        let mut interruptions = log.interruptions.clone();
        interruptions.retain(|pause| pause.tick <= tick);

        // Real time is known only at inputs and interruptions, so it is counted on from the latest.
        let moments = inputs
            .iter()
            .map(|it| (it.tick, it.ms))
            .chain(interruptions.iter().map(|it| (it.tick, it.ms)));
        let (latest, ms) = moments.max().unwrap_or_default();
        let until = Progress {
            tick,
            ms: ms.saturating_add(Tick(tick.0 - latest.0).ms()),
            ..Progress::default()
        };
        let mut recorder = Self::new(parent.settings.clone(), parent.seed);
        if feed(&mut recorder, inputs, &until).is_err()
            || !log.rounds.starts_with(&recorder.recording().log.rounds)
        {
            return Err(CannotPlayOn::Damaged);
        }
        if recorder.end().is_some() {
            return Err(CannotPlayOn::GameOver);
        }
        recorder.set_interruptions(interruptions);
        Ok(recorder)
    }
}
