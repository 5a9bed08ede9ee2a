//! A superposition's two pieces, each as a chain through its cells.
//!
//! A *future* is one way for the coin to fall. The first is drawn in squares and the second in discs, which weigh the
//! same, since they are equally likely.

use egui::{Color32, Painter, Rect, Rgba, Vec2};
use games::tetris::{Pick, Piece, Placement, Rules, Version};

use super::Grid;
use super::cells::candidate_colour;
use crate::theme::FIELD;

/// The most light that the second future's colour may have.
const DEEP_LUMINANCE: f32 = 0.25;
/// How far a chain runs from the middle of its cells, in cells.
const ASIDE: f32 = 0.18;

/// What a superposition becomes in a future. The right copy of a pair becomes what the left one does not.
pub(super) fn piece_in(future: Pick, placement: &Placement, rules: &Rules) -> Piece {
    let is_right_copy =
        rules.version == Version::Entangled && placement.x >= i32::from(rules.width / 2);
    let pick = if is_right_copy {
        future.other()
    } else {
        future
    };
    placement.deal.piece(pick)
}

/// The piece's own hue, pale in the first future and deep in the second. By hue alone, S and T or L and Z look alike
/// to someone with deuteranopia.
pub(super) fn colour_in(future: Pick, piece: Piece, rules: &Rules) -> Color32 {
    let colour = candidate_colour(rules, piece);
    match future {
        Pick::First => colour.lerp_to_gamma(FIELD.flash, 0.72),
        Pick::Second => {
            let dimming = (DEEP_LUMINANCE / luminance(colour.into())).min(1.0);
            let [red, green, blue, _] = (Rgba::from(colour) * dimming).to_array();
            Rgba::from_rgb(red, green, blue).into()
        }
    }
}

/// Relative luminance, by ITU-R BT.709.
fn luminance(colour: Rgba) -> f32 {
    0.2126 * colour.r() + 0.7152 * colour.g() + 0.0722 * colour.b()
}

/// How round a future's beads are, as a share of their radius.
pub(super) fn roundness(future: Pick) -> f32 {
    match future {
        Pick::First => 0.15,
        Pick::Second => 1.0,
    }
}

impl Grid {
    /// The two pieces of a superposition, over whatever marks its cells: landed, falling or as a ghost. `strength`
    /// runs from 0, the colour of the well, to 1. A classical placement gets nothing.
    pub(super) fn two_pieces(
        self,
        painter: &Painter,
        placement: &Placement,
        rules: &Rules,
        strength: f32,
    ) {
        if placement.deal.is_superposition() {
            for future in Pick::BOTH {
                self.one_future(painter, placement, rules, future, strength);
            }
        }
    }

    pub(super) fn one_future(
        self,
        painter: &Painter,
        placement: &Placement,
        rules: &Rules,
        future: Pick,
        strength: f32,
    ) {
        let piece = piece_in(future, placement, rules);
        let colour = FIELD
            .well
            .lerp_to_gamma(colour_in(future, piece, rules), strength);
        self.chain(painter, placement, piece, roundness(future), colour);
    }

    /// The two pieces as a study without the aid of futures shows them: both copies of a pair look alike.
    pub(super) fn chains(
        self,
        painter: &Painter,
        placement: &Placement,
        rules: &Rules,
        strength: f32,
    ) {
        for pick in Pick::BOTH {
            let piece = placement.deal.piece(pick);
            let colour = candidate_colour(rules, piece).lerp_to_gamma(FIELD.flash, 0.15);
            let colour = FIELD.well.lerp_to_gamma(colour, strength);
            self.chain(painter, placement, piece, roundness(pick), colour);
        }
    }

    fn chain(
        self,
        painter: &Painter,
        placement: &Placement,
        piece: Piece,
        roundness: f32,
        colour: Color32,
    ) {
        // The piece that lies further up and left moves that way, so that the chains cross least.
        let lean = |piece| {
            placement
                .only(piece)
                .cells()
                .map(|(x, y)| x + y)
                .sum::<i32>()
        };
        let [first, second] = Pick::BOTH.map(|pick| placement.deal.piece(pick));
        let upper = if lean(first) <= lean(second) {
            first
        } else {
            second
        };
        let aside = if piece == upper { -ASIDE } else { ASIDE };

        let cells = placement.only(piece).cells();
        let bead = |cell| Rect::from_pos(self.rect(cell).center() + Vec2::splat(aside * self.cell));
        // A dark edge first, which parts the chains where they cross.
        for (edge, colour) in [(0.04, FIELD.well), (0.0, colour)] {
            let link = (0.075 + edge) * self.cell;
            let radius = (0.17 + 0.02 * roundness + edge) * self.cell;
            for (x, y) in cells.clone() {
                painter.rect_filled(bead((x, y)).expand(radius), radius * roundness, colour);
                let is_next = |next: &(i32, i32)| [(x + 1, y), (x, y + 1)].contains(next);
                for next in cells.clone().filter(is_next) {
                    painter.rect_filled(bead((x, y)).union(bead(next)).expand(link), 0.0, colour);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use games::tetris::{Deal, Falling, Handling, Setup};

    use super::*;

    /// Machado, Oliveira and Fernandes (2009), deuteranopia, on linear red, green and blue.
    const DEUTERANOPIA: [[f32; 3]; 3] = [
        [0.367_322, 0.860_646, -0.227_968],
        [0.280_085, 0.672_501, 0.047_413],
        [-0.011_820, 0.042_940, 0.968_881],
    ];

    /// The ratio of WCAG 2, as someone with deuteranopia sees the two.
    fn contrast(lighter: Color32, darker: Color32) -> f32 {
        let seen = |colour: Color32| {
            let it = Rgba::from(colour);
            let [red, green, blue] =
                DEUTERANOPIA.map(|[r, g, b]| r * it.r() + g * it.g() + b * it.b());
            luminance(Rgba::from_rgb(red, green, blue)) + 0.05
        };
        seen(lighter) / seen(darker)
    }

    #[test]
    fn under_deuteranopia_the_two_pieces_differ_from_each_other_and_from_the_well() {
        let rules = Rules::preset(Version::MinimalAge, Handling::Standard);
        for first in rules.pieces.iter() {
            for second in rules.pieces.iter().filter(|&second| second != first) {
                let pale = colour_in(Pick::First, first, &rules);
                let deep = colour_in(Pick::Second, second, &rules);
                let contrasts = [contrast(pale, deep), contrast(deep, FIELD.well)];
                assert!(
                    contrasts[0] >= 2.0 && contrasts[1] >= 3.0,
                    "{first:?}, {second:?}: {contrasts:?}"
                );
            }
        }
    }

    #[test]
    fn a_future_names_what_the_rules_make_of_each_copy_anywhere_in_its_half() {
        let rules = Rules::preset(Version::Entangled, Handling::Standard);
        let start = Setup::new(rules).start();
        let field = start.field();
        let spawned = Falling::spawn(&rules, field, Deal::new(Piece::L, Piece::T)).unwrap();
        let turned = spawned.pressed(&rules, field, games::tetris::Key::Anticlockwise);
        let inwards = |it: &Falling| it.shifted(field, games::tetris::Side::Right);
        for falling in std::iter::successors(turned, inwards) {
            for future in Pick::BOTH {
                let landed = falling.dropped(field);
                let resolution = start
                    .clone()
                    .end_round(&rules, landed.placements(), |_| future);
                assert_eq!(resolution.collapses.len(), 2);
                for collapse in resolution.collapses {
                    assert_eq!(
                        piece_in(future, &collapse.was.placement, &rules),
                        collapse.piece
                    );
                }
            }
        }
    }
}
