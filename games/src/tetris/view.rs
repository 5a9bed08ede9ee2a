//! What a player may know of a game.

use std::sync::Arc;

use super::{Challenge, Colour, Dealt, Falling, HeldKeys, Limit, Paint, Position, RoundEnd, Rules};
use crate::{Ending, Outcome, Tick};

/// One moment of a game, with no seed, no hidden age and no collapse that has yet to happen.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    pub rules: Rules,
    pub limit: Limit,
    /// What is asked, if this is a puzzle.
    pub challenge: Option<Arc<Challenge>>,
    pub tick: Tick,
    pub position: Position,
    pub paint: Paint,
    /// The piece in play and its colour; `None` between rounds and after the end.
    pub falling: Option<(Falling, Colour)>,
    /// The coming rounds, as many as the rules show.
    pub preview: Vec<Dealt>,
    pub held: HeldKeys,
    pub outcome: Outcome,
    pub ending: Option<Ending>,
    /// The latest round's end, from which a screen animates its collapses and clears.
    pub last_round: Option<Arc<RoundEnd>>,
    /// The latest round's end at which something collapsed.
    pub last_collapse: Option<Arc<RoundEnd>>,
}
