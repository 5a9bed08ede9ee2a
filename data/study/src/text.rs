//! Counting things and quoting people, in messages and reports.

const MAX_QUOTED_CHARS: usize = 160;

/// `1 game`, `2 games`.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The first five of `items`, and how many more there are.
pub fn first_few(items: impl ExactSizeIterator<Item = String>) -> Vec<String> {
    const NAMED: usize = 5;
    let more = (items.len() > NAMED).then(|| format!("and {} more", items.len() - NAMED));
    items.take(NAMED).chain(more).collect()
}

/// The text with single spaces, and without the invisible characters that come with pasting.
pub fn tidy(text: &str) -> String {
    let visible = text.replace(
        ['\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}'],
        "",
    );
    visible
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .chars()
        .map(narrow)
        .collect()
}

/// East Asian keyboards type ASCII in a full-width form.
pub fn narrow(c: char) -> char {
    if ('！'..='～').contains(&c) {
        char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c)
    } else {
        c
    }
}

pub fn shortened(text: &str) -> String {
    let chars: Vec<_> = tidy(text).chars().collect();
    if chars.len() <= MAX_QUOTED_CHARS {
        return chars.into_iter().collect();
    }
    // A grid's headings differ only at their ends.
    let half = MAX_QUOTED_CHARS / 2;
    chars[..half]
        .iter()
        .chain(&['…'])
        .chain(&chars[chars.len() - half..])
        .collect()
}

pub fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text))
}

/// Without space around it, and without control characters but for line ends.
pub(crate) fn printable(text: &str) -> String {
    text.replace('\t', " ")
        .replace(|c: char| c.is_control() && c != '\n', "")
        .trim()
        .to_owned()
}
