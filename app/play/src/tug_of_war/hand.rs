//! The cards, and the buttons beside them.

use egui::{
    Align, Align2, Color32, Key, Layout, Rect, Role, Sense, StrokeKind, Ui, UiBuilder, WidgetInfo,
    pos2, vec2,
};
use games::tug_of_war::{Card, Holding, Move, TugOfWar, View};
use games::turns::Seat;
use study::protocol::Words;

use super::marks::card_sign;
use super::outlook::Outlook;
use super::{LAST_ROUNDS, colour, words};
use crate::theme::{self, GAP, GAP_SMALL, RADIUS, TEXT_BODY, TEXT_SMALL};
use crate::turns::Scene;
use crate::widgets::{self, Cap, fitted};

/// The least width of the buttons with their keys, and how much of that is not their text.
const BUTTONS_WIDTH: f32 = 124.0;
const AROUND_BUTTON_TEXT: f32 = 64.0;
const CARD_WIDTH: f32 = 124.0;
const CAPTION_HEIGHT: f32 = 22.0;
/// A lower card has its sign beside its odds, and no name.
const TALL: f32 = 84.0;

/// The key that plays a card.
fn key(card: Card) -> Key {
    match card {
        Card::Measure => Key::M,
        Card::X => Key::X,
        Card::Z => Key::Z,
        Card::H => Key::H,
        Card::Reverse => Key::R,
    }
}

/// What the person has done in this frame.
#[derive(Default)]
pub(super) struct Choice {
    pub(super) made: Option<Move>,
    pub(super) waits: bool,
    /// The card under the pointer, or with the keyboard.
    pub(super) previewed: Option<Card>,
}

pub(super) fn show(ui: &mut Ui, room: Rect, scene: &Scene<'_, TugOfWar>) -> Choice {
    let view = scene.view;
    let mut choice = Choice::default();
    let (cards, buttons) =
        room.split_left_right_at_x(room.right() - buttons_width(ui, scene.words));
    let hands: Vec<_> = Seat::BOTH
        .into_iter()
        .filter_map(|team| Some((team, view.holdings[team.index()]?)))
        .collect();
    let height = (cards.height() + GAP_SMALL) / hands.len() as f32;
    for (place, &(team, holding)) in hands.iter().enumerate() {
        let size = vec2(cards.width() - GAP, height - GAP_SMALL);
        let row = Rect::from_min_size(cards.min + vec2(0.0, place as f32 * height), size);
        let may_play = !scene.legal.is_empty() && view.to_move() == Some(team);
        Row {
            words: scene.words,
            view,
            team,
            holding,
            may_play,
        }
        .show(ui, row, &mut choice);
    }
    if !scene.legal.is_empty() {
        let pressed = Card::ALL
            .into_iter()
            .find(|&card| is_pressed(ui, key(card)));
        choice.made = choice.made.or(pressed.map(Move::Play));
    }
    if !scene.legal.is_empty() || scene.seat.is_some() && view.winner.is_none() {
        pass_or_wait(
            ui,
            buttons.with_min_y(buttons.top() + CAPTION_HEIGHT),
            scene,
            &mut choice,
        );
    }
    choice
}

/// A translation may need wider buttons.
fn buttons_width(ui: &Ui, words: &Words) -> f32 {
    let width = |word| {
        let font = theme::bold(TEXT_BODY);
        let text = fitted(
            ui.painter(),
            words.get(word),
            font,
            Color32::PLACEHOLDER,
            BUTTONS_WIDTH,
        );
        text.size().x + AROUND_BUTTON_TEXT
    };
    ["tug_of_war_pass", "tug_of_war_wait"]
        .map(width)
        .into_iter()
        .fold(BUTTONS_WIDTH, f32::max)
}

fn is_pressed(ui: &Ui, initial: Key) -> bool {
    widgets::presses(ui)
        .iter()
        .any(|press| press.sign == initial)
}

fn pass_or_wait(ui: &mut Ui, room: Rect, scene: &Scene<'_, TugOfWar>, choice: &mut Choice) {
    let layout = Layout::top_down_justified(Align::Center);
    let ui = &mut ui.new_child(
        UiBuilder::new()
            .id_salt("pass")
            .max_rect(room.with_min_x(room.left() + 32.0))
            .layout(layout),
    );
    if scene.legal.is_empty() {
        ui.disable();
    }
    let pressed = |ui: &Ui, button: egui::Response, key: Key| {
        let cap = Cap {
            face: key.name().into(),
            height: 24.0,
            lit: false,
        };
        cap.paint(
            ui,
            pos2(room.left(), button.rect.center().y),
            Align2::LEFT_CENTER,
        );
        button.clicked() || ui.is_enabled() && is_pressed(ui, key)
    };
    let pass = widgets::button(ui, scene.words.get("tug_of_war_pass"));
    let passes = pressed(ui, pass, Key::P);
    if scene.view.rounds_left() > LAST_ROUNDS + 1 {
        let wait = widgets::primary_button(ui, scene.words.get("tug_of_war_wait"))
            .on_hover_text(scene.words.get("tug_of_war_wait_help"));
        choice.waits = pressed(ui, wait, Key::W);
    }
    if passes || choice.waits {
        choice.made = Some(Move::Pass);
    }
}

/// One team's hand.
struct Row<'a> {
    words: &'a Words,
    view: &'a View,
    team: Seat,
    holding: Holding,
    may_play: bool,
}

