//! What a puzzle asks for.

use serde::{Deserialize, Serialize};

use super::checks::{check_board, refuse, within};
use super::{Colour, Deal, Dealt, Pick, Position, Resolution, Rules, RulesError, Version};
use crate::Ending;

/// It is judged once, when the last piece has been played without topping out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    Survive,
    /// The field is empty.
    Clear,
    /// At least so many rows have cleared.
    Rows(u32),
    /// The field is these bottom rows, drawn with `.` and `#`, with nothing uncollapsed.
    Reach(Vec<String>),
}

impl Goal {
    /// `rows` is the number cleared in all.
    fn is_met(&self, position: &Position, rows: u32) -> bool {
        match self {
            Self::Survive => true,
            Self::Rows(wanted) => rows >= *wanted,
            Self::Clear | Self::Reach(_) => {
                let wanted = self
                    .final_rows()
                    .into_iter()
                    .flatten()
                    .chain(std::iter::repeat(0));
                position.superpositions().is_empty()
                    && position
                        .field()
                        .rows()
                        .iter()
                        .rev()
                        .zip(wanted)
                        .all(|(&row, wanted)| row == wanted)
            }
        }
    }

    /// The rows that must be left, bottom first and with bit `x` for each taken cell, if the goal
    /// fixes them.
    pub fn final_rows(&self) -> Option<impl Iterator<Item = u32>> {
        let drawn = match self {
            Self::Survive | Self::Rows(_) => return None,
            Self::Clear => &[][..],
            Self::Reach(rows) => rows,
        };
        Some(drawn.iter().rev().map(|row| {
            row.chars()
                .rev()
                .fold(0, |bits, cell| bits << 1 | u32::from(cell == '#'))
        }))
    }
}

/// What the player of a puzzle knows from the start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenge {
    pub goal: Goal,
    /// In `entangled_sequential` each superposition's partner follows it, and is not listed.
    pub deals: Vec<Deal>,
}

impl Challenge {
    pub const MAX_DEALS: usize = 1000;
    /// So that the equally likely draws of a puzzle, ages included, can be counted in 128 bits.
    pub const MAX_SUPERPOSITIONS: usize = 24;

    /// Every round, partners included.
    pub fn rounds(&self, rules: &Rules) -> Vec<Dealt> {
        let rounds = self.deals.iter().flat_map(|&deal| {
            let has_partner =
                rules.version == Version::EntangledSequential && deal.is_superposition();
            let dealt = |is_partner| Dealt {
                deal,
                colour: Colour::of(rules, deal.piece(Pick::First)),
                is_partner,
            };
            [Some(dealt(false)), has_partner.then(|| dealt(true))]
        });
        rounds.flatten().collect()
    }

    /// What the last round does in place of [`Position::next_piece`]. `rows` were cleared in the
    /// rounds before it.
    pub fn finish(
        &self,
        rules: &Rules,
        position: &mut Position,
        rows: u32,
        pick: impl Fn(u32) -> Pick,
        resolution: &mut Resolution,
    ) -> Ending {
        let is_full = |position: &Position| position.field().rows()[0] != 0;
        if is_full(position) {
            position.collapse_full_field(rules, pick, resolution);
        }
        if is_full(position) {
            Ending::ToppedOut
        } else if self
            .goal
            .is_met(position, rows + resolution.cleared.len() as u32)
        {
            Ending::Solved
        } else {
            Ending::OutOfPieces
        }
    }

    pub(super) fn check(&self, rules: &Rules) -> Result<(), RulesError> {
        let count = self.deals.len();
        let superpositions = self.deals.iter().filter(|it| it.is_superposition()).count();
        if !(1..=Self::MAX_DEALS).contains(&count) {
            return refuse(
                "pieces",
                format!(
                    "has {count}, but a puzzle has from 1 to {}",
                    Self::MAX_DEALS
                ),
            );
        }
        if superpositions > Self::MAX_SUPERPOSITIONS {
            let most = Self::MAX_SUPERPOSITIONS;
            return refuse(
                "pieces",
                format!("has {superpositions} superpositions, but a puzzle has at most {most}"),
            );
        }
        if let Some(deal) = self.deals.iter().find(|&&deal| !rules.can_deal(deal)) {
            return refuse(
                "pieces",
                format!(
                    "has {deal}, which {} does not deal with these settings",
                    rules.version
                ),
            );
        }
        match &self.goal {
            Goal::Rows(rows) => within("goal", *rows, 1..=10_000),
            Goal::Reach(rows) => check_board("target", rows, 1, rules),
            Goal::Survive | Goal::Clear => Ok(()),
        }
    }
}
