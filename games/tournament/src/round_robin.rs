//! Who plays whom, and with which seed.

use std::time::Duration;

use games::tug_of_war::Rules;
use games::{Random, Seed};

use crate::entrant::Entrant;

pub struct Tournament {
    pub entrants: Vec<Entrant>,
    pub rules: Rules,
    pub seed: Seed,
    /// How many games each pairing plays from each side.
    pub games_a_side: usize,
    /// How long a program may take over all its moves of a game.
    pub time: Duration,
}

impl Tournament {
    pub fn games(&self) -> usize {
        self.sides() * self.games_a_side
    }

    /// The ways to seat two entrants.
    fn sides(&self) -> usize {
        self.entrants.len() * (self.entrants.len() - 1)
    }

    /// Who plays the game with this index, team 0 first. Every seating comes once before any comes again.
    pub(crate) fn seating(&self, index: usize) -> [usize; 2] {
        let side = index % self.sides();
        let others = self.entrants.len() - 1;
        let first = side / others;
        let second = side % others;
        [first, second + usize::from(second >= first)]
    }

    /// Drawn and not counted up, so that tournaments with neighbouring seeds share no games.
    pub(crate) fn seed_of(&self, index: usize) -> Seed {
        Seed(Random::new(self.seed, index as u64).bits())
    }
}
