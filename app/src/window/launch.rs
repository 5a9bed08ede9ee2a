//! What the command line asks the window to show.

use std::path::PathBuf;

use games::tetris::Version;
use games::turns::{Kind, Match, Seat, Setup};
use games::{AnySettings, Seed, with_turn_based};
use study::{ChallengeCode, Id, ParticipantCode};

use crate::screens::{Beginning, Destination};
use crate::settings::Settings;

/// What the window shows first.
#[derive(Clone, Debug)]
pub enum Launch {
    Start,
    Study(PathBuf),
    /// One participant's session, and nothing else.
    Session {
        study: PathBuf,
        participant: Option<ParticipantCode>,
    },
    Play {
        version: Option<Version>,
        seed: Option<Seed>,
    },
    Challenge(ChallengeCode),
    /// A game of turns.
    Turns(MatchRequest),
    Puzzle(Box<study::puzzle::Puzzle>),
    /// One game of a study or a library, or with no `game` a list to choose from.
    Replay {
        source: PathBuf,
        game: Option<Id>,
    },
}

/// A game of turns under its usual rules.
#[derive(Clone, Copy, Debug)]
pub struct MatchRequest {
    pub kind: Kind,
    pub seed: Option<Seed>,
    /// The id of the computer's level, or `None` for a second person.
    pub level: Option<&'static str>,
    /// The seat of the person who plays the computer.
    pub seat: Seat,
}

impl Launch {
    /// The first stack of screens, from the bottom up. A version that is asked for becomes the remembered one.
    pub(super) fn destinations(self, settings: &mut Settings) -> Vec<Destination> {
        let mut stack = vec![Destination::Start];
        match self {
            Self::Start => {}
            Self::Study(path) => stack.push(Destination::Study(path)),
            Self::Session { study, participant } => {
                return vec![Destination::CheckIn {
                    study,
                    code: participant,
                    alone: true,
                }];
            }
            Self::Play { version, seed } => {
                let choice = &mut settings.free_play;
                choice.version = version.unwrap_or(choice.version);
                stack.push(Destination::FreePlay(seed));
                // Where the remembered options do not suit the version, free play's own screen says why.
                if version.is_some() && choice.checked_rules().is_ok() {
                    stack.push(Destination::Tetris(Beginning::Seed(seed)));
                }
            }
            Self::Challenge(code) => {
                stack.push(Destination::FreePlay(None));
                stack.push(Destination::Tetris(Beginning::Challenge(code)));
            }
            Self::Puzzle(puzzle) => {
                stack.push(Destination::FreePlay(None));
                stack.push(Destination::Puzzles(Some(puzzle)));
            }
            Self::Turns(request) => {
                stack.push(Destination::MoreGames(Some(request.kind)));
                stack.push(request.destination());
            }
            Self::Replay { source, game } => stack.push(match game {
                Some(game) => Destination::Replay { source, game },
                None => Destination::File(source),
            }),
        }
        stack
    }
}

impl MatchRequest {
    fn destination(self) -> Destination {
        let settings = with_turn_based!(self.kind, G => {
            let against = |level| Setup::against(Default::default(), self.seat, level);
            AnySettings::of::<Match<G>>(&self.level.map_or_else(Setup::default, against))
        });
        Destination::NewMatch {
            kind: self.kind,
            settings: Box::new(settings),
            seed: self.seed,
        }
    }
}
