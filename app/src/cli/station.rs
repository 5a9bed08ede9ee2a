//! `qtetris station` .

use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};
use store::Store;
use study::{Station as Laptop, Study};

use super::output::Output;

/// List a study's stations, or write a copy for another laptop
///
/// The copy has its own name and code prefix, and starts at another row of the Latin square. Bring its data back with
/// `qtetris merge`.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris station study.sqlite
  qtetris station study.sqlite library.sqlite --name Library
  qtetris station study.sqlite lab2.sqlite --name 'Lab 2' --prefix L")]
pub(super) struct Station {
    /// The study file
    study: PathBuf,
    /// The copy to write. Without it, the stations are listed
    #[arg(requires = "name")]
    file: Option<PathBuf>,
    /// What the new station is called
    #[arg(long, requires = "file")]
    name: Option<String>,
    /// What its generated codes start with [default: the next free letter]
    #[arg(long, requires = "file")]
    prefix: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Station {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let mut store = Store::open(&self.study)?;
        let Some((file, name)) = self.file.as_ref().zip(self.name.as_ref()) else {
            return list(out, &store.study()?, self.json);
        };
        let station = store.add_station(file, name, self.prefix.as_deref())?;
        if self.json {
            return out.json(&as_json(&store.study()?, &station));
        }
        let file = file.display();
        let study = self.study.display();
        out.line(format!(
            "Wrote {file} for station {}, whose codes start with {}.",
            station.name, station.prefix
        ))?;
        out.line(format!(
            "Take it to that laptop, and bring its data back with `qtetris merge {study} {file}`."
        ))
    }
}

fn list(out: &mut Output, study: &Study, json: bool) -> Result<()> {
    if json {
        return out.json(
            &study
                .stations
                .iter()
                .map(|station| as_json(study, station))
                .collect(),
        );
    }
    out.line(format!("This file is station {}.", study.station.name))?;
    let row = |station: &Laptop| {
        let row = station.first_row.saturating_add(1);
        let sessions = study.sessions_at(station).count();
        [
            station.name.clone(),
            station.prefix.clone(),
            row.to_string(),
            sessions.to_string(),
        ]
    };
    out.table(
        ["Station", "Prefix", "First order", "Sessions"],
        study.stations.iter().map(row),
    )
}

fn as_json(study: &Study, station: &Laptop) -> Value {
    json!({
        "station": station.name,
        "prefix": station.prefix,
        "first_row": station.first_row,
        "sessions": study.sessions_at(station).count(),
        "this_file": station.id == study.station.id,
    })
}
