//! What every game offers to the recorder, the bots and the screens.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::seat::Seat;
use crate::{Checksum, GameKind, Seed};

/// A moment of a game: the number of steps that have run, or in a turn-based game of moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tick(pub u32);

impl Tick {
    /// Ticks in a second of a timed game.
    pub const PER_SECOND: u32 = 60;
    /// No game runs past 24 hours of play.
    pub const MAX: Self = Self(24 * 3600 * Self::PER_SECOND);

    /// How many milliseconds of play lead up to it.
    pub fn ms(self) -> u32 {
        (u64::from(self.0) * 1000 / u64::from(Self::PER_SECOND)) as u32
    }

    /// This moment, `ticks` later.
    #[must_use]
    pub fn plus(self, ticks: u32) -> Self {
        Self(self.0.saturating_add(ticks))
    }
}

/// Why the rules ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    ToppedOut,
    /// The time or round limit was reached.
    Limit,
    /// A turn-based game was won or drawn.
    PlayedOut,
    /// A puzzle's last piece met its goal.
    Solved,
    /// A puzzle's last piece did not.
    OutOfPieces,
}

/// A game's result so far. Only Quantum Tetris has a score and rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub score: u32,
    pub rows: u32,
    /// Rounds completed. In a turn-based game each move is one.
    pub rounds: u32,
    /// Of a turn-based game, each seat's points in halves.
    pub half_points: Option<[u32; 2]>,
}

/// What is stored of one move of a turn-based game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveRecord {
    pub seat: Seat,
    pub notation: String,
    /// What came of it, in words.
    pub result: String,
}

/// What is stored of one collapse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CollapseRecord {
    /// The round that placed the superposition.
    pub placed_round: u32,
    /// 0, or 1 for the right copy of an entangled pair.
    pub copy: u8,
    /// What it became.
    pub piece: String,
}

/// What is stored of one round.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoundRecord {
    pub round: u32,
    /// When the round ended.
    pub tick: Tick,
    /// What was dealt, such as `T` or `S+Z`.
    pub dealt: String,
    pub collapses: Vec<CollapseRecord>,
    pub cleared: u32,
    /// The total after this round.
    pub score: u32,
    /// A turn-based game has this in place of a deal, collapses, rows and a score.
    pub moved: Option<Box<MoveRecord>>,
    pub checksum: Checksum,
}

/// An input that the rules do not allow now. It changes nothing and is not recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refused {
    #[error("the game is over")]
    GameOver,
    #[error("the key is already down")]
    KeyAlreadyDown,
    #[error("the key is not down")]
    KeyNotDown,
    #[error("no piece is in play")]
    NoPieceInPlay,
    #[error("the piece in play cannot lock there")]
    CannotLockThere,
    #[error("it is the other side's turn")]
    OutOfTurn,
    #[error("no move has this number")]
    UnknownMove,
    #[error("the rules do not allow that move")]
    IllegalMove,
    #[error("there is no cycle to collapse")]
    NoCycle,
    #[error("the cycle must collapse first")]
    CycleFirst,
    #[error("the mark that closed the cycle is not in that square")]
    MarkNotInSquare,
    #[error("a move takes two different uncollapsed squares")]
    SquaresNotOpen,
    #[error("that card is not in the hand")]
    CardNotHeld,
}

/// A deterministic game: the same settings, seed and timed inputs always give the same events.
pub trait Game: Clone {
    const KIND: GameKind;
    /// The newest version of the rules. Every one from 1 up to it can be played.
    const RULES_VERSION: u32;

    type Settings: Clone + Debug + PartialEq + Serialize + DeserializeOwned;
    /// An input has a number, which is how files hold it.
    type Input: Copy + Into<u32> + TryFrom<u32>;
    /// The end of a round.
    type Event: Clone;
    /// What a player may know: no seed and no future.
    type View;

    /// The usual settings, which replay files name by their place here. Add to the end, and never
    /// change one.
    fn presets() -> Vec<Self::Settings> {
        Vec::new()
    }

    /// The version of the rules that a game with these settings is played under.
    fn rules_version(settings: &Self::Settings) -> u32;

    fn new(settings: &Self::Settings, seed: Seed) -> Self;
    fn tick(&self) -> Tick;
    /// Runs until `tick` or the end of the game, whichever comes first.
    fn advance_to(&mut self, tick: Tick, events: &mut Vec<Self::Event>);
    /// Applies an input at the current tick. A move leads to the next.
    fn apply(&mut self, input: Self::Input, events: &mut Vec<Self::Event>) -> Result<(), Refused>;
    fn view(&self) -> Self::View;
    fn outcome(&self) -> Outcome;
    /// `None` while the game goes on.
    fn ending(&self) -> Option<Ending>;
    fn checksum(&self) -> Checksum;
    /// The stored form of an event, with the game's checksum at that moment.
    fn record(event: &Self::Event) -> RoundRecord;
}
