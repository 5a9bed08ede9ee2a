//! The piece in play, or the entangled pair: where it spawns and how it may move. No time passes
//! here.

use super::gravity::Sinking;
use super::{Deal, Field, Key, Options, Placement, Side, Version};

/// The direction of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise = 1,
    Anticlockwise = -1,
}

/// Copy 0 follows the keys and copy 1 mirrors them.
pub(super) const MIRROR: [i32; 2] = [1, -1];

/// One falling placement, or the left and right copies of an entangled superposition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Falling {
    placements: [Placement; 2],
    /// The columns that each copy may use.
    lanes: [u32; 2],
    locked: [bool; 2],
    count: u8,
}

impl Falling {
    /// `deal` at its spawn place, or `None` if that is taken.
    pub fn spawn(rules: &Options, field: &Field, deal: Deal) -> Option<Self> {
        let y = if rules.pieces.is_standard() {
            1
        } else {
            -deal.shape().top()
        };
        let at = |x| Placement {
            deal,
            x,
            y,
            turns: 0,
        };
        let width = field.width();
        let all = field.full_row();
        let (placements, lanes, count) =
            if rules.version == Version::Entangled && deal.is_superposition() {
                let x = (width / 2 - 1) / 2;
                let left = all >> (width / 2);
                ([at(x), at(width - 1 - x)], [left, all & !left], 2)
            } else {
                ([at((width - 1) / 2); 2], [all; 2], 1)
            };
        let falling = Self {
            placements,
            lanes,
            locked: [false; 2],
            count,
        };
        falling.fits(field).then_some(falling)
    }

    pub fn deal(&self) -> Deal {
        self.placements[0].deal
    }

    /// One placement, or the left and then the right copy.
    #[inline]
    pub fn placements(&self) -> &[Placement] {
        &self.placements[..self.count.into()]
    }

    /// Whether this copy has locked and waits for the other.
    pub fn is_locked(&self, copy: usize) -> bool {
        self.locked[copy]
    }

    /// The copies that still move.
    #[inline]
    pub fn free_copies(&self) -> impl Iterator<Item = usize> + use<> {
        let locked = self.locked;
        (0..self.count.into()).filter(move |&copy| !locked[copy])
    }

    /// After one step sideways, if every free copy can make it.
    #[inline]
    pub fn shifted(&self, field: &Field, side: Side) -> Option<Self> {
        self.changed(field, side as i32, 0)
    }

    /// After one turn, with the first kick that fits every free copy.
    #[inline]
    pub(crate) fn turned(&self, rules: &Options, field: &Field, turn: Turn) -> Option<Self> {
        self.kicks(rules)
            .iter()
            .find_map(|&kick| self.changed(field, kick, turn as i32))
    }

    /// The shifts that a turn tries, in order. There are none if the piece does not turn.
    #[inline]
    pub(super) fn kicks(&self, rules: &Options) -> &'static [i32] {
        if !rules.rotation || self.deal().orientations() == 1 {
            return &[];
        }
        let reach = if rules.kicks {
            self.deal().shape().radius() as usize
        } else {
            0
        };
        &[0, -1, 1, -2, 2, -3, 3][..=2 * reach]
    }

    /// With every free copy as far down as it goes.
    #[must_use]
    #[inline]
    pub fn dropped(&self, field: &Field) -> Self {
        let mut dropped = *self;
        for copy in self.free_copies() {
            dropped.placements[copy].y += field.room_below(&self.placements[copy]);
        }
        dropped
    }

    /// Where one press of a key that shifts or turns takes the piece, if it moves it.
    #[inline]
    pub fn pressed(&self, rules: &Options, field: &Field, key: Key) -> Option<Self> {
        match key {
            _ if !key.works_under(rules) => None,
            Key::Left => self.shifted(field, Side::Left),
            Key::Right => self.shifted(field, Side::Right),
            Key::Clockwise => self.turned(rules, field, Turn::Clockwise),
            Key::Anticlockwise => self.turned(rules, field, Turn::Anticlockwise),
            Key::SoftDrop | Key::HardDrop => None,
        }
    }

    /// A single piece at another place. Whether it fits there is the caller's concern.
    #[must_use]
    #[inline]
    pub fn moved_to(&self, placement: Placement) -> Self {
        Self {
            placements: [placement, self.placements[1]],
            ..*self
        }
    }

    /// The same for a piece or a pair, given a placement for each copy.
    #[must_use]
    pub fn moved_to_all(&self, placed: &[Placement]) -> Self {
        let mut moved = *self;
        for (placement, &place) in moved.placements.iter_mut().zip(placed) {
            *placement = place;
        }
        moved
    }

    /// The columns that a copy may use.
    pub(super) fn lane(&self, copy: usize) -> u32 {
        self.lanes[copy]
    }

    /// With each copy at a place, and locked or not. A single piece takes no notice of `right`.
    #[inline(always)]
    pub(super) fn put(&self, left: (Placement, bool), right: (Placement, bool)) -> Self {
        let right = if self.count == 2 {
            right
        } else {
            (self.placements[1], false)
        };
        Self {
            placements: [left.0, right.0],
            locked: [left.1, right.1],
            ..*self
        }
    }

    #[inline]
    fn changed(&self, field: &Field, dx: i32, turns: i32) -> Option<Self> {
        let mut changed = *self;
        for copy in self.free_copies() {
            let placement = &mut changed.placements[copy];
            placement.x += dx * MIRROR[copy];
            if turns != 0 {
                let orientations = placement.deal.orientations().into();
                placement.turns = (i32::from(placement.turns) + turns * MIRROR[copy])
                    .rem_euclid(orientations) as u8;
            }
        }
        changed.fits(field).then_some(changed)
    }

    #[inline]
    fn fits(&self, field: &Field) -> bool {
        let fits = |copy: usize| {
            !self.is_free(copy) || field.fits(&self.placements[copy], self.lanes[copy])
        };
        fits(0) && fits(1)
    }
}

impl Sinking for Falling {
    type Room = Field;

    #[inline]
    fn is_free(&self, copy: usize) -> bool {
        copy < self.count.into() && !self.locked[copy]
    }

    #[inline]
    fn rests(&self, field: &Field, copy: usize) -> bool {
        !field.fits(&self.placements[copy].moved(0, 1), self.lanes[copy])
    }

    fn lower(&mut self, copy: usize) {
        self.placements[copy].y += 1;
    }

    fn lock(&mut self, copy: usize) {
        self.locked[copy] = true;
    }
}
