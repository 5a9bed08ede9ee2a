//! The zip archive around an xlsx or ods workbook, and the XML in it.

use std::io::{self, BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

use super::appearance::{Unreadable, damaged};
use crate::words::quoted;

const MAX_UNPACKED_BYTES: u64 = 256 << 20;
const ODS_TYPE: &str = "application/vnd.oasis.opendocument.spreadsheet";

/// Other files that are zip archives, by a part that they have.
const OTHER_FORMATS: [(&str, &str); 5] = [
    ("xl/workbook.bin", "a binary workbook. Save it as xlsx"),
    ("word/document.xml", "a Word document, not a table"),
    ("ppt/presentation.xml", "a presentation, not a table"),
    ("Index/Document.iwa", "a Numbers file. Export it as xlsx"),
    ("content.xml", "an OpenDocument file, but no spreadsheet"),
];

pub(super) struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Archive<'a> {
    /// Unpacks everything once, since the sizes that an archive states can be false.
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Unreadable> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut left = MAX_UNPACKED_BYTES;
        for index in 0..zip.len() {
            // A part that is encrypted, or packed in an unknown way, is never unpacked.
            let Ok(part) = zip.by_index(index) else {
                continue;
            };
            let size = match part.size() {
                stated if stated > left => stated,
                _ => io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(damaged)?,
            };
            let too_large = Unreadable::TooLarge(MAX_UNPACKED_BYTES as usize >> 20);
            left = left.checked_sub(size).ok_or(too_large)?;
        }
        Ok(Self(zip))
    }

    pub(super) fn is_ods(&mut self) -> bool {
        let part = self.0.by_name("mimetype").ok();
        part.and_then(|part| io::read_to_string(part.take(100)).ok())
            .is_some_and(|kind| kind.starts_with(ODS_TYPE))
    }

    /// What it is, unless that is an xlsx workbook.
    pub(super) fn other_than_xlsx(&self) -> Option<String> {
        let known = OTHER_FORMATS
            .iter()
            .find(|(part, _)| self.find(part).is_some());
        if let Some((_, what)) = known {
            return Some((*what).to_owned());
        }
        if self.find("[Content_Types].xml").is_some() {
            return None;
        }
        let file = self.names().find(|name| !name.ends_with('/'));
        Some(format!(
            "a zip archive that holds {}. Unpack it, and import the table in it",
            quoted(&file.unwrap_or_default())
        ))
    }

    fn names(&self) -> impl Iterator<Item = String> {
        self.0.file_names().flatten().map(String::from)
    }

    /// The full name of the part whose path ends in `end`.
    fn find(&self, end: &str) -> Option<String> {
        let end = format!("/{}", end.trim_start_matches('/')).to_lowercase();
        self.names()
            .filter(|name| format!("/{}", name.replace('\\', "/").to_lowercase()).ends_with(&end))
            .min_by_key(String::len)
    }

    /// Shows `visit` each event of the XML in the part whose path ends in `end`.
    pub(super) fn walk(
        &mut self,
        end: &str,
        mut visit: impl FnMut(&Event<'_>) -> Result<(), Unreadable>,
    ) -> Result<(), Unreadable> {
        let name = self.find(end);
        let name = name.ok_or_else(|| damaged(format!("it has no {}", quoted(end))))?;
        let part = self.0.by_name(&name).map_err(damaged)?;
        let mut reader = Reader::from_reader(BufReader::new(part));
        reader.config_mut().expand_empty_elements = true;
        let mut buffer = Vec::new();
        loop {
            match reader.read_event_into(&mut buffer).map_err(damaged)? {
                Event::Eof => return Ok(()),
                event => visit(&event)?,
            }
            buffer.clear();
        }
    }
}

/// The attribute with this name, whatever its prefix.
pub(super) fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let mut all = attributes.with_checks(false).flatten();
    let found = all.find(|it| it.key.local_name().as_ref() == name)?;
    let value = found.normalized_value(XmlVersion::Implicit1_0).ok()?;
    Some(value.into_owned())
}
