//! One moment of a game, simple enough to print in black and white.

use games::tetris::{Superposition, View};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct BoardPicture {
    pub(super) caption: String,
    /// From the top: `#` for a solid cell, `?` for one in superposition and `.` for an empty one.
    rows: Vec<Vec<char>>,
    /// The column, the row and the number shown on each superposition that waits.
    ages: Vec<(i32, i32, String)>,
}

impl BoardPicture {
    pub(super) fn new(caption: &str, view: &View) -> Self {
        let mut rows: Vec<Vec<char>> = view
            .position
            .drawing()
            .iter()
            .map(|row| row.chars().collect())
            .collect();
        for placement in view
            .falling
            .iter()
            .flat_map(|(falling, _)| falling.placements())
        {
            for (x, y) in placement.cells() {
                if let Some(cell) = rows
                    .get_mut(y as usize)
                    .and_then(|row| row.get_mut(x as usize))
                {
                    *cell = if placement.deal.is_superposition() {
                        '?'
                    } else {
                        '#'
                    };
                }
            }
        }
        let waiting = view
            .position
            .superpositions()
            .iter()
            .filter(|it| it.age != Superposition::AGELESS);
        let age = |it: &Superposition| {
            if view.rules.hidden_age {
                "?".to_owned()
            } else {
                it.age.to_string()
            }
        };
        let ages = waiting
            .filter_map(|it| it.placement.cells().next().map(|(x, y)| (x, y, age(it))))
            .collect();
        Self {
            caption: caption.to_owned(),
            rows,
            ages,
        }
    }
}
