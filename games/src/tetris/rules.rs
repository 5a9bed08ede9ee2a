//! The one rule set, of which the versions and the handlings are presets.

use std::ops::{Deref, RangeInclusive};

use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;

use super::{Deal, Handling, Options, Piece, RulesError, Version, checks};

/// Options that have been checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Options")]
pub struct Rules(Options);

impl Rules {
    pub const AGES: RangeInclusive<u8> = Options::AGES;

    pub fn preset(version: Version, handling: Handling) -> Self {
        Self(Options::preset(version, handling))
    }

    /// These rules with some settings changed, if the result can work.
    pub fn with(self, change: impl FnOnce(&mut Options)) -> Result<Self, RulesError> {
        let mut options = self.0;
        change(&mut options);
        options.try_into()
    }

    /// The same settings under another version of the rules, which the caller has checked.
    pub(super) fn under(self, rules_version: u32) -> Self {
        Self(Options {
            rules_version,
            ..self.0
        })
    }

    /// The ages that a superposition may have while it falls, all equally likely.
    #[inline]
    pub fn ages(&self) -> RangeInclusive<u8> {
        let least = if self.version.has_ages() { self.age } else { 1 };
        least..=if self.random_age { self.max_age } else { least }
    }

    /// The age that a superposition has while it falls; of random ages, the middle one.
    #[inline]
    pub fn starting_age(&self) -> u8 {
        self.ages().start().midpoint(*self.ages().end())
    }

    /// Whether a piece slides down when its age has run out.
    pub fn slides(&self) -> bool {
        !self.version.has_ages()
    }

    /// Whether the field ever settles.
    pub fn settles(&self) -> bool {
        self.cascade || self.version == Version::MaximalAge
    }

    /// Whether a round that draws this piece of the set first also draws a second.
    #[inline]
    pub(crate) fn superposes(&self, piece: Piece) -> bool {
        self.version.has_superpositions()
            && (Piece::QUANTUM.contains(&piece) || self.all_seven || !self.pieces.is_standard())
    }

    /// Whether a round that draws `first` can end up with `second` as its other piece. All that can
    /// are equally likely.
    #[inline]
    pub(crate) fn may_follow(&self, first: Piece, second: Piece) -> bool {
        if !self.superposes(first) {
            return first == second;
        }
        self.superposes(second) && !(self.distinct_pairs && first == second)
    }

    /// Whether the draws of a round can give `deal`.
    pub fn can_deal(&self, deal: Deal) -> bool {
        let pieces = deal.pieces();
        pieces.iter().all(|&piece| self.pieces.contains(piece))
            && self.may_follow(pieces[0], pieces[pieces.len() - 1])
    }
}

impl TryFrom<Options> for Rules {
    type Error = RulesError;

    fn try_from(options: Options) -> Result<Self, RulesError> {
        checks::check(&options).map(|()| Self(options))
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut settings = json!(self.0);
        let preset = json!(Options::preset(self.version, self.handling));
        if let Some(settings) = settings.as_object_mut() {
            settings.retain(|key, value| {
                !Options::OPTIONAL.contains(&key.as_str()) || preset[key] != *value
            });
        }
        settings.serialize(serializer)
    }
}

impl From<Rules> for Options {
    fn from(rules: Rules) -> Self {
        rules.0
    }
}

impl Deref for Rules {
    type Target = Options;

    #[inline(always)]
    fn deref(&self) -> &Options {
        &self.0
    }
}
