//! The form for the conditions.

use data::protocol::{Setting, Value, standard_briefing};
use data::puzzle::Puzzle;
use egui::Ui;
use games::tetris::{Rules, Version};
use games::{GameKind, with_turn_based};

use super::form::Control::{Choice, Code, Line, Number, Optional, Prose, Switch};
use super::form::{self, Form};
use super::list::List;
use super::turns;
use crate::game_ui::turns::Board;
use crate::widgets;

pub(super) const HANDLINGS: [(&str, &str); 3] = [
    ("", "As the study"),
    ("standard", "Standard"),
    ("thesis", "Thesis"),
];

pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>) {
    widgets::note(
        ui,
        "Each participant plays every condition. Removing one also removes the questions about it alone.",
    );
    List {
        key: "condition",
        add: "Add a condition",
        new,
        name: |form| form.str("name").to_owned(),
        body,
    }
    .show(ui, form);
}

fn new(form: &Form<'_>) -> String {
    let number = form
        .draft
        .free_number("condition", form.list("condition").len() + 1);
    format!(
        "id = \"condition_{number}\"\nname = \"Condition {number}\"\nversion = \"classical\"\nbriefing = {}\n",
        Value::from(standard_briefing(Version::Classical))
    )
}

fn body(ui: &mut Ui, form: &mut Form<'_>) {
    form.field(ui, ("name", "Name", Line));
    form.id(ui);
    match game(ui, form) {
        Played::Puzzle => puzzle(ui, form),
        Played::Game(GameKind::Tetris) => tetris(ui, form),
        Played::Game(GameKind::Turns(kind)) => {
            with_turn_based!(kind, G => turns::show::<G>(ui, form))
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Played {
    Game(GameKind),
    Puzzle,
}

impl Played {
    fn label(self) -> &'static str {
        match self {
            Self::Game(kind) => kind.label(),
            Self::Puzzle => "Puzzle",
        }
    }

    fn usual_briefing(self, version: &str) -> Option<&'static str> {
        match self {
            Self::Game(GameKind::Tetris) => Some(standard_briefing(
                version.parse().unwrap_or(Version::Classical),
            )),
            Self::Game(GameKind::Turns(kind)) => Some(with_turn_based!(kind, G => G::SUMMARY)),
            Self::Puzzle => None,
        }
    }
}

/// Choosing another game takes away the settings that belong to the old one.
fn game(ui: &mut Ui, form: &mut Form<'_>) -> Played {
    let named = Played::Game(GameKind::named(form.str("game")).unwrap_or(GameKind::Tetris));
    let before = if form.get("puzzle").is_some() {
        Played::Puzzle
    } else {
        named
    };
    let all: Vec<_> = GameKind::all()
        .map(Played::Game)
        .chain([Played::Puzzle])
        .map(|it| (it, it.label()))
        .collect();
    let mut played = before;
    if form::row(ui, "game", "Game", |ui, _| {
        widgets::segmented(ui, &mut played, &all)
    })
    .changed()
    {
        let (key, value) = match played {
            Played::Game(GameKind::Tetris) => ("version", Version::Classical.id()),
            Played::Game(GameKind::Turns(kind)) => ("game", kind.id),
            Played::Puzzle => ("puzzle", Puzzle::set()[0].1.text.as_str()),
        };
        let old = [
            "game", "version", "puzzle", "handling", "rules", "limit", "practice", "opponent",
            "seat",
        ];
        let old = old
            .into_iter()
            .chain((key == "version").then_some("primer"))
            .map(|key| (key, None));
        let is_untouched =
            before.usual_briefing(form.str("version")).unwrap_or("") == form.str("briefing").trim();
        let briefing =
            is_untouched.then(|| ("briefing", played.usual_briefing("").map(Value::from)));
        let name = free_name(form, before.label(), played.label());
        form.set_all(
            old.chain([(key, Some(value.into()))])
                .chain(briefing)
                .chain(name),
        );
    }
    played
}

/// The edit that gives a condition the name `new`, unless its author has named it or another has that name.
fn free_name(form: &Form<'_>, old: &str, new: &str) -> Option<(&'static str, Option<Value>)> {
    let is_numbered = form
        .str("name")
        .strip_prefix("Condition ")
        .is_some_and(|rest| rest.parse::<u32>().is_ok());
    let is_taken = form
        .draft
        .entries("condition")
        .any(|path| form.draft.str(&format!("{path}.name")) == new);
    ((is_numbered || form.str("name") == old) && !is_taken).then(|| ("name", Some(new.into())))
}

fn puzzle(ui: &mut Ui, form: &mut Form<'_>) {
    let set: Vec<_> = Puzzle::set()
        .iter()
        .map(|(_, it)| (it.text.as_str(), it.title.as_str()))
        .collect();
    let mut text = form.str("puzzle");
    if form::row(ui, "set", "Start from", |ui, _| {
        widgets::segmented(ui, &mut text, &set)
    })
    .changed()
    {
        // Not as typing, which would be one step to undo with the puzzle that it replaces.
        let text = Value::from(text);
        form.set_all([("puzzle", Some(text))]);
    }
    form.field(ui, ("puzzle", "Its text", Code));
    briefing(ui, form);
    let tries = ("games", "Tries that count", Number("1"));
    let primer = (
        "primer",
        "A primer, played before the conditions",
        Switch(false),
    );
    form.fields(
        ui,
        &[
            tries,
            ("limit.seconds", "Limit in seconds", Number("none")),
            primer,
        ],
    );
}

fn briefing(ui: &mut Ui, form: &mut Form<'_>) {
    form.field(ui, ("briefing", "Briefing", Prose));
    if form.get("briefing").is_none() {
        widgets::note(
            ui,
            "Until you write a briefing, participants get the version's standard one.",
        );
    }
}

fn tetris(ui: &mut Ui, form: &mut Form<'_>) {
    let versions = Version::ALL.map(|version| (version.id(), version.label()));
    let standard = |form: &Form<'_>| form.str("version").parse().map(standard_briefing).ok();
    let is_standard = standard(form) == Some(form.str("briefing").trim());
    // A briefing that nobody has edited follows the version.
    if form.field(ui, ("version", "Version", Choice(&versions, ""))) && is_standard {
        form.set("briefing", standard(form).map(Value::from));
    }
    briefing(ui, form);
    form.fields(
        ui,
        &[
            ("games", "Games that count", Number("1")),
            ("limit.seconds", "Limit in seconds", Number("none")),
            ("limit.rounds", "Limit in pieces", Number("none")),
            ("practice.seconds", "Practice in seconds", Number("none")),
            ("practice.rounds", "Practice in pieces", Number("none")),
        ],
    );
    let id = ui.make_persistent_id("rules");
    let mut shows_rules = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let changed = form
        .get("rules")
        .and_then(Value::as_table)
        .map_or(0, |rules| rules.len());
    ui.checkbox(
        &mut shows_rules,
        format!("Show the settings of the rules ({changed} set here)"),
    );
    ui.data_mut(|data| data.insert_temp(id, shows_rules));
    if shows_rules {
        rules(ui, form);
    }
}

fn rules(ui: &mut Ui, form: &mut Form<'_>) {
    widgets::note(
        ui,
        "An empty field follows the preset. A second has 60 ticks. The briefing gains a sentence for each option in force.",
    );
    form.field(
        ui,
        (
            "handling",
            "Handling: keys, timing, looks",
            Choice(&HANDLINGS, ""),
        ),
    );
    let handling = form
        .str("handling")
        .parse()
        .or_else(|_| form.draft.str("handling").parse())
        .unwrap_or_default();
    let version = form.str("version").parse().unwrap_or(Version::Classical);
    for (setting, preset) in Setting::all_values(Rules::preset(version, handling)) {
        let (key, hint) = (format!("rules.{}", setting.key), form::shown(&preset));
        // One that is set stays in view, or its mistake could not be mended here.
        if !setting.belongs_to(version) && form.get(&key).is_none() {
            continue;
        }
        let control = match preset {
            Value::Boolean(on) => Switch(on),
            Value::String(_) if setting.choices.is_empty() => {
                Optional("standard, or such as: dominoes T .#./###/.#.")
            }
            Value::String(_) => Choice(setting.choices, &hint),
            _ => Number(&hint),
        };
        // A switch that is put back follows the preset again, should that change.
        if form.field(ui, (&key, setting.label, control))
            && !preset.is_integer()
            && form.get(&key) == Some(&preset)
        {
            form.set(&key, None);
        }
    }
    form.field(ui, ("seed", "One seed for everyone", Number("none")));
}
