//! A condition: one version of Quantum Tetris or another game, with its settings, limit, practice and briefing.

use std::collections::BTreeMap;

use games::tetris::{self, Handling, Options, Rules, RulesError, Setup, Version};
use games::{AnySettings, GameKind, Seed};
use serde::Deserialize;

use super::briefing;
use super::error::{Checked, Mistake, filled, identifier, within};
use crate::puzzle::Puzzle;
use crate::task::Task;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Condition {
    pub id: String,
    /// What participants and reports call it.
    pub name: String,
    pub briefing: String,
    /// The rules and limit of its games.
    pub setup: AnySettings,
    /// The same for its practice game, if it has one.
    pub practice: Option<AnySettings>,
    /// How many games count.
    pub games: u32,
    /// One seed for everyone, in place of the protocol's.
    pub seed: Option<Seed>,
    /// Whether it is played before the conditions, outside their order, and compared with none of them.
    pub primer: bool,
}

impl Condition {
    /// `None` if it is played for a Tetris score.
    pub fn task(&self) -> Option<Task> {
        Task::of(&self.setup)
    }

    /// Whether the games of both can be analysed together.
    pub fn is_played_like(&self, other: &Self) -> bool {
        (&self.setup, self.primer) == (&other.setup, other.primer)
    }

    /// Its rules, if it is Quantum Tetris.
    pub fn tetris_rules(&self) -> Option<Rules> {
        self.setup.tetris().map(|setup| *setup.rules())
    }
}

/// Quantum Tetris counts seconds and rounds, and a turn-based game moves.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Limit {
    pub(super) seconds: Option<u32>,
    pub(super) rounds: Option<u32>,
    pub(super) moves: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ConditionFile {
    id: String,
    name: String,
    game: Option<String>,
    pub(super) version: Option<Version>,
    /// The text itself, and not a file's name, so that a study stands alone.
    puzzle: Option<String>,
    briefing: Option<String>,
    pub(super) handling: Option<Handling>,
    pub(super) seat: Option<String>,
    pub(super) opponent: Option<String>,
    #[serde(default)]
    primer: bool,
    games: Option<u32>,
    #[serde(default)]
    limit: Limit,
    practice: Option<Limit>,
    seed: Option<u64>,
    #[serde(default)]
    pub(super) rules: toml::Table,
}

impl ConditionFile {
    pub(super) fn check(
        self,
        handling: Handling,
        words: &BTreeMap<String, String>,
    ) -> Checked<Condition> {
        identifier("id", &self.id)?;
        filled("name", &self.name)?;
        let games = self.games.unwrap_or(1);
        within("games", games, 1, 20)?;
        let game = self.game.as_deref().unwrap_or(GameKind::Tetris.id());
        let unknown = || Mistake::unknown("game", "game", game, GameKind::all().map(GameKind::id));
        let kind = GameKind::named(game).ok_or_else(unknown)?;
        if kind != GameKind::Tetris {
            absent(
                &[("puzzle", self.puzzle.is_some())],
                kind,
                "Remove it, or remove `game`.",
            )?;
        }
        let settings = |key, limit| match kind {
            GameKind::Tetris => self.tetris(handling, key, limit),
            GameKind::Turns(kind) => self.turn_based(kind, key, limit),
        };
        let setup = settings("limit", self.limit)?;
        if self.practice == Some(Limit::default()) {
            let end = if kind == GameKind::Tetris {
                "seconds = 45"
            } else {
                "moves = 6"
            };
            return Err(Mistake::new(
                "practice",
                "the practice has no end",
                format!("Write `practice = {{ {end} }}`."),
            ));
        } else if self.primer && Task::of(&setup).is_none() {
            let suggestion = "Choose another `game`, or give a condition a `practice`.";
            return Err(Mistake::new(
                "primer",
                "a game that is played for a Tetris score cannot be a primer",
                suggestion,
            ));
        }
        Ok(Condition {
            briefing: match setup.tetris() {
                Some(setup) => {
                    let puzzle = setup
                        .challenge()
                        .and(words.get("rule_puzzle"))
                        .map_or("", String::as_str);
                    format!(
                        "{puzzle}\n\n{}",
                        briefing(self.briefing.as_deref(), setup.rules(), words)
                    )
                    .trim()
                    .to_owned()
                }
                None => self
                    .briefing
                    .as_deref()
                    .unwrap_or_default()
                    .trim()
                    .to_owned(),
            },
            practice: self
                .practice
                .map(|limit| settings("practice", limit))
                .transpose()?,
            setup,
            id: self.id,
            name: self.name,
            games,
            seed: self.seed.map(Seed),
            primer: self.primer,
        })
    }

