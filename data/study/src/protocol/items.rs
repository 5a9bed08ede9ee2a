//! The items that a session's answers fill, each with an id of its own.

use std::sync::Arc;

use super::keys::{QuestionKey, QuestionnaireKey, StudyKey, When};
use super::question_file::has_code;
use super::{Condition, Domain, Occasion, Protocol, Question, Questionnaire, Row, is_about_games};
use crate::definition::{Checked, Mistake, counted};

const MAX_ITEMS: usize = 2000;

/// Columns that exports have for every participant.
const RESERVED: [&str; 16] = [
    "participant",
    "session",
    "origin",
    "state",
    "pilot",
    "excluded",
    "exclusion_reason",
    "counts",
    "left_out",
    "facilitator_notes",
    "revision",
    "station",
    "order",
    "started_at",
    "finished_at",
    "consent_version",
];

/// The place of one answer: a question, or a row of a grid, on one occasion. Its id is a column of the export.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    pub id: String,
    /// What items that differ only in their condition or game have in common, such as `difficulty`.
    pub measure: String,
    /// The id of the condition that it is about.
    pub condition: Option<String>,
    pub question: Arc<Question>,
    pub row: Option<Row>,
    pub occasion: Occasion,
    /// The item whose answer decides whether this one is shown.
    pub depends_on: Option<String>,
    is_about_primer: bool,
}

impl Item {
    /// Whether it measures one condition on an ordered scale, so that conditions can be compared on it.
    pub fn is_outcome(&self) -> bool {
        let ordered = matches!(
            self.question.domain,
            Domain::Levels { ordered: true, .. } | Domain::Number { .. }
        );
        ordered
            && self.condition.is_some()
            && !self.is_about_primer
            && self.question.check.is_none()
    }
}

/// Every item of every occasion, each with an id of its own.
pub(super) fn all(
    questionnaires: &[Questionnaire],
    conditions: &[Condition],
) -> Checked<Vec<Item>> {
    let mut items = Vec::new();
    for (page, questionnaire) in questionnaires.iter().enumerate() {
        for &occasion in &questionnaire.occasions {
            for (index, question) in questionnaire.questions.iter().enumerate() {
                add_items(&mut items, question, occasion, questionnaires, conditions).map_err(
                    |mistake| {
                        mistake
                            .in_entry(QuestionnaireKey::Question, index)
                            .in_entry(StudyKey::Questionnaire, page)
                    },
                )?;
            }
        }
    }
    Ok(items)
}

fn add_items(
    items: &mut Vec<Item>,
    question: &Arc<Question>,
    occasion: Occasion,
    questionnaires: &[Questionnaire],
    conditions: &[Condition],
) -> Checked<()> {
    let follows = occasion.condition.map(|index| &conditions[index]);
    let suffix = match (follows, occasion.game) {
        (Some(condition), Some(game)) if condition.games > 1 => format!("_{}_{game}", condition.id),
        (Some(condition), _) => format!("_{}", condition.id),
        (None, _) => String::new(),
    };
    let depends_on = trigger(items, question, occasion, questionnaires)?;
    let rows = question
        .rows
        .iter()
        .map(Some)
        .chain(question.rows.is_empty().then_some(None));
    for row in rows {
        let stem = row.map_or(question.id.clone(), |row| {
            format!("{}_{}", question.id, row.id)
        });
        let (measure, condition) = match row {
            Some(row) if row.is_condition && follows.is_none() => {
                (question.id.clone(), Some(row.id.clone()))
            }
            _ => (stem.clone(), follows.map(|condition| condition.id.clone())),
        };
        let id = stem + &suffix;
        if RESERVED.contains(&id.as_str())
            || is_of_a_game(&id, &measure, conditions)
            || items.iter().any(|item| item.id == id)
        {
            return Err(Mistake::new(
                QuestionKey::Id,
                format!("the column `{id}` is taken"),
                "Give this question another id.",
            ));
        }
        if items.len() == MAX_ITEMS {
            return Err(Mistake::new(
                QuestionKey::Id,
                format!("a session would have over {MAX_ITEMS} answers"),
                "Ask fewer.",
            ));
        }
        let question = Arc::clone(question);
        let row = row.cloned();
        let depends_on = depends_on.clone();
        let is_about_primer = conditions
            .iter()
            .any(|it| it.primer && Some(&it.id) == condition.as_ref());
        items.push(Item {
            id,
            measure,
            condition,
            question,
            row,
            occasion,
            depends_on,
            is_about_primer,
        });
    }
    Ok(())
}

/// Whether the games already give a column `id` or an outcome `measure`.
fn is_of_a_game(id: &str, measure: &str, conditions: &[Condition]) -> bool {
    conditions.iter().any(|condition| {
        let is_column = |stem: &str| id == format!("{stem}_{}", condition.id);
        let is_of_tetris = Protocol::GAME_OUTCOMES
            .into_iter()
            .any(|outcome| measure == outcome || is_column(outcome));
        let is_of_task = condition.task().is_some_and(|task| {
            let mut measures = task.measures().iter();
            measures.any(|it| measure == task.outcome_id(it) || is_column(it.id))
        });
        is_of_tetris || is_of_task
    })
}

/// The item that a question's `show_if` names. It must be one that every order asks earlier.
fn trigger(
    earlier: &[Item],
    question: &Question,
    occasion: Occasion,
    questionnaires: &[Questionnaire],
) -> Checked<Option<String>> {
    let Some(show_if) = &question.show_if else {
        return Ok(None);
    };
    let candidates = || {
        earlier
            .iter()
            .filter(|item| can_trigger(item, occasion, questionnaires))
    };
    let item = candidates()
        .find(|item| item.question.id == show_if.question)
        .ok_or_else(|| {
            let known = candidates().map(|item| item.question.id.as_str());
            Mistake::unknown(
                QuestionKey::ShowIf,
                "earlier choice or scale",
                &show_if.question,
                known,
            )
        })?;
    counted(QuestionKey::ShowIf, show_if.answers.len(), 1, 30)?;
    show_if
        .answers
        .iter()
        .try_for_each(|&code| has_code(QuestionKey::ShowIf, &item.question.domain, code))?;
    Ok(Some(item.id.clone()))
}

/// Whether an item that is written earlier can decide on a question of `occasion`.
fn can_trigger(item: &Item, occasion: Occasion, questionnaires: &[Questionnaire]) -> bool {
    let when = |occasion: Occasion| questionnaires[occasion.questionnaire].when;
    let same_time =
        (item.occasion.condition, item.occasion.game) == (occasion.condition, occasion.game);
    let asked_first =
        when(item.occasion) == When::Start || same_time && when(item.occasion) == when(occasion);
    asked_first && item.row.is_none() && !item.question.domain.levels().is_empty()
}

impl Protocol {
    /// Whether one of its items tells of the person, and not of a game or of understanding.
    pub fn is_background(&self, item: &Item) -> bool {
        let occasions = &self.questionnaires[item.occasion.questionnaire].occasions;
        let is_of_condition = item.row.as_ref().is_some_and(|row| row.is_condition);
        !is_about_games(occasions) && !is_of_condition && item.question.check.is_none()
    }

    /// The items whose answers could decide whether `item` is shown.
    pub fn triggers_for(&self, item: &Item) -> Vec<&Item> {
        let earlier = self.items.iter().take_while(|other| other.id != item.id);
        earlier
            .filter(|other| can_trigger(other, item.occasion, &self.questionnaires))
            .collect()
    }
}
