//! Where a screen can ask to go. The window builds the screen for it, so no screen needs to know another.

use std::path::PathBuf;
use std::sync::Arc;

use games::tetris::Tetris;
use games::turns::Kind;
use games::{AnySettings, Seed, Tick};
use recorder::Recorder;
use store::SessionStore;
use study::puzzle::Puzzle;
use study::{ChallengeCode, Flow, Id, Parent, ParticipantCode, Protocol, Replay};

use super::open_study::StudyFile;

pub(crate) enum Destination {
    Start,
    /// Whatever a file holds: a study, the games of a library, or one replay.
    File(PathBuf),
    /// One game of a study, a library or a replay file.
    Replay {
        source: PathBuf,
        game: Id,
    },

    NewStudy,
    Demo,
    Study(PathBuf),
    Participant {
        study: StudyFile,
        session: Id,
    },
    Withdrawal {
        study: StudyFile,
        session: Id,
    },
    Import(StudyFile),
    Invitation(StudyFile),
    ProtocolEditor {
        study: StudyFile,
        protocol: Arc<Protocol>,
    },
    ProtocolPreview(Arc<Protocol>),
    /// The backups of a study that does not open.
    Recovery(PathBuf),
    /// Puts `backup` in the place of `study`.
    Restore {
        study: PathBuf,
        backup: PathBuf,
    },
    /// Asks who is next, or goes straight to the session of `code`.
    CheckIn {
        study: PathBuf,
        code: Option<ParticipantCode>,
        /// Whether the session is all that the window shows.
        alone: bool,
    },
    Session {
        store: Box<SessionStore>,
        flow: Box<Flow>,
        alone: bool,
    },

    /// With the seed of every game, if the player has chosen one.
    FreePlay(Option<Seed>),
    Tetris(Beginning),
    /// This puzzle, or else the first that the player has not solved.
    Puzzles(Option<Box<Puzzle>>),
    Solution(Box<Puzzle>),
    Challenge,
    Library,
    /// The library cannot be written, while the player plays on or is `closing` the window.
    UnsavedGames {
        closing: bool,
    },

    MoreGames(Option<Kind>),
    NewMatch {
        kind: Kind,
        settings: Box<AnySettings>,
        seed: Option<Seed>,
    },
    /// A new game of turns, which goes as `replay` did up to `tick`.
    MatchPlayedOn {
        kind: Kind,
        replay: Box<Replay>,
        tick: Tick,
    },
    /// An unfinished game of turns in the library.
    ResumedMatch {
        kind: Kind,
        game: Id,
    },
}

/// What a game of Quantum Tetris in free play begins from, and begins from again on a retry.
#[derive(Clone)]
pub(crate) enum Beginning {
    /// Under the player's latest choice of rules.
    Seed(Option<Seed>),
    Challenge(ChallengeCode),
    /// It goes as another game did up to the recorder's tick, and is the player's from there.
    Replay {
        parent: Parent,
        recorder: Arc<Recorder<Tetris>>,
        title: Option<String>,
    },
    /// Leaving it leads to the puzzles, so it takes their place.
    Puzzle(Box<Puzzle>),
}
