//! Bots that place pieces with no clock.

use std::str::FromStr;

use games::tetris::{Falling, RoundEnd, Setup, Tetris, Version};
use games::{Game, Random, Seed};

use super::{Evaluator, Reach, Situation, Weights, lookahead};

/// Far from the game's streams and the simulated people's, so that sharing a game's seed tells
/// nothing of its draws.
const STREAM: u64 = 1 << 33;

/// How a bot chooses among the placements that it can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    Random,
    Dellacherie,
    Bcts,
    /// Weights tuned for the version, and a look at the previewed round.
    Best,
}

impl Policy {
    pub const ALL: [Self; 4] = [Self::Random, Self::Dellacherie, Self::Bcts, Self::Best];

    pub fn id(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Dellacherie => "dellacherie",
            Self::Bcts => "bcts",
            Self::Best => "best",
        }
    }
}

/// Text that names no policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the policies are {}", Policy::ALL.map(Policy::id).join(", "))]
pub struct UnknownPolicy;

impl FromStr for Policy {
    type Err = UnknownPolicy;

    fn from_str(text: &str) -> Result<Self, UnknownPolicy> {
        let found = Self::ALL
            .into_iter()
            .find(|policy| policy.id().eq_ignore_ascii_case(text));
        found.ok_or(UnknownPolicy)
    }
}

#[derive(Clone, Debug)]
enum Chooser {
    Chance(Random),
    Greedy(Evaluator),
    Lookahead(Evaluator),
}

/// A player that is shown a [`Situation`] and nothing else.
#[derive(Clone, Debug)]
pub struct Bot(Chooser);

impl Bot {
    /// Only the random policy uses `seed`.
    pub fn new(policy: Policy, version: Version, seed: Seed) -> Self {
        match policy {
            Policy::Random => Self(Chooser::Chance(Random::new(seed, STREAM))),
            Policy::Dellacherie => Self::greedy(Evaluator::new(Weights::DELLACHERIE)),
            Policy::Bcts => Self::greedy(Evaluator::new(Weights::BCTS)),
            Policy::Best => Self::with_preview(tuned(version)),
        }
    }

    /// Takes the placement with the highest expected value.
    pub fn greedy(evaluator: Evaluator) -> Self {
        Self(Chooser::Greedy(evaluator))
    }

    /// Follows the most promising placements through the previewed round.
    pub(crate) fn with_preview(evaluator: Evaluator) -> Self {
        Self(Chooser::Lookahead(evaluator))
    }

    /// Where to lock the piece. Of equal placements it takes the first found.
    pub fn choose(&mut self, situation: &Situation) -> Falling {
        let landings = || Reach::for_bot(situation);
        let chosen = match &mut self.0 {
            Chooser::Chance(random) => {
                let landings = landings();
                landings.get(random.below(landings.len())).copied()
            }
            Chooser::Greedy(evaluator) if Reach::has_only_drops(situation) => {
                evaluator.appraise(situation).best_drop()
            }
            Chooser::Greedy(evaluator) => evaluator
                .appraise(situation)
                .best(landings())
                .map(|(at, _)| at),
            Chooser::Lookahead(evaluator) => lookahead::choose(evaluator, situation, landings()),
        };
        chosen.unwrap_or_else(|| situation.falling.dropped(situation.field()))
    }

    /// Plays until the game tops out or reaches its limit of rounds, or `each_round` says to stop.
    pub fn play(
        &mut self,
        setup: &Setup,
        seed: Seed,
        each_round: &mut dyn FnMut(&RoundEnd) -> bool,
    ) -> Tetris {
        let mut game = Tetris::new(setup, seed);
        while let Some(landing) =
            Situation::of(&game.view()).map(|situation| self.choose(&situation))
            && game.place(&landing).is_ok_and(|end| each_round(&end))
        {}
        game
    }
}

/// What the example `tune` found for `version`. One that it has not been run for gets that of
/// `minimal_age`.
fn tuned(version: Version) -> Evaluator {
    Evaluator::new(Weights(match version {
        Version::FixedAge => {
            return Evaluator::with_outlook([
                -0.54, 8.91, -9.93, -9.86, -7.49, -18.11, -1.22, -21.50, 12.94, 14.21, -2.30, 0.23,
                -1.75, -4.59,
            ]);
        }
        Version::Classical => [-16.65, 13.75, -9.13, -17.26, -13.26, -9.83, -8.02, -18.55],
        Version::Entangled => [-10.04, 21.30, -11.22, -13.73, -5.96, -5.59, -5.55, -23.63],
        Version::MaximalAge => [-8.62, 12.22, -6.82, -21.02, -17.21, -11.76, -1.51, -19.56],
        Version::EntangledSequential => {
            [-10.30, 6.91, -10.01, -19.12, -12.71, -11.71, -3.97, -24.14]
        }
        _ => [-3.83, 4.18, -12.29, -22.58, -7.90, -8.01, -5.61, -25.43],
    }))
}
