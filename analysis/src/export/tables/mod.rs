//! Every table of an export. To add a column, add one line to its table: the codebook and each format follow.

mod answers;
mod codebook;
mod games;
mod measures;
mod participants;
mod recordings;
mod sources;
mod themes;
mod variants;

use data::Study;
use data::study::Origin;

pub(super) use sources::{Person, Play};

use super::table::{About, Batch, Outline, Table, text};
use crate::Result;

/// Takes a batch for the table with this index among [`Tables::outlines`].
type Write<'w> = &'w mut dyn FnMut(usize, Batch<'_>) -> Result<()>;

pub(super) struct Tables<'a> {
    of_people: Vec<Table<'a, Person<'a>>>,
    of_games: Vec<Table<'a, Play<'a>>>,
}

impl<'a> Tables<'a> {
    pub(super) fn new(study: &'a Study) -> Self {
        let wide = variants::Wide::new(study);
        let mut of_people = vec![
            participants::table(&wide),
            answers::table(wide),
            themes::table(),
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

    pub(super) fn outlines(&self) -> Vec<Outline> {
        let of_people = self.of_people.iter().map(|table| table.outline.clone());
        let of_games = self.of_games.iter().map(|table| table.outline.clone());
        of_people
            .chain(of_games)
            .chain([codebook::table().outline])
            .collect()
    }

    pub(super) fn write_person(&self, person: &Person<'a>, write: Write<'_>) -> Result<()> {
        self.of_people
            .iter()
            .enumerate()
            .try_for_each(|(index, table)| write(index, table.batch(person)))
    }

    pub(super) fn write_play(&self, play: &Play<'a>, write: Write<'_>) -> Result<()> {
        (self.of_people.len()..)
            .zip(&self.of_games)
            .try_for_each(|(index, table)| write(index, table.batch(play)))
    }

    pub(super) fn write_codebook(&self, write: Write<'_>) -> Result<()> {
        let (codebook, outlines) = (codebook::table(), self.outlines());
        outlines
            .iter()
            .try_for_each(|outline| write(outlines.len() - 1, codebook.batch(outline)))
    }
}

fn participant() -> About {
    text(
        "participant",
        "The participant's code. It is text: 007 is not 7.",
    )
}

fn session() -> About {
    text(
        "session",
        "The session's id, which tells apart two people with one code.",
    )
    .private()
}

fn origin() -> About {
    let label = |origin| match origin {
        Origin::Played => "A person who played in this program",
        Origin::Imported => "A person whose data was gathered elsewhere",
        Origin::Simulated => "Simulated: not a real person",
    };
    text("origin", "Where the participant's data came from.")
        .levels(Origin::ALL.map(|it| (it.id(), label(it))))
}

fn revision() -> About {
    text(
        "revision",
        "The revision of the protocol that the session ran under, such as 1 or 2a.",
    )
}

fn station() -> About {
    text("station", "The station at which the session began.").private()
}

fn condition(study: &Study, meaning: &str) -> About {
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
