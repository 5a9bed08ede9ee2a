//! The panels beside the field: the score and the keys. Sizes are given at scale 1.

use egui::{Align2, Color32, FontId, Pos2, Rect, StrokeKind, Ui, pos2, vec2};
use games::Tick;
use games::tetris::{HeldKeys, Key, Rules, View};
use recorder::clock_text;
use study::protocol::Words;

use crate::tetris::Bindings;
use crate::tetris::bindings::PAUSE_KEYS;
use crate::theme::{self, CARD_RADIUS, GAP, TEXT_BODY, TEXT_SMALL};
use crate::widgets::{Cap, CapFace, Icon, describe, fitted, key_label};

pub(super) const PADDING: f32 = 12.0;
pub(super) const HEADING_HEIGHT: f32 = 22.0;
const SCORE_HEIGHT: f32 = 42.0;
const STAT_HEIGHT: f32 = 25.0;
const KEY_HEIGHT: f32 = 29.0;
const CAP: f32 = 24.0;
pub(super) const STATS_HEIGHT: f32 =
    2.0 * PADDING + HEADING_HEIGHT + SCORE_HEIGHT + 3.0 * STAT_HEIGHT;
/// The time left changes colour for this many seconds at the end.
const LAST_SECONDS: u32 = 10;

/// Which keys a layout shows.
pub(crate) enum KeyDisplay<'a> {
    /// The player's own keys with what each does, and those that are down.
    Bound(&'a Bindings, &'a [egui::Key]),
    /// The actions of a recording, which does not know the keys behind them.
    Held(HeldKeys),
}

impl KeyDisplay<'_> {
    pub(super) fn height(&self, rules: &Rules) -> f32 {
        match self {
            Self::Bound(..) => 2.0 * PADDING + (actions(rules).count() + 1) as f32 * KEY_HEIGHT,
            Self::Held(_) => 2.0 * PADDING + HEADING_HEIGHT + KEY_HEIGHT,
        }
    }
}

fn actions(rules: &Rules) -> impl Iterator<Item = Key> {
    Key::ALL
        .into_iter()
        .filter(|action| action.works_under(rules))
}

/// Panels, one beneath the other.
pub(super) struct Column<'a> {
    pub(super) ui: &'a Ui,
    pub(super) words: &'a Words,
    /// The corner of the next panel.
    pub(super) next: Pos2,
    pub(super) width: f32,
    pub(super) scale: f32,
}

