//! The choice of what a condition plays, and what changes with it.

use egui::Ui;
use games::tetris::Version;
use games::{GameKind, turns, with_turn_based};
use study::protocol::{ConditionKey, LimitKey, StudyKey, Value, standard_briefing};
use study::puzzle::Puzzle;

use super::form::{self, Form};
use play::turns::Board;

/// The settings that mean something else, or nothing, in another game.
const OF_THE_GAME: [ConditionKey; 9] = [
    ConditionKey::Game,
    ConditionKey::Version,
    ConditionKey::Puzzle,
    ConditionKey::Handling,
    ConditionKey::Rules,
    ConditionKey::Limit,
    ConditionKey::Practice,
    ConditionKey::Opponent,
    ConditionKey::Seat,
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum GameType {
    Tetris,
    Turns(turns::Kind),
    Puzzle,
}

impl From<GameKind> for GameType {
    fn from(kind: GameKind) -> Self {
        match kind {
            GameKind::Tetris => Self::Tetris,
            GameKind::Turns(kind) => Self::Turns(kind),
        }
    }
}

impl GameType {
    pub(super) fn of(form: &Form<'_>) -> Self {
        if form.has(ConditionKey::Puzzle) {
            return Self::Puzzle;
        }
        GameKind::named(form.str(ConditionKey::Game)).map_or(Self::Tetris, Self::from)
    }

    /// What its limits are counted in.
    pub(super) fn units(self) -> &'static [LimitKey] {
        match self {
            Self::Tetris => &[LimitKey::Seconds, LimitKey::Rounds],
            Self::Turns(_) => &[LimitKey::Moves],
            Self::Puzzle => &[LimitKey::Seconds],
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Tetris => GameKind::Tetris.label(),
            Self::Turns(kind) => kind.label,
            Self::Puzzle => "Puzzle",
        }
    }

    fn usual_briefing(self, version: Version) -> Option<&'static str> {
        match self {
            Self::Tetris => Some(standard_briefing(version)),
            Self::Turns(kind) => Some(with_turn_based!(kind, G => G::summary())),
            Self::Puzzle => None,
        }
    }
}

pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>) {
    let before = GameType::of(form);
    let all: Vec<_> = GameKind::all()
        .map(GameType::from)
        .chain([GameType::Puzzle])
        .map(|played| (played, played.label()))
        .collect();
    if let Some(played) = form::choose(ui, "Game", before, &all) {
        change(form, before, played);
    }
}

/// Takes away the settings that belong to the old game. A briefing or a name that nobody has edited follows.
fn change(form: &mut Form<'_>, before: GameType, played: GameType) {
    let mut edits = OF_THE_GAME.map(|key| (key, None)).to_vec();
    match played {
        GameType::Tetris => {
            edits.push((ConditionKey::Primer, None));
            edits.push((ConditionKey::Version, Some(Version::Classical.id().into())));
        }
        GameType::Turns(kind) => edits.push((ConditionKey::Game, Some(kind.id.into()))),
        GameType::Puzzle => {
            let (_, first) = &Puzzle::set()[0];
            edits.push((ConditionKey::Puzzle, Some(first.text.as_str().into())));
        }
    }
    let version = form
        .str(ConditionKey::Version)
        .parse()
        .unwrap_or(Version::Classical);
    if before.usual_briefing(version).unwrap_or("") == form.str(ConditionKey::Briefing).trim() {
        let briefing = played.usual_briefing(Version::Classical);
        edits.push((ConditionKey::Briefing, briefing.map(Value::from)));
    }
    if has_given_name(form, before) && !is_taken(form, played.label()) {
        edits.push((ConditionKey::Name, Some(played.label().into())));
    }
    form.set_all(edits);
}

/// Whether it still has the name that the editor gave it.
fn has_given_name(form: &Form<'_>, played: GameType) -> bool {
    let name = form.str(ConditionKey::Name);
    let number = name.strip_prefix("Condition ");
    name == played.label() || number.is_some_and(|number| number.parse::<u32>().is_ok())
}

fn is_taken(form: &Form<'_>, name: &str) -> bool {
    let mut paths = form.draft.sections(StudyKey::Condition);
    paths.any(|path| form.draft.str(&format!("{path}.{}", ConditionKey::Name)) == name)
}
