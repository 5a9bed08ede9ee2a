//! One answer of the summary.

use stats::{ALPHA, Interval, Undefined, Verdict};

use crate::words::{self, rough};

/// What a conclusion is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// Whether the arm changes an outcome.
    Arms,
    /// Whether that change differs between the conditions.
    ArmsByCondition,
    /// Whether a scale's score changes from one occasion to a later one.
    Gain,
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
            Self::Arms => "arms",
            Self::ArmsByCondition => "arms_by_condition",
            Self::Gain => "gain",
            Self::Conditions => "conditions",
            Self::Trend => "trend",
            Self::Interaction => "interaction",
            Self::Learning => "learning",
            Self::Strategy => "strategy",
        }
    }

    /// Whether its answer takes people as they were assigned, finished or not.
    pub fn is_about_arms(self) -> bool {
        matches!(self, Self::Arms | Self::ArmsByCondition)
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

/// A sentence, if a test rejects by itself but not once Bonferroni's correction for this many outcomes is made.
pub(super) fn may_be_chance(what: &str, p: f64, outcomes: usize) -> Option<String> {
    (p < ALPHA && p * outcomes as f64 >= ALPHA).then(|| {
        format!(
            "{what} ({}) may be chance, since {outcomes} outcomes were tested.",
            words::p(p)
        )
    })
}

/// The verdict of one test that is among this many `tries`, and the sentence that opens its answer. `found` is a clause,
/// and `what` the subject of a sentence that says it is open.
pub(super) fn judged(p: f64, tries: usize, found: &str, what: &str) -> (Verdict, String) {
    match may_be_chance(what, p, tries) {
        Some(doubt) => (Verdict::Inconclusive, doubt),
        None if p < ALPHA => (Verdict::Effect, format!("{found}, {}.", words::p(p))),
        None => (
            Verdict::Inconclusive,
            format!(
                "{what} is neither established nor ruled out, {}.",
                words::p(p)
            ),
        ),
    }
}
