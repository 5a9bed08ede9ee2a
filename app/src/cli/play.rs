//! `qtetris play`, for Quantum Tetris and for the games of turns.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use bots::Opponent;
use games::tetris::Version;
use games::turns::{Kind, Seat};
use games::{Seed, with_turn_based};
use study::ChallengeCode;

use crate::window::{self, Launch, MatchRequest};

const PERSON: &str = "person";

/// Play freely, in a window. Games are recorded in your own library
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris play
  qtetris play entangled --seed 7
  qtetris play --challenge P800-0P3D
  qtetris play --puzzle either-way
  qtetris play tic_tac_toe --seat second
  qtetris play tic_tac_toe --opponent person")]
pub(super) struct Play {
    #[arg(id = "VERSION", help = format!("A version of Quantum Tetris, such as classical or entangled, or one of {}", others()))]
    game: Option<GameChoice>,
    /// The same seed deals the same pieces, cards and collapses
    #[arg(long, value_name = "S")]
    seed: Option<Seed>,
    /// In a turn-based game: `person`, or a level of the computer. Without it, the weakest level
    #[arg(long, value_name = "WHO", requires = "VERSION")]
    opponent: Option<String>,
    /// Against the computer: `first`, `second`, or what the game calls the seat
    #[arg(long, requires = "VERSION")]
    seat: Option<String>,
    /// A puzzle file, or a name from `solve --list`
    #[arg(long, value_name = "FILE", exclusive = true)]
    puzzle: Option<PathBuf>,
    /// A challenge's code, which names the version, the mode and the deal
    #[arg(long, value_name = "CODE", exclusive = true)]
    challenge: Option<ChallengeCode>,
}

#[derive(Clone, Copy)]
enum GameChoice {
    Tetris(Version),
    Turns(Kind),
}

fn others() -> String {
    Kind::ALL
        .iter()
        .map(|kind| kind.id)
        .collect::<Vec<_>>()
        .join(", ")
}

impl FromStr for GameChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let version = || {
            text.parse()
                .map(Self::Tetris)
                .map_err(|error| format!("{error}. The other games are {}", others()))
        };
        Kind::named(text).map_or_else(version, |kind| Ok(Self::Turns(kind)))
    }
}

impl Play {
    pub(super) fn run(self) -> Result<()> {
        if let Some(path) = &self.puzzle {
            return window::open(Launch::Puzzle(Box::new(store::read_puzzle(path)?)));
        }
        if let Some(code) = self.challenge {
            return window::open(Launch::Challenge(code));
        }
        let version = match self.game {
            Some(GameChoice::Turns(kind)) => {
                return window::open(Launch::Turns(self.match_request(kind)?));
            }
            Some(GameChoice::Tetris(version)) => Some(version),
            None => None,
        };
        let is_alone = self.opponent.is_none() && self.seat.is_none();
        ensure!(
            is_alone,
            "Quantum Tetris is played alone. --opponent and --seat are for {}.",
            others()
        );
        window::open(Launch::Play {
            version,
            seed: self.seed,
        })
    }

    fn match_request(&self, kind: Kind) -> Result<MatchRequest> {
        let levels: Vec<_> = with_turn_based!(kind, G => G::LEVELS)
            .iter()
            .map(|level| level.id)
            .collect();
        let level = match self.opponent.as_deref() {
            None => levels.first().copied(),
            Some(PERSON) => None,
            Some(name) => Some(levels.iter().copied().find(|&id| id == name).with_context(
                || {
                    format!(
                        "{} has no opponent `{name}`. Choose {PERSON}, {}.",
                        kind.label,
                        levels.join(", ")
                    )
                },
            )?),
        };
        let name = self.seat.as_deref().unwrap_or(Seat::First.id());
        let is_named = |&seat: &Seat| {
            [seat.id(), kind.seat(seat)]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(name))
        };
        let seat = Seat::BOTH.into_iter().find(is_named).with_context(|| {
            let [first, second] = Seat::BOTH.map(|seat| kind.seat(seat));
            format!(
                "{} has no seat `{name}`. Choose first ({first}) or second ({second}).",
                kind.label
            )
        })?;
        Ok(MatchRequest {
            kind,
            seed: self.seed,
            level,
            seat,
        })
    }
}
