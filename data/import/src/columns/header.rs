//! Finding the headings, which may lie below a title and take up several rows.

use std::collections::{BTreeMap, BTreeSet};

use study::protocol::Domain;

use super::{Heading, Layout};
use crate::field::{CODE, Field};
use crate::matcher::Matcher;
use crate::preview::Matched;
use crate::sheet::{Row, Sheet};
use crate::signs::{is_figure, is_phrase};
use crate::vocabulary::VOCABULARY;
use crate::words::{has_digit, key, tidy};

const MAX_TITLE_ROWS: usize = 30;

/// Rows that begin with a table, or with its title.
pub(super) struct HeadingSearch<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) rows: &'a [Row<'a>],
    pub(super) matcher: &'a Matcher<'a>,
    /// The most cells in a row of the sheet.
    pub(super) width: usize,
}

impl<'a> HeadingSearch<'a> {
    /// The reading of the first rows that recognises the most. Of equals, the first.
    pub(super) fn find(&self) -> Layout<'a> {
        let mut best = self.at(0);
        for top in 1..self.rows.len().min(MAX_TITLE_ROWS) {
            // What follows good headings is data, whatever it says.
            if best.has_codes() && best.merit().1 > 1 && top > best.above.len() + 1 {
                break;
            }
            let layout = self.at(top);
            if layout.merit() > best.merit() {
                best = layout;
            }
        }
        best
    }

    /// The best reading of headings that begin at `top`.
    pub(super) fn at(&self, top: usize) -> Layout<'a> {
        let has_import_ids = |row: usize| {
            let is_id = |cell: &str| cell.starts_with('{') && cell.contains("ImportId");
            self.rows.get(row).is_some_and(|row| row.cells().any(is_id))
        };
        // Qualtrics ends its headings with a row for itself.
        if has_import_ids(top + 2) {
            return self.names_and_wordings(top, 3);
        }
        let height = 1 + usize::from(has_import_ids(top + 1));
        let single = self.layout(top, height, false, |column| vec![self.text(top, column)]);
        if self.rows.len() <= top + 1 || self.rows[top].filled().count() < 2 || height > 1 {
            return single;
        }
        let grid = self.grid(top);
        if !grid.has_wordings(&single) {
            return if grid.is_grid(&single) { grid } else { single };
        }
        let is_grid_row = |(column, cell): (usize, &str)| {
            let is_alone = !cell.trim().is_empty() && self.text(top, column).is_empty();
            is_alone || self.matcher.condition(cell).is_some()
        };
        if !self.rows[top + 1].cells().enumerate().any(is_grid_row) {
            return self.names_and_wordings(top, 2);
        }
        // A row that adds nothing to the one below it is a title.
        let lower = self.layout(top + 1, 1, false, |column| vec![self.text(top + 1, column)]);
        if single.has_codes() || grid.merit() > lower.merit() {
            grid
        } else {
            single
        }
    }

    fn text(&self, row: usize, column: usize) -> String {
        tidy(self.rows[row].cell(column))
    }

    fn names_and_wordings(&self, top: usize, height: usize) -> Layout<'a> {
        let texts = |column| vec![self.text(top + 1, column), self.text(top, column)];
        self.layout(top, height, false, texts)
    }

    /// A question stands above the first of its columns, and each of them has its row of the grid below.
    fn grid(&self, top: usize) -> Layout<'a> {
        let mut group = String::new();
        self.layout(top, 2, true, |column| {
            let above = self.text(top, column);
            let below = self.text(top + 1, column);
            if below.is_empty() || below == above || VOCABULARY.headings.filler.has(&below) {
                group.clear();
                return vec![above];
            }
            if !above.is_empty() {
                group.clone_from(&above);
            }
            if group.is_empty() {
                vec![below]
            } else {
                vec![format!("{group} - {below}"), below, above]
            }
        })
    }

    /// `texts` gives what a column goes by, the fullest first.
    fn layout(
        &self,
        top: usize,
        height: usize,
        is_grid: bool,
        mut texts: impl FnMut(usize) -> Vec<String>,
    ) -> Layout<'a> {
        let mut seen = BTreeMap::<_, usize>::new();
        let heading = |column| {
            let mut texts = texts(column);
            texts.retain(|text| !text.is_empty());
            let Some(text) = texts.first() else {
                return self.heading(format!("#{}", column + 1), texts, false, is_grid);
            };
            let times = seen.entry(text.to_lowercase()).or_default();
            *times += 1;
            match *times {
                1 => self.heading(text.clone(), texts, false, is_grid),
                times => self.heading(format!("{text} #{times}"), texts, true, is_grid),
            }
        };
        let mut layout = Layout {
            sheet: self.sheet,
            matcher: self.matcher,
            above: &self.rows[..top],
            head: &self.rows[top..top + height],
            body: &self.rows[top + height..],
            headings: (0..self.width).map(heading).collect(),
            version: None,
            is_stacked: false,
        };
        layout.fall_back_on_id();
        layout
    }

    fn heading(&self, name: String, texts: Vec<String>, is_repeat: bool, is_grid: bool) -> Heading {
        let matcher = self.matcher;
        let map = matcher.map;
        // A map's entry is about the first column with its heading.
        let is_for_another = |how: Matched| is_repeat && how == Matched::Map;
        let is_ignored = map.ignores(&name) || texts.iter().skip(1).any(|it| map.ignores(it));
        // `Score` alone says less than a name with its version, and in a grid less than a likeness with one.
        let rank = |how: Matched, target: usize| {
            let is_partial = matcher.targets[target].field.needs_version();
            (
                how != Matched::Map,
                is_partial && is_grid,
                how > Matched::Name,
                is_partial,
                how,
            )
        };
        let found = if map.fields(&name).count() > 0 {
            matcher.candidates(&name)
        } else {
            texts
                .iter()
                .filter_map(|text| matcher.candidates(text))
                .filter(|(how, _)| !is_ignored && !is_for_another(*how))
                .min_by_key(|(how, targets)| rank(*how, targets[0]))
        };
        let (matched, mut candidates) = found.unwrap_or((Matched::Values, Vec::new()));
        // A survey tool numbers options in its own way, so its `hobby_4` may be worded as our `hobby_2`.
        if matched == Matched::Id && matcher.is_option(candidates[0]) {
            let named = texts.iter().filter_map(|text| matcher.candidates(text));
            let named =
                named.filter(|(how, it)| *how == Matched::Name && !it.contains(&candidates[0]));
            let options: Vec<_> = named
                .flat_map(|(_, it)| it)
                .filter(|it| matcher.is_option(*it))
                .collect();
            candidates.extend(options);
        }
        Heading {
            name,
            texts,
            is_ignored,
            matched,
            candidates,
        }
    }
}

