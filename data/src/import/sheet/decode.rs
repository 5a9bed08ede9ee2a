//! From bytes to text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Read;
use crate::import::Preview;
use crate::import::preview::Place;
use crate::import::words::quoted;

pub(super) fn text(
    name: &str,
    bytes: &[u8],
    label: Option<&str>,
    preview: &mut Preview,
) -> Read<String> {
    let refusal = |text: String| Box::new(Place::file(name).says(text));
    let encoding = match (Encoding::for_bom(bytes), bytes, label) {
        (Some((encoding, _)), ..) => encoding,
        (_, [1..=255, 0, ..], _) => UTF_16LE,
        (_, [0, 1..=255, ..], _) => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        (.., Some(label)) => Encoding::for_label(label.as_bytes())
            .ok_or_else(|| refusal(format!("the map's encoding {} is unknown", quoted(label))))?,
        _ if is_mostly_utf8(bytes) => UTF_8,
        _ => {
            let text = "not UTF-8, so read as Windows-1252. If letters look wrong, give the map an `encoding`";
            preview.note(Place::file(name), text);
            WINDOWS_1252
        }
    };
    let (text, _, malformed) = encoding.decode(bytes);
    let line_of = |c: char| {
        text.split(c)
            .next()
            .unwrap_or_default()
            .matches('\n')
            .count()
            + 1
    };
    if text.contains('\0') {
        let line = line_of('\0');
        return Err(refusal(format!(
            "line {line} has a zero byte, so this is damaged or no table. Import reads CSV and xlsx"
        )));
    }
    if malformed {
        let line = line_of('\u{fffd}');
        return Err(refusal(format!(
            "line {line} is not {} text like the rest. Save it as UTF-8",
            encoding.name()
        )));
    }
    let start = text
        .trim_start()
        .chars()
        .take(20)
        .collect::<String>()
        .to_lowercase();
    if ["<!doctype", "<html", "<?xml", "<head", "<table"]
        .iter()
        .any(|tag| start.starts_with(tag))
    {
        return Err(refusal(
            "this is a web page, not a table. Download the responses as CSV or xlsx".to_owned(),
        ));
    }
    Ok(text.into_owned())
}

/// Damaged UTF-8 must not pass for another encoding, which would garble its sound letters too.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let sound = bytes
        .utf8_chunks()
        .flat_map(|chunk| chunk.valid().chars())
        .filter(|c| !c.is_ascii())
        .count();
    sound
        >= bytes
            .utf8_chunks()
            .filter(|chunk| !chunk.invalid().is_empty())
            .count()
}
