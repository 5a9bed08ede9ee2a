//! The protocol: what a study asks of each participant, read from TOML. `docs/protocol.md` is its reference.
//!
//! `keys.rs` declares every key, choice and default, for the parser, the editor and that reference.

mod audience;
mod briefing;
mod condition;
mod condition_file;
mod draft;
mod file;
mod item;
mod items;
mod keys;
mod kinds;
mod lengths;
mod occasion;
mod picture;
mod question;
mod question_file;
mod questionnaire;
mod reading;
mod scale;
mod schema;
mod settings;
mod templates;
mod translation;
mod words;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use audience::Audience;
pub use briefing::{briefing, is_standard_briefing, standard_briefing};
pub use condition::Condition;
pub use draft::{Draft, Value};
use games::tetris::Handling;
use games::{AnySettings, Seed};
pub use item::{Item, Part, Score, Term};
pub use keys::{
    Arm, ArmKey, BreaksKey, Check, CheckKey, ConditionKey, Consent, ConsentKey, Consequence,
    ExclusionKey, Exclusions, Expect, ExpectKey, Kind, LimitKey, Order, Page, PageKey, PictureKey,
    QuestionKey, QuestionnaireKey, RowKey, ScaleKey, Scoring, SeedPolicy, ShowIf, ShowIfKey,
    StudyKey, TextKey, TranslationKey, Visit, VisitKey, When,
};
pub use picture::Picture;
pub use reading::{Block, Span, Style};
pub use translation::{Text, Translation, language_name};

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
    /// The one that participants see, since the study's may give its hypothesis away.
    pub participant_title: String,
    /// Whom participants can turn to.
    pub contact: String,
    pub target_participants: usize,
    pub order: Order,
    /// Whether the games mark both pieces that a superposition can become.
    pub show_futures: bool,
    pub sound: bool,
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
    /// Every answer that a session can give, in the protocol's order, and then the scores of the scales.
    pub items: Vec<Item>,
    /// None, or at least two.
    pub arms: Vec<Arm>,
    /// The item within whose answers the arms are balanced.
    pub stratify_by: Option<String>,
    /// From the second on.
    pub later_visits: Vec<Visit>,
    pub exclusions: Exclusions,
    /// The tag of the language that it is written in, if it says.
    pub language: Option<String>,
    /// The labels of buttons and of the game, with ours for any that the protocol leaves out.
    pub words: Words,
    pub translations: Vec<Translation>,
}

impl Protocol {
    pub const MAX_BYTES: usize = 3 << 20;

    /// The outcomes of a game that is played for a Tetris score.
    pub(crate) const GAME_OUTCOMES: [&str; 3] = ["score", "rounds", "rows"];

    pub fn parse(text: &str) -> Result<Self, ProtocolError> {
        file::read(text)
    }

    /// Whether it has the thesis's handling, and nothing that makes an experiment of it.
    pub fn is_a_replication(&self) -> bool {
        let is_as_published = |condition: &Condition| match &condition.setup {
            AnySettings::Tetris(setup) => setup.rules().handling == Handling::Thesis,
            AnySettings::Turns(_) => false,
        };
        let is_a_score_or_a_rule =
            |item: &Item| item.is_derived() || item.question.expect.is_some();
        self.conditions.iter().all(is_as_published)
            && self.arms.is_empty()
            && self.later_visits.is_empty()
            && self.exclusions == Exclusions::default()
            && self.translations.is_empty()
            && !self.items.iter().any(is_a_score_or_a_rule)
    }

    pub fn condition(&self, id: &str) -> Option<&Condition> {
        self.conditions.iter().find(|condition| condition.id == id)
    }

    pub fn item(&self, id: &str) -> Option<&Item> {
        self.items.iter().find(|item| item.id == id)
    }

    pub fn arm(&self, id: &str) -> Option<&Arm> {
        self.arms.iter().find(|arm| arm.id == id)
    }

