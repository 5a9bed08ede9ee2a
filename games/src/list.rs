//! The one list of games, and the way from a game's name to its type.

use crate::kind::{GameKind, Kind};
use crate::tetris::Tetris;
use crate::{Game, UnknownRules};

/// The list of turn-based games, in the order in which users see them. Each is `module::Type`.
#[doc(hidden)]
#[macro_export]
macro_rules! listed {
    ($($wanted:tt)*) => {
        $crate::from_list!([
            tic_tac_toe::TicTacToe,
            tug_of_war::TugOfWar,
            chess::Chess,
        ] $($wanted)*)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! from_list {
    ([$($module:ident::$game:ident,)*]) => {
        &[$($crate::turns::Kind::of::<$crate::$module::$game>()),*]
    };
    ([$($module:ident::$game:ident,)*] $kind:expr, $T:ident => $body:expr) => {
        match $kind {
            $(kind if kind == $crate::turns::Kind::of::<$crate::$module::$game>() => {
                type $T = $crate::$module::$game;
                $body
            })*
            kind => $crate::turns::Kind::unlisted(kind),
        }
    };
}

/// `with_turn_based!(kind, T => work::<T>())` works with the type of a
/// [`turns::Kind`](crate::turns::Kind).
///
/// The body is compiled for each game, so it may ask more of `T`, such as a computer opponent or a
/// board to draw.
#[macro_export]
macro_rules! with_turn_based {
    ($kind:expr, $T:ident => $body:expr) => {
        $crate::listed!($kind, $T => $body)
    };
}

/// `with_game!(kind, G => work::<G>())` works with the [`Game`] of a [`GameKind`].
#[macro_export]
macro_rules! with_game {
    ($kind:expr, $G:ident => $body:expr) => {
        match $kind {
            $crate::GameKind::Tetris => {
                type $G = $crate::tetris::Tetris;
                $body
            }
            $crate::GameKind::Turns(kind) => $crate::with_turn_based!(kind, Listed => {
                type $G = $crate::turns::Match<Listed>;
                $body
            }),
        }
    };
}

impl Kind {
    pub const ALL: &[Self] = listed!();

    pub fn named(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.id == id)
    }

    /// Files name only listed games, so this is a mistake in the code.
    #[doc(hidden)]
    pub fn unlisted<R>(self) -> R {
        panic!("add `{}` to the list in games/src/list.rs", self.id)
    }
}

impl GameKind {
    /// Quantum Tetris comes first.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Tetris]
            .into_iter()
            .chain(Kind::ALL.iter().copied().map(Self::Turns))
    }

    pub fn named(id: &str) -> Option<Self> {
        Self::all().find(|kind| kind.id() == id)
    }

    /// The game that a file names, if this release has that version of its rules.
    pub fn with_rules(id: &str, version: u32) -> Result<Self, UnknownRules> {
        let kind = Self::named(id).ok_or_else(|| UnknownRules::new(id, version))?;
        UnknownRules::check(id, version, kind.newest_rules_version())?;
        Ok(kind)
    }

    fn newest_rules_version(self) -> u32 {
        match self {
            Self::Tetris => Tetris::RULES_VERSION,
            Self::Turns(kind) => kind.rules_version,
        }
    }
}
