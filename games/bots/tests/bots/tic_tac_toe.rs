//! The computer at quantum tic-tac-toe, against a plain search and against published results.

use bots::Opponent;
use bots::tic_tac_toe::Solver;
use games::tic_tac_toe::{Move, TicTacToe};
use games::turns::{Seat, TurnBased};
use games::{Random, Seed};

/// Minimax over every move, with no pruning and no memory.
fn plain_value(game: &TicTacToe) -> i8 {
    let values = game
        .legal_moves()
        .map(|chosen| plain_value(&game.after(chosen).unwrap()));
    match game.to_move() {
        Some(Seat::First) => values.max().unwrap(),
        Some(Seat::Second) => values.min().unwrap(),
        None => game.half_points()[0] as i8 - game.half_points()[1] as i8,
    }
}

fn random_game(marks: u8, random: &mut Random) -> TicTacToe {
    let mut game = TicTacToe::default();
    while game.marks_made() < marks && !game.is_over() {
        let moves = game.moves();
        game.play(moves[random.below(moves.len())]).unwrap();
    }
    game
}

#[test]
fn perfect_play_agrees_with_a_plain_search() {
    let mut random = Random::new(Seed(1), 0);
    let mut solver = Solver::perfect();
    let mut values = Vec::new();
    for marks in [[5; 2].as_slice(), &[6; 20], &[7; 100], &[8; 100]].concat() {
        let game = random_game(marks, &mut random);
        let value = plain_value(&game);
        assert_eq!(solver.value(&game), value, "{game:?}");
        if !game.is_over() {
            let chosen = TicTacToe::choose(TicTacToe::LEVELS.len() - 1, &game, &mut random);
            assert_eq!(
                plain_value(&game.after(chosen).unwrap()),
                value,
                "{chosen} in {game:?}"
            );
        }
        values.push(value);
    }
    assert!((-2..=3).all(|value| values.contains(&value)), "{values:?}");
}

/// Ishizeki and Matsuura, *Solving Quantum Tic-Tac-Toe*: X wins, but cannot keep O from a row.
#[test]
fn x_wins_by_half_a_point_from_opposite_corners() {
    let start = TicTacToe::default();
    let mut solver = Solver::perfect();
    assert_eq!(solver.value(&start), 1);
    assert_eq!(
        solver.value(&start.after(Move::try_from(19).unwrap()).unwrap()),
        1
    );
}

#[test]
fn each_level_moves_legally_and_the_medium_one_beats_the_easy_one() {
    let mut random = Random::new(Seed(2), 0);
    let mut lead = 0;
    for medium in (0..40).map(|game| game % 2) {
        let mut game = TicTacToe::default();
        while let Some(seat) = game.to_move() {
            game.play(TicTacToe::choose(
                (seat.index() == medium).into(),
                &game,
                &mut random,
            ))
            .unwrap();
        }
        lead += game.half_points()[medium] as i32 - game.half_points()[1 - medium] as i32;
    }
    assert!(lead > 10, "{lead}");
    let game = random_game(5, &mut random);
    assert!(
        (0..10).all(|level| game
            .moves()
            .contains(&TicTacToe::choose(level, &game, &mut random)))
    );
}
