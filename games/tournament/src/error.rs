//! Why a tournament cannot be played. A bot that misbehaves is no error: it forfeits.

use std::io;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("a tournament has at most {most} bots")]
    TooManyEntrants { most: usize },
    #[error("a --bot has at most {most} characters")]
    LongCommand { most: usize },
    #[error("--bot `{command}` has an unclosed quote")]
    UnclosedQuote { command: String },
    #[error(
        "--bot `{command}` cannot be started: {cause}. Give one of {}, or a command such as \"python3 bot.py\".",
        built_in.join(", ")
    )]
    CannotStart {
        command: String,
        cause: io::Error,
        built_in: Vec<&'static str>,
    },
    #[error("the tournament was cancelled")]
    Cancelled,
    #[error(transparent)]
    IllegalMove(#[from] games::Refused),
    #[error(transparent)]
    Unwritable(#[from] recorder::qtr::Unwritable),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
}
