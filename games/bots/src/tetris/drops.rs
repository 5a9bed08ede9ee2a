//! The best of the placements made by turning, shifting and dropping straight down.

use std::cmp::Reverse;

use games::tetris::{Falling, Placement};

use super::reach::RADIUS;
use super::steering::rows_until_it_turns;
use super::{Appraisal, Reach, Situation};

impl Appraisal<'_> {
    /// The first of [`Reach::straight_drops`] with the highest value.
    pub fn best_drop(&mut self) -> Option<Falling> {
        let situation = self.situation;
        if self.has_one_cache() && has_open_sky(situation) {
            return self
                .best_by_heights()
                .map(|at| situation.falling.moved_to(at));
        }
        let mut best = None;
        let mut floor = f64::NEG_INFINITY;
        Reach::straight_drops(situation, |landing| {
            if let Some(value) = self.value_above(landing.placements(), floor) {
                best = Some(landing);
                floor = value;
            }
        });
        best
    }

    /// Under an open sky every column is within reach, and the heights say where a piece lands.
    fn best_by_heights(&mut self) -> Option<Placement> {
        let Situation { rules, falling, .. } = self.situation;
        let start = falling.placements()[0];
        let mut bounded = std::mem::take(&mut self.evaluator.bounded);
        let mut most_promising = 0;
        let mut highest = f64::NEG_INFINITY;
        bounded.clear();
        let orientations = if rules.rotation {
            start.deal.orientations()
        } else {
            1
        };
        for turns in 0..orientations {
            let outline = self.outlines[0][usize::from(turns)];
            let leftwards = start.x + outline.breadth.0;
            let places = i32::from(rules.width) + outline.breadth.0 - outline.breadth.1;
            // In the order of `straight_drops`, so that ties fall alike: leftwards, then
            // rightwards.
            for place in 0..places {
                let x = if place <= leftwards {
                    start.x - place
                } else {
                    place - outline.breadth.0
                };
                let at = Placement {
                    x,
                    y: self.evaluator.caches[0].landing(&outline, x),
                    turns,
                    ..start
                };
                let bound = self.at_most_on(0, &outline, &at);
                if bound > highest && bound < f64::INFINITY {
                    most_promising = bounded.len();
                    highest = bound;
                }
                bounded.push((at, bound));
            }
        }
        // Its value rules out most of the others. Of equal ones, the first wins.
        let mut best = (
            self.value(&[bounded.get(most_promising)?.0]),
            Reverse(most_promising),
        );
        for (index, &(at, bound)) in bounded.iter().enumerate() {
            if bound >= best.0 && index != most_promising {
                let rival = (self.value(&[at]), Reverse(index));
                best = if rival > best { rival } else { best };
            }
        }
        let chosen = bounded[best.1.0].0;
        self.evaluator.bounded = bounded;
        Some(chosen)
    }
}

/// Whether the piece has yet to turn, and nothing can hinder its turns or its shifts.
fn has_open_sky(situation: &Situation) -> bool {
    let field = situation.field();
    let start = situation.falling.placements()[0];
    start.turns == 0
        && (RADIUS..field.width() - RADIUS).contains(&start.x)
        && field
            .rows()
            .get(..=(start.y + RADIUS) as usize)
            .is_some_and(|sky| sky.iter().all(|&row| row == 0))
        && rows_until_it_turns(situation.rules, &situation.falling) == 0
}
