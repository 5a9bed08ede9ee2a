//! A map as a TOML file.

use std::path::Path;

use store::{Error, FileProblem, Result, files};

use super::Map;

const MAX_BYTES: usize = 1 << 20;

impl Map {
    /// Entries that were pasted at the top add up, although TOML allows a key only once.
    pub fn read(path: &Path) -> Result<Self> {
        let text = files::read_text(path, MAX_BYTES)?;
        let mut pasted = Vec::new();
        let mut rest = text.as_str();
        while let Some((line, below)) = rest.split_once('\n')
            && !line.trim_start().starts_with('[')
            && let Ok(entry) = toml::from_str::<Self>(line.trim_end())
        {
            pasted.push(entry);
            rest = below;
        }
        let mut map: Self = toml::from_str(rest).map_err(|error| {
            let before = error.span().and_then(|span| rest.get(..span.start));
            let line = pasted.len() + before.unwrap_or_default().matches('\n').count() + 1;
            let cause = format!("line {line} of the map: {}", error.message());
            Error::file(path, FileProblem::Other(cause))
        })?;
        for entry in pasted.into_iter().rev() {
            map.add(entry);
        }
        Ok(map)
    }

    /// Replaces an earlier map, but no other file.
    pub fn write(&self, path: &Path) -> Result<()> {
        if path.exists() && Self::read(path).is_err() {
            return Err(Error::file(path, FileProblem::Exists));
        }
        let text = toml::to_string(self)
            .map_err(|error| Error::file(path, FileProblem::Other(error.to_string())))?;
        files::replace(path, text.as_bytes())
    }
}
