//! The panel beside a board: who sits where, the moves, and the result.

use egui::text::LayoutJob;
use egui::{
    Frame, Label, Rect, RichText, ScrollArea, Sense, TextFormat, Ui, UiBuilder, pos2, vec2,
};
use games::Tick;
use games::turns::{Kind, Played, Seat, points};
use recorder::EndReason;
use study::protocol::Words;

use super::Board;
use super::history::History;
use crate::theme::{self, GAP, GAP_SMALL, RADIUS, TEXT_BODY, TEXT_SMALL};
use crate::widgets::{self, describe, fitted};

const SIDE_HEIGHT: f32 = 32.0;
/// The list holds no more of the latest moves than this.
const LISTED: usize = 300;

/// Divides `room` into a `Ui` for the board and the rectangle of the panel, which it paints.
pub(super) fn divide(ui: &mut Ui, room: Rect) -> (Ui, Rect) {
    let width = (room.width() * 0.26).clamp(236.0, 380.0).round();
    let (board, panel) = room.split_left_right_at_x(room.right() - width);
    let palette = theme::palette(ui);
    ui.painter()
        .rect_filled(panel.shrink2(vec2(0.0, 0.5)), 0.0, palette.card);
    ui.painter()
        .vline(panel.left(), panel.y_range(), (1.0, palette.border));
    let mut inside = ui.new_child(
        UiBuilder::new()
            .id_salt("board")
            .max_rect(board.shrink(GAP)),
    );
    inside.shrink_clip_rect(board);
    (inside, panel)
}

/// A game at one of its moments, in words.
pub(super) struct Panel<'a, G: Board> {
    pub(super) history: &'a History<G>,
    pub(super) tick: Tick,
    pub(super) words: &'a Words,
    /// Whether the person who plays the computer is the one who is looking.
    pub(super) is_own: bool,
}

