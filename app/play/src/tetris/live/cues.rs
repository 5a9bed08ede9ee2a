//! What there is to hear between one frame and the next.

use games::Ending;
use games::tetris::View;

use crate::sound::Cue;

pub(super) fn between(before: &View, after: &View) -> Vec<Cue> {
    let mut cues = Vec::new();
    if after.outcome.rounds > before.outcome.rounds {
        cues.push(Cue::Lock);
        if after.last_collapse != before.last_collapse {
            cues.push(Cue::Collapse);
        }
        if let rows @ 1.. = after.outcome.rows - before.outcome.rows {
            cues.push(Cue::Clear(rows));
        }
    } else if let (Some((was, _)), Some((is, _))) = (&before.falling, &after.falling) {
        let mut copies = was.placements().iter().zip(is.placements());
        if copies.clone().any(|(was, is)| was.turns != is.turns) {
            cues.push(Cue::Turn);
        } else if copies.any(|(was, is)| was.x != is.x) {
            cues.push(Cue::Move);
        }
        // The first copy of a pair locks on its own.
        if is.free_copies().count() < was.free_copies().count() {
            cues.push(Cue::Lock);
        }
    }
    match after.ending.filter(|_| before.ending.is_none()) {
        Some(Ending::Limit | Ending::Solved) => cues.push(Cue::Finish),
        Some(_) => cues.push(Cue::Loss),
        None => {}
    }
    cues
}
