//! The settings of a condition that is Quantum Tetris, or a puzzle of it.

use games::tetris::{self, Handling, Rules, Setup};
use games::{AnySettings, GameKind};

use super::not_of_game;
use crate::definition::{Checked, Mistake, changed_rules, refused_rules};
use crate::protocol::keys::{ConditionFile, ConditionKey, Limit, LimitKey};
use crate::puzzle::Puzzle;

impl ConditionFile {
    /// `key` is where `limit` stands in the file.
    pub(super) fn tetris(
        &self,
        handling: Handling,
        key: ConditionKey,
        limit: Limit,
    ) -> Checked<AnySettings> {
        let advice = "Remove it, or choose a turn-based `game`.";
        self.refuse(
            &[ConditionKey::Seat, ConditionKey::Opponent],
            GameKind::Tetris,
            advice,
        )?;
        if limit.moves.is_some() {
            let path = format!("{key}.{}", LimitKey::Moves);
            return Err(not_of_game(path, GameKind::Tetris, advice));
        }
        let setup = match &self.puzzle {
            // Practice on the puzzle itself would give it away.
            Some(text) if key == ConditionKey::Practice => {
                Setup::new(*self.puzzle_setup(text)?.rules())
            }
            Some(text) => self.puzzle_setup(text)?,
            None => Setup::new(self.tetris_rules(handling)?),
        };
        let limit = tetris::Limit {
            seconds: limit.seconds,
            rounds: limit.rounds,
            rows: None,
        };
        let limited = setup
            .with_limit(limit)
            .map_err(|error| refused_rules(&error).under(key))?;
        Ok(limited.into())
    }

    fn tetris_rules(&self, handling: Handling) -> Checked<Rules> {
        let Some(version) = self.version else {
            return Err(Mistake::new(
                ConditionKey::Id,
                "`version` is missing",
                "Add a line `version = ...`, or `game = ...` for another game.",
            ));
        };
        let preset = Rules::preset(version, self.handling.unwrap_or(handling));
        changed_rules(preset, self.changes_to_rules())
            .map_err(|mistake| mistake.under(ConditionKey::Rules))
    }

    fn puzzle_setup(&self, text: &str) -> Checked<Setup> {
        let own = [
            (ConditionKey::Version, self.version.is_some()),
            (ConditionKey::Handling, self.handling.is_some()),
            (ConditionKey::Rules, !self.changes_to_rules().is_empty()),
        ];
        if let Some((key, _)) = own.into_iter().find(|&(_, is_given)| is_given) {
            let problem = format!("a puzzle has its own `{key}`");
            return Err(Mistake::new(
                key,
                problem,
                "Move it into the puzzle's text.",
            ));
        }
        if !text.contains('=') {
            return Err(Mistake::new(
                ConditionKey::Puzzle,
                "`puzzle` needs a puzzle's text, and not its name",
                "Paste the puzzle between ''' and '''. `qtetris solve NAME --print` prints one.",
            ));
        }
        let puzzle = Puzzle::parse(text).map_err(|error| {
            Mistake::new(ConditionKey::Puzzle, error.problem, error.suggestion)
                .on_line(error.line - 1)
        })?;
        Ok(puzzle.setup)
    }
}
