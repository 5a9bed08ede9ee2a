//! Long tables, in which a row is about one version or one question.

use std::collections::BTreeMap;

use study::ParticipantCode;

use super::TableReader;
use crate::OrProblem;
use crate::cells::Cell;
use crate::columns::DERIVED;
use crate::field::{Field, Slot, slots_of_measure};
use crate::fix::Fix;
use crate::preview::Matched;
use crate::words::{counted, quoted, tidy};

/// What recurs from row to row.
#[derive(Default)]
pub(super) struct Repeats {
    /// Where a condition has several games: by code, column and first slot, the rows so far.
    games: BTreeMap<(String, usize, Slot), usize>,
    /// The targets that each question's wording fits.
    questions: BTreeMap<String, Option<(Matched, Vec<usize>)>>,
}

impl<'a> TableReader<'a> {
    /// Where the cell's value goes. In a long table, the rest of its row decides.
    pub(super) fn slot(
        &self,
        cell: &mut Cell<'_>,
        field: &Field,
        code: &ParticipantCode,
    ) -> OrProblem<Option<Slot>> {
        // Without a value, it does not matter what the row is about.
        let is_blank = field.is_data() && self.is_blank(cell.text());
        let field = match field {
            Field::Answer => match self.asked(cell) {
                Ok(Some(field)) => field,
                Err(problem) if !is_blank => return Err(problem),
                _ => return Ok(None),
            },
            _ => field,
        };
        let slots = match field {
            Field::Slot(slot) => return Ok(Some(*slot)),
            Field::Score | Field::Measure(_) => self.slots(cell, field),
            _ => return Ok(None),
        };
        let slot = slots.and_then(|slots| {
            let [first, _, ..] = slots[..] else {
                return Ok(slots.first().copied());
            };
            let key = (code.key(), cell.column, first);
            let mut repeats = self.repeats.borrow_mut();
            let rows = repeats.games.entry(key).or_default();
            *rows += 1;
            let beyond = || {
                let games = counted(slots.len(), "game");
                cell.refusal(&format!("is beyond the {games} of this version"), [])
            };
            slots.get(*rows - 1).copied().map(Some).ok_or_else(beyond)
        });
        if is_blank { slot.or(Ok(None)) } else { slot }
    }

    /// The field's slots in the row's version: one, or one for each game.
    fn slots(&self, cell: &Cell<'_>, field: &Field) -> OrProblem<Vec<Slot>> {
        let protocol = self.layout.matcher.protocol;
        let condition = match self.columns(&Field::Version).next() {
            Some(column) => Cell { column, ..*cell }.version()?,
            None => self.layout.version.ok_or_else(|| {
                cell.refusal(
                    "needs a version, which no column gives",
                    self.layout.versions(),
                )
            })?,
        };
        let about = &protocol.conditions[condition];
        let slots: Vec<_> = match field {
            Field::Measure(measure) => slots_of_measure(protocol, measure, condition),
            _ if about.task().is_some() => Vec::new(),
            _ if about.games == 1 => vec![Slot::Score { condition, game: 0 }],
            _ => (1..=about.games)
                .map(|game| Slot::Score { condition, game })
                .collect(),
        };
        if slots.is_empty() {
            return self.without_slot(cell, field, &about.name);
        }
        Ok(slots)
    }

    /// A value that the study has no place for is asked about, unless the map says to leave such out.
    fn without_slot(&self, cell: &Cell<'_>, field: &Field, version: &str) -> OrProblem<Vec<Slot>> {
        let (cause, id) = match field {
            Field::Measure(measure) => ("answers what the study does not ask about", &**measure),
            _ => ("is a score, of which the study has none for", "score"),
        };
        let meant = self.layout.matcher.map.meaning(&[id], version);
        if meant.is_some_and(|meant| meant.is_empty()) {
            return Ok(Vec::new());
        }
        let fix = Fix::meaning(id, version, "", format!("Leave out {id} for {version}"));
        Err(cell.refusal(&format!("{cause} {version}"), [fix]))
    }

    /// The field that the row's question names, whose wording `answer` is then given. `None` if the map leaves it out.
    fn asked(&self, answer: &mut Cell<'_>) -> OrProblem<Option<&'a Field>> {
        let matcher = self.layout.matcher;
        let Some(column) = self.columns(&Field::Question).next() else {
            return Ok(None);
        };
        let question = Cell { column, ..*answer };
        let text = tidy(question.text());
        let meant = matcher.map.meaning(&["question"], &text);
        if meant.as_deref() == Some("") {
            return Ok(None);
        }
        if meant.is_none() && !matcher.knows(&text) && matcher.is_derived(&text, Matched::Wording) {
            self.note(question.place(), format!("{} {DERIVED}", quoted(&text)));
            return Ok(None);
        }
        answer.question = meant.is_none().then(|| question.text());
        let mut repeats = self.repeats.borrow_mut();
        let known = repeats.questions.entry(meant.unwrap_or(text.clone()));
        let found = known.or_insert_with_key(|wording| matcher.candidates(wording));
        if let Some((how, targets)) = found
            && let [target] = targets[..]
            && matcher.targets[target].field.is_data()
        {
            let target = &matcher.targets[target];
            if *how > Matched::Name {
                let note = format!("{} read as `{}`", quoted(&text), target.id);
                self.note(question.place(), note);
            }
            return Ok(Some(&target.field));
        }
        let means = |id: &str, what: String| Fix::meaning("question", &text, id, what);
        let slots = matcher
            .targets
            .iter()
            .filter(|it| it.field.is_data() && it.field != Field::Answer);
        let fixes = slots.map(|it| means(&it.id, format!("{} is {}", quoted(&text), it.label)));
        let leave_out = means("", format!("Do not read {}", quoted(&text)));
        Err(question.refusal(
            "is no question of the study",
            [leave_out].into_iter().chain(fixes),
        ))
    }
}
