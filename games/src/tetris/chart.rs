//! Where the piece in play fits, worked out once, so that a search can try each move by testing one
//! bit.
//!
//! A *level* is a row counted up from the floor, and a *slot* a column counted with walls: one on
//! each side of the field, and one between the halves of an entangled pair. The piece fits nowhere
//! in a wall, so no move needs a test for the edge or for its own half.

use super::falling::MIRROR;
use super::gravity::Sinking;
use super::{Falling, Field, Key, Placement, Rules};

/// Columns of wall on each side of a lane: more than a cell lies from its pivot, and more than any
/// kick.
const WALL: usize = 4;
const SLOTS: usize = Field::MAX_WIDTH as usize + 3 * WALL;

/// The level above the highest one that is set.
#[inline(always)]
fn height_of(levels: u64) -> u8 {
    64 - levels.leading_zeros() as u8
}

/// `level` is less than 64.
#[inline(always)]
fn levels_below(level: u8) -> u64 {
    (1 << level) - 1
}

#[inline(always)]
fn has_level(levels: u64, level: u8) -> bool {
    levels >> level & 1 == 1
}

/// Where one copy is on a [`Chart`].
#[derive(Clone, Copy, Debug)]
struct ChartPosition {
    /// The pivot's column, walls included.
    slot: u8,
    /// The pivot's row, from 0 at the floor.
    level: u8,
    turns: u8,
    locked: bool,
}

/// A [`Falling`] as one number, which stays in a register. A single piece is a pair whose second
/// copy has locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose(u64);

impl Pose {
    /// Different for each pose, and never 0.
    #[inline]
    pub fn number(self) -> u64 {
        self.0
    }

    /// Each copy has 32 bits, a byte for each field of its spot.
    #[inline]
    fn spot(self, copy: usize) -> ChartPosition {
        let [slot, level, turns, locked] = ((self.0 >> (32 * copy)) as u32).to_le_bytes();
        ChartPosition {
            slot,
            level,
            turns,
            locked: locked != 0,
        }
    }

    #[inline]
    fn with(self, copy: usize, spot: ChartPosition) -> Self {
        let bits = u32::from_le_bytes([spot.slot, spot.level, spot.turns, spot.locked.into()]);
        let shift = 32 * copy;
        let other_copy = self.0 & !(0xffff_ffff << shift);
        Self(other_copy | u64::from(bits) << shift)
    }

    /// With each free copy changed, unless one cannot be.
    #[inline(always)]
    fn changed(
        mut self,
        change: impl Fn(usize, ChartPosition) -> Option<ChartPosition>,
    ) -> Option<Self> {
        if self.is_free(0) {
            self = self.with(0, change(0, self.spot(0))?);
        }
        if self.is_free(1) {
            self = self.with(1, change(1, self.spot(1))?);
        }
        Some(self)
    }
}

/// The moves of one piece in one field. They are those of [`Falling`], to which the tests hold
/// them.
#[derive(Clone, Debug)]
pub struct Chart {
    /// By turns and slot, a bit for each level at which the piece fits.
    fits: [[u64; SLOTS]; 4],
    start: Falling,
    /// The level of the top row.
    top: u8,
    /// The highest level at which the ceiling blocks no turn.
    air_top: u8,
    /// For each copy, the lowest level at which the stack can block no move.
    air_bottom: [u8; 2],
    orientations: u8,
    /// For turning clockwise and anticlockwise; empty where the key does nothing.
    kicks: [&'static [i32]; 2],
}

impl Chart {
    /// `start` fits in `field`.
    pub fn new(rules: &Rules, field: &Field, start: Falling) -> Self {
        let height = field.height();
        let deal = start.deal();
        let radius = deal.shape().radius();
        let orientations = deal.orientations();
        let all_levels = u64::MAX >> (64 - height);
        // The free levels of each slot, and the levels at which each copy's lane has a taken cell.
        let mut free = [0; SLOTS];
        let mut taken = [0; 2];
        for (x, column) in field.columns()[..field.width() as usize].iter().enumerate() {
            let copy = usize::from(start.lane(0) >> x & 1 == 0);
            free[x + WALL * (1 + copy)] = !column & all_levels;
            taken[copy] |= column;
        }
        let slots = field.width() as usize + WALL * (start.placements().len() - 1);
        let mut fits = [[0; SLOTS]; 4];
        for (turns, fits) in (0..orientations).zip(&mut fits) {
            // Four slots at a time, which the compiler does together. The spare ones are walls.
            let fits = &mut fits[WALL..].as_chunks_mut::<4>().0[..slots.div_ceil(4)];
            fits.fill([u64::MAX; 4]);
            let in_first_slot = Placement {
                deal,
                x: WALL as i32,
                y: 0,
                turns,
            };
            // The pivot fits where every cell is free. So each cell's column, moved by that cell's
            // offset from the pivot, rules out some levels. Shifting in zeros makes floor and
            // ceiling.
            for (x, dy) in in_first_slot.cells() {
                let up = dy.max(0);
                let down = (-dy).max(0);
                for (fits, free) in fits.iter_mut().zip(free[x as usize..].as_chunks::<4>().0) {
                    *fits = std::array::from_fn(|index| fits[index] & free[index] << up >> down);
                }
            }
        }
        let kicks = |key: Key| {
            if key.works_under(rules) {
                start.kicks(rules)
            } else {
                &[]
            }
        };
        Self {
            fits,
            start,
            top: height as u8 - 1,
            air_top: (height - 1 - radius) as u8,
            air_bottom: taken.map(|taken| height_of(taken) + radius as u8),
            orientations,
            kicks: [Key::Clockwise, Key::Anticlockwise].map(kicks),
        }
    }

