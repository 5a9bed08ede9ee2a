//! The `.qtr` replay file, which `docs/recording.md` spells out.
//!
//! A file holds the inputs, and of the rounds only checksums. Reading plays the game, so what is
//! read is verified.

mod bytes;
mod header;
mod pieces;
mod read;
mod settings;
mod stretch;
mod write;

use games::{GameKind, Tick, UnknownRules};

pub use pieces::is_replay;
pub use read::{read, read_any};
pub use write::{write, write_any};

use crate::Mismatch;

pub const MAX_BYTES: usize = 16 << 20;
pub const MAX_ROUNDS: usize = 200_000;
pub const MAX_NOTES: usize = 1000;
pub const MAX_NOTE_CHARS: usize = 1000;
pub const MAX_NAME_CHARS: usize = 100;

/// What a file says about its game, beside the recording.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    /// The game's random id.
    pub game: [u8; 16],
    pub simulated: bool,
    pub parent: Option<Parent>,
    /// The title of the puzzle that was played.
    pub title: Option<String>,
    pub identity: Option<Identity>,
    pub notes: Vec<(Tick, String)>,
}

/// The game that another was played on from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parent<Id = [u8; 16]> {
    pub game: Id,
    /// The last tick that the two share.
    pub tick: Tick,
    /// How much of what they share was simulated, if any of it.
    pub simulated_until: Option<Tick>,
}

impl<Id> Parent<Id> {
    /// The same, with its id in another form.
    pub fn map<Other>(self, convert: impl FnOnce(Id) -> Other) -> Parent<Other> {
        Parent {
            game: convert(self.game),
            tick: self.tick,
            simulated_until: self.simulated_until,
        }
    }
}

/// Who played, and when.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub player: String,
    /// Seconds since 1970, UTC.
    pub started: u64,
}

/// As much of a file as is sound.
#[derive(Clone, Debug)]
pub struct Contents<R> {
    pub label: Label,
    /// It always verifies. If there is damage, it is the beginning of the game.
    pub recording: R,
    pub damage: Option<Damage>,
}

/// Why the rest of a file cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the file is cut short")]
    CutShort,
    #[error("the file is damaged: a checksum does not match")]
    Checksum,
    #[error("the file is damaged: {0}")]
    Impossible(String),
    #[error("the game does not replay as it was recorded: round {0} differs")]
    Differs(u32),
}

/// Where a file stops being sound.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault}. It is sound up to byte {byte}, which is {}", self.reach())]
pub struct Damage {
    pub kind: GameKind,
    pub fault: Fault,
    pub byte: usize,
    pub tick: Tick,
    pub rounds: u32,
}

impl Damage {
    fn reach(&self) -> String {
        let seconds = self.tick.0 / Tick::PER_SECOND;
        let rounds = self.rounds;
        match self.kind {
            GameKind::Tetris => {
                format!(
                    "{} into the game, with {rounds} of its rounds complete",
                    crate::clock_text(seconds)
                )
            }
            GameKind::Turns(_) => format!("after {rounds} of its moves"),
        }
    }
}

/// Why no part of a file can be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("this is not a .qtr replay file")]
    NotAReplay,
    #[error("the file is over the limit of {} MiB for a replay", MAX_BYTES >> 20)]
    TooLarge,
    #[error(
        "this replay has format {0}, so it is damaged or from a newer qtetris. \
         Update qtetris to open it."
    )]
    Format(u8),
    #[error("this replay cannot be played: {0}")]
    Rules(#[from] UnknownRules),
    #[error("this is a replay of {found:?}, and not of {}", wanted.label())]
    OtherGame { found: String, wanted: GameKind },
    #[error("{0}. That is in its header, so none of the game can be played.")]
    Header(#[from] Fault),
}

/// Why a game cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unwritable {
    #[error("it does not replay as it was stored ({0})")]
    Mismatch(#[from] Mismatch),
    #[error("a replay file holds at most {limit} {what}")]
    Limit { limit: usize, what: &'static str },
    #[error("its settings cannot be written ({reason})")]
    Settings { reason: String },
}

fn impossible(problem: impl Into<String>) -> Fault {
    Fault::Impossible(problem.into())
}
