//! How a whole table writes its values, which a single cell cannot show.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use crate::columns::Layout;
use crate::field::Field;
use crate::number::{self, Decimal};
use crate::parts::is_box;
use crate::signs;

/// A true value may occur once, and once more in this many rows.
const ROWS_A_REPEAT: usize = 50;

/// A column, an item's id, and the wording that a long table has in the row.
type Legend = (usize, String, String);

pub(crate) struct Conventions<'a> {
    pub(super) decimal: Option<Decimal>,
    /// Whether it is our own export, which holds codes and medians, and nothing doubtful.
    pub(crate) is_export: bool,
    /// What stands for no value in the columns of numbers and levels, such as R's `NA`.
    blanks: BTreeSet<&'a str>,
    /// Columns, each with a usual code for missing that looks like its other numbers.
    ordinary: BTreeSet<(usize, i32)>,
    /// What each heading says against its scale, so that it is read once and not for every cell.
    pub(super) contradictions: RefCell<BTreeMap<Legend, Option<String>>>,
    /// The same for whether a column has every option of an item's question.
    pub(super) complete: RefCell<BTreeMap<(usize, usize), bool>>,
    /// The ids of the questions whose unticked boxes say so, and are not just left empty.
    pub(crate) says_unticked: BTreeSet<&'a str>,
}

impl<'a> Conventions<'a> {
    pub(crate) fn of(layout: &Layout<'a>) -> Self {
        let cells = |column| layout.body.iter().map(move |row| row.cell(column).trim());
        let closed = || layout.fields().filter(|(_, it)| layout.is_closed(it));
        let closed_cells = || closed().flat_map(|(column, _)| cells(column));
        let shown = number::decimal_shown(closed_cells()).filter(|_| layout.sheet.is_text());
        let columns = closed().map(|(column, _)| column);
        let columns = columns.chain(layout.column(&Field::Code));
        let ordinary = |column| {
            let codes = ordinary_codes(cells(column));
            codes.into_iter().map(move |code| (column, code))
        };
        let unticked = |(column, field)| {
            let item = layout.matcher.item(field).filter(|item| is_box(item))?;
            cells(column)
                .any(|cell| signs::tick(cell) == Some(false))
                .then_some(item.question.id.as_str())
        };
        let mut blanks = BTreeSet::new();
        // One by one, since collecting would first list them all.
        for cell in closed_cells().filter(|cell| signs::is_written_for_missing(cell)) {
            blanks.insert(cell);
        }
        Self {
            decimal: layout.matcher.map.decimal.or(shown),
            is_export: layout.is_export(),
            blanks,
            ordinary: columns.flat_map(ordinary).collect(),
            contradictions: RefCell::default(),
            complete: RefCell::default(),
            says_unticked: layout.fields().filter_map(unticked).collect(),
        }
    }

    /// Whether the table writes this where it has no number or level.
    pub(super) fn writes_for_missing(&self, text: &str) -> bool {
        self.blanks.contains(text)
    }

    /// Whether the text is a usual code for missing, such as 999, and stands out in its column.
    pub(crate) fn stands_out(&self, column: usize, text: &str) -> bool {
        !self.is_export
            && signs::missing_code(text).is_some_and(|it| !self.ordinary.contains(&(column, it)))
    }
}

/// The usual codes for missing that are rare here, among other numbers that are as large and not all round.
fn ordinary_codes<'a>(cells: impl ExactSizeIterator<Item = &'a str>) -> Vec<i32> {
    let most = 1 + cells.len() / ROWS_A_REPEAT;
    let mut counts = BTreeMap::<i32, usize>::new();
    let mut lowest = 0.0_f64;
    let mut highest = 0.0_f64;
    let mut are_round = true;
    for cell in cells {
        if let Some(code) = signs::missing_code(cell) {
            *counts.entry(code).or_default() += 1;
        } else if let Some(number) = number::largest(cell) {
            lowest = lowest.min(number);
            highest = highest.max(number);
            are_round &= number % 10.0 == 0.0;
        }
    }
    let is_in_reach = |code: i32| (lowest * 1.5..=highest * 1.5).contains(&code.into());
    counts.retain(|code, count| !are_round && *count <= most && is_in_reach(*code));
    counts.into_keys().collect()
}
