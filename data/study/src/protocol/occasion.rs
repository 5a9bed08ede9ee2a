//! When a questionnaire is shown.

/// One showing of a questionnaire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occasion {
    /// An index into the protocol's questionnaires.
    pub questionnaire: usize,
    /// The condition that it follows, as an index into the protocol's conditions.
    pub condition: Option<usize>,
    /// The game of that condition that it follows, from 1.
    pub game: Option<u32>,
}

/// Whether what is asked on these occasions is about the games, and not about the person.
///
/// To follow a game is not enough, as a page that follows one game alone may ask for anything. But nobody is asked
/// their age or their student number again after each.
pub fn is_about_games(occasions: &[Occasion]) -> bool {
    occasions.len() > 1
}
