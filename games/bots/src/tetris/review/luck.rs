//! What the collapses of a round gave, against what else they could have given.

use std::collections::BTreeMap;

use games::tetris::{Collapse, Paint, Pick, Position, Resolution, RoundEnd};

use crate::tetris::open_collapses::OpenCollapses;
use crate::tetris::{Evaluator, Situation};

/// What the collapses gave less what was expected of them. Whatever the player does, its
/// expectation is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Luck {
    /// In the evaluator's units.
    pub value: f64,
    /// In rows cleared at once.
    pub rows: f64,
}

/// One way for a round to end.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Branch {
    /// What collapsed into what and where it came to rest, and the rows that cleared.
    pub resolution: Resolution,
    /// The position after the round.
    pub position: Position,
    /// The colours of its classical cells.
    pub paint: Paint,
    /// The expected value, over the collapses that are still to come.
    pub value: f64,
    /// Whether the top row is taken or the previewed piece cannot spawn.
    pub tops_out: bool,
}

/// A collapse, both ways. Any other collapse of the same round is in both as it happened.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fork {
    /// The round that placed the superposition.
    pub placed_round: u32,
    pub happened: Branch,
    pub otherwise: Branch,
}

/// `situation` has the true ages, which say what was due to collapse.
pub(super) fn of(
    evaluator: &mut Evaluator,
    situation: &Situation,
    end: &RoundEnd,
) -> (Luck, Vec<Fork>) {
    // The right copy of a pair has no draw of its own.
    let draws = || {
        end.resolution
            .collapses
            .iter()
            .filter(|collapse| collapse.was.copy == 0)
    };
    if draws().next().is_none() {
        return Default::default();
    }
    let picks: BTreeMap<_, _> = draws()
        .map(|collapse| (collapse.was.round, pick_of(collapse)))
        .collect();
    let mut branch = |is_flipped: &dyn Fn(u32) -> bool| {
        Branch::of(evaluator, situation, end, |round| {
            let pick = *picks.get(&round)?;
            Some(if is_flipped(round) {
                pick.other()
            } else {
                pick
            })
        })
    };
    let happened = branch(&|_| false);
    let forks = draws()
        .map(|collapse| collapse.was.round)
        .map(|placed_round| Fork {
            placed_round,
            happened: happened.clone(),
            otherwise: branch(&|round| round == placed_round),
        });
    let forks: Vec<_> = forks.collect();

    // Flipping some fair draws gives draws that are just as likely. So the mean below has the
    // expectation of what happened, even when there are too many collapses to try every
    // combination.
    let due = OpenCollapses::new(end.outcome.rounds, picks.keys().copied());
    let luck = |branch: &Branch| Luck {
        value: branch.value,
        rows: branch.resolution.cleared.len() as f64,
    };
    let all: Vec<_> = match &forks[..] {
        [only] => vec![luck(&happened), luck(&only.otherwise)],
        _ => due
            .outcomes()
            .map(|flips| luck(&branch(&|round| due.pick(flips, round) == Pick::Second)))
            .collect(),
    };
    let excess =
        |of: fn(Luck) -> f64| of(luck(&happened)) - due.mean(|flips| of(all[flips as usize]));
    (
        Luck {
            value: excess(|luck| luck.value),
            rows: excess(|luck| luck.rows),
        },
        forks,
    )
}

fn pick_of(collapse: &Collapse) -> Pick {
    if collapse.piece == collapse.was.placement.deal.piece(Pick::First) {
        Pick::First
    } else {
        Pick::Second
    }
}

impl Branch {
    /// `known` gives the collapses of this round, and no later one.
    fn of(
        evaluator: &mut Evaluator,
        situation: &Situation,
        end: &RoundEnd,
        known: impl Fn(u32) -> Option<Pick>,
    ) -> Self {
        let mut position = situation.position.clone();
        let pick = |round| known(round).unwrap_or(Pick::First);
        let mut resolution = position.end_round(situation.rules, &end.placed, pick);
        if situation.position.is_ageless(situation.rules) {
            // There were collapses, so the field was full.
            position.collapse_full_field(situation.rules, pick, &mut resolution);
        }
        let value = evaluator.value_given(situation, &end.placed, known);
        let paint = Paint::after(situation.rules, end, &resolution);
        Self {
            resolution,
            paint,
            value,
            tops_out: situation.tops_out(&position),
            position,
        }
    }
}
