//! A real game to press keys in, which keeps its inputs for a review.

use std::sync::Arc;

use bots::tetris::review::Review;
use bots::tetris::{Hands, RouteStep, SimulatedPlayer, Traits};
use games::tetris::{
    Falling, Handling, Input, Key, Options, Pick, RoundEnd, Rules, ScriptedRound, Setup, Tetris,
    Version,
};
use games::{Game, Random, Seed, Tick};

pub(crate) fn rules(version: Version, change: impl FnOnce(&mut Options)) -> Rules {
    Rules::preset(version, Handling::Standard)
        .with(change)
        .unwrap()
}

/// Every superposition of `deals` collapses as `collapse` says.
pub(crate) fn scripted(rules: Rules, board: &[&str], deals: &str, collapse: Pick) -> Setup {
    let script = deals.split(' ').map(|deal| ScriptedRound {
        deal: deal.parse().unwrap(),
        collapse,
    });
    Setup::new(rules)
        .with_board(board)
        .unwrap()
        .with_script(script.collect())
        .unwrap()
}

#[derive(Clone)]
pub(crate) struct Table {
    pub(crate) setup: Setup,
    pub(crate) seed: Seed,
    pub(crate) game: Tetris,
    pub(crate) inputs: Vec<(Tick, Input)>,
    pub(crate) rounds: Vec<Arc<RoundEnd>>,
}

impl Table {
    pub(crate) fn new(setup: &Setup, seed: u64) -> Self {
        let seed = Seed(seed);
        Self {
            setup: setup.clone(),
            seed,
            game: Tetris::new(setup, seed),
            inputs: Vec::new(),
            rounds: Vec::new(),
        }
    }

    pub(crate) fn input(&mut self, input: Input) -> &mut Self {
        if self.game.apply(input, &mut self.rounds).is_ok() {
            self.inputs.push((self.game.tick(), input));
        }
        self
    }

    pub(crate) fn taps(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter().fold(self, |table, &key| {
            table.input(Input::press(key)).input(Input::release(key))
        })
    }

    pub(crate) fn wait(&mut self, ticks: u32) -> &mut Self {
        self.game
            .advance_to(self.game.tick().plus(ticks), &mut self.rounds);
        self
    }

    /// Waits out any pause. `None` once the game is over.
    pub(crate) fn falling(&mut self) -> Option<Falling> {
        loop {
            match self.game.view().falling {
                None if self.game.ending().is_none() => self.wait(1),
                falling => return falling.map(|(falling, _)| falling),
            };
        }
    }

    /// Presses the keys of a route, and then drops the piece.
    pub(crate) fn follow(&mut self, route: &[RouteStep], hands: Hands) {
        let round = self.rounds.len();
        for &step in route {
            match step {
                RouteStep::Tap(key) => _ = self.wait(hands.ticks_a_press).taps(&[key]),
                RouteStep::Hold(_) => panic!("holding takes time that the search does not count"),
                RouteStep::WaitFor(wanted) => self.wait_for(wanted),
            }
            assert_eq!(self.rounds.len(), round, "it locked on the way: {route:?}");
        }
        self.taps(
            &[Key::HardDrop, Key::SoftDrop][usize::from(!self.setup.rules().hard_drop)..][..1],
        );
        while self.rounds.len() == round {
            self.wait(1);
        }
    }

    fn wait_for(&mut self, wanted: Falling) {
        let rules = *self.setup.rules();
        let field = self.game.view().position.field().clone();
        let round = self.rounds.len();
        while let Some(falling) = self
            .falling()
            .filter(|&falling| falling != wanted && self.rounds.len() == round)
        {
            let rests = falling
                .free_copies()
                .any(|copy| field.room_below(&falling.placements()[copy]) == 0);
            let is_locking = rests && rules.lock_delay > 0;
            self.input(Input {
                key: Key::SoftDrop,
                pressed: rules.speed == 0 && !is_locking,
            })
            .wait(1);
        }
        self.input(Input::release(Key::SoftDrop));
    }

    /// Presses and releases keys at random, seldom the hard drop, until the game ends.
    pub(crate) fn mash(&mut self) -> &mut Self {
        let mut random = Random::new(self.seed, 99);
        while self.game.ending().is_none() {
            let key = Key::ALL[random.below(41) / 8];
            self.input(Input {
                key,
                pressed: random.below(2) == 0,
            })
            .wait(random.below(8) as u32);
        }
        self
    }

    /// Lets a simulated person play until the game ends.
    pub(crate) fn person(&mut self) -> &mut Self {
        self.person_with(Traits::draw(&mut Random::new(self.seed, 0), 0.0))
    }

    pub(crate) fn person_with(&mut self, traits: Traits) -> &mut Self {
        let mut person = SimulatedPlayer::new(traits, self.seed);
        while self.game.ending().is_none() {
            let action = person.next(&self.game.view());
            action
                .input
                .into_iter()
                .for_each(|input| _ = self.input(input));
            self.wait(action.wait);
        }
        self
    }

    pub(crate) fn review(&self) -> Review {
        Review::of(
            &self.setup,
            self.seed,
            self.inputs.iter().copied(),
            self.game.tick(),
        )
    }
}
