//! What a placement is worth, on average over the collapses that are still open.

use games::tetris::{Collapse, Pick, Placement, Position, Resolution, ResolutionStep};

use super::feature_cache::FeatureCache;
use super::open_collapses::OpenCollapses;
use super::outlook::Outlook;
use super::{Features, Situation, Weights};

/// Values placements by the game's own rules. It keeps its working memory, so that a value
/// allocates nothing.
#[derive(Clone, Debug)]
pub struct Evaluator {
    weights: Weights,
    outlook: Option<Outlook>,
    after: Option<Position>,
    resolution: Resolution,
    waited: Resolution,
    pub(super) caches: Vec<FeatureCache>,
    /// Placements, and the most that each can be worth.
    pub(super) bounded: Vec<(Placement, f64)>,
}

impl Evaluator {
    /// What ending the game costs, on top of the field that it leaves: about ten new holes by the
    /// BCTS weights.
    pub(crate) const TOP_OUT: f64 = 1000.0;

    pub fn new(weights: Weights) -> Self {
        Self {
            weights,
            outlook: None,
            after: None,
            resolution: Resolution::default(),
            waited: Resolution::default(),
            caches: Vec::new(),
            bounded: Vec::new(),
        }
    }

    /// With the weights of the eight features first, then six for the top of the stack.
    pub fn with_outlook(all: [f64; 14]) -> Self {
        let outlook = Some(Outlook(std::array::from_fn(|index| all[8 + index])));
        Self {
            outlook,
            ..Self::new(Weights(std::array::from_fn(|index| all[index])))
        }
    }

    #[inline]
    pub(crate) fn weights(&self) -> Weights {
        self.weights
    }

    pub(super) fn has_outlook(&self) -> bool {
        self.outlook.is_some()
    }

    /// The part of a value that a later field does not show.
    pub(super) fn value_of_move(&self, features: &Features, cleared: usize) -> f64 {
        self.weights.value_of_move(features)
            + self.outlook.map_or(0.0, |outlook| outlook.of_rows(cleared))
    }

    /// The expected value of locking `placed`, over its own collapse and those of the waiting
    /// superpositions.
    pub fn value(&mut self, situation: &Situation, placed: &[Placement]) -> f64 {
        self.value_given(situation, placed, |_| None)
    }

    /// The same, where `known` gives the collapse of the superpositions placed in some rounds.
    pub(crate) fn value_given(
        &mut self,
        situation: &Situation,
        placed: &[Placement],
        known: impl Fn(u32) -> Option<Pick>,
    ) -> f64 {
        let open = OpenCollapses::after(situation.position, placed);
        let mut value = |outcome| {
            self.value_if(situation, placed, |round| {
                known(round).unwrap_or_else(|| open.pick(outcome, round))
            })
        };
        if OpenCollapses::rounds(situation.position, placed).all(|round| known(round).is_some()) {
            value(0)
        } else {
            open.mean(value)
        }
    }

    /// The value if every collapse goes as `pick` says.
    pub(super) fn value_if(
        &mut self,
        situation: &Situation,
        placed: &[Placement],
        pick: impl Fn(u32) -> Pick,
    ) -> f64 {
        if situation.position.is_ageless(situation.rules) {
            return self.value_on(
                situation,
                &situation.settled(&pick),
                &placed[0],
                pick(situation.position.rounds() + 1),
            );
        }
        self.played_out(situation, placed, pick)
    }

    /// In `maximal_age`, a piece is worth what it adds to the field that the full collapse will
    /// leave. It drops onto that afterwards, so that a field is settled once for all placements.
    pub(super) fn value_on(
        &mut self,
        situation: &Situation,
        settled: &Position,
        at: &Placement,
        own: Pick,
    ) -> f64 {
        let field = settled.field();
        let piece = at.only(at.deal.piece(own));
        // An overhang that it was slid under may have come down on its place.
        match (0..=piece.y)
            .map(|rows| piece.moved(0, -rows))
            .find(|at| field.fits(at, field.full_row()))
        {
            Some(at) => {
                let landed = at.moved(0, field.room_below(&at));
                self.played_out(
                    &Situation {
                        position: settled,
                        ..*situation
                    },
                    &[landed],
                    |_| own,
                )
            }
            None => self.weights.value(&Features::of(&[piece], &[], field)) - Self::TOP_OUT,
        }
    }

    fn played_out(
        &mut self,
        situation: &Situation,
        placed: &[Placement],
        pick: impl Fn(u32) -> Pick,
    ) -> f64 {
        let after = self.after.get_or_insert_with(|| situation.position.clone());
        after.clone_from(situation.position);
        after.end_round_into(situation.rules, placed, &pick, &mut self.resolution);
        let ending = if situation.tops_out(after) {
            -Self::TOP_OUT
        } else {
            0.0
        };
        let blocked = ending
            + self
                .outlook
                .map_or(0.0, |outlook| outlook.of_blocked(after.field()));

        let waits = !after.superpositions().is_empty();
        if waits {
            after.collapse_all(situation.rules, &pick, &mut self.waited);
        }
        let resolutions = &[&self.resolution, &self.waited][..1 + usize::from(waits)];
        let landed = landed(
            placed,
            after.rounds(),
            resolutions.iter().flat_map(|it| &it.collapses),
        );
        let mut features = Features::of(&landed[..placed.len()], &[], after.field());
        let cleared = resolutions
            .iter()
            .map(|resolution| resolution.cleared.len())
            .sum();
        if cleared > 0 {
            features.eroded_cells = eroded_cells(&landed[..placed.len()], resolutions);
        }
        let collapsed = self
            .outlook
            .map_or(0.0, |outlook| outlook.of_collapsed(after.field(), cleared));
        self.weights.value(&features) + (blocked + collapsed)
    }
}

/// For each clear, its rows times the cells of `landed` in them. Each cell is followed as it comes
/// down.
pub(super) fn eroded_cells(landed: &[Placement], resolutions: &[&Resolution]) -> u32 {
    let of_cell = |(x, mut y): (i32, i32)| {
        for step in resolutions.iter().flat_map(|resolution| resolution.steps()) {
            match step {
                ResolutionStep::Collapse(_) => {}
                ResolutionStep::Settle(falls) => {
                    y += falls
                        .iter()
                        .find(|fall| fall.from == (x, y))
                        .map_or(0, |fall| fall.rows)
                }
                ResolutionStep::Clear(rows) if rows.contains(&y) => return rows.len() as u32,
                ResolutionStep::Clear(rows) => {
                    y += rows.iter().filter(|&&gone| gone > y).count() as i32
                }
            }
        }
        0
    };
    landed.iter().flat_map(Placement::cells).map(of_cell).sum()
}

/// Where the one or two copies placed in `round` lie once `collapses` have happened.
pub(super) fn landed<'a>(
    placed: &[Placement],
    round: u32,
    collapses: impl Iterator<Item = &'a Collapse>,
) -> [Placement; 2] {
    let mut landed = [placed[0], placed[placed.len() - 1]];
    for collapse in collapses.filter(|collapse| collapse.was.round == round) {
        let copy = usize::from(collapse.was.copy);
        landed[copy] = placed[copy].only(collapse.piece).moved(0, collapse.slide);
    }
    landed
}
