//! Reads and checks one `[[questionnaire.question]]`.

use std::fmt::Display;

use super::keys::{Consequence, Expect, ExpectKey, Kind, QuestionFile, QuestionKey, RowKey};
use super::kinds::default_codes;
use super::occasion::{Occasion, is_about_games};
use super::schema::Named;
use super::{Condition, Domain, Level, Question, Row};
use crate::definition::{Checked, Mistake, counted, filled, first_repeat, identifier, within};

impl QuestionFile {
    /// `suffix` is its page's.
    pub(super) fn check(
        &self,
        suffix: Option<&str>,
        conditions: &[Condition],
        occasions: &[Occasion],
    ) -> Checked<Question> {
        identifier(QuestionKey::Id, &self.id)?;
        filled(QuestionKey::Text, &self.text)?;
        self.refuse_stray_keys()?;
        let mut domain = self.domain()?;
        self.check_codes(&domain)?;
        let required = self.required.unwrap_or(self.kind.is_required_by_default());
        if let Some(expect) = &self.expect {
            check_expectation(expect, &domain, required)
                .map_err(|mistake| mistake.under(QuestionKey::Expect))?;
        }
        let rows = match self.kind {
            Kind::Grid => self.grid_rows(conditions)?,
            Kind::Several => boxes(&std::mem::replace(&mut domain, Domain::yes_or_no()))?,
            _ => Vec::new(),
        };
        let label = self
            .label
            .clone()
            .unwrap_or_else(|| self.id.replace('_', " "));
        let (id, label) = with_suffix(&self.id, &label, suffix);
        let is_numbered = matches!(self.kind, Kind::Scale | Kind::Grid) && self.options.is_none();
        Ok(Question {
            id,
            written_id: self.id.clone(),
            text: self.text.clone(),
            label,
            kind: self.kind,
            required,
            may_decline: self.may_decline(),
            domain,
            first_point: if is_numbered {
                self.range().0 as i32
            } else {
                1
            },
            ends: [&self.low, &self.high].map(|end| end.clone().unwrap_or_default()),
            rows,
            pictures: self.pictures(),
            other: self.other,
            shuffle: self.shuffle(),
            show_if: self.show_if.clone(),
            check: self.check.clone(),
            correct: self.correct,
            expect: self.expect.clone(),
            safe_to_share: self.safe_to_share.unwrap_or(is_about_games(occasions)),
        })
    }

    fn check_codes(&self, domain: &Domain) -> Checked<()> {
        let named = [
            (QuestionKey::Check, self.check.as_ref().map(|it| it.correct)),
            (QuestionKey::Correct, self.correct),
            (QuestionKey::Other, self.other),
        ];
        for (key, code) in named {
            code.map_or(Ok(()), |code| has_code(key, domain, code))?;
        }
        Ok(())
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
            (Kind::Slider, _) => {
                let (min, max) = self.whole_range(1000.0)?;
                Ok(Domain::Number {
                    min,
                    max,
                    whole: true,
                })
            }
            (Kind::Choice | Kind::Several | Kind::Scale | Kind::Grid, Some(options)) => {
                self.labelled_levels(options)
            }
            (Kind::Choice | Kind::Several, None) => Err(Mistake::new(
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
            if self.kind.is_a_list() { 30 } else { 11 },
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
            .filter(|label| self.kind.is_a_list() || !label.is_empty())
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

    /// A range that starts within `most` of zero, and is at most that long.
    fn whole_range(&self, most: f64) -> Checked<(f64, f64)> {
        let (min, max) = self.range();
        within(QuestionKey::Min, min, -most, most)?;
        within(QuestionKey::Max, max, min + 1.0, min + most)?;
        if let Some((key, _)) = [(QuestionKey::Min, min), (QuestionKey::Max, max)]
            .into_iter()
            .find(|(_, end)| end.fract() != 0.0)
        {
            return Err(Mistake::new(
                key,
                "a scale has whole points",
                "Use a whole number, or a question of the kind `number`.",
            ));
        }
        Ok((min, max))
    }

    fn numbered_levels(&self) -> Checked<Domain> {
        let (min, max) = self.whole_range(10.0)?;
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

/// An id and a label as they are on a page with this suffix.
pub(super) fn with_suffix(id: &str, label: &str, suffix: Option<&str>) -> (String, String) {
    match suffix {
        Some(suffix) => (
            format!("{id}_{suffix}"),
            format!("{label} ({})", suffix.replace('_', " ")),
        ),
        None => (id.to_owned(), label.to_owned()),
    }
}

/// Each option of which several can be ticked is a row of its own, and its code names its column.
fn boxes(options: &Domain) -> Checked<Vec<Row>> {
    let row = |level: &Level| {
        within(QuestionKey::Codes, level.code, 0, i32::MAX)?;
        filled(QuestionKey::Options, &level.label)?;
        Ok(Row {
            id: level.code.to_string(),
            text: level.label.clone(),
            is_condition: false,
        })
    };
    options.levels().iter().map(row).collect()
}

fn check_expectation(expect: &Expect, domain: &Domain, required: bool) -> Checked<()> {
    if expect.otherwise == Consequence::ScreenOut && !required {
        return Err(Mistake::new(
            ExpectKey::Otherwise,
            "a screening question must need an answer",
            "Make it required.",
        ));
    }
    let has_bounds = expect.min.is_some() || expect.max.is_some();
    match (domain, &expect.answers) {
        (&Domain::Number { min, max, .. }, None) if has_bounds => {
            let least = expect.min.unwrap_or(min);
            within(ExpectKey::Min, least, min, max)?;
            within(ExpectKey::Max, expect.max.unwrap_or(max), least, max)
        }
        (Domain::Number { .. }, _) => Err(Mistake::new(
            ExpectKey::Min,
            "it does not say which numbers pass",
            "Give only the least that passes, the most, or both.",
        )),
        (_, Some(codes)) if !has_bounds => {
            counted(ExpectKey::Answers, codes.len(), 1, 30)?;
            codes
                .iter()
                .try_for_each(|&code| has_code(ExpectKey::Answers, domain, code))
        }
        _ => Err(Mistake::new(
            ExpectKey::Answers,
            "it does not say which options pass",
            "Name only the answers that pass.",
        )),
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

pub(super) fn has_code(key: impl Display, domain: &Domain, code: i32) -> Checked<()> {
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
