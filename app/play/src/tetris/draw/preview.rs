//! The panels that show the piece in play and those to come.

use egui::emath::GuiRounding;
use egui::{Align2, Color32, Pos2, Rect, Vec2, pos2, vec2};
use games::tetris::{Deal, Dealt, Pick, Piece, Placement, Rules, View};

use super::cells::{block, candidate_colour, colour_of};
use super::panels::{Column, HEADING_HEIGHT, PADDING};
use super::{Grid, Moment, challenge};
use crate::theme::{self, FIELD, GAP, RADIUS, TEXT_SMALL};
use crate::widgets::describe;

const CURRENT_HEIGHT: f32 = 80.0;
const FIRST_HEIGHT: f32 = 68.0;
const LATER_HEIGHT: f32 = 56.0;
pub(super) const NAME_HEIGHT: f32 = 17.0;
pub(super) const AROUND: f32 = 2.0 * PADDING + HEADING_HEIGHT;

fn shows_current(rules: &Rules) -> bool {
    rules.show_pieces && rules.version.has_superpositions()
}

fn next_height(rules: &Rules) -> f32 {
    AROUND + FIRST_HEIGHT + f32::from(rules.preview.saturating_sub(1)) * LATER_HEIGHT
}

/// The height of the column at scale 1.
pub(super) fn height(view: &View) -> f32 {
    let coming = if view.challenge.is_some() {
        AROUND + challenge::height(view)
    } else {
        next_height(&view.rules)
    };
    f32::from(shows_current(&view.rules)) * (AROUND + CURRENT_HEIGHT + GAP) + coming
}

