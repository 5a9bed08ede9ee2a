//! What a turn-based game brings to the app: its board, and the words that go with it.

use std::time::Duration;

use bots::Opponent;
use egui::{Color32, Rect, Ui};
use games::turns::{Played, Seat, TurnBased};
use study::protocol::{Words, english};

use crate::theme;

/// A game on screen. It draws its board and its quantum state. The frame around it has the title, whose turn it is,
/// the moves so far, the rules and the result.
pub trait Board: Opponent {
    /// What the board remembers from frame to frame, such as a piece that has been picked up.
    /// It begins afresh with every move.
    type State: Default + Send;

    /// Whether the seats know different things, so that two people at one screen must hand it over.
    const HAS_SECRETS: bool = false;
    /// Whether a person's move is made for them, after [`Self::PAUSE`], when it is the only one.
    const PLAYS_FORCED_MOVES: bool = false;
    /// The least time that the computer takes over a move, so that a person can follow.
    const PAUSE: Duration = Duration::from_millis(600);

    /// One line for the game's card, which is also its standard briefing: the word `<id>_summary`.
    fn summary() -> &'static str {
        english()
            .get(&format!("{}_summary", Self::ID))
            .map_or("", String::as_str)
    }

    /// The rules under these settings, in a few short paragraphs.
    fn explain(words: &Words, rules: &Self::Rules) -> Vec<String>;

    /// What a move is called in the lists of moves.
    fn move_name(_words: &Words, chosen: Self::Move) -> String {
        chosen.to_string()
    }

    /// What came of a move. In English this is [`Played::result`], which is what files keep.
    fn move_result(
        words: &Words,
        before: &Self::View,
        chosen: Self::Move,
        after: &Self::View,
    ) -> String;

    /// Paints a picture for the game's card into `square`, which is 60 to 120 points wide.
    fn emblem(ui: &Ui, square: Rect);

    /// Controls for the settings, if there are any. They must leave `rules` workable.
    fn settings(_ui: &mut Ui, _rules: &mut Self::Rules) {}

    /// Fills `ui.max_rect()`, which is at least 500 by 340 points and usually 700 by 500 or more.
    /// Returns the move that the person has made, which counts only if it is one of `scene.legal`.
    fn show(ui: &mut Ui, state: &mut Self::State, scene: &Scene<'_, Self>) -> Option<Self::Move>;

    /// What the person should do now, in a sentence. It stands below whose turn it is.
    fn prompt(state: &Self::State, scene: &Scene<'_, Self>) -> String;

    /// Whether the person, in making a move, has asked for it to be repeated on their next turns.
    fn repeats(_state: &Self::State) -> bool {
        false
    }

    /// Whether such a move is still repeated `now`. It was first made at `since`. Once false, this must stay false.
    fn goes_on(_since: &Self::View, _now: &Self::View) -> bool {
        false
    }

    /// Whether a move measured something. The replay's timeline marks those, and steps from one to the next.
    fn is_collapse(before: &Self::View, chosen: Self::Move, after: &Self::View) -> bool;

    /// Whether the list of moves has a line for this one. A game of many passes can leave those out.
    fn is_listed(_played: &Played<Self::Move>) -> bool {
        true
    }

    /// The colour that stands for a seat, readable as text in either theme.
    fn colour(ui: &Ui, seat: Seat) -> Color32 {
        let palette = theme::palette(ui);
        [palette.accent, palette.warning][seat.index()]
    }
}

/// One moment of a game, as a board gets it.
pub struct Scene<'a, G: TurnBased> {
    pub rules: &'a G::Rules,
    /// The game now, as `seat` knows it.
    pub view: &'a G::View,
    /// The game before each of `played`, as `seat` knew it.
    pub earlier: &'a [G::View],
    /// The moves so far.
    pub played: &'a [Played<G::Move>],
    /// Whose view it is. `None` in a replay, and between two people who have no secrets.
    pub seat: Option<Seat>,
    /// The moves that the person may make now. With none, as in a replay or on the computer's turn, the board only shows.
    pub legal: &'a [G::Move],
    /// Seconds since the last move, for animation; large when a replay has jumped here.
    /// A board that is still moving asks for the next frame itself.
    pub since_move: f32,
    /// All that the board says comes from these.
    pub words: &'a Words,
    /// Whether a game that has amplitudes shows them as numbers.
    pub amplitudes: bool,
}
