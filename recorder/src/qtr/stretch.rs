//! A piece of play: some inputs, the moment that they lead to, and the rounds and interruptions on
//! the way.

use games::{RoundRecord, Tick};

use super::bytes::{ByteReader, ByteWriter, later};
use super::{Fault, MAX_ROUNDS, impossible};
use crate::{Interruption, InterruptionKind, Log, Progress, TimedInput};

/// Damage costs the inputs of its piece. Fewer would make the checksums a large part of the file.
pub(super) const INPUTS: usize = 64;

/// Codes below this share a number with their tick.
const SHORT_CODES: u32 = 15;

/// Each round's checksum also covers all play before it, so the next round catches what 16 bits
/// miss.
pub(super) fn mark(round: &RoundRecord) -> u16 {
    round.checksum.0 as u16
}

pub(super) struct Stretch {
    /// It has no rounds, and of the progress only `tick` and `ms`.
    pub(super) log: Log,
    pub(super) marks: Vec<u16>,
}

/// The latest moment written or read. Each is stored as its distance from the one before.
struct LastMoment {
    tick: Tick,
    ms: u32,
}

impl LastMoment {
    fn write(&mut self, out: &mut ByteWriter, tick: Tick, ms: u32, code: u32) {
        let ticks = tick.0 - self.tick.0;
        out.number(u64::from(ticks) << 4 | u64::from(code.min(SHORT_CODES)));
        code.checked_sub(SHORT_CODES)
            .into_iter()
            .for_each(|rest| out.number(rest));
        out.signed(ms.wrapping_sub(self.ms).wrapping_sub(Tick(ticks).ms()) as i32);
        *self = Self { tick, ms };
    }

    fn read(&mut self, input: &mut ByteReader<'_>) -> Result<TimedInput, Fault> {
        let head: u64 = input.number()?;
        let tick = later(self.tick, head >> 4)?;
        let mut code = head as u32 & SHORT_CODES;
        if code == SHORT_CODES {
            code = code
                .checked_add(input.number()?)
                .ok_or_else(|| impossible("an input's code is too large"))?;
        }
        let ms = self
            .ms
            .wrapping_add(Tick(tick.0 - self.tick.0).ms())
            .wrapping_add_signed(input.signed()?);
        *self = Self { tick, ms };
        Ok(TimedInput { tick, ms, code })
    }
}

/// `log` is a stretch of a verified game, which had come as far as `before`.
pub(super) fn write(log: &Log, before: &Progress) -> ByteWriter {
    let mut out = ByteWriter::default();
    let mut last = LastMoment {
        tick: before.tick,
        ms: before.ms,
    };
    out.count(log.inputs.len());
    log.inputs
        .iter()
        .for_each(|input| last.write(&mut out, input.tick, input.ms, input.code));
    last.write(&mut out, log.progress.tick, log.progress.ms, 0);
    out.count(log.rounds.len());
    log.rounds
        .iter()
        .for_each(|round| out.bytes(&mark(round).to_le_bytes()));
    out.count(log.interruptions.len());
    for &Interruption { tick, ms, kind } in &log.interruptions {
        [tick.0.min(Tick::MAX.0), ms, kind as u32]
            .into_iter()
            .for_each(|number| out.number(number));
    }
    out
}

/// Reads the stretch that follows `before`.
pub(super) fn read(mut input: ByteReader<'_>, before: &Log) -> Result<Stretch, Fault> {
    let mut log = Log::default();
    let mut last = LastMoment {
        tick: before.progress.tick,
        ms: before.progress.ms,
    };
    for _ in 0..input.count(INPUTS, "inputs in one piece")? {
        log.inputs.push(last.read(&mut input)?);
    }
    TimedInput {
        tick: log.progress.tick,
        ms: log.progress.ms,
        code: _,
    } = last.read(&mut input)?;
    let rounds = input.count(MAX_ROUNDS - before.rounds.len(), "rounds")?;
    let marks = (0..rounds)
        .map(|_| input.array().map(u16::from_le_bytes))
        .collect::<Result<_, _>>()?;
    for _ in 0..input.count(
        Log::MAX_INPUTS - before.interruptions.len(),
        "interruptions",
    )? {
        let tick = input.tick()?;
        let ms = input.number()?;
        let code: u64 = input.number()?;
        let kind = InterruptionKind::ALL
            .into_iter()
            .find(|&kind| kind as u64 == code);
        log.interruptions.push(Interruption {
            tick,
            ms,
            kind: kind.ok_or_else(|| impossible("its interruption is unknown"))?,
        });
    }
    input.finish().map(|()| Stretch { log, marks })
}
