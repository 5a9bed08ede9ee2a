//! Who takes part.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use bots::Opponent;
use games::tug_of_war::TugOfWar;

use super::program::Program;

const MAX_ENTRANTS: usize = 64;
const MAX_COMMAND_CHARS: usize = 4000;

pub(super) struct Entrant {
    /// As it was typed, with a number if it was typed before.
    pub(super) name: String,
    pub(super) mind: Mind,
}

pub(super) enum Mind {
    /// A place in the opponent's levels.
    BuiltIn(usize),
    /// A program and its arguments.
    Command(Vec<String>),
}

impl Entrant {
    /// Fewer than two are joined by the built-in bots.
    pub(super) fn all(typed: &[String]) -> Result<Vec<Self>> {
        ensure!(
            typed.len() <= MAX_ENTRANTS,
            "a tournament has at most {MAX_ENTRANTS} bots"
        );
        let mut texts: Vec<_> = typed.iter().map(|text| text.trim()).collect();
        if texts.len() < 2 {
            let given = texts.first().copied();
            texts.extend(
                TugOfWar::LEVELS
                    .iter()
                    .map(|level| level.id)
                    .filter(|&id| Some(id) != given),
            );
        }
        let entrant = |(place, &text): (usize, &&str)| {
            let earlier = texts[..place]
                .iter()
                .filter(|&&other| other == text)
                .count();
            let name = if earlier == 0 {
                text.to_owned()
            } else {
                format!("{text} ({})", earlier + 1)
            };
            Ok(Self {
                name,
                mind: Mind::of(text)?,
            })
        };
        texts.iter().enumerate().map(entrant).collect()
    }
}

impl Mind {
    fn of(text: &str) -> Result<Self> {
        if let Some(level) = TugOfWar::LEVELS.iter().position(|level| level.id == text) {
            return Ok(Self::BuiltIn(level));
        }
        ensure!(
            text.chars().count() <= MAX_COMMAND_CHARS,
            "a --bot has at most {MAX_COMMAND_CHARS} characters"
        );
        let words = words(text, cfg!(windows))
            .with_context(|| format!("--bot `{text}` has an unclosed quote"))?;
        // A slip of the keyboard should not pass for a bot that loses every game.
        if let Err(error) = Program::start(&words) {
            let names: Vec<_> = TugOfWar::LEVELS.iter().map(|level| level.id).collect();
            bail!(
                "--bot `{text}` cannot be started: {error}. Give one of {}, or a command such as \"python3 bot.py\".",
                names.join(", ")
            );
        }
        Ok(Self::Command(words))
    }
}

/// Splits a command as a POSIX shell would, unless all of it is a file's path.
fn words(command: &str, keeps_backslashes: bool) -> Option<Vec<String>> {
    if command.contains(std::path::is_separator) && Path::new(command).is_file() {
        return Some(vec![command.to_owned()]);
    }
    // No argument can hold a NUL, so one can stand in for the backslashes of a Windows path.
    let command = if keeps_backslashes {
        command.replace('\\', "\0")
    } else {
        command.to_owned()
    };
    Some(
        shell_words::split(&command)
            .ok()?
            .into_iter()
            .map(|word| word.replace('\0', "\\"))
            .collect(),
    )
}

#[cfg(test)]
mod tests {
    use super::words;

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let split = words(
            r#""C:\Program Files\py.exe" \\lab\bots\a.py 'two words'"#,
            true,
        )
        .unwrap();
        assert_eq!(
            split,
            [r"C:\Program Files\py.exe", r"\\lab\bots\a.py", "two words"]
        );
        assert_eq!(
            words(r#"python3 my\ bot.py "a \"b\"""#, false).unwrap(),
            ["python3", "my bot.py", "a \"b\""]
        );
    }
}
