//! A cell as a score, or as the answer to a question that asks for a number.

use study::protocol::{self, Answer, Domain, Item};

use super::{Cell, Content, missing};
use crate::OrProblem;
use crate::fix::Fix;
use crate::number::{self, Decimal};
use crate::preview::{Matched, Place};
use crate::sheet::Kind;

const MAX_SCORE: f64 = 1e9;

impl Cell<'_> {
    pub(super) fn score(&self, condition: usize, game: u32) -> OrProblem<Option<Answer>> {
        let conditions = &self.layout.matcher.protocol.conditions;
        let id = format!("score_{}", conditions[condition].id);
        let Some(content) = self.closed_content(&[&id, "score"])? else {
            return Ok(None);
        };
        let score = self.number("score", &content, "a score")?;
        let is_median = self.conventions.is_export && game == 0 && score.fract() == 0.5;
        if !(0.0..=MAX_SCORE).contains(&score) || score.fract() != 0.0 && !is_median {
            let cause = format!("is not a score, which is a whole number from 0 to {MAX_SCORE}");
            return Err(self.refusal(&cause, [missing("score", &content.text)]));
        }
        self.check_stands_in("score", &content, "a score")?;
        Ok(Some(Answer::Number(score)))
    }

    pub(super) fn quantity(&self, item: &Item, content: &Content) -> OrProblem<f64> {
        let field = &item.question.id;
        let number = self.number(field, content, "a number")?;
        if let Domain::Number { min, max, whole } = item.question.domain {
            if !item.question.domain.allows(&Answer::Number(number)) {
                let kind = if whole { "whole number" } else { "number" };
                let cause = format!("is not a {kind} from {min} to {max}");
                return Err(self.refusal(&cause, [missing(field, &content.text)]));
            }
            if self.matched() != Matched::Map
                && let Some(contradiction) = self.contradiction(item)
            {
                let text = format!("{contradiction}, but the study asks for {min} to {max}");
                let all_the_same = self.layout.confirming(self.column);
                return Err(self.problem(text, all_the_same.into_iter().chain([self.ignoring()])));
            }
        }
        // A slider rests on 99 as readily as on 98.
        if item.question.kind != protocol::Kind::Slider {
            self.check_stands_in(field, content, "an answer")?;
        }
        Ok(number)
    }

    /// Asks about a number such as 999, which may stand in for a missing one.
    fn check_stands_in(&self, field: &str, content: &Content, what: &str) -> OrProblem<()> {
        if !content.is_mapped && self.conventions.stands_out(self.column, &content.text) {
            return Err(self.perhaps_missing(field, &content.text, what));
        }
        Ok(())
    }

    fn number(&self, field: &str, content: &Content, what: &str) -> OrProblem<f64> {
        let is_moment = self.row.kind(self.column) == Kind::Moment && !content.is_mapped;
        match number::readings(&content.text) {
            [Some(point), Some(comma)] if point != comma && !is_moment => {
                let Some(decimal) = self.conventions.decimal else {
                    let fixes = [Decimal::Point, Decimal::Comma].map(Fix::Decimal);
                    return Err(self.refusal(&format!("could be {point} or {comma}"), fixes));
                };
                if self.layout.matcher.map.decimal.is_none() {
                    let note = format!(
                        "as its other numbers show, {}",
                        Fix::Decimal(decimal).label()
                    );
                    self.note(Place::file(&self.layout.sheet.name), note);
                }
                Ok(match decimal {
                    Decimal::Point => point,
                    Decimal::Comma => comma,
                })
            }
            [Some(number), _] | [_, Some(number)] if !is_moment => Ok(number),
            _ => Err(self.refusal(&format!("is not {what}"), [missing(field, &content.text)])),
        }
    }
}
