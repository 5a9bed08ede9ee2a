//! Quantum chess, by the rules in `docs/other-games.md`.

mod families;
mod ordinary;
mod random_play;

use games::Seed;
use games::chess::{Chess, Move, Piece, Position, Rules, Side, Square, Squares};
use games::turns::TurnBased;

fn opening() -> Chess {
    Chess::new(&Rules::default(), Seed(1))
}

/// Pieces such as `Ke1 ke8`, White's in capitals. White is to move.
fn arranged(rules: Rules, pieces: &str) -> Position {
    let piece = |word: &str| {
        let side = if word.starts_with(char::is_uppercase) {
            Side::White
        } else {
            Side::Black
        };
        (
            side,
            word[..1].to_lowercase().parse::<Piece>().unwrap(),
            word[1..].parse::<Square>().unwrap(),
        )
    };
    Position::arranged(rules, Side::White, pieces.split(' ').map(piece))
}

fn played(pieces: &str, seed: u64, moves: &str) -> Chess {
    let mut game = Chess::from_position(arranged(Rules::default(), pieces), Seed(seed));
    play(&mut game, moves);
    game
}

fn find(game: &Chess, notation: &str) -> Option<Move> {
    game.moves()
        .into_iter()
        .find(|chosen| chosen.to_string() == notation)
}

/// Returns what the last move said.
fn play(game: &mut Chess, moves: &str) -> String {
    moves.split_whitespace().fold(String::new(), |_, notation| {
        game.play(find(game, notation).unwrap_or_else(|| panic!("{notation} is not allowed")))
            .unwrap()
    })
}

fn position(game: &Chess) -> Position {
    game.view(None).position
}

fn squares(names: &str) -> Squares {
    names
        .split_whitespace()
        .map(|name| name.parse::<Square>().unwrap())
        .collect()
}
