//! Why one placement was worse than another, in things that a player can see on the field.

use std::collections::BTreeSet;

use games::tetris::{Deal, Field, Pick, Piece, Placement};

use super::Decision;
use super::advice::is_covered;
use crate::tetris::appraisal::fallen;
use crate::tetris::{Features, Situation};

/// Only an I fills a gap that is this deep and one column wide.
const CHASM: i32 = 3;
/// A hole under more cells than this is not about to be dug out.
const SHALLOW: i32 = 3;
/// How many rows higher a piece must land for that to be the reason.
const HIGHER: f64 = 2.0;

/// What a placement comes to under one outcome of its own collapse, before any row clears. Waiting
/// superpositions count as taken.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Aftermath {
    /// Where the piece comes to rest; left and then right for an entangled pair.
    pub pieces: Vec<Placement>,
    /// The free cells that it shuts in.
    pub holes: Vec<(i32, i32)>,
    /// The rows that it completes.
    pub full_rows: Vec<i32>,
    pub ends_game: bool,
    /// Of each column, with the piece.
    heights: Vec<i32>,
}

/// The plainest way in which a placement is worse. Columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    EndsGame,
    /// Of an entangled pair, this and the next two name what the left copy becomes.
    EndsGameAs(Piece),
    /// As the other piece it covers holes. Here and in the next two, the list has the column of each.
    OnlyFitsAs(Piece, Vec<i32>),
    /// As the other piece it covers no more than the better placement does.
    CoversHolesAs(Piece, Vec<i32>),
    CoversHoles(Vec<i32>),
    /// The better placement completes up to so many rows.
    MissesRows(usize),
    NoPlaceFor(Deal),
    /// It leaves this column so deep that only an I fits.
    LeavesChasm(i32),
    /// It piles more on a hole in this column.
    BuriesHole(i32),
    BuildsHigh,
    Ragged,
    /// Nothing stands out by itself.
    Awkward,
}

/// A decision's two placements, each with an [`Aftermath`] for every piece that it may become.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    pub chosen: Vec<Aftermath>,
    pub best: Vec<Aftermath>,
    /// `None` if no placement was better.
    pub reason: Option<Reason>,
}

impl Explanation {
    pub fn of(situation: &Situation, decision: &Decision) -> Self {
        let each_way = |placed: &[Placement]| -> Vec<_> {
            let picks = &Pick::BOTH[..placed[0].deal.pieces().len()];
            let aftermath = |&pick| Aftermath::of(situation, placed, pick);
            picks.iter().map(aftermath).collect()
        };
        let mut explanation = Self {
            chosen: each_way(&decision.chosen),
            best: each_way(&decision.best),
            reason: None,
        };
        if decision.best != decision.chosen {
            let next = situation.foreseen().filter(|_| decision.is_about_next);
            let reason = explanation
                .ending()
                .or_else(|| explanation.holes())
                .or_else(|| explanation.missed_rows())
                .or(next.map(Reason::NoPlaceFor))
                .unwrap_or_else(|| explanation.shape(situation.field()));
            explanation.reason = Some(reason);
        }
        explanation
    }

    /// How much more of something the chosen placement has than the best, over all outcomes.
    fn excess(&self, of: impl Fn(&Aftermath) -> i32) -> i32 {
        let total = |all: &[Aftermath]| all.iter().map(&of).sum::<i32>();
        total(&self.chosen) - total(&self.best)
    }

    fn ending(&self) -> Option<Reason> {
        if self.excess(|it| it.ends_game.into()) <= 0 {
            return None;
        }
        let fatal = self.chosen.iter().find(|it| it.ends_game)?;
        Some(if self.chosen.iter().all(|it| it.ends_game) {
            Reason::EndsGame
        } else {
            Reason::EndsGameAs(fatal.piece())
        })
    }

    fn holes(&self) -> Option<Reason> {
        if self.excess(|it| it.holes.len() as i32) <= 0 {
            return None;
        }
        let both = self.chosen.iter().zip(&self.best);
        let (worse, no_worse): (Vec<_>, Vec<_>) =
            both.partition(|(chosen, best)| chosen.holes.len() > best.holes.len());
        let holes: BTreeSet<_> = worse.iter().flat_map(|(it, _)| &it.holes).collect();
        let columns = holes.iter().map(|&&(x, _)| x).collect();
        // A piece is named only if the other would leave one of these open.
        let spares_one = |it: &Aftermath| holes.iter().any(|hole| !it.holes.contains(hole));
        Some(match no_worse.first().filter(|(it, _)| spares_one(it)) {
            Some((it, _)) if it.holes.is_empty() => Reason::OnlyFitsAs(it.piece(), columns),
            Some(_) => Reason::CoversHolesAs(worse.first()?.0.piece(), columns),
            None => Reason::CoversHoles(columns),
        })
    }

