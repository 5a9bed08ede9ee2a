//! One number for all the games that are sure to have the same value.

use games::tic_tac_toe::{Mark, TicTacToe};

/// Where each square goes under each turn and reflection of the board.
const SYMMETRIES: [[u8; 9]; 8] = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8],
    [2, 5, 8, 1, 4, 7, 0, 3, 6],
    [8, 7, 6, 5, 4, 3, 2, 1, 0],
    [6, 3, 0, 7, 4, 1, 8, 5, 2],
    [2, 1, 0, 5, 4, 3, 8, 7, 6],
    [0, 3, 6, 1, 4, 7, 2, 5, 8],
    [6, 7, 8, 3, 4, 5, 0, 1, 2],
    [8, 5, 2, 7, 4, 1, 6, 3, 0],
];

/// `None` after the sixth mark, when what is left is quick to search, and while a cycle waits.
///
/// A row is never younger than its player's third mark, so the order of each player's first three
/// does not matter.
pub(super) fn key(game: &TicTacToe) -> Option<u64> {
    if game.marks_made() > 6 || game.must_collapse() {
        return None;
    }
    let under = |symmetry: &[u8; 9]| {
        let code = |mark: Mark| {
            let squares = game
                .square_of(mark)
                .map_or(mark.squares, |square| [square; 2]);
            let [a, b] = squares.map(|square| symmetry[square.index()]);
            1 + 9 * a.min(b) + a.max(b)
        };
        let mut codes = [[0; 3]; 2];
        game.marks().for_each(|mark| {
            codes[mark.seat().index()][usize::from(mark.number - 1) / 2] = code(mark)
        });
        codes.iter_mut().for_each(|codes| codes.sort_unstable());
        codes
            .as_flattened()
            .iter()
            .fold(0, |key, &code| key << 8 | u64::from(code))
    };
    SYMMETRIES.iter().map(under).min()
}
