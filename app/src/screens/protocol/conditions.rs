//! The form for the conditions.

use egui::Ui;
use games::tetris::Version;
use games::with_turn_based;
use study::protocol::{ConditionKey, LimitKey, Named, StudyKey, Value, standard_briefing};
use study::puzzle::Puzzle;

use super::control::Control::{Choice, Code, Line, Number, Prose, Switch};
use super::form::{self, Form, toml_lines};
use super::game_choice::{self, GameType};
use super::list::List;
use super::{audience, rules, turns};
use crate::widgets;

pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>) {
    widgets::note(
        ui,
        "Each participant plays every condition. Removing one also removes the questions about it alone.",
    );
    List {
        key: StudyKey::Condition,
        adders: &[("Add a condition", new)],
        name: |form| form.str(ConditionKey::Name).to_owned(),
        body,
    }
    .show(ui, form);
}

fn new(form: &Form<'_>) -> String {
    let next = form.list(StudyKey::Condition).len() + 1;
    let number = form.draft.free_number("condition", next);
    toml_lines(&[
        (ConditionKey::Id, format!("condition_{number}").into()),
        (ConditionKey::Name, format!("Condition {number}").into()),
        (ConditionKey::Version, Version::Classical.id().into()),
        (
            ConditionKey::Briefing,
            standard_briefing(Version::Classical).into(),
        ),
    ])
}

fn body(ui: &mut Ui, form: &mut Form<'_>) {
    for &key in ConditionKey::ALL {
        field(ui, form, key);
    }
}

fn field(ui: &mut Ui, form: &mut Form<'_>, key: ConditionKey) {
    use ConditionKey as Key;
    use GameType::{Puzzle, Tetris, Turns};
    let played = GameType::of(form);
    match (key, played) {
        (Key::Name, _) => form.field(ui, key, "Name", Line),
        (Key::Id, _) => form.id(ui, key, form::ID_LABEL),
        (Key::Game, _) => game_choice::show(ui, form),
        (Key::Version, Tetris) => version(ui, form),
        (Key::Puzzle, Puzzle) => puzzle(ui, form),
        (Key::Briefing, _) => briefing(ui, form, played),
        (Key::Games, Puzzle) => form.field(ui, key, "Tries that count", Number),
        (Key::Games, _) => form.field(ui, key, "Games that count", Number),
        (Key::Primer, Puzzle | Turns(_)) => {
            form.field(ui, key, "A warm-up, played before the conditions", Switch);
        }
        (Key::Arms, _) => audience::arms(ui, form, key),
        (Key::Visit, _) => audience::visit(ui, form, key),
        (Key::Opponent, Turns(kind)) => with_turn_based!(kind, G => turns::opponent::<G>(ui, form)),
        (Key::Seat, Turns(kind)) => with_turn_based!(kind, G => turns::seat::<G>(ui, form)),
        (Key::Limit, _) => limit(ui, &mut form.inner(key), played),
        (Key::Practice, Tetris | Turns(_)) => practice(ui, &mut form.inner(key), played),
        (Key::Seed, Turns(_)) => rules::seed(ui, form),
        (Key::Rules, Tetris) => rules::show(ui, form),
        (Key::Rules, Turns(kind)) => form::row(ui, key.name(), "Rules", |ui, _| {
            with_turn_based!(kind, G => turns::rules::<G>(ui, form));
        }),
        // These fold away with the rules.
        (Key::Handling | Key::Seed, Tetris) => {}
        // These are not offered for that game.
        (Key::Version | Key::Handling, Puzzle | Turns(_))
        | (Key::Puzzle, Tetris | Turns(_))
        | (Key::Primer, Tetris)
        | (Key::Opponent | Key::Seat, Tetris | Puzzle)
        | (Key::Practice | Key::Seed | Key::Rules, Puzzle) => {}
    }
}

fn version(ui: &mut Ui, form: &mut Form<'_>) {
    let versions = Version::ALL.map(|version| (version.id(), version.label()));
    let standard = |form: &Form<'_>| {
        form.str(ConditionKey::Version)
            .parse()
            .map(standard_briefing)
            .ok()
    };
    let is_standard = standard(form) == Some(form.str(ConditionKey::Briefing).trim());
    // A briefing that nobody has edited follows the version.
    if form.changes(ui, ConditionKey::Version, "Version", Choice(&versions)) && is_standard {
        form.set(ConditionKey::Briefing, standard(form).map(Value::from));
    }
}

fn puzzle(ui: &mut Ui, form: &mut Form<'_>) {
    let set: Vec<_> = Puzzle::set()
        .iter()
        .map(|(_, it)| (it.text.as_str(), it.title.as_str()))
        .collect();
    if let Some(text) = form::choose(ui, "Start from", form.str(ConditionKey::Puzzle), &set) {
        form.set(ConditionKey::Puzzle, Some(text.into()));
    }
    form.field(ui, ConditionKey::Puzzle, "Its text", Code);
}

fn briefing(ui: &mut Ui, form: &mut Form<'_>, played: GameType) {
    form.field(ui, ConditionKey::Briefing, "Briefing", Prose);
    if !form.has(ConditionKey::Briefing) && !matches!(played, GameType::Turns(_)) {
        widgets::note(
            ui,
            "Until you write a briefing, participants get the version's standard one.",
        );
    }
}

fn limit(ui: &mut Ui, form: &mut Form<'_>, played: GameType) {
    for unit in played.units() {
        let label = match unit {
            LimitKey::Seconds => "Limit in seconds",
            LimitKey::Rounds => "Limit in pieces",
            LimitKey::Moves => "Limit in moves of both sides",
        };
        form.field(ui, *unit, label, Number);
    }
}

fn practice(ui: &mut Ui, form: &mut Form<'_>, played: GameType) {
    for unit in played.units() {
        let label = match unit {
            LimitKey::Seconds => "Practice in seconds",
            LimitKey::Rounds => "Practice in pieces",
            LimitKey::Moves => "Practice in moves",
        };
        form.field(ui, *unit, label, Number);
    }
}
