//! The audit log. Marks are appended entries too, so they can be undone, and two logs merge as a union.

use crate::{Id, Stamps, Time};

macro_rules! actions {
    ($($name:ident $id:literal $label:literal,)*) => {
        /// What a log entry records.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Action {
            $(#[doc = $label] $name,)*
        }

        impl Action {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// The name in files.
            pub fn id(self) -> &'static str {
                match self {
                    $(Self::$name => $id,)*
                }
            }

            pub fn label(self) -> &'static str {
                match self {
                    $(Self::$name => $label,)*
                }
            }
        }
    };
}

actions! {
    Create "create" "Study created",
    Revise "revise" "Protocol revised",
    Start "start" "Session started",
    Consent "consent" "Consent given",
    Decline "decline" "Consent declined",
    ScreenOut "screen_out" "Screened out",
    EndVisit "end_visit" "Visit finished",
    OutsideWindow "outside_window" "Visit begun outside its days",
    Resume "resume" "Session resumed",
    Leave "leave" "Session left unfinished",
    Idle "idle" "Given up as idle",
    Flag "flag" "Play flagged",
    Finish "finish" "Session finished",
    Debrief "debrief" "Debrief shown again",
    Keys "keys" "Keys changed",
    TextSize "text_size" "Text size changed",
    Stop "stop" "Game ended early",
    Skip "skip" "Game skipped",
    Repeat "repeat" "Game to be repeated",
    Pilot "pilot" "Marked as a pilot",
    NotPilot "not_pilot" "No longer a pilot",
    Abandon "abandon" "Marked as abandoned",
    NoShow "no_show" "Marked as a no-show",
    Reopen "reopen" "Session reopened",
    Exclude "exclude" "Excluded",
    Include "include" "Included again",
    Check "check" "Warnings checked",
    Uncheck "uncheck" "Warnings shown again",
    Copy "copy" "Copy written",
    Import "import" "Data imported",
    Replace "replace" "Imported value replaced",
    UndoImport "undo_import" "Import undone",
    Export "export" "Data exported",
    Report "report" "Report written",
    Restore "restore" "Backup restored",
    Station "station" "Station added",
    Merge "merge" "Merged from",
    Conflict "conflict" "Imported value dropped",
    Rename "rename" "Renamed from",
    Keep "keep" "Keeps the code",
    Join "join" "Joined with",
    Duplicate "duplicate" "Set aside for the same person’s session",
    Withdraw "withdraw" "A participant withdrew",
    Tag "tag" "Answer tagged",
    Untag "untag" "Tag removed",
    Note "note" "Note",
    Pin "pin" "Note pinned to a game",
    Unpin "unpin" "Pinned note removed",
    Simulate "simulate" "Simulated participants added",
}

impl Action {
    /// Whether a facilitator does it by hand, so that only a backup would bring it back.
    pub fn is_a_mark(self) -> bool {
        matches!(
            self,
            Self::Pilot
                | Self::NotPilot
                | Self::Abandon
                | Self::NoShow
                | Self::Reopen
                | Self::Exclude
                | Self::Include
                | Self::Repeat
                | Self::Check
                | Self::Uncheck
                | Self::Note
                | Self::Tag
                | Self::Untag
                | Self::Pin
                | Self::Unpin
        )
    }

    /// Whether the entry's detail is the path of another file with the study's data in it.
    pub fn names_a_file(self) -> bool {
        matches!(
            self,
            Self::Copy | Self::Export | Self::Report | Self::Station | Self::Merge
        )
    }
}

/// One line of the audit log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub id: Id,
    pub at: Time,
    /// Where it was made; filled in when it is stored.
    pub station: Option<Id>,
    pub action: Action,
    pub session: Option<Id>,
    pub game: Option<Id>,
    /// A reason, a note or a path. It names a person only if `session` is set, so that it is erased with them.
    pub detail: String,
}

impl Entry {
    pub const MAX_DETAIL_CHARS: usize = 10_000;

    /// An entry about the study as a whole, made now.
    pub fn new(action: Action, detail: impl Into<String>) -> Self {
        Self::stamped(&mut Stamps::Real, action, detail)
    }

    pub(crate) fn stamped(stamps: &mut Stamps, action: Action, detail: impl Into<String>) -> Self {
        Self {
            id: stamps.id(),
            at: stamps.now(),
            station: None,
            action,
            session: None,
            game: None,
            detail: detail.into(),
        }
    }

    /// The same entry, about one session and perhaps one of its games.
    #[must_use]
    pub fn about(self, session: Id, game: Option<Id>) -> Self {
        Self {
            session: Some(session),
            game,
            ..self
        }
    }
}
