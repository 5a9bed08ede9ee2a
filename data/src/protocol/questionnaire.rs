//! A page of questions, the occasions on which it is shown, and the items that its answers fill.

use std::sync::Arc;

use serde::Deserialize;

use super::error::{Checked, Mistake, counted};
use super::question_file::{QuestionFile, find_condition, has_code};
use super::{Condition, Domain, Protocol, Question, Row};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum When {
    Start,
    AfterBriefing,
    AfterGame,
    End,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Questionnaire {
    pub title: String,
    pub text: String,
    pub when: When,
    pub questions: Vec<Arc<Question>>,
    /// Each time that it is shown.
    pub occasions: Vec<Occasion>,
}

/// One showing of a questionnaire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occasion {
    /// An index into [`Protocol::questionnaires`].
    pub questionnaire: usize,
    /// The condition that it follows, as an index into [`Protocol::conditions`].
    pub condition: Option<usize>,
    /// The game of that condition that it follows, from 1.
    pub game: Option<u32>,
}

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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct QuestionnaireFile {
    title: String,
    #[serde(default)]
    text: String,
    when: When,
    conditions: Option<Vec<String>>,
    #[serde(default)]
    question: Vec<QuestionFile>,
}

impl QuestionnaireFile {
    pub(super) fn check(self, index: usize, conditions: &[Condition]) -> Checked<Questionnaire> {
        counted("question", self.question.len(), 1, 50)?;
        let occasions = self.occasions(index, conditions)?;
        let questions = self
            .question
            .into_iter()
            .enumerate()
            .map(|(index, question)| {
                question
                    .check(conditions)
                    .map(Arc::new)
                    .map_err(|mistake| mistake.under(format!("question.{index}")))
            });
        let questions = questions.collect::<Checked<_>>()?;
        Ok(Questionnaire {
            title: self.title,
            text: self.text,
            when: self.when,
            questions,
            occasions,
        })
    }

    fn occasions(&self, questionnaire: usize, conditions: &[Condition]) -> Checked<Vec<Occasion>> {
        let occasion = |condition, game| Occasion {
            questionnaire,
            condition,
            game,
        };
        let chosen: Vec<usize> = match &self.conditions {
            Some(_) if matches!(self.when, When::Start | When::End) => {
                let suggestion =
                    "Remove it, or set `when` to \"after_briefing\" or \"after_game\".";
                return Err(Mistake::new(
                    "conditions",
                    "this questionnaire follows no condition",
                    suggestion,
                ));
            }
            Some(ids) => {
                counted("conditions", ids.len(), 1, conditions.len())?;
                ids.iter()
                    .map(|id| find_condition(conditions, id))
                    .collect::<Checked<_>>()?
            }
            None => (0..conditions.len())
                .filter(|&index| !conditions[index].primer)
                .collect(),
        };
        Ok(match self.when {
            When::Start | When::End => vec![occasion(None, None)],
            When::AfterBriefing => chosen
                .into_iter()
                .map(|index| occasion(Some(index), None))
                .collect(),
            When::AfterGame => {
                let games =
                    |index: usize| (1..=conditions[index].games).map(move |game| (index, game));
                chosen
                    .into_iter()
                    .flat_map(games)
                    .map(|(index, game)| occasion(Some(index), Some(game)))
                    .collect()
            }
        })
    }
}

/// Every item of every occasion, each with an id of its own.
pub(super) fn items(
    questionnaires: &[Questionnaire],
    conditions: &[Condition],
) -> Checked<Vec<Item>> {
    let mut items = Vec::new();
    for (page, questionnaire) in questionnaires.iter().enumerate() {
        for &occasion in &questionnaire.occasions {
            for (index, question) in questionnaire.questions.iter().enumerate() {
                add_items(&mut items, question, occasion, questionnaires, conditions).map_err(
                    |mistake| mistake.under(format!("questionnaire.{page}.question.{index}")),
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
        let is_outcome = |outcome: &&str| {
            measure == *outcome
                || conditions
                    .iter()
                    .any(|c| id == format!("{outcome}_{}", c.id))
        };
        let is_of_task = |condition: &Condition| {
            let mut all = condition
                .task()
                .into_iter()
                .flat_map(|task| task.measures().iter().map(move |it| (task, it)));
            all.any(|(task, it)| {
                measure == task.outcome_id(it) || id == format!("{}_{}", it.id, condition.id)
            })
        };
        if RESERVED.contains(&id.as_str())
            || conditions.iter().any(is_of_task)
            || Protocol::GAME_OUTCOMES.iter().any(is_outcome)
            || items.iter().any(|item| item.id == id)
        {
            return Err(Mistake::new(
                "id",
                format!("the column `{id}` is taken"),
                "Give this question another id.",
            ));
        }
        if items.len() == MAX_ITEMS {
            return Err(Mistake::new(
                "id",
                format!("a session would have over {MAX_ITEMS} answers"),
                "Ask fewer.",
            ));
        }
        let (question, row, depends_on) = (Arc::clone(question), row.cloned(), depends_on.clone());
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
                "show_if",
                "earlier choice or scale",
                &show_if.question,
                known,
            )
        })?;
    counted("show_if", show_if.answers.len(), 1, 30)?;
    show_if
        .answers
        .iter()
        .try_for_each(|&code| has_code("show_if", &item.question.domain, code))?;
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
    /// The items whose answers could decide whether `item` is shown.
    pub fn triggers_for(&self, item: &Item) -> Vec<&Item> {
        let earlier = self.items.iter().take_while(|other| other.id != item.id);
        earlier
            .filter(|other| can_trigger(other, item.occasion, &self.questionnaires))
            .collect()
    }
}
