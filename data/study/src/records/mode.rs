//! Where someone took part, and what a server noticed of their play.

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
