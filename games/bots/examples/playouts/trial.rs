//! Positions from simulated people's games, each played on from the move made and from the bot's.

use std::sync::Arc;

use bots::tetris::review::{Decision, Review, RoundReview, horizon};
use bots::tetris::{SimulatedPlayer, Traits};
use games::tetris::{
    Deal, Handling, Input, Pick, Placement, RoundEnd, Rules, ScriptedRound, Setup, Tetris, Version,
};
use games::{Game, Random, Seed, Tick};

/// Simulated people tire, so later positions would measure that too.
const LAST_ROUND: u32 = 100;
const POSITIONS_A_GAME: usize = 8;
const PLAY_OUTS: u32 = 6;

pub(crate) struct Trial {
    pub(crate) decision: Decision,
    pub(crate) chosen: Results,
    pub(crate) best: Results,
}

/// Means over the play-outs from one move.
#[derive(Clone, Copy, Default)]
pub(crate) struct Results {
    /// The share that reached the horizon.
    pub(crate) lasted: f64,
    pub(crate) points: f64,
}

impl Trial {
    pub(crate) fn cost(&self) -> f64 {
        self.best.lasted - self.chosen.lasted
    }
}

pub(crate) fn all(version: Version, games: usize, seed: Seed) -> Vec<Trial> {
    let setup = Setup::new(Rules::preset(version, Handling::Standard));
    let mut random = Random::new(seed, 0);
    let mut trials = Vec::new();
    for _ in 0..games {
        let seed = Seed(random.bits());
        let person = SimulatedPlayer::new(Traits::draw(&mut random, 0.0), seed);
        let mut game = Tetris::new(&setup, seed);
        let (inputs, ends) = play(&mut game, person, LAST_ROUND);
        let rounds = Review::of(&setup, seed, inputs, game.tick()).rounds;
        for _ in 0..POSITIONS_A_GAME {
            let index = random.below(rounds.len());
            let past = Past {
                setup: &setup,
                ends: &ends[..index],
                round: &rounds[index],
            };
            let seed = Seed(random.bits());
            let decision = past.round.decision.clone();
            let chosen = past.play_on(&decision.chosen, seed);
            let best = match decision.best == decision.chosen {
                true => chosen,
                false => past.play_on(&decision.best, seed),
            };
            trials.push(Trial {
                decision,
                chosen,
                best,
            });
        }
    }
    trials
}

type Played = (Vec<(Tick, Input)>, Vec<Arc<RoundEnd>>);

fn play(game: &mut Tetris, mut person: SimulatedPlayer, last_round: u32) -> Played {
    let mut inputs = Vec::new();
    let mut ends = Vec::new();
    while game.ending().is_none() && game.outcome().rounds < last_round {
        let action = person.next(&game.view());
        if let Some(input) = action.input {
            inputs.push((game.tick(), input));
            game.apply(input, &mut ends)
                .expect("a person presses only keys that are up");
        }
        game.advance_to(game.tick().plus(action.wait), &mut ends);
    }
    (inputs, ends)
}

/// A game up to the moment of a decision.
struct Past<'a> {
    setup: &'a Setup,
    ends: &'a [Arc<RoundEnd>],
    round: &'a RoundReview,
}

impl Past<'_> {
    /// One seed gives every move the same futures, which makes the differences between moves surer.
    fn play_on(&self, placed: &[Placement], seed: Seed) -> Results {
        let last_round = self.round.round + horizon(self.setup.rules().version);
        let mut random = Random::new(seed, 0);
        let mut results = Results::default();
        for _ in 0..PLAY_OUTS {
            let seed = Seed(random.bits());
            let mut game = Tetris::new(&self.with_new_future(&mut random), seed);
            for placed in self.ends.iter().map(|end| &end.placed[..]).chain([placed]) {
                let (falling, _) = game.view().falling.expect("the game went on");
                game.place(&falling.moved_to_all(placed))
                    .expect("the past is as it was");
            }
            play(
                &mut game,
                SimulatedPlayer::new(Traits::TYPICAL, seed),
                last_round,
            );
            results.lasted += f64::from(game.ending().is_none()) / f64::from(PLAY_OUTS);
            results.points += f64::from(game.outcome().score) / f64::from(PLAY_OUTS);
        }
        results
    }

    /// All that the player had seen is scripted. Every other collapse is drawn anew.
    fn with_new_future(&self, random: &mut Random) -> Setup {
        let dealt = self.ends.iter().map(|end| end.placed[0].deal);
        let seen = dealt.chain([self.round.deal]).chain(self.round.next);
        let drawn = |deal: Deal| ScriptedRound {
            deal,
            collapse: Pick::BOTH[random.below(2)],
        };
        let mut script: Vec<_> = seen.map(drawn).collect();
        let collapses = self.ends.iter().flat_map(|end| &end.resolution.collapses);
        for collapse in collapses.filter(|collapse| collapse.was.copy == 0) {
            let round = &mut script[collapse.was.round as usize - 1];
            let is_first = collapse.piece == round.deal.piece(Pick::First);
            round.collapse = if is_first { Pick::First } else { Pick::Second };
        }
        let setup = self.setup.clone().with_script(script);
        setup.expect("these rules dealt these pieces")
    }
}