impl Column<'_> {
    /// Draws an empty panel and returns its inside.
    pub(super) fn panel(&mut self, height: f32) -> Rect {
        let palette = theme::palette(self.ui);
        let rect = Rect::from_min_size(self.next, vec2(self.width, height * self.scale));
        self.ui.painter().rect(
            rect,
            CARD_RADIUS * self.scale,
            palette.card,
            (1.0, palette.border),
            StrokeKind::Inside,
        );
        self.next.y = rect.bottom() + GAP * self.scale;
        rect.shrink(PADDING * self.scale)
    }

    /// Takes a line off the top of `inside`.
    pub(super) fn line(&self, inside: &mut Rect, height: f32) -> Rect {
        let line;
        (line, *inside) = inside.split_top_bottom_at_y(inside.top() + height * self.scale);
        line
    }

    pub(super) fn text(
        &self,
        room: Rect,
        anchor: Align2,
        text: &str,
        font: FontId,
        colour: Color32,
    ) -> Rect {
        let font = FontId {
            size: font.size * self.scale,
            ..font
        };
        let galley = fitted(self.ui.painter(), text, font, colour, room.width());
        let rect = anchor.align_size_within_rect(galley.size(), room);
        self.ui.painter().galley(rect.min, galley, colour);
        rect
    }

    pub(super) fn heading(&self, inside: &mut Rect, id: &str) {
        let line = self.line(inside, HEADING_HEIGHT);
        let weak = theme::palette(self.ui).weak;
        self.text(
            line,
            Align2::LEFT_TOP,
            self.words.get(id),
            theme::bold(TEXT_SMALL),
            weak,
        );
    }

    pub(super) fn stats(&mut self, view: &View) {
        let palette = theme::palette(self.ui);
        let mut inside = self.panel(STATS_HEIGHT);
        match &view.challenge {
            Some(challenge) => {
                self.heading(&mut inside, "goal");
                self.goal(self.line(&mut inside, SCORE_HEIGHT), &challenge.goal);
            }
            None => self.score(&mut inside, view),
        }

        let round = (view.outcome.rounds + u32::from(view.falling.is_some())).max(1);
        let out_of = |count: u32, limit: Option<u32>| {
            limit.map_or(count.to_string(), |limit| format!("{count} / {limit}"))
        };
        let played = view.tick.0 / Tick::PER_SECOND;
        let time = match view.limit.seconds.map(|limit| limit.saturating_sub(played)) {
            Some(left @ ..=LAST_SECONDS) => ("time_left", clock_text(left), palette.warning),
            Some(left) => ("time_left", clock_text(left), palette.text),
            None => ("time", clock_text(played), palette.text),
        };
        for (id, value, colour) in [
            (
                "rows",
                out_of(view.outcome.rows, view.limit.rows),
                palette.text,
            ),
            ("round", out_of(round, view.limit.rounds), palette.text),
            time,
        ] {
            let line = self.line(&mut inside, STAT_HEIGHT);
            let name = self.words.get(id);
            let taken = self.text(
                line,
                Align2::RIGHT_CENTER,
                &value,
                theme::bold(TEXT_BODY + 1.0),
                colour,
            );
            self.label(line.with_max_x(taken.left()), name, palette.weak);
            describe(self.ui, line, id, &format!("{name}: {value}"));
        }
    }

    fn score(&self, inside: &mut Rect, view: &View) {
        self.heading(inside, "score");
        let line = self.line(inside, SCORE_HEIGHT);
        let score = view.outcome.score.to_string();
        self.text(
            line.translate(vec2(0.0, -6.0 * self.scale)),
            Align2::LEFT_CENTER,
            &score,
            theme::bold(34.0),
            theme::palette(self.ui).text,
        );
        describe(
            self.ui,
            line,
            "score",
            &format!("{}: {score}", self.words.get("score")),
        );
    }

    fn label(&self, room: Rect, text: &str, colour: Color32) {
        let room = room.with_max_x(room.right() - 4.0 * self.scale);
        self.text(
            room,
            Align2::LEFT_CENTER,
            text,
            theme::regular(TEXT_BODY - 1.0),
            colour,
        );
    }

    pub(super) fn keys(&mut self, rules: &Rules, display: &KeyDisplay) {
        let mut inside = self.panel(display.height(rules));
        match *display {
            KeyDisplay::Bound(bindings, down) => {
                for action in actions(rules) {
                    let cap = |key| (key_label(key, self.words), down.contains(&key));
                    self.key_line(
                        &mut inside,
                        action.id(),
                        bindings.keys(action).iter().copied().map(cap).collect(),
                    );
                }
                self.key_line(
                    &mut inside,
                    "pause",
                    vec![(key_label(PAUSE_KEYS[0], self.words), false)],
                );
            }
            KeyDisplay::Held(held) => {
                self.heading(&mut inside, "keys_held");
                self.held_actions(inside, rules, held);
            }
        }
    }

    /// What some keys do, and each one's label and whether it is down.
    fn key_line(&self, inside: &mut Rect, id: &str, caps: Vec<(&str, bool)>) {
        let line = self.line(inside, KEY_HEIGHT);
        let name = self.words.get(id);
        let mut right = line.right_center();
        for &(label, lit) in caps.iter().rev() {
            let cap = Cap {
                face: label.into(),
                height: CAP * self.scale,
                lit,
            };
            right.x = cap.paint(self.ui, right, Align2::RIGHT_CENTER).left() - 4.0 * self.scale;
        }
        self.label(line.with_max_x(right.x), name, theme::palette(self.ui).weak);
        let labels: Vec<_> = caps.iter().map(|&(label, _)| label).collect();
        describe(self.ui, line, id, &format!("{name}: {}", labels.join(", ")));
    }

    fn held_actions(&self, inside: Rect, rules: &Rules, held: HeldKeys) {
        for (place, action) in (0_u8..).zip(actions(rules)) {
            let icon = match action {
                Key::Left => Icon::Left,
                Key::Right => Icon::Right,
                Key::Clockwise => Icon::Clockwise,
                Key::Anticlockwise => Icon::Anticlockwise,
                Key::SoftDrop => Icon::Down,
                Key::HardDrop => Icon::Drop,
            };
            let cap = Cap {
                face: CapFace::Icon(icon),
                height: (CAP + 2.0) * self.scale,
                lit: held.contains(action),
            };
            let left = inside.left() + f32::from(place) * KEY_HEIGHT * self.scale;
            let rect = cap.paint(self.ui, pos2(left, inside.center().y), Align2::LEFT_CENTER);
            let name = self.words.get(action.id());
            let state = if cap.lit {
                format!("{}: {name}", self.words.get("keys_held"))
            } else {
                name.to_owned()
            };
            describe(self.ui, rect, action.id(), &state).on_hover_text(name);
        }
    }
}
