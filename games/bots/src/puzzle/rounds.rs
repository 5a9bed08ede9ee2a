//! The puzzle as a game of choices and draws: where a piece can go, and how its round can then end.
//!
//! A hidden random age is kept at the greatest that it may still be, and each round's end draws
//! whether it has run out. So a position holds just what the player knows.

use games::Ending;
use games::tetris::{
    Challenge, Deal, Dealt, Falling, Field, Pick, Placement, Position, Resolution, Rules,
    ScriptedRound, Setup,
};

use super::draws::{Draw, DrawAnswers};
use crate::tetris::{Hands, Reach, Situation};

/// All that a player knows when a piece arrives.
#[derive(Clone, Debug, Hash)]
pub(super) struct KnownState {
    pub(super) position: Position,
    falling: Falling,
    /// Cleared so far.
    pub(super) rows: u32,
}

#[derive(Clone, Debug)]
pub(super) enum Next {
    Won,
    Lost,
    Play(Box<KnownState>),
}

/// One way for a round to end, or for the game to start.
#[derive(Clone, Debug)]
pub(super) struct RoundOutcome {
    pub(super) next: Next,
    pub(super) draws: Vec<Draw>,
    /// Of the worlds that agree with the state before, those in which it goes so.
    pub(super) worlds: u128,
}

#[derive(Debug)]
pub(super) struct Rounds<'a> {
    pub(super) setup: &'a Setup,
    challenge: &'a Challenge,
    dealt: Vec<Dealt>,
}

impl<'a> Rounds<'a> {
    pub(super) fn new(setup: &'a Setup, challenge: &'a Challenge) -> Self {
        Self {
            setup,
            challenge,
            dealt: challenge.rounds(setup.rules()),
        }
    }

