//! Numbers and names as a reader sees them.

pub(crate) use data::counted;
use games::AnySettings;
use games::tetris::{Goal, Setup};

/// To two decimals, or to three significant digits below 0.1, without trailing zeros.
pub(crate) fn number(value: f64) -> String {
    let rounded = if value.abs() < 0.1 {
        format!("{value:.2e}").parse().unwrap_or(value)
    } else {
        round(value, 2)
    };
    signed((rounded + 0.0).to_string())
}

/// With exactly this many decimals, so that a column lines up.
pub(crate) fn fixed(value: f64, decimals: usize) -> String {
    signed(format!("{:.decimals$}", round(value, decimals) + 0.0))
}

/// With a minus sign in place of the hyphen.
fn signed(number: String) -> String {
    number.replace('-', "−")
}

/// Halves go away from zero, as a reader would round them.
fn round(value: f64, decimals: usize) -> f64 {
    let scale = 10_f64.powi(decimals as i32);
    (value * scale).round() / scale
}

/// A label as it reads inside a sentence. Names and abbreviations keep their capitals.
pub(crate) fn in_sentence(label: &str) -> String {
    // What follows "in" is often a name, and says nothing about the first word.
    let (head, mut letters) = (
        label.split_once(" in ").map_or(label, |(head, _)| head),
        label.chars(),
    );
    match letters.next() {
        Some(first)
            if !label.starts_with("Tetris") && !head.chars().skip(1).any(char::is_uppercase) =>
        {
            format!("{}{}", first.to_ascii_lowercase(), letters.as_str())
        }
        _ => label.to_owned(),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    match items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .as_slice()
    {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// The same, unless there are none.
pub(crate) fn some(items: impl IntoIterator<Item = impl ToString>) -> Option<String> {
    Some(list(items)).filter(|list| !list.is_empty())
}

/// Participants' codes. Of a crowd, only the first are named.
pub(crate) fn codes(codes: &[&str]) -> String {
    const MAX_NAMED: usize = 12;
    match codes.len().saturating_sub(MAX_NAMED) {
        0 | 1 => list(codes),
        more => format!("{} and {more} others", codes[..MAX_NAMED].join(", ")),
    }
}

/// A paragraph of the sentences that there are.
pub(crate) fn sentences(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    sentences
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

/// Whole percent, of which 0% and 100% are never the result of rounding.
pub(crate) fn percent(part: usize, whole: usize) -> String {
    match (100 * part + whole / 2).checked_div(whole) {
        None => crate::table::NONE.to_owned(),
        Some(0) if part > 0 => "< 1%".to_owned(),
        Some(100) if part < whole => "> 99%".to_owned(),
        Some(percent) => format!("{percent}%"),
    }
}

/// Such as `Clear 1 row with S+Z; Minimal age, 6 by 20`.
pub(crate) fn puzzle(setup: &Setup) -> String {
    const MAX_NAMED: usize = 12;
    let rules = setup.rules();
    let task = setup.challenge().map(|challenge| {
        let goal = match challenge.goal {
            Goal::Survive => "Survive".to_owned(),
            Goal::Clear => "Empty the field".to_owned(),
            Goal::Rows(rows) => format!("Clear {}", counted(rows as usize, "row")),
            Goal::Reach(_) => "Reach a set field".to_owned(),
        };
        let deals = &challenge.deals;
        format!(
            "{goal} with {}; ",
            if deals.len() > MAX_NAMED {
                counted(deals.len(), "piece")
            } else {
                list(deals)
            }
        )
    });
    format!(
        "{}{}, {} by {}",
        task.unwrap_or_default(),
        rules.version.label(),
        rules.width,
        rules.height
    )
}

/// Such as `300 seconds or 100 rounds`, if anything but its rules ends the game.
pub(crate) fn limit(settings: &AnySettings) -> Option<String> {
    let ends = match settings {
        AnySettings::Tetris(setup) => vec![
            (setup.limit().seconds, "second"),
            (setup.limit().rounds, "round"),
        ],
        AnySettings::Turns(game) => vec![(game.setup().max_moves.map(u32::from), "move")],
    };
    let ends: Vec<_> = ends
        .into_iter()
        .filter_map(|(most, unit)| Some(counted(most? as usize, unit)))
        .collect();
    (!ends.is_empty()).then(|| ends.join(" or "))
}
