//! The settings, and their limits.

use std::ops::{Deref, RangeInclusive};

use serde::{Deserialize, Serialize};

use super::Card;
use crate::tetris::{RulesError, within};
use crate::{Random, Versioned};

/// How often each card is dealt, relative to the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Deck {
    pub measure: u16,
    pub x: u16,
    pub z: u16,
    pub h: u16,
    pub reverse: u16,
}

impl Default for Deck {
    fn default() -> Self {
        Self {
            measure: 5,
            x: 25,
            z: 25,
            h: 25,
            reverse: 20,
        }
    }
}

impl Deck {
    pub fn weight(&self, card: Card) -> u16 {
        match card {
            Card::Measure => self.measure,
            Card::X => self.x,
            Card::Z => self.z,
            Card::H => self.h,
            Card::Reverse => self.reverse,
        }
    }

    pub fn total(&self) -> u32 {
        Card::ALL
            .into_iter()
            .map(|card| u32::from(self.weight(card)))
            .sum()
    }

    pub(super) fn draw(&self, random: &mut Random) -> Option<Card> {
        let drawn = random.below(self.total() as usize);
        let mut passed = 0;
        Card::ALL.into_iter().find(|&card| {
            passed += usize::from(self.weight(card));
            drawn < passed
        })
    }
}

/// Every setting. The defaults are the course's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub rounds: u16,
    /// The N of the rotation `t = 2π/N`: the odds of a qubit that is left alone repeat after N
    /// rounds.
    pub period: u16,
    /// The most cards that a team holds.
    pub hand_size: u16,
    /// The most cards that a team is dealt in a game.
    pub budget: u16,
    /// The chance that a team is dealt a card in a round.
    pub deal_percent: u16,
    pub deck: Deck,
}

impl Options {
    pub const ROUNDS: RangeInclusive<u16> = 1..=1000;
    pub const PERIODS: RangeInclusive<u16> = 1..=360;
    pub const HAND_SIZES: RangeInclusive<u16> = 1..=8;
    pub const DEAL_PERCENTS: RangeInclusive<u16> = 0..=100;
    /// For the budget, and for a card's weight.
    pub const AMOUNTS: RangeInclusive<u16> = 0..=1000;
}

impl Default for Options {
    fn default() -> Self {
        Self {
            rounds: 100,
            period: 100,
            hand_size: 5,
            budget: 20,
            deal_percent: 20,
            deck: Deck::default(),
        }
    }
}

/// Options that have been checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Options")]
pub struct Rules(Options);

impl Versioned for Rules {
    const NEWEST_VERSION: u32 = 1;
}

impl TryFrom<Options> for Rules {
    type Error = RulesError;

    fn try_from(options: Options) -> Result<Self, RulesError> {
        within("rounds", options.rounds, Options::ROUNDS)?;
        within("period", options.period, Options::PERIODS)?;
        within("hand_size", options.hand_size, Options::HAND_SIZES)?;
        within("budget", options.budget, Options::AMOUNTS)?;
        within("deal_percent", options.deal_percent, Options::DEAL_PERCENTS)?;
        Card::ALL
            .into_iter()
            .try_for_each(|card| within(card.id(), options.deck.weight(card), Options::AMOUNTS))?;
        if options.deck.total() == 0 {
            return Err(RulesError {
                setting: "deck",
                problem: "needs a card with a weight above 0".to_owned(),
            });
        }
        Ok(Self(options))
    }
}

impl Deref for Rules {
    type Target = Options;

    fn deref(&self) -> &Options {
        &self.0
    }
}
