//! Where the piece in play fits, worked out once, so that a search can try each move by testing one bit.

use super::falling::MIRROR;
use super::gravity::Sinking;
use super::{Falling, Field, Key, Placement, Rules};

/// Columns of wall on each side of a lane: more than a cell lies from its pivot, and more than any kick.
const WALL: usize = 4;
const SLOTS: usize = Field::MAX_WIDTH as usize + 3 * WALL;

/// Where one copy is on a [`Chart`].
#[derive(Clone, Copy, Debug)]
struct Spot {
    /// The pivot's column, walls included.
    slot: u8,
    /// The pivot's row, from 0 at the floor.
    level: u8,
    turns: u8,
    locked: bool,
}

/// A [`Falling`] as one number, which stays in a register. A single piece is a pair whose second copy has locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose(u64);

impl Pose {
    /// Different for each pose, and never 0.
    #[inline]
    pub fn number(self) -> u64 {
        self.0
    }

    #[inline]
    fn spot(self, copy: usize) -> Spot {
        let [slot, level, turns, locked] = ((self.0 >> (32 * copy)) as u32).to_le_bytes();
        Spot {
            slot,
            level,
            turns,
            locked: locked != 0,
        }
    }

    #[inline]
    fn with(self, copy: usize, spot: Spot) -> Self {
        let bits = u32::from_le_bytes([spot.slot, spot.level, spot.turns, spot.locked.into()]);
        Self(self.0 & !(0xffff_ffff << (32 * copy)) | u64::from(bits) << (32 * copy))
    }

    /// With each free copy changed, unless one cannot be.
    #[inline(always)]
    fn changed(mut self, change: impl Fn(usize, Spot) -> Option<Spot>) -> Option<Self> {
        if self.is_free(0) {
            self = self.with(0, change(0, self.spot(0))?);
        }
        if self.is_free(1) {
            self = self.with(1, change(1, self.spot(1))?);
        }
        Some(self)
    }
}

/// The moves of one piece in one field. They are those of [`Falling`], to which the tests hold them.
#[derive(Clone, Debug)]
pub struct Chart {
    /// By turns and slot, a bit for each level at which the piece fits.
    fits: [[u64; SLOTS]; 4],
    start: Falling,
    /// The level of the top row.
    top: u8,
    /// The highest level at which the ceiling blocks no turn, and for each copy the lowest at which the stack cannot.
    air: (u8, [u8; 2]),
    orientations: u8,
    /// For turning clockwise and anticlockwise; empty where the key does nothing.
    kicks: [&'static [i32]; 2],
}

impl Chart {
    /// `start` fits in `field`.
    pub fn new(rules: &Rules, field: &Field, start: Falling) -> Self {
        let (height, deal) = (field.height(), start.deal());
        let (radius, orientations) = (deal.shape().radius(), deal.orientations());
        let (mut free, mut taken) = ([0; SLOTS], [0; 2]);
        for (x, column) in field.columns()[..field.width() as usize].iter().enumerate() {
            let copy = usize::from(start.lane(0) >> x & 1 == 0);
            free[x + WALL * (1 + copy)] = !column & u64::MAX >> (64 - height);
            taken[copy] |= column;
        }
        let slots = field.width() as usize + WALL * (start.placements().len() - 1);
        let mut fits = [[0; SLOTS]; 4];
        for (turns, fits) in (0..orientations).zip(&mut fits) {
            // Four slots at a time, which the compiler does together. The spare ones are walls.
            let fits = &mut fits[WALL..].as_chunks_mut::<4>().0[..slots.div_ceil(4)];
            fits.fill([u64::MAX; 4]);
            for (x, dy) in (Placement {
                deal,
                x: WALL as i32,
                y: 0,
                turns,
            })
            .cells()
            {
                let (up, down) = (dy.max(0), (-dy).max(0));
                for (fits, free) in fits.iter_mut().zip(free[x as usize..].as_chunks::<4>().0) {
                    *fits = std::array::from_fn(|index| fits[index] & free[index] << up >> down);
                }
            }
        }
        let clear = taken.map(|taken| (64 - taken.leading_zeros() as i32 + radius) as u8);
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
            air: ((height - 1 - radius) as u8, clear),
            orientations,
            kicks: [Key::Clockwise, Key::Anticlockwise].map(kicks),
        }
    }

    #[inline]
    pub fn start(&self) -> Pose {
        let none = Pose(0).with(
            1,
            Spot {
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
                let (slot, level) = (
                    (at.x as usize + WALL * (1 + copy)) as u8,
                    self.top - at.y as u8,
                );
                pose.with(
                    copy,
                    Spot {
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
            let Spot {
                slot,
                level,
                turns,
                locked,
            } = pose.spot(copy);
            let (x, y) = (
                i32::from(slot) - (WALL * (1 + copy)) as i32,
                (self.top - level).into(),
            );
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
        let level =
            |spot: Spot| 64 - (!self.levels(spot) & ((1 << spot.level) - 1)).leading_zeros() as u8;
        pose.changed(|_, spot| {
            Some(Spot {
                level: level(spot),
                ..spot
            })
        })
        .unwrap_or(pose)
    }

    /// With every free copy as far down as it goes while still clear of the stack, however it is shifted or turned.
    /// Every row on the way allows the same moves, so a search need try only one.
    #[inline(always)]
    pub fn above_stack(&self, pose: Pose) -> Pose {
        let (highest, lowest) = self.air;
        let air = |copy: usize| match pose.spot(copy) {
            Spot { locked: true, .. } => u8::MAX,
            Spot { level, .. } if level > highest => 0,
            Spot { level, .. } => level.saturating_sub(lowest[copy]),
        };
        let rows = air(0).min(air(1));
        pose.changed(|_, spot| {
            Some(Spot {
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
            // There are 1, 2 or 4 orientations.
            let turns =
                (i32::from(spot.turns) + turns * MIRROR[copy]) as u8 & (self.orientations - 1);
            Some(Spot {
                slot,
                turns,
                ..spot
            })
            .filter(|&spot| self.levels(spot) >> spot.level & 1 == 1)
        })
    }

    #[inline]
    fn levels(&self, spot: Spot) -> u64 {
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
        chart.levels(self.spot(copy)) << 1 >> self.spot(copy).level & 1 == 0
    }

    #[inline]
    fn lower(&mut self, copy: usize) {
        *self = self.with(
            copy,
            Spot {
                level: self.spot(copy).level - 1,
                ..self.spot(copy)
            },
        );
    }

    #[inline]
    fn lock(&mut self, copy: usize) {
        *self = self.with(
            copy,
            Spot {
                locked: true,
                ..self.spot(copy)
            },
        );
    }
}
