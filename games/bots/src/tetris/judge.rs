//! How good a placement looks to a simulated person. It stays apart from the bots' evaluator, so
//! that a better bot never changes a simulated study.

use games::tetris::{Pick, Placement, Position, Rules};

use super::{Features, Weights};

/// Collapses that are told apart. Older ones share an outcome with a newer one, which keeps each at
/// even odds.
const MAX_COLLAPSES: usize = 3;
/// Worse than any field that can be played on.
const TOPPED_OUT: f64 = -10_000.0;

/// The mean value of locking `placed`, over the outcomes of its own collapse and of those still to
/// come.
pub(super) fn expected_value(rules: &Rules, position: &Position, placed: &[Placement]) -> f64 {
    let own = placed[0]
        .deal
        .is_superposition()
        .then_some(position.rounds() + 1);
    let waiting = position
        .superpositions()
        .iter()
        .rev()
        .map(|superposition| superposition.round);
    let open: Vec<u32> = own.into_iter().chain(waiting).collect();
    let outcomes = 1 << open.len().min(MAX_COLLAPSES);
    let values = (0..outcomes).map(|outcome: u32| {
        value(rules, position, placed, |round| {
            let bit = open.partition_point(|&newer| newer > round) % MAX_COLLAPSES;
            Pick::of_lowest_bit(outcome >> bit)
        })
    });
    values.sum::<f64>() / f64::from(outcomes)
}

fn value(
    rules: &Rules,
    position: &Position,
    placed: &[Placement],
    pick: impl Fn(u32) -> Pick,
) -> f64 {
    let mut after = position.clone();
    let resolution = after.end_round(rules, placed, &pick);
    if after.field().rows()[0] != 0 {
        return TOPPED_OUT;
    }
    let mut landed = placed.to_vec();
    for collapse in resolution
        .collapses
        .iter()
        .filter(|collapse| collapse.was.round == after.rounds())
    {
        landed[usize::from(collapse.was.copy)] = collapse.rest();
    }
    Weights::DELLACHERIE.value(&Features::of(
        &landed,
        &resolution.cleared,
        after.with_all_collapsed(pick).field(),
    ))
}

#[cfg(test)]
mod tests {
    use games::tetris::{Deal, Handling, Piece, Setup, Version};

    use super::*;

    #[test]
    fn a_superposition_is_worth_the_mean_of_its_pieces() {
        let rules = Rules::preset(Version::MinimalAge, Handling::Standard);
        let position = Setup::new(rules)
            .with_board(&["###..#####"])
            .unwrap()
            .start();
        let both = Placement {
            deal: Deal::new(Piece::S, Piece::Z),
            x: 4,
            y: 18,
            turns: 0,
        };
        let [both, s, z] = [both, both.only(Piece::S).moved(0, 1), both.only(Piece::Z)]
            .map(|placement| expected_value(&rules, &position, &[placement]));
        assert!(s > z);
        assert_eq!(both, (s + z) / 2.0);
    }

    #[test]
    fn a_waiting_superposition_counts_as_each_of_its_pieces() {
        let rules = Rules::preset(Version::FixedAge, Handling::Standard);
        let value_after = |first: Placement| {
            let mut position = Setup::new(rules).start();
            position.end_round(&rules, &[first], |_| Pick::First);
            expected_value(
                &rules,
                &position,
                &[Placement {
                    deal: Deal::classical(Piece::O),
                    x: 0,
                    y: 17,
                    turns: 0,
                }],
            )
        };
        let both = Placement {
            deal: Deal::new(Piece::L, Piece::J),
            x: 1,
            y: 19,
            turns: 0,
        };
        let [both, l, j] = [both, both.only(Piece::L), both.only(Piece::J)].map(value_after);
        assert_ne!(l, j);
        assert_eq!(both, (l + j) / 2.0);
    }
}
