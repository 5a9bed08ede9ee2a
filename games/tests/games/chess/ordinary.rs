//! The moves of ordinary chess, without check, and the ways a game ends.

use games::Random;
use games::chess::{Action, Fate, Finish};
use games::turns::Seat;

use super::*;

/// With `check`, a move may not leave the mover's king attacked.
fn sequences(position: &Position, length: u32, check: bool) -> usize {
    if length == 0 {
        return 1;
    }
    let moves = position
        .moves()
        .into_iter()
        .filter(|chosen| chosen.action != Action::Split);
    moves
        .map(|chosen| position.after(chosen, Fate::Alone))
        .filter(|next| !check || next.attacked_kings(position.to_move()).is_empty())
        .map(|next| sequences(&next, length - 1, check))
        .sum()
}

#[test]
fn the_opening_has_the_known_numbers_of_sequences() {
    let opening = position(&opening());
    assert_eq!(
        [1, 2, 3, 4].map(|length| sequences(&opening, length, false)),
        [20, 400, 8_902, 197_742]
    );
    assert_eq!(sequences(&opening, 4, true), 197_281);
    assert_eq!(
        opening.moves().len(),
        40,
        "each first move may be a split instead"
    );
}

#[test]
fn with_check_put_back_the_moves_are_those_of_another_program() {
    for seed in 0..20 {
        let mut ours = Position::opening(Rules::new(0).unwrap());
        let mut theirs = cozy_chess::Board::default();
        let mut random = Random::new(Seed(seed), 0);
        for _ in 0..200 {
            let mut expected = Vec::new();
            theirs.generate_moves(|moves| {
                expected.extend(moves);
                false
            });
            let side = ours.to_move();
            let is_legal = |chosen: &Move| {
                let is_safe = |square| ours.attackers(!side, square).is_empty();
                ours.after(*chosen, Fate::Alone)
                    .attacked_kings(side)
                    .is_empty()
                    && ours
                        .castling_rook(*chosen)
                        .is_none_or(|(_, beside)| is_safe(chosen.from) && is_safe(beside))
            };
            // It writes castling as the king's move onto the rook.
            let translated = |chosen: Move| cozy_chess::Move {
                from: chosen.from,
                to: ours
                    .castling_rook(chosen)
                    .map_or(chosen.to, |(corner, _)| corner),
                promotion: if let Action::Promote(piece) = chosen.action {
                    Some(piece)
                } else {
                    None
                },
            };
            let legal: Vec<_> = ours.moves().into_iter().filter(is_legal).collect();
            assert_eq!(legal.len(), expected.len(), "{theirs}");
            assert!(
                legal
                    .iter()
                    .all(|&chosen| expected.contains(&translated(chosen))),
                "{theirs}"
            );
            let Some(&chosen) = legal.get(random.below(legal.len())) else {
                break;
            };
            theirs.play(translated(chosen));
            ours = ours.after(chosen, Fate::Alone);
        }
    }
}

#[test]
fn castling_ignores_attacks() {
    for (castles, king, rooks) in [("e1-g1", "g1", "a1 f1"), ("e1-c1", "c1", "d1 h1")] {
        let mut game = played("Ke1 Ra1 Rh1 ka8 rc8 rd8 re8 rf8 rg8", 1, "");
        assert_eq!(play(&mut game, castles), "king castles");
        assert_eq!(
            position(&game).pieces(Side::White, Piece::King),
            squares(king)
        );
        assert_eq!(
            position(&game).pieces(Side::White, Piece::Rook),
            squares(rooks)
        );
    }
}

#[test]
fn castling_needs_a_clear_way_and_pieces_that_have_not_moved() {
    let castles = |pieces, moves| {
        ["e1-c1", "e1-g1"].map(|way| find(&played(pieces, 1, moves), way).is_some())
    };
    assert_eq!(castles("Ke1 Ra1 Rh1 Nb1 ke8", ""), [false, true]);
    assert_eq!(
        castles("Ke1 Ra1 Rh1 ke8", "h1-h2 e8-e7 h2-h1 e7-e8"),
        [true, false]
    );
    assert_eq!(
        castles("Ke1 Ra1 Rh1 ke8", "e1-e2 e8-e7 e2-e1 e7-e8"),
        [false, false]
    );
}

