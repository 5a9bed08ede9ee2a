//! What is kept of a game.

use games::{Checksum, Ending, Game, Outcome, RoundRecord, Seed, Tick};

/// One input as it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedInput {
    /// When the rules applied it.
    pub tick: Tick,
    /// Real milliseconds since the game began, pauses included.
    pub ms: u32,
    /// The game's number for the input.
    pub code: u32,
}

/// Why play stood still. The numbers are its codes in replay files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InterruptionKind {
    /// The player asked for it.
    Pause = 0,
    /// The window lost the keyboard or was hidden.
    FocusLost = 1,
    /// A frame came very late.
    Stall = 2,
    /// The game could not be saved.
    SaveFailed = 3,
    /// The program ended, and the game went on from its last saved moment.
    Restart = 4,
}

impl InterruptionKind {
    pub const ALL: [Self; 5] = [
        Self::Pause,
        Self::FocusLost,
        Self::Stall,
        Self::SaveFailed,
        Self::Restart,
    ];

    /// The name in files.
    pub fn id(self) -> &'static str {
        match self {
            Self::Pause => "pause",
            Self::FocusLost => "focus_lost",
            Self::Stall => "stall",
            Self::SaveFailed => "save_failed",
            Self::Restart => "restart",
        }
    }
}

/// A moment at which play stopped for a while.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interruption {
    pub tick: Tick,
    /// Real milliseconds since the game began.
    pub ms: u32,
    pub kind: InterruptionKind,
}

/// How evenly the game was drawn, which bounds how exact its input times are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frames {
    pub count: u32,
    /// Frames that took longer than [`Frames::SLOW_MS`].
    pub slow: u32,
    pub longest_ms: u32,
}

impl Frames {
    /// Three ticks.
    pub const SLOW_MS: u32 = 50;
}

/// Why a recording ends. The numbers are its codes in replay files, where 0 is an unfinished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EndReason {
    ToppedOut = 1,
    Limit = 2,
    /// The player or the facilitator ended it.
    Stopped = 3,
    /// Its session was given up while it was under way.
    Abandoned = 4,
    /// A turn-based game was won or drawn.
    PlayedOut = 5,
    /// A puzzle's last piece met its goal.
    Solved = 6,
    /// A puzzle's last piece did not.
    OutOfPieces = 7,
}

impl EndReason {
    pub const ALL: [Self; 7] = [
        Self::ToppedOut,
        Self::Limit,
        Self::Stopped,
        Self::Abandoned,
        Self::PlayedOut,
        Self::Solved,
        Self::OutOfPieces,
    ];

    /// The name in files.
    pub fn id(self) -> &'static str {
        match self {
            Self::ToppedOut => "topped_out",
            Self::Limit => "limit",
            Self::Stopped => "stopped",
            Self::Abandoned => "abandoned",
            Self::PlayedOut => "played_out",
            Self::Solved => "solved",
            Self::OutOfPieces => "out_of_pieces",
        }
    }

    /// Whether the rules ended the game, so that its score is a result.
    pub fn is_complete(self) -> bool {
        !matches!(self, Self::Stopped | Self::Abandoned)
    }
}

impl From<Ending> for EndReason {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Limit => Self::Limit,
            Ending::PlayedOut => Self::PlayedOut,
            Ending::Solved => Self::Solved,
            Ending::OutOfPieces => Self::OutOfPieces,
            _ => Self::ToppedOut,
        }
    }
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub tick: Tick,
    /// Real milliseconds since the game began.
    pub ms: u32,
    pub outcome: Outcome,
    /// Covers the seed, every input and the state at `tick`.
    pub checksum: Checksum,
    pub frames: Frames,
    /// `None` while the game can go on.
    pub end: Option<EndReason>,
}

/// The rows of a game, or a stretch of them, and the progress after the last.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Log {
    pub inputs: Vec<TimedInput>,
    pub rounds: Vec<RoundRecord>,
    pub interruptions: Vec<Interruption>,
    pub progress: Progress,
}

impl Log {
    /// A game with more inputs than this is stopped.
    pub const MAX_INPUTS: usize = 2_000_000;

    /// Adds the stretch that follows this one.
    pub fn append(&mut self, later: Self) {
        self.inputs.extend(later.inputs);
        self.rounds.extend(later.rounds);
        self.interruptions.extend(later.interruptions);
        self.progress = later.progress;
    }
}

/// A whole game: enough to play it again, and what it gave the first time.
#[derive(Clone, Debug)]
pub struct Recording<G: Game> {
    pub settings: G::Settings,
    pub seed: Seed,
    pub log: Log,
}

// Deriving this would ask that the game itself can be compared.
impl<G: Game> PartialEq for Recording<G> {
    fn eq(&self, other: &Self) -> bool {
        (&self.settings, self.seed, &self.log) == (&other.settings, other.seed, &other.log)
    }
}
