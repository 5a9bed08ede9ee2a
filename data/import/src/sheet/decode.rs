//! From bytes to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::OrProblem;
use crate::fix::Fix;
use crate::preview::{Place, Preview};
use crate::words::quoted;

/// `label` is the map's encoding. A byte order mark outranks everything, as `Encoding::decode` has it.
pub(super) fn text<'a>(
    name: &str,
    bytes: &'a [u8],
    label: Option<&str>,
    preview: &mut Preview,
) -> OrProblem<Cow<'a, str>> {
    let here = Place::file(name);
    let is_utf8 = str::from_utf8(bytes).is_ok() && !bytes.contains(&0);
    let encoding = match label {
        _ if is_utf8 => UTF_8,
        Some(label) => Encoding::for_label(label.as_bytes()).ok_or_else(|| {
            Place::file(name).says(format!("the map's encoding {} is unknown", quoted(label)))
        })?,
        // Damaged UTF-8 must not pass for another encoding, which would garble its sound letters too.
        None if bytes.utf8_chunks().any(|it| !it.valid().is_ascii()) => UTF_8,
        None => WINDOWS_1252,
    };
    let (text, used, is_malformed) = encoding.decode(bytes);
    let line_of = |sign: char| {
        text.split(sign)
            .next()
            .unwrap_or_default()
            .split('\n')
            .count()
    };
    if text.contains('\0') {
        let cause = format!(
            "line {} has a zero byte, so this is no table, or UTF-16 without a byte order mark",
            line_of('\0')
        );
        let fixes = ["UTF-16LE", "UTF-16BE"].map(|name| Fix::Encoding(name.to_owned()));
        return Err(here.says(cause).fixed_by(fixes).into());
    }
    if is_malformed {
        let line = line_of('\u{fffd}');
        let cause = format!(
            "line {line} is not {} text. Save the file as UTF-8",
            used.name()
        );
        let fix = label
            .is_none()
            .then(|| Fix::Encoding(WINDOWS_1252.name().to_owned()));
        return Err(here.says(cause).fixed_by(fix).into());
    }
    if used == WINDOWS_1252 && label.is_none() {
        let advice =
            "not UTF-8, so read as Windows-1252. If letters look wrong, give the map an `encoding`";
        preview.note(here, advice);
    }
    Ok(text)
}
