//! `themes`: a row for each theme on a free-text answer.

use super::ExportedPerson;
use crate::export::table::{Table, flag, text};

pub(super) fn table<'a>() -> Table<'a, ExportedPerson<'a>> {
    let meaning = "One row for each theme that an analyst gave to a free-text answer.";
    Table::<ExportedPerson<'a>>::new("themes", meaning, |it| it.themes.len())
        .same(super::participant(), |it| it.session.code.as_str().into())
        .same(super::origin(), |it| it.session.origin.id().into())
        .same(
            flag("counts", "Whether the report uses the person."),
            |it| it.left_out.is_none().into(),
        )
        .same(super::session(), |it| it.session.id.to_string().into())
        .each(
            text("item", "The id of the question that was answered."),
            |it, row| it.themes[row].0.into(),
        )
        .each(text("theme", "The theme's name.").private(), |it, row| {
            it.themes[row].1.as_str().into()
        })
}
