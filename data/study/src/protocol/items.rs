//! The items that a session's answers fill, each with an id of its own.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::item::{Item, Part};
use super::keys::{Kind, QuestionKey, QuestionnaireKey, ShowIf, StudyKey, When};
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

/// A protocol's items, while they are being made.
pub(super) struct Items<'a> {
    pub(super) all: Vec<Item>,
    pub(super) pages: &'a [Questionnaire],
    conditions: &'a [Condition],
    taken: BTreeSet<String>,
}

impl<'a> Items<'a> {
    /// Every item of every occasion. `columns` are those that this protocol's design adds to an export.
    pub(super) fn asked(
        pages: &'a [Questionnaire],
        conditions: &'a [Condition],
        columns: &[&str],
    ) -> Checked<Self> {
        let taken = RESERVED
            .iter()
            .chain(columns)
            .map(|&id| id.to_owned())
            .collect();
        let mut items = Self {
            all: Vec::new(),
            pages,
            conditions,
            taken,
        };
        for (number, page) in pages.iter().enumerate() {
            let written_on = page.repeats.unwrap_or(number);
            for &occasion in &page.occasions {
                for (index, question) in page.questions.iter().enumerate() {
                    items.add_question(question, occasion).map_err(|mistake| {
                        mistake
                            .in_entry(QuestionnaireKey::Question, index)
                            .in_entry(StudyKey::Questionnaire, written_on)
                    })?;
                }
            }
        }
        Ok(items)
    }

    fn add_question(&mut self, question: &Arc<Question>, occasion: Occasion) -> Checked<()> {
        let depends_on = self.trigger(question, occasion)?;
        let first = self.all.len();
        let rows = question.rows.iter().map(Some);
        for row in rows.chain(question.rows.is_empty().then_some(None)) {
            self.add(Item {
                depends_on: depends_on.clone(),
                ..self.item(question, row, occasion)
            })?;
        }
        if let Some(code) = question.other {
            let other = self.other(&self.all[first..], code);
            self.add(other)?;
        }
        if question.may_decline {
            let id = format!("{}_declined", question.id);
            let label = format!("{} (preferred not to say)", question.label);
            let declined = Question {
                text: question.text.clone(),
                show_if: question.show_if.clone(),
                ..Question::plain(id, label, Kind::Choice, Domain::yes_or_no())
            };
            self.add(Item {
                part: Part::Declined(question.id.clone()),
                depends_on,
                ..self.item(&Arc::new(declined), None, occasion)
            })?;
        }
        Ok(())
    }

    /// The words that follow the option `code` of the question that has `items`.
    fn other(&self, items: &[Item], code: i32) -> Item {
        let is_its_box = |item: &&Item| {
            item.row
                .as_ref()
                .is_some_and(|row| row.id == code.to_string())
        };
        let (option, answer) = items
            .iter()
            .find(is_its_box)
            .map_or((&items[0], code), |item| (item, 1));
        let question = &option.question;
        let id = format!("{}_other", question.id);
        let label = format!("{} (other)", question.label);
        let other = Question {
            text: question.text.clone(),
            required: question.required,
            show_if: Some(ShowIf {
                question: option.stem.clone(),
                answers: vec![answer],
            }),
            ..Question::plain(id, label, Kind::Text, Domain::Text)
        };
        Item {
            part: Part::Other(question.id.clone()),
            depends_on: Some(option.id.clone()),
            ..self.item(&Arc::new(other), None, option.occasion)
        }
    }

    pub(super) fn item(
        &self,
        question: &Arc<Question>,
        row: Option<&Row>,
        occasion: Occasion,
    ) -> Item {
        let follows = occasion.condition.map(|index| &self.conditions[index]);
        let suffix = match (follows, occasion.game) {
            (Some(condition), Some(game)) if condition.games > 1 => {
                format!("_{}_{game}", condition.id)
            }
            (Some(condition), _) => format!("_{}", condition.id),
            (None, _) => String::new(),
        };
        let with_row = |id: &str| row.map_or(id.to_owned(), |row| format!("{id}_{}", row.id));
        let (measure, condition) = match row {
            Some(row) if row.is_condition && follows.is_none() => {
                (question.id.clone(), Some(row.id.clone()))
            }
            _ => (with_row(&question.id), follows.map(|it| it.id.clone())),
        };
        let is_its_primer = |it: &Condition| it.primer && Some(&it.id) == condition.as_ref();
        Item {
            id: with_row(&question.id) + &suffix,
            stem: with_row(&question.written_id),
            measure,
            is_about_primer: self.conditions.iter().any(is_its_primer),
            condition,
            question: Arc::clone(question),
            row: row.cloned(),
            part: Part::Answer,
            occasion,
            visit: self.visit(occasion),
            depends_on: None,
        }
    }

