//! Picking a piece up and putting it down, by click, drag or keyboard.

use egui::{PointerButton, Response, Role, Sense, Ui, WidgetInfo};
use games::chess::{Action, Move, Piece, Position, Square, Squares};
use study::protocol::Words;

use super::look::Grid;
use super::words;

/// What the person has done towards a move.
#[derive(Default)]
pub struct MoveDraft {
    pub(super) picked: Option<Square>,
    pub(super) is_dragging: bool,
    /// Whether the Split button is on.
    pub(super) wants_split: bool,
    /// Whether a move made now would be a split: by the button, Shift or a drag with the right button.
    pub(super) is_splitting: bool,
    /// Where the picked pawn is going, while its new piece is chosen.
    pub(super) promoting: Option<Square>,
    /// The square under the pointer or with the keyboard, or a member of the family pointed at in the panel.
    pub(super) pointed: Option<Square>,
}

impl MoveDraft {
    /// Where the picked piece can go now.
    pub(super) fn targets(&self, position: &Position) -> Squares {
        match self.picked {
            Some(from) if self.is_splitting => position.split_targets(from),
            Some(from) => position.targets(from),
            None => Squares::EMPTY,
        }
    }

    /// The square of the piece that the move being pointed at would take.
    pub(super) fn victim(&self, position: &Position) -> Option<Square> {
        let to = self
            .promoting
            .or(self.pointed)
            .filter(|&to| self.targets(position).has(to))?;
        position.victim(Move {
            from: self.picked?,
            to,
            action: Action::Go,
        })
    }

    /// Makes each square a control. With no `legal` moves they only tell what is on them.
    pub(super) fn handle(
        &mut self,
        ui: &Ui,
        words: &Words,
        grid: Grid,
        position: &Position,
        legal: &[Move],
    ) -> Option<Move> {
        if legal.is_empty() {
            *self = Self::default();
        }
        let is_right_drag = self.is_dragging && ui.input(|input| input.pointer.secondary_down());
        self.is_splitting =
            self.wants_split || is_right_drag || ui.input(|input| input.modifiers.shift);
        self.pointed = None;
        let movers: Squares = legal.iter().map(|chosen| chosen.from).collect();
        let reachable: Squares = legal
            .iter()
            .filter(|chosen| Some(chosen.from) == self.picked)
            .map(|chosen| chosen.to)
            .collect();
        let mut chosen = None;
        for square in Square::ALL {
            // Tab and the arrows stop only where something can be done.
            let sense = match (movers.has(square), reachable.has(square)) {
                _ if self.promoting.is_some() => Sense::CLICK,
                (true, _) => Sense::click_and_drag(),
                (_, true) => Sense::click(),
                _ => Sense::CLICK,
            };
            let response = ui.interact(grid.square(square), ui.scope_id().with(square), sense);
            let is_live = (movers | reachable).has(square);
            response.widget_info(|| {
                WidgetInfo::labeled(
                    Role::Button,
                    is_live,
                    words::square(words, position, square),
                )
            });
            if response.contains_pointer() || response.has_focus() {
                self.pointed = Some(square);
            }
            chosen = chosen.or(self.answer(&response, grid, square, legal));
        }
        if self.is_dragging {
            ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
        } else if self
            .pointed
            .is_some_and(|square| (movers | self.targets(position)).has(square))
        {
            ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        }
        chosen
    }

    fn answer(
        &mut self,
        response: &Response,
        grid: Grid,
        square: Square,
        legal: &[Move],
    ) -> Option<Move> {
        let is_mover = legal.iter().any(|chosen| chosen.from == square);
        if response.drag_started() && is_mover {
            self.picked = Some(square);
            self.is_dragging = true;
        } else if response.drag_stopped() && std::mem::take(&mut self.is_dragging) {
            let to = grid.square_at(response.ctx.pointer_latest_pos()?)?;
            // Escape also stops a drag, with the button still down.
            let is_dropped = response.ctx.input(|input| input.pointer.any_released());
            let split = self.is_splitting || response.drag_stopped_by(PointerButton::Secondary);
            return if is_dropped {
                self.put_down(to, split, legal)
            } else {
                None
            };
        } else if response.clicked() || response.secondary_clicked() {
            if self.promoting.take().is_some() {
                return None;
            }
            if self.picked.is_some_and(|from| {
                legal
                    .iter()
                    .any(|chosen| (chosen.from, chosen.to) == (from, square))
            }) {
                return self.put_down(
                    square,
                    self.is_splitting || response.secondary_clicked(),
                    legal,
                );
            }
            self.picked = (is_mover && self.picked != Some(square)).then_some(square);
        }
        None
    }

    /// A split that is not allowed never turns into a plain move.
    fn put_down(&mut self, to: Square, split: bool, legal: &[Move]) -> Option<Move> {
        let chosen = Move {
            from: self.picked?,
            to,
            action: if split { Action::Split } else { Action::Go },
        };
        if !split
            && legal.contains(&Move {
                action: Action::Promote(Piece::Queen),
                ..chosen
            })
        {
            self.promoting = Some(to);
        }
        legal.contains(&chosen).then_some(chosen)
    }
}
