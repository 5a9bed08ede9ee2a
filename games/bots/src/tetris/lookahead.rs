//! Choosing with the preview: a placement is worth what the best next placement makes of it.

use games::tetris::{Falling, Pick, Placement};

use super::evaluator::{eroded_cells, landed};
use super::open_collapses::OpenCollapses;
use super::{Evaluator, Features, Reach, Situation};

/// How many of the placements that look best by themselves are followed further.
const FOLLOWED: usize = 8;

pub(super) fn choose(
    evaluator: &mut Evaluator,
    situation: &Situation,
    landings: Vec<Falling>,
) -> Option<Falling> {
    let mut appraisal = evaluator.appraise(situation);
    let mut valued: Vec<_> = landings
        .into_iter()
        .map(|at| (appraisal.value(at.placements()), at))
        .collect();
    valued.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut promising = valued.into_iter().take(FOLLOWED);
    if situation.foreseen().is_none() {
        return promising.next().map(|(_, at)| at);
    }
    let followed = promising.map(|(alone, at)| {
        let value = value(evaluator, situation, at.placements(), alone, best_of_all);
        (value, at)
    });
    followed
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, at)| at)
}

fn best_of_all(evaluator: &mut Evaluator, then: &Situation) -> f64 {
    evaluator
        .appraise(then)
        .best(Reach::for_bot(then))
        .map_or(f64::MIN, |(_, value)| value)
}

/// The mean over the collapses of this round, since the next placement is chosen once they are
/// known. `alone` is the value without the preview, and `best_next` finds that of the next round.
pub(super) fn value(
    evaluator: &mut Evaluator,
    situation: &Situation,
    placed: &[Placement],
    alone: f64,
    best_next: impl Fn(&mut Evaluator, &Situation) -> f64,
) -> f64 {
    let rules = situation.rules;
    let round = situation.position.rounds() + 1;
    let end_round = |pick: &dyn Fn(u32) -> Pick| {
        let mut position = situation.position.clone();
        let mut resolution = position.end_round(rules, placed, pick);
        let next = situation
            .due(&position)
            .and_then(|due| position.next_piece(rules, due, pick, &mut resolution));
        (position, resolution, next)
    };
    let due = OpenCollapses::new(
        round,
        end_round(&|_| Pick::First)
            .1
            .collapses
            .iter()
            .map(|collapse| collapse.was.round),
    );
    due.mean(|outcome| {
        let (position, resolution, next) = end_round(&|round| due.pick(outcome, round));
        let Some(falling) = next else {
            // Ending the game now is worse than ending it a round later.
            return alone - 2.0 * Evaluator::TOP_OUT;
        };
        let rows = situation.rows + resolution.cleared.len() as u32;
        let then = Situation {
            rules,
            position: &position,
            falling,
            next: None,
            rows,
        };
        let best = best_next(evaluator, &then);
        let landed = landed(placed, round, resolution.collapses.iter());
        let landed = &landed[..placed.len()];
        let features = Features {
            eroded_cells: eroded_cells(landed, &[&resolution]),
            ..Features::of(landed, &[], position.field())
        };
        best + evaluator.value_of_move(&features, resolution.cleared.len())
    })
}
