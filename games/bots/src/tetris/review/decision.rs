//! The placement that was chosen, against the others that the player could have made.

use games::tetris::Placement;

use super::advice::{Advice, Rival};
use super::{Standing, TIE};
use crate::noise::factor;
use crate::tetris::{Evaluator, Hands, Reach, Situation, Weights};

/// The costs from which a placement is costly, and very costly.
const COSTLY: f64 = 0.03;
const VERY_COSTLY: f64 = 0.15;
/// The loss that halves a round's accuracy: about half a hole.
const HALVING_LOSS: f64 = 50.0;

/// One choice of placement, as the review sees it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// Where the piece locked, before any slide; left and then right for an entangled pair.
    pub chosen: Vec<Placement>,
    /// The straight drop that beats `chosen` by most, both for surviving, with the preview, and for
    /// scoring. It is `chosen` if none does.
    pub best: Vec<Placement>,
    /// The lesser of those two leads; never negative.
    pub loss: f64,
    /// Whether most of the loss shows only once the previewed piece is placed.
    pub(crate) is_about_next: bool,
    pub standing: Standing,
    /// That a typical player lasts [`super::horizon`] more rounds after `best`, from 0 to 1.
    pub chance: f64,
    /// How much of that chance `chosen` gave away.
    pub cost: f64,
    /// The evaluator's expected value of `chosen`. It and all below leave out the preview and scoring.
    pub value: f64,
    /// The highest expected value within reach less that of `chosen`; never negative.
    pub regret: f64,
    /// 1 plus the number of choices with a higher value.
    pub rank: u32,
    /// The placements within reach at ten presses a second, the chosen one included.
    pub choices: u32,
    /// The gap in value between the two things that `chosen` could become; 0 for a classical piece.
    pub risk: f64,
}

/// A decision in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Forced,
    Best,
    /// There was better, but by little, or the game was safe or lost either way.
    Minor,
    Costly,
    VeryCostly,
}

impl Decision {
    /// Judges locking the piece in play at `chosen`, where it can rest.
    pub fn of(situation: &Situation, chosen: &[Placement]) -> Self {
        Self::by(&mut Evaluator::new(Weights::BCTS), situation, chosen)
    }

    pub(super) fn by(
        evaluator: &mut Evaluator,
        situation: &Situation,
        chosen: &[Placement],
    ) -> Self {
        let reach = Reach::search(situation, Hands::PERSON);
        let mut appraisal = evaluator.appraise(situation);
        let value = appraisal.value(chosen);
        let risk = appraisal.risk(chosen);
        // The player may have been quicker than the search allows for.
        let mut choices = reach.route_to(chosen).is_none().into();
        let mut rivals = Vec::new();
        for landing in reach.landings(situation) {
            choices += 1;
            let better = appraisal.value_above(landing.placements(), value + TIE);
            rivals.extend(better.map(|value| Rival { landing, value }));
        }
        let highest = rivals.iter().map(|rival| rival.value).fold(value, f64::max);
        let rank = 1 + rivals.len() as u32;

        let advice = Advice::find(evaluator, situation, chosen, value, rivals);
        let loss = advice.as_ref().map_or(0.0, |advice| advice.lead);
        let best = advice.as_ref().map(|advice| &advice.rival);
        let standing = Standing::of(situation.field(), highest);
        let chance = standing.chance(situation.rules.version, 0.0);
        Self {
            chosen: chosen.to_vec(),
            best: best.map_or(chosen, |it| it.landing.placements()).to_vec(),
            loss,
            is_about_next: best.is_some_and(|it| it.value - value < loss / 2.0),
            standing,
            chance,
            cost: chance - standing.chance(situation.rules.version, loss),
            value,
            regret: highest - value,
            rank,
            choices,
            risk,
        }
    }

    /// 1 with no loss, and falling towards 0; `None` if there was no other choice. Unlike the cost
    /// it does not flatten in a safe or a lost game, so that every round tells of the player's skill.
    pub fn accuracy(&self) -> Option<f64> {
        (self.choices > 1).then(|| 1.0 / factor(std::f64::consts::LN_2 * self.loss / HALVING_LOSS))
    }

    pub fn grade(&self) -> Grade {
        match self.cost {
            _ if self.choices == 1 => Grade::Forced,
            _ if self.best == self.chosen => Grade::Best,
            ..COSTLY => Grade::Minor,
            ..VERY_COSTLY => Grade::Costly,
            _ => Grade::VeryCostly,
        }
    }

    pub fn is_mistake(&self) -> bool {
        self.grade() >= Grade::Costly
    }
}
