//! Finding the headings, which may lie below a title and take up two rows.

use std::collections::{BTreeMap, BTreeSet};

use super::{Heading, Layout, Matcher};
use crate::import::Matched;
use crate::import::sheet::{Row, Sheet};
use crate::import::words::{is, key, tidy};

const MAX_TITLE_ROWS: usize = 30;
/// The index of the participant's code among the targets.
pub(super) const CODE: usize = 0;

impl Layout {
    /// The reading of the first rows that recognises the most. Of equals, the first and shortest.
    pub(in crate::import) fn find(sheet: &Sheet, matcher: &Matcher<'_>) -> Self {
        let rows = &sheet.rows;
        let mut best = Self::of_one(rows, 0, matcher);
        for top in 0..rows.len().min(MAX_TITLE_ROWS) {
            // What follows good headings is data, whatever it says.
            if best.has_codes() && best.merit().1 > 1 && top > best.top + 2 {
                break;
            }
            if rows.get(top + 2).is_some_and(is_import_ids) {
                return Self::of_qualtrics(rows, top, matcher);
            }
            for layout in [
                Some(Self::of_one(rows, top, matcher)),
                Self::of_two(rows, top, matcher),
            ]
            .into_iter()
            .flatten()
            {
                if layout.merit() > best.merit() {
                    best = layout;
                }
            }
        }
        best
    }

    pub(in crate::import) fn has_codes(&self) -> bool {
        self.headings.iter().any(|heading| heading.is(CODE))
    }

    fn merit(&self) -> (bool, usize, bool) {
        // Without codes to go by, a free-text answer could pass for a loose wording.
        let has_codes = self.has_codes();
        let sure = self
            .headings
            .iter()
            .filter(|heading| has_codes || heading.matched <= Matched::Name);
        let known: BTreeSet<_> = sure.flat_map(|heading| &heading.candidates).collect();
        (
            has_codes,
            known.len(),
            self.headings
                .iter()
                .filter(|it| !it.text.is_empty())
                .count()
                > 1,
        )
    }

    fn of_one(rows: &[Row], top: usize, matcher: &Matcher<'_>) -> Self {
        Self::new(rows, top, 1, matcher, |column| {
            vec![tidy(rows[top].cell(column))]
        })
    }

    /// A question stands above the first of its columns, and each of them has its row of the grid below.
    fn of_two(rows: &[Row], top: usize, matcher: &Matcher<'_>) -> Option<Self> {
        let (upper, lower) = (&rows[top], rows.get(top + 1)?);
        let below = |column| {
            Some(tidy(lower.cell(column))).filter(|text| !text.is_empty() && !is("filler", text))
        };
        let mut group = String::new();
        let layout = Self::new(rows, top, 2, matcher, |column| {
            let above = tidy(upper.cell(column));
            let Some(below) = below(column) else {
                group.clear();
                return vec![above];
            };
            if !above.is_empty() {
                group = above;
            }
            if group.is_empty() {
                vec![below]
            } else {
                vec![format!("{group} - {below}"), below]
            }
        });
        // Or the first person would be taken for a heading.
        let code = layout
            .headings
            .iter()
            .position(|heading| heading.is(CODE))?;
        let is_heading = below(code).is_none_or(|text| matcher.knows(&text));
        (is_heading && upper.filled() > 1).then_some(layout)
    }

    /// Ids, then wordings, then a row for Qualtrics itself.
    fn of_qualtrics(rows: &[Row], top: usize, matcher: &Matcher<'_>) -> Self {
        Self::new(rows, top, 3, matcher, |column| {
            [top + 1, top]
                .map(|row| tidy(rows[row].cell(column)))
                .into()
        })
    }

    /// `names` gives what a column goes by, the fullest first.
    fn new(
        rows: &[Row],
        top: usize,
        height: usize,
        matcher: &Matcher<'_>,
        names: impl FnMut(usize) -> Vec<String>,
    ) -> Self {
        let width = rows[top..]
            .iter()
            .map(|row| row.cells.len())
            .max()
            .unwrap_or(0);
        let names: Vec<_> = (0..width).map(names).collect();
        let mut seen = BTreeMap::<_, usize>::new();
        let headings = names.iter().enumerate().map(|(column, names)| {
            let text = names[0].clone();
            let times = *seen
                .entry(text.to_lowercase())
                .and_modify(|times| *times += 1)
                .or_insert(1);
            let name = match times {
                _ if text.is_empty() => format!("#{}", column + 1),
                1 => text.clone(),
                _ => format!("{text} #{times}"),
            };
            let is_mapped = matcher.map.fields(&name).count() > 0;
            let is_ignored = matcher.map.ignores(&name)
                || names[1..].iter().any(|name| matcher.map.ignores(name));
            let found = match (is_mapped, is_ignored) {
                (true, _) => matcher.candidates(&name),
                (_, true) => None,
                // A map's entry is about the first column with its heading.
                _ => names
                    .iter()
                    .filter_map(|name| matcher.candidates(name))
                    .filter(|(how, _)| times == 1 || *how != Matched::Map)
                    .min_by_key(|(how, _)| *how),
            };
            let (matched, candidates) = found.unwrap_or((Matched::Values, Vec::new()));
            Heading {
                name,
                text,
                is_ignored,
                matched,
                candidates,
            }
        });
        let mut layout = Self {
            top,
            body: top + height,
            headings: headings.collect(),
        };
        layout.fall_back_on_id();
        layout
    }

    /// `ID` is the code in a table typed by hand, but a survey tool's `ID` only counts responses.
    fn fall_back_on_id(&mut self) {
        if !self.has_codes()
            && !self
                .headings
                .iter()
                .any(|heading| is("tool", &heading.text))
            && let Some(id) = self
                .headings
                .iter_mut()
                .find(|it| key(&it.text) == "id" && it.is_open())
        {
            (id.matched, id.candidates) = (Matched::Wording, vec![CODE]);
        }
    }
}

fn is_import_ids(row: &Row) -> bool {
    row.cells
        .iter()
        .any(|cell| cell.starts_with("{\"ImportId\""))
}
