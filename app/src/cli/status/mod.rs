//! `qtetris status`.

mod json;
mod text;

use std::path::PathBuf;

use anyhow::Result;
use store::Store;
use study::{GameRecord, Session};

use super::output::{Output, warn};

/// Show a study's sessions, order balance, games and warnings
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris status pilot.sqlite
  qtetris status pilot.sqlite --games --json")]
pub(super) struct Status {
    /// A study, or a player's library
    study: PathBuf,
    /// List every game, with the id that `replay` and `trace` take
    #[arg(long)]
    games: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// A game, and its session unless it is free play.
type Listed<'a> = (Option<&'a Session>, &'a GameRecord);

impl Status {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let store = Store::open(&self.study)?;
        let (study, free_play) = if store.is_library()? {
            (None, store.games()?)
        } else {
            (Some(store.study()?), Vec::new())
        };
        let sessions = study.iter().flat_map(|study| &study.sessions);
        let in_sessions = sessions
            .flat_map(|session| session.games.iter().map(move |game| (Some(session), game)));
        let games: Vec<Listed<'_>> = in_sessions
            .chain(free_play.iter().map(|game| (None, game)))
            .collect();
        if let Some(warning) = store::folder_warning(&self.study) {
            warn(warning);
        }
        if self.json {
            out.json(&json::status(study.as_ref(), &games, self.games))
        } else {
            text::status(out, study.as_ref(), &games, self.games)
        }
    }
}
