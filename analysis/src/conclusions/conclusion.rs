//! One answer of the summary.

use stats::{ALPHA, Interval, Undefined, Verdict};

use crate::words::{self, rough};

/// What a conclusion is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// Whether an outcome differs between the conditions.
    Conditions,
    /// Whether it changes with the protocol's grouping.
    Trend,
    /// Whether that change differs between the conditions.
    Interaction,
    /// Whether it changes over a person's games.
    Learning,
    /// Whether people play the quantum versions differently.
    Strategy,
}

impl Question {
    pub fn id(self) -> &'static str {
        match self {
            Self::Conditions => "conditions",
            Self::Trend => "trend",
            Self::Interaction => "interaction",
            Self::Learning => "learning",
            Self::Strategy => "strategy",
        }
    }
}

/// A row of `conclusions.csv`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conclusion {
    pub question: Question,
    /// The outcome's id. Empty for [`Question::Strategy`].
    pub outcome: String,
    pub primary: bool,
    pub verdict: Verdict,
    /// The question in words.
    pub asked: String,
    /// The verdict in a few words.
    pub answer: String,
    /// What was found and how large it is.
    pub sentence: String,
}

/// For a question of yes or no.
pub(super) fn plain_answer(verdict: Verdict) -> String {
    let answer = match verdict {
        Verdict::Effect => "Yes",
        Verdict::Small => "Yes, a little",
        Verdict::Equivalent => "Too little to matter",
        Verdict::Inconclusive => "Inconclusive",
        Verdict::Untested => "No test",
    };
    answer.to_owned()
}

pub(super) fn untested(why: Undefined) -> String {
    format!("This could not be tested, because {why}.")
}

/// Such as `95% CI 150 to 500`.
pub(super) fn range(Interval { low, high }: Interval) -> String {
    if high.is_finite() {
        format!("95% CI {} to {}", rough(low), rough(high))
    } else {
        format!("95% CI {} or more", rough(low))
    }
}

/// Such as `+40` or `−0.25`.
pub(super) fn signed(value: f64) -> String {
    format!("{}{}", if value > 0.0 { "+" } else { "" }, rough(value))
}

/// A sentence, if a test rejects by itself but not once Bonferroni's correction for this many outcomes is made.
pub(super) fn may_be_chance(what: &str, p: f64, outcomes: usize) -> Option<String> {
    (p < ALPHA && p * outcomes as f64 >= ALPHA).then(|| {
        format!(
            "{what} ({}) may be chance, since {outcomes} outcomes were tested.",
            words::p(p)
        )
    })
}