impl<G: Board> Panel<'_, G> {
    /// A line for each seat. That of the seat to move is lit.
    pub(super) fn sides(&self, ui: &mut Ui, is_over: bool) {
        let palette = theme::palette(ui);
        let (_, both) = ui.allocate_space(vec2(ui.available_width(), 2.0 * SIDE_HEIGHT));
        for (seat, line) in Seat::BOTH
            .into_iter()
            .zip(<[Rect; 2]>::from(both.split_top_bottom_at_fraction(0.5)))
        {
            let colour = G::colour(ui, seat);
            let name = self.words.seat(Kind::of::<G>(), seat);
            let who = self.who(seat);
            if !is_over && self.history.to_move(self.tick) == Some(seat) {
                let fill = palette.card.lerp_to_gamma(colour, 0.14);
                ui.painter()
                    .rect(line, RADIUS, fill, (1.0, colour), egui::StrokeKind::Inside);
            }
            let painter = ui.painter();
            let inside = line.shrink2(vec2(10.0, 0.0));
            let left = fitted(
                painter,
                name,
                theme::bold(TEXT_BODY),
                colour,
                inside.width() / 2.0,
            );
            let room = inside.width() - left.size().x - GAP_SMALL;
            let right = fitted(
                painter,
                &who,
                theme::regular(TEXT_BODY - 1.0),
                palette.weak,
                room,
            );
            painter.galley(
                inside.left_center() - vec2(0.0, left.size().y / 2.0),
                left,
                colour,
            );
            painter.galley(
                pos2(inside.right(), inside.center().y) - right.size() * vec2(1.0, 0.5),
                right,
                palette.weak,
            );
            describe(ui, line, seat.id(), &format!("{name}: {who}"));
        }
    }

    fn who(&self, seat: Seat) -> String {
        let setup = &self.history.setup;
        let computer = self.words.get("side_computer");
        match setup.player(seat).level() {
            // A study may not want its participants to know the level.
            Some(_) if self.is_own => computer.to_owned(),
            Some(level) => {
                format!(
                    "{computer}, {}",
                    G::LEVELS
                        .iter()
                        .find(|it| it.id == level)
                        .map_or(level, |it| it.label)
                )
            }
            None if self.is_own && setup.person().is_some() => {
                self.words.get("side_you").to_owned()
            }
            None => self.words.get("side_person").to_owned(),
        }
    }

    pub(super) fn result(&self, ui: &mut Ui, end: EndReason) {
        let words = self.words;
        let halves = self.history.latest.half_points();
        let own = self.history.setup.person().filter(|_| self.is_own);
        let text = result_text(words, Kind::of::<G>(), (Some(end), halves), own);
        let colour = winner(halves)
            .filter(|_| end == EndReason::PlayedOut)
            .map_or(theme::palette(ui).text, |seat| G::colour(ui, seat));
        ui.label(
            RichText::new(text)
                .font(theme::bold(theme::TEXT_HEADING + 3.0))
                .color(colour),
        );
        if end == EndReason::PlayedOut {
            let [first, second] = halves.map(points);
            widgets::note(
                ui,
                words.fill("result_points", &[("first", &first), ("second", &second)]),
            );
        }
    }

    /// Fills the rest of `ui` with the moves so far. Returns the moment after the one that was clicked.
    pub(super) fn moves(&self, ui: &mut Ui, sense: Sense) -> Option<Tick> {
        ui.separator();
        ui.label(
            RichText::new(self.words.get("moves"))
                .font(theme::bold(TEXT_SMALL))
                .weak(),
        );
        let mut listed: Vec<_> = self
            .history
            .played(self.tick)
            .iter()
            .rev()
            .filter(|it| G::is_listed(it))
            .take(LISTED)
            .collect();
        listed.reverse();
        let list = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            if listed.is_empty() {
                widgets::note(ui, self.words.get("moves_none"));
            }
            let padded = |ui: &mut Ui| {
                let clicked = listed
                    .iter()
                    .filter(|it| ui.add(Label::new(self.line(ui, it)).sense(sense)).clicked());
                clicked.fold(None, |_, played| Some(Tick(played.number)))
            };
            Frame::new()
                .inner_margin(egui::Margin {
                    right: 8,
                    ..Default::default()
                })
                .show(ui, padded)
                .inner
        };
        let area = ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .stick_to_bottom(true);
        area.id_salt("moves").show(ui, list).inner
    }

    fn line(&self, ui: &Ui, played: &Played<G::Move>) -> LayoutJob {
        let (name, result) = self.history.told(self.words, played);
        let mut job = LayoutJob::default();
        let weak = theme::palette(ui).weak;
        let small = TextFormat::simple(theme::regular(TEXT_SMALL), weak);
        let notation = TextFormat::simple(theme::bold(TEXT_SMALL), G::colour(ui, played.seat));
        job.append(&format!("{}.  ", played.number), 0.0, small.clone());
        job.append(&name, 0.0, notation);
        job.append(&format!("  {result}"), 0.0, small);
        job
    }
}

fn winner(halves: [u32; 2]) -> Option<Seat> {
    Seat::BOTH
        .into_iter()
        .find(|seat| halves[seat.index()] > halves[seat.other().index()])
}

/// How a game ended, as told to the person in the seat `own` or to an onlooker.
pub fn result_text(
    words: &Words,
    kind: Kind,
    (end, halves): (Option<EndReason>, [u32; 2]),
    own: Option<Seat>,
) -> String {
    let word = match (end, winner(halves)) {
        (Some(EndReason::PlayedOut), None) => "result_draw",
        (Some(EndReason::PlayedOut), Some(seat)) if own.is_none() => {
            return words.fill("result_side", &[("side", words.seat(kind, seat))]);
        }
        (Some(EndReason::PlayedOut), winner) if winner == own => "result_you",
        (Some(EndReason::PlayedOut), _) => "result_computer",
        (Some(EndReason::Limit), _) => "result_limit",
        _ => "game_stopped",
    };
    words.get(word).to_owned()
}
