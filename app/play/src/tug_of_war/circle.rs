//! The qubit as an arrow on the circle of its two amplitudes.

use std::f32::consts::{PI, TAU};

use bots::tug_of_war::amplitudes;
use egui::{Align2, Color32, Id, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};
use games::tug_of_war::{Card, Qubit, TugOfWar};
use games::turns::Seat;

use super::marks::{arc, arrow_head, bent_arrow, card_sign, ket};
use super::outlook::Outlook;
use super::{colour, words};
use crate::theme::{self, TEXT_BODY};
use crate::turns::Scene;
use crate::widgets::describe;

/// Room around the circle for the kets.
const MARGIN: f32 = 36.0;
const SWING_SECONDS: f32 = 0.3;
/// For how many moves a card's mirror stays in sight.
const AFTERGLOW: usize = 4;

struct Dial<'a> {
    painter: &'a Painter,
    centre: Pos2,
    radius: f32,
}

fn direction(qubit: Qubit) -> Vec2 {
    let [zero, one] = amplitudes(qubit);
    vec2(zero as f32, -one as f32)
}

impl Dial<'_> {
    /// The rim has the colour of the team that an arrow pointing there favours.
    fn face(&self, ui: &Ui, rim: f32) {
        let palette = theme::palette(ui);
        let [zero, one] = Seat::BOTH.map(|team| colour(ui, team));
        self.painter
            .circle_filled(self.centre, self.radius, palette.card);
        for (way, colour) in [(Vec2::X, zero), (Vec2::Y, one)] {
            let reach = way * self.radius;
            self.painter.line_segment(
                [self.centre - reach, self.centre + reach],
                (1.0, colour.gamma_multiply(0.45)),
            );
        }
        for step in 0..120 {
            let angle = TAU * step as f32 / 120.0;
            let lead = (2.0 * angle).cos();
            let colour = palette
                .border
                .lerp_to_gamma(if lead > 0.0 { zero } else { one }, lead.abs());
            self.painter.line(
                arc(self.centre, self.radius, angle - 0.035, angle + 0.035),
                (rim, colour),
            );
        }
    }

    fn arrow(&self, way: Vec2, width: f32, colour: Color32) {
        let reach = way * (self.radius - width);
        let head = 4.0 * width;
        if reach.length() > head {
            let tip = self.centre + reach;
            self.painter.line_segment(
                [self.centre, tip - reach.normalized() * head * 0.8],
                (width, colour),
            );
            arrow_head(self.painter, tip, reach, head, colour);
        }
        self.painter.circle_filled(self.centre, 1.3 * width, colour);
    }

    /// The amplitudes a and b, as the arrow's shadows on the two axes.
    fn shadows(&self, ui: &Ui, way: Vec2) {
        let tip = self.centre + way * self.radius;
        for (team, axis, name) in [(Seat::First, Vec2::X, "a"), (Seat::Second, Vec2::Y, "b")] {
            let colour = colour(ui, team);
            let foot = self.centre + way * axis * self.radius;
            self.painter
                .line_segment([self.centre, foot], (4.0, colour));
            self.painter
                .extend(Shape::dashed_line(&[foot, tip], (1.0, colour), 3.0, 3.0));
            // The letter stands on the side of the axis where the arrow is not.
            let across = axis.yx();
            let away = across * -way.dot(across).signum();
            let place = self.centre.lerp(foot, 0.5) + 12.0 * away;
            self.painter.text(
                place,
                Align2::CENTER_CENTER,
                name,
                theme::bold(TEXT_BODY),
                colour,
            );
        }
    }

    /// Each gate mirrors the arrow in a line of its own.
    fn mirror(&self, card: Card, colour: Color32) {
        let angle = match card {
            Card::Z => 0.0,
            Card::H => PI / 8.0,
            Card::X => PI / 4.0,
            Card::Measure | Card::Reverse => return,
        };
        let reach = Vec2::angled(-angle) * self.radius;
        let ends = [self.centre - reach, self.centre + reach];
        self.painter
            .extend(Shape::dashed_line(&ends, (2.0, colour), 7.0, 5.0));
    }

    /// Which way the arrow turns, beside its tip.
    fn turning(&self, way: Vec2, forwards: bool, colour: Color32) {
        let angle = -way.angle();
        let sign = if forwards { 1.0 } else { -1.0 };
        let ends = [0.16, 0.42].map(|ahead| angle + sign * ahead);
        bent_arrow(
            self.painter,
            self.centre,
            self.radius * 0.8,
            ends,
            Stroke::new(1.8, colour),
        );
    }
}

