//! The protocols that a new study can start from.

use std::str::FromStr;

use super::{Protocol, words};

/// The id of the templates' question on whether someone changed strategy. Yes has the code 1, and no 0.
pub const CHANGED_STRATEGY: &str = "changed_strategy";
/// The id of their free-text question on how.
pub const STRATEGY_DETAILS: &str = "strategy_details";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Template {
    /// The thesis's four versions under today's good practice.
    #[default]
    Standard,
    /// As close to the thesis as consent and counterbalancing allow.
    Thesis,
}

impl Template {
    pub const ALL: [Self; 2] = [Self::Standard, Self::Thesis];

    pub fn id(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Thesis => "thesis",
        }
    }

    /// The template as TOML, complete with every word that a participant sees.
    pub fn text(self) -> String {
        let standard = self == Self::Standard;
        let conditions = include_str!("templates/conditions.toml").replace(
            "<LIMITS>\n",
            if standard {
                "limit = { seconds = 600 }\npractice = { seconds = 45 }\n"
            } else {
                ""
            },
        );
        let background = include_str!("templates/background.toml")
            .replace("<WHEN>", if standard { "start" } else { "end" });
        let target = if standard {
            "target_participants = 160       # `qtetris power` gives this an 80% chance of finding the smallest effect"
        } else {
            "target_participants = 20"
        };
        let parts = [
            if standard {
                include_str!("templates/standard.toml")
            } else {
                include_str!("templates/thesis.toml")
            },
            &include_str!("templates/study.toml").replace("<TARGET>", target),
            &conditions,
            &background,
            if standard {
                include_str!("templates/checks.toml")
            } else {
                ""
            },
            &include_str!("templates/ratings.toml").replace("<PICTURES>", &standard.to_string()),
            &format!(
                "# Buttons and labels. Translate the text in quotes, and keep anything in {{braces}}.\n[words]\n{}",
                words::TABLE
            ),
        ];
        parts
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join("\n")
    }

    pub fn protocol(self) -> Protocol {
        Protocol::parse(&self.text()).expect("the built-in templates are valid")
    }
}

impl FromStr for Template {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::ALL
            .into_iter()
            .find(|template| template.id() == text)
            .ok_or("the templates are standard and thesis")
    }
}
