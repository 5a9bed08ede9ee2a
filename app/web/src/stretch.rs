//! The play that a browser sends. It has no score and no rounds: the server works those out.

use games::{Checksum, Tick};
use recorder::{Frames, Interruption, InterruptionKind, Log, Progress, TimedInput};
use serde::{Deserialize, Serialize};

/// It says where in the game it belongs, so sending it twice is harmless.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stretch {
    pub inputs_before: usize,
    pub interruptions_before: usize,
    /// Each has its tick, its milliseconds and its code.
    pub inputs: Vec<[u32; 3]>,
    pub interruptions: Vec<[u32; 3]>,
    pub tick: u32,
    pub ms: u32,
    pub checksum: u32,
    /// How many there have been, how many were slow, and the longest in milliseconds.
    pub frames: [u32; 3],
}

impl Stretch {
    /// What it adds to `known`. `None` if it leaves a gap, ends before `known` does, or has an unknown interruption.
    pub fn beyond(&self, known: &Log) -> Option<Log> {
        let inputs = self
            .inputs
            .get(known.inputs.len().checked_sub(self.inputs_before)?..)?;
        let repeated = known
            .interruptions
            .len()
            .checked_sub(self.interruptions_before)?;
        let interruptions = self.interruptions.get(repeated..)?;
        let input = |&[tick, ms, code]: &[u32; 3]| TimedInput {
            tick: Tick(tick),
            ms,
            code,
        };
        let interruption = |&[tick, ms, code]: &[u32; 3]| {
            let kind = InterruptionKind::ALL
                .into_iter()
                .find(|&kind| kind as u32 == code)?;
            Some(Interruption {
                tick: Tick(tick),
                ms,
                kind,
            })
        };
        let [count, slow, longest_ms] = self.frames;
        Some(Log {
            inputs: inputs.iter().map(input).collect(),
            rounds: Vec::new(),
            interruptions: interruptions
                .iter()
                .map(interruption)
                .collect::<Option<_>>()?,
            progress: Progress {
                tick: Tick(self.tick),
                ms: self.ms,
                checksum: Checksum(self.checksum),
                frames: Frames {
                    count,
                    slow: slow.min(count),
                    longest_ms,
                },
                ..Progress::default()
            },
        })
    }
}

/// How much of a game has been handed over for sending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outbox {
    inputs: usize,
    interruptions: usize,
    progress: Progress,
}

impl Outbox {
    /// For a game of which the server has `saved`.
    pub fn after(saved: &Log) -> Self {
        Self {
            inputs: saved.inputs.len(),
            interruptions: saved.interruptions.len(),
            progress: saved.progress,
        }
    }

    /// What `log` has gained since the last call, if anything.
    pub fn take(&mut self, log: &Log) -> Option<Stretch> {
        let before = std::mem::replace(self, Self::after(log));
        let Progress {
            tick,
            ms,
            checksum,
            frames,
            ..
        } = log.progress;
        let input = |it: &TimedInput| [it.tick.0, it.ms, it.code];
        let interruption = |it: &Interruption| [it.tick.0, it.ms, it.kind as u32];
        (before != *self).then(|| Stretch {
            inputs_before: before.inputs,
            interruptions_before: before.interruptions,
            inputs: log.inputs[before.inputs..].iter().map(input).collect(),
            interruptions: log.interruptions[before.interruptions..]
                .iter()
                .map(interruption)
                .collect(),
            tick: tick.0,
            ms,
            checksum: checksum.0,
            frames: [frames.count, frames.slow, frames.longest_ms],
        })
    }
}
