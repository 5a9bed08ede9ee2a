//! `qtetris trace`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use games::tetris::{self, Tetris};
use games::turns::{self, Match};
use games::{Game, with_turn_based};
use recorder::{EndReason, Timeline};
use store::Source;
use study::Replay;

use super::output::Output;

/// Print games round by round or move by move, as JSON lines
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris trace pilot.sqlite > games.jsonl
  qtetris trace pilot.sqlite --game 3fa85f64")]
pub(super) struct Trace {
    /// A study, a player's library or a .qtr replay file
    source: PathBuf,
    /// Only this game: its id, or the start of it, from `status --games`
    #[arg(long, value_name = "ID")]
    game: Option<String>,
}

impl Trace {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let source = Source::open(&self.source)?;
        let games = match self.game {
            Some(id) => vec![source.find(&id)?],
            None => source.games()?,
        };
        for game in games {
            let replay = source.replay(game)?;
            // The trace comes from a replay, so that of a changed recording would show a game that nobody played.
            if let Some(fault) = &replay.fault {
                bail!(
                    "{}: game {game}: {fault}. `qtetris verify` lists every game that differs.",
                    self.source.display()
                );
            }
            print(&replay, out)?;
            if out.is_closed() {
                break;
            }
        }
        Ok(())
    }
}

fn print(replay: &Replay, out: &mut Output) -> Result<()> {
    let id = replay.game.to_string();
    let seed = replay.recording.seed;
    let Some(game) = replay.recording.settings.turns() else {
        let recording = replay.recording_of::<Tetris>()?;
        out.line(tetris::trace::header(&id, &recording.settings, seed))?;
        return Timeline::new(&recording)
            .events()
            .iter()
            .try_for_each(|round| out.line(tetris::trace::round(round)));
    };
    out.line(turns::trace::header(&id, game, seed))?;
    let progress = replay.recording.log.progress;
    // From a replay, since the stored words for a move are not verified.
    let rounds: Vec<_> = with_turn_based!(game.kind(), T => {
        Timeline::new(&replay.recording_of::<Match<T>>()?).events().iter().map(Match::<T>::record).collect()
    });
    rounds.iter().try_for_each(|round| {
        let is_last = round.round == progress.outcome.rounds
            && progress.end.is_some_and(EndReason::is_complete);
        out.line(turns::trace::moved(
            round,
            is_last.then_some(progress.outcome),
        ))
    })
}
