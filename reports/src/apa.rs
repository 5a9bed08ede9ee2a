//! Results as the APA's style writes them.

use analysis::stats::mixed::JointTest;
use analysis::words::p_value;
pub(crate) use analysis::words::{bounded, p};
use analysis::{Defined, Finding, Interval, TestKind};

use crate::table::NONE;
use crate::words::{fixed, number};

/// Latin letters that stand for a statistic are set in italics. Greek ones are not.
const SYMBOLS: [&str; 14] = [
    "p", "n", "N", "r", "t", "H", "J", "V", "W", "M", "SD", "Mdn", "df", "F",
];

/// As in a table, with a dash for none.
pub(crate) fn p_cell(p: Option<f64>) -> String {
    p.map_or(NONE.to_owned(), p_value)
}

pub(crate) fn interval(interval: Defined<Interval>, write: fn(f64) -> String) -> String {
    interval.map_or(NONE.to_owned(), |Interval { low, high }| {
        let high = if high.is_finite() {
            write(high)
        } else {
            NONE.to_owned()
        };
        format!("[{}, {high}]", write(low))
    })
}

pub(crate) fn statistic(finding: &Finding) -> String {
    let write = |value| {
        if finding.test.is_ok_and(|test| test.df.is_some()) {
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
    finding.effect().map_or(NONE.to_owned(), writer(finding))
}

/// How a finding's effect is written. A hazard ratio can exceed 1, so it keeps its zero.
fn writer(finding: &Finding) -> fn(f64) -> String {
    match finding.kind {
        TestKind::LogRankTrend => |ratio| fixed(ratio, 2),
        _ => bounded,
    }
}

/// The cells for a finding's effect, its interval, and the p that conclusions rest on.
pub(crate) fn cells(finding: &Finding) -> Vec<String> {
    vec![
        effect(finding),
        interval(finding.interval, writer(finding)),
        p_cell(finding.p()),
    ]
}

/// Such as `V = 12, p = .004, r = −.71, 95% CI [−.93, −.35]`. Empty if the test is undefined.
pub(crate) fn result(finding: &Finding) -> String {
    let (Ok(test), Some(chance)) = (finding.test, finding.p()) else {
        return String::new();
    };
    let df = test.df.unwrap_or(0);
    let n = finding.n;
    let value = fixed(test.statistic, 2);
    let (statistic, symbol) = match finding.kind {
        TestKind::Friedman => (format!("χ²({df}, N = {n}) = {value}"), "W"),
        TestKind::Wilcoxon => (format!("V = {}", statistic(finding)), "r"),
        TestKind::KruskalWallis => (format!("H({df}) = {value}"), "ε²"),
        TestKind::Jonckheere | TestKind::Order => (format!("J = {}", statistic(finding)), "τ"),
        TestKind::LogRankPair => (format!("log-rank χ²(1) = {value}"), "share"),
        TestKind::LogRankTrend => (format!("log-rank χ²(1) = {value}"), "HR"),
        TestKind::LogRank | TestKind::LogRankGroups => {
            return format!("log-rank χ²({df}, N = {n}) = {value}, {}", p(chance));
        }
        TestKind::Sign => return format!("sign test, {}", p(chance)),
    };
    let range = finding
        .interval
        .map(|_| format!(", 95% CI {}", interval(finding.interval, writer(finding))));
    format!(
        "{statistic}, {}, {symbol} = {}{}",
        p(chance),
        effect(finding),
        range.unwrap_or_default()
    )
}

/// Such as `F(3, 57) = 2.10, p = .110`.
pub(crate) fn joint(test: JointTest) -> String {
    format!(
        "F({}, {}) = {}, {}",
        test.terms,
        number(test.df),
        fixed(test.f, 2),
        p(test.p)
    )
}

/// `text` in parts, of which every second one is a symbol. In a sentence, a symbol comes before its value.
pub(crate) fn parts(text: &str, is_heading: bool) -> Vec<String> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut at = 0;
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