#[test]
fn a_piece_that_has_split_may_castle_but_its_clone_may_not() {
    let castles = |pieces, moves| find(&played(pieces, 1, moves), "e1-g1").is_some();
    assert!(castles("Ke1 Rh1 ke8", "e1^e2 e8-e7 h1^h2 e7-e8"));
    assert!(!castles(
        "Ke1 Rh1 ke8",
        "e1^e2 e8-e7 e1-d1 e7-e8 e2-e1 e8-e7"
    ));
    assert!(!castles(
        "Ke1 Rh1 ke8",
        "h1^h2 e8-e7 h1-g1 e7-e8 g1-g2 e8-e7 h2^h1 e7-e8"
    ));
    assert_eq!(find(&played("Ke1 Rh1 ke8", 1, ""), "e1^g1"), None);
}

#[test]
fn en_passant_lasts_one_move_and_has_nothing_to_do_with_splits() {
    let pieces = "Ke1 Pe2 ke8 pd4";
    let mut game = played(pieces, 1, "e2-e4");
    assert_eq!(find(&game, "d4^e3"), None);
    assert_eq!(play(&mut game, "d4-e3"), "pawn takes pawn en passant");
    assert_eq!(position(&game).army(Side::White), squares("e1"));
    assert_eq!(find(&played(pieces, 1, "e2-e4 e8-e7 e1-d1"), "d4-e3"), None);
    assert_eq!(find(&played(pieces, 1, "e2^e4"), "d4-e3"), None);
}

#[test]
fn a_king_may_walk_into_attack_and_the_last_one_loses_the_game() {
    let mut game = played("Ke1 ke8 rd8", 1, "e1-d1");
    assert_eq!(
        (game.to_move(), game.half_points()),
        (Some(Seat::Second), [0, 0])
    );
    assert_eq!(play(&mut game, "d8-d1"), "rook takes king; no king is left");
    assert_eq!(
        (game.to_move(), game.half_points(), game.moves()),
        (None, [0, 2], vec![])
    );
}

/// So many moves of the kings to and fro, White's first.
fn shuffle(count: usize) -> String {
    ["e1-d1 ", "e8-d8 ", "d1-e1 ", "d8-e8 "]
        .into_iter()
        .cycle()
        .take(count)
        .collect()
}

#[test]
fn fifty_quiet_moves_each_are_a_draw_and_a_split_is_quiet() {
    let almost = played("Ke1 Nb1 ke8 ph7 rb8", 1, &shuffle(99));
    assert_eq!(almost.to_move(), Some(Seat::Second));
    for (last, drawn) in [
        ("d8-e8", true),
        ("h7^h6", true),
        ("h7-h6", false),
        ("b8-b1", false),
    ] {
        let mut game = almost.clone();
        play(&mut game, last);
        assert_eq!(
            position(&game).finish(),
            drawn.then_some(Finish::FiftyMoves),
            "{last}"
        );
        assert_eq!(game.half_points(), [u32::from(drawn); 2]);
    }
}

#[test]
fn a_side_with_no_move_draws() {
    // The king is walled in by its own pieces, and they by each other.
    let game = played(
        "Kh8 ka1 bb1 bc1 pa2 pb2 pc2 pd2 bd1 pe2 be1 pf2 bf1 pg2 bg1 ph2 bh1",
        1,
        "h8-h7",
    );
    assert_eq!(
        (position(&game).finish(), game.half_points(), game.to_move()),
        (Some(Finish::NoMove), [1, 1], None)
    );
}

#[test]
fn moves_have_fixed_numbers() {
    let game = played("Ke1 Pa7 ke8", 1, "");
    let numbers = ["e1-e2", "e1^e2", "a7-a8=N", "a7-a8=Q"]
        .map(|notation| u32::from(find(&game, notation).unwrap()));
    assert_eq!(
        numbers,
        [
            4 + 64 * 12,
            4 + 64 * 12 + 4096,
            48 + 64 * 56 + 2 * 4096,
            48 + 64 * 56 + 5 * 4096
        ]
    );
    assert!(Move::try_from(6 * 4096).is_err());
}

#[test]
fn settings_are_checked() {
    let read = |text| {
        serde_json::from_str::<Rules>(text)
            .map(Rules::max_splits)
            .map_err(|error| error.to_string())
    };
    assert_eq!((read("{}"), read(r#"{"max_splits":0}"#)), (Ok(3), Ok(0)));
    assert!(
        read(r#"{"max_splits":9}"#)
            .unwrap_err()
            .contains("`max_splits` is 9, but must be from 0 to 8")
    );
    assert!(read(r#"{"max_splits":-1}"#).is_err());
    assert!(
        read(r#"{"splits":1}"#)
            .unwrap_err()
            .contains("unknown field")
    );
}
