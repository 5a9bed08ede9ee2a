//! A try at a puzzle, told apart into what the placements did to the chance of success and what the
//! draws did.

use std::sync::Arc;

use games::tetris::{Placement, Position, RoundEnd, Tetris};
use games::{Ending, Game, Seed};

use super::rounds::{Next, RoundOutcome};
use super::search::GoOn;
use super::{Chance, Solver, Stopped};

/// The chance of success at three moments of a round, with the best play from each on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judged {
    /// When the piece arrived.
    pub before: Chance,
    /// Once it was placed. Never above `before`.
    pub placed: Chance,
    /// Once the round's draws were known.
    pub after: Chance,
    /// A placement that keeps `before`, if the one that was played does not.
    pub better: Option<Vec<Placement>>,
}

impl Solver<'_> {
    /// Judges each of the rounds that were `played` with `seed`.
    pub fn review(
        &mut self,
        seed: Seed,
        played: &[Arc<RoundEnd>],
        go_on: GoOn<'_>,
    ) -> Result<Vec<Judged>, Stopped> {
        let Self { rounds, search } = self;
        let rules = rounds.setup.rules();
        let chance = |wins, worlds| Chance::new(wins, worlds).unwrap_or(Chance::NONE);
        let leads_to = |end: &RoundOutcome, position: &Position, rows, ending| match &end.next {
            Next::Play(state) => {
                state.rows == rows && state.position.as_seen(rules) == position.as_seen(rules)
            }
            Next::Won => ending == Some(Ending::Solved),
            Next::Lost => matches!(ending, Some(Ending::ToppedOut | Ending::OutOfPieces)),
        };
        let start = Tetris::new(rounds.setup, seed).view().position;
        let mut at = rounds.starts().find(|end| leads_to(end, &start, 0, None));
        let mut judged = Vec::new();
        for round in played {
            let Some(RoundOutcome {
                next: Next::Play(state),
                worlds,
                ..
            }) = at.take()
            else {
                break;
            };
            let mut kept = 0;
            let mut after = Chance::NONE;
            for end in rounds.ends(&state, &round.placed) {
                let wins = search.wins_after(rounds, &end, go_on)?;
                kept += wins;
                if leads_to(&end, &round.position, round.outcome.rows, round.ending) {
                    after = chance(wins, end.worlds);
                    at = Some(end);
                }
            }
            let best = search
                .best(rounds, &state, go_on)?
                .filter(|&(wins, _)| wins > kept);
            judged.push(Judged {
                before: chance(best.map_or(kept, |(wins, _)| wins), worlds),
                placed: chance(kept, worlds),
                after,
                better: best.map(|(_, landing)| landing.placements().to_vec()),
            });
        }
        Ok(judged)
    }
}
