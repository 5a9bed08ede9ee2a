//! The place of one answer, or of a score that is worked out from answers.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::keys::{Consequence, Scoring};
use super::{Answer, Occasion, Question, Row};

/// A question, or a row of one, on one occasion. Its id is a column of the export.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    pub id: String,
    /// What `show_if` and scales call it: the written id of its question, and its row's.
    pub stem: String,
    /// What items that differ only in their condition or game have in common, such as `difficulty`.
    pub measure: String,
    /// The id of the condition that it is about.
    pub condition: Option<String>,
    pub question: Arc<Question>,
    pub row: Option<Row>,
    pub part: Part,
    pub occasion: Occasion,
    /// From 1.
    pub visit: u32,
    /// The item whose answer decides whether this one is shown.
    pub depends_on: Option<String>,
    pub(super) is_about_primer: bool,
}

/// What an item holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Answer,
    /// The words that go with “other, namely”, under the question with this id.
    Other(String),
    /// 1 if the participant preferred not to answer the question with this id.
    Declined(String),
    /// Worked out whenever the study is read, and never stored.
    Score(Score),
    /// The same: the later of two scores less the earlier. These are their ids.
    Gain {
        before: String,
        after: String,
    },
}

/// A scale on one occasion.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    pub terms: Vec<Term>,
    pub scoring: Scoring,
    /// With more gaps than this there is no score. Otherwise each counts as the mean of the rest.
    pub most_missing: usize,
}

/// One item of a scale.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Term {
    pub item: String,
    /// If it is set, that answer is worth 1 and any other 0.
    pub right_answer: Option<i32>,
    pub reversed: bool,
    /// The least and the most that it is worth.
    pub range: (f64, f64),
}

impl Term {
    pub fn value(&self, answers: &BTreeMap<String, Answer>) -> Option<f64> {
        let answer = answers.get(&self.item)?;
        let value = match self.right_answer {
            Some(code) => answer.is(code).into(),
            None => answer.number()?,
        };
        let (least, most) = self.range;
        Some(if self.reversed {
            least + most - value
        } else {
            value
        })
    }
}

impl Score {
    fn value(&self, answers: &BTreeMap<String, Answer>) -> Option<f64> {
        let values: Vec<_> = self
            .terms
            .iter()
            .filter_map(|term| term.value(answers))
            .collect();
        if values.is_empty() || self.terms.len() - values.len() > self.most_missing {
            return None;
        }
        let sum: f64 = values.iter().sum();
        Some(match self.scoring {
            Scoring::Mean => sum / values.len() as f64,
            Scoring::Sum => sum * self.terms.len() as f64 / values.len() as f64,
        })
    }
}

impl Item {
    /// Whether it measures one condition on an ordered scale, so that conditions can be compared on it.
    pub fn is_outcome(&self) -> bool {
        self.question.domain.range().is_some()
            && self.condition.is_some()
            && !self.is_about_primer
            && !self.is_a_test()
    }

    /// Whether it is a score or a gain that is about no condition, so that a person has one value of it.
    pub fn is_personal_outcome(&self) -> bool {
        self.is_derived() && self.condition.is_none()
    }

    /// Whether it has a right answer: a check of understanding or attention, or a question of a quiz.
    pub fn is_a_test(&self) -> bool {
        self.question.right_answer().is_some()
            || self.question.consequence() == Some(Consequence::Inattentive)
    }

    /// Whether it is worked out, and not asked.
    pub fn is_derived(&self) -> bool {
        matches!(self.part, Part::Score(_) | Part::Gain { .. })
    }

    /// The ids of the items that it is worked out from.
    pub fn sources(&self) -> Vec<&str> {
        match &self.part {
            Part::Score(score) => score.terms.iter().map(|term| term.item.as_str()).collect(),
            Part::Gain { before, after } => vec![before, after],
            Part::Answer | Part::Other(_) | Part::Declined(_) => Vec::new(),
        }
    }

    /// The id of the question in whose frame it is shown.
    pub fn asked_under(&self) -> &str {
        match &self.part {
            Part::Other(question) | Part::Declined(question) => question,
            Part::Answer | Part::Score(_) | Part::Gain { .. } => &self.question.id,
        }
    }

    pub(super) fn derive(&self, answers: &BTreeMap<String, Answer>) -> Option<f64> {
        let number = |id: &String| answers.get(id)?.number();
        match &self.part {
            Part::Score(score) => score.value(answers),
            // Rounded, so that two gains which are equal also tie in a rank test.
            Part::Gain { before, after } => {
                Some(((number(after)? - number(before)?) * 1e9).round() / 1e9 + 0.0)
            }
            Part::Answer | Part::Other(_) | Part::Declined(_) => None,
        }
    }
}
