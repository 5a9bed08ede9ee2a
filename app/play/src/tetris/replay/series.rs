//! What a replay graphs, round by round.

/// A value for each number of rounds ended, from 0.
pub(super) struct Series {
    values: Vec<f64>,
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Series {
    /// Its scale reaches from 0 to `high` at least.
    pub(super) fn new(values: impl Iterator<Item = f64>, high: f64) -> Self {
        let values: Vec<_> = values.collect();
        Self {
            low: values.iter().copied().fold(0.0, f64::min),
            high: values.iter().copied().fold(high, f64::max),
            values,
        }
    }

    pub(super) fn after(&self, rounds: usize) -> f64 {
        self.values
            .get(rounds)
            .or(self.values.last())
            .copied()
            .unwrap_or(0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Graph {
    Height,
    Score,
    /// In place of the score, which a puzzle lacks.
    Rows,
    Luck,
    /// That of lasting, or of solving a puzzle.
    Chance,
}

/// To one decimal, with a sign unless that is zero.
pub(super) fn signed(value: f64) -> String {
    let sign = match value {
        0.05.. => "+",
        ..=-0.05 => "−",
        _ => "",
    };
    format!("{sign}{:.1}", value.abs())
}
