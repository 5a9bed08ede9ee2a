//! Splits, and what a capture does to a family.

use super::*;

/// Both outcomes of the same moves: the one with fewer white pieces first.
fn outcomes(pieces: &str, moves: &str) -> [Chess; 2] {
    let mut games: Vec<_> = (0..64).map(|seed| played(pieces, seed, moves)).collect();
    games.sort_by_key(|game| position(game).army(Side::White).len());
    [games[0].clone(), games[63].clone()]
}

#[test]
fn a_split_leaves_the_piece_and_uses_the_turn() {
    let mut game = opening();
    assert_eq!(play(&mut game, "g1^f3"), "knight splits to f3");
    let family = position(&game).family(Square::F3).unwrap();
    assert_eq!(
        (family.members, family.splits, family.home),
        (squares("g1 f3"), 1, Square::G1)
    );
    assert_eq!(position(&game).split_families(Side::White), [family]);
    assert_eq!(position(&game).to_move(), Side::Black);
}

#[test]
fn a_clone_needs_an_empty_square_and_a_pawn_cannot_split_onto_the_last_rank() {
    let position = arranged(Rules::default(), "Kh1 Ra1 Pb1 Pg7 Pe2 na3 nd3 ke8");
    assert_eq!(position.targets(Square::A1), squares("a2 a3"));
    assert_eq!(position.split_targets(Square::A1), squares("a2"));
    assert_eq!(position.split_targets(Square::E2), squares("e3 e4"));
    assert_eq!(
        (
            position.targets(Square::G7),
            position.split_targets(Square::G7)
        ),
        (squares("g8"), squares(""))
    );
}

#[test]
fn the_cap_counts_the_splits_of_every_member() {
    for cap in [0, 1, 3, 5] {
        let mut game =
            Chess::from_position(arranged(Rules::new(cap).unwrap(), "Kh1 Ra1 kh8"), Seed(1));
        for (rank, reply) in (1..=cap).zip(["h8-g8", "g8-h8"].into_iter().cycle()) {
            play(&mut game, &format!("a{rank}^a{} {reply}", rank + 1));
        }
        let rooks = position(&game).pieces(Side::White, Piece::Rook);
        assert_eq!(i64::from(rooks.len()), cap + 1);
        assert!(
            rooks
                .iter()
                .all(|rook| position(&game).split_targets(rook).is_empty())
        );
        assert_eq!(
            find(&game, "h1^h2").is_some(),
            cap > 0,
            "another family has its own count"
        );
    }
}

#[test]
fn losing_a_member_gives_no_split_back() {
    let [gone, left] = outcomes("Kh1 Ra1 kh8 rb8", "a1^a2 h8-g8 a2^a3 g8-h8 a3^b3 b8-b3");
    assert_eq!(position(&gone).army(Side::White), squares("h1"));
    let family = position(&left).family(Square::A1).unwrap();
    assert_eq!((family.members, family.splits), (squares("a1 a2 a3"), 3));
    assert_eq!(find(&left, "a3^a4"), None);
    let said = [gone, left].map(|game| game.view(None).last.unwrap().to_string());
    assert_eq!(
        said[0],
        "rook takes rook; the whole family of 4 goes (1 in 8)"
    );
    assert_eq!(said[1], "rook takes rook; its family survives (7 in 8)");
}

#[test]
fn the_whole_family_goes_once_in_two_to_the_n() {
    const GAMES: u32 = 4000;
    for (splits, moves) in [
        (1, "a1^b1"),
        (2, "a1^a2 h8-g8 a1^b1"),
        (3, "a1^a2 h8-g8 a2^a3 g8-h8 a1^b1"),
    ] {
        let before = position(&played("Kh2 Ra1 kh8 rb8", 0, moves));
        let is_wiped_out = |seed: &u32| {
            let mut game = Chess::from_position(before, Seed((*seed).into()));
            game.play(Move {
                from: Square::B8,
                to: Square::B1,
                action: games::chess::Action::Go,
            })
            .unwrap();
            position(&game).pieces(Side::White, Piece::Rook).is_empty()
        };
        let count = (0..GAMES).filter(is_wiped_out).count() as f64;
        let odds = 0.5_f64.powi(splits);
        let mean = f64::from(GAMES) * odds;
        let deviation = (f64::from(GAMES) * odds * (1.0 - odds)).sqrt();
        assert!(
            (count - mean).abs() < 3.5 * deviation,
            "{count} of {GAMES} after {splits} splits"
        );
    }
}