    fn rules(&self) -> &'a Rules {
        self.setup.rules()
    }

    pub(super) fn starts(&self) -> impl Iterator<Item = RoundOutcome> {
        let start = move |dice: &DrawAnswers| {
            let mut position = self.setup.start();
            let falling = Falling::spawn(self.rules(), position.field(), self.dealt[0].deal);
            let next = self.arrival(&mut position, falling, 0, dice);
            (next, self.worlds(&position, falling.is_some()))
        };
        DrawAnswers::every_way(start).map(|((next, worlds), draws)| RoundOutcome {
            next,
            draws,
            worlds,
        })
    }

    /// The tidiest first, which finds a yes sooner.
    pub(super) fn landings(&self, state: &KnownState) -> Vec<Falling> {
        let KnownState {
            position,
            falling,
            rows,
        } = state;
        let situation = Situation {
            rules: self.rules(),
            position,
            falling: *falling,
            next: None,
            rows: *rows,
        };
        let mut landings: Vec<_> = Reach::search(&situation, Hands::THOROUGH)
            .landings(&situation)
            .collect();
        landings.sort_by_cached_key(|landing| untidiness(position.field(), landing));
        landings
    }

    pub(super) fn ends(
        &self,
        state: &KnownState,
        placed: &[Placement],
    ) -> impl Iterator<Item = RoundOutcome> {
        let end = move |dice: &DrawAnswers| {
            let rules = self.rules();
            let mut position = state.position.clone();
            let pick = |round| dice.pick(round);
            self.draw_hidden_ages(&mut position, placed[0].deal, dice);
            let mut resolution = position.end_round(rules, placed, pick);
            let next = self.go_on(&mut position, state.rows, &mut resolution, dice);
            let worlds = self.worlds(&position, matches!(next, Next::Play(_)));
            (next, worlds)
        };
        DrawAnswers::every_way(end).map(|((next, worlds), draws)| RoundOutcome {
            next,
            draws,
            worlds,
        })
    }

    fn draw_hidden_ages(&self, position: &mut Position, deal: Deal, dice: &DrawAnswers) {
        let ages = self.rules().ages();
        let now = position.rounds() + 1;
        if !self.rules().hidden_age {
            return;
        }
        let waiting: Vec<_> = position
            .superpositions()
            .iter()
            .map(|superposition| superposition.round)
            .collect();
        for round in waiting
            .into_iter()
            .chain(deal.is_superposition().then_some(now))
        {
            let age = (now - round + 1) as u8;
            if (*ages.start()..*ages.end()).contains(&age) && dice.below(2) == 0 {
                dice.note(Draw::Age(round, age));
                if round == now {
                    position.set_starting_age(1)
                } else {
                    position.make_due(round)
                }
            }
        }
    }

    fn go_on(
        &self,
        position: &mut Position,
        rows: u32,
        resolution: &mut Resolution,
        dice: &DrawAnswers,
    ) -> Next {
        let rules = self.rules();
        let pick = |round| dice.pick(round);
        let Some(dealt) = self.dealt.get(position.rounds() as usize) else {
            let ending = self
                .challenge
                .finish(rules, position, rows, pick, resolution);
            return if ending == Ending::Solved {
                Next::Won
            } else {
                Next::Lost
            };
        };
        let falling = position.next_piece(
            rules,
            position.partner().map_or(dealt.deal, Deal::classical),
            pick,
            resolution,
        );
        self.arrival(
            position,
            falling,
            rows + resolution.cleared.len() as u32,
            dice,
        )
    }

    fn arrival(
        &self,
        position: &mut Position,
        falling: Option<Falling>,
        rows: u32,
        dice: &DrawAnswers,
    ) -> Next {
        let Some(falling) = falling else {
            return Next::Lost;
        };
        let rules = self.rules();
        let ages = self.rules().ages();
        if rules.random_age && falling.deal().is_superposition() {
            let age = if rules.hidden_age {
                *ages.end()
            } else {
                ages.start() + dice.below(ages.len() as u8)
            };
            dice.note(Draw::Age(position.rounds() + 1, age));
            position.set_starting_age(age);
        }
        Next::Play(Box::new(KnownState {
            position: position.clone(),
            falling,
            rows,
        }))
    }

    /// The worlds that agree with what a player has seen: `position`, and perhaps the next piece as
    /// it arrived.
    pub(super) fn worlds(&self, position: &Position, has_arrived: bool) -> u128 {
        let is_hidden = self.rules().hidden_age;
        let ages = self.rules().ages().len() as u128;
        let waiting = position.superpositions().iter().map(|it| {
            if is_hidden {
                ages.min(it.age.into())
            } else {
                1
            }
        });
        let coming = self.dealt[position.rounds() as usize..].iter().enumerate();
        let coming = coming.filter(|(_, dealt)| dealt.deal.is_superposition() && !dealt.is_partner);
        let coming = coming.map(|(ahead, _)| {
            if ahead == 0 && has_arrived && !is_hidden {
                1
            } else {
                ages
            }
        });
        waiting.chain(coming).map(|ages| 2 * ages).product()
    }

    /// The puzzle with `draws` in place of the seed's. Of two about one age, the later holds.
    pub(super) fn scripted(&self, draws: &[Draw]) -> Option<Setup> {
        let mut script: Vec<_> = self
            .dealt
            .iter()
            .map(|it| ScriptedRound {
                deal: it.deal,
                collapse: Pick::First,
            })
            .collect();
        let mut ages = vec![
            *self.rules().ages().end();
            if self.rules().random_age {
                script.len()
            } else {
                0
            }
        ];
        for &draw in draws {
            match draw {
                Draw::Collapse(round, pick) => script[round as usize - 1].collapse = pick,
                Draw::Age(round, age) => ages[round as usize - 1] = age,
            }
        }
        self.setup
            .clone()
            .with_script(if draws.is_empty() { Vec::new() } else { script })
            .ok()?
            .with_ages(ages)
            .ok()
    }
}

/// Low for a landing that covers few empty cells and lies deep.
fn untidiness(field: &Field, landing: &Falling) -> i32 {
    let cells = landing
        .placements()
        .iter()
        .flat_map(|placement| placement.cells());
    let covers = |(x, y): (i32, i32)| {
        y + 1 < field.height()
            && !field.is_taken(x, y + 1)
            && !cells.clone().any(|cell| cell == (x, y + 1))
    };
    cells
        .clone()
        .map(|cell| 8 * i32::from(covers(cell)) - cell.1)
        .sum()
}
