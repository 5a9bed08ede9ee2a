//! The board as it stands, with the last move playing out on it.

use egui::emath::easing::cubic_out;
use egui::{
    Align2, Color32, CornerRadius, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use games::chess::{Family, Played, Position, Side, Square, Squares, View};

use super::colours::Colours;
use super::hand::MoveDraft;
use super::look::{self, DANGER, Grid, INK};
use super::pieces;
use crate::theme::{self, RADIUS};

/// Seconds for which a piece slides, and until the pieces that it took have faded.
pub(super) const SLIDE: f32 = 0.2;
const FADED: f32 = 1.1;

pub(super) struct Drawing<'a> {
    pub(super) ui: &'a Ui,
    pub(super) grid: Grid,
    pub(super) view: &'a View,
    pub(super) hand: &'a MoveDraft,
    pub(super) colours: &'a Colours,
    pub(super) since_move: f32,
}

impl Drawing<'_> {
    pub(super) fn paint(&self) {
        let position = &self.view.position;
        self.squares();
        self.danger(position);
        let victim = self.hand.victim(position);
        let shown = victim
            .or(self
                .hand
                .pointed
                .filter(|&square| position.occupied().has(square)))
            .or(self.hand.picked);
        if let Some(family) = shown
            .and_then(|square| position.family(square))
            .filter(|family| family.is_at_risk())
        {
            self.kinship(family, victim.is_some());
        }
        if let Some(last) = &self.view.last {
            self.losses(last);
        }
        self.targets(position);
        // The piece that has moved goes over the others.
        let arrived = self
            .view
            .last
            .map_or(Squares::EMPTY, |last| last.chosen.to.bitboard())
            & position.occupied();
        for square in (position.occupied() - arrived).iter().chain(arrived) {
            let is_lifted = self.hand.is_dragging
                && self.hand.picked == Some(square)
                && !self.hand.is_splitting;
            self.piece(
                position,
                square,
                self.place(square),
                if is_lifted { 0.3 } else { 1.0 },
            );
        }
        if let (true, Some(from), Some(pointer)) = (
            self.hand.is_dragging,
            self.hand.picked,
            self.ui.ctx().pointer_latest_pos(),
        ) {
            let rect = Rect::from_center_size(
                self.grid.rect.clamp(pointer),
                Vec2::splat(self.grid.step()),
            );
            self.piece(
                position,
                from,
                rect,
                if self.hand.is_splitting { 0.75 } else { 1.0 },
            );
        }
        if self.view.last.is_some_and(|last| {
            self.since_move < if last.capture.is_some() { FADED } else { SLIDE }
        }) {
            self.ui.ctx().request_repaint();
        }
    }

    fn painter(&self) -> &Painter {
        self.ui.painter()
    }

    fn squares(&self) {
        let shades = look::shades(self.ui);
        let step = self.grid.step();
        let last = self
            .view
            .last
            .map(|last| [last.chosen.from, last.chosen.to]);
        for square in Square::ALL {
            let rect = self.grid.square(square);
            let shade = look::shade(square);
            let fill = match shades[shade] {
                plain if self.hand.picked == Some(square) => plain.lerp_to_gamma(look::PICKED, 0.7),
                plain if last.is_some_and(|last| last.contains(&square)) => {
                    plain.lerp_to_gamma(look::LAST_MOVE, 0.55)
                }
                plain => plain,
            };
            let (column, row) = self.grid.column_and_row(square);
            let round = |corner| {
                if (column, row) == corner {
                    RADIUS as u8
                } else {
                    0
                }
            };
            let corners = CornerRadius {
                nw: round((0, 0)),
                ne: round((7, 0)),
                sw: round((0, 7)),
                se: round((7, 7)),
            };
            self.painter().rect_filled(rect, corners, fill);
            let font = theme::bold((step * 0.19).clamp(9.0, 14.0).round());
            let ink = fill.lerp_to_gamma(INK, 0.7);
            if column == 0 {
                self.painter().text(
                    rect.min + vec2(3.0, 1.0),
                    Align2::LEFT_TOP,
                    square.rank(),
                    font.clone(),
                    ink,
                );
            }
            if row == 7 {
                self.painter().text(
                    rect.max - vec2(3.0, 0.0),
                    Align2::RIGHT_BOTTOM,
                    square.file(),
                    font,
                    ink,
                );
            }
            if self.hand.pointed == Some(square)
                && self.ui.memory(|memory| memory.focused().is_some())
            {
                self.painter()
                    .rect_stroke(rect, corners, (2.0, INK), StrokeKind::Inside);
            }
        }
    }

    /// A glow behind each king that is attacked.
    fn danger(&self, position: &Position) {
        for king in Side::ALL
            .into_iter()
            .flat_map(|side| position.attacked_kings(side))
        {
            for ring in 0..8 {
                let radius = self.grid.step() * (0.5 - 0.02 * ring as f32);
                self.painter().circle_filled(
                    self.grid.square(king).center(),
                    radius,
                    DANGER.gamma_multiply(0.22),
                );
            }
        }
    }

    /// Frames and joins the members of a family, in red if a capture is being weighed.
    fn kinship(&self, family: Family, is_threatened: bool) {
        let colour = if is_threatened {
            DANGER
        } else {
            self.colours.of(family)
        };
        let members: Vec<_> = family
            .members
            .iter()
            .map(|square| self.grid.square(square))
            .collect();
        let thread: Vec<_> = members.iter().map(Rect::center).collect();
        self.painter()
            .line(thread.clone(), (5.0, INK.gamma_multiply(0.45)));
        self.painter().line(thread, (3.0, colour));
        for rect in members {
            self.painter().rect(
                rect.shrink(1.0),
                6.0,
                colour.gamma_multiply(0.3),
                (3.0, colour),
                StrokeKind::Inside,
            );
        }
    }

    /// The pieces that the last move took fade out, and a cross stays where each of their relatives stood.
    fn losses(&self, last: &Played) {
        let Some(capture) = last.capture else { return };
        let gone = ((self.since_move - SLIDE) / (FADED - SLIDE)).clamp(0.0, 1.0);
        for square in capture.lost() {
            let rect = self.grid.square(square);
            let step = self.grid.step();
            if square != last.chosen.to {
                for slope in [1.0, -1.0] {
                    let arm = vec2(0.13, 0.13 * slope) * step;
                    let stroke = (0.07 * step, DANGER.gamma_multiply(gone));
                    self.painter()
                        .line_segment([rect.center() - arm, rect.center() + arm], stroke);
                }
            }
            if gone < 1.0 {
                let left = if square == last.chosen.to {
                    1.0 - self.since_move / SLIDE
                } else {
                    1.0 - gone
                };
                self.piece(&last.before, square, rect, left.max(0.0));
            }
        }
        if capture.family.is_at_risk() && gone > 0.0 && gone < 1.0 {
            for square in capture.family.members {
                let colour = if capture.lost().has(square) {
                    DANGER
                } else {
                    self.colours.of(capture.family)
                };
                let radius = self.grid.step() * (0.4 + 0.35 * cubic_out(gone));
                let stroke = (4.0, colour.gamma_multiply(1.0 - gone));
                self.painter()
                    .circle_stroke(self.grid.square(square).center(), radius, stroke);
            }
        }
    }

    /// Where the piece that belongs on `square` is now.
    fn place(&self, square: Square) -> Rect {
        let mut slides = self.view.last.into_iter().flat_map(|last| {
            let rook = last.before.castling_rook(last.chosen);
            rook.into_iter().chain([(last.chosen.from, last.chosen.to)])
        });
        let from = slides
            .find(|&(_, to)| to == square)
            .map_or(square, |(from, _)| from);
        self.grid.square(from).lerp_towards(
            &self.grid.square(square),
            cubic_out((self.since_move / SLIDE).min(1.0)),
        )
    }

    fn piece(&self, position: &Position, square: Square, rect: Rect, opacity: f32) {
        let Some(piece) = position.at(square) else {
            return;
        };
        let family = position.family(square).filter(|family| family.is_at_risk());
        if let Some(family) = family {
            let colour = self.colours.of(family).gamma_multiply(opacity);
            self.painter().circle(
                rect.center(),
                rect.width() * 0.41,
                colour.gamma_multiply(0.7),
                (1.5, colour),
            );
        }
        pieces::paint(self.painter(), rect, piece, opacity);
        if let Some(family) = family {
            risk_tag(
                self.painter(),
                rect,
                family,
                self.colours.of(family).gamma_multiply(opacity),
                opacity,
            );
        }
    }

    /// A dot for a move, a ring for a capture, and a plus for a split.
    fn targets(&self, position: &Position) {
        let step = self.grid.step();
        let shadow = INK.gamma_multiply(0.4);
        for to in self.hand.targets(position) {
            let rect = self.grid.square(to);
            let centre = self.grid.square(to).center();
            let piece = self.hand.picked.and_then(|from| position.at(from));
            if position.occupied().has(to) {
                self.painter().circle_stroke(
                    centre,
                    0.42 * step,
                    (0.07 * step, DANGER.gamma_multiply(0.8)),
                );
            } else if let (Some(piece), true) = (
                piece,
                self.hand.pointed == Some(to) && !self.hand.is_dragging,
            ) {
                pieces::paint(self.painter(), rect, piece, 0.55);
            } else if self.hand.is_splitting {
                split_mark(self.painter(), centre, step);
            } else {
                self.painter().circle_filled(centre, 0.14 * step, shadow);
            }
        }
    }
}

/// The odds that a capture takes the whole family, such as `1/4`, in the corner of a square.
fn risk_tag(painter: &Painter, square: Rect, family: Family, fill: Color32, opacity: f32) {
    let font = theme::bold((square.width() * 0.2).clamp(9.0, 15.0).round());
    let ink = INK.gamma_multiply(opacity);
    let galley = painter.layout_no_wrap(format!("1/{}", family.one_in()), font, ink);
    let pill = Align2::RIGHT_TOP.anchor_size(
        square.shrink(1.0).right_top(),
        galley.size() + vec2(6.0, -2.0),
    );
    painter.rect(
        pill,
        pill.height() / 2.0,
        fill,
        (1.0, ink.gamma_multiply(0.6)),
        StrokeKind::Inside,
    );
    painter.galley(pill.center() - galley.size() / 2.0, galley, ink);
}

fn split_mark(painter: &Painter, centre: Pos2, step: f32) {
    painter.circle_filled(centre, 0.19 * step, look::SPLIT);
    for arm in [Vec2::X, Vec2::Y].map(|axis| axis * 0.1 * step) {
        painter.line_segment(
            [centre - arm, centre + arm],
            Stroke::new(0.045 * step, Color32::WHITE),
        );
    }
}