#[test]
fn two_captures_in_one_game_are_drawn_apart() {
    let moves = "a1^b1 b8-b1 g1^g2 g8-g2";
    let mut counts = [0; 4];
    for seed in 0..400 {
        let army =
            position(&played("Kh4 Ra1 Rg1 kh8 rb8 rg8", seed, &moves[..11])).army(Side::White);
        let later = position(&played("Kh4 Ra1 Rg1 kh8 rb8 rg8", seed, moves)).army(Side::White);
        counts[usize::from(army.has(Square::A1)) + 2 * usize::from(later.has(Square::G1))] += 1;
    }
    assert!(
        counts.iter().all(|count| (70..130).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn a_view_tells_nothing_of_the_coming_draw() {
    let before = |seed| played("Kh2 Ra1 kh8 rb8", seed, "a1^b1");
    let mut results = std::collections::BTreeSet::new();
    for seed in 0..16 {
        let mut game = before(seed);
        assert_eq!(
            (game.view(None), game.checksum()),
            (before(0).view(None), before(0).checksum())
        );
        results.insert(play(&mut game, "b8-b1"));
    }
    assert_eq!(results.len(), 2);
}

#[test]
fn a_promoted_pawn_stays_in_its_family() {
    let pieces = "Kh1 Pa6 kh7 rb8";
    let promoted = position(&played(pieces, 1, "a6^a7 h7-h6 a7-a8=Q h6-h7 a8^a7"));
    assert_eq!(promoted.pieces(Side::White, Piece::Queen), squares("a7 a8"));
    assert_eq!(
        promoted
            .family(Square::A6)
            .map(|family| (family.members, family.splits)),
        Some((squares("a6 a7 a8"), 2))
    );
    let armies =
        outcomes(pieces, "a6^a7 h7-h6 a7-a8=Q b8-a8").map(|game| position(&game).army(Side::White));
    assert_eq!(armies, [squares("h1"), squares("h1 a6")]);
}

#[test]
fn en_passant_puts_the_family_at_risk() {
    let moves = "e2^e4 e8-d8 e4-e5 d8-e8 e2-e4 d4-e3";
    let armies = outcomes("Kh1 Pe2 ke8 pd4", moves).map(|game| position(&game).army(Side::White));
    assert_eq!(armies, [squares("h1"), squares("h1 e5")]);
}

#[test]
fn a_rook_that_went_with_its_family_cannot_castle() {
    let castles =
        outcomes("Ke1 Rh1 ke8 ra5", "h1^h5 a5-h5").map(|game| find(&game, "e1-g1").is_some());
    assert_eq!(castles, [false, true]);
}

#[test]
fn taking_one_of_two_kings_wins_only_if_the_family_goes() {
    let [lost, mut alive] = outcomes("Ke1 ke8 rd8", "e1^d1 d8-d1");
    assert_eq!((lost.to_move(), lost.half_points()), (None, [0, 2]));
    assert_eq!(
        play(&mut alive, "e1-f1 d1-f1"),
        "rook takes king; no king is left"
    );
}

#[test]
fn draws_and_checksums_are_those_that_old_recordings_need() {
    // By `openssl enc -chacha20` with the seed as key: an x where the eighth byte of block 1 is
    // below 128.
    let fate = |seed| {
        position(&played("Kh2 Ra1 kh8 rb8", seed, "a1^b1 b8-b1"))
            .at(Square::A1)
            .map_or('x', |_| '.')
    };
    assert_eq!((0..16).map(fate).collect::<String>(), "xx.x...xx.x...x.");
    // By Python's zlib.crc32, over the numbers that the docs list.
    assert_eq!(opening().checksum().0, 1_580_819_591);
}
