//! Who takes part.

use std::path::Path;

use bots::Opponent;
use games::tug_of_war::TugOfWar;

use crate::error::{Error, Result};
use crate::program::Program;

const MAX_ENTRANTS: usize = 64;
const MAX_COMMAND_CHARS: usize = 4000;

pub struct Entrant {
    /// As it was typed, with a number if it was typed before.
    pub name: String,
    pub(crate) bot: Bot,
}

pub(crate) enum Bot {
    /// A place in the opponent's levels.
    BuiltIn(usize),
    /// A program and its arguments.
    Command(Vec<String>),
}

impl Entrant {
    /// Fewer than two are joined by the built-in bots.
    pub fn all(typed: &[String]) -> Result<Vec<Self>> {
        if typed.len() > MAX_ENTRANTS {
            return Err(Error::TooManyEntrants { most: MAX_ENTRANTS });
        }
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
                bot: Bot::of(text)?,
            })
        };
        texts.iter().enumerate().map(entrant).collect()
    }
}

impl Bot {
    fn of(text: &str) -> Result<Self> {
        if let Some(level) = TugOfWar::LEVELS.iter().position(|level| level.id == text) {
            return Ok(Self::BuiltIn(level));
        }
        if text.chars().count() > MAX_COMMAND_CHARS {
            return Err(Error::LongCommand {
                most: MAX_COMMAND_CHARS,
            });
        }
        let words = words(text, cfg!(windows)).ok_or_else(|| Error::UnclosedQuote {
            command: text.to_owned(),
        })?;
        // A slip of the keyboard should not pass for a bot that loses every game.
        if let Err(cause) = Program::start(&words) {
            return Err(Error::CannotStart {
                command: text.to_owned(),
                cause,
                built_in: TugOfWar::LEVELS.iter().map(|level| level.id).collect(),
            });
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
