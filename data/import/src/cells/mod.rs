//! What one cell says. Every cell goes the same way: [`Cell::content`] applies the map and sets aside what is no
//! value, and what is left must fit its slot, or is asked about.

mod conventions;
mod level;
mod mark;
mod options;
mod quantity;

use std::cell::RefCell;

pub(super) use conventions::Conventions;
use study::protocol::{Answer, Domain, Item};

use crate::OrProblem;
use crate::columns::Layout;
use crate::field::Slot;
use crate::fix::{Fix, RowChoice};
use crate::parts::is_box;
use crate::preview::{Matched, Place, Preview, Remark};
use crate::scale::Scale;
use crate::sheet::{Kind, Row};
use crate::words::{quoted, tidy};
use crate::{number, signs};

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub(super) layout: &'a Layout<'a>,
    pub(super) conventions: &'a Conventions<'a>,
    pub(super) preview: &'a RefCell<Preview>,
    pub(super) row: Row<'a>,
    pub(super) column: usize,
    /// Whose row it is.
    pub(super) code: &'a str,
    /// The question's wording, where that is in the row and not in the heading.
    pub(super) question: Option<&'a str>,
}

pub(super) type Values = Vec<(Slot, Answer)>;

/// What a cell stands for, once the map has had its say.
struct Content {
    text: String,
    /// Whether the map gave it, which leaves no doubt.
    is_mapped: bool,
}

