//! Reads and checks one `[[questionnaire.question]]`.

use serde::Deserialize;

use super::error::{Checked, Mistake, counted, filled, first_repeat, identifier, within};
use super::{Check, Condition, Domain, Kind, Level, Question, Row, ShowIf};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct QuestionFile {
    id: String,
    text: String,
    label: Option<String>,
    kind: Kind,
    required: Option<bool>,
    options: Option<Vec<String>>,
    codes: Option<Vec<i32>>,
    ordered: Option<bool>,
    min: Option<f64>,
    max: Option<f64>,
    low: Option<String>,
    high: Option<String>,
    whole: Option<bool>,
    conditions: Option<Vec<String>>,
    rows: Option<Vec<Row>>,
    pictures: Option<bool>,
    show_if: Option<ShowIf>,
    check: Option<Check>,
}

impl QuestionFile {
    pub(super) fn check(self, conditions: &[Condition]) -> Checked<Question> {
        identifier("id", &self.id)?;
        filled("text", &self.text)?;
        self.refuse_stray_keys()?;
        let domain = self.domain()?;
        if let Some(check) = &self.check {
            has_code("check", &domain, check.correct)?;
        }
        let rows = if self.kind == Kind::Grid {
            self.grid_rows(conditions)?
        } else {
            Vec::new()
        };
        Ok(Question {
            label: self.label.unwrap_or_else(|| self.id.replace('_', " ")),
            id: self.id,
            text: self.text,
            kind: self.kind,
            required: self.required.unwrap_or(self.kind != Kind::Text),
            domain,
            rows,
            pictures: self.pictures.unwrap_or(false),
            show_if: self.show_if,
            check: self.check,
        })
    }

    fn refuse_stray_keys(&self) -> Checked<()> {
        let (grid, choice) = (self.kind == Kind::Grid, self.kind == Kind::Choice);
        let labelled = choice || (grid || self.kind == Kind::Scale) && self.options.is_some();
        let numbered = !labelled && (grid || self.kind == Kind::Scale);
        let ranged = numbered || self.kind == Kind::Number;
        let keys = [
            ("options", self.options.is_some(), labelled),
            ("codes", self.codes.is_some(), labelled),
            ("ordered", self.ordered.is_some(), labelled),
            ("min", self.min.is_some(), ranged),
            ("max", self.max.is_some(), ranged),
            ("low", self.low.is_some(), numbered),
            ("high", self.high.is_some(), numbered),
            ("whole", self.whole.is_some(), self.kind == Kind::Number),
            ("conditions", self.conditions.is_some(), grid),
            (
                "rows",
                self.rows.is_some(),
                grid && self.conditions.is_none(),
            ),
            (
                "pictures",
                self.pictures.is_some(),
                grid && self.conditions.is_some(),
            ),
            ("check", self.check.is_some(), choice),
        ];
        match keys
            .into_iter()
            .find(|&(_, given, applies)| given && !applies)
        {
            Some((key, ..)) => Err(Mistake::new(
                key,
                format!("`{key}` has no meaning for this question"),
                "Remove it, or change `kind`.",
            )),
            None => Ok(()),
        }
    }

    fn domain(&self) -> Checked<Domain> {
        match (self.kind, &self.options) {
            (Kind::Text, _) => Ok(Domain::Text),
            (Kind::Number, _) => {
                let (min, max) = (self.min.unwrap_or(0.0), self.max.unwrap_or(1e6));
                within("min", min, -1e9, 1e9)?;
                within("max", max, min, 1e9)?;
                let whole = self.whole.unwrap_or(false);
                if whole && min.ceil() > max {
                    return Err(Mistake::new(
                        "max",
                        "no whole number lies between `min` and `max`",
                        "Widen the range.",
                    ));
                }
                Ok(Domain::Number { min, max, whole })
            }
            (_, Some(options)) => self.labelled_levels(options),
            (Kind::Choice, None) => Err(Mistake::new(
                "kind",
                "a choice has no options",
                "Add `options = [\"No\", \"Yes\"]`.",
            )),
            (Kind::Scale | Kind::Grid, None) => self.numbered_levels(),
        }
    }

    fn labelled_levels(&self, options: &[String]) -> Checked<Domain> {
        counted(
            "options",
            options.len(),
            2,
            if self.kind == Kind::Choice { 30 } else { 11 },
        )?;
        let codes = self
            .codes
            .clone()
            .unwrap_or_else(|| (1..).take(options.len()).collect());
        if codes.len() != options.len() || first_repeat(&codes).is_some() {
            let suggestion = format!("Give {} different whole numbers.", options.len());
            return Err(Mistake::new(
                "codes",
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
                "options",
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
            ordered: self.ordered.unwrap_or(self.kind != Kind::Choice),
        })
    }

    fn numbered_levels(&self) -> Checked<Domain> {
        let (min, max) = (self.min.unwrap_or(1.0), self.max.unwrap_or(5.0));
        within("min", min, -10.0, 10.0)?;
        within("max", max, min + 1.0, min + 10.0)?;
        if let Some((key, _)) = [("min", min), ("max", max)]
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
            counted("conditions", ids.len(), 1, conditions.len())?;
            let row = |condition: &Condition| Row {
                id: condition.id.clone(),
                text: condition.name.clone(),
                is_condition: true,
            };
            return ids
                .iter()
                .map(|id| find_condition(conditions, id).map(|index| row(&conditions[index])))
                .collect();
        }
        let suggestion =
            "Add `conditions = [...]`, or `rows = [{ id = \"...\", text = \"...\" }]`.";
        let rows = self
            .rows
            .clone()
            .ok_or_else(|| Mistake::new("kind", "a grid has no rows", suggestion))?;
        counted("rows", rows.len(), 1, 30)?;
        for (index, row) in rows.iter().enumerate() {
            identifier(&format!("rows.{index}.id"), &row.id)?;
        }
        Ok(rows)
    }
}

pub(super) fn find_condition(conditions: &[Condition], id: &str) -> Checked<usize> {
    let ids = || conditions.iter().map(|condition| condition.id.as_str());
    ids()
        .position(|known| known == id)
        .ok_or_else(|| Mistake::unknown("conditions", "condition", id, ids()))
}

pub(super) fn has_code(key: &str, domain: &Domain, code: i32) -> Checked<()> {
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
