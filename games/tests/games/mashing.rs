//! Random keys under random valid rules, judged by the referee.

use std::cell::Cell;
use std::collections::BTreeSet;

use games::tetris::{
    Deal, Input, Key, Paint, Position, ResolutionStep, RoundEnd, Rules, Setup, Version,
};
use games::{Ending, Game, Random, Seed};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::json;

use crate::random_rules::random_rules;
use crate::referee::Referee;
use crate::table::Table;

/// Flips each key and waits, and then lets the game run out.
fn mashed(rules: Rules, seed: u64, keys: &[(usize, u32)]) -> Table {
    let mut table = Table::of(&Setup::new(rules), Seed(seed));
    for &(key, wait) in keys {
        let key = Key::ALL[key];
        let input = Input {
            key,
            pressed: !table.game.view().held.contains(key),
        };
        if table.game.apply(input, &mut table.rounds).is_err() {
            break;
        }
        table.wait(wait);
    }
    table.wait(1_000_000);
    table
}

fn check(rules: Rules, table: &Table) -> Referee {
    assert_eq!(table.game.ending(), Some(Ending::ToppedOut));
    assert_eq!(
        serde_json::from_value::<Rules>(json!(rules)).unwrap(),
        rules
    );
    let mut referee = Referee::new(rules);
    let mut cells = 0;
    for (number, round) in (1..).zip(&table.rounds) {
        let next = round
            .topped_out_before
            .unwrap_or_else(|| table.rounds[number as usize].placed[0].deal);
        referee.follow(number, round, next);
        check_deal(&rules, round, next);
        check_pictures(&rules, round);
        let became = round
            .resolution
            .collapses
            .iter()
            .map(|collapse| collapse.rest());
        let locked = round
            .placed
            .iter()
            .copied()
            .filter(|placed| !placed.deal.is_superposition());
        cells += became.chain(locked).flat_map(|piece| piece.cells()).count();
        let gone = round.outcome.rows as usize * usize::from(rules.width);
        assert_eq!(
            signs(&round.position, '#').len() + gone,
            cells,
            "cells are conserved"
        );
    }
    let view = table.game.view();
    assert_eq!(
        view.paint
            .cells()
            .map(|(cell, _)| cell)
            .collect::<BTreeSet<_>>(),
        signs(&view.position, '#')
    );
    referee
}

fn check_deal(rules: &Rules, round: &RoundEnd, next: Deal) {
    let dealt = round.placed[0].deal;
    if rules.version == Version::EntangledSequential && dealt.is_superposition() {
        let other = dealt
            .pieces()
            .iter()
            .find(|&&piece| piece != round.resolution.collapses[0].piece);
        assert_eq!(next, Deal::classical(*other.unwrap()));
        return;
    }
    let is_bar_or_square = next
        .pieces()
        .iter()
        .any(|piece| ["I", "O"].contains(&piece.name()));
    let stays_classical = is_bar_or_square && rules.pieces.is_standard() && !rules.all_seven;
    if stays_classical || rules.version == Version::Classical {
        assert!(!next.is_superposition());
    } else if rules.distinct_pairs {
        assert!(next.is_superposition());
    }
    assert!(
        next.pieces()
            .iter()
            .all(|&piece| rules.pieces.contains(piece))
            && rules.can_deal(next)
    );
}

/// What a screen would draw of the round's end: nothing overlaps, and only full rows clear.
fn check_pictures(rules: &Rules, round: &RoundEnd) {
    for snapshot in round.snapshots() {
        let waiting = snapshot
            .superpositions
            .iter()
            .flat_map(|it| it.placement.cells());
        let cells: Vec<_> = snapshot
            .paint
            .cells()
            .map(|(cell, _)| cell)
            .chain(waiting)
            .collect();
        assert_eq!(cells.len(), cells.iter().collect::<BTreeSet<_>>().len());
        match snapshot.step {
            ResolutionStep::Collapse(collapses) => {
                assert!(
                    collapses
                        .iter()
                        .flat_map(|it| it.rest().cells())
                        .all(|cell| cells.contains(&cell))
                );
            }
            ResolutionStep::Settle(falls) => {
                assert!(falls.iter().all(|fall| cells.contains(&fall.from)))
            }
            ResolutionStep::Clear(rows) => {
                let in_rows = snapshot
                    .paint
                    .cells()
                    .filter(|((_, y), _)| rows.contains(y));
                assert_eq!(in_rows.count(), rows.len() * usize::from(rules.width));
            }
        }
    }
    let paint = Paint::after(rules, round, &round.resolution);
    assert_eq!(
        paint.cells().map(|(cell, _)| cell).collect::<BTreeSet<_>>(),
        signs(&round.position, '#')
    );
}

fn signs(position: &Position, sign: char) -> BTreeSet<(i32, i32)> {
    let in_row = |(y, row): (i32, String)| {
        row.match_indices(sign)
            .map(|(x, _)| (x as i32, y))
            .collect::<Vec<_>>()
    };
    (0..).zip(position.drawing()).flat_map(in_row).collect()
}

#[test]
fn random_keys_never_break_random_rules() {
    for version in Version::ALL {
        let rules =
            any::<u64>().prop_map(|seed| random_rules(&mut Random::new(Seed(seed), 0), version));
        let keys = prop::collection::vec((0..Key::ALL.len(), 0..20_u32), 0..600);
        let config = Config {
            cases: 120,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        };
        let [rows, falls, full_collapses] = [0; 3].map(Cell::new);
        let result =
            TestRunner::new(config).run(&(rules, any::<u64>(), keys), |(rules, seed, keys)| {
                let table = mashed(rules, seed, &keys);
                let referee = check(rules, &table);
                rows.update(|rows| rows + table.game.outcome().rows);
                falls.update(|falls| falls + referee.falls);
                full_collapses.update(|count| count + referee.full_collapses);
                Ok(())
            });
        result.unwrap();
        assert!(
            rows.get() >= 20 && falls.get() >= 20,
            "{version}: too little happened to tell"
        );
        assert_eq!(full_collapses.get() >= 100, version == Version::MaximalAge);
    }
}
