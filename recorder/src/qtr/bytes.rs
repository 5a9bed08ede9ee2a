//! Numbers and text as bytes. A number takes seven bits a byte, lowest first (LEB128).

use games::Tick;

use super::{Fault, impossible};

#[derive(Default)]
pub(super) struct ByteWriter(pub(super) Vec<u8>);

impl ByteWriter {
    pub(super) fn number(&mut self, number: impl Into<u64>) {
        let mut rest = number.into();
        while rest >= 0x80 {
            self.0.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.0.push(rest as u8);
    }

    pub(super) fn count(&mut self, count: usize) {
        self.number(count as u64);
    }

    /// Small either side of 0 is short: 0, -1, 1, -2 become 0, 1, 2, 3.
    pub(super) fn signed(&mut self, number: i32) {
        self.number(((number << 1) ^ (number >> 31)) as u32);
    }

    pub(super) fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
    }

    pub(super) fn text(&mut self, text: &str) {
        self.count(text.len());
        self.bytes(text.as_bytes());
    }
}

/// The bytes that are still to be read.
pub(super) struct ByteReader<'a>(pub(super) &'a [u8]);

impl<'a> ByteReader<'a> {
    pub(super) fn take(&mut self, length: usize) -> Result<&'a [u8], Fault> {
        self.0.split_off(..length).ok_or(Fault::CutShort)
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        self.take(N)?.try_into().map_err(|_| Fault::CutShort)
    }

    pub(super) fn number<T: TryFrom<u128>>(&mut self) -> Result<T, Fault> {
        let mut number = 0_u128;
        for shift in (0..70).step_by(7) {
            let [byte] = self.array()?;
            number |= u128::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return T::try_from(number).map_err(|_| impossible("a number is too large"));
            }
        }
        Err(impossible("a number is too long"))
    }

    /// How many of `what` follow.
    pub(super) fn count(&mut self, limit: usize, what: &str) -> Result<usize, Fault> {
        let count = self.number()?;
        if count > limit {
            Err(impossible(format!("it has too many {what}")))
        } else {
            Ok(count)
        }
    }

    pub(super) fn signed(&mut self) -> Result<i32, Fault> {
        self.number()
            .map(|number: u32| (number >> 1) as i32 ^ -((number & 1) as i32))
    }

    pub(super) fn tick(&mut self) -> Result<Tick, Fault> {
        later(Tick(0), self.number()?)
    }

    /// One of `all`, by its place.
    pub(super) fn choice<T: Clone>(&mut self, all: &[T], what: &str) -> Result<T, Fault> {
        all.get(self.number::<usize>()?)
            .cloned()
            .ok_or_else(|| impossible(format!("its {what} is unknown")))
    }

    pub(super) fn text(&mut self, max_chars: usize) -> Result<String, Fault> {
        let length = self.number()?;
        let text =
            str::from_utf8(self.take(length)?).map_err(|_| impossible("a text is not UTF-8"))?;
        if text.chars().count() > max_chars {
            return Err(impossible(format!(
                "a text is over its limit of {max_chars} characters"
            )));
        }
        Ok(text.to_owned())
    }

    pub(super) fn finish(self) -> Result<(), Fault> {
        if self.0.is_empty() {
            Ok(())
        } else {
            Err(impossible("there are bytes left over"))
        }
    }
}

/// Refuses a moment that no game reaches, before any time is spent on playing up to it.
pub(super) fn later(tick: Tick, ticks: u64) -> Result<Tick, Fault> {
    let later = u32::try_from(ticks).ok().map(|ticks| tick.plus(ticks));
    later
        .filter(|&later| later <= Tick::MAX)
        .ok_or_else(|| impossible("it runs past 24 hours of play"))
}
