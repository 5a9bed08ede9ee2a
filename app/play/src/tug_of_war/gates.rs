//! The qubit's two amplitudes, a and b, and what each gate would make of them.

use bots::tug_of_war::amplitudes;
use egui::{Rect, StrokeKind, Ui, vec2};
use games::tug_of_war::{Card, Qubit};
use games::turns::Seat;
use study::protocol::Words;

use super::marks::ket;
use super::outlook::Outlook;
use super::{colour, words};
use crate::theme::{self, GAP_SMALL, RADIUS, TEXT_BODY, TEXT_SMALL};
use crate::widgets::{describe, fitted};

pub(super) const HEIGHT: f32 = 74.0;
const KET_WIDTH: f32 = 28.0;

/// Each gate, with the word for what it does and its new amplitudes in terms of the old.
const GATES: [(Card, &str, [&str; 2]); 3] = [
    (Card::X, "tug_of_war_gate_x", ["b", "a"]),
    (Card::Z, "tug_of_war_gate_z", ["a", "−b"]),
    (Card::H, "tug_of_war_gate_h", ["(a + b)/√2", "(a − b)/√2"]),
];

/// A box for the qubit as it is, and one for each gate. That of the `previewed` card is lit.
pub(super) fn show(ui: &Ui, room: Rect, words: &Words, qubit: Qubit, previewed: Option<Card>) {
    let step = (room.width() + GAP_SMALL) / (1 + GATES.len()) as f32;
    let first = room.with_max_x(room.left() + step - GAP_SMALL);
    let equation = |name: &str, qubit: Qubit, team: Seat| {
        let value = words::amplitude(words, amplitudes(qubit)[team.index()]);
        format!("{name} = {value}")
    };

    let now = Seat::BOTH.map(|team| {
        let name = ["a", "b"][team.index()];
        let odds = Outlook::of(qubit, None).percent(team, 0);
        format!("{}    {name}² = {odds}", equation(name, qubit, team))
    });
    let is_measured = previewed == Some(Card::Measure);
    state(
        ui,
        first,
        words.get("tug_of_war_amplitudes"),
        &now,
        is_measured,
    );

    for (place, (gate, word, formulas)) in (1_u8..).zip(GATES) {
        let Some(after) = qubit.after(gate) else {
            continue;
        };
        let lines = Seat::BOTH.map(|team| equation(formulas[team.index()], after, team));
        let rect = first.translate(vec2(f32::from(place) * step, 0.0));
        state(ui, rect, words.get(word), &lines, previewed == Some(gate));
    }
}

/// A heading, and below it a line for |0> and one for |1>.
fn state(ui: &Ui, rect: Rect, heading: &str, lines: &[String; 2], is_lit: bool) {
    let painter = ui.painter();
    let palette = theme::palette(ui);
    let (edge, ink) = if is_lit {
        ((2.0, palette.good), palette.good)
    } else {
        ((1.0, palette.border), palette.weak)
    };
    painter.rect(rect, RADIUS, palette.card, edge, StrokeKind::Inside);
    let inside = rect.shrink2(vec2(GAP_SMALL, 6.0));
    let line_height = inside.height() / 3.0;
    let title = fitted(
        painter,
        heading,
        theme::bold(TEXT_SMALL),
        ink,
        inside.width(),
    );
    painter.galley(inside.min, title, ink);
    for (team, line) in Seat::BOTH.into_iter().zip(lines) {
        let left = inside.min + vec2(0.0, (1.5 + team.index() as f32) * line_height);
        ket(
            painter,
            left + vec2(8.0, 0.0),
            14.0,
            team,
            false,
            colour(ui, team),
        );
        let font = theme::regular(TEXT_BODY - 1.0);
        let text = fitted(
            painter,
            line,
            font,
            palette.text,
            inside.width() - KET_WIDTH,
        );
        painter.galley(
            left + vec2(KET_WIDTH, -text.size().y / 2.0),
            text,
            palette.text,
        );
    }
    let [zero, one] = lines;
    describe(
        ui,
        rect,
        &format!("state {heading}"),
        &format!("{heading}: {zero}; {one}"),
    );
}
