//! The search for a placement that beats the chosen one both for surviving and for scoring.

use games::tetris::{Falling, Field, Placement};

use super::scoring::Scoring;
use super::{StackMeasures, TIE};
use crate::tetris::open_collapses::OpenCollapses;
use crate::tetris::{Evaluator, Reach, Situation, lookahead};

/// The most rivals that are followed through the previewed round, which is the slow part.
const FOLLOWED: usize = 3;

/// A placement that the evaluator likes better than the chosen one, before it looks at the preview.
pub(super) struct Rival {
    pub(super) landing: Falling,
    pub(super) value: f64,
}

pub(super) struct Advice {
    pub(super) rival: Rival,
    /// The lesser of its two leads over the chosen placement.
    pub(super) lead: f64,
}

impl Advice {
    /// `value` is that of `chosen`, without the preview. `None` if no rival leads on both counts.
    pub(super) fn find(
        evaluator: &mut Evaluator,
        situation: &Situation,
        chosen: &[Placement],
        value: f64,
        mut rivals: Vec<Rival>,
    ) -> Option<Self> {
        rivals.retain(|rival| is_straight_drop(situation.field(), &rival.landing));
        let contenders = by_scoring(situation, chosen, rivals);
        if contenders.is_empty() {
            return None;
        }
        let own = with_preview(evaluator, situation, chosen, value);
        let mut best: Option<Self> = None;
        for Self { rival, lead } in contenders.into_iter().take(FOLLOWED) {
            let to_beat = best.as_ref().map_or(0.0, |best| best.lead) + TIE;
            // The lead for scoring bounds the lesser lead, and only falls from here on.
            if lead <= to_beat {
                break;
            }
            let followed = with_preview(
                evaluator,
                situation,
                rival.landing.placements(),
                rival.value,
            );
            let lead = lead.min(followed - own);
            if lead > to_beat {
                best = Some(Self { rival, lead });
            }
        }
        best
    }
}

/// Those that lead for scoring, with that lead, the greatest first.
fn by_scoring(situation: &Situation, chosen: &[Placement], rivals: Vec<Rival>) -> Vec<Advice> {
    if rivals.is_empty() {
        return Vec::new();
    }
    let mut scoring = Scoring::new(situation);
    let own = scoring.value(chosen);
    let scored = rivals.into_iter().map(|rival| Advice {
        lead: scoring.value(rival.landing.placements()) - own,
        rival,
    });
    let mut scored: Vec<_> = scored.filter(|it| it.lead > TIE).collect();
    scored.sort_by(|a, b| {
        let by_value = b.rival.value.total_cmp(&a.rival.value);
        b.lead.total_cmp(&a.lead).then(by_value)
    });
    scored
}

/// A slide under an overhang, or steering one copy of a pair after the other has locked, takes nimble
/// fingers. Whoever does it gets the credit, but leaving it is no error of judgement.
fn is_straight_drop(field: &Field, landing: &Falling) -> bool {
    let is_mirrored = match landing.placements() {
        [left, right] => {
            left.x + right.x == field.width() - 1 && (left.turns + right.turns) % 4 == 0
        }
        _ => true,
    };
    let mut cells = landing.placements().iter().flat_map(Placement::cells);
    is_mirrored && !cells.any(|(x, y)| is_covered(field, x, y))
}

pub(super) fn is_covered(field: &Field, x: i32, y: i32) -> bool {
    field.rows()[..y as usize]
        .iter()
        .any(|row| row >> x & 1 == 1)
}

/// What `placed` is worth once the previewed piece has been put in its best place too.
fn with_preview(
    evaluator: &mut Evaluator,
    situation: &Situation,
    placed: &[Placement],
    alone: f64,
) -> f64 {
    if situation.foreseen().is_none() {
        return alone;
    }
    lookahead::value(evaluator, situation, placed, alone, |evaluator, then| {
        // Two combinations of the waiting collapses rank placements well enough, for far less work.
        let open = OpenCollapses::after(then.position, then.falling.placements()).in_step();
        let mut appraisal = evaluator.appraise_over(then, open);
        let dropped = appraisal.best_drop();
        let slides = slides_under(situation, placed, then);
        let best = appraisal.best(dropped.into_iter().chain(slides));
        best.map_or(alone - Evaluator::TOP_OUT, |(_, value)| value)
    })
}

/// The next piece's places beneath an overhang that `placed` has just made, since a good player makes
/// one on purpose.
fn slides_under(before: &Situation, placed: &[Placement], then: &Situation) -> Vec<Falling> {
    let is_planned = !placed[0].deal.is_superposition() && !then.falling.deal().is_superposition();
    let holes = |situation: &Situation| StackMeasures::of(situation.field()).holes;
    if !is_planned || holes(then) <= holes(before) {
        return Vec::new();
    }
    let is_beneath = |(x, y)| {
        placed[0]
            .cells()
            .any(|(own_x, own_y)| own_x == x && own_y < y)
    };
    let mut landings = Reach::for_bot(then);
    landings.retain(|landing| landing.placements()[0].cells().any(is_beneath));
    landings
}