    /// The id of each arm, or one `None` if there are no arms.
    pub fn arm_ids(&self) -> impl Iterator<Item = Option<&str>> {
        let ids = self.arms.iter().map(|arm| Some(arm.id.as_str()));
        ids.chain(self.arms.is_empty().then_some(None))
    }

    pub fn visits(&self) -> u32 {
        self.later_visits.len() as u32 + 1
    }

    /// The indices of the pages that everyone meets before they are given an arm.
    pub fn opening_pages(&self) -> impl Iterator<Item = usize> {
        questionnaire::opening(&self.questionnaires)
    }

    /// The items within whose answers the arms could be balanced.
    pub fn possible_strata(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| {
            item.part == Part::Answer
                && !item.question.domain.levels().is_empty()
                && self
                    .opening_pages()
                    .any(|page| page == item.occasion.questionnaire)
        })
    }

    pub fn main_language(&self) -> &str {
        self.language.as_deref().unwrap_or("en")
    }

    /// The tag and the name of each language, the main one first.
    pub fn languages(&self) -> Vec<(&str, &str)> {
        let main = self.main_language();
        let others = self
            .translations
            .iter()
            .map(|it| (it.language.as_str(), it.name.as_str()));
        [(main, language_name(main))]
            .into_iter()
            .chain(others)
            .collect()
    }

    /// What a participant sees who has chosen `language`.
    pub fn shown_in<'a>(self: &'a Arc<Self>, language: Option<&str>) -> &'a Arc<Self> {
        let chosen = self
            .translations
            .iter()
            .find(|it| Some(it.language.as_str()) == language);
        chosen.map_or(self, |translation| &translation.protocol)
    }

    /// Adds the score and the gain of each scale, where the answers give one.
    pub fn add_scores(&self, answers: &mut BTreeMap<String, Answer>) {
        for item in self.items.iter().filter(|item| item.is_derived()) {
            match item.derive(answers) {
                Some(value) => answers.insert(item.id.clone(), Answer::Number(value)),
                None => answers.remove(&item.id),
            };
        }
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
        for item in self
            .items
            .iter()
            .filter(|item| item.is_outcome() || item.is_personal_outcome())
        {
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
            .filter(|item| !item.question.domain.levels().is_empty() || item.is_derived())
            .map(|item| item.id.as_str())
    }

    /// `text` with `{contact}` and `{code}` filled in.
    pub fn fill(&self, text: &str, code: &str) -> String {
        self.fill_gaps(text.trim(), code)
    }

    /// The same for a part of a sentence, whose spaces must stay.
    pub fn fill_gaps(&self, text: &str, code: &str) -> String {
        text.replace("{contact}", &self.contact)
            .replace("{code}", code)
    }

    /// What ends a visit that has another after it, which is due from `opens` to `closes`.
    pub fn until_next_visit(&self, opens: &str, closes: &str) -> String {
        let days = [("opens", opens), ("closes", closes)];
        let text = self.words.fill("visit_text", &days);
        if self.contact.trim().is_empty() {
            return text;
        }
        format!("{text} {}", self.words.get("visit_withdraw"))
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
        let audiences = || {
            let of_pages = self.questionnaires.iter().map(|it| &it.audience);
            of_pages.chain(self.conditions.iter().map(|it| &it.audience))
        };
        if !self.arms.is_empty() && audiences().all(|it| it.arms.is_empty()) {
            warnings.push("Every arm has the same pages and conditions.".to_owned());
        }
        for visit in (1..=self.visits()).filter(|&visit| audiences().all(|it| it.visit != visit)) {
            warnings.push(format!("Visit {visit} has no page and no condition."));
        }
        for translation in self.translations.iter().filter(|it| it.lacking() > 0) {
            warnings.push(format!(
                "{} lacks the translation of {}, which participants would see in {}.",
                translation.name,
                crate::counted(translation.lacking(), "text"),
                language_name(self.main_language())
            ));
        }
        warnings
    }
}
