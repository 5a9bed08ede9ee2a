//! The computer at quantum chess, in positions whose best move follows from the odds.

use bots::Opponent;
use games::chess::{Action, Chess, Move, Piece, Position, Rules, Side, Square};
use games::turns::TurnBased;
use games::{Random, Seed};

const MEDIUM: usize = 1;

/// Pieces such as `Ke1 ke8`, White's in capitals, after some moves from White's turn.
fn game(max_splits: i64, pieces: &str, moves: &str) -> Chess {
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
    let position = Position::arranged(
        Rules::new(max_splits).unwrap(),
        Side::White,
        pieces.split(' ').map(piece),
    );
    let mut game = Chess::from_position(position, Seed(0));
    for notation in moves.split_whitespace() {
        game.play(
            game.moves()
                .into_iter()
                .find(|chosen| chosen.to_string() == notation)
                .unwrap(),
        )
        .unwrap();
    }
    game
}

fn choice(level: usize, game: &Chess, seed: u64) -> Move {
    Chess::choose(
        level,
        &game.view(game.to_move()),
        &mut Random::new(Seed(seed), 0),
    )
}

#[test]
fn every_level_takes_a_last_king_and_saves_its_own() {
    for level in 0..Chess::LEVELS.len() {
        assert_eq!(
            choice(level, &game(3, "Ka1 Rh1 Pc4 kh8 qd5", ""), 1).to_string(),
            "h1-h8"
        );
        assert_eq!(
            choice(level, &game(0, "Ka1 Pc4 kh8 ra8 rg2 qd5", ""), 1).to_string(),
            "a1-b1"
        );
    }
}

#[test]
fn it_splits_a_king_that_cannot_be_saved() {
    // In ordinary chess this is mate. With two kings, the capture ends the game only half the time.
    let mated = game(3, "Kh1 Pg2 Ph2 Pf2 ra1 kh8", "");
    for level in 0..Chess::LEVELS.len() {
        assert_eq!(choice(level, &mated, 1).to_string(), "h1^g1");
    }
}

#[test]
fn it_gambles_on_a_king_only_when_it_is_behind() {
    // Taking the clone on g8 wins half the time. Otherwise the queen is lost.
    let gambles = |others: &str| {
        let game = game(
            1,
            &format!("Ka1 Qg1 Pa2 Pb2 kh8 ph7 {others}"),
            "a2-a3 h8^g8",
        );
        choice(MEDIUM, &game, 1).to_string() == "g1-g8"
    };
    assert!(gambles("rd7 re7 rf7 bd6 be6"));
    assert!(!gambles("Pc2 Pd2"));
}

#[test]
fn it_splits_its_best_piece_onto_a_safe_square() {
    let game = game(
        3,
        "Ka1 Bb1 Qd1 Pa2 Pb2 kh8 bg8 ne7 nc7 bb6 ra8 pg7 ph7 pc6 pe6",
        "",
    );
    for seed in 0..4 {
        let chosen = choice(MEDIUM, &game, seed);
        assert_eq!((chosen.from, chosen.action), (Square::D1, Action::Split));
        assert!(
            game.view(None)
                .position
                .attackers(Side::Black, chosen.to)
                .is_empty(),
            "{chosen}"
        );
    }
}

#[test]
fn the_same_view_and_draws_give_the_same_move() {
    let [one, other] = [1, 2].map(|seed| Chess::new(&Rules::default(), Seed(seed)));
    for level in 0..Chess::LEVELS.len() {
        assert_eq!(choice(level, &one, 5), choice(level, &other, 5));
    }
}

#[test]
fn medium_beats_easy_from_both_sides_at_any_cap() {
    for (number, cap) in [3, 3, 0, 8].into_iter().enumerate() {
        let mut game = Chess::new(&Rules::new(cap).unwrap(), Seed(number as u64));
        let mut random = Random::new(Seed(number as u64), 1);
        while let Some(seat) = game.to_move() {
            game.play(Chess::choose(
                (seat.index() + number) % 2,
                &game.view(Some(seat)),
                &mut random,
            ))
            .unwrap();
        }
        assert_eq!(game.half_points()[1 - number % 2], 2, "game {number}");
    }
}
