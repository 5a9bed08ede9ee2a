//! A board drawn in characters.

use crate::definition::{Checked, Mistake};

/// The rows of the text under `key`, top first, with `.` and `#` alone. Spaces and empty lines mean nothing.
///
/// Every row is `width` wide. If that is not set yet, the first row sets it.
pub(super) fn rows(key: &str, text: &str, width: &mut Option<usize>) -> Checked<Vec<String>> {
    let mut rows = Vec::new();
    for (line, row) in text.lines().enumerate() {
        let row: String = row.chars().filter(|cell| !cell.is_whitespace()).collect();
        let refuse = |problem: String, suggestion: &str| {
            Err(Mistake::new(key, problem, suggestion).on_line(line))
        };
        if row.is_empty() {
            continue;
        }
        if let Some(cell) = row.chars().find(|cell| !".#".contains(*cell)) {
            return refuse(
                format!("`{key}` has a `{cell}`"),
                "Draw a taken cell as # and an empty one as a full stop.",
            );
        }
        let width = *width.get_or_insert(row.len());
        if row.len() != width {
            let problem = format!(
                "this row of `{key}` has {} cells, but the field is {width} wide",
                row.len()
            );
            return refuse(problem, "Draw every cell of each row.");
        }
        if !row.contains('.') {
            return refuse(
                format!("this row of `{key}` is full, and would clear"),
                "Leave a cell empty.",
            );
        }
        if !rows.is_empty() || row.contains('#') {
            rows.push(row);
        }
    }
    Ok(rows)
}
