//! The file formats.

mod csv;
mod parquet;
mod psych_ds;
mod sheet;
mod xlsx;

use std::io;
use std::path::Path;

use polars_core::prelude::{DataFrame, PolarsError};
use study::Study;

use super::Export;
use super::table::TableSpec;
use crate::{Error, Folder, Result};

/// The most that Excel allows.
pub(super) const SHEET_ROWS: usize = 1 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    #[default]
    Csv,
    Parquet,
    Xlsx,
    PsychDs,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Csv, Self::Parquet, Self::Xlsx, Self::PsychDs];

    /// The name in commands.
    pub fn id(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Parquet => "parquet",
            Self::Xlsx => "xlsx",
            Self::PsychDs => "psych-ds",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Csv => "CSV",
            Self::Parquet => "Parquet",
            Self::Xlsx => "Excel",
            Self::PsychDs => "Psych-DS",
        }
    }
}

/// All the tables of an export, open at once.
pub(super) trait Writer {
    /// Adds rows to the table with this index among the tables' specs.
    fn write(&mut self, table: usize, frame: &DataFrame) -> Result<()>;

    /// Returns what the reader must be told.
    fn finish(self: Box<Self>, folder: &mut Folder) -> Result<Vec<String>>;
}

pub(super) fn begin<'a>(
    export: &Export,
    study: &Study,
    table_specs: &'a [TableSpec],
    folder: &mut Folder,
    out: &'a Path,
) -> Result<Box<dyn Writer + 'a>> {
    Ok(match export.format {
        Format::Csv => Box::new(csv::Csv::begin(
            table_specs,
            |name| format!("{name}.csv"),
            folder,
            out,
        )?),
        Format::Parquet => Box::new(parquet::Parquet::begin(table_specs, folder, out)?),
        Format::Xlsx => Box::new(xlsx::Xlsx::begin(
            table_specs,
            description(study),
            export.sheet_rows,
            folder,
            out,
        )?),
        Format::PsychDs => Box::new(psych_ds::begin(study, table_specs, folder, out)?),
    })
}

/// What the dataset is, in a few sentences.
fn description(study: &Study) -> String {
    let people = super::people(study.sessions.len(), super::simulated(study));
    let mut shared = String::new();
    if study.shared {
        shared += " De-identified: only those who are analysed, under fresh codes, and no dates, notes or free text.";
        shared.extend(
            study
                .disclosure
                .changes()
                .iter()
                .map(|change| format!(" {change}")),
        );
    }
    let title = &study.protocol().title;
    let version = env!("CARGO_PKG_VERSION");
    format!("Games and answers of {people} in “{title}”, exported by qtetris {version}.{shared}")
}

/// A full disk keeps its own words.
fn explained(out: &Path) -> impl Fn(PolarsError) -> Error {
    move |error| match error {
        PolarsError::IO { error, .. } => {
            failed(out)(io::Error::new(error.kind(), error.to_string()))
        }
        other => failed(out)(io::Error::other(other)),
    }
}

fn failed(out: &Path) -> impl Fn(io::Error) -> Error {
    move |error| store::Error::file(out, error).into()
}
