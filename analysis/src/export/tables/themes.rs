//! `themes`: a row for each theme on a free-text answer.

use super::ExportedPerson;
use crate::export::table::{Table, text};

pub(super) fn table<'a>() -> Table<'a, ExportedPerson<'a>> {
    let meaning = "One row for each theme that an analyst gave to a free-text answer.";
    super::of_person("themes", meaning, |it| it.themes.len())
        .each(
            text("item", "The id of the question that was answered."),
            |it, row| it.themes[row].0.into(),
        )
        .each(text("theme", "The theme's name.").private(), |it, row| {
            it.themes[row].1.as_str().into()
        })
}
