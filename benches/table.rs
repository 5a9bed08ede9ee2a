//! Timing, and the rows of the table in `docs/speed.md`.

use std::io::Write;
use std::time::Instant;

use anyhow::Result;

/// A bound, and the unit that follows a figure.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    AtLeast(f64, &'static str),
    Under(f64, &'static str),
}

/// Prints a row. `detail` is what the figure was worked out from, or empty.
pub(crate) fn row(work: &str, target: Target, figure: f64, detail: &str) -> Result<()> {
    let (wording, bound, unit, shortfall) = match target {
        Target::AtLeast(bound, unit) => ("at least", bound, unit, bound / figure),
        Target::Under(bound, unit) => ("under", bound, unit, figure / bound),
    };
    let verdict = if shortfall <= 1.0 {
        "met".to_owned()
    } else {
        format!("**missed** by {shortfall:.2}x")
    };
    let detail = if detail.is_empty() {
        String::new()
    } else {
        format!(" ({detail})")
    };
    let figure = rounded(figure);
    Ok(writeln!(
        std::io::stdout(),
        "| {work} | {wording} {bound}{unit} | {figure}{unit}{detail} | {verdict} |"
    )?)
}

/// To three significant digits, or to a whole number.
pub(crate) fn rounded(figure: f64) -> String {
    let decimals = if figure > 0.0 {
        (2.0 - figure.log10().floor()).max(0.0) as usize
    } else {
        0
    };
    format!("{figure:.decimals$}")
}

/// The seconds that `work` takes on the wall clock, and its result.
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

/// The least of `values` that at least `share` of them do not exceed.
pub(crate) fn quantile(values: &[f64], share: f64) -> f64 {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    values[(share * values.len() as f64).ceil() as usize - 1]
}
