//! Which keys each kind of question has, and the defaults that go by the kind.

use super::keys::{Kind, QuestionKey};
use super::schema::{Fallback, Key};

impl Kind {
    /// Whether a question of this kind can have `key` at all.
    pub fn can_have(self, key: QuestionKey) -> bool {
        use Kind::{Choice, Grid, Number, Scale, Several, Slider};
        match key {
            QuestionKey::Text
            | QuestionKey::Id
            | QuestionKey::Label
            | QuestionKey::Kind
            | QuestionKey::Required
            | QuestionKey::MayDecline
            | QuestionKey::ShowIf => true,
            QuestionKey::Conditions | QuestionKey::Rows | QuestionKey::Pictures => self == Grid,
            QuestionKey::Options | QuestionKey::Codes => {
                matches!(self, Choice | Several | Scale | Grid)
            }
            QuestionKey::Other => self.is_a_list(),
            QuestionKey::Shuffle => matches!(self, Choice | Several | Grid),
            QuestionKey::Ordered => matches!(self, Choice | Scale | Grid),
            QuestionKey::Min | QuestionKey::Max => matches!(self, Scale | Grid | Slider | Number),
            QuestionKey::Low | QuestionKey::High => matches!(self, Scale | Grid | Slider),
            QuestionKey::Whole => self == Number,
            QuestionKey::SafeToShare => matches!(self, Slider | Number),
            QuestionKey::Check | QuestionKey::Correct => self == Choice,
            QuestionKey::Expect => matches!(self, Choice | Scale | Slider | Number),
        }
    }

    /// Whether its options stand under each other, and so must have labels.
    pub fn is_a_list(self) -> bool {
        matches!(self, Self::Choice | Self::Several)
    }

    /// Whether `key` means something beside the keys that a question of this kind `has`.
    pub fn uses(self, key: QuestionKey, has: impl Fn(QuestionKey) -> bool) -> bool {
        let has_options = self.can_have(QuestionKey::Options) && has(QuestionKey::Options);
        let is_labelled = self.is_a_list() || has_options;
        let fits_the_others = match key {
            QuestionKey::Codes | QuestionKey::Ordered => is_labelled,
            QuestionKey::Min | QuestionKey::Low | QuestionKey::Max | QuestionKey::High => {
                !is_labelled
            }
            QuestionKey::Rows => !has(QuestionKey::Conditions),
            QuestionKey::Pictures => has(QuestionKey::Conditions),
            // A check tells the right answer, and its first answer stands.
            QuestionKey::Correct | QuestionKey::Other | QuestionKey::MayDecline => {
                !has(QuestionKey::Check)
            }
            _ => true,
        };
        self.can_have(key) && fits_the_others
    }

    /// What holds while a question of this kind leaves `key` out.
    pub fn fallback(self, key: QuestionKey) -> Fallback {
        match key {
            QuestionKey::Required => Fallback::of(self.is_required_by_default()),
            QuestionKey::Ordered => Fallback::of(self.is_ordered_by_default()),
            QuestionKey::Min => Fallback::of(self.default_range().0),
            QuestionKey::Max => Fallback::of(self.default_range().1),
            _ => key.fallback(),
        }
    }

    pub(super) fn is_required_by_default(self) -> bool {
        self != Self::Text
    }

    pub(super) fn is_ordered_by_default(self) -> bool {
        self != Self::Choice
    }

    pub(super) fn default_range(self) -> (f64, f64) {
        match self {
            Self::Number => (0.0, 1e6),
            Self::Slider => (0.0, 100.0),
            _ => (1.0, 5.0),
        }
    }
}

/// The codes of options that are given none.
pub fn default_codes() -> impl Iterator<Item = i32> {
    1..
}