    /// `key` names the `limit` in the file.
    fn tetris(&self, handling: Handling, key: &str, limit: Limit) -> Checked<AnySettings> {
        let moves = format!("{key}.moves");
        let strays = [
            ("seat", self.seat.is_some()),
            ("opponent", self.opponent.is_some()),
            (&moves, limit.moves.is_some()),
        ];
        absent(
            &strays,
            GameKind::Tetris,
            "Remove it, or choose a turn-based `game`.",
        )?;
        let limit = tetris::Limit {
            seconds: limit.seconds,
            rounds: limit.rounds,
        };
        let limited = |setup: Setup| {
            Ok(setup
                .with_limit(limit)
                .map_err(|error| refusal(&error).under(key))?
                .into())
        };
        if let Some(text) = &self.puzzle {
            let setup = self.puzzle_setup(text)?;
            // Practice on the puzzle itself would give it away.
            return limited(if key == "practice" {
                Setup::new(*setup.rules())
            } else {
                setup
            });
        }
        let missing = || {
            Mistake::new(
                "id",
                "`version` is missing",
                "Add a line `version = ...`, or `game = ...` for another game.",
            )
        };
        let preset = Rules::preset(
            self.version.ok_or_else(missing)?,
            self.handling.unwrap_or(handling),
        );
        let rules =
            changed_rules(preset, self.rules.clone()).map_err(|mistake| mistake.under("rules"))?;
        limited(Setup::new(rules))
    }

    fn puzzle_setup(&self, text: &str) -> Checked<Setup> {
        let own = [
            ("version", self.version.is_some()),
            ("handling", self.handling.is_some()),
            ("rules", !self.rules.is_empty()),
        ];
        if let Some((key, _)) = own.into_iter().find(|&(_, is_given)| is_given) {
            return Err(Mistake::new(
                key,
                format!("a puzzle has its own `{key}`"),
                "Move it into the puzzle's text.",
            ));
        }
        if !text.contains('=') {
            let suggestion =
                "Paste the puzzle between ''' and '''. `qtetris solve NAME --print` prints one.";
            return Err(Mistake::new(
                "puzzle",
                "`puzzle` needs a puzzle's text, and not its name",
                suggestion,
            ));
        }
        let inside = |error: super::ProtocolError| {
            Mistake::new("puzzle", error.problem, error.suggestion).on_line(error.line - 1)
        };
        Ok(Puzzle::parse(text).map_err(inside)?.setup)
    }
}

/// Refuses the first key that is given, as it belongs to another game.
pub(super) fn absent(keys: &[(&str, bool)], game: GameKind, suggestion: &str) -> Checked<()> {
    let stray = keys.iter().find(|(_, is_given)| *is_given);
    stray.map_or(Ok(()), |(key, _)| {
        Err(Mistake::new(
            *key,
            format!("{} has no `{key}`", game.label()),
            suggestion,
        ))
    })
}

/// `preset` with settings written as `age=5` or `pieces=dominoes`. A name alone turns that setting on.
pub fn rules_with(preset: Rules, settings: &[String]) -> Result<Rules, String> {
    let changes = settings.iter().map(|setting| {
        let (key, value) = setting.split_once('=').unwrap_or((setting, "true"));
        (
            key.trim().replace('-', "_"),
            value.trim().parse().unwrap_or_else(|_| value.trim().into()),
        )
    });
    changed_rules(preset, changes.collect()).map_err(Mistake::without_file)
}

/// Applies one setting at a time, so that a wrong value is blamed on its own line.
pub(crate) fn changed_rules(preset: Rules, changes: toml::Table) -> Checked<Rules> {
    let mut options = Options::from(preset);
    for (key, value) in changes {
        if key == "version" || key == "handling" {
            return Err(Mistake::new(
                &key,
                format!("`{key}` is not set here"),
                "Move it up, beside the condition's id.",
            ));
        }
        let mut table = toml::Table::try_from(options).unwrap_or_default();
        table.insert(key.clone(), value);
        options = table
            .try_into()
            .map_err(|error: toml::de::Error| Mistake::from_serde(&key, error.message()))?;
    }
    Rules::try_from(options).map_err(|error| refusal(&error))
}

fn refusal(error: &RulesError) -> Mistake {
    Mistake::new(
        error.setting,
        error.to_string(),
        "Change it, or remove it to use the default.",
    )
}
