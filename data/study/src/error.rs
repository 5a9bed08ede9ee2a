//! What a study refuses, in words that say what to do.

use crate::{Cancelled, Id, NextVisit, ParticipantCode};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("{0}")]
    Invitation(String),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error("participant {0} has withdrawn")]
    Withdrawn(ParticipantCode),
    #[error("no participant has the code {0}. `qtetris status` lists the codes.")]
    UnknownCode(ParticipantCode),
    #[error(
        "{people} people have the code {code}: sessions {sessions}. Give a session's id in place of the code, or rename one."
    )]
    AmbiguousCode {
        code: ParticipantCode,
        people: usize,
        sessions: String,
    },
    #[error(
        "the code {0} was given out before, to someone who was renamed or whom a restore took out. Choose another."
    )]
    CodeWasIssued(ParticipantCode),
    #[error(
        "nobody has the code {asked} now. The participant who had it is {now}: give that code."
    )]
    Renamed {
        asked: ParticipantCode,
        now: ParticipantCode,
    },
    #[error(
        "{people} people have or had the code {code}: {sessions}. Give the session's id of the one who asks to withdraw."
    )]
    AmbiguousWithdrawal {
        code: ParticipantCode,
        people: usize,
        sessions: String,
    },
    #[error("these two are one participant already")]
    JoinedAlready,
    #[error("a simulated participant cannot be joined with a real one. Rename one of them.")]
    JoinOfSimulated,
    #[error("there is no import to undo")]
    NoImport,
    #[error("no import that can be undone has the id `{0}`. `qtetris log` lists the imports.")]
    UnknownImport(String),
    #[error("the code {0} is in use. Choose another.")]
    CodeInUse(ParticipantCode),
    #[error("the code {0} belonged to someone who withdrew. Choose another.")]
    CodeOfWithdrawn(ParticipantCode),
    #[error(
        "someone refused consent under the code {0} in an imported survey. Choose another code."
    )]
    CodeOfRefusal(ParticipantCode),
    #[error("someone with the code {code} has withdrawn, and another session has it too. To erase that one as well, give its id, {}, in place of the code.", session.short())]
    WithdrawnNamesake { code: ParticipantCode, session: Id },
    #[error("participant {0} was imported. Use another code for a new person.")]
    WasImported(ParticipantCode),
    #[error("participant {code} has {state}. Use another code for a new person.")]
    CannotResume {
        code: ParticipantCode,
        state: String,
    },
    #[error("participant {0} is not at the debrief")]
    NotAtDebrief(ParticipantCode),
    #[error("there is no question `{name}`. Those with answers to share are: {}.", if known.is_empty() { "none".to_owned() } else { known.join(", ") })]
    UnknownQuestion { name: String, known: Vec<String> },
    #[error("`{0}` is not shared at all, as the protocol does not mark it as safe to share")]
    NotMarkedSafe(String),
    #[error("`{0}` has no choices or numbers about the person to coarsen")]
    NoBackgroundAnswers(String),
    #[error(
        "the answers to `{id}` cannot be merged into fewer bands of at least {least} people. Drop the question instead."
    )]
    NoBands { id: String, least: usize },
    #[error("participant {code} is due for visit {} from {} to {}", visit.number, visit.opens, visit.closes)]
    OutsideWindow {
        code: ParticipantCode,
        visit: NextVisit,
    },
    #[error(
        "the study's main language is {0}, and its results stay in it. Add a translation instead."
    )]
    MainLanguage(String),
    #[error("this is no PNG or JPEG picture, or it is damaged or too large")]
    NotAPicture,
    #[error("this is no scale's file: {0}")]
    NotAScale(String),
    #[error("the scale cannot be added, because {0}")]
    ScaleDoesNotFit(String),
    #[error("mend the protocol's mistake first")]
    MistakeFirst,
    #[error("no game is due")]
    NoGameDue,
    #[error("the game that is due is not {0}")]
    OtherGameDue(&'static str),
    #[error("the saved game is damaged ({0}). Repeat or skip it.")]
    SavedGameDamaged(recorder::Mismatch),
    #[error("{0} is not being asked")]
    NotAsked(String),
    #[error("{answer} is not an answer to {item}")]
    NotAnAnswer { answer: String, item: String },
    #[error("participant {code}: {obstacle}")]
    MarkDoesNotFit {
        code: ParticipantCode,
        obstacle: &'static str,
    },
    #[error("a note needs a text")]
    EmptyNote,
    #[error("give a reason")]
    NoReason,
    #[error("a reason or a note has at most {0} characters")]
    ReasonTooLong(usize),
    #[error("a note has 1 to {0} characters")]
    NoteLength(usize),
    #[error("a theme's name has 1 to {0} printable characters")]
    ThemeName(usize),
    #[error("participant {code} wrote no answer to `{item}`")]
    NothingToTag { code: ParticipantCode, item: String },
    #[error("no answer to `{item}` has the theme “{theme}”")]
    UnknownTheme { item: String, theme: String },
    #[error("a station's name is 1 to {0} characters")]
    StationName(usize),
    #[error("there is a station called {0} already. Choose another name.")]
    StationNameTaken(String),
    #[error("no letter is left for a prefix. Give the station one.")]
    NoPrefixLeft,
    #[error("a prefix is 1 to {0} letters, digits or hyphens, such as B or LAB2-")]
    Prefix(usize),
    #[error("station {station} has the prefix {prefix} already. Choose another.")]
    PrefixTaken { station: String, prefix: String },
    #[error("{0}")]
    NotAReplay(String),
    #[error("game {} cannot be saved: {why}", game.short())]
    NotSaveable { game: Id, why: String },
    #[error("this is a game of {is}, not of {wanted}")]
    OtherGame {
        is: &'static str,
        wanted: &'static str,
    },
    #[error("no keys were found for the placement of round {round}")]
    NoKeys { round: u32 },
    #[error(transparent)]
    Input(#[from] games::Refused),
    #[error("this puzzle has no goal")]
    NoGoal,
    #[error("this game is no puzzle")]
    NoPuzzle,
    #[error("this puzzle is too large to review")]
    TooLargeToReview,
}
