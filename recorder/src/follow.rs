//! Keeping up with a game that is played elsewhere. Only its inputs are taken on trust.

use games::Game;

use crate::verify::{feed, replay};
use crate::{Log, Mismatch, Recorder, Recording};

impl<G: Game> Recorder<G> {
    /// A saved game at its last moment. Unlike [`Self::resume`] it records no restart, since the
    /// player may never have stopped.
    pub fn following(saved: &Recording<G>) -> Result<Self, Mismatch> {
        let mut recorder = replay(saved)?;
        recorder.adopt(saved);
        Ok(recorder)
    }

    /// Plays the inputs of the next stretch, and returns it with the rounds, score and ending that
    /// the rules give. Nothing changes unless they lead to its tick and its checksum.
    pub fn follow(&mut self, told: &Log) -> Result<Log, Mismatch> {
        let before = self.recording().log.progress;
        let refused = |problem: &str| Mismatch {
            round: before.outcome.rounds + 1,
            problem: problem.to_owned(),
        };
        let until = told.progress;
        let inputs = told.inputs.iter().map(|input| input.ms);
        let times = [before.ms].into_iter().chain(inputs).chain([until.ms]);
        let pauses = told.interruptions.iter().map(|pause| pause.tick);
        let ticks = [before.tick].into_iter().chain(pauses).chain([until.tick]);
        if !times.is_sorted() || !ticks.is_sorted() {
            return Err(refused("its time runs backwards"));
        }
        let mut next = self.clone();
        feed(&mut next, &told.inputs, &until)?;
        let reached = next.recording().log.progress;
        if (reached.tick, reached.checksum) != (until.tick, until.checksum) {
            return Err(refused("its inputs lead to another game"));
        }
        next.take_over(&told.interruptions, until.frames);
        *self = next;
        Ok(self.take_unsaved())
    }
}
