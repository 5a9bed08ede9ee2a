//! Numbers and names as a reader sees them.

pub(crate) use analysis::words::{fixed, in_sentence, list, number, sentences, some};
use games::AnySettings;
use games::tetris::{Goal, Setup};
pub(crate) use study::counted;
use study::protocol::Domain;

/// Participants' codes. Of a crowd, only the first are named.
pub(crate) fn codes(codes: &[&str]) -> String {
    const MAX_NAMED: usize = 12;
    let named = match codes.len().saturating_sub(MAX_NAMED) {
        0 | 1 => list(codes),
        more => format!("{} and {more} others", codes[..MAX_NAMED].join(", ")),
    };
    // Alone, the code 12 would read as twelve people.
    let is_number = |code: &&str| !code.contains(char::is_alphabetic);
    match codes.len() {
        _ if !codes.iter().any(is_number) => named,
        1 => format!("participant {named}"),
        _ => format!("participants {named}"),
    }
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

/// A difference of logarithms as a change in percent, such as `+12%`.
pub(crate) fn change(log_ratio: f64) -> String {
    let percent = (100.0 * log_ratio.exp_m1()).round();
    format!(
        "{}{}%",
        if percent > 0.0 { "+" } else { "" },
        fixed(percent, 0)
    )
}

/// Such as `A slider from 0 (Low) to 100 (High)`.
pub(crate) fn slider(domain: &Domain, [low, high]: &[String; 2]) -> String {
    let (min, max) = domain.range().unwrap_or_default();
    let end = |value, label: &str| match label {
        "" => number(value),
        _ => format!("{} ({label})", number(value)),
    };
    format!("A slider from {} to {}", end(min, low), end(max, high))
}
