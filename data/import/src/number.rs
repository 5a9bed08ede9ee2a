//! Numbers, as any country writes them.

use serde::{Deserialize, Serialize};

use crate::vocabulary::VOCABULARY;

const MAX_BYTES: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Decimal {
    #[serde(rename = ".")]
    Point,
    #[serde(rename = ",")]
    Comma,
}

/// What the text is with a decimal point, and with a decimal comma. `1,200` is both, and two different numbers.
pub(crate) fn readings(text: &str) -> [Option<f64>; 2] {
    if text.len() > MAX_BYTES || !text.contains(|c: char| c.is_ascii_digit()) {
        return [None, None];
    }
    if let Ok(whole) = text.parse::<i32>() {
        return [Some(whole.into()); 2];
    }
    let text = text
        .trim()
        .rsplit_once(' ')
        .filter(|(_, unit)| VOCABULARY.cells.unit.has(unit))
        .map_or(text, |(number, _)| number);
    let text = text.trim().replace('−', "-");
    [read(&text, '.', ','), read(&text, ',', '.')]
}

pub(crate) fn largest(text: &str) -> Option<f64> {
    readings(text).into_iter().flatten().reduce(f64::max)
}

pub(crate) fn is_number(text: &str) -> bool {
    largest(text).is_some()
}

/// Whether both can be the same number, as `1` and `1,0` can.
pub(crate) fn are_equal(a: &str, b: &str) -> bool {
    let is_b = |number| readings(b).contains(&Some(number));
    readings(a).into_iter().flatten().any(is_b)
}

/// A spelling that has only one reading.
pub(crate) fn spelled(number: f64) -> String {
    let text = number.to_string();
    match text.split_once('.') {
        // A fourth decimal keeps 1.234 from looking like a thousand.
        Some((_, decimals)) if decimals.len() == 3 => text + "0",
        _ => text,
    }
}

/// The decimal mark, if the cells that can be read in only one way agree on it.
pub(crate) fn decimal_shown<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Decimal> {
    let mut shown =
        cells
            .filter(|cell| cell.contains(['.', ',']))
            .filter_map(|cell| match readings(cell) {
                [Some(_), None] => Some(Decimal::Point),
                [None, Some(_)] => Some(Decimal::Comma),
                _ => None,
            });
    shown
        .next()
        .filter(|first| shown.all(|other| other == *first))
}

fn read(text: &str, decimal: char, thousands: char) -> Option<f64> {
    let (sign, text) = text
        .strip_prefix('-')
        .map_or(("", text.strip_prefix('+').unwrap_or(text)), |rest| {
            ("-", rest)
        });
    let (text, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = text.split_once(decimal).unwrap_or((text, ""));
    let groups: Vec<_> = whole
        .split([thousands, ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'])
        .collect();
    let is_grouped = matches!(groups[0].as_bytes(), [b'1'..=b'9', rest @ ..] if rest.len() < 3)
        && groups[1..].iter().all(|group| group.len() == 3)
        && exponent == "0";
    let whole = groups.concat();
    let is_digits = whole
        .bytes()
        .chain(fraction.bytes())
        .all(|byte| byte.is_ascii_digit());
    let number: f64 = format!("{sign}{whole}.{fraction}e{exponent}")
        .parse()
        .ok()?;
    (is_digits && (groups.len() == 1 || is_grouped) && number.is_finite()).then_some(number)
}
