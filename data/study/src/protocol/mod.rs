//! The protocol: what a study asks of each participant, read from TOML. `docs/protocol.md` is its reference.
//!
//! `keys.rs` declares every key, choice and default, for the parser, the editor and that reference.

mod briefing;
mod condition;
mod condition_file;
mod draft;
mod file;
mod items;
mod keys;
mod kinds;
mod lengths;
mod occasion;
mod question;
mod question_file;
mod questionnaire;
mod schema;
mod settings;
mod templates;
mod words;

pub use briefing::{briefing, is_standard_briefing, standard_briefing};
pub use condition::Condition;
pub use draft::{Draft, Value};
use games::Seed;
pub use items::Item;
pub use keys::{
    BreaksKey, Check, CheckKey, ConditionKey, Consent, ConsentKey, Kind, LimitKey, Order, Page,
    PageKey, QuestionKey, QuestionnaireKey, RowKey, SeedPolicy, ShowIf, ShowIfKey, StudyKey, When,
};
pub use kinds::default_codes;
pub use occasion::{Occasion, is_about_games};
pub use question::{Answer, Domain, Level, Question, Row};
pub use questionnaire::Questionnaire;
pub use schema::{Fallback, Key, Named};
pub use settings::Setting;
pub use templates::{CHANGED_STRATEGY, STRATEGY_DETAILS, Template};
pub use words::{BUILT_IN_LANGUAGES, Words, built_in, english, word_groups};

pub use crate::definition::{ProtocolError, rules_with};

/// Where each game's seed comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seeds {
    Fresh,
    /// These, rotated across the conditions from one participant to the next.
    Pool(Vec<Seed>),
}

/// A rest between conditions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breaks {
    /// After every so many conditions.
    pub every: usize,
    /// The least time before the participant can go on.
    pub seconds: u32,
    pub title: String,
    pub text: String,
}

/// A checked protocol.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Protocol {
    /// The TOML that it was read from.
    pub text: String,
    pub title: String,
    /// Whom participants can turn to.
    pub contact: String,
    pub target_participants: usize,
    pub order: Order,
    pub seeds: Seeds,
    /// Some of [`Protocol::outcomes`].
    pub primary_outcomes: Vec<String>,
    /// The question whose answers group people in the report.
    pub group_by: Option<String>,
    /// The smallest Kendall's tau-b with the grouping question that would matter.
    pub smallest_effect: f64,
    /// Whether the debrief offers the participant's own games.
    pub offer_replays: bool,
    pub consent: Option<Consent>,
    pub breaks: Option<Breaks>,
    pub debrief: Page,
    /// With the primers, as written.
    pub conditions: Vec<Condition>,
    pub questionnaires: Vec<Questionnaire>,
    /// Every answer that a session can give, in the protocol's order.
    pub items: Vec<Item>,
    /// The labels of buttons and of the game, with English for any that the protocol leaves out.
    pub words: Words,
}

impl Protocol {
    pub const MAX_BYTES: usize = 1 << 20;
    /// The outcomes of a game that is played for a Tetris score.
    pub(crate) const GAME_OUTCOMES: [&str; 3] = ["score", "rounds", "rows"];

    pub fn parse(text: &str) -> Result<Self, ProtocolError> {
        file::read(text)
    }

    pub fn condition(&self, id: &str) -> Option<&Condition> {
        self.conditions.iter().find(|condition| condition.id == id)
    }

    pub fn item(&self, id: &str) -> Option<&Item> {
        self.items.iter().find(|item| item.id == id)
    }

    /// The conditions that are no primers, each with its index.
    pub fn compared(&self) -> impl Iterator<Item = (usize, &Condition)> {
        self.conditions
            .iter()
            .enumerate()
            .filter(|(_, condition)| !condition.primer)
    }

    /// What the games give, the Tetris score first, and in how many conditions.
    pub fn game_outcomes(&self) -> Vec<(String, usize)> {
        let mut tasks: Vec<_> = self
            .compared()
            .map(|(_, condition)| condition.task())
            .collect();
        tasks.sort_by_key(Option::is_some);
        let mut outcomes: Vec<(String, usize)> = Vec::new();
        for task in &tasks {
            let ids = match task {
                None => Self::GAME_OUTCOMES.map(str::to_owned).to_vec(),
                Some(task) => task
                    .measures()
                    .iter()
                    .map(|measure| task.outcome_id(measure))
                    .collect(),
            };
            if outcomes.iter().all(|(known, _)| *known != ids[0]) {
                outcomes.extend(
                    ids.into_iter()
                        .map(|id| (id, tasks.iter().filter(|&other| other == task).count())),
                );
            }
        }
        outcomes
    }

    /// What can be a primary outcome.
    pub fn outcomes(&self) -> Vec<String> {
        let mut outcomes: Vec<_> = self.game_outcomes().into_iter().map(|(id, _)| id).collect();
        for item in self.items.iter().filter(|item| item.is_outcome()) {
            if !outcomes.contains(&item.measure) {
                outcomes.push(item.measure.clone());
            }
        }
        outcomes
    }

    /// The primary outcomes of a protocol that names none.
    pub fn default_outcomes(&self) -> Vec<String> {
        self.outcomes().into_iter().take(1).collect()
    }

    /// The ids of the items that can group people.
    pub fn groupings(&self) -> impl Iterator<Item = &str> {
        self.items
            .iter()
            .filter(|item| !item.question.domain.levels().is_empty())
            .map(|item| item.id.as_str())
    }

    /// `text` with `{contact}` and `{code}` filled in.
    pub fn fill(&self, text: &str, code: &str) -> String {
        text.trim()
            .replace("{contact}", &self.contact)
            .replace("{code}", code)
    }

    /// Choices that are allowed but weaken the study.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for condition in self
            .conditions
            .iter()
            .filter(|condition| condition.seed.is_some() && !condition.primer)
        {
            warnings.push(format!(
                "“{}” has one fixed seed, so its deal is confounded with its version. Use fresh seeds or a pool.",
                condition.name
            ));
        }
        if self.order == Order::Fixed && self.compared().count() > 1 {
            warnings.push(
                "The order is fixed, so practice and tiredness are confounded with the version."
                    .to_owned(),
            );
        }
        if self.consent.is_none() {
            warnings.push("The protocol asks for no consent.".to_owned());
        }
        warnings
    }
}
