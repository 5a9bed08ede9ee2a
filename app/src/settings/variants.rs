//! The player's latest choice among the options of the rules.

use games::tetris::{Handling, Options, PieceSet, Rules, RulesError, Version};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Variants {
    pub(crate) once: bool,
    pub(crate) random_age: bool,
    pub(crate) max_age: u8,
    pub(crate) hidden_age: bool,
    pub(crate) cascade: bool,
    pub(crate) distinct_pairs: bool,
    pub(crate) all_seven: bool,
    pub(crate) width: u8,
    pub(crate) height: u8,
    /// Whether all the pieces of 1 to 6 cells are dealt.
    pub(crate) sizes: [bool; 6],
    /// More pieces, as they were typed.
    pub(crate) shapes: String,
    pub(crate) rotation: bool,
}

impl Default for Variants {
    fn default() -> Self {
        let usual = Rules::preset(Version::Classical, Handling::Standard);
        Self {
            once: usual.once,
            random_age: usual.random_age,
            max_age: usual.max_age,
            hidden_age: usual.hidden_age,
            cascade: usual.cascade,
            distinct_pairs: usual.distinct_pairs,
            all_seven: usual.all_seven,
            width: usual.width,
            height: usual.height,
            sizes: [false; 6],
            shapes: String::new(),
            rotation: usual.rotation,
        }
    }
}

impl Variants {
    pub(crate) fn may_have_all_seven(&self, version: Version) -> bool {
        version.may_have_all_seven() && self.pieces() == Ok(PieceSet::STANDARD)
    }

    pub(super) fn pieces(&self) -> Result<PieceSet, String> {
        let sizes = PieceSet::SIZES
            .into_iter()
            .zip(self.sizes)
            .filter(|&(_, on)| on)
            .map(|(name, _)| name);
        let words = sizes
            .chain([self.shapes.as_str()])
            .collect::<Vec<_>>()
            .join(" ");
        if words.trim().is_empty() {
            Ok(PieceSet::STANDARD)
        } else {
            words.parse::<PieceSet>().map_err(|error| error.to_string())
        }
    }

    /// Sets those that the version has a use for.
    pub(super) fn apply(&self, options: &mut Options, pieces: PieceSet) {
        let has_ages = options.version.has_ages();
        options.random_age = self.random_age && has_ages;
        options.hidden_age = self.hidden_age && has_ages;
        if options.random_age {
            options.max_age = self.max_age.max(options.age + 1).min(*Rules::AGES.end());
        }
        options.once = self.once && options.version.has_full_collapse();
        options.distinct_pairs = self.distinct_pairs && options.version.has_superpositions();
        options.all_seven = self.all_seven && self.may_have_all_seven(options.version);
        options.width = self.width;
        options.height = self.height;
        options.pieces = pieces;
        options.cascade = self.cascade;
        options.rotation = self.rotation;
    }
}

/// In a player's words, who has not seen the settings' names.
pub(super) fn refusal(error: &RulesError) -> String {
    match error.setting {
        "pieces" => format!("the piece set {}", error.problem),
        "max_age" => format!("random ages need an age below {}", Rules::AGES.end()),
        "distinct_pairs" => "distinct pairs need at least two pieces".to_owned(),
        setting => format!("the {} {}", setting.replace('_', " "), error.problem),
    }
}