impl Layout<'_> {
    fn merit(&self) -> (bool, usize, bool) {
        // Without codes to go by, a free-text answer could pass for a loose wording.
        let has_codes = self.has_codes();
        let is_sure = |heading: &&Heading| has_codes || heading.matched <= Matched::Name;
        let sure = self.headings.iter().filter(is_sure);
        let known: BTreeSet<_> = sure.flat_map(|heading| &heading.candidates).collect();
        (has_codes, known.len(), self.head[0].filled().count() > 1)
    }

    /// The column of codes and the second row of headings. `single` is the reading with one row of them.
    fn second_row(&self, single: &Self) -> Option<(usize, Row<'_>)> {
        let is_code = |heading: &Heading| heading.candidates.contains(&CODE);
        let column = |layout: &Self| layout.headings.iter().position(is_code);
        Some((column(single).or(column(self))?, self.head[1]))
    }

    /// Whether the second row has the questions' names or wordings, and so is not the first person.
    fn has_wordings(&self, single: &Self) -> bool {
        let Some((code_column, row)) = self.second_row(single) else {
            return false;
        };
        let matcher = self.matcher;
        let is_no_wording = |cell| {
            is_figure(cell) || matcher.is_label(cell) || VOCABULARY.headings.filler.has(cell)
        };
        if row.filled().any(is_no_wording) || self.head[0].filled().any(is_figure) {
            return false;
        }
        let code = row.cell(code_column).trim();
        let repeats = |column: usize| {
            let above = key(self.head[0].cell(column));
            !above.is_empty() && above == key(row.cell(column))
        };
        let is_question = |column: usize| {
            let cell = row.cell(column).trim();
            let is_closed = single.field(column).is_some_and(|it| single.is_closed(it));
            repeats(column)
                || cell.ends_with('?')
                || matcher.knows(cell)
                || is_closed && is_phrase(cell)
        };
        let others = (0..row.width()).filter(|column| *column != code_column);
        let questions = others.filter(|column| is_question(*column)).count();
        match code {
            "" => false,
            _ if repeats(code_column) => row.filled().count() == self.head[0].filled().count(),
            _ if matcher.names_code(code) => true,
            _ if is_phrase(code) => questions >= 1,
            _ => !has_digit(code) && questions >= 2,
        }
    }

    /// Whether the second row has the rows of grids, and so is not the first person.
    fn is_grid(&self, single: &Self) -> bool {
        let Some((code_column, row)) = self.second_row(single) else {
            return false;
        };
        let code = row.cell(code_column).trim();
        let is_filler = |cell: &str| VOCABULARY.headings.filler.has(cell);
        let is_repeat = code == self.head[0].cell(code_column).trim();
        let has_answers = row.filled().any(|it| self.matcher.is_label(it))
            || single.fields().any(|(it, _)| is_figure(row.cell(it)));
        let names_versions = row
            .filled()
            .any(|it| !self.matcher.conditions_in(it).is_empty())
            && !single.has(&Field::Version)
            && !row.filled().any(is_figure)
            && self.head[0].filled().count() < self.head[0].width().max(row.width());
        if code.is_empty() {
            row.filled().any(is_filler)
                || !has_answers && (names_versions || self.merit() > single.merit())
        } else {
            is_filler(code) || is_repeat && !has_answers
        }
    }

    /// Whether the field holds numbers or levels.
    pub(crate) fn is_closed(&self, field: &Field) -> bool {
        let item = self.matcher.item(field);
        field.is_data() && item.is_none_or(|it| it.question.domain != Domain::Text)
    }
}
