//! What the end of a round does to a position. No seed: the caller names each collapse.

use super::Position;
use crate::tetris::{
    Collapse, Deal, Falling, Pick, Placement, Resolution, Rules, Superposition, Version,
};

impl Position {
    /// Locks `placed` (one placement that fits, or an entangled pair), then ages, collapses, slides
    /// and clears.
    ///
    /// `pick` says what the superposition placed in a given round becomes; a right copy becomes the
    /// other piece. [`Self::next_piece`] then says whether the game goes on.
    pub fn end_round(
        &mut self,
        rules: &Rules,
        placed: &[Placement],
        pick: impl Fn(u32) -> Pick,
    ) -> Resolution {
        let mut resolution = Resolution::default();
        self.end_round_into(rules, placed, pick, &mut resolution);
        resolution
    }

    /// [`Self::end_round`], writing over an earlier resolution so that nothing is allocated.
    pub fn end_round_into(
        &mut self,
        rules: &Rules,
        placed: &[Placement],
        pick: impl Fn(u32) -> Pick,
        resolution: &mut Resolution,
    ) {
        resolution.reset();
        self.carried.rounds += 1;
        for (copy, &placement) in (0..).zip(placed) {
            self.field.set(placement.cells(), true);
            self.origins.add(&placement, self.rounds(), copy);
            if placement.deal.is_superposition() {
                let age = self.starting_age(rules);
                self.superpositions.push(Superposition {
                    placement,
                    round: self.rounds(),
                    copy,
                    age,
                });
            }
        }
        self.carried.partner = None;
        self.carried.starting_age = None;
        if !self.superpositions.is_empty() && !self.is_ageless(rules) {
            self.superpositions
                .iter_mut()
                .for_each(|superposition| superposition.age -= 1);
            self.collapse_due(
                rules,
                |superposition| superposition.age == 0,
                pick,
                resolution,
            );
        }
        self.clear(rules, resolution);
    }

    /// The last step of a round: `next` at its spawn place, or `None` if the game is over.
    ///
    /// In `maximal_age` a full field first collapses, settles and clears, which is added to
    /// `resolution`.
    #[inline]
    pub fn next_piece(
        &mut self,
        rules: &Rules,
        next: Deal,
        pick: impl Fn(u32) -> Pick,
        resolution: &mut Resolution,
    ) -> Option<Falling> {
        let spawn = |position: &Self| {
            Falling::spawn(rules, &position.field, next).filter(|_| position.field.rows()[0] == 0)
        };
        spawn(self).or_else(|| {
            self.collapse_full_field(rules, pick, resolution)
                .then(|| spawn(self))?
        })
    }

    /// What `maximal_age` does in place of ending the game, added to `resolution`. Returns whether
    /// it applies.
    pub fn collapse_full_field(
        &mut self,
        rules: &Rules,
        pick: impl Fn(u32) -> Pick,
        resolution: &mut Resolution,
    ) -> bool {
        let applies = self.is_ageless(rules) && !self.superpositions.is_empty();
        if applies {
            self.collapse_due(rules, |_| true, pick, resolution);
            self.clear(rules, resolution);
            self.carried.is_spent = rules.once;
        }
        applies
    }

    /// Collapses every waiting superposition now, whatever its age, and clears the rows that waited
    /// for them.
    pub fn collapse_all(
        &mut self,
        rules: &Rules,
        pick: impl Fn(u32) -> Pick,
        resolution: &mut Resolution,
    ) {
        resolution.reset();
        self.collapse_due(rules, |_| true, pick, resolution);
        self.clear(rules, resolution);
    }

    /// The position as it would be if every waiting superposition collapsed now, in place.
    #[must_use]
    pub fn with_all_collapsed(&self, pick: impl Fn(u32) -> Pick) -> Self {
        let field = self.field.clone();
        let origins = self.origins.clone();
        let mut position = Self {
            field,
            superpositions: Vec::new(),
            origins,
            carried: self.carried,
        };
        for &was in &self.superpositions {
            position.collapse(was, pick(was.round), false);
        }
        position
    }

    fn collapse_due(
        &mut self,
        rules: &Rules,
        is_due: impl Fn(&Superposition) -> bool,
        pick: impl Fn(u32) -> Pick,
        resolution: &mut Resolution,
    ) {
        let is_full_collapse = self.is_ageless(rules);
        while let Some(index) = self.superpositions.iter().position(&is_due) {
            let was = self.superpositions.remove(index);
            let pick = pick(was.round);
            resolution.collapses.push(self.collapse(
                was,
                pick,
                rules.slides() && !is_full_collapse,
            ));
            if rules.version == Version::EntangledSequential {
                self.carried.partner = Some(was.placement.deal.piece(pick.other()));
            }
        }
        if resolution.end_step() && (is_full_collapse || rules.cascade) {
            self.settle(resolution);
        }
    }

    fn collapse(&mut self, was: Superposition, pick: Pick, slides: bool) -> Collapse {
        let piece = was
            .placement
            .deal
            .piece(if was.copy == 0 { pick } else { pick.other() });
        self.field.set(was.placement.cells(), false);
        self.origins.remove(&was.placement);
        let slide = if slides {
            self.field.room_below(&was.placement.only(piece))
        } else {
            0
        };
        let collapse = Collapse { was, piece, slide };
        self.field.set(collapse.rest().cells(), true);
        self.origins.add(&collapse.rest(), was.round, was.copy);
        collapse
    }

    fn settle(&mut self, resolution: &mut Resolution) {
        let earlier = resolution.falls.len();
        self.origins.settle(&mut self.field, &mut resolution.falls);
        for Superposition { placement: at, .. } in &mut self.superpositions {
            at.y += resolution.falls[earlier..]
                .iter()
                .find(|fall| fall.from == (at.x, at.y))
                .map_or(0, |fall| fall.rows);
        }
        resolution.end_step();
    }

    #[inline]
    fn clear(&mut self, rules: &Rules, resolution: &mut Resolution) {
        while self.field.rows().contains(&self.field.full_row())
            && self.clear_rows(resolution)
            && rules.cascade
        {
            self.settle(resolution);
        }
    }

    /// Returns whether any row cleared.
    fn clear_rows(&mut self, resolution: &mut Resolution) -> bool {
        let full = self.field.full_row();
        let earlier = resolution.cleared.len();
        let waits = |y| {
            self.superpositions
                .iter()
                .any(|s| s.placement.cells().any(|(_, cell_y)| cell_y == y))
        };
        let rows = (0..).zip(self.field.rows());
        resolution.cleared.extend(
            rows.filter(|&(y, &row)| row == full && !waits(y))
                .map(|(y, _)| y),
        );
        let cleared = &resolution.cleared[earlier..];
        for &y in cleared {
            self.field.remove_row(y as usize);
            self.origins.remove_row(y as usize);
        }
        // No cleared row runs through a superposition, so each moves whole.
        for Superposition { placement, .. } in &mut self.superpositions {
            placement.y += cleared.iter().filter(|&&y| y > placement.y).count() as i32;
        }
        resolution.end_step()
    }
}
