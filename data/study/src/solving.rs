//! The solver under a clock, for a proof as a recording or for the review of a try.

use std::time::{Duration, Instant};

use bots::puzzle::{Chance, Judged, SearchEffort, Solver, Stopped};
use games::Seed;
use games::tetris::Tetris;
use recorder::{Recording, Timeline};

use crate::puzzle::Puzzle;
use crate::{Error, Progress, Replay, Result};

/// How much a search may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    /// For the positions that it remembers.
    pub bytes: usize,
}

/// Which of the [`Limits`] a search ran into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Time,
    Memory,
}

#[derive(Clone, Debug)]
pub enum Answer {
    /// The best play succeeds with this chance, which is above 0. `proof` is a game in which it does.
    Yes {
        chance: Chance,
        proof: Box<Replay>,
    },
    /// The search was complete.
    No,
    Unknown(Limit),
}

#[derive(Clone, Debug)]
pub struct Solved {
    pub answer: Answer,
    pub effort: SearchEffort,
    pub time: Duration,
}

impl Limits {
    /// What a person at a window will wait for.
    pub const INTERACTIVE: Self = Self {
        time: Duration::from_secs(30),
        bytes: 256 << 20,
    };

    /// Whether a search that began at `started` may go on.
    fn allow(self, effort: SearchEffort, started: Instant, progress: &Progress) -> bool {
        let seconds = |time: Duration| time.as_secs() as usize;
        let is_wanted = progress
            .step(seconds(started.elapsed()), seconds(self.time))
            .is_ok();
        is_wanted && effort.bytes <= self.bytes && started.elapsed() < self.time
    }
}

impl Answer {
    /// The best chance of success, if it is known.
    pub fn chance(&self) -> Option<Chance> {
        match self {
            Self::Yes { chance, .. } => Some(*chance),
            Self::No => Some(Chance::NONE),
            Self::Unknown(_) => None,
        }
    }
}

impl Puzzle {
    pub fn solve(&self, limits: Limits, progress: &Progress) -> Result<Solved> {
        let started = Instant::now();
        let mut may_go_on = |effort| limits.allow(effort, started, progress);
        let mut solver = Solver::new(&self.setup).ok_or(Error::NoGoal)?;
        let found = solver
            .best_chance(&mut may_go_on)
            .map(|chance| (chance, solver.winning_line()));
        let answer = match found {
            Ok((chance, Some(line))) => {
                let proof = Replay::performed(&line.setup, Seed(0), &line.landings)?;
                Answer::Yes {
                    chance,
                    proof: Box::new(proof),
                }
            }
            Ok((_, None)) => Answer::No,
            Err(Stopped) if progress.is_cancelled() => return Err(crate::Cancelled.into()),
            Err(Stopped) if solver.effort().bytes > limits.bytes => Answer::Unknown(Limit::Memory),
            Err(Stopped) => Answer::Unknown(Limit::Time),
        };
        Ok(Solved {
            answer,
            effort: solver.effort(),
            time: started.elapsed(),
        })
    }
}

/// Judges each round of a try at a puzzle.
pub fn review(
    recording: &Recording<Tetris>,
    limits: Limits,
    progress: &Progress,
) -> Result<Vec<Judged>> {
    let mut solver = Solver::new(&recording.settings).ok_or(Error::NoPuzzle)?;
    let started = Instant::now();
    let timeline = Timeline::new(recording);
    let judged = solver.review(recording.seed, timeline.events(), &mut |effort| {
        limits.allow(effort, started, progress)
    });
    progress.check()?;
    judged.map_err(|Stopped| Error::TooLargeToReview)
}
