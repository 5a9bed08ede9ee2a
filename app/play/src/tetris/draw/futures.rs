//! What the aid of futures adds: where each outcome would slide, both outcomes side by side, and the last collapse.

use egui::{Align2, Painter, Rect, Vec2, pos2, vec2};
use games::tetris::{Collapse, Pick, Placement, Rules, View};

use super::Grid;
use super::cells::candidate_colour;
use super::chains::{colour_in, piece_in, roundness};
use super::panels::Column;
use super::preview::{AROUND, NAME_HEIGHT};
use crate::theme::{self, FIELD, GAP, TEXT_SMALL};
use crate::widgets::describe;

const LAST_HEIGHT: f32 = 72.0;
/// What the last collapse adds to the column, at scale 1.
pub(super) const LAST_COLLAPSE_HEIGHT: f32 = GAP + AROUND + LAST_HEIGHT;
pub(super) const GHOST_STRENGTH: f32 = 0.9;

/// The rows that a superposition which locks at `landing` would slide down in a future.
fn slide(view: &View, landing: &Placement, future: Pick) -> i32 {
    let rules = &view.rules;
    if !rules.slides() || view.position.is_ageless(rules) {
        return 0;
    }
    let piece = landing.only(piece_in(future, landing, rules));
    view.position.field().room_below(&piece)
}

/// Each future's chain, where its piece would come to rest.
pub(super) fn paint_outcomes(painter: &Painter, grid: Grid, view: &View, landing: &Placement) {
    for future in Pick::BOTH {
        let lowered = grid.lowered(slide(view, landing, future) as f32);
        lowered.one_future(painter, landing, &view.rules, future, GHOST_STRENGTH);
    }
}

/// Rings what collapsed at the end of the last round, for as long as this one lasts.
pub(super) fn paint_collapsed(painter: &Painter, grid: Grid, view: &View) {
    let Some(round) = &view.last_round else {
        return;
    };
    for collapse in &round.resolution.collapses {
        let remains = round.resolution.remains(collapse);
        grid.outline_cells(painter, remains.into_iter(), FIELD.flash);
    }
}

/// Such as `L`, or `L | T` for a pair.
fn names(future: Pick, copies: &[Placement], rules: &Rules) -> String {
    let name = |copy| piece_in(future, copy, rules).name();
    copies.iter().map(name).collect::<Vec<_>>().join(" | ")
}

