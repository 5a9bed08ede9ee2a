//! The protocols that a new study can start from.

use std::str::FromStr;

use super::{Protocol, picture, words};

/// The id of the templates' question on whether someone changed strategy. Yes has the code 1, and no 0.
pub const CHANGED_STRATEGY: &str = "changed_strategy";
/// The id of their free-text question on how.
pub const STRATEGY_DETAILS: &str = "strategy_details";

const ARMS_DISCLOSED: &str = "Chance decided whether you read about quantum mechanics or about sundials, so that we \
    can see what that knowledge does. Please do not tell this to others who may take part.\n\n";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Template {
    /// The thesis's four versions under today's good practice.
    #[default]
    Standard,
    /// As close to the thesis as consent and counterbalancing allow.
    Thesis,
    /// `Standard`, after a primer on quantum mechanics or a control text, at random, with a quiz before and after.
    Experiment,
}

impl Template {
    pub const ALL: [Self; 3] = [Self::Standard, Self::Thesis, Self::Experiment];

    pub fn id(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Thesis => "thesis",
            Self::Experiment => "experiment",
        }
    }

    /// The template as TOML, complete with every word that a participant sees.
    pub fn text(self) -> String {
        let standard = self != Self::Thesis;
        let is_experiment = self == Self::Experiment;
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
        let (top, target) = match self {
            Self::Standard => (
                include_str!("templates/standard.toml"),
                "target_participants = 160       # `qtetris power` gives this an 80% chance of finding the smallest effect",
            ),
            Self::Thesis => (
                include_str!("templates/thesis.toml"),
                "target_participants = 20",
            ),
            Self::Experiment => (
                include_str!("templates/experiment.toml"),
                "target_participants = 208       # `qtetris power` gives this an 80% chance of finding a gap of 0.4 SD between the arms",
            ),
        };
        let disclosure = if is_experiment { ARMS_DISCLOSED } else { "" };
        let parts = [
            top,
            &include_str!("templates/study.toml")
                .replace("<TARGET>", target)
                .replace("<ARMS>", disclosure),
            &conditions,
            &background,
            if is_experiment {
                include_str!("templates/arms.toml")
            } else {
                ""
            },
            if standard {
                include_str!("templates/checks.toml")
            } else {
                ""
            },
            &include_str!("templates/ratings.toml").replace("<PICTURES>", &standard.to_string()),
            &format!(
                "# Buttons and labels. Change the text in quotes, and keep anything in {{braces}}.\n[words]\n{}",
                words::TABLE
            ),
            &if is_experiment {
                pictures()
            } else {
                String::new()
            },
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

/// The pictures of the primer and the control text. They have no words, so they serve in any language.
fn pictures() -> String {
    let files: [(&str, &[u8]); 4] = [
        (
            "superposition",
            include_bytes!("templates/superposition.png"),
        ),
        ("entanglement", include_bytes!("templates/entanglement.png")),
        ("shadows", include_bytes!("templates/shadows.png")),
        ("seasons", include_bytes!("templates/seasons.png")),
    ];
    files
        .map(|(id, file)| format!("[[picture]]\n{}", picture::written(id, file)))
        .join("\n")
}

impl FromStr for Template {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::ALL
            .into_iter()
            .find(|template| template.id() == text)
            .ok_or("the templates are standard, thesis and experiment")
    }
}
