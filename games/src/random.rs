//! Seeded randomness that is the same on every machine and in every release.

use std::fmt;
use std::str::FromStr;

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// What every draw of a game is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seed(pub u64);

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Text that is no seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a seed is a whole number from 0 to {}", u64::MAX)]
pub struct NotASeed;

impl FromStr for Seed {
    type Err = NotASeed;

    fn from_str(text: &str) -> Result<Self, NotASeed> {
        text.trim().parse().map(Self).map_err(|_| NotASeed)
    }
}

/// The ChaCha20 key stream for a seed, with our own mapping to ranges.
#[derive(Clone, Debug)]
pub struct Random(ChaCha20Rng);

impl Random {
    /// One of the seed's independent streams, from its start.
    pub fn new(seed: Seed, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.0.to_le_bytes());
        let mut generator = ChaCha20Rng::from_seed(key);
        generator.set_stream(stream);
        Self(generator)
    }

    /// A stream from one of its 64-byte blocks, so that a draw can depend on the round and on
    /// nothing before it.
    pub fn at_block(seed: Seed, stream: u64, block: u32) -> Self {
        let mut random = Self::new(seed, stream);
        random.0.set_word_pos(u128::from(block) * 16);
        random
    }

    /// What [`Random::below`] first gives at `block` and at each of the three after it. The cipher
    /// makes four at a time.
    pub(crate) fn below_at_blocks(seed: Seed, stream: u64, block: u32, count: usize) -> [usize; 4] {
        let mut random = Self::at_block(seed, stream, block);
        [(); 4].map(|()| {
            let first = random.below(count);
            (1..8).for_each(|_| _ = random.bits());
            first
        })
    }

    /// The next eight bytes, little-endian.
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..count`: the upper half of `bits * count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    /// Fisher-Yates, from the last item down.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_the_key_stream_of_rfc_8439() {
        // Appendix A.1, test vectors 1 and 2: a zero key and nonce, blocks 0 and 1.
        let first_bytes = |block| Random::at_block(Seed(0), 0, block).bits().to_le_bytes();
        assert_eq!(
            first_bytes(0),
            [0x76, 0xb8, 0xe0, 0xad, 0xa0, 0xf1, 0x3d, 0x90]
        );
        assert_eq!(
            first_bytes(1),
            [0x9f, 0x07, 0xe7, 0xbe, 0x55, 0x51, 0x38, 0x7a]
        );
    }

    #[test]
    fn four_draws_at_once_are_those_of_four_blocks() {
        for block in 0..9 {
            let singly =
                [0, 1, 2, 3].map(|ahead| Random::at_block(Seed(3), 1, block + ahead).below(1000));
            assert_eq!(Random::below_at_blocks(Seed(3), 1, block, 1000), singly);
        }
    }
}