    #[inline]
    pub fn start(&self) -> Pose {
        let none = Pose(0).with(
            1,
            ChartPosition {
                slot: 0,
                level: 0,
                turns: 0,
                locked: true,
            },
        );
        self.start
            .placements()
            .iter()
            .enumerate()
            .fold(none, |pose, (copy, at)| {
                let slot = (at.x as usize + WALL * (1 + copy)) as u8;
                let level = self.top - at.y as u8;
                pose.with(
                    copy,
                    ChartPosition {
                        slot,
                        level,
                        turns: at.turns,
                        locked: self.start.is_locked(copy),
                    },
                )
            })
    }

    #[inline(always)]
    pub fn falling(&self, pose: Pose) -> Falling {
        let put = |copy: usize| {
            let ChartPosition {
                slot,
                level,
                turns,
                locked,
            } = pose.spot(copy);
            let x = i32::from(slot) - (WALL * (1 + copy)) as i32;
            let y = (self.top - level).into();
            (
                Placement {
                    deal: self.start.deal(),
                    x,
                    y,
                    turns,
                },
                locked,
            )
        };
        self.start.put(put(0), put(1))
    }

    /// As [`Falling::pressed`].
    #[inline(always)]
    pub fn pressed(&self, pose: Pose, key: Key) -> Option<Pose> {
        let (kicks, turns) = match key {
            Key::Left => return self.moved(pose, -1, 0),
            Key::Right => return self.moved(pose, 1, 0),
            Key::Clockwise => (self.kicks[0], 1),
            Key::Anticlockwise => (self.kicks[1], -1),
            Key::SoftDrop | Key::HardDrop => return None,
        };
        for &kick in kicks {
            if let Some(turned) = self.moved(pose, kick, turns) {
                return Some(turned);
            }
        }
        None
    }

    /// As [`Falling::dropped`].
    #[inline(always)]
    pub fn dropped(&self, pose: Pose) -> Pose {
        // It stops just above the highest level beneath it at which it does not fit.
        let level = |spot: ChartPosition| height_of(!self.levels(spot) & levels_below(spot.level));
        pose.changed(|_, spot| {
            Some(ChartPosition {
                level: level(spot),
                ..spot
            })
        })
        .unwrap_or(pose)
    }

    /// With every free copy as far down as it goes while still clear of the stack, however it is
    /// shifted or turned. Every row on the way allows the same moves, so a search need try only
    /// one.
    #[inline(always)]
    pub fn above_stack(&self, pose: Pose) -> Pose {
        let air = |copy: usize| match pose.spot(copy) {
            ChartPosition { locked: true, .. } => u8::MAX,
            ChartPosition { level, .. } if level > self.air_top => 0,
            ChartPosition { level, .. } => level.saturating_sub(self.air_bottom[copy]),
        };
        // A pair falls together, so the copy with less air decides.
        let rows = air(0).min(air(1));
        pose.changed(|_, spot| {
            Some(ChartPosition {
                level: spot.level - rows,
                ..spot
            })
        })
        .unwrap_or(pose)
    }

    #[inline(always)]
    fn moved(&self, pose: Pose, dx: i32, turns: i32) -> Option<Pose> {
        pose.changed(|copy, spot| {
            let slot = (i32::from(spot.slot) + dx * MIRROR[copy]) as u8;
            // There are 1, 2 or 4 orientations, so the mask takes the remainder, also of -1.
            let turns =
                (i32::from(spot.turns) + turns * MIRROR[copy]) as u8 & (self.orientations - 1);
            Some(ChartPosition {
                slot,
                turns,
                ..spot
            })
            .filter(|&spot| has_level(self.levels(spot), spot.level))
        })
    }

    /// The levels at which the piece fits in this slot. The `% 4` spares a bounds check.
    #[inline]
    fn levels(&self, spot: ChartPosition) -> u64 {
        self.fits[usize::from(spot.turns % 4)][usize::from(spot.slot)]
    }
}

impl Sinking for Pose {
    type Room = Chart;

    #[inline]
    fn is_free(&self, copy: usize) -> bool {
        !self.spot(copy).locked
    }

    #[inline]
    fn rests(&self, chart: &Chart, copy: usize) -> bool {
        let spot = self.spot(copy);
        // Moving the levels up by one asks about the level below, and makes the floor a misfit.
        let can_fall = chart.levels(spot) << 1;
        !has_level(can_fall, spot.level)
    }

    #[inline]
    fn lower(&mut self, copy: usize) {
        *self = self.with(
            copy,
            ChartPosition {
                level: self.spot(copy).level - 1,
                ..self.spot(copy)
            },
        );
    }

    #[inline]
    fn lock(&mut self, copy: usize) {
        *self = self.with(
            copy,
            ChartPosition {
                locked: true,
                ..self.spot(copy)
            },
        );
    }
}
