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

    /// Where the two differ, `other` holds.
    fn add(&mut self, other: Self) {
        self.decimal = other.decimal.or(self.decimal);
        self.encoding = other.encoding.or(self.encoding.take());
        self.sheets.extend(other.sheets);
        self.skip_tables.extend(other.skip_tables);
        self.missing.extend(other.missing);
        self.skip.extend(other.skip);
        self.versions.extend(other.versions);
        for heading in other.ignore {
            self.forget(&heading);
            self.ignore.push(heading);
        }
        for (field, headings) in other.columns {
            for heading in headings.all() {
                self.add_column(field.clone(), heading.clone());
            }
        }
        let tables = [
            (&mut self.values, other.values),
            (&mut self.skip_rows, other.skip_rows),
            (&mut self.keep_rows, other.keep_rows),
        ];
        for (known, new) in tables {
            for (name, entries) in new {
                known.entry(name).or_default().extend(entries);
            }
        }
    }
}