impl<'a> Cell<'a> {
    pub(super) fn text(&self) -> &'a str {
        self.row.cell(self.column)
    }

    pub(super) fn place(&self) -> Place {
        self.row.place().column(self.heading())
    }

    fn heading(&self) -> &'a str {
        &self.layout.headings[self.column].name
    }

    fn matched(&self) -> Matched {
        self.layout.headings[self.column].matched
    }

    pub(super) fn note(&self, place: Place, text: impl Into<String>) {
        self.preview.borrow_mut().note(place, text);
    }

    /// Where what holds for the whole column is said.
    fn column_place(&self) -> Place {
        Place::file(&self.layout.sheet.name).column(self.heading())
    }

    fn note_numbering(&self, scale: Scale<'_>) {
        let text = format!("numbers read as {}", scale.in_words());
        self.note(self.column_place(), text);
    }

    fn scale(&self, item: &Item) -> Scale<'a> {
        self.layout.matcher.scale(item)
    }

    /// What it says, read as `slot`. That is nothing if the value is missing, and more if it stands for several.
    pub(super) fn values(&self, slot: Slot) -> OrProblem<Values> {
        let value = match slot {
            Slot::Item(index) | Slot::List(index) => return self.answers(slot, index),
            Slot::Score { condition, game } => self.score(condition, game)?,
            _ => self.mark(slot)?,
        };
        Ok(Vec::from_iter(value.map(|value| (slot, value))))
    }

    /// `index` is that of the slot's item.
    fn answers(&self, slot: Slot, index: usize) -> OrProblem<Values> {
        let item = &self.layout.matcher.protocol.items[index];
        let domain = &item.question.domain;
        let is_label = |text: &str| self.scale(item).labelled(text).is_some();
        let Some(content) = self.content(&fields_of(item), *domain == Domain::Text, is_label)?
        else {
            return Ok(Vec::new());
        };
        if let Some(declined) = self.declined(index, &content.text) {
            return Ok(vec![(declined, Answer::Number(1.0))]);
        }
        let answer = match (slot, domain) {
            (Slot::List(_), _) => return self.list(index, &content),
            _ if is_box(item) => return self.tick(index, &content),
            (_, Domain::Text) => self.free_text(&item.id, content),
            (_, Domain::Number { .. }) => self.quantity(item, &content).map(Answer::Number),
            (_, Domain::Levels { .. }) => self
                .level(item, &content)
                .map(|it| Answer::Number(it.into())),
        };
        match answer {
            Ok(answer) => Ok(vec![(slot, answer)]),
            Err(problem) => self.no_option(index, self.text(), problem),
        }
    }

    /// `None` if it is certainly no value, which a label never is. `fields` are the map's names for what it is read as.
    fn content(
        &self,
        fields: &[&str],
        is_text: bool,
        is_label: impl Fn(&str) -> bool,
    ) -> OrProblem<Option<Content>> {
        let map = self.layout.matcher.map;

        let text = match self.row.kind(self.column) {
            Kind::Number(number) if !is_text => number::spelled(number),
            _ => tidy(self.text()),
        };
        if let Some(text) = map.meaning(fields, &text) {
            let is_mapped = true;
            return Ok((!text.is_empty()).then_some(Content { text, is_mapped }));
        }
        if text.is_empty() || map.is_missing(&text) {
            return Ok(None);
        }

        // Someone may well answer `N/A` or `-` in their own words.
        let is_missing = match is_text {
            _ if self.conventions.is_export && is_text => false,
            true => signs::is_error(&text) || self.conventions.writes_for_missing(&text),
            false => signs::is_blank(&text) && !is_label(&text),
        };
        if is_missing {
            self.note(self.place(), format!("{} read as no value", quoted(&text)));
            return Ok(None);
        }
        if !is_text && signs::is_error(&text) {
            let cause = "is the error of a formula, whose value is lost";
            return Err(self.refusal(cause, [Fix::Missing(text)]));
        }
        let is_mapped = false;
        Ok(Some(Content { text, is_mapped }))
    }

    /// The same for a field that is no free text and has no labels.
    fn closed_content(&self, fields: &[&str]) -> OrProblem<Option<Content>> {
        self.content(fields, false, |_| false)
    }

    fn free_text(&self, field: &str, content: Content) -> OrProblem<Answer> {
        let is_doubtful = signs::is_written_for_missing(&content.text)
            || signs::missing_code(&content.text).is_some();
        let text = if content.is_mapped {
            content.text
        } else if is_doubtful && !self.conventions.is_export {
            return Err(self.perhaps_missing(field, &content.text, "an answer"));
        } else {
            self.text().to_owned()
        };
        if text.chars().count() > Answer::MAX_CHARS {
            let cause = format!("is over the limit of {} characters", Answer::MAX_CHARS);
            return Err(self.refusal(&cause, []));
        }
        Ok(Answer::Text(text))
    }

    /// `cause` continues a sentence about the cell. Skipping its row is always one answer.
    pub(super) fn refusal(&self, cause: &str, fixes: impl IntoIterator<Item = Fix>) -> Box<Remark> {
        let what = if self.text().trim().is_empty() {
            "an empty cell".to_owned()
        } else {
            quoted(self.text())
        };
        self.problem(format!("{what} {cause}"), fixes)
    }

    fn problem(&self, text: String, fixes: impl IntoIterator<Item = Fix>) -> Box<Remark> {
        let mut fixes: Vec<_> = fixes.into_iter().collect();
        if self.matched() > Matched::Name && !fixes.contains(&self.ignoring()) {
            fixes.push(self.ignoring());
        }
        fixes.push(self.row.fix(RowChoice::Skip, self.code));
        self.place().says(text).fixed_by(fixes).into()
    }

    fn ignoring(&self) -> Fix {
        Fix::Ignore(self.heading().to_owned())
    }

    fn perhaps_missing(&self, field: &str, text: &str, what: &str) -> Box<Remark> {
        let label = format!("{} is {what}", quoted(text));
        let fixes = [missing(field, text), Fix::meaning(field, text, text, label)];
        self.refusal("is a usual code for a missing value", fixes)
    }
}

/// What a map may call the item, the narrowest first.
fn fields_of(item: &Item) -> [&str; 3] {
    [&item.id, &item.measure, &item.question.id]
}

/// A number is declared missing in one field only: the 0 that is no rating is still a score.
pub(super) fn missing(field: &str, text: &str) -> Fix {
    let anywhere = Fix::Missing(text.to_owned());
    if number::is_number(text) {
        Fix::meaning(field, text, "", anywhere.label())
    } else {
        anywhere
    }
}
