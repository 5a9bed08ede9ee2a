//! Checksums over a fixed encoding, which `docs/recording.md` spells out.

/// CRC-32 (IEEE) of a sequence of numbers, each written as eight little-endian bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checksum(pub u32);

impl Checksum {
    /// The checksum of everything so far followed by `numbers`.
    #[must_use]
    pub fn then(self, numbers: impl IntoIterator<Item = u64>) -> Self {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.0);
        // The hasher is many times quicker on long runs of bytes.
        let mut run = [[0; 8]; 32];
        let mut filled = 0;
        for number in numbers {
            if filled == run.len() {
                hasher.update(run.as_flattened());
                filled = 0;
            }
            run[filled] = number.to_le_bytes();
            filled += 1;
        }
        hasher.update(run[..filled].as_flattened());
        Self(hasher.finalize())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equals_zlib_and_can_be_continued() {
        // zlib.crc32(struct.pack("<QQ", 1, 2)) in Python.
        assert_eq!(Checksum::default().then([1, 2]), Checksum(16_178_617));
        assert_eq!(
            Checksum::default().then([1]).then([2]),
            Checksum(16_178_617)
        );
        // And of struct.pack("<70Q", *range(70)).
        assert_eq!(Checksum::default().then(0..70), Checksum(4176584129));
    }
}
