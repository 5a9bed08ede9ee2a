//! Telling what kind of file it is, and reading it as that.

use std::path::Path;

use store::{Error, files};

use super::{MAX_BYTES, Sheet, decode, delimited, workbook};
use crate::OrProblem;
use crate::matcher::Matcher;
use crate::preview::{Place, Preview, Remark};

/// Files that are mistaken for tables, by how they begin.
const OTHER_FORMATS: [(&[u8], &str); 15] = [
    (
        b"SQLite format",
        "a database, not a table. Another copy of a study is merged, not imported",
    ),
    (b"PAR1", "a Parquet file. Export as CSV or xlsx instead"),
    (b"ARROW1", "an Arrow file. Export as CSV or xlsx instead"),
    (b"$FL2", "an SPSS file. Save it as CSV or xlsx"),
    (b"$FL3", "an SPSS file. Save it as CSV or xlsx"),
    (b"<stata_dta>", "a Stata file. Save it as CSV or xlsx"),
    (b"%PDF", "a PDF, not a table"),
    (b"{\\rtf", "a text document, not a table"),
    (b"\x89PNG", "a picture, not a table"),
    (b"\xff\xd8\xff", "a picture, not a table"),
    (
        b"\x1f\x8b",
        "a gzip or R data file. Unpack it, or save it as CSV",
    ),
    (b"7z\xbc\xaf", "a 7z archive. Unpack it first"),
    (b"Rar!\x1a", "a RAR archive. Unpack it first"),
    (b"PK\x05\x06", "an empty zip archive"),
    (b"[{\"", "JSON, not a table. Export as CSV or xlsx instead"),
];

/// How markup begins, in lower case.
const TAGS: [&str; 6] = ["<!doctype", "<html", "<?xml", "<head", "<table", "<meta"];

pub(crate) struct File<'a> {
    pub(crate) path: &'a Path,
    /// As a map calls it.
    pub(crate) id: String,
}

impl File<'_> {
    /// The sheets that are to be read and are not empty.
    pub(crate) fn sheets(
        &self,
        matcher: &Matcher<'_>,
        preview: &mut Preview,
    ) -> OrProblem<Vec<Sheet>> {
        let name = self.path.display().to_string();
        let refusal = |text: String| Box::<Remark>::new(Place::file(&name).says(text));
        let bytes = files::read(self.path, MAX_BYTES).map_err(|error| match error {
            Error::File { problem, .. } => refusal(problem.to_string()),
            other => refusal(other.to_string()),
        })?;
        let other_format = OTHER_FORMATS
            .iter()
            .find(|(start, _)| bytes.starts_with(start));
        if let Some((_, what)) = other_format {
            return Err(refusal(format!("this is {what}")));
        }
        let mut sheets = if workbook::is_container(&bytes) {
            workbook::read(&name, &self.id, &bytes, &matcher.map.sheets, preview)?
        } else {
            let text = decode::text(&name, &bytes, matcher.map.encoding.as_deref(), preview)?;
            let start: String = text.trim_start().chars().take(20).collect();
            if TAGS.iter().any(|tag| start.to_lowercase().starts_with(tag)) {
                let advice =
                    "this is a web page or XML, not a table. Download or save it as CSV or xlsx";
                return Err(refusal(advice.to_owned()));
            }
            let is_heading = |cell: &str| matcher.knows(cell);
            vec![delimited::read(&name, &self.id, &text, is_heading)?]
        };
        sheets.retain(|sheet| !sheet.rows.is_empty());
        if sheets.is_empty() {
            return Err(refusal("the file is empty".to_owned()));
        }
        Ok(sheets)
    }
}
