//! Quantum tic-tac-toe: the examples of Goff's paper, and what must hold in any game.

use games::tic_tac_toe::{Move, Square, TicTacToe};
use games::turns::{Seat, TurnBased};
use games::{Random, Seed};

fn played(moves: &str) -> TicTacToe {
    let mut game = TicTacToe::default();
    for notation in moves.split_whitespace() {
        game.play(
            game.moves()
                .into_iter()
                .find(|it| it.to_string() == notation)
                .expect(notation),
        )
        .unwrap();
    }
    game
}

/// The number of each square's classical mark, or 0.
fn numbers(game: &TicTacToe) -> [u8; 9] {
    game.classical_marks()
        .map(|mark| mark.map_or(0, |mark| mark.number))
}

#[test]
fn separate_marks_double_the_ensemble_and_entangled_ones_prune_it() {
    let sizes = ["", "1-2", "1-2 4-5", "1-2 2-5", "1-2 2-5 1-5"]
        .map(|moves| played(moves).ensemble().0.len());
    assert_eq!(sizes, [1, 2, 4, 3, 2]);
}

#[test]
fn the_other_player_collapses_a_cycle_and_then_moves() {
    let mut game = played("1-2 2-5 1-5");
    assert_eq!(
        (game.to_move(), game.moves().len(), game.cycle().len()),
        (Some(Seat::Second), 2, 3)
    );
    assert_eq!(
        game.play(game.moves()[0]).unwrap(),
        "X1 in 2, O2 in 5, X3 in 1"
    );
    assert_eq!(
        (game.to_move(), game.moves().len()),
        (Some(Seat::Second), 15)
    );
    assert_eq!(
        numbers(&played("1-2 2-5 1-5 =5")),
        [1, 2, 0, 0, 3, 0, 0, 0, 0]
    );
}

#[test]
fn marks_chained_onto_a_square_push_the_first_mark_out_of_it() {
    let moves = ["1-3", "1-2", "2-5", "4-5", "4-7"];
    let odds = [1, 2, 3, 4, 5].map(|count| {
        let game = played(&moves[..count].join(" "));
        (
            game.ensemble()
                .count(game.marks().next().unwrap(), Square::ALL[2]),
            game.ensemble().0.len(),
        )
    });
    assert_eq!(odds, [(1, 2), (2, 3), (3, 4), (4, 5), (5, 6)]);
}

#[test]
fn stems_collapse_with_the_cycle_and_separate_entanglements_stay() {
    let moves = "1-2 2-5 3-6 6-9 8-9 3-6";
    assert_eq!(
        played(moves)
            .cycle()
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>(),
        ["X3", "O6"]
    );
    for (choice, expected) in [
        ("=3", [0, 0, 6, 0, 0, 3, 0, 5, 4]),
        ("=6", [0, 0, 3, 0, 0, 6, 0, 5, 4]),
    ] {
        let game = played(&format!("{moves} {choice}"));
        assert_eq!((numbers(&game), game.ensemble().0.len()), (expected, 3));
    }
}

#[test]
fn rows_score_by_their_age() {
    for (moves, half_points) in [
        ("1-2 4-5 2-3 5-7 1-3 =1", [2, 0]),
        ("1-2 4-5 2-9 5-6 8-9 4-6 =4", [0, 2]),
        // Both get a column, and O's choice decides whether X's ends on move 5 or on move 7.
        ("1-5 3-5 3-4 4-6 6-7 7-9 1-5 =5", [2, 1]),
        ("1-5 3-5 3-4 4-6 6-7 7-9 1-5 =1", [1, 2]),
    ] {
        let game = played(moves);
        assert_eq!(
            (game.half_points(), game.to_move()),
            (half_points, None),
            "{moves}"
        );
    }
}

#[test]
fn two_rows_score_2_if_equally_old_and_else_one_and_a_half() {
    // The ninth mark lies where the top row and the diagonal cross, or else at the diagonal's end.
    assert_eq!(
        played("2-4 2-4 =4 3-6 3-6 =6 5-7 5-7 =7 8-9 8-9 =8 1").half_points(),
        [4, 0]
    );
    assert_eq!(
        played("1-9 1-4 2-4 2-6 3-6 3-7 5-7 5-8 1-9 =9").half_points(),
        [3, 0]
    );
}