impl Row<'_> {
    fn show(&self, ui: &Ui, room: Rect, choice: &mut Choice) {
        let rules = self.view.rules;
        let palette = theme::palette(ui);
        let was_previewed = choice.previewed;
        let step =
            ((room.width() + GAP_SMALL) / f32::from(rules.hand_size)).min(CARD_WIDTH + GAP_SMALL);
        let cards: Vec<_> = self.holding.hand.cards().collect();
        for place in 0..usize::from(rules.hand_size) {
            let corner = room.min + vec2(place as f32 * step, CAPTION_HEIGHT);
            let rect = Rect::from_min_size(
                corner,
                vec2(step - GAP_SMALL, room.height() - CAPTION_HEIGHT),
            );
            let Some(&card) = cards.get(place) else {
                ui.painter()
                    .rect_stroke(rect, RADIUS, (1.0, palette.border), StrokeKind::Inside);
                continue;
            };
            let is_fresh = self.holding.fresh == Some(card) && cards.get(place + 1) != Some(&card);
            self.card(ui, rect, (place, card), is_fresh, choice);
        }

        let words = self.words;
        let values = [
            ("team", words::team(words, self.team).to_owned()),
            ("count", self.holding.dealt.to_string()),
            ("budget", rules.budget.to_string()),
        ];
        let (caption, ink) = match choice.previewed.filter(|_| was_previewed.is_none()) {
            Some(card) => (words::caption(words, card), palette.good),
            None if self.view.winner.is_some() => {
                (words.fill("tug_of_war_hand_kept", &values), palette.weak)
            }
            None => (words.fill("tug_of_war_hand", &values), palette.weak),
        };
        ui.painter().galley(
            room.min,
            fitted(
                ui.painter(),
                &caption,
                theme::regular(TEXT_SMALL),
                ink,
                room.width(),
            ),
            ink,
        );
    }

    fn card(
        &self,
        ui: &Ui,
        rect: Rect,
        (place, card): (usize, Card),
        is_fresh: bool,
        choice: &mut Choice,
    ) {
        let painter = ui.painter();
        let palette = theme::palette(ui);
        let own = colour(ui, self.team);
        let outlook = Outlook::of(self.view.qubit, Some(card));
        let [now, end] =
            [0, self.view.rounds_left()].map(|rounds| outlook.percent(self.team, rounds));
        let sense = if self.may_play {
            Sense::click()
        } else {
            Sense::hover()
        };
        let response = ui.interact(
            rect,
            ui.auto_id_with(("card", self.team.index(), place)),
            sense,
        );
        let words = self.words;
        let values = [
            ("card", words::card(words, card)),
            ("now", now.as_str()),
            ("end", end.as_str()),
        ];
        let name = words.fill("tug_of_war_play", &values);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, self.may_play, &name));
        let is_previewed =
            self.view.winner.is_none() && (response.hovered() || response.has_focus());
        choice.previewed = is_previewed.then_some(card).or(choice.previewed);
        choice.made = response
            .clicked()
            .then_some(Move::Play(card))
            .or(choice.made);

        let fill = palette
            .card
            .lerp_to_gamma(own, if is_fresh { 0.22 } else { 0.07 });
        let edge = if is_previewed {
            (2.0, palette.good)
        } else {
            (1.0, palette.border.lerp_to_gamma(own, 0.6))
        };
        painter.rect(rect, RADIUS, fill, edge, StrokeKind::Inside);
        widgets::focus_ring(ui, &response, RADIUS);
        self.face(ui, rect, card, [&now, &end]);
    }

    /// A card's sign, and its team's odds if it is played: now, and at the end.
    fn face(&self, ui: &Ui, rect: Rect, card: Card, [now, end]: [&str; 2]) {
        let painter = ui.painter();
        let palette = theme::palette(ui);
        let own = colour(ui, self.team);
        let now = self.words.fill("tug_of_war_odds_now", &[("odds", now)]);
        let end = self.words.fill("tug_of_war_odds_end", &[("odds", end)]);
        let line = |text: &str, font, ink, centre: egui::Pos2, width: f32| {
            let text = fitted(painter, text, font, ink, width);
            painter.galley(centre - text.size() / 2.0, text, ink);
        };
        let small = theme::regular(TEXT_SMALL);
        let strong = theme::bold(TEXT_SMALL);
        let width = rect.width() - 6.0;
        if self.view.winner.is_some() {
            card_sign(
                painter,
                rect.center(),
                (rect.size().min_elem() * 0.48).min(44.0),
                card,
                own,
            );
        } else if rect.height() < TALL {
            card_sign(
                painter,
                rect.left_center() + vec2(16.0, 0.0),
                19.0,
                card,
                own,
            );
            line(
                &end,
                small,
                palette.text,
                rect.center() + vec2(13.0, 0.0),
                width - 28.0,
            );
        } else {
            let face = rect.with_max_y(rect.bottom() - 42.0);
            let bottom = rect.center_bottom();
            card_sign(
                painter,
                face.center() + vec2(0.0, 4.0),
                (face.size().min_elem() * 0.48).min(44.0),
                card,
                own,
            );
            line(&now, small, palette.weak, bottom - vec2(0.0, 32.0), width);
            line(&end, strong, palette.text, bottom - vec2(0.0, 15.0), width);
            if self.may_play && rect.width() > 80.0 {
                let cap = Cap {
                    face: key(card).name().into(),
                    height: 20.0,
                    lit: false,
                };
                cap.paint(ui, rect.min + vec2(5.0, 5.0), Align2::LEFT_TOP);
            }
        }
    }
}
