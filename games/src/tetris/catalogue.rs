//! Every piece that there can be, numbered, so that a piece is two bytes whatever its shape.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use super::Shape;

/// With one more, the pieces would outnumber two bytes.
pub(super) const MAX_CELLS: u32 = 8;

/// The numbers of the one-sided pieces of 1 to 6 cells.
pub(super) const BY_SIZE: [Range<u16>; 6] = [7..8, 8..9, 9..11, 0..7, 11..29, 29..89];

#[derive(Debug)]
pub(super) struct PieceForms {
    /// After 0 to 3 turns. Every test of a move needs one.
    pub(super) turned: [Shape; 4],
    pub(super) orientations: u8,
    name: OnceLock<String>,
}

impl PieceForms {
    const fn new(shape: Shape) -> Self {
        let turned = [shape, shape.turned(1), shape.turned(2), shape.turned(3)];
        let orientations = match (shape.is_like(turned[1]), shape.is_like(turned[2])) {
            (true, _) => 1,
            (false, true) => 2,
            (false, false) => 4,
        };
        Self {
            turned,
            orientations,
            name: OnceLock::new(),
        }
    }
}

static SEVEN: [PieceForms; 7] = [
    PieceForms::new(Shape::of(&[(0, -1), (1, -1), (-1, 0), (0, 0)])),
    PieceForms::new(Shape::of(&[(-1, -1), (0, -1), (0, 0), (1, 0)])),
    PieceForms::new(Shape::of(&[(1, -1), (-1, 0), (0, 0), (1, 0)])),
    PieceForms::new(Shape::of(&[(-1, -1), (-1, 0), (0, 0), (1, 0)])),
    PieceForms::new(Shape::of(&[(0, -1), (-1, 0), (0, 0), (1, 0)])),
    PieceForms::new(Shape::of(&[(-1, 0), (0, 0), (1, 0), (2, 0)])),
    PieceForms::new(Shape::of(&[(0, -1), (1, -1), (0, 0), (1, 0)])),
];

/// The other generated pieces, and then every other shape around every pivot. The usual game never
/// makes these.
static OTHERS: LazyLock<Vec<PieceForms>> = LazyLock::new(|| {
    let mut sizes = vec![vec![Shape::of(&[(0, 0)])]];
    for size in 1..MAX_CELLS as usize {
        let mut larger: Vec<_> = sizes[size - 1]
            .iter()
            .flat_map(|shape| shape.grown())
            .collect();
        larger.sort_unstable();
        larger.dedup();
        sizes.push(larger);
    }
    let generated: Vec<_> = [1, 2, 3, 5, 6]
        .into_iter()
        .flat_map(|size| one_sided(&sizes[size - 1]))
        .collect();
    let is_listed = |shape: &Shape| {
        generated.contains(shape) || SEVEN.iter().any(|form| form.turned[0] == *shape)
    };
    let drawn = sizes
        .into_iter()
        .flatten()
        .filter(|shape| !is_listed(shape));
    generated
        .iter()
        .copied()
        .chain(drawn)
        .map(PieceForms::new)
        .collect()
});

/// One of `shapes` for each piece that turning cannot make of another: as flat and as low as it can
/// lie.
fn one_sided(shapes: &[Shape]) -> Vec<Shape> {
    let order = |shape: &Shape| {
        let (top, bottom) = shape.span();
        let lift: i32 = shape.cells_at(0, -bottom).map(|(_, y)| -y).sum();
        (
            bottom - top,
            Reverse(shape.width()),
            lift,
            shape.drawing().replace('o', "#"),
        )
    };
    let flat = |shape: &Shape| {
        (0..4)
            .map(|turns| shape.turned(turns))
            .min_by_key(order)?
            .centred()
    };
    let mut pieces: Vec<_> = shapes.iter().filter_map(flat).collect();
    pieces.sort_by_cached_key(order);
    pieces.dedup();
    pieces
}

#[inline]
pub(super) fn form(number: u16) -> &'static PieceForms {
    SEVEN
        .get(usize::from(number))
        .unwrap_or_else(|| other_form(number))
}

#[cold]
fn other_form(number: u16) -> &'static PieceForms {
    &OTHERS[usize::from(number) - SEVEN.len()]
}

/// `None` if `shape` has too many cells, or they are not joined edge to edge.
pub(super) fn number_of(shape: Shape) -> Option<u16> {
    SEVEN
        .iter()
        .chain(OTHERS.iter())
        .position(|form| form.turned[0] == shape)
        .map(|number| number as u16)
}

pub(super) fn name(number: u16) -> &'static str {
    const SMALL: [&str; 11] = ["S", "Z", "L", "J", "T", "I", "O", "M", "D", "I3", "L3"];
    let [.., pentominoes, hexominoes] = BY_SIZE;
    SMALL.get(usize::from(number)).copied().unwrap_or_else(|| {
        form(number).name.get_or_init(|| match number {
            _ if pentominoes.contains(&number) => format!("P{}", number - pentominoes.start + 1),
            _ if hexominoes.contains(&number) => format!("H{}", number - hexominoes.start + 1),
            _ => form(number).turned[0].drawing(),
        })
    })
}
