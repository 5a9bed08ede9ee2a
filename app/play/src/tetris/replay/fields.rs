//! The game above the timeline, or the two games.

use egui::{Align2, Color32, Rect, Ui, UiBuilder, pos2, vec2};

use super::graphs::colours;
use super::{LoadedReplay, ReplayViewer};
use crate::playback::write;
use crate::tetris::draw::{GameLayout, KeyDisplay, paint_notice};
use crate::theme::{self, GAP, TEXT_BODY};
use crate::widgets::{describe, fitted};

const CAPTION_HEIGHT: f32 = 26.0;

impl ReplayViewer {
    /// Returns the part of `room` that it drew in.
    pub(super) fn show_games(&self, ui: &mut Ui, room: Rect) -> Rect {
        let width = room.width() / self.replays().count() as f32;
        let mut all = Rect::NOTHING;
        for (index, loaded) in self.replays().enumerate() {
            let room = Rect::from_min_size(
                room.min + vec2(width * index as f32, 0.0),
                vec2(width, room.height()),
            );
            // Ids of its own, since both games have the same panels.
            let ui = ui.new_child(UiBuilder::new().id_salt(("game", index)).max_rect(room));
            all = all.union(self.show_game(&ui, loaded, room, colours(&ui)[index]));
        }
        all.expand2(vec2(GAP, 4.0))
    }

    fn show_game(&self, ui: &Ui, loaded: &LoadedReplay, room: Rect, colour: Color32) -> Rect {
        let position = self.position_in(loaded);
        let is_captioned = self.shows_caption || self.pair.is_some();
        let moment = loaded.moment(position).with_aids(self.aids);
        let layout = GameLayout {
            moment: &moment,
            words: &self.words,
            keys: KeyDisplay::Held(moment.view.held),
            hidden: false,
        };
        let room = room.with_min_y(room.top() + CAPTION_HEIGHT * f32::from(is_captioned));
        let drawn = match self.pair {
            Some(_) => layout.show_narrow(ui, room.shrink2(vec2(GAP, 0.0))),
            None => layout.show(ui, room),
        };
        if let Some(review) = loaded.review.as_ref().filter(|_| self.shows_bot) {
            review.show_ghosts(
                ui,
                drawn.grid,
                drawn.field,
                &moment.view,
                !self.is_playing(),
            );
        }
        if let Some(ending) = loaded.ending.filter(|_| position >= loaded.last_position()) {
            let text = self.words.get(ending);
            describe(
                ui,
                paint_notice(ui.painter(), drawn.field, drawn.field.center(), text),
                "ending",
                text,
            );
        }
        if !is_captioned {
            return drawn.all;
        }
        let all = drawn.all.with_min_y(drawn.all.top() - CAPTION_HEIGHT);
        caption(ui, loaded, all.with_max_y(drawn.all.top() - 4.0), colour);
        all
    }
}

fn caption(ui: &Ui, loaded: &LoadedReplay, room: Rect, colour: Color32) {
    let name = fitted(
        ui.painter(),
        &loaded.caption,
        theme::bold(TEXT_BODY),
        colour,
        room.width() * 0.66,
    );
    let rest = room.with_min_x(room.left() + name.size().x + GAP);
    ui.painter().galley(
        pos2(room.left(), room.center().y - name.size().y / 2.0),
        name,
        colour,
    );
    let figures = loaded
        .review
        .as_ref()
        .map(|review| review.in_brief())
        .unwrap_or_default();
    write(
        ui.painter(),
        rest,
        Align2::RIGHT_CENTER,
        &figures,
        theme::palette(ui).weak,
    );
    describe(
        ui,
        room,
        "caption",
        &format!("{}: {figures}", loaded.caption),
    );
}
