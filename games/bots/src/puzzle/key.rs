//! A value as a few bytes, which differ whenever the values do.

use std::hash::{Hash, Hasher};

/// All that `Hash` writes, with each run of zeros as a zero and its length: most of a field is
/// empty.
struct KeyBytes(Vec<u8>);

impl Hasher for KeyBytes {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            match (byte, &mut self.0[..]) {
                (0, [.., 0, length]) if *length < u8::MAX => *length += 1,
                (0, _) => self.0.extend([0, 1]),
                _ => self.0.push(byte),
            }
        }
    }

    fn finish(&self) -> u64 {
        self.0.len() as u64
    }
}

/// It is no digest, so two positions are never taken for one and a search stays exact.
pub(super) fn key_of(value: &impl Hash) -> Box<[u8]> {
    let mut spelling = KeyBytes(Vec::with_capacity(256));
    value.hash(&mut spelling);
    spelling.0.as_slice().into()
}
