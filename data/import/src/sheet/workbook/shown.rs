//! A workbook's value as the spreadsheet shows it.

use calamine::Data;
use ssfmt::FormatOptions;

use crate::number;
use crate::sheet::Kind;

/// A spreadsheet keeps this many digits of a number.
const KEPT_DIGITS: usize = 15;
/// It shows this many, unless a number format says otherwise.
const SHOWN_DIGITS: usize = 11;
const MAX_FORMAT_BYTES: usize = 255;
const GENERAL: &str = "General";
const DAYS_FROM_1900_TO_1904: f64 = 1462.0;

/// `stated` is the cell's text, if the file has it. Otherwise `format` gives it.
pub(super) fn cell(value: &Data, format: &str, stated: Option<&String>) -> (String, Kind) {
    let stated = stated.cloned();
    match value {
        Data::Int(number) => cell(&Data::Float(*number as f64), format, stated.as_ref()),
        Data::Float(number) => {
            let number = rounded(*number, KEPT_DIGITS);
            let text = stated.or_else(|| formatted(number, format));
            of_number(number, text)
        }
        Data::DateTime(moment) => {
            let (year, month, day, hour, minute, ..) = moment.to_ymd_hms_milli();
            let days = moment.as_f64();
            // Calamine does not say from which year a workbook counts its days, but its date shows it.
            let by_1900 = 1900.0 + days / 365.25;
            let is_from_1904 =
                days >= 1.0 && !moment.is_duration() && f64::from(year) > by_1900 + 2.0;
            let days = days
                + if is_from_1904 {
                    DAYS_FROM_1900_TO_1904
                } else {
                    0.0
                };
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
    let format = format.replace(
        GENERAL,
        if number.fract() == 0.0 {
            "0"
        } else {
            "0.######"
        },
    );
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
