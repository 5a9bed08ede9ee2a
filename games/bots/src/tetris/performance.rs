//! Placements turned into key presses in the real game, at a pace that can be watched.

use games::tetris::{Falling, Input, Key, Setup, Tetris};
use games::{Game, Seed, Tick};

use super::reach::footprint;
use super::{Hands, Reach, RouteStep, Situation};

/// Each pace, with the ticks for which it looks at a piece before moving it and before dropping it.
/// The second takes no time, for a placement that gravity would deny the first.
const PACES: [(Hands, u32); 2] = [
    (
        Hands {
            ticks_a_press: 10,
            ..Hands::THOROUGH
        },
        56,
    ),
    (Hands::THOROUGH, 0),
];

/// A game, and the inputs that have brought it this far.
#[derive(Clone, Debug)]
pub struct Performance {
    game: Tetris,
    inputs: Vec<(Tick, Input)>,
}

impl Performance {
    /// Plays one landing a round. If keys cannot make one, the error is its round.
    pub fn of(setup: &Setup, seed: Seed, landings: &[Falling]) -> Result<Self, u32> {
        let mut performance = Self {
            game: Tetris::new(setup, seed),
            inputs: Vec::new(),
        };
        for (round, landing) in (1_u32..).zip(landings) {
            let tries = PACES.map(|(hands, look)| (hands, look, performance.game.clone()));
            let played = tries.into_iter().find_map(|(hands, look, game)| {
                let mut attempt = Self {
                    game,
                    inputs: Vec::new(),
                };
                attempt.play(landing, hands, look).map(|()| attempt)
            });
            let Self { game, inputs } = played.ok_or(round)?;
            performance.game = game;
            performance.inputs.extend(inputs);
        }
        Ok(performance)
    }

    pub fn inputs(&self) -> &[(Tick, Input)] {
        &self.inputs
    }

    /// The game at the end of the last landing's round.
    pub fn game(&self) -> &Tetris {
        &self.game
    }

    fn play(&mut self, landing: &Falling, hands: Hands, look: u32) -> Option<()> {
        while self.falling().is_none() && self.game.ending().is_none() {
            self.wait(1);
        }
        let view = self.game.view();
        let route = Reach::route(&Situation::of(&view)?, hands, landing.placements())?;
        // Under gravity, a look would use time that the route has not allowed for.
        let look = if view.rules.speed == 0 { look } else { 0 };
        let is_in_play = |it: &Self| {
            it.game.outcome().rounds == view.outcome.rounds && it.game.ending().is_none()
        };
        self.wait(look);
        for step in route {
            match step {
                RouteStep::Tap(Key::SoftDrop) => {
                    self.wait(hands.ticks_a_press);
                    let from = self.falling();
                    self.drop_softly(|it| is_in_play(it) && it.falling() == from);
                }
                RouteStep::Tap(key) | RouteStep::Hold(key) => {
                    self.wait(hands.ticks_a_press);
                    self.tap(key);
                }
                RouteStep::WaitFor(wanted) => {
                    while let Some(falling) = self
                        .falling()
                        .filter(|&falling| is_in_play(self) && falling != wanted)
                    {
                        let room = |copy: usize| {
                            view.position
                                .field()
                                .room_below(&falling.placements()[copy])
                        };
                        let is_locking = view.rules.lock_delay > 0
                            && falling.free_copies().any(|copy| room(copy) == 0);
                        self.input(Input {
                            key: Key::SoftDrop,
                            pressed: view.rules.speed == 0 && !is_locking,
                        });
                        self.wait(1);
                    }
                    self.input(Input::release(Key::SoftDrop));
                }
            }
            is_in_play(self).then_some(())?;
        }
        self.wait(look / 2);
        if view.rules.hard_drop && is_in_play(self) {
            self.tap(Key::HardDrop);
        }
        self.drop_softly(is_in_play);
        let end = self
            .game
            .view()
            .last_round
            .filter(|end| end.outcome.rounds == view.outcome.rounds + 1)?;
        (footprint(&end.placed) == footprint(landing.placements())).then_some(())
    }

    fn drop_softly(&mut self, goes_on: impl Fn(&Self) -> bool) {
        while goes_on(self) {
            self.input(Input::press(Key::SoftDrop));
            self.wait(1);
        }
        self.input(Input::release(Key::SoftDrop));
    }

    fn falling(&self) -> Option<Falling> {
        self.game.view().falling.map(|(falling, _)| falling)
    }

    fn tap(&mut self, key: Key) {
        self.input(Input::press(key));
        self.input(Input::release(key));
    }

    /// Does nothing if the key is like that already.
    fn input(&mut self, input: Input) {
        if self.game.apply(input, &mut Vec::new()).is_ok() {
            self.inputs.push((self.game.tick(), input));
        }
    }

    fn wait(&mut self, ticks: u32) {
        self.game
            .advance_to(self.game.tick().plus(ticks), &mut Vec::new());
    }
}
