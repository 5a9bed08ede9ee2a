//! Verdicts as a reader sees them.

use analysis::{GroupEffect, Verdict};

/// A word for a table or a figure.
pub(crate) fn verdict(effect: &GroupEffect) -> &'static str {
    match effect.verdict() {
        Verdict::Effect => "Effect",
        Verdict::Small => "Small effect",
        Verdict::Equivalent => "Equivalent",
        Verdict::Inconclusive => "Inconclusive",
        Verdict::Untested => "No test",
    }
}