impl Column<'_> {
    pub(super) fn pieces(&mut self, moment: &Moment, hidden: bool) {
        let view = &moment.view;
        let rules = &view.rules;
        if view.challenge.is_some() {
            let well = self.well("pieces", AROUND + challenge::height(view));
            if !hidden {
                self.sequence(well, view);
            }
        } else if rules.preview > 0 {
            let mut well = self.well("next", next_height(rules));
            for (place, dealt) in view.preview.iter().enumerate().filter(|_| !hidden) {
                let line = self.line(
                    &mut well,
                    if place == 0 {
                        FIRST_HEIGHT
                    } else {
                        LATER_HEIGHT
                    },
                );
                if place > 0 {
                    self.ui
                        .painter()
                        .hline(line.x_range(), line.top(), (1.0, FIELD.grid));
                }
                self.coming(line, rules, dealt, if place == 0 { 13.0 } else { 11.0 });
                describe(
                    self.ui,
                    line,
                    &format!("next {place}"),
                    &self.spoken("next", dealt.deal),
                );
            }
        }
        if shows_current(rules) {
            let well = self.well("current", AROUND + CURRENT_HEIGHT);
            if !hidden {
                self.current(well, moment);
            }
        }
    }

    /// A panel with a dark inside, on which pieces look as they do in the field.
    pub(super) fn well(&mut self, heading: &str, height: f32) -> Rect {
        let mut inside = self.panel(height);
        self.heading(&mut inside, heading);
        self.ui
            .painter()
            .rect_filled(inside, RADIUS * self.scale, FIELD.well);
        inside
    }

    fn spoken(&self, id: &str, deal: Deal) -> String {
        let names: Vec<_> = deal.pieces().iter().map(Piece::name).collect();
        format!(
            "{}: {}",
            self.words.get(id),
            names.join(&format!(" {} ", self.words.get("or")))
        )
    }

    fn coming(&self, line: Rect, rules: &Rules, dealt: &Dealt, cell: f32) {
        let placement = Placement {
            deal: dealt.deal,
            x: 0,
            y: 0,
            turns: 0,
        };
        if !dealt.deal.is_superposition() {
            return self.piece(line, &placement, cell * 1.5, colour_of(dealt.colour));
        }
        if dealt.is_partner {
            return self.candidates(
                line.shrink2(vec2(line.width() * 0.12, 0.0)),
                rules,
                &placement,
                cell,
                None,
            );
        }
        let (whole, parts) = line.split_left_right_at_fraction(0.36);
        let grid = self.centred(whole.shrink(3.0 * self.scale), &placement, cell * 1.1);
        grid.superposition(self.ui.painter(), &placement, rules, false);
        self.candidates(parts, rules, &placement, cell * 0.8, None);
    }

    /// The piece in play. Between rounds, the one that just locked and what it became.
    fn current(&self, well: Rect, moment: &Moment) {
        let view = &moment.view;
        let upright = |placement, colour| {
            self.piece(
                well,
                &Placement {
                    turns: 0,
                    ..placement
                },
                19.5,
                colour_of(colour),
            );
        };
        let (copies, became) = match (&view.falling, &view.last_round) {
            (Some((falling, colour)), _) if !falling.deal().is_superposition() => {
                return upright(falling.placements()[0], *colour);
            }
            (Some((falling, _)), _) => (falling.placements(), None),
            (None, Some(round)) if round.placed[0].deal.is_superposition() => {
                let only = round
                    .resolution
                    .collapses
                    .first()
                    .filter(|_| round.placed.len() == 1);
                let own = only.filter(|collapse| collapse.was.round == round.outcome.rounds);
                (&round.placed[..], own.map(|collapse| collapse.piece))
            }
            (None, Some(round)) => {
                let placed = round.placed[0];
                let own = round
                    .paint_at_lock
                    .cells()
                    .find(|&(cell, _)| cell == (placed.x, placed.y));
                return own
                    .into_iter()
                    .for_each(|(_, colour)| upright(placed, colour));
            }
            (None, None) => return,
        };
        let placement = copies[0];
        if moment.futures {
            self.futures(well, &view.rules, copies, None);
        } else {
            self.candidates(well, &view.rules, &placement, 16.0, became);
        }
        describe(
            self.ui,
            well,
            "current",
            &self.spoken("current", placement.deal),
        );
    }

    /// The two pieces of a superposition, named. The one that it did not become is dimmed.
    fn candidates(
        &self,
        room: Rect,
        rules: &Rules,
        placement: &Placement,
        cell: f32,
        became: Option<Piece>,
    ) {
        // A drawn piece has no name but its drawing.
        let are_named = placement
            .deal
            .pieces()
            .iter()
            .all(|piece| piece.name().starts_with(char::is_uppercase));
        let for_name = if are_named {
            NAME_HEIGHT * self.scale
        } else {
            0.0
        };
        let y = room.center().y - for_name / 2.0;
        let size = vec2(room.width() * 0.38, room.height() - for_name);
        // Both at one size, so that they compare.
        let cell = Pick::BOTH.iter().fold(cell, |cell, &pick| {
            self.fitted(size, &placement.only(placement.deal.piece(pick)), cell)
        });
        let rows = if room.height() >= (CURRENT_HEIGHT - 1.0) * self.scale {
            3.0
        } else {
            2.0
        };
        let (top, bottom) = placement.shape().span();
        let tall = (cell * ((bottom - top + 1) as f32).max(rows)).min(size.y / self.scale - 4.0);
        for (pick, across) in Pick::BOTH.into_iter().zip([0.22, 0.76]) {
            let piece = placement.deal.piece(pick);
            let x = room.left() + room.width() * across;
            let strength = if became.is_none_or(|became| became == piece) {
                1.0
            } else {
                0.25
            };
            let dimmed = |colour| FIELD.well.lerp_to_gamma(colour, strength);
            self.piece(
                Rect::from_center_size(pos2(x, y), size),
                &placement.only(piece),
                cell,
                dimmed(candidate_colour(rules, piece)),
            );
            let below = pos2(x, y + (tall + NAME_HEIGHT + 4.0) / 2.0 * self.scale);
            let name = Rect::from_center_size(below, vec2(30.0, NAME_HEIGHT) * self.scale);
            if are_named {
                self.text(
                    name,
                    Align2::CENTER_CENTER,
                    piece.name(),
                    theme::bold(TEXT_SMALL),
                    dimmed(FIELD.text),
                );
            }
        }
        let between = pos2(room.left() + room.width() * 0.49, y);
        let between =
            Rect::from_center_size(between, vec2(room.width() * 0.22, NAME_HEIGHT * self.scale));
        let ink = FIELD.text.gamma_multiply(0.7);
        self.text(
            between,
            Align2::CENTER_CENTER,
            self.words.get("or"),
            theme::regular(TEXT_SMALL - 1.0),
            ink,
        );
    }

    pub(super) fn piece(&self, room: Rect, placement: &Placement, cell: f32, colour: Color32) {
        let grid = self.centred(room, placement, cell);
        placement
            .cells()
            .for_each(|cell| block(self.ui.painter(), grid.rect(cell), colour));
    }

    /// `cell`, or less where `placement` would not fit in `room`.
    pub(super) fn fitted(&self, room: Vec2, placement: &Placement, cell: f32) -> f32 {
        let shape = placement.shape();
        let room = room / self.scale - Vec2::splat(4.0);
        let (top, bottom) = shape.span();
        cell.min(room.x / shape.width() as f32)
            .min(room.y / (bottom - top + 1) as f32)
    }

    /// The grid on which `placement` lies in the middle of `room`.
    pub(super) fn centred(&self, room: Rect, placement: &Placement, cell: f32) -> Grid {
        let centre = room.center();
        let pixels = self.ui.painter().pixels_per_point();
        let cell = self.fitted(room.size(), placement, cell) * self.scale;
        let grid = Grid {
            origin: Pos2::ZERO,
            cell: cell.round_to_pixels(pixels),
        };
        let bounds = placement
            .cells()
            .fold(Rect::NOTHING, |bounds, cell| bounds.union(grid.rect(cell)));
        Grid {
            origin: (centre - bounds.center().to_vec2()).round_to_pixels(pixels),
            ..grid
        }
    }
}