#[test]
fn the_ninth_move_takes_a_last_square_outright() {
    let mut game = played("1-2 1-2 =2 3-5 3-5 =5 4-6 4-6 =6 7-8 7-8 =7");
    assert_eq!(game.moves(), [Move::Last(Square::ALL[8])]);
    assert_eq!(game.play(game.moves()[0]).unwrap(), "X9 in 9");
    assert_eq!((game.half_points(), game.to_move()), ([0, 0], None));
}

#[test]
fn a_move_has_one_number() {
    let moves: Vec<_> = (0..1000)
        .chain([u32::MAX])
        .filter_map(|number| Some((number, Move::try_from(number).ok()?)))
        .collect();
    assert_eq!(moves.len(), 36 + 9 + 9);
    assert!(
        moves
            .into_iter()
            .all(|(number, chosen)| u32::from(chosen) == number)
    );
}

/// Every way to give each mark one of its squares, with no square twice and the collapsed ones
/// where they are.
fn assignments(game: &TicTacToe) -> Vec<[u8; 9]> {
    let assign = |choices: u32| {
        let mut board = [0; 9];
        for mark in game.marks() {
            board[game
                .square_of(mark)
                .unwrap_or(mark.squares[(choices >> (mark.number - 1) & 1) as usize])
                .index()] = mark.number;
        }
        (board.iter().filter(|&&number| number != 0).count() == game.marks().count())
            .then_some(board)
    };
    let mut boards: Vec<_> = (0..1 << game.marks_made()).filter_map(assign).collect();
    boards.sort_unstable();
    boards.dedup();
    boards
}

#[test]
fn random_games_keep_the_rules() {
    let pairs = Square::ALL
        .into_iter()
        .flat_map(|a| Square::ALL.map(|b| Move::Spooky(a, b)));
    let every_move: Vec<_> = pairs
        .chain(Square::ALL.map(Move::Collapse))
        .chain(Square::ALL.map(Move::Last))
        .collect();
    let mut random = Random::new(Seed(1), 0);
    for _ in 0..300 {
        let mut game = TicTacToe::default();
        let mut possible = vec![[0; 9]];
        while let Some(seat) = game.to_move() {
            let before = game;
            let moves = game.moves();
            assert_eq!(game.half_points(), [0, 0]);
            let chosen = moves[random.below(moves.len())];
            game.play(chosen).unwrap();
            assert_eq!(
                game.to_move() == Some(seat),
                matches!(chosen, Move::Collapse(_)) && !game.is_over()
            );
            assert_ne!(game.checksum(), before.checksum());

            let now = assignments(&game);
            let ensemble = game
                .ensemble()
                .0
                .into_iter()
                .map(|it| it.map(|mark| mark.map_or(0, |mark| mark.number)));
            let mut ensemble: Vec<_> = ensemble.collect();
            ensemble.sort_unstable();
            assert!(ensemble == now && (1..=27).contains(&now.len()), "{game:?}");
            if let Move::Collapse(_) = chosen {
                assert!(
                    2 * now.len() == possible.len()
                        && now.iter().all(|board| possible.contains(board))
                );
            }
            // A cycle is what makes a spooky mark's square certain to be taken.
            let is_certain = |at: Square| {
                game.classical(at).is_none() && now.iter().all(|board| board[at.index()] != 0)
            };
            assert_eq!(
                game.must_collapse(),
                Square::ALL.into_iter().any(is_certain)
            );
            possible = now;

            for other in every_move
                .iter()
                .filter(|other| !game.moves().contains(other))
            {
                let mut tried = game;
                assert!(tried.play(*other).is_err() && tried == game, "{other}");
            }
        }
        assert!(game.moves().is_empty());
        assert!(
            [[0, 0], [2, 0], [0, 2], [2, 1], [1, 2], [3, 0], [4, 0]].contains(&game.half_points())
        );
    }
}
