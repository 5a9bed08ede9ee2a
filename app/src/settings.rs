//! What the app remembers from one run to the next.

mod variants;
mod writer;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use games::tetris::{Handling, Mode, Options, Rules, Version};
use serde::{Deserialize, Serialize};
use study::ChallengeCode;

pub(crate) use self::variants::Variants;
use self::variants::refusal;
pub(crate) use self::writer::SettingsWriter;
use play::Aids;
use play::sound::DEFAULT_VOLUME;
use play::tetris::Bindings;

const MAX_BYTES: usize = 1 << 20;
const MAX_RECENT: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    /// The latest first.
    pub(crate) recent: Vec<Recent>,
    /// The keys for free play. Each participant starts from the standard ones.
    pub(crate) bindings: Bindings,
    pub(crate) free_play: FreePlay,
    /// The versions whose "How it works" the player has been shown.
    pub(crate) explained: BTreeSet<Version>,
    /// The latest opponent, seat and settings for each game of turns, by its id.
    pub(crate) more_games: BTreeMap<String, serde_json::Value>,
    /// Where the first release kept the PIN. It is hashed and taken out of here at the next start.
    #[serde(rename = "pin", skip_serializing_if = "String::is_empty")]
    pub(crate) plain_pin: String,
    /// Whether the theme is dark. Until one is chosen it follows the system, where that says.
    pub(crate) dark: Option<bool>,
}

/// A study that has been open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recent {
    pub(crate) path: PathBuf,
    pub(crate) title: String,
}

/// The player's latest choice of game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct FreePlay {
    pub(crate) version: Version,
    pub(crate) handling: Handling,
    pub(crate) mode: Mode,
    pub(crate) age: u8,
    pub(crate) bag: bool,
    pub(crate) preview: u8,
    /// This and the next two are in ticks, and apply to standard handling only.
    pub(crate) repeat_delay: u8,
    pub(crate) repeat_interval: u8,
    pub(crate) soft_drop_interval: u8,
    pub(crate) variants: Variants,
    pub(crate) futures: bool,
    pub(crate) volume: u8,
}

impl Default for FreePlay {
    fn default() -> Self {
        let Options {
            version,
            handling,
            age,
            bag,
            preview,
            repeat_delay,
            repeat_interval,
            soft_drop_interval,
            ..
        } = *Rules::preset(Version::Classical, Handling::Standard);
        Self {
            version,
            handling,
            age,
            bag,
            preview,
            repeat_delay,
            repeat_interval,
            soft_drop_interval,
            variants: Variants::default(),
            mode: Mode::default(),
            futures: true,
            volume: DEFAULT_VOLUME,
        }
    }
}

impl FreePlay {
    pub(crate) const PREVIEWS: RangeInclusive<u8> = 1..=5;
    pub(crate) const DELAYS: RangeInclusive<u8> = 1..=20;
    pub(crate) const INTERVALS: RangeInclusive<u8> = 1..=10;

    pub(crate) fn aids(&self) -> Aids {
        Aids {
            futures: self.futures,
            ..Aids::ALL
        }
    }

    /// The rules that a challenge's code names, with the speed of the player's own keys.
    pub(crate) fn rules_for(&self, code: ChallengeCode) -> Rules {
        let own = Self {
            version: code.rules().version,
            handling: code.rules().handling,
            repeat_delay: self.repeat_delay,
            repeat_interval: self.repeat_interval,
            soft_drop_interval: self.soft_drop_interval,
            ..Self::default()
        };
        own.rules()
    }

    /// The usual rules stand in for a choice that cannot work.
    pub(crate) fn rules(&self) -> Rules {
        self.checked_rules()
            .unwrap_or_else(|_| Rules::preset(self.version, self.handling))
    }

    /// What does not apply to the chosen version or handling is left out, but kept for another time.
    pub(crate) fn checked_rules(&self) -> Result<Rules, String> {
        let within =
            |value: u8, range: RangeInclusive<u8>| value.clamp(*range.start(), *range.end());
        let preset = Rules::preset(self.version, self.handling);
        let pieces = self.variants.pieces()?;
        let chosen = preset.with(|options| {
            options.bag = self.bag;
            options.preview = within(self.preview, Self::PREVIEWS);
            if self.version.has_ages() {
                options.age = within(self.age, Rules::AGES);
            }
            if self.handling == Handling::Standard {
                options.repeat_delay = within(self.repeat_delay, Self::DELAYS);
                options.repeat_interval = within(self.repeat_interval, Self::INTERVALS);
                options.soft_drop_interval = within(self.soft_drop_interval, Self::INTERVALS);
            }
            self.variants.apply(options, pieces);
        });
        chosen.map_err(|error| refusal(&error))
    }
}

impl Settings {
    /// The defaults stand in for a file that is missing or unreadable: nothing in it is worth refusing to start.
    pub(crate) fn load(path: &Path) -> Self {
        let bytes = store::files::read(path, MAX_BYTES).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    fn save(&self, path: &Path) -> anyhow::Result<()> {
        Ok(store::files::replace(
            path,
            &serde_json::to_vec_pretty(self)?,
        )?)
    }

    /// Puts a study at the top of the recent ones.
    pub(crate) fn remember(&mut self, path: &Path, title: &str) {
        // JSON cannot hold a path that is not Unicode.
        let Some(path) = std::path::absolute(path)
            .ok()
            .filter(|path| path.to_str().is_some())
        else {
            return;
        };
        self.recent.retain(|recent| recent.path != path);
        self.recent.insert(
            0,
            Recent {
                path,
                title: title.to_owned(),
            },
        );
        self.recent.truncate(MAX_RECENT);
    }
}
