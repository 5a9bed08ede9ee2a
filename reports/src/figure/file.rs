//! A figure as a file of its own.

use std::path::Path;

use store::FileProblem;

use super::Figure;
use crate::Result;

impl Figure {
    /// As SVG or PNG, by the ending of `path`. It never overwrites.
    pub fn save(&self, path: &Path) -> Result<()> {
        let saved = match path
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase()
            .to_str()
        {
            Some("svg") => store::files::write_new(path, self.svg.as_bytes()),
            Some("png") => store::files::write_new(path, &self.png()?),
            _ => {
                let problem =
                    FileProblem::Other("a figure's name must end in .svg or .png.".to_owned());
                Err(store::Error::File {
                    path: path.to_owned(),
                    problem,
                })
            }
        };
        Ok(saved?)
    }
}