    fn visit(&self, occasion: Occasion) -> u32 {
        match occasion.condition {
            Some(index) => self.conditions[index].audience.visit,
            None => self.pages[occasion.questionnaire].audience.visit,
        }
    }

    /// A mistake is at the key `id`, which questions and scales both have.
    pub(super) fn add(&mut self, item: Item) -> Checked<()> {
        if is_of_a_game(&item.id, &item.measure, self.conditions)
            || !self.taken.insert(item.id.clone())
        {
            let problem = format!("the column `{}` is taken", item.id);
            let what = if item.is_derived() {
                "scale"
            } else {
                "question"
            };
            return Err(Mistake::new(
                QuestionKey::Id,
                problem,
                format!("Give this {what} another id."),
            ));
        }
        if self.all.len() == MAX_ITEMS {
            let problem = format!("a session would have over {MAX_ITEMS} answers");
            return Err(Mistake::new(QuestionKey::Id, problem, "Ask fewer."));
        }
        self.all.push(item);
        Ok(())
    }

    /// The item that a question's `show_if` names. It must be one that every order asks earlier.
    fn trigger(&self, question: &Question, occasion: Occasion) -> Checked<Option<String>> {
        let Some(show_if) = &question.show_if else {
            return Ok(None);
        };
        let visit = self.visit(occasion);
        let candidates = || {
            self.all
                .iter()
                .filter(|item| can_trigger(item, occasion, visit, self.pages))
        };
        // A page that is asked again has the question twice, and means its own.
        let item = candidates()
            .filter(|item| item.stem == show_if.question)
            .min_by_key(|item| {
                item.occasion != occasion || self.pages[occasion.questionnaire].repeats.is_none()
            })
            .ok_or_else(|| {
                let known = candidates().map(|item| item.stem.as_str());
                Mistake::unknown(
                    QuestionKey::ShowIf,
                    "earlier choice or scale",
                    &show_if.question,
                    known,
                )
            })?;
        counted(QuestionKey::ShowIf, show_if.answers.len(), 1, 30)?;
        for &code in &show_if.answers {
            has_code(QuestionKey::ShowIf, &item.question.domain, code)?;
        }
        Ok(Some(item.id.clone()))
    }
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

/// Whether an item that is written earlier can decide on a question of `occasion`, which is at `visit`.
fn can_trigger(item: &Item, occasion: Occasion, visit: u32, pages: &[Questionnaire]) -> bool {
    let when = |occasion: Occasion| pages[occasion.questionnaire].when;
    let same_time = (item.occasion.condition, item.occasion.game)
        == (occasion.condition, occasion.game)
        && when(item.occasion) == when(occasion);
    let asked_first = item.visit < visit
        || item.visit == visit && (when(item.occasion) == When::Start || same_time);
    asked_first
        && item.part == Part::Answer
        && item.question.kind != Kind::Grid
        && !item.question.domain.levels().is_empty()
}

impl Protocol {
    /// Whether one of its items tells of the person, and not of a game or of understanding.
    pub fn is_background(&self, item: &Item) -> bool {
        let occasions = &self.questionnaires[item.occasion.questionnaire].occasions;
        let is_of_condition = item.row.as_ref().is_some_and(|row| row.is_condition);
        !is_about_games(occasions) && !is_of_condition && !item.is_a_test() && !item.is_derived()
    }

    /// The items whose answers could decide whether `item` is shown.
    pub fn triggers_for(&self, item: &Item) -> Vec<&Item> {
        let earlier = self.items.iter().take_while(|other| other.id != item.id);
        earlier
            .filter(|other| can_trigger(other, item.occasion, item.visit, &self.questionnaires))
            .collect()
    }
}
