//! What a page's canvas is to show.

use std::collections::BTreeMap;

use games::tetris::{Key, Setup};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scene {
    pub content: Content,
    /// Those that are not the English ones.
    pub words: BTreeMap<String, String>,
    pub shows_futures: bool,
    pub has_sound: bool,
}

/// A recording is a `.qtr` file in Base64.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Content {
    /// It goes on from the end of its recording.
    Game {
        title: String,
        recording: String,
        keys: BTreeMap<Key, Vec<String>>,
        /// Of a game of turns, in paragraphs.
        rules: Vec<String>,
    },
    Replay {
        title: String,
        recording: String,
    },
    /// A briefing's loop.
    Illustration(Box<Setup>),
}
