//! What holds through any game of random legal moves.

use games::Random;
use games::chess::{Action, Fate, Rank, View};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

fn check_step(view: &View) {
    let after = view.position;
    let last = view.last.unwrap();
    let before = last.before;
    let side = last.before.to_move();
    let is_split = last.chosen.action == Action::Split;
    assert_eq!(after.to_move(), !side);
    assert_eq!(
        after.army(side).len(),
        before.army(side).len() + u32::from(is_split)
    );
    assert_eq!(
        after.army(!side),
        before.army(!side)
            - last
                .capture
                .map_or(Squares::EMPTY, |capture| capture.lost())
    );
    assert!(last.capture.is_none_or(
        |capture| !is_split && (capture.fate == Fate::Alone || capture.family.splits > 0)
    ));
    assert!(after.army(side).is_disjoint(after.army(!side)));
    let kinds = Piece::ALL.map(|piece| after.pieces(side, piece).len());
    assert_eq!(kinds.iter().sum::<u32>(), after.army(side).len());
    assert!(
        after
            .pieces(side, Piece::Pawn)
            .is_disjoint(Rank::First.bitboard() | Rank::Eighth.bitboard())
    );
    for square in after.occupied() {
        let family = after.family(square).unwrap();
        let earlier = before
            .occupied()
            .iter()
            .map(|square| before.lineage(square))
            .find(|old| old.0 == family.home);
        let has_split = is_split && family.members.has(last.chosen.from);
        assert_eq!(family.splits, earlier.unwrap().1 + u8::from(has_split));
        assert!(
            family.splits <= after.rules().max_splits()
                && family.members.len() <= u32::from(family.splits) + 1
        );
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 40,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn random_games_keep_the_rules_end_and_replay(seed: u64, cap in 0..=8_i64) {
        let rules = Rules::new(cap).unwrap();
        let mut game = Chess::new(&rules, Seed(seed));
        let mut again = Chess::new(&rules, Seed(seed));
        let mut random = Random::new(Seed(seed), 1);
        while game.to_move().is_some() {
            let moves = game.moves();
            let any = Move::try_from(random.below(6 * 4096) as u32).unwrap();
            let view = game.view(None);
            let checksum = game.checksum();
            if !moves.contains(&any) {
                prop_assert!(game.play(any).is_err());
                prop_assert_eq!(game.view(None), view);
            }
            let chosen = moves[random.below(moves.len())];
            let decoded = Move::try_from(u32::from(chosen)).unwrap();
            prop_assert_eq!(game.play(chosen), again.play(decoded));
            prop_assert_eq!(game.checksum(), again.checksum());
            prop_assert_ne!(game.checksum(), checksum);
            check_step(&game.view(None));
        }
        prop_assert!(game.moves().is_empty());
        prop_assert_eq!(game.half_points().iter().sum::<u32>(), 2);
    }
}
