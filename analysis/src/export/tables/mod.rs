//! Every table of an export. To add a column, add one line to its table: the codebook and each format follow.

mod answers;
mod codebook;
mod games;
mod measures;
mod pages;
mod participants;
mod recordings;
mod sources;
mod themes;
mod values;
mod variants;

use polars_core::prelude::DataFrame;
pub(super) use sources::{ExportedGame, ExportedPerson};
use study::{Mode, Origin, Study};

use super::table::{ColumnSpec, Table, TableSpec, flag, integer, text};
use crate::{Dataset, Result};

/// Takes a frame for the table with this index among [`Tables::table_specs`].
type WriteFrame<'w> = &'w mut dyn FnMut(usize, DataFrame) -> Result<()>;

pub(super) struct Tables<'a> {
    of_people: Vec<Table<'a, ExportedPerson<'a>>>,
    of_games: Vec<Table<'a, ExportedGame<'a>>>,
}

impl<'a> Tables<'a> {
    pub(super) fn new(study: &'a Study) -> Self {
        let from_protocol = variants::ProtocolColumns::new(study);
        let mut of_people = vec![
            participants::table(&from_protocol),
            answers::table(from_protocol),
            themes::table(),
            pages::table(study),
        ];
        let mut of_games = vec![
            games::table(study),
            measures::of_rounds(recordings::rounds(study)),
            recordings::collapses(study),
            recordings::inputs(study),
            recordings::moves(study),
            recordings::interruptions(study),
            recordings::notes(study),
        ];
        if study.shared {
            of_people.iter_mut().for_each(Table::withhold);
            of_games.iter_mut().for_each(Table::withhold);
        }
        Self {
            of_people,
            of_games,
        }
    }

    pub(super) fn table_specs(&self) -> Vec<TableSpec> {
        let of_people = self.of_people.iter().map(|table| table.table_spec.clone());
        let of_games = self.of_games.iter().map(|table| table.table_spec.clone());
        of_people
            .chain(of_games)
            .chain([
                values::spec(),
                values::assigned_spec(),
                codebook::table().table_spec,
            ])
            .collect()
    }

    pub(super) fn add_person(
        &mut self,
        person: &ExportedPerson<'a>,
        write: WriteFrame<'_>,
    ) -> Result<()> {
        add(&mut self.of_people, 0, person, write)
    }

    pub(super) fn add_game(
        &mut self,
        game: &ExportedGame<'a>,
        write: WriteFrame<'_>,
    ) -> Result<()> {
        add(&mut self.of_games, self.of_people.len(), game, write)
    }

    /// Writes the rows that are left, the report's frames if anyone counts, and the codebook.
    pub(super) fn finish(
        mut self,
        study: &Study,
        dataset: Option<&Dataset>,
        write: WriteFrame<'_>,
    ) -> Result<()> {
        let table_specs = self.table_specs();
        let of_people = self.of_people.iter_mut().map(Table::take);
        for (index, frame) in of_people
            .chain(self.of_games.iter_mut().map(Table::take))
            .enumerate()
        {
            write(index, frame?)?;
        }
        if let Some(dataset) = dataset {
            let first = self.of_people.len() + self.of_games.len();
            write(first, values::frame(study, dataset)?)?;
            write(first + 1, values::assigned(study, dataset)?)?;
        }
        let last = table_specs.len() - 1;
        let mut codebook = [codebook::table()];
        for table_spec in &table_specs {
            add(&mut codebook, last, table_spec, write)?;
        }
        write(last, codebook[0].take()?)
    }
}

/// `first` is the index of the first of `tables` among all.
fn add<S>(
    tables: &mut [Table<'_, S>],
    first: usize,
    source: &S,
    write: WriteFrame<'_>,
) -> Result<()> {
    for (index, table) in (first..).zip(tables) {
        if let Some(frame) = table.add(source)? {
            write(index, frame)?;
        }
    }
    Ok(())
}

/// A table that starts with the columns that say whose rows they are.
fn of_person<'a>(
    name: &'static str,
    meaning: &'static str,
    rows: fn(&ExportedPerson<'a>) -> usize,
) -> Table<'a, ExportedPerson<'a>> {
    Table::new(name, meaning, rows)
        .same(participant(), |it| it.session.code.as_str().into())
        .same(origin(), |it| it.session.origin.id().into())
        .same(
            flag("counts", "Whether the report uses the person."),
            |it| it.left_out.is_none().into(),
        )
        .same(session(), |it| it.session.id.to_string().into())
}

fn participant() -> ColumnSpec {
    text(
        "participant",
        "The participant's code. It is text: 007 is not 7.",
    )
}

fn session() -> ColumnSpec {
    text(
        "session",
        "The session's id, which tells apart two people with one code.",
    )
    .private()
}

fn origin() -> ColumnSpec {
    let label = |origin| match origin {
        Origin::Played => "A person who played in this program",
        Origin::Imported => "A person whose data was gathered elsewhere",
        Origin::Simulated => "Simulated: not a real person",
    };
    text("origin", "Where the participant's data came from.")
        .levels(Origin::ALL.map(|it| (it.id(), label(it))))
}

fn mode(name: &str, meaning: &str) -> ColumnSpec {
    text(name, meaning).levels(Mode::ALL.map(|it| (it.id(), it.label())))
}

fn revision() -> ColumnSpec {
    text(
        "revision",
        "The revision of the protocol that the session ran under, such as 1 or 2a.",
    )
}

fn visit() -> ColumnSpec {
    integer("visit", "The visit that it belongs to, from 1.")
}

fn station() -> ColumnSpec {
    text("station", "The station at which the session began.").private()
}

fn condition(study: &Study, meaning: &str) -> ColumnSpec {
    let mut levels: Vec<(&str, &str)> = Vec::new();
    for condition in study
        .revisions
        .iter()
        .rev()
        .flat_map(|revision| &revision.protocol.conditions)
    {
        if levels.iter().all(|(id, _)| *id != condition.id) {
            levels.push((&condition.id, &condition.name));
        }
    }
    text("condition", meaning).levels(levels)
}
