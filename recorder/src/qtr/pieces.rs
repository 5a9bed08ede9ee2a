//! The outside of a file: a signature, then pieces that each end in a checksum of all that came
//! before.

use crc32fast::Hasher;

use super::bytes::{ByteReader, ByteWriter};
use super::{Fault, Unreadable};

const SIGNATURE: [u8; 4] = *b"\x89QTR";
const FORMAT: u8 = 1;

pub(super) const HEADER: u8 = b'H';
pub(super) const PLAY: u8 = b'P';
pub(super) const END: u8 = b'E';

/// Whether a file that starts with these bytes is a replay, or what is left of one.
pub fn is_replay(start: &[u8]) -> bool {
    !start.is_empty()
        && start
            .iter()
            .zip(SIGNATURE)
            .all(|(&byte, expected)| byte == expected)
}

fn opening() -> Vec<u8> {
    [&SIGNATURE[..], &[FORMAT]].concat()
}

/// Leaves earlier checksums out. With them in, a CRC would forget what came before, and miss a lost
/// piece.
fn seal(hasher: &mut Hasher, bytes: &[u8]) -> [u8; 4] {
    hasher.update(bytes);
    hasher.clone().finalize().to_le_bytes()
}

pub(super) struct Packer {
    pub(super) bytes: Vec<u8>,
    hasher: Hasher,
}

impl Packer {
    pub(super) fn new() -> Self {
        let mut hasher = Hasher::new();
        hasher.update(&opening());
        Self {
            bytes: opening(),
            hasher,
        }
    }

    pub(super) fn push(&mut self, kind: u8, content: &ByteWriter) {
        let mut piece = ByteWriter(vec![kind]);
        piece.count(content.0.len());
        piece.bytes(&content.0);
        self.bytes.extend(&piece.0);
        self.bytes.extend(seal(&mut self.hasher, &piece.0));
    }
}

pub(super) struct Unpacker<'a> {
    pub(super) rest: &'a [u8],
    hasher: Hasher,
}

impl<'a> Unpacker<'a> {
    pub(super) fn new(file: &'a [u8]) -> Result<Self, Unreadable> {
        if !is_replay(file) {
            return Err(Unreadable::NotAReplay);
        }
        let mut reader = ByteReader(file);
        match reader.array()? {
            [_, _, _, _, FORMAT] => Ok(Self {
                rest: reader.0,
                hasher: Packer::new().hasher,
            }),
            [.., format] => Err(Unreadable::Format(format)),
        }
    }

    /// The kind and the content of the next piece.
    pub(super) fn next(&mut self) -> Result<(u8, ByteReader<'a>), Fault> {
        let mut reader = ByteReader(self.rest);
        let [kind] = reader.array()?;
        let length = reader.number()?;
        let content = reader.take(length)?;
        let piece = &self.rest[..self.rest.len() - reader.0.len()];
        if reader.array()? != seal(&mut self.hasher, piece) {
            return Err(Fault::Checksum);
        }
        self.rest = reader.0;
        Ok((kind, ByteReader(content)))
    }
}
