//! The puzzles that come with the program.

use std::sync::LazyLock;

use games::tetris::Setup;

use super::Puzzle;

macro_rules! texts {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("set/", $name, ".toml")))),*] };
}

impl Puzzle {
    /// With their names, in the order in which to learn from them.
    pub fn set() -> &'static [(&'static str, Self)] {
        static SET: LazyLock<Vec<(&str, Puzzle)>> = LazyLock::new(|| {
            let texts = texts![
                "first-rows",
                "under-the-roof",
                "either-way",
                "common-ground",
                "down-the-well",
                "plan-b",
                "the-row-waits",
                "mid-air",
                "blind-move",
                "mirror",
                "one-coin",
                "one-lands-first",
                "the-other-one",
                "best-odds"
            ];
            texts
                .map(|(name, text)| {
                    (
                        name,
                        Puzzle::parse(text).expect("the built-in puzzles are valid"),
                    )
                })
                .into()
        });
        &SET
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::set()
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, puzzle)| puzzle)
    }

    /// The place in the set of the puzzle that `setup` poses, whether or not it has draws in its script.
    pub fn in_set(setup: &Setup) -> Option<usize> {
        let challenge = setup.challenge()?;
        let is_it = |known: &Setup| {
            known.rules() == setup.rules()
                && known.start() == setup.start()
                && known.challenge() == Some(challenge)
        };
        Self::set()
            .iter()
            .position(|(_, puzzle)| is_it(&puzzle.setup))
    }
}
