//! The field between rounds, and what a player may know of it.

mod ending;

use super::settling::Origins;
use super::{Field, Pick, Piece, Placement, Rules, Superposition, Version};

/// What one round passes on to the next, apart from the field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Carried {
    rounds: u32,
    partner: Option<Piece>,
    /// The age of the next superposition to lock, where that is drawn and known.
    starting_age: Option<u8>,
    /// Whether `maximal_age` has had the one full collapse that `once` allows.
    is_spent: bool,
}

/// The taken cells, and the superpositions among them.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Position {
    field: Field,
    superpositions: Vec<Superposition>,
    origins: Origins,
    carried: Carried,
}

impl Clone for Position {
    fn clone(&self) -> Self {
        let Self {
            field,
            superpositions,
            origins,
            carried,
        } = self;
        Self {
            field: field.clone(),
            superpositions: superpositions.clone(),
            origins: origins.clone(),
            carried: *carried,
        }
    }

    /// Keeps its memory, so that a search can try one placement after another without allocating.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        let Self {
            field,
            superpositions,
            origins,
            carried,
        } = source;
        self.field.clone_from(field);
        self.superpositions.clone_from(superpositions);
        self.origins.clone_from(origins);
        self.carried = *carried;
    }
}

impl Position {
    pub(super) fn new(rules: &Rules, field: Field) -> Self {
        let origins = if rules.settles() {
            Origins::of_board(&field)
        } else {
            Origins::default()
        };
        Self {
            field,
            superpositions: Vec::new(),
            origins,
            carried: Carried::default(),
        }
    }

    /// Every taken cell, collapsed or not.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// Oldest first.
    pub fn superpositions(&self) -> &[Superposition] {
        &self.superpositions
    }

    /// Rounds completed.
    pub fn rounds(&self) -> u32 {
        self.carried.rounds
    }

    /// In `entangled_sequential`, after a superposition: the piece that it did not become, which
    /// the next round deals.
    pub fn partner(&self) -> Option<Piece> {
        self.carried.partner
    }

    /// Whether superpositions wait until the field is full: in `maximal_age`, unless `once` has
    /// ended that.
    #[inline]
    pub fn is_ageless(&self, rules: &Rules) -> bool {
        rules.version == Version::MaximalAge && !self.carried.is_spent
    }

    /// The age of a superposition that falls onto this position.
    #[inline]
    pub fn starting_age(&self, rules: &Rules) -> u8 {
        if self.is_ageless(rules) {
            return Superposition::AGELESS;
        }
        self.carried
            .starting_age
            .unwrap_or_else(|| rules.starting_age())
    }

    /// Gives the coming round's superposition its drawn age. Without one it has the middle of the
    /// rules' range.
    pub fn set_starting_age(&mut self, age: u8) {
        self.carried.starting_age = Some(age.max(1));
    }

    /// Makes the superposition placed in `round` collapse at the end of the next, as a hidden age
    /// may.
    pub fn make_due(&mut self, round: u32) {
        self.superpositions
            .iter_mut()
            .filter(|it| it.round == round)
            .for_each(|it| it.age = 1);
    }

    /// As a player knows it. A hidden age becomes the middle one of those that it could still be.
    #[must_use]
    pub fn as_seen(&self, rules: &Rules) -> Self {
        let mut seen = self.clone();
        if rules.hidden_age {
            seen.carried.starting_age = None;
            for superposition in &mut seen.superpositions {
                let waited = (self.rounds() + 1 - superposition.round) as u8;
                let [least, most] = [*rules.ages().start(), *rules.ages().end()]
                    .map(|age| age.saturating_sub(waited).max(1));
                superposition.age = least.midpoint(most);
            }
        }
        seen
    }

    /// The field as text, top row first: `.` empty, `#` classical, `?` uncollapsed.
    pub fn drawing(&self) -> Vec<String> {
        let mut rows: Vec<Vec<char>> = (0..self.field.height())
            .map(|y| {
                (0..self.field.width())
                    .map(|x| if self.field.is_taken(x, y) { '#' } else { '.' })
                    .collect()
            })
            .collect();
        for (x, y) in self
            .superpositions
            .iter()
            .flat_map(|superposition| superposition.placement.cells())
        {
            rows[y as usize][x as usize] = '?';
        }
        rows.into_iter().map(String::from_iter).collect()
    }

    /// The numbers that a checksum covers.
    pub(super) fn encoding(&self) -> impl Iterator<Item = u64> {
        let superpositions = self.superpositions.iter().flat_map(|superposition| {
            let Placement { deal, x, y, turns } = superposition.placement;
            let [first, second] = Pick::BOTH.map(|pick| deal.piece(pick).encoding());
            [
                superposition.round.into(),
                first,
                second,
                x as u64,
                y as u64,
                turns.into(),
                superposition.age.into(),
            ]
        });
        self.field
            .rows()
            .iter()
            .map(|&row| row.into())
            .chain(superpositions)
    }
}
