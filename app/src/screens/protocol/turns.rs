//! The part of a condition's form that is about a game of turns.

use egui::Ui;
use games::turns::Seat;
use study::protocol::{ConditionKey, Fallback, Value};

use super::control::Control::Choice;
use super::form::Form;
use crate::widgets;
use play::turns::Board;

pub(super) fn opponent<G: Board>(ui: &mut Ui, form: &mut Form<'_>) {
    let levels: Vec<_> = G::LEVELS
        .iter()
        .map(|level| (level.id, level.label))
        .collect();
    let weakest = Fallback::of(levels[0].0);
    form.field_or(
        ui,
        ConditionKey::Opponent,
        "The computer’s level",
        Choice(&levels),
        &weakest,
    );
}

pub(super) fn seat<G: Board>(ui: &mut Ui, form: &mut Form<'_>) {
    // The file may also call a seat what the game does, and in any case.
    let written = form.str(ConditionKey::Seat).to_owned();
    let seats = Seat::BOTH.map(|seat| {
        let label = G::SEATS[seat.index()];
        let is_written = [seat.id(), label]
            .iter()
            .any(|name| name.eq_ignore_ascii_case(&written));
        let value = if is_written { &written } else { seat.id() };
        (value, label)
    });
    form.field(
        ui,
        ConditionKey::Seat,
        "The participant plays",
        Choice(&seats),
    );
}

pub(super) fn rules<G: Board>(ui: &mut Ui, form: &mut Form<'_>) {
    let written = form
        .get(ConditionKey::Rules)
        .filter(|rules| rules.as_table().is_none_or(|table| !table.is_empty()));
    let Ok(before) =
        written.map_or_else(|| Ok(G::Rules::default()), |rules| rules.clone().try_into())
    else {
        if widgets::button(ui, "Go back to the usual rules").clicked() {
            form.set(ConditionKey::Rules, None);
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
            ConditionKey::Rules,
            (!chosen.is_empty()).then_some(Value::Table(chosen)),
        );
    }
}
