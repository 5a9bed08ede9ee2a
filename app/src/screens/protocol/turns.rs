//! The part of a condition's form that is about a game of turns.

use data::protocol::Value;
use egui::Ui;
use games::turns::Seat;

use super::form::Control::{Choice, Number, Prose, Switch};
use super::form::{self, Form};
use crate::game_ui::turns::Board;
use crate::widgets;

pub(super) fn show<G: Board>(ui: &mut Ui, form: &mut Form<'_>) {
    let levels: Vec<_> = G::LEVELS
        .iter()
        .map(|level| (level.id, level.label))
        .collect();
    // The file may also call a seat what the game does.
    let written = form.str("seat").to_owned();
    let seats = Seat::BOTH.map(|seat| {
        let names = [seat.id(), G::SEATS[seat.index()]];
        (
            if names.iter().any(|name| name.eq_ignore_ascii_case(&written)) {
                &written
            } else {
                names[0]
            },
            names[1],
        )
    });
    form.fields(
        ui,
        &[
            ("briefing", "Briefing", Prose),
            ("games", "Games that count", Number("1")),
            (
                "primer",
                "A primer, played before the conditions",
                Switch(false),
            ),
            (
                "opponent",
                "The computer’s level",
                Choice(&levels, levels[0].0),
            ),
            (
                "seat",
                "The participant plays",
                Choice(&seats, Seat::First.id()),
            ),
            (
                "limit.moves",
                "Limit in moves of both sides",
                Number("none"),
            ),
            ("practice.moves", "Practice in moves", Number("none")),
            ("seed", "One seed for everyone", Number("none")),
        ],
    );
    form::row(ui, "rules", "Rules", |ui, _| rules::<G>(ui, form));
}

fn rules<G: Board>(ui: &mut Ui, form: &mut Form<'_>) {
    let written = form
        .get("rules")
        .filter(|rules| rules.as_table().is_none_or(|table| !table.is_empty()));
    let Ok(before) =
        written.map_or_else(|| Ok(G::Rules::default()), |rules| rules.clone().try_into())
    else {
        if widgets::button(ui, "Go back to the usual rules").clicked() {
            form.set("rules", None);
        }
        return;
    };
    let mut rules = before.clone();
    G::settings(ui, &mut rules);
    ui.add_space(crate::theme::GAP_SMALL);
    widgets::note(
        ui,
        "Participants see the rules below your briefing, and can look them up as they play.",
    );
    if rules != before
        && let [Ok(Value::Table(mut chosen)), Ok(usual)] =
            [rules, G::Rules::default()].map(Value::try_from)
    {
        chosen.retain(|key, value| usual.get(key) != Some(value));
        form.set(
            "rules",
            (!chosen.is_empty()).then_some(Value::Table(chosen)),
        );
    }
}
