//! Depth-first search over placements and draws, which remembers the positions that it has settled.

use std::collections::BTreeMap;

use games::tetris::{Falling, Setup};

use super::Chance;
use super::bounds::Bounds;
use super::key::key_of;
use super::rounds::{KnownState, Next, RoundOutcome, Rounds};

/// What the map needs for an entry beside its key's bytes: its half-full nodes, and the allocator's
/// bookkeeping.
const ENTRY_BYTES: usize = 80;
/// The caller is asked whether to go on once in so many round ends.
const ASK_EVERY: u32 = 512;

/// How much a search has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchEffort {
    pub positions: usize,
    /// About how much memory they take.
    pub bytes: usize,
}

/// The caller did not let the search go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// A game that the best play wins.
#[derive(Clone, Debug)]
pub struct WinningLine {
    /// The puzzle, with this game's draws in its script.
    pub setup: Setup,
    pub landings: Vec<Falling>,
}

pub(super) type GoOn<'a> = &'a mut dyn FnMut(SearchEffort) -> bool;

/// The search of one puzzle.
#[derive(Debug)]
pub struct Solver<'a> {
    pub(super) rounds: Rounds<'a>,
    pub(super) search: PuzzleSearch<'a>,
}

#[derive(Debug)]
pub(super) struct PuzzleSearch<'a> {
    bounds: Bounds<'a>,
    /// The worlds won from each position.
    settled: BTreeMap<Box<[u8]>, u128>,
    effort: SearchEffort,
    round_ends: u32,
}

impl<'a> Solver<'a> {
    /// `None` unless `setup` has a challenge. Its script and its limit of time are not heeded.
    pub fn new(setup: &'a Setup) -> Option<Self> {
        let challenge = setup.challenge()?;
        let bounds = Bounds::new(setup.rules(), challenge);
        let search = PuzzleSearch {
            bounds,
            settled: BTreeMap::new(),
            effort: SearchEffort::default(),
            round_ends: 0,
        };
        Some(Self {
            rounds: Rounds::new(setup, challenge),
            search,
        })
    }

    pub fn effort(&self) -> SearchEffort {
        self.search.effort
    }

    /// The chance of a player who knows every piece, and each draw only once the game has shown it.
    pub fn best_chance(&mut self, go_on: GoOn<'_>) -> Result<Chance, Stopped> {
        let mut wins = 0;
        let mut worlds = 0;
        for start in self.rounds.starts() {
            wins += self.search.wins_after(&self.rounds, &start, go_on)?;
            worlds += start.worlds;
        }
        Ok(Chance::new(wins, worlds).unwrap_or(Chance::NONE))
    }

    /// `None` if nothing wins. After [`Self::best_chance`] it takes next to no time; before, it
    /// searches with no limit.
    pub fn winning_line(&mut self) -> Option<WinningLine> {
        let Self { rounds, search } = self;
        let go_on = &mut |_| true;
        let mut landings = Vec::new();
        let mut draws = Vec::new();
        let mut at = rounds
            .starts()
            .find(|start| search.wins_after(rounds, start, go_on) != Ok(0))?;
        loop {
            draws.append(&mut at.draws);
            let Next::Play(state) = at.next else { break };
            let (_, landing) = search.best(rounds, &state, go_on).ok()??;
            landings.push(landing);
            at = rounds
                .ends(&state, landing.placements())
                .find(|end| search.wins_after(rounds, end, go_on) != Ok(0))?;
        }
        Some(WinningLine {
            setup: rounds.scripted(&draws)?,
            landings,
        })
    }
}

impl PuzzleSearch<'_> {
    pub(super) fn wins_after(
        &mut self,
        rounds: &Rounds<'_>,
        end: &RoundOutcome,
        go_on: GoOn<'_>,
    ) -> Result<u128, Stopped> {
        self.round_ends = self.round_ends.wrapping_add(1);
        if self.round_ends.is_multiple_of(ASK_EVERY) && !go_on(self.effort) {
            return Err(Stopped);
        }
        let state = match &end.next {
            Next::Won => return Ok(end.worlds),
            Next::Play(state) if self.bounds.allow(state) => state,
            Next::Lost | Next::Play(_) => return Ok(0),
        };
        let key = key_of(state);
        if let Some(&wins) = self.settled.get(&key) {
            return Ok(wins);
        }
        let wins = self.best(rounds, state, go_on)?.map_or(0, |(wins, _)| wins);
        self.effort.positions += 1;
        self.effort.bytes += ENTRY_BYTES + size_of_val(&*key);
        self.settled.insert(key, wins);
        Ok(wins)
    }

    /// The landing that wins in the most worlds, and their number. `None` if none wins in any.
    pub(super) fn best(
        &mut self,
        rounds: &Rounds<'_>,
        state: &KnownState,
        go_on: GoOn<'_>,
    ) -> Result<Option<(u128, Falling)>, Stopped> {
        let worlds = rounds.worlds(&state.position, true);
        let mut best = None;
        'landings: for landing in rounds.landings(state) {
            let to_beat = best.map_or(0, |(wins, _)| wins);
            let mut not_lost = worlds;
            for end in rounds.ends(state, landing.placements()) {
                not_lost -= end.worlds - self.wins_after(rounds, &end, go_on)?;
                if not_lost <= to_beat {
                    continue 'landings;
                }
            }
            best = Some((not_lost, landing));
            if not_lost == worlds {
                break;
            }
        }
        Ok(best)
    }
}
