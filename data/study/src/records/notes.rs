//! Notes pinned to moments of a game.

use games::Tick;
use recorder::qtr::MAX_NOTE_CHARS;

use crate::text::printable;
use crate::{Error, Id, Result};

#[derive(Clone, Debug, PartialEq, Eq)]

pub struct Note {
    pub id: Id,
    pub game: Id,
    pub tick: Tick,
    pub text: String,
}

impl Note {
    pub const MAX_CHARS: usize = MAX_NOTE_CHARS;

    pub fn new(game: Id, tick: Tick, text: &str) -> Result<Self> {
        let text = printable(text);
        if !(1..=Self::MAX_CHARS).contains(&text.chars().count()) {
            return Err(Error::NoteLength(Self::MAX_CHARS));
        }
        Ok(Self {
            id: Id::fresh(),
            game,
            tick,
            text,
        })
    }
}
