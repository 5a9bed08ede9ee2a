//! What one cell says.

mod answer;
pub(super) mod number;
mod scale;

use super::columns::{Heading, Matcher};
use super::field::Slot;
use super::preview::Place;
use super::words::{is, key, quoted, tidy};
use super::{Decimal, Fix, Matched, Preview, Read, Remark};
use crate::protocol::{Answer, Domain, Item};
use crate::study::{Origin, SessionState};
use answer::scale;

const MAX_SCORE: f64 = 1e9;

/// How a whole sheet writes its values.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) decimal: Option<Decimal>,
    /// Whether it is our own export, which holds codes and medians.
    pub(super) is_export: bool,
}

pub(super) struct Cell<'a> {
    pub(super) text: &'a str,
    pub(super) place: Place,
    pub(super) heading: &'a Heading,
    pub(super) matcher: &'a Matcher<'a>,
    pub(super) style: Style,
}

/// Whether the text is empty or a usual sign for no value.
pub(super) fn is_blank(text: &str) -> bool {
    is("missing", text)
        && !text.contains('?')
        && (!key(text).is_empty() || tidy(text).chars().all(|c| "-–—.".contains(c)))
}

pub(super) fn flag(text: &str) -> Option<bool> {
    let is_one = number::largest(text)
        .filter(|number| [0.0, 1.0].contains(number))
        .map(|number| number == 1.0);
    is_one
        .or((is("yes", text) || key(text) == "x").then_some(true))
        .or(is("no", text).then_some(false))
}