    fn missed_rows(&self) -> Option<Reason> {
        let most = self.best.iter().map(|it| it.full_rows.len()).max()?;
        (self.excess(|it| it.full_rows.len() as i32) < 0).then_some(Reason::MissesRows(most))
    }

    fn shape(&self, field: &Field) -> Reason {
        let worst_column = |of: &dyn Fn(&Aftermath, i32) -> i32| {
            let excess = |x| self.excess(|it| of(it, x));
            let total: i32 = (0..field.width()).map(excess).sum();
            (0..field.width())
                .max_by_key(|&x| excess(x))
                .filter(|_| total > 0)
        };
        let piled = |it: &Aftermath, x| {
            let cells = it.cells().filter(|&(own, _)| own == x).count();
            i32::from(has_shallow_hole(field, x)) * cells as i32
        };
        let landing = |all: &[Aftermath]| Features::landing_height(&all[0].pieces, field.height());
        if let Some(x) = worst_column(&|it, x| (it.depth(x) >= CHASM).into()) {
            Reason::LeavesChasm(x)
        } else if let Some(x) = worst_column(&piled) {
            Reason::BuriesHole(x)
        } else if landing(&self.chosen) - landing(&self.best) >= HIGHER {
            Reason::BuildsHigh
        } else if self.excess(Aftermath::bumpiness) > 0 {
            Reason::Ragged
        } else {
            Reason::Awkward
        }
    }
}

impl Aftermath {
    fn of(situation: &Situation, placed: &[Placement], pick: Pick) -> Self {
        let Situation {
            rules, position, ..
        } = *situation;
        let field = position.field();
        let mut pieces = fallen(rules, position, placed, pick)[..placed.len()].to_vec();
        if position.is_ageless(rules) {
            // It will come down when the field settles.
            for piece in &mut pieces {
                *piece = piece.moved(0, field.room_below(piece));
            }
        }
        let cells = || pieces.iter().flat_map(Placement::cells);
        let is_taken = |x, y| field.is_taken(x, y) || cells().any(|cell| cell == (x, y));
        let columns = || 0..field.width();
        let rows = || 0..field.height();
        let full_rows: Vec<_> = rows()
            .filter(|&y| cells().any(|(_, own)| own == y) && columns().all(|x| is_taken(x, y)))
            .collect();
        let is_new_hole = |&(x, y): &(i32, i32)| {
            let is_lid = |(lid_x, lid_y)| lid_x == x && lid_y < y && !full_rows.contains(&lid_y);
            !is_taken(x, y) && !is_covered(field, x, y) && cells().any(is_lid)
        };
        let all_cells = columns().flat_map(|x| rows().map(move |y| (x, y)));
        let height = |x| rows().skip_while(|&y| !is_taken(x, y)).count() as i32;

        let mut after = position.clone();
        let mut resolution = after.end_round(rules, placed, |_| pick);
        if situation.tops_out(&after) {
            after.collapse_full_field(rules, |_| pick, &mut resolution);
        }
        Self {
            holes: all_cells.filter(is_new_hole).collect(),
            heights: columns().map(height).collect(),
            ends_game: situation.tops_out(&after),
            full_rows,
            pieces,
        }
    }

    /// What the piece became, or the left copy.
    fn piece(&self) -> Piece {
        self.pieces[0].deal.piece(Pick::First)
    }

    pub fn cells(&self) -> impl Iterator<Item = (i32, i32)> + Clone {
        self.pieces.iter().flat_map(Placement::cells)
    }

    /// How far a column lies below the lower of its neighbours.
    fn depth(&self, x: i32) -> i32 {
        let height = |x: i32| self.heights.get(x as usize).copied().unwrap_or(i32::MAX);
        height(x - 1).min(height(x + 1)) - height(x)
    }

    fn bumpiness(&self) -> i32 {
        let steps = self.heights.windows(2);
        steps.map(|pair| (pair[0] - pair[1]).abs()).sum()
    }
}

fn has_shallow_hole(field: &Field, x: i32) -> bool {
    let from_top = (0..field.height()).skip_while(|&y| !field.is_taken(x, y));
    from_top
        .take(SHALLOW as usize + 1)
        .any(|y| !field.is_taken(x, y))
}
