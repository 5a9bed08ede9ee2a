//! What an import would do, and all that its user should know of how the files were read.

use std::fmt;

use super::fix::Fix;
use super::words::{counted, quoted};

const MAX_REMARKS: usize = 200;
/// The most rows that one entry of a map is offered for.
const MAX_ROWS_IN_FIX: usize = 1_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preview {
    pub tables: Vec<Table>,
    /// Readings that are not obvious, and what was skipped.
    pub notes: Vec<Remark>,
    /// With any of these, nothing is imported.
    pub problems: Vec<Remark>,
    pub tally: Tally,
}

/// A file, or one sheet of a workbook.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub name: String,
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// What a map calls it. No two in a table have the same.
    pub heading: String,
    /// The id of the [`Target`](super::Target) that it is read as, and why.
    pub read_as: Option<(String, Matched)>,
    pub first_values: Vec<String>,
}

/// On what a column was matched, from the surest down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Matched {
    Map,
    Id,
    Name,
    Wording,
    Values,
}

impl Matched {
    pub fn label(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Id => "id",
            Self::Name => "name",
            Self::Wording => "similar wording",
            Self::Values => "its values",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// People who are new to the study.
    pub added: usize,
    /// People in the study who gain values.
    pub completed: usize,
    pub unchanged: usize,
    pub withdrawn: usize,
    /// People who are stored apart from someone with their code, and do not count until that is settled.
    pub held_back: usize,
    /// Refusals of consent that are new to the study.
    pub refused: usize,
    /// Those of `added` and `completed` who fail the screening, so that none of their values is kept.
    pub screened_out: usize,
    /// Earlier imported values that give way.
    pub replaced: usize,
    /// Those of `added` who are invented.
    pub simulated: usize,
    pub scores: usize,
    pub answers: usize,
}

/// Rows count from 1 at the top of the file, as in a spreadsheet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    pub row: Option<usize>,
    pub column: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub place: Place,
    pub text: String,
    /// Entries of a map, any one of which would settle it.
    pub fixes: Vec<Fix>,
    /// On how many further rows the same holds.
    pub repeats: usize,
}

impl Preview {
    pub fn changes_something(&self) -> bool {
        self.tally.added + self.tally.completed + self.tally.held_back + self.tally.refused > 0
    }

    pub(super) fn note(&mut self, place: Place, text: impl Into<String>) {
        add(&mut self.notes, place.says(text));
    }

    pub(super) fn problem(&mut self, place: Place, text: impl Into<String>) {
        self.refuse(place.says(text));
    }

    pub(super) fn refuse(&mut self, problem: Remark) {
        add(&mut self.problems, problem);
    }
}

fn add(remarks: &mut Vec<Remark>, new: Remark) {
    let new = if remarks.len() < MAX_REMARKS {
        new
    } else {
        Place::default().says("more are not listed")
    };
    let is_same = |known: &&mut Remark| {
        (&known.text, &known.place.column, &known.place.file)
            == (&new.text, &new.place.column, &new.place.file)
    };
    match remarks.iter_mut().find(is_same) {
        Some(known) if known.place.row == new.place.row => {}
        Some(known) => {
            known.repeats += 1;
            if known.repeats < MAX_ROWS_IN_FIX {
                new.fixes
                    .iter()
                    .for_each(|fix| offer_for_all(&mut known.fixes, fix));
            }
        }
        None => remarks.push(new),
    }
}

/// Beside the choice about a remark's first row, offers the same about all its rows.
fn offer_for_all(fixes: &mut Vec<Fix>, further: &Fix) {
    let mut alike =
        (0..fixes.len()).filter_map(|index| Some((index, fixes[index].joined(further)?)));
    match (alike.next(), alike.next_back()) {
        (_, Some((last, all))) => fixes[last] = all,
        (Some((_, both)), None) => fixes.push(both),
        (None, None) => {}
    }
}

impl Place {
    pub(super) fn file(name: &str) -> Self {
        Self {
            file: name.to_owned(),
            ..Self::default()
        }
    }

    pub(super) fn row(self, row: usize) -> Self {
        Self {
            row: Some(row),
            ..self
        }
    }

    pub(super) fn column(self, heading: &str) -> Self {
        Self {
            column: Some(heading.to_owned()),
            ..self
        }
    }

    pub(super) fn says(self, text: impl Into<String>) -> Remark {
        Remark {
            place: self,
            text: text.into(),
            fixes: Vec::new(),
            repeats: 0,
        }
    }
}

impl Remark {
    pub(super) fn fixed_by(self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        Self {
            fixes: fixes.into_iter().collect(),
            ..self
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.row
            .iter()
            .try_for_each(|row| write!(f, ", row {row}"))?;
        self.column
            .iter()
            .try_for_each(|column| write!(f, ", column {}", quoted(column)))
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.place.file.is_empty() {
            write!(f, "{}: ", self.place)?;
        }
        f.write_str(self.text.trim_end_matches('.'))?;
        if self.repeats > 0 {
            write!(f, " (and {})", counted(self.repeats, "more row"))?;
        }
        f.write_str(".")
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scores = counted(self.scores, "score");
        let answers = counted(self.answers, "answer");
        write!(
            f,
            "{}, {scores} and {answers}",
            counted(self.added, "new participant")
        )?;
        let rest = [
            (self.simulated, "simulated"),
            (self.completed, "in the study already and added to"),
            (self.unchanged, "in the study already and unchanged"),
            (self.withdrawn, "withdrawn and skipped"),
            (self.held_back, "held back"),
            (self.refused, "refused consent"),
            (self.screened_out, "screened out"),
            (self.replaced, "of the values in place of earlier ones"),
        ];
        let rest: Vec<_> = rest
            .iter()
            .filter(|(n, _)| *n > 0)
            .map(|(n, what)| format!("{n} {what}"))
            .collect();
        if rest.is_empty() {
            Ok(())
        } else {
            write!(f, " ({})", rest.join("; "))
        }
    }
}