impl Column<'_> {
    pub(super) fn last_collapse(&mut self, view: &View, hidden: bool) {
        let well = self.well("last_collapse", AROUND + LAST_HEIGHT);
        let collapses = view
            .last_collapse
            .iter()
            .flat_map(|round| &round.resolution.collapses);
        // Of several superpositions that collapsed at once, the youngest.
        let Some(last) = collapses.clone().next_back().filter(|_| !hidden) else {
            return;
        };
        let is_copy = |it: &&Collapse| it.was.round == last.was.round;
        let copies: Vec<_> = collapses
            .filter(is_copy)
            .map(|it| it.was.placement)
            .collect();
        let rules = &view.rules;
        let happened = Pick::BOTH
            .into_iter()
            .find(|&future| piece_in(future, &last.was.placement, rules) == last.piece);
        self.futures(well, rules, &copies, happened);

        let piece = happened.map(|future| names(future, &copies, rules));
        let values = [
            ("superposition", last.was.placement.deal.to_string()),
            ("piece", piece.unwrap_or_default()),
        ];
        let became = self.words.fill("became", &values);
        let text = format!("{}: {became}", self.words.get("last_collapse"));
        describe(self.ui, well, "last collapse", &text);
    }

    /// Both futures of a superposition or a pair, side by side. If one has `happened`, the other is dimmed.
    pub(super) fn futures(
        &self,
        well: Rect,
        rules: &Rules,
        copies: &[Placement],
        happened: Option<Pick>,
    ) {
        let inside = well.shrink2(vec2(3.0, 4.0) * self.scale);
        let (pictures, labels) =
            inside.split_top_bottom_at_y(inside.bottom() - NAME_HEIGHT * self.scale);
        let width = inside.width() * 0.43;
        let size = vec2(width / copies.len() as f32, pictures.height());
        let pieces = |future| {
            copies
                .iter()
                .map(move |copy| copy.only(piece_in(future, copy, rules)))
        };
        // All at one size, so that they compare.
        let all = Pick::BOTH.into_iter().flat_map(pieces);
        let cell = all.fold(16.0, |cell, piece| self.fitted(size * 0.9, &piece, cell));

        for (future, left) in Pick::BOTH
            .into_iter()
            .zip([inside.left(), inside.right() - width])
        {
            let is_open_or_real = happened.is_none_or(|happened| happened == future);
            let strength = if is_open_or_real { 1.0 } else { 0.3 };
            let dimmed = |colour| FIELD.well.lerp_to_gamma(colour, strength);
            for (place, placement) in (0_u8..).zip(pieces(future)) {
                let piece = placement.deal.piece(future);
                // Once it has collapsed it has the colour that it has in the field.
                let colour = match happened {
                    Some(_) => candidate_colour(rules, piece),
                    None => colour_in(future, piece, rules),
                };
                let corner = pos2(left + size.x * f32::from(place), pictures.top());
                self.piece(
                    Rect::from_min_size(corner, size),
                    &placement,
                    cell,
                    dimmed(colour),
                );
            }
            let label = Rect::from_x_y_ranges(left..=left + width, labels.y_range());
            self.future_label(
                label,
                future,
                &names(future, copies, rules),
                dimmed(FIELD.text),
            );
        }
        let between = Rect::from_center_size(
            pictures.center(),
            vec2(inside.width() * 0.16, labels.height()),
        );
        if happened.is_none() {
            let font = theme::regular(TEXT_SMALL - 1.0);
            let ink = FIELD.text.gamma_multiply(0.7);
            self.text(
                between,
                Align2::CENTER_CENTER,
                self.words.get("or"),
                font,
                ink,
            );
        }
    }

    /// The future's bead, and what its pieces are called.
    fn future_label(&self, room: Rect, future: Pick, names: &str, ink: egui::Color32) {
        let radius = 4.0 * self.scale;
        // A drawn piece has no name but its drawing.
        let middle = if names.contains('#') {
            room.center()
        } else {
            let room = room.with_min_x(room.left() + 3.0 * radius);
            let written = self.text(
                room,
                Align2::CENTER_CENTER,
                names,
                theme::bold(TEXT_SMALL),
                ink,
            );
            written.left_center() - vec2(2.0 * radius, 0.0)
        };
        let bead = Rect::from_center_size(middle, Vec2::splat(2.0 * radius));
        self.ui
            .painter()
            .rect_filled(bead, radius * roundness(future), ink);
    }
}

#[cfg(test)]
mod tests {
    use games::tetris::{Deal, Handling, Piece, ScriptedRound, Setup, Tetris, Version};
    use games::{Game, Seed};

    use super::*;

    /// Cases A and C of `docs/rules.md`.
    #[test]
    fn only_the_outcome_that_fits_the_gap_slides_and_only_where_the_rules_let_it() {
        let round = ScriptedRound {
            deal: Deal::new(Piece::S, Piece::Z),
            collapse: Pick::First,
        };
        for (version, slides) in [
            (Version::MinimalAge, [1, 0]),
            (Version::FixedAge, [0, 0]),
            (Version::MaximalAge, [0, 0]),
        ] {
            let setup = Setup::new(Rules::preset(version, Handling::Standard));
            let setup = setup.with_board(&["###..#####"]).unwrap();
            let view = Tetris::new(&setup.with_script(vec![round]).unwrap(), Seed(1)).view();
            let (falling, _) = view.falling.unwrap();
            let landing = falling.dropped(view.position.field()).placements()[0];
            assert_eq!(
                Pick::BOTH.map(|future| slide(&view, &landing, future)),
                slides
            );
        }
    }
}
