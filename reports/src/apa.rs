//! Results as the APA's style writes them.

use analysis::stats::ALPHA;
use analysis::{Defined, Finding, Interval, Kind};

use crate::table::NONE;
use crate::words::{fixed, number};

/// Latin letters that stand for a statistic are set in italics. Greek ones are not.
const SYMBOLS: [&str; 13] = [
    "p", "n", "N", "r", "t", "H", "J", "V", "W", "M", "SD", "Mdn", "df",
];

/// A number that cannot exceed 1 has no leading zero.
pub(crate) fn bounded(value: f64) -> String {
    fixed(value, 2).replacen("0.", ".", 1)
}

/// As in a table: `.032`, `< .001`.
pub(crate) fn p_cell(p: Option<f64>) -> String {
    match p {
        None => NONE.to_owned(),
        Some(..0.001) => "< .001".to_owned(),
        Some(0.9995..) => "> .999".to_owned(),
        // Rounded up to .050, it would seem to miss the level that it meets.
        Some(p @ 0.0495..ALPHA) => format!(".{:04}", (p * 1e4) as u32),
        Some(p) => fixed(p, 3).replacen("0.", ".", 1),
    }
}

/// As in a sentence: `p = .032`, `p < .001`.
pub(crate) fn p(p: f64) -> String {
    let cell = p_cell(Some(p));
    if cell.starts_with('.') {
        format!("p = {cell}")
    } else {
        format!("p {cell}")
    }
}

pub(crate) fn interval(interval: Defined<Interval>, write: fn(f64) -> String) -> String {
    interval.map_or(NONE.to_owned(), |Interval { low, high }| {
        format!("[{}, {}]", write(low), write(high))
    })
}

pub(crate) fn statistic(finding: &Finding) -> String {
    let write = |value| {
        if finding.kind == Kind::KruskalWallis {
            fixed(value, 2)
        } else {
            number(value)
        }
    };
    finding
        .test
        .map_or(NONE.to_owned(), |test| write(test.statistic))
}

pub(crate) fn effect(finding: &Finding) -> String {
    finding
        .test
        .map_or(NONE.to_owned(), |test| bounded(test.effect))
}

/// The cells for a finding's effect, its interval, and the p that conclusions rest on.
pub(crate) fn cells(finding: &Finding) -> Vec<String> {
    vec![
        effect(finding),
        interval(finding.interval, bounded),
        p_cell(finding.p()),
    ]
}

/// Such as `V = 12, p = .004, r = −.71, 95% CI [−.93, −.35]`. Empty if the test is undefined.
pub(crate) fn result(finding: &Finding) -> String {
    let (Ok(test), Some(chance)) = (finding.test, finding.p()) else {
        return String::new();
    };
    let (df, n, value) = (test.df.unwrap_or(0), finding.n, fixed(test.statistic, 2));
    let (statistic, symbol) = match finding.kind {
        Kind::Friedman => (format!("χ²({df}, N = {n}) = {value}"), "W"),
        Kind::Wilcoxon => (format!("V = {}", statistic(finding)), "r"),
        Kind::KruskalWallis => (format!("H({df}) = {value}"), "ε²"),
        Kind::Jonckheere | Kind::Order => (format!("J = {}", statistic(finding)), "τ"),
        Kind::AdjustedTrend => (format!("t({df}) = {value}"), "ρ"),
        Kind::Sign => return format!("sign test, {}", p(chance)),
    };
    let range = finding
        .interval
        .map(|_| format!(", 95% CI {}", interval(finding.interval, bounded)));
    format!(
        "{statistic}, {}, {symbol} = {}{}",
        p(chance),
        bounded(test.effect),
        range.unwrap_or_default()
    )
}

/// `text` in parts, of which every second one is a symbol. In a sentence, a symbol comes before its value.
pub(crate) fn parts(text: &str, is_heading: bool) -> Vec<String> {
    let (mut parts, mut start, mut at) = (Vec::new(), 0, 0);
    for piece in text.split_inclusive(|letter: char| !letter.is_alphanumeric()) {
        let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        let has_value = [" = ", " < ", " > ", "("]
            .iter()
            .any(|sign| text[at + word.len()..].starts_with(sign));
        if SYMBOLS.contains(&word) && (is_heading || has_value) {
            parts.extend([&text[start..at], word].map(str::to_owned));
            start = at + word.len();
        }
        at += piece.len();
    }
    parts.push(text[start..].to_owned());
    parts
}
