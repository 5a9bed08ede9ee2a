//! A workbook's value as the spreadsheet shows it.

use calamine::Data;
use ssfmt::FormatOptions;

use super::appearance::{Appearance, Position};
use crate::number;
use crate::sheet::Kind;

/// A spreadsheet keeps this many digits of a number.
const KEPT_DIGITS: usize = 15;
/// It shows this many, unless a number format says otherwise.
const SHOWN_DIGITS: usize = 11;
const MAX_FORMAT_BYTES: usize = 255;
const GENERAL: &str = "General";
const DAYS_FROM_1900_TO_1904: f64 = 1462.0;

/// The cell's text is the one that the file states, if it does. Otherwise `format` gives it.
pub(super) fn cell(
    value: &Data,
    format: &str,
    appearance: &Appearance,
    at: Position,
) -> (String, Kind) {
    let stated = appearance.shown.get(&at).cloned();
    match value {
        Data::Int(number) => cell(&Data::Float(*number as f64), format, appearance, at),
        Data::Float(number) => {
            let number = rounded(*number, KEPT_DIGITS);
            let text = stated.or_else(|| formatted(number, format));
            of_number(number, text)
        }
        Data::DateTime(moment) => {
            let (year, month, day, hour, minute, ..) = moment.to_ymd_hms_milli();
            let mut days = moment.as_f64();
            if appearance.counts_from_1904 && days >= 1.0 && !moment.is_duration() {
                days += DAYS_FROM_1900_TO_1904;
            }
            let plain = || format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}");
            (formatted(days, format).unwrap_or_else(plain), Kind::Moment)
        }
        Data::DateTimeIso(text) | Data::DurationIso(text) => {
            (stated.unwrap_or_else(|| text.clone()), Kind::Moment)
        }
        Data::Bool(is_true) => (is_true.to_string().to_uppercase(), Kind::Text),
        other => (other.to_string(), Kind::Text),
    }
}

/// A number that is shown as a whole one is that whole one.
fn of_number(number: f64, formatted: Option<String>) -> (String, Kind) {
    let whole = number.round();
    let general = if rounded(number, SHOWN_DIGITS) == whole {
        whole
    } else {
        number
    };
    let text = formatted.unwrap_or_else(|| general.to_string());
    let readings = number::readings(&text);
    let number = if readings.contains(&Some(whole)) {
        whole
    } else {
        general
    };
    if readings == [Some(number); 2] {
        (text, Kind::Text)
    } else {
        (text, Kind::Number(number))
    }
}

fn rounded(number: f64, digits: usize) -> f64 {
    if number.fract() == 0.0 {
        return number;
    }
    let text = format!("{number:.*e}", digits - 1);
    text.parse().unwrap_or(number)
}

/// `None` if the format leaves the number as it is.
fn formatted(number: f64, format: &str) -> Option<String> {
    if ["", "@", GENERAL].contains(&format) {
        return None;
    }
    // ssfmt drops the number from `"P"General`, and overflows on more digits than a number has.
    let is_whole = number.fract() == 0.0;
    let format = format.replace(GENERAL, if is_whole { "0" } else { "0.######" });
    let digits = |section: &str| section.matches(['0', '#', '?']).count();
    if format.len() > MAX_FORMAT_BYTES
        || format.to_lowercase().contains("general")
        || format.split(';').any(|it| digits(it) > KEPT_DIGITS)
    {
        return None;
    }
    let text = ssfmt::format(number, &format, &FormatOptions::default()).ok()?;
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}
