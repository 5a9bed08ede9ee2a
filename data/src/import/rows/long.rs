//! Long tables, in which a row is about one version or one question.

use super::Reader;
use crate::ParticipantCode;
use crate::import::cells::{Cell, is_blank};
use crate::import::field::{Field, Slot};
use crate::import::sheet::Row;
use crate::import::words::{counted, quoted, tidy};
use crate::import::{Matched, Place, Preview, Read};

impl<'a> Reader<'a> {
    /// Where the cell's value goes. In a long table, the rest of its row decides.
    pub(super) fn slot(
        &mut self,
        row: &'a Row,
        cell: &Cell<'_>,
        column: usize,
        field: &'a Field,
        code: &ParticipantCode,
        preview: &mut Preview,
    ) -> Read<Option<Slot>> {
        let protocol = self.matcher.protocol;
        let field = match (field, self.find(row, &Field::Question)) {
            (Field::Answer, Some(question)) => self.asked(&question, preview)?,
            _ => field,
        };
        let measure = match field {
            Field::Slot(slot) => return Ok(Some(*slot)),
            Field::Score => None,
            Field::Measure(measure) => Some(measure),
            _ => return Ok(None),
        };
        let condition = match self.find(row, &Field::Version) {
            Some(version) => version.version()?,
            None if protocol.conditions.len() == 1 => 0,
            None => {
                return Err(Place {
                    row: Some(self.top()),
                    ..cell.place.clone()
                }
                .says("no column says of which version")
                .into());
            }
        };
        let it = &protocol.conditions[condition];
        let slots: Vec<_> = match measure {
            None if it.task().is_some() && is_blank(cell.text) => return Ok(None),
            None if it.task().is_some() => {
                return Err(cell.refusal(
                    &format!("is a score for {}, which has no Tetris score", it.name),
                    [],
                ));
            }
            None if it.games == 1 => vec![Slot::Score { condition, game: 0 }],
            None => (1..=it.games)
                .map(|game| Slot::Score { condition, game })
                .collect(),
            Some(measure) => {
                let fits = |&index: &usize| {
                    let item = &protocol.items[index];
                    item.measure == *measure && item.condition.as_ref() == Some(&it.id)
                };
                (0..protocol.items.len())
                    .filter(fits)
                    .map(Slot::Item)
                    .collect()
            }
        };
        let earlier = self
            .games
            .entry((code.key(), condition, column, field))
            .and_modify(|rows| *rows += 1)
            .or_insert(0);
        match (&slots[..], slots.get(*earlier as usize)) {
            ([slot], _) | (_, Some(slot)) => Ok(Some(*slot)),
            _ if is_blank(cell.text) => Ok(None),
            ([], _) => Err(cell.refusal(
                &format!("answers what the study does not ask about {}", it.name),
                [],
            )),
            _ => Err(cell.refusal(
                &format!(
                    "is beyond the {} of {}",
                    counted(slots.len(), "game"),
                    it.name
                ),
                [],
            )),
        }
    }

    /// The field that the cell of a column of questions names.
    fn asked(&self, question: &Cell<'_>, preview: &mut Preview) -> Read<&'a Field> {
        let (text, matcher) = (tidy(question.text), self.matcher);
        match matcher.candidates(
            &matcher
                .map
                .meaning(&["question"], &text)
                .unwrap_or(text.clone()),
        ) {
            Some((how, targets))
                if targets.len() == 1 && matcher.targets[targets[0]].field.is_data() =>
            {
                let target = &matcher.targets[targets[0]];
                if how > Matched::Name {
                    preview.note(
                        question.place.clone(),
                        format!("{} read as `{}`", quoted(&text), target.id),
                    );
                }
                Ok(&target.field)
            }
            _ => Err(question.refusal(
                "is no question of the study. Give its id in a map, under `[values.question]`",
                [],
            )),
        }
    }
}
