//! Reads and checks one `[[questionnaire.question]]`.

use std::fmt::Display;

use super::keys::{Kind, QuestionFile, QuestionKey, RowKey};
use super::kinds::default_codes;
use super::occasion::{Occasion, is_about_games};
use super::schema::Named;
use super::{Condition, Domain, Level, Question, Row};
use crate::definition::{Checked, Mistake, counted, filled, first_repeat, identifier, within};

impl QuestionFile {
    pub(super) fn check(
        &self,
        conditions: &[Condition],
        occasions: &[Occasion],
    ) -> Checked<Question> {
        identifier(QuestionKey::Id, &self.id)?;
        filled(QuestionKey::Text, &self.text)?;
        self.refuse_stray_keys()?;
        let domain = self.domain()?;
        if let Some(check) = &self.check {
            has_code(QuestionKey::Check, &domain, check.correct)?;
        }
        let rows = if self.kind == Kind::Grid {
            self.grid_rows(conditions)?
        } else {
            Vec::new()
        };
        Ok(Question {
            id: self.id.clone(),
            text: self.text.clone(),
            label: self
                .label
                .clone()
                .unwrap_or_else(|| self.id.replace('_', " ")),
            kind: self.kind,
            required: self.required.unwrap_or(self.kind.is_required_by_default()),
            domain,
            rows,
            pictures: self.pictures(),
            show_if: self.show_if.clone(),
            check: self.check.clone(),
            safe_to_share: self.safe_to_share.unwrap_or(is_about_games(occasions)),
        })
    }

    fn refuse_stray_keys(&self) -> Checked<()> {
        for &key in QuestionKey::ALL {
            if self.has(key) && !self.kind.uses(key, |other| self.has(other)) {
                let problem = format!("`{key}` has no meaning for this question");
                return Err(Mistake::new(key, problem, "Remove it, or change `kind`."));
            }
        }
        Ok(())
    }

    fn range(&self) -> (f64, f64) {
        let (min, max) = self.kind.default_range();
        (self.min.unwrap_or(min), self.max.unwrap_or(max))
    }

    fn domain(&self) -> Checked<Domain> {
        match (self.kind, &self.options) {
            (Kind::Text, _) => Ok(Domain::Text),
            (Kind::Number, _) => {
                let (min, max) = self.range();
                within(QuestionKey::Min, min, -1e9, 1e9)?;
                within(QuestionKey::Max, max, min, 1e9)?;
                let whole = self.whole();
                if whole && min.ceil() > max {
                    return Err(Mistake::new(
                        QuestionKey::Max,
                        "no whole number lies between `min` and `max`",
                        "Widen the range.",
                    ));
                }
                Ok(Domain::Number { min, max, whole })
            }
            (Kind::Choice | Kind::Scale | Kind::Grid, Some(options)) => {
                self.labelled_levels(options)
            }
            (Kind::Choice, None) => Err(Mistake::new(
                QuestionKey::Kind,
                "a choice has no options",
                "Add `options = [\"No\", \"Yes\"]`.",
            )),
            (Kind::Scale | Kind::Grid, None) => self.numbered_levels(),
        }
    }

    fn labelled_levels(&self, options: &[String]) -> Checked<Domain> {
        counted(
            QuestionKey::Options,
            options.len(),
            2,
            if self.kind == Kind::Choice { 30 } else { 11 },
        )?;
        let codes = self
            .codes
            .clone()
            .unwrap_or_else(|| default_codes().take(options.len()).collect());
        if codes.len() != options.len() || first_repeat(&codes).is_some() {
            let suggestion = format!("Give {} different whole numbers.", options.len());
            return Err(Mistake::new(
                QuestionKey::Codes,
                "each option needs a code of its own",
                suggestion,
            ));
        }
        // The points of a scale show their numbers, so they may go without a label.
        let labels: Vec<_> = options
            .iter()
            .filter(|label| self.kind == Kind::Choice || !label.is_empty())
            .collect();
        if let Some(index) = first_repeat(&labels) {
            return Err(Mistake::new(
                QuestionKey::Options,
                format!("`{}` is offered twice", labels[index]),
                "Remove one.",
            ));
        }
        let levels = codes
            .into_iter()
            .zip(options)
            .map(|(code, label)| Level {
                code,
                label: label.clone(),
            })
            .collect();
        Ok(Domain::Levels {
            levels,
            ordered: self.ordered.unwrap_or(self.kind.is_ordered_by_default()),
        })
    }

    fn numbered_levels(&self) -> Checked<Domain> {
        let (min, max) = self.range();
        within(QuestionKey::Min, min, -10.0, 10.0)?;
        within(QuestionKey::Max, max, min + 1.0, min + 10.0)?;
        if let Some((key, _)) = [(QuestionKey::Min, min), (QuestionKey::Max, max)]
            .into_iter()
            .find(|(_, end)| end.fract() != 0.0)
        {
            return Err(Mistake::new(
                key,
                "a scale has whole points",
                "Use a whole number, or `kind = \"number\"`.",
            ));
        }
        let (min, max) = (min as i32, max as i32);
        let label = |code| match code {
            _ if code == min => self.low.clone(),
            _ if code == max => self.high.clone(),
            _ => None,
        };
        let levels = (min..=max)
            .map(|code| Level {
                code,
                label: label(code).unwrap_or_default(),
            })
            .collect();
        Ok(Domain::Levels {
            levels,
            ordered: true,
        })
    }

    fn grid_rows(&self, conditions: &[Condition]) -> Checked<Vec<Row>> {
        if let Some(ids) = &self.conditions {
            counted(QuestionKey::Conditions, ids.len(), 1, conditions.len())?;
            let row = |condition: &Condition| Row {
                id: condition.id.clone(),
                text: condition.name.clone(),
                is_condition: true,
            };
            return ids
                .iter()
                .map(|id| {
                    find_condition(QuestionKey::Conditions, conditions, id)
                        .map(|index| row(&conditions[index]))
                })
                .collect();
        }
        let suggestion =
            "Add `conditions = [...]`, or `rows = [{ id = \"...\", text = \"...\" }]`.";
        let rows = self
            .rows
            .as_ref()
            .ok_or_else(|| Mistake::new(QuestionKey::Kind, "a grid has no rows", suggestion))?;
        counted(QuestionKey::Rows, rows.len(), 1, 30)?;
        for (index, row) in rows.iter().enumerate() {
            identifier(RowKey::Id, &row.id)
                .map_err(|mistake| mistake.in_entry(QuestionKey::Rows, index))?;
        }
        let rows = rows.iter().map(|row| Row {
            id: row.id.clone(),
            text: row.text.clone(),
            is_condition: false,
        });
        Ok(rows.collect())
    }
}

pub(super) fn find_condition(
    key: impl Display,
    conditions: &[Condition],
    id: &str,
) -> Checked<usize> {
    let ids = || conditions.iter().map(|condition| condition.id.as_str());
    ids()
        .position(|known| known == id)
        .ok_or_else(|| Mistake::unknown(key, "condition", id, ids()))
}

pub(super) fn has_code(key: QuestionKey, domain: &Domain, code: i32) -> Checked<()> {
    if domain.levels().iter().any(|level| level.code == code) {
        return Ok(());
    }
    let codes: Vec<_> = domain
        .levels()
        .iter()
        .map(|level| format!("{} {}", level.code, level.label).trim().to_owned())
        .collect();
    Err(Mistake::new(
        key,
        format!("no answer has the code {code}"),
        format!("The codes are: {}.", codes.join(", ")),
    ))
}
