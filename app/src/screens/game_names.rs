//! What games and their rules are called on screen.

use games::AnySettings;
use games::tetris::{Handling, Mode, Rules, Setup, Version};
use study::puzzle::{Chance, Puzzle};
use study::{GameRecord, Replay, Start};

/// Such as `P001 · Entangled, practice`.
pub(super) fn title(replay: &Replay) -> String {
    let name = replay
        .name
        .clone()
        .unwrap_or_else(|| settings_name(&replay.recording.settings, replay.title.as_deref()));
    replay
        .player
        .as_ref()
        .map_or(name.clone(), |player| format!("{player} · {name}"))
}

/// Such as `Entangled, played on`.
pub(super) fn version_name(game: &GameRecord) -> String {
    let name = |settings| settings_name(settings, game.title.as_deref());
    started(
        game,
        game.settings().map_or_else(|| game.condition.clone(), name),
    )
}

/// The name of its `rules`, and how it began unless that was afresh.
pub(super) fn started(game: &GameRecord, rules: String) -> String {
    let Some((_, seed)) = &game.played else {
        return rules;
    };
    match game.start {
        Start::Fresh => rules,
        Start::ChosenSeed => format!("{rules}, seed {seed}"),
        Start::PlayedOn(_) => format!("{rules}, played on"),
    }
}

fn settings_name(settings: &AnySettings, title: Option<&str>) -> String {
    match settings {
        AnySettings::Tetris(setup) => setup_name(setup, title),
        AnySettings::Turns(game) => format!("{}, {}", game.kind().label, study::task::sides(game)),
    }
}

/// A puzzle's name, or else that of the rules.
fn setup_name(setup: &Setup, title: Option<&str>) -> String {
    if setup.challenge().is_none() {
        return mode_name(setup.rules(), Mode::of(setup).unwrap_or_default());
    }
    let in_set = || Some(Puzzle::set()[Puzzle::in_set(setup)?].1.title.as_str());
    let title = title
        .filter(|&title| title != Puzzle::UNTITLED)
        .or_else(in_set);
    format!(
        "Puzzle: {}",
        title.map_or_else(|| rules_name(setup.rules()), str::to_owned)
    )
}

/// Such as `Entangled, sprint`. A marathon goes without saying.
pub(super) fn mode_name(rules: &Rules, mode: Mode) -> String {
    match mode {
        Mode::Marathon => rules_name(rules),
        _ => format!("{}, {}", rules_name(rules), mode.id()),
    }
}

pub(super) fn mode_aim(mode: Mode) -> String {
    match mode {
        Mode::Marathon => "Score as much as you can, until the field is full.".to_owned(),
        Mode::Sprint => format!("Clear {} rows as fast as you can.", Mode::SPRINT_ROWS),
        Mode::Timed => format!(
            "Score as much as you can in {} minutes.",
            Mode::TIMED_SECONDS / 60
        ),
    }
}

/// Such as `Fixed age 3, thesis handling`.
pub(super) fn rules_name(rules: &Rules) -> String {
    let age = match rules.version {
        Version::FixedAge if rules.random_age => format!(" {} to {}", rules.age, rules.max_age),
        Version::FixedAge => format!(" {}", rules.age),
        _ => String::new(),
    };
    let handling = (rules.handling == Handling::Thesis).then(|| "thesis handling".to_owned());
    [
        vec![format!("{}{age}", rules.version.label())],
        Vec::from_iter(handling),
        differences(rules),
    ]
    .concat()
    .join(", ")
}

/// How the rules differ from their version's usual ones, the age aside.
pub(super) fn differences(rules: &Rules) -> Vec<String> {
    let usual = Rules::preset(rules.version, rules.handling);
    let differences = [
        (rules.once, "one full collapse".to_owned()),
        (rules.hidden_age, "hidden ages".to_owned()),
        (rules.cascade, "cascades".to_owned()),
        (rules.distinct_pairs, "distinct pairs".to_owned()),
        (rules.all_seven, "all seven".to_owned()),
        (
            (rules.width, rules.height) != (usual.width, usual.height),
            format!("{}×{}", rules.width, rules.height),
        ),
        (!rules.pieces.is_standard(), rules.pieces.to_string()),
        (!rules.rotation, "no turning".to_owned()),
        (rules.bag, "bag".to_owned()),
        (
            rules.preview != usual.preview,
            format!("preview {}", rules.preview),
        ),
    ];
    differences
        .into_iter()
        .filter(|(differs, _)| *differs)
        .map(|(_, words)| words)
        .collect()
}

pub(super) fn chance_text(chance: Chance) -> String {
    match chance {
        Chance::CERTAIN => "Needs no luck".to_owned(),
        Chance::NONE => "Has no solution".to_owned(),
        _ => format!("Best chance {chance}"),
    }
}
