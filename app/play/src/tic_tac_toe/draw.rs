//! The quantum board: tiles, entanglements, marks and rows.

use egui::emath::easing::cubic_out;
use egui::{Align2, Pos2, Stroke, StrokeKind, Ui, lerp, vec2};
use games::tic_tac_toe::{Mark, Square, TicTacToe};

use super::hand::MoveDraft;
use super::look::{self, Grid};
use crate::theme;

/// The seconds that a move takes to show.
const MOTION: f32 = 0.45;
/// The radius of a spooky and of a classical sign, as shares of a square's side.
const RADII: [f32; 2] = [0.058, 0.25];
/// The opacity of what a preview rules out.
const FAINT: f32 = 0.15;
const BENDS: [f32; 8] = [0.15, -0.15, 0.3, -0.3, 0.45, -0.45, 0.65, -0.65];

pub(super) struct Drawing<'a> {
    pub(super) ui: &'a Ui,
    pub(super) grid: Grid,
    pub(super) game: &'a TicTacToe,
    /// The game before the last move.
    pub(super) before: &'a TicTacToe,
    pub(super) hand: &'a MoveDraft,
    pub(super) since_move: f32,
}

impl Drawing<'_> {
    pub(super) fn paint(&self) {
        if self.since_move < MOTION {
            self.ui.ctx().request_repaint();
        }
        Square::ALL.into_iter().for_each(|square| self.tile(square));
        self.rows();
        Square::ALL
            .into_iter()
            .for_each(|square| self.number(square));
        let cycle = self.game.cycle();
        let spooky: Vec<_> = self
            .spooky()
            .map(|(mark, opacity)| (mark, opacity, cycle.contains(&mark)))
            .collect();
        spooky
            .iter()
            .for_each(|&(mark, opacity, on_cycle)| self.link(mark, opacity, on_cycle));
        for (mark, opacity, on_cycle) in spooky {
            mark.squares
                .into_iter()
                .for_each(|square| self.token(mark, square, opacity, on_cycle));
        }
        Square::ALL
            .into_iter()
            .for_each(|square| self.classical(square));
    }

    /// From 0 to 1 as the last move comes in.
    fn progress(&self) -> f32 {
        cubic_out((self.since_move / MOTION).clamp(0.0, 1.0))
    }

    /// The spooky marks with their opacity: those in play, those just collapsed, and the one in hand.
    fn spooky(&self) -> impl Iterator<Item = (Mark, f32)> {
        let in_play = self
            .game
            .spooky_marks()
            .map(|mark| match self.hand.preview {
                Some(preview) if preview.contains(&Some(mark)) => (mark, FAINT),
                _ => (
                    mark,
                    if mark.number > self.before.marks_made() {
                        self.progress()
                    } else {
                        1.0
                    },
                ),
            });
        let collapsed = self
            .before
            .spooky_marks()
            .filter(|&mark| self.game.square_of(mark).is_some());
        let MoveDraft {
            picked, pointed, ..
        } = *self.hand;
        let in_hand = picked
            .or(pointed)
            .filter(|_| !self.game.must_collapse())
            .map(|first| {
                let mark = Mark {
                    number: self.game.marks_made() + 1,
                    squares: [first, pointed.unwrap_or(first)],
                };
                (mark, if picked.is_some() { 0.85 } else { 0.45 })
            });
        let fading = collapsed.map(|mark| (mark, 0.5 * (1.0 - self.progress())));
        in_play
            .chain(fading)
            .chain(in_hand)
            .filter(|&(_, opacity)| opacity > 0.0)
    }

    fn tile(&self, square: Square) {
        let palette = theme::palette(self.ui);
        let rect = self.grid.square(square);
        let mover = look::colour(self.ui, Mark::seat_of(self.game.marks_made() + 1));
        let closing = self
            .game
            .marks()
            .last()
            .filter(|_| self.game.must_collapse());
        let is_asked = closing.is_some_and(|mark| mark.squares.contains(&square))
            || self.hand.picked == Some(square);
        let fill = match self.game.classical(square) {
            Some(mark) => palette
                .card
                .lerp_to_gamma(look::colour(self.ui, mark.seat()), 0.1),
            None if self.hand.pointed == Some(square) => palette.card.lerp_to_gamma(mover, 0.07),
            None => palette.card,
        };
        let edge = match (self.hand.focused == Some(square), is_asked) {
            (true, _) => Stroke::new(3.0, palette.text),
            (false, true) => Stroke::new(2.0, mover),
            (false, false) => Stroke::new(1.0, palette.border),
        };
        self.ui
            .painter()
            .rect(rect, self.grid.rounding(), fill, edge, StrokeKind::Inside);
    }

    fn number(&self, square: Square) {
        let painter = self.ui.painter();
        let palette = theme::palette(self.ui);
        let rect = self.grid.square(square);
        let font = theme::regular((0.085 * rect.width()).max(11.0).round());
        painter.text(
            rect.min + rect.width() * vec2(0.07, 0.085),
            Align2::CENTER_CENTER,
            square,
            font,
            palette.weak,
        );
    }

    fn link(&self, mark: Mark, opacity: f32, on_cycle: bool) {
        let [a, b] = mark.squares;
        if a == b {
            return;
        }
        // The mark in hand has its squares in any order, and must bend as it will once it is made.
        let ends = [a.min(b), a.max(b)].map(|square| self.grid.slot(square, mark.number));
        let curve = self.route(mark, ends);
        let colour = look::colour(self.ui, mark.seat());
        let width = (0.012 * self.grid.side()).max(1.5);
        if on_cycle {
            look::link(
                self.ui,
                curve,
                (6.0 * width, colour.gamma_multiply(0.18 * opacity)),
            );
            look::link(
                self.ui,
                curve,
                (2.0 * width, colour.gamma_multiply(opacity)),
            );
        } else {
            look::link(
                self.ui,
                curve,
                (width, colour.gamma_multiply(0.55 * opacity)),
            );
        }
    }

    /// The gentlest curve that stays on the board and clear of other marks, which it would seem to join.
    fn route(&self, mark: Mark, ends: [Pos2; 2]) -> [Pos2; 3] {
        let others = self
            .before
            .spooky_marks()
            .chain(self.game.spooky_marks())
            .filter(|it| it.number != mark.number);
        let tokens: Vec<_> = others
            .flat_map(|it| it.squares.map(|square| self.grid.slot(square, it.number)))
            .collect();
        let crowding = |&[from, control, to]: &[Pos2; 3]| {
            let points = (1..32_u8)
                .map(|step| f32::from(step) / 32.0)
                .map(|t| from.lerp(control, t).lerp(control.lerp(to, t), t));
            let is_near = |point: Pos2| {
                tokens
                    .iter()
                    .any(|token| token.distance(point) < 0.18 * self.grid.side())
            };
            points
                .filter(|&point| is_near(point) || !self.grid.0.contains(point))
                .count()
        };
        let curves = BENDS.map(|bend| look::curve(ends, bend));
        curves.into_iter().min_by_key(crowding).unwrap_or(curves[0])
    }

    /// One of a move's two spooky marks, on a disc that hides the curves behind it.
    fn token(&self, mark: Mark, square: Square, opacity: f32, on_cycle: bool) {
        let middle = self.grid.slot(square, mark.number);
        let side = self.grid.side();
        let colour = look::colour(self.ui, mark.seat());
        let fill = theme::palette(self.ui)
            .card
            .lerp_to_gamma(colour, 0.14)
            .gamma_multiply(opacity);
        let edge = if on_cycle {
            (2.5, colour)
        } else {
            (1.0, colour.gamma_multiply(0.55))
        };
        self.ui.painter().circle(
            middle,
            0.135 * side,
            fill,
            (edge.0, edge.1.gamma_multiply(opacity)),
        );
        look::mark(
            self.ui,
            mark,
            middle - side * vec2(0.028, 0.012),
            RADII[0] * side,
            opacity,
        );
    }

    /// A collapsed mark, which grows out of its spooky place, or one on trial.
    fn classical(&self, square: Square) {
        let middle = self.grid.square(square).center();
        let side = self.grid.side();
        if let Some(mark) = self.game.classical(square) {
            let grown = if self.before.classical(square).is_some() {
                1.0
            } else {
                self.progress()
            };
            let middle = self.grid.slot(square, mark.number).lerp(middle, grown);
            look::mark(
                self.ui,
                mark,
                middle,
                side * lerp(RADII[0]..=RADII[1], grown),
                1.0,
            );
        } else if let Some(mark) = self
            .hand
            .preview
            .and_then(|preview| preview[square.index()])
        {
            look::mark(self.ui, mark, middle, side * RADII[1], 0.7);
        }
    }

    /// A band behind each row of three.
    fn rows(&self) {
        for row in self.game.rows() {
            let middles: Vec<_> = row
                .squares()
                .map(|square| self.grid.square(square).center())
                .collect();
            let ends = [middles[0], middles[2]].map(|end| middles[1].lerp(end, self.progress()));
            let band = theme::palette(self.ui)
                .card
                .lerp_to_gamma(look::colour(self.ui, row.seat()), 0.3);
            look::bar(self.ui, ends, Stroke::new(0.84 * self.grid.side(), band));
        }
    }
}
