//! Several options in one cell. Google Forms and Qualtrics put commas between them, and Microsoft Forms a semicolon
//! after each. None of them marks a comma that is part of an option.

use std::ops::Range;

const SEPARATORS: [char; 4] = [',', ';', '|', '\n'];
/// The most pieces that separators may cut one option into.
const MAX_PIECES: usize = 12;

/// Where each entry of the list is, and what `find` makes of it. The longest text that it knows is one entry.
pub(crate) fn entries<T>(
    list: &str,
    find: impl Fn(&str) -> Option<T>,
) -> Vec<(Range<usize>, Option<T>)> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for piece in list.split(SEPARATORS) {
        if !piece.trim().is_empty() {
            pieces.push(start..start + piece.len());
        }
        start += piece.len() + 1;
    }
    let mut entries = Vec::new();
    let mut rest = &pieces[..];
    while let Some(first) = rest.first() {
        let span = |count: usize| first.start..rest[count - 1].end;
        let mut counts = (1..=rest.len().min(MAX_PIECES)).rev();
        let known = counts.find_map(|count| Some((count, find(list[span(count)].trim())?)));
        let (count, found) = known.unzip();
        entries.push((span(count.unwrap_or(1)), found));
        rest = &rest[count.unwrap_or(1)..];
    }
    entries
}
