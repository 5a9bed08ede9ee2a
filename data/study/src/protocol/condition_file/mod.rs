//! Checks one `[[condition]]`.

mod tetris;
mod turn_based;

use std::collections::BTreeMap;
use std::fmt::Display;

use games::tetris::Handling;
use games::{AnySettings, GameKind, Seed};

use super::audience::Design;
use super::briefing::briefing;
use super::condition::Condition;
use super::keys::{ConditionFile, ConditionKey, Limit};
use crate::definition::{Checked, Mistake, filled, identifier, within};
use crate::task::Task;

impl ConditionFile {
    pub(super) fn check(
        &self,
        handling: Handling,
        words: &BTreeMap<String, String>,
        design: Design<'_>,
    ) -> Checked<Condition> {
        identifier(ConditionKey::Id, &self.id)?;
        filled(ConditionKey::Name, &self.name)?;
        within(ConditionKey::Games, self.games(), 1, 20)?;
        let game = self.game_kind()?;
        let settings = |key, limit| match game {
            GameKind::Tetris => self.tetris(handling, key, limit),
            GameKind::Turns(kind) => self.turn_based(kind, key, limit),
        };
        let setup = settings(ConditionKey::Limit, self.limit.unwrap_or_default())?;
        if self.practice == Some(Limit::default()) {
            let end = match game {
                GameKind::Tetris => "seconds = 45",
                GameKind::Turns(_) => "moves = 6",
            };
            let suggestion = format!("Write `practice = {{ {end} }}`.");
            return Err(Mistake::new(
                ConditionKey::Practice,
                "the practice has no end",
                suggestion,
            ));
        }
        if self.primer() && Task::of(&setup).is_none() {
            return Err(Mistake::new(
                ConditionKey::Primer,
                "a game that is played for a Tetris score cannot be a warm-up",
                "Choose another `game`, or give a condition a `practice`.",
            ));
        }
        let practice = self
            .practice
            .map(|limit| settings(ConditionKey::Practice, limit));
        Ok(Condition {
            id: self.id.clone(),
            name: self.name.clone(),
            briefing: self.whole_briefing(&setup, words).trim().to_owned(),
            setup,
            practice: practice.transpose()?,
            games: self.games(),
            seed: self.seed.map(Seed),
            primer: self.primer(),
            audience: design.audience(self.arms.as_deref(), self.visit())?,
        })
    }

    fn game_kind(&self) -> Checked<GameKind> {
        let name = self.game();
        let known = GameKind::all().map(GameKind::id);
        GameKind::named(&name)
            .ok_or_else(|| Mistake::unknown(ConditionKey::Game, "game", &name, known))
    }

    fn whole_briefing(&self, setup: &AnySettings, words: &BTreeMap<String, String>) -> String {
        let Some(setup) = setup.tetris() else {
            return self.match_briefing(words);
        };
        let text = briefing(self.briefing.as_deref(), setup.rules(), words);
        match setup.challenge().and(words.get("rule_puzzle")) {
            Some(opening) => format!("{opening}\n\n{text}"),
            None => text,
        }
    }

    /// Refuses the first of `keys` that is given, as it belongs to another game.
    fn refuse(&self, keys: &[ConditionKey], game: GameKind, suggestion: &str) -> Checked<()> {
        match keys.iter().find(|&&key| self.has(key)) {
            Some(key) => Err(not_of_game(key, game, suggestion)),
            None => Ok(()),
        }
    }

    fn changes_to_rules(&self) -> toml::Table {
        self.rules.clone().unwrap_or_default()
    }
}

fn not_of_game(path: impl Display, game: GameKind, suggestion: &str) -> Mistake {
    let problem = format!("{} has no `{path}`", game.label());
    Mistake::new(path, problem, suggestion)
}
