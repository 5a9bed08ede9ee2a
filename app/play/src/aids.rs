//! What a game shows and sounds beyond its rules.

use games::tetris::Rules;
use study::Protocol;

/// In a study these are part of the experiment, so each is off unless it is asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Aids {
    /// Both pieces of every superposition, where each would slide, and the last collapse.
    pub futures: bool,
    pub sound: bool,
}

impl Aids {
    /// As in free play.
    pub const ALL: Self = Self {
        futures: true,
        sound: true,
    };

    /// What a study's participants get.
    pub fn of(protocol: &Protocol) -> Self {
        Self {
            futures: protocol.show_futures,
            sound: protocol.sound,
        }
    }

    /// Rules that hide a superposition's pieces, as `thesis` handling does, keep them hidden.
    pub fn shows_futures(self, rules: &Rules) -> bool {
        self.futures && rules.show_pieces && rules.version.has_superpositions()
    }
}
