//! The commands that open a window. Each checks its arguments first, so that a mistake is reported where it was typed.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use store::{SessionStore, Source};
use study::{Flow, ParticipantCode};

use crate::window::{self, Launch};

/// Run or resume one participant's session, in a window
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris run pilot.sqlite
  qtetris run pilot.sqlite --participant 007")]
pub(super) struct Run {
    /// The study file
    study: PathBuf,
    /// A new code starts a session, and that of an unfinished one resumes it. Without it, the window asks
    #[arg(long, value_name = "CODE")]
    participant: Option<ParticipantCode>,
}

impl Run {
    pub(super) fn run(self) -> Result<()> {
        let (_, study) = SessionStore::begin(&self.study)?;
        if let Some(code) = &self.participant {
            // A flow stores nothing by itself, so this only tries whether the session can begin.
            match study.session_with_code(code) {
                Some(session) => Flow::resume(&study, session)?,
                None => Flow::start(&study, code.clone(), false)?,
            };
        }
        window::open(Launch::Session {
            study: self.study,
            participant: self.participant,
        })
    }
}

/// Watch a recorded game, in a window
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris replay game.qtr
  qtetris replay pilot.sqlite
  qtetris replay pilot.sqlite --game 3fa85f64")]
pub(super) struct Replay {
    /// A study, a player's library or a .qtr replay file
    source: PathBuf,
    /// The game's id, or the start of it, from `status --games`
    #[arg(long, value_name = "ID")]
    game: Option<String>,
}

impl Replay {
    pub(super) fn run(self) -> Result<()> {
        let source = Source::open(&self.source)?;
        let game = self.game.map(|id| source.find(&id)).transpose()?;
        match game {
            Some(game) => drop(source.replay(game)?),
            None => ensure!(
                !source.games()?.is_empty(),
                "{} has no recorded game yet. Record one with `qtetris run` or `qtetris simulate`.",
                self.source.display()
            ),
        }
        window::open(Launch::Replay {
            source: self.source,
            game,
        })
    }
}
