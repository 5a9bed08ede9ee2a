//! Reads a puzzle's TOML and checks it as a whole.

use std::collections::BTreeSet;

use games::tetris::{Challenge, Deal, Goal, Handling, Piece, Rules, RulesError, Setup, Version};
use serde::Deserialize;

use super::{Puzzle, drawing, sequence};
use crate::definition::{
    Checked, Mistake, ProtocolError, changed_rules, filled, read_toml, with_plain_line_ends,
};
use crate::text::printable;

const MAX_TITLE_CHARS: usize = 80;
const MAX_LESSON_CHARS: usize = 500;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PuzzleFile {
    title: Option<String>,
    #[serde(default)]
    lesson: String,
    version: Option<Version>,
    #[serde(default)]
    handling: Handling,
    goal: String,
    pieces: String,
    #[serde(default)]
    board: String,
    target: Option<String>,
    chance: Option<String>,
    #[serde(default)]
    rules: toml::Table,
}

pub(super) fn read(text: &str) -> Result<Puzzle, ProtocolError> {
    if text.len() > Puzzle::MAX_BYTES {
        return Err(Mistake::new("", "the puzzle is over 1 MiB", "Shorten it.").locate(""));
    }
    let text = &with_plain_line_ends(text);
    read_toml::<PuzzleFile>(text)?
        .check(text)
        .map_err(|mistake| mistake.locate(text))
}

impl PuzzleFile {
    fn check(self, text: &str) -> Checked<Puzzle> {
        let title = one_line(
            "title",
            self.title.as_deref().unwrap_or(Puzzle::UNTITLED),
            MAX_TITLE_CHARS,
        )?;
        filled("title", &title)?;
        let lesson = one_line("lesson", &self.lesson, MAX_LESSON_CHARS)?;
        let no_chance = |()| {
            Mistake::new(
                "chance",
                "this is no chance",
                "Write a fraction from 0 to 1, as in \"3/4\".",
            )
        };
        let chance = self
            .chance
            .as_deref()
            .map(str::parse)
            .transpose()
            .map_err(no_chance)?;

        let mut width = self
            .rules
            .get("width")
            .and_then(toml::Value::as_integer)
            .and_then(|it| it.try_into().ok());
        let board = drawing::rows("board", &self.board, &mut width)?;
        let target = self
            .target
            .as_deref()
            .map(|text| drawing::rows("target", text, &mut width))
            .transpose()?;
        let goal = goal(&self.goal, target)?;

        let deals = sequence::deals(&self.pieces)?;
        let usual = if deals.iter().any(|deal| deal.is_superposition()) {
            Version::MinimalAge
        } else {
            Version::Classical
        };
        let rules = rules(
            Rules::preset(self.version.unwrap_or(usual), self.handling),
            self.rules,
            width,
            &deals,
        )?;
        let refusal = |error: RulesError| {
            Mistake::new(error.setting, error.to_string(), "Change it, or the rules.")
        };
        let setup = Setup::new(rules)
            .with_board(&board)
            .and_then(|setup| setup.with_challenge(Challenge { goal, deals }));
        Ok(Puzzle {
            text: text.to_owned(),
            title,
            lesson,
            chance,
            setup: setup.map_err(refusal)?,
        })
    }
}

/// What is not `written` follows from the drawing and the pieces, and nothing falls by itself.
fn rules(
    preset: Rules,
    written: toml::Table,
    width: Option<usize>,
    deals: &[Deal],
) -> Checked<Rules> {
    if let Some(key) = ["version", "handling", "goal", "board", "target"]
        .into_iter()
        .find(|&key| written.contains_key(key))
    {
        return Err(Mistake::new(
            key,
            format!("`{key}` is not a rule"),
            "Move it above `[rules]`.",
        )
        .under("rules"));
    }
    let mut changes = toml::Table::from_iter([("speed".to_owned(), toml::Value::Integer(0))]);
    changes.extend(width.map(|width| {
        (
            "width".to_owned(),
            toml::Value::Integer(width.min(255) as i64),
        )
    }));
    let pieces: BTreeSet<_> = deals.iter().flat_map(Deal::pieces).collect();
    let mut superposed = deals
        .iter()
        .filter(|deal| deal.is_superposition())
        .flat_map(Deal::pieces);
    if !pieces.iter().all(|piece| Piece::ALL.contains(piece)) {
        changes.insert(
            "pieces".to_owned(),
            pieces
                .iter()
                .map(|piece| piece.name())
                .collect::<Vec<_>>()
                .into(),
        );
    } else if !written.contains_key("pieces")
        && superposed.any(|piece| !Piece::QUANTUM.contains(piece))
    {
        changes.insert("all_seven".to_owned(), true.into());
    }
    changes.extend(written.clone());
    changed_rules(preset, changes).map_err(|mistake| match mistake.path() {
        key if written.contains_key(key) => mistake.under("rules"),
        "width" => mistake.moved("board", "Draw the board that wide."),
        "pieces" | "all_seven" => mistake.moved("pieces", "Use other pieces, or change the rules."),
        _ => mistake.under("rules"),
    })
}

fn one_line(key: &str, text: &str, most: usize) -> Checked<String> {
    if text.chars().count() > most {
        return Err(Mistake::new(
            key,
            format!("`{key}` is over the limit of {most} characters"),
            "Shorten it.",
        ));
    }
    Ok(printable(text)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" "))
}

fn goal(text: &str, target: Option<Vec<String>>) -> Checked<Goal> {
    let lower = text.to_lowercase();
    let goal = match lower.split_whitespace().collect::<Vec<_>>()[..] {
        ["reach"] => {
            let missing = || {
                Mistake::new(
                    "goal",
                    "there is no board to reach",
                    "Draw one as `target`.",
                )
            };
            return target.map(Goal::Reach).ok_or_else(missing);
        }
        ["survive"] => Some(Goal::Survive),
        ["clear"] => Some(Goal::Clear),
        ["clear", rows, "row" | "rows"] => rows.parse().ok().map(Goal::Rows),
        _ => None,
    };
    if target.is_some() && goal.is_some() {
        return Err(Mistake::new(
            "target",
            "`target` is not used",
            "Write `goal = \"reach\"`, or remove it.",
        ));
    }
    let suggestion =
        "Use \"clear\", \"survive\", \"reach\", or a number of rows as in \"clear 2 rows\".";
    goal.ok_or_else(|| Mistake::new("goal", "this is no goal", suggestion))
}