pub(super) fn emblem(ui: &Ui, square: Rect, qubit: Qubit) {
    let dial = Dial {
        painter: ui.painter(),
        centre: square.center(),
        radius: square.width() * 0.44,
    };
    dial.face(ui, square.width() / 16.0);
    dial.arrow(
        direction(qubit),
        square.width() / 28.0,
        theme::palette(ui).text,
    );
}

pub(super) fn show(ui: &Ui, room: Rect, scene: &Scene<'_, TugOfWar>, previewed: Option<Card>) {
    let view = scene.view;
    let painter = ui.painter();
    let palette = theme::palette(ui);
    let dial = Dial {
        painter,
        centre: room.center(),
        radius: (room.size().min_elem() / 2.0 - MARGIN).max(20.0),
    };
    dial.face(ui, 6.0);
    for (team, way, reach) in [(Seat::First, Vec2::X, 21.0), (Seat::Second, -Vec2::Y, 19.0)] {
        ket(
            painter,
            dial.centre + way * (dial.radius + reach),
            17.0,
            team,
            false,
            colour(ui, team),
        );
        ket(
            painter,
            dial.centre - way * (dial.radius + reach),
            14.0,
            team,
            true,
            colour(ui, team),
        );
    }

    let latest = view
        .turns
        .iter()
        .rev()
        .take(AFTERGLOW)
        .find_map(|turn| Some((turn.played.card()?, turn.team)));
    if let Some(card) = previewed {
        dial.mirror(card, palette.good);
        for (chance, qubit) in Outlook::of(view.qubit, previewed).0 {
            dial.arrow(direction(qubit), 1.5 + 2.0 * chance, palette.good);
            dial.turning(direction(qubit), qubit.forwards(), palette.good);
        }
    } else if let Some((card, team)) = latest.filter(|_| view.winner.is_none()) {
        dial.mirror(card, colour(ui, team).gamma_multiply(0.8));
        let badge = Rect::from_center_size(
            dial.centre + vec2(-1.0, -1.0) * (dial.radius * 0.71 + 26.0),
            Vec2::splat(34.0),
        );
        painter.rect_filled(badge, theme::RADIUS, colour(ui, team));
        card_sign(painter, badge.center(), 20.0, card, palette.card);
    }

    // The tip moves in a straight line, which takes a gate's arrow through its mirror.
    let wanted = direction(
        view.winner
            .map_or(view.qubit, |team| view.qubit.collapsed(team)),
    );
    let eased = |axis: usize| {
        ui.ctx()
            .animate_value_with_time(Id::unique(("qubit", axis)), wanted[axis], SWING_SECONDS)
    };
    let way = vec2(eased(0), eased(1));
    if scene.amplitudes {
        // After the last measurement, the numbers are still those from before it.
        dial.shadows(ui, view.winner.map_or(way, |_| direction(view.qubit)));
    }
    match view.winner {
        Some(_) => dial.arrow(direction(view.qubit), 2.0, palette.weak),
        None => dial.turning(way, view.qubit.forwards(), palette.weak),
    }
    dial.arrow(
        way,
        4.0,
        view.winner.map_or(palette.text, |team| colour(ui, team)),
    );

    let [zero, one] = amplitudes(view.qubit).map(|it| words::amplitude(scene.words, it));
    let word = if view.qubit.forwards() {
        "tug_of_war_qubit_anticlockwise"
    } else {
        "tug_of_war_qubit_clockwise"
    };
    let text = scene.words.fill(word, &[("zero", zero), ("one", one)]);
    describe(ui, room, "qubit", &text);
}
