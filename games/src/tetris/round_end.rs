//! The end of a round, as recordings, reviews and screens learn of it.

use super::{
    Collapse, Colour, Colours, Deal, Paint, Placement, Position, Resolution, ResolutionStep, Rules,
    Superposition,
};
use crate::{Checksum, CollapseRecord, Ending, Outcome, RoundRecord, Tick};

/// The end of one round.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoundEnd {
    pub tick: Tick,
    /// Where the piece locked; left and then right for an entangled pair.
    pub placed: Vec<Placement>,
    pub resolution: Resolution,
    /// The classical cells once the piece had locked, before anything else happened.
    pub paint_at_lock: Paint,
    /// The colour of the piece from each of the resolution's collapses.
    pub(crate) colours: Vec<Colour>,
    /// The position after the round. Outside a view it has the true ages: see
    /// [`Position::as_seen`].
    pub position: Position,
    pub outcome: Outcome,
    /// What was due next, if this round topped out and was not a puzzle's last.
    pub topped_out_before: Option<Deal>,
    /// How the game ended, if this round ended it.
    pub ending: Option<Ending>,
    pub(crate) checksum: Checksum,
}

/// One step of a round's end, and what it moves: the field after a collapse, or before it settles
/// or clears.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepSnapshot<'a> {
    pub step: ResolutionStep<'a>,
    pub paint: Paint,
    pub superpositions: Vec<Superposition>,
}

impl RoundEnd {
    /// The steps in order, for a screen to play out.
    pub fn snapshots(&self) -> Vec<StepSnapshot<'_>> {
        let mut paint = self.paint_at_lock.clone();
        let mut colours = self.colours.iter().copied();
        let mut snapshots = Vec::new();
        for step in self.resolution.steps() {
            let before = paint.clone();
            paint.follow(step, &mut colours);
            let paint = if matches!(step, ResolutionStep::Collapse(_)) {
                paint.clone()
            } else {
                before
            };
            snapshots.push(StepSnapshot {
                step,
                paint,
                superpositions: Vec::new(),
            });
        }
        // Only the superpositions that are left are known, so they are followed backwards.
        let mut waiting = self.position.superpositions().to_vec();
        for snapshot in snapshots.iter_mut().rev() {
            waiting
                .iter_mut()
                .for_each(|Superposition { placement, .. }| undo(snapshot.step, placement));
            snapshot.superpositions.clone_from(&waiting);
            if let ResolutionStep::Collapse(collapses) = snapshot.step {
                waiting.extend(collapses.iter().map(|collapse| collapse.was));
            }
        }
        snapshots
    }

    /// Without the hidden ages, or the checksum from which they could be worked out.
    pub(super) fn as_seen(&self, rules: &Rules) -> Self {
        Self {
            position: self.position.as_seen(rules),
            checksum: Checksum::default(),
            ..self.clone()
        }
    }

    pub(super) fn record(&self) -> RoundRecord {
        let collapses = self
            .resolution
            .collapses
            .iter()
            .map(|collapse| CollapseRecord {
                placed_round: collapse.was.round,
                copy: collapse.was.copy,
                piece: collapse.piece.name().to_owned(),
            });
        RoundRecord {
            moved: None,
            round: self.outcome.rounds,
            tick: self.tick,
            dealt: self.placed[0].deal.to_string(),
            collapses: collapses.collect(),
            cleared: self.resolution.cleared.len() as u32,
            score: self.outcome.score,
            checksum: self.checksum,
        }
    }
}

impl Paint {
    /// The colours after the round `end`, had its collapses gone as in `resolution`.
    pub fn after(rules: &Rules, end: &RoundEnd, resolution: &Resolution) -> Self {
        let colour = |collapse: &Collapse| {
            // A random colour is drawn for the round, whichever piece comes of it.
            let real = end
                .resolution
                .collapses
                .iter()
                .position(|real| real.was.round == collapse.was.round);
            let drawn = real
                .filter(|_| rules.colours == Colours::Random)
                .map(|real| end.colours[real]);
            drawn.unwrap_or_else(|| Colour::of(rules, collapse.piece))
        };
        let mut paint = end.paint_at_lock.clone();
        let mut colours = resolution.collapses.iter().map(colour);
        resolution
            .steps()
            .for_each(|step| paint.follow(step, &mut colours));
        paint
    }
}

/// Puts a superposition back where it was before `step`.
fn undo(step: ResolutionStep<'_>, at: &mut Placement) {
    match step {
        ResolutionStep::Collapse(_) => {}
        ResolutionStep::Settle(falls) => {
            at.y -= falls
                .iter()
                .find(|fall| fall.to() == (at.x, at.y))
                .map_or(0, |fall| fall.rows)
        }
        ResolutionStep::Clear(rows) => rows
            .iter()
            .rev()
            .for_each(|&y| at.y -= i32::from(y >= at.y)),
    }
}
