//! A simulated person at the keys: look, think, steer, drop.

use std::collections::VecDeque;

use games::tetris::{Falling, Input, Key, SoftDrop, View};
use games::{Random, Seed};

use super::steering::{Routes, rows_until_it_turns};
use super::{Style, Traits};
use crate::noise::{bell, chance, factor};

/// Far from the game's own streams, so that a person who shares the game's seed learns nothing of
/// its draws.
const STREAM: u64 = 1 << 32;
/// Ticks between looks at the screen while there is nothing to do.
const GLANCE: u32 = 4;
/// A superposition takes this much longer to think about than a classical piece.
const SUPERPOSITION_THINKING: f64 = 1.3;
/// After this many rounds, tiredness adds 1 to the error of judgement. It grows with the square of
/// the rounds, so every game ends.
const TIRING_ROUNDS: f64 = 135.0;

/// What to do now, and how many ticks to let pass before asking again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerAction {
    pub input: Option<Input>,
    /// At least 1 when there is no input.
    pub wait: u32,
}

/// How far the person has come with the piece in play.
#[derive(Clone, Debug)]
enum PieceProgress {
    Thinking,
    /// The presses that are left before the drop.
    Steering(VecDeque<Key>),
    /// A last look before the drop.
    Checking,
    Dropping,
}

/// One person in one game.
#[derive(Clone, Debug)]
pub struct SimulatedPlayer {
    traits: Traits,
    style: Style,
    random: Random,
    /// The round that `stage` is about; 0 before the first.
    round: u32,
    stage: PieceProgress,
}

impl SimulatedPlayer {
    pub fn new(traits: Traits, seed: Seed) -> Self {
        Self {
            traits,
            style: Style::default(),
            random: Random::new(seed, STREAM),
            round: 0,
            stage: PieceProgress::Thinking,
        }
    }

    #[must_use]
    pub fn with_style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// The caller applies the input, lets the ticks pass, and asks again with a fresh view until
    /// the game ends.
    pub fn next(&mut self, view: &View) -> PlayerAction {
        let round = view.outcome.rounds + 1;
        let holds_drop = round == self.round
            && matches!(self.stage, PieceProgress::Dropping)
            && view.rules.soft_drop == SoftDrop::Held;
        if let Some(key) = view
            .held
            .iter()
            .find(|&key| !(holds_drop && key == Key::SoftDrop))
        {
            return PlayerAction {
                input: Some(Input::release(key)),
                wait: self.about(self.traits.tapping() * 2.0 / 3.0),
            };
        }
        let Some((falling, _)) = view.falling else {
            return PlayerAction {
                input: None,
                wait: GLANCE,
            };
        };
        if round != self.round {
            self.round = round;
            self.stage = PieceProgress::Thinking;
            let effort = if falling.deal().is_superposition() {
                SUPERPOSITION_THINKING
            } else {
                1.0
            };
            return PlayerAction {
                input: None,
                wait: self.thinking_time(view, &falling, effort),
            };
        }
        if matches!(self.stage, PieceProgress::Thinking) {
            self.stage = PieceProgress::Steering(self.plan(view, falling));
        }
        if matches!(self.stage, PieceProgress::Checking) {
            self.stage = PieceProgress::Dropping;
            let key = if view.rules.hard_drop {
                Key::HardDrop
            } else {
                Key::SoftDrop
            };
            return self.press(view, key);
        }
        let PieceProgress::Steering(keys) = &mut self.stage else {
            return PlayerAction {
                input: None,
                wait: GLANCE,
            };
        };
        let Some(key) = keys.pop_front() else {
            self.stage = PieceProgress::Checking;
            return PlayerAction {
                input: None,
                wait: self.checking_time(view, &falling),
            };
        };
        if falling
            .pressed(&view.rules, view.position.field(), key)
            .is_none()
        {
            // The piece has fallen meanwhile and the way is blocked: the press is wasted, and the
            // person looks again.
            self.stage = PieceProgress::Thinking;
        }
        self.press(view, key)
    }

    /// People wait until a long piece has room to turn, but
    /// they hurry when the piece would land before they had moved it: they use half of its fall at
    /// most.
    fn thinking_time(&mut self, view: &View, falling: &Falling, effort: f64) -> u32 {
        let a_row = view.rules.ticks_per_row(view.outcome.rows);
        let until_it_turns = a_row.unwrap_or(0) * rows_until_it_turns(&view.rules, falling);
        self.about(self.traits.thinking() * effort)
            .max(until_it_turns)
            .min(fall_time(view, falling) / 2)
            .max(GLANCE)
    }

    /// It ends when the piece lands, so that the next one is not missed.
    fn checking_time(&mut self, view: &View, falling: &Falling) -> u32 {
        self.about(self.traits.checking())
            .min(fall_time(view, falling))
            .max(1)
    }

    /// The presses for the placement that seems best, now and then with a slip of the finger.
    fn plan(&mut self, view: &View, falling: Falling) -> VecDeque<Key> {
        let field = view.position.field();
        let tiredness = f64::from(self.round) / TIRING_ROUNDS;
        let error = self.traits.misjudgement() + tiredness * tiredness;
        let routes = Routes::new(&view.rules, field, falling);
        let judged = routes.ends().enumerate().map(|(index, end)| {
            let value = self
                .style
                .value(&view.rules, &view.position, end.placements());
            (value + error * bell(&mut self.random), index)
        });
        let mut keys = judged
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, index)| routes.keys(index))
            .unwrap_or_default();
        if chance(&mut self.random, self.traits.slips())
            && let Some(last) = keys.pop()
            && chance(&mut self.random, 0.5)
        {
            keys.extend([last, last]);
        }
        keys.into()
    }

    /// A tap, short enough that the key does not repeat.
    fn press(&mut self, view: &View, key: Key) -> PlayerAction {
        let longest = if view.rules.repeat {
            u32::from(view.rules.repeat_delay) - 1
        } else {
            u32::MAX
        };
        PlayerAction {
            input: Some(Input::press(key)),
            wait: self.about(self.traits.tapping() / 3.0).min(longest),
        }
    }

    /// A time near `ticks`, skewed to the long side as reaction times are.
    fn about(&mut self, ticks: f64) -> u32 {
        ((ticks * factor(0.3 * bell(&mut self.random)) + 0.5) as u32).max(1)
    }
}

/// The ticks until the piece would land if left alone. Without gravity that is never.
fn fall_time(view: &View, falling: &Falling) -> u32 {
    let field = view.position.field();
    let placements = falling.placements().iter();
    let room = placements.map(|it| field.room_below(it)).min().unwrap_or(0);
    let a_row = view.rules.ticks_per_row(view.outcome.rows);
    a_row.map_or(u32::MAX, |ticks| ticks * (room as u32 + 1))
}