impl Cell<'_> {
    /// The value for `slot`, or `None` if it is missing. Marks are 1 or 0, and an exclusion may be its reason.
    pub(super) fn value(&self, slot: Slot, preview: &mut Preview) -> Read<Option<Answer>> {
        let (map, text) = (self.matcher.map, tidy(self.text));
        let item = if let Slot::Item(index) = slot {
            Some(&self.matcher.protocol.items[index])
        } else {
            None
        };
        if slot == Slot::Origin {
            return self.origin(&text);
        } else if text.is_empty() || map.is_missing(&text) {
            return Ok(None);
        } else if item.is_some_and(|item| item.question.domain == Domain::Text) {
            return self.free_text(preview).map(Some);
        }
        let meant = match (slot, item) {
            (_, Some(item)) => map.meaning(&[&item.id, &item.measure, &item.question.id], &text),
            (Slot::Score { .. }, _) => map.meaning(&["score"], &text),
            _ => None,
        };
        let is_label = |item: &Item| scale(item).labelled(&text).is_some();
        if meant.as_deref() == Some("") {
            return Ok(None);
        } else if meant.is_none() && is_blank(&text) && !item.is_some_and(is_label) {
            preview.note(
                self.place.clone(),
                format!("{} read as no value", quoted(&text)),
            );
            return Ok(None);
        }
        let mark = flag(&text).map(|flag| Answer::Number(u8::from(flag).into()));
        Ok(Some(match (slot, item) {
            (_, Some(item)) => Answer::Number(self.answer(item, &text, meant, preview)?),
            (Slot::Score { game, .. }, _) => {
                Answer::Number(self.score(meant.as_ref().unwrap_or(&text), game, preview)?)
            }
            (Slot::State, _) => {
                let state = SessionState::ALL
                    .into_iter()
                    .find(|state| key(state.id()) == key(&text));
                let all = SessionState::ALL.map(SessionState::id).join(", ");
                Answer::Text(
                    state
                        .ok_or_else(|| self.refusal(&format!("is none of {all}"), []))?
                        .id()
                        .to_owned(),
                )
            }
            (Slot::Pilot, _) => mark.ok_or_else(|| self.refusal("is neither yes nor no", []))?,
            (Slot::Reason, _) => self.free_text(preview)?,
            (Slot::Excluded, _) => mark.map_or_else(|| self.free_text(preview), Ok)?,
            _ => Answer::Text(text),
        }))
    }

    /// The index of the condition that it names.
    pub(super) fn version(&self) -> Read<usize> {
        let text = tidy(self.text);
        let meant = self.matcher.map.meaning(&["version"], &text);
        self.matcher
            .condition(meant.as_ref().unwrap_or(&text))
            .ok_or_else(|| {
                let conditions = &self.matcher.protocol.conditions;
                let ids: Vec<_> = conditions
                    .iter()
                    .map(|condition| condition.id.as_str())
                    .collect();
                let fixes = conditions
                    .iter()
                    .filter(|_| !text.is_empty())
                    .map(|condition| Fix::Values {
                        field: "version".to_owned(),
                        pairs: vec![(text.clone(), condition.id.clone())],
                        label: format!("{} means {}", quoted(&text), condition.name),
                    });
                self.refusal(
                    &format!("is not one of the versions {}", ids.join(", ")),
                    fixes,
                )
            })
    }

    pub(super) fn refusal(&self, cause: &str, fixes: impl IntoIterator<Item = Fix>) -> Box<Remark> {
        let what = if self.text.trim().is_empty() {
            "an empty cell".to_owned()
        } else {
            quoted(self.text)
        };
        let doubt =
            (self.heading.matched > Matched::Name).then(|| Fix::Ignore(self.heading.name.clone()));
        self.place
            .clone()
            .says(format!("{what} {cause}"))
            .fixed_by(fixes.into_iter().chain(doubt))
            .into()
    }

    /// A number is declared missing in one field only: the 0 that is no rating is still a score.
    fn missing(&self, field: &str) -> Fix {
        let anywhere = Fix::Missing(tidy(self.text));
        match number::largest(self.text) {
            Some(_) => Fix::Values {
                field: field.to_owned(),
                pairs: vec![(tidy(self.text), String::new())],
                label: anywhere.label(),
            },
            None => anywhere,
        }
    }

    fn origin(&self, text: &str) -> Read<Option<Answer>> {
        let origin = match key(text).as_str() {
            "simulated" | "synthetic" | "invented" => Origin::Simulated,
            "played" | "imported" | "real" => Origin::Imported,
            _ => {
                let fix = Fix::Ignore(self.heading.name.clone());
                return Err(self.refusal("is none of played, imported, simulated", [fix]));
            }
        };
        Ok(Some(Answer::Text(origin.id().to_owned())))
    }

    fn free_text(&self, preview: &mut Preview) -> Read<Answer> {
        let text = self.text;
        if text.chars().count() > Answer::MAX_CHARS {
            return Err(self.refusal(
                &format!("is over the limit of {} characters", Answer::MAX_CHARS),
                [],
            ));
        }
        if ["NA", "NULL", "NaN", "-99"].contains(&text) && !self.style.is_export {
            let note = format!(
                "`{text}` kept as an answer. If it is none, give the map `{}`",
                Fix::Missing(text.to_owned())
            );
            preview.note(self.place.clone(), note);
        }
        Ok(Answer::Text(text.to_owned()))
    }

    fn number(&self, text: &str, what: &str, preview: &mut Preview) -> Read<f64> {
        let number = match (number::readings(text), self.style.decimal) {
            ([Some(point), Some(comma)], None) if point != comma => {
                let fixes = [Decimal::Point, Decimal::Comma].map(Fix::Decimal);
                return Err(self.refusal(&format!("could be {point} or {comma}"), fixes));
            }
            ([Some(point), Some(comma)], Some(decimal)) if point != comma => {
                if self.matcher.map.decimal.is_none() {
                    let note = format!(
                        "as its other numbers show, {}",
                        Fix::Decimal(decimal).label()
                    );
                    preview.note(Place::file(&self.place.file), note);
                }
                if decimal == Decimal::Point {
                    Some(point)
                } else {
                    Some(comma)
                }
            }
            ([point, comma], _) => point.or(comma),
        };
        number
            .ok_or_else(|| self.refusal(&format!("is not {what}"), [Fix::Missing(text.to_owned())]))
    }

    fn score(&self, text: &str, game: u32, preview: &mut Preview) -> Read<f64> {
        let score = self.number(text, "a score", preview)?;
        let is_median = self.style.is_export && game == 0 && score.fract() == 0.5;
        if (0.0..=MAX_SCORE).contains(&score) && (score.fract() == 0.0 || is_median) {
            return Ok(score);
        }
        Err(self.refusal(
            &format!("is not a score, which is a whole number from 0 to {MAX_SCORE}"),
            [self.missing("score")],
        ))
    }
}
