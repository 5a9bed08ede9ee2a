//! Reading the TOML files that define a protocol or a puzzle. A mistake in one is reported with the file's name.

use std::path::Path;

use study::Protocol;
use study::protocol::ProtocolError;
use study::puzzle::Puzzle;

use crate::{Error, FileProblem, Result, files};

pub fn read_protocol(path: &Path) -> Result<Protocol> {
    let text = files::read_text(path, Protocol::MAX_BYTES)?;
    Protocol::parse(&text).map_err(|mistake| in_file(path, &mistake))
}

/// The file at `path`, or if there is none, the puzzle of [`Puzzle::set`] with that name.
pub fn read_puzzle(path: &Path) -> Result<Puzzle> {
    let is_a_name = |name: &&str| !path.exists() && !name.contains(['.', '/', '\\']);
    if let Some(name) = path.to_str().filter(is_a_name) {
        return Puzzle::named(name)
            .cloned()
            .ok_or_else(|| Error::UnknownPuzzle(name.to_owned()));
    }
    let text = files::read_text(path, Puzzle::MAX_BYTES)?;
    Puzzle::parse(&text).map_err(|mistake| in_file(path, &mistake))
}

fn in_file(path: &Path, mistake: &ProtocolError) -> Error {
    Error::file(path, FileProblem::Other(mistake.to_string()))
}
