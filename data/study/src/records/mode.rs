//! Where someone took part, and what a server noticed of their play.

use std::collections::BTreeSet;

use super::{GameRecord, Origin, Session};

/// The detail of the log's entry for a session that began by link.
pub(crate) const BY_LINK: &str = "by link";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    Lab,
    Browser,
    /// Some games in each.
    Both,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Lab, Self::Browser, Self::Both];

    pub fn id(self) -> &'static str {
        match self {
            Self::Lab => "lab",
            Self::Browser => "browser",
            Self::Both => "both",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Lab => "In the lab",
            Self::Browser => "In a browser",
            Self::Both => "In both",
        }
    }

    pub(super) fn of(is_by_link: bool) -> Self {
        if is_by_link { Self::Browser } else { Self::Lab }
    }
}

/// Why a game from a browser may not be a person's honest play. It counts until someone excludes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flag {
    TooFast,
    TooRegular,
    Slowed,
    OtherOpponent,
}

impl Flag {
    pub const ALL: [Self; 4] = [
        Self::TooFast,
        Self::TooRegular,
        Self::Slowed,
        Self::OtherOpponent,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::TooFast => "too_fast",
            Self::TooRegular => "too_regular",
            Self::Slowed => "slowed",
            Self::OtherOpponent => "other_opponent",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::TooFast => "keys came faster than a person presses them",
            Self::TooRegular => "keys came more evenly than a person presses them",
            Self::Slowed => "the game ran slower than the server’s clock",
            Self::OtherOpponent => "the computer’s moves were not its own",
        }
    }

    pub(super) fn named(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|flag| flag.id() == id)
    }
}

impl Session {
    pub fn is_by_link(&self) -> bool {
        self.began_in == Some(Mode::Browser)
    }

    /// Each flag that any of their games has.
    pub fn flags(&self) -> BTreeSet<Flag> {
        self.games
            .iter()
            .flat_map(|game| &game.flags)
            .copied()
            .collect()
    }

    /// Their state, as someone who is to pay them needs it.
    pub fn standing(&self) -> String {
        let state = if self.is_idle {
            "Idle"
        } else {
            self.state.label()
        };
        format!(
            "{state}{}",
            if self.flags().is_empty() {
                ""
            } else {
                ", flagged"
            }
        )
    }

    /// Where their games were played, or else where they began. `None` unless they are real and took part here.
    pub fn mode(&self) -> Option<Mode> {
        let began_in = self.began_in.filter(|_| self.origin == Origin::Played)?;
        let of_games = self.games.iter().filter_map(|game| self.mode_of(game));
        let of_games = of_games.reduce(|all, next| if all == next { all } else { Mode::Both });
        Some(of_games.unwrap_or(began_in))
    }

    /// Where one of their games was begun.
    pub fn mode_of(&self, game: &GameRecord) -> Option<Mode> {
        let is_known =
            self.began_in.is_some() && self.origin == Origin::Played && game.played.is_some();
        is_known.then_some(Mode::of(game.is_by_link))
    }
}
