//! A person's games in the quantum versions, each against the twin that their classical games give.

use bots::tetris::twin::{Choice, Comparison, Totals, Twin};
use games::Checksum;
use games::tetris::{Rules, Version};
use study::GameRecord;

use super::Steps;

/// A total is kept to two decimals.
const STEPS_IN_ONE: f64 = 100.0;
/// Three for each of a [`Comparison`]'s totals.
pub(super) const NUMBERS: usize = 15;

/// How a game compares with the player's twin. Unlike other measures, it depends on other games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct TwinRecord {
    /// The [`basis`] that it was worked out from, if it has been.
    pub(super) basis: Steps,
    /// All empty for a game that has no twin.
    pub(super) numbers: [Steps; NUMBERS],
}

/// Stands for the classical games among a person's `games`, so that a twin is fitted anew when one
/// of them is excluded, repeated or added.
pub(super) fn basis(games: &[&GameRecord]) -> Steps {
    let classical = games
        .iter()
        .filter(|game| game.tetris().is_some_and(|it| is_classical(it.rules())))
        .map(|game| u64::from(game.progress.checksum.0));
    Some(Checksum::default().then(classical).0.into())
}

/// For each of one person's games, its comparison with the twin.
pub(super) fn compare(games: &[(&Rules, &[Choice])]) -> Vec<Option<Comparison>> {
    // What a person learnt on one field and set of pieces says little about another.
    let board = |rules: &Rules| (rules.width, rules.height, rules.pieces);
    let mut twins = Vec::new();
    let mut comparisons = Vec::new();
    for &(rules, choices) in games {
        if is_classical(rules) {
            comparisons.push(None);
            continue;
        }
        if twins.iter().all(|(known, _)| *known != board(rules)) {
            let classical: Vec<_> = games
                .iter()
                .filter(|(other, _)| is_classical(other) && board(other) == board(rules))
                .flat_map(|(_, choices)| *choices)
                .collect();
            twins.push((board(rules), Twin::fit(&classical)));
        }
        let twin = twins.iter().find(|(known, _)| *known == board(rules));
        let twin = twin.and_then(|(_, twin)| twin.as_ref());
        comparisons.push(twin.map(|twin| twin.compare(choices)));
    }
    comparisons
}

fn is_classical(rules: &Rules) -> bool {
    rules.version == Version::Classical
}

impl TwinRecord {
    pub(super) fn new(basis: Steps, comparison: Option<Comparison>) -> Self {
        let mut numbers = [None; NUMBERS];
        if let Some(comparison) = comparison {
            let all = [
                comparison.single_rows,
                comparison.outward_of_superpositions,
                comparison.outward_of_classical_pieces,
                comparison.gap_filling,
                comparison.risk,
            ];
            let steps = |total: f64| Some((total * STEPS_IN_ONE).round() as i64);
            for (three, it) in numbers.as_chunks_mut().0.iter_mut().zip(all) {
                *three = [Some(it.rounds.into()), steps(it.person), steps(it.twin)];
            }
        }
        Self { basis, numbers }
    }

    pub(super) fn comparison(&self) -> Option<Comparison> {
        let totals = |index: usize| {
            let three = &self.numbers[3 * index..];
            Some(Totals {
                rounds: three[0]?.try_into().ok()?,
                person: three[1]? as f64 / STEPS_IN_ONE,
                twin: three[2]? as f64 / STEPS_IN_ONE,
            })
        };
        Some(Comparison {
            single_rows: totals(0)?,
            outward_of_superpositions: totals(1)?,
            outward_of_classical_pieces: totals(2)?,
            gap_filling: totals(3)?,
            risk: totals(4)?,
        })
    }
}
