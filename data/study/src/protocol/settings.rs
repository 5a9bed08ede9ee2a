//! The settings of the rules in plain words, for the editor's forms and the print.

use games::tetris::{Options, Rules, Version};
use toml::{Table, Value};

/// One key of a condition's `rules`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    pub key: &'static str,
    pub label: &'static str,
    /// Each value and its label. Empty for a number, a switch or a text.
    pub choices: &'static [(&'static str, &'static str)],
}

const fn plain(key: &'static str, label: &'static str) -> Setting {
    Setting {
        key,
        label,
        choices: &[],
    }
}

impl Setting {
    pub const ALL: &[Self] = &[
        plain("width", "Width in cells"),
        plain("height", "Height in cells"),
        plain("age", "Age, in the fixed-age version"),
        plain("random_age", "Random ages, from that age up"),
        plain("max_age", "Highest random age"),
        plain("hidden_age", "Hidden ages"),
        plain("once", "Maximal age collapses only once"),
        plain("cascade", "Cascade gravity"),
        plain("distinct_pairs", "Distinct pairs"),
        plain("all_seven", "I and O join superpositions"),
        plain("pieces", "Piece set"),
        plain("rotation", "Pieces can turn"),
        plain("speed", "Falling speed in percent"),
        plain("bag", "Deal from a shuffled bag"),
        plain("preview", "Coming pieces shown"),
        Self {
            choices: &[("both", "Both ways"), ("clockwise", "Clockwise only")],
            ..plain("turning", "Turning")
        },
        plain("kicks", "A blocked turn shifts the piece"),
        plain("repeat", "Holding left or right repeats"),
        plain("repeat_delay", "Ticks before the first repeat"),
        plain("repeat_interval", "Ticks between repeats"),
        Self {
            choices: &[("held", "While held"), ("latched", "From one press")],
            ..plain("soft_drop", "Soft drop")
        },
        plain("soft_drop_interval", "Ticks a row in a soft drop"),
        plain("hard_drop", "Hard drop"),
        plain("ghost", "Show where the piece will land"),
        plain("lock_delay", "Ticks of rest before locking"),
        plain("lock_restarts", "Moves that restart that rest"),
        plain("collapse_pause", "Ticks of pause after a collapse"),
        plain("clear_pause", "Ticks of pause after a clear"),
        plain("clear_pause_per_row", "That pause counts for each row"),
        Self {
            choices: &[("by_piece", "By piece"), ("random", "Random")],
            ..plain("colours", "Colours")
        },
        plain("show_pieces", "Show a superposition's pieces"),
    ];

    /// Each setting with the value that it has in `rules`, without the options that are off.
    pub fn values(rules: Rules) -> Vec<(Self, Value)> {
        let written = Table::try_from(rules).unwrap_or_default();
        let is_in_force = |key| written.contains_key(key) || (key == "max_age" && rules.random_age);
        Self::all_values(rules)
            .into_iter()
            .filter(|(setting, _)| is_in_force(setting.key))
            .collect()
    }

    /// Every setting with the value that it has in `rules`.
    pub fn all_values(rules: Rules) -> Vec<(Self, Value)> {
        let mut table = Table::try_from(Options::from(rules)).unwrap_or_default();
        Self::ALL
            .iter()
            .filter_map(|&setting| Some((setting, table.remove(setting.key)?)))
            .collect()
    }

    /// Whether it can change a game of `version`.
    pub fn belongs_to(self, version: Version) -> bool {
        match self.key {
            "age" | "random_age" | "max_age" | "hidden_age" => version.has_ages(),
            "once" => version.has_full_collapse(),
            "all_seven" => version.may_have_all_seven(),
            "distinct_pairs" | "show_pieces" => version.has_superpositions(),
            _ => true,
        }
    }

    /// Such as `yes`, `12` or `clockwise only`.
    pub fn describe(self, value: &Value) -> String {
        match (
            value,
            self.choices
                .iter()
                .find(|(id, _)| value.as_str() == Some(id)),
        ) {
            (_, Some((_, label))) => label.to_lowercase(),
            (Value::Boolean(on), _) => if *on { "yes" } else { "no" }.to_owned(),
            (Value::String(text), _) => text.clone(),
            _ => value.to_string(),
        }
    }
}
