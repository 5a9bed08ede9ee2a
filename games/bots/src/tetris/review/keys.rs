//! How the keys were used in one round.

use games::Tick;
use games::tetris::{Key, Placement, RoundEnd, Turning};

use crate::tetris::reach::footprint;
use crate::tetris::steering::MOVES;
use crate::tetris::{Hands, Reach, RouteStep, Situation};

/// A press of a key that works, and the round that it counts for.
pub(super) struct Press {
    pub(super) round: u32,
    pub(super) tick: Tick,
    pub(super) key: Key,
}

/// The timing and economy of one round. There are [`Tick::PER_SECOND`] ticks in a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeyUse {
    /// From the spawn to the first press: 0 if that came in the pause before, `None` if there was
    /// no press.
    pub ticks_to_first_key: Option<u32>,
    pub ticks_to_lock: u32,
    /// Presses of the keys that shift and turn.
    pub presses: u32,
    /// Those beyond the fewest that reach the same placement.
    pub extra_presses: u32,
    /// Whether the soft drop was pressed.
    pub soft_drop: bool,
    pub hard_drop: bool,
}

impl KeyUse {
    /// `presses` are those of the whole game.
    pub(super) fn of(
        situation: &Situation,
        spawned: Tick,
        presses: &[Press],
        end: &RoundEnd,
    ) -> Self {
        let start_of = |round| presses.partition_point(|press| press.round < round);
        let presses = &presses[start_of(end.outcome.rounds)..start_of(end.outcome.rounds + 1)];
        let moves = presses
            .iter()
            .filter(|press| MOVES.contains(&press.key))
            .count();
        let may_be_fewer = moves > surely_needed(situation, &end.placed[0]);
        let route = may_be_fewer
            .then(|| Reach::route(situation, Hands::THRIFTY, &end.placed))
            .flatten();
        let fewest = route.map_or(moves, |steps| {
            steps
                .iter()
                .filter(|step| !matches!(step, RouteStep::WaitFor(_)))
                .count()
        });
        let used = |key| presses.iter().any(|press| press.key == key);
        Self {
            ticks_to_first_key: presses
                .first()
                .map(|press| press.tick.0.saturating_sub(spawned.0)),
            ticks_to_lock: end.tick.0 - spawned.0,
            presses: moves as u32,
            extra_presses: moves.saturating_sub(fewest) as u32,
            soft_drop: used(Key::SoftDrop),
            hard_drop: used(Key::HardDrop),
        }
    }
}

/// No route to the cells of `placed` has fewer presses, so a player who used no more needs no
/// search. It is known only where a press makes one shift or one turn.
fn surely_needed(situation: &Situation, placed: &Placement) -> usize {
    let rules = situation.rules;
    let start = situation.falling.placements()[0];
    let orientations = placed.deal.orientations();
    if rules.kicks || rules.repeat {
        return 0;
    }
    let corner = |at: &Placement| (at.x + at.shape().breadth().0, at.y + at.shape().span().0);
    let wanted = footprint(&[*placed]);
    let (x, y) = corner(placed);
    let presses = (0..orientations).filter_map(|turns| {
        let (left, top) = corner(&Placement { turns, ..*placed });
        let at = Placement { turns, ..*placed }.moved(x - left, y - top);
        let turns = if rules.turning == Turning::Both {
            turns.min(orientations - turns)
        } else {
            turns
        };
        (footprint(&[at]) == wanted).then(|| usize::from(turns) + at.x.abs_diff(start.x) as usize)
    });
    presses.min().unwrap_or(0)
}
