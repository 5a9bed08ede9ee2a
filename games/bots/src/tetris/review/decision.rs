//! The placement that was chosen, against the others that the player could have made.

use games::tetris::Placement;

use crate::tetris::{Evaluator, Hands, Reach, Situation};

/// Values closer than this differ only by rounding.
const TIE: f64 = 1e-6;

/// One choice of placement, as the evaluator sees it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// Where the piece locked, before any slide; left and then right for an entangled pair.
    pub chosen: Vec<Placement>,
    /// The placement with the highest expected value. It is `chosen` unless another was better.
    pub best: Vec<Placement>,
    /// The expected value of `chosen`.
    pub value: f64,
    /// The expected value of `best` less that of `chosen`; never negative.
    pub regret: f64,
    /// 1 plus the number of better choices.
    pub rank: u32,
    /// The placements within reach at ten presses a second, the chosen one included.
    pub choices: u32,
    /// The gap in value between the two things that `chosen` could become; 0 for a classical piece.
    pub risk: f64,
}

impl Decision {
    pub(super) fn of(
        evaluator: &mut Evaluator,
        situation: &Situation,
        chosen: &[Placement],
    ) -> Self {
        let reach = Reach::search(situation, Hands::PERSON);
        let mut appraisal = evaluator.appraise(situation);
        let value = appraisal.value(chosen);
        let mut decision = Self {
            chosen: chosen.to_vec(),
            best: chosen.to_vec(),
            value,
            regret: 0.0,
            rank: 1,
            // The player may have been quicker than the search allows for.
            choices: reach.route_to(chosen).is_none().into(),
            risk: appraisal.risk(chosen),
        };
        for landing in reach.landings(situation) {
            let gain = appraisal
                .value_above(landing.placements(), value)
                .map_or(0.0, |better| better - value);
            decision.choices += 1;
            decision.rank += u32::from(gain > TIE);
            if gain > decision.regret + TIE {
                decision.regret = gain;
                decision.best = landing.placements().to_vec();
            }
        }
        decision
    }

    /// The share of the other choices that were no better than this one, from 0 to 1; `None` if
    /// there was no other.
    pub fn accuracy(&self) -> Option<f64> {
        (self.choices > 1)
            .then(|| f64::from(self.choices - self.rank) / f64::from(self.choices - 1))
    }
}
