//! What is known of one participant.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use recorder::EndReason;

use super::{Assignment, DoneStep, GameRecord, Mode, Shown, ToldApart, with_primers};
use crate::protocol::Answer;
use crate::{Id, ParticipantCode, Protocol, Time};

/// Where a participant's data came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Played,
    Imported,
    Simulated,
}

impl Origin {
    pub const ALL: [Self; 3] = [Self::Played, Self::Imported, Self::Simulated];

    pub fn id(self) -> &'static str {
        match self {
            Self::Played => "played",
            Self::Imported => "imported",
            Self::Simulated => "simulated",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SessionState {
    Finished,
    InProgress,
    /// A visit is done, and another is to come.
    Waiting,
    /// The participant walked out.
    Abandoned,
    NoShow,
    /// The participant did not consent.
    Declined,
    /// The study is not for them. None of their answers is kept.
    ScreenedOut,
}

impl SessionState {
    pub const ALL: [Self; 7] = [
        Self::Finished,
        Self::InProgress,
        Self::Waiting,
        Self::Abandoned,
        Self::NoShow,
        Self::Declined,
        Self::ScreenedOut,
    ];

    /// Whether the person is expected to go on.
    pub fn is_under_way(self) -> bool {
        matches!(self, Self::InProgress | Self::Waiting)
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Finished => "finished",
            Self::InProgress => "in_progress",
            Self::Abandoned => "abandoned",
            Self::NoShow => "no_show",
            Self::Declined => "declined",
            Self::Waiting => "between_visits",
            Self::ScreenedOut => "screened_out",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Finished => "Finished",
            Self::InProgress => "In progress",
            Self::Abandoned => "Abandoned",
            Self::NoShow => "No-show",
            Self::Declined => "Declined",
            Self::Waiting => "Between visits",
            Self::ScreenedOut => "Screened out",
        }
    }
}

/// Why it is not known who a session is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    /// Another record has the code, and the two cannot be joined unasked.
    SharedCode,
    WithdrawnCode,
    /// An import has a refusal of consent under a code that it has or had.
    RefusedCode,
    /// Someone else had the code until they were renamed.
    FormerCode,
    /// A merge of format 1 made it from two copies that differed.
    Spliced,
}

impl Hold {
    /// How every label begins.
    pub const PREFIX: &str = "Held back";

    pub fn label(self) -> &'static str {
        match self {
            Self::SharedCode => "Held back: another record has the code",
            Self::WithdrawnCode => "Held back: someone with the code withdrew",
            Self::RefusedCode => "Held back: someone with the code refused consent",
            Self::FormerCode => "Held back: someone else had the code",
            Self::Spliced => "Held back: merged from copies that differed",
        }
    }
}

/// One participant, over all of their visits.
#[derive(Clone, Debug, PartialEq)]
pub struct Session {
    pub id: Id,
    pub code: ParticipantCode,
    pub origin: Origin,
    pub station: Id,
    pub revision: Id,
    pub started_at: Time,
    /// The version of the consent text that was agreed to.
    pub consent_version: Option<String>,
    /// Given at consent. An imported participant has none.
    pub assignment: Option<Assignment>,
    /// Its id. It is given after the pages that everyone has at the start.
    pub arm: Option<String>,
    /// Its tag, where that is known.
    pub language: Option<String>,
    /// Those that are done.
    pub steps: Vec<DoneStep>,
    /// How long the step after those has been on screen so far.
    pub ms_on_step: u32,
    pub finished_at: Option<Time>,
    pub state: SessionState,
    pub pilot: bool,
    /// The reason, if the session is excluded.
    pub excluded: Option<String>,
    /// Whether that is by a rule of its protocol, and by no facilitator.
    pub is_excluded_by_rule: bool,
    /// Whether a visit began before or after its days.
    pub came_outside_window: bool,
    /// The latest visit that it has come to the end of, if another was to follow.
    pub ended_visit: u32,
    /// While this is set, the session does not count.
    pub held_back: Option<Hold>,
    /// The imported records that are part of it.
    pub records: Vec<Id>,
    /// Of a played session, the items whose answers were imported.
    pub imported_items: BTreeSet<String>,
    /// The session that this one began as, if that went on differently in two copies of the study.
    pub fork_of: Option<Id>,
    /// The session that counts in its place, if the same person played both.
    pub duplicate_of: Option<Id>,
    pub told_apart: ToldApart,
    /// Imported values that a merge of format 1 dropped for others, each with its field.
    pub dropped: Vec<String>,
    /// Whether someone has looked into its warnings, with no play and no dropped value since.
    pub checked: bool,
    pub preferences: Preferences,
    /// By item id. A study that has been read has the scores of the scales here too.
    pub answers: BTreeMap<String, Answer>,
    /// By position, practice first, then by attempt.
    pub games: Vec<GameRecord>,
    /// Whether it went through the session flow. The origin does not tell, since simulated people can be imported too.
    pub was_started: bool,
    /// `None` for someone who was imported, and in shared data where it would single people out.
    pub began_in: Option<Mode>,
    /// Whether a server gave it up as abandoned. It then holds no arm, until the person comes back.
    pub is_idle: bool,
}

/// What a participant has set for themselves, as the latest log entry of each kind has it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preferences {
    pub keys: Option<String>,
    pub text_size: Option<String>,
}

impl Session {
    /// A session that has just begun.
    pub fn new(
        id: Id,
        code: ParticipantCode,
        origin: Origin,
        station: Id,
        revision: Id,
        started_at: Time,
    ) -> Self {
        Self {
            id,
            code,
            origin,
            station,
            revision,
            started_at,
            consent_version: None,
            assignment: None,
            arm: None,
            language: None,
            steps: Vec::new(),
            ms_on_step: 0,
            finished_at: None,
            state: SessionState::InProgress,
            pilot: false,
            excluded: None,
            is_excluded_by_rule: false,
            came_outside_window: false,
            ended_visit: 0,
            held_back: None,
            records: Vec::new(),
            imported_items: BTreeSet::new(),
            fork_of: None,
            duplicate_of: None,
            told_apart: ToldApart::default(),
            dropped: Vec::new(),
            checked: false,
            preferences: Preferences::default(),
            answers: BTreeMap::new(),
            games: Vec::new(),
            was_started: false,
            began_in: None,
            is_idle: false,
        }
    }

    /// Whether the person joined the study, here or wherever their data was collected.
    pub fn has_consented(&self) -> bool {
        self.assignment.is_some() || self.finished_at.is_some()
    }

    /// Whether the session is finished and no pilot, and neither excluded nor held back.
    pub fn counts(&self) -> bool {
        self.state == SessionState::Finished && !self.is_set_aside()
    }

    /// Whether the person consented and did not finish, and would count otherwise.
    pub fn is_dropout(&self) -> bool {
        let has_begun = match self.state {
            SessionState::Abandoned | SessionState::InProgress | SessionState::Waiting => {
                self.assignment.is_some()
            }
            SessionState::NoShow => self.arm.is_some(),
            SessionState::Finished | SessionState::Declined | SessionState::ScreenedOut => false,
        };
        has_begun && !self.is_set_aside()
    }

    fn is_set_aside(&self) -> bool {
        self.pilot || self.excluded.is_some() || self.held_back.is_some()
    }

    /// Whether it is made of imported records alone.
    pub fn is_imported(&self) -> bool {
        self.origin != Origin::Played && !self.was_started
    }

    /// The id of the played session or imported record that its others are joined to.
    pub fn first_record(&self) -> Id {
        self.records
            .first()
            .copied()
            .filter(|_| self.is_imported())
            .unwrap_or(self.id)
    }

    /// Such as `3fa85f64 (imported 2025-03-20 14:05)`, to tell it from another with its code.
    pub fn described(&self) -> String {
        let began = if self.is_imported() {
            "imported"
        } else {
            "began"
        };
        format!("{} ({began} {})", self.id.short(), self.started_at.local())
    }

    /// Which of its condition's games `game` is, from 1, if there are several.
    pub fn game_number(&self, protocol: &Protocol, game: &GameRecord) -> Option<u32> {
        protocol
            .condition(&game.condition)
            .filter(|condition| condition.games > 1 && !game.practice)?;
        game.position
            .checked_sub(games_before(protocol, Some(self), &game.condition))
    }

    /// The conditions that are no primers, as indices in the order of play. Someone who was imported has none.
    pub fn order(&self, protocol: &Protocol) -> Option<Vec<usize>> {
        Some(
            self.assignment?
                .order(protocol, self.arm_or_first(protocol)),
        )
    }

    /// Until someone has an arm, the first stands in for it. The steps up to then are the same in all.
    pub(crate) fn arm_or_first<'a>(&'a self, protocol: &'a Protocol) -> Option<&'a str> {
        self.arm.as_deref().or(protocol.arm_ids().next().flatten())
    }

    /// The place of an item on its page, from 1, and how it was shown, if anything there was in a random order.
    pub fn shown(&self, item: &str) -> Option<(usize, &Shown)> {
        let mut places = self.steps.iter().flat_map(|step| (1..).zip(&step.shown));
        places.find(|(_, shown)| shown.item == item)
    }

    /// The latest attempt at one game.
    pub fn last_attempt(&self, position: u32, practice: bool) -> Option<&GameRecord> {
        let attempts = self
            .games
            .iter()
            .filter(|game| (game.position, game.practice) == (position, practice));
        // Two copies of a study can each begin the same attempt. Then the first that was played to its end stands.
        let is_complete = |game: &GameRecord| game.progress.end.is_some_and(EndReason::is_complete);
        attempts.max_by_key(|game| {
            (
                game.attempt,
                is_complete(game),
                Reverse(game.started_at),
                game.id,
            )
        })
    }

    /// Whether one attempt at a game was begun on two copies of the study.
    pub(super) fn has_twin_games(&self) -> bool {
        let slot = |game: &GameRecord| {
            game.played
                .is_some()
                .then_some((game.position, game.practice, game.attempt))
        };
        self.games
            .windows(2)
            .any(|pair| slot(&pair[0]).is_some() && slot(&pair[0]) == slot(&pair[1]))
    }

    /// Whether a game is under way, or its repeat has been asked for and not begun.
    pub(crate) fn has_open_game(&self, position: u32, practice: bool) -> bool {
        self.last_attempt(position, practice)
            .is_some_and(|game| game.superseded || game.is_unfinished())
    }

    /// Whether there is anything left for the participant to do.
    pub fn can_resume(&self) -> bool {
        match self.state {
            // They took part elsewhere, or were invented there.
            _ if self.is_imported() => false,
            SessionState::Finished => self.has_game_to_repeat(),
            SessionState::InProgress
            | SessionState::Waiting
            | SessionState::Abandoned
            | SessionState::NoShow => true,
            SessionState::Declined | SessionState::ScreenedOut => false,
        }
    }

    /// Of someone who has come to the end of a visit.
    pub fn has_game_to_repeat(&self) -> bool {
        self.games
            .iter()
            .any(|game| self.has_open_game(game.position, game.practice))
    }

    /// Whether the person was here and has nothing left to do, so that their last page can be shown again.
    pub fn can_see_debrief(&self) -> bool {
        self.origin == Origin::Played && self.state == SessionState::Finished && !self.can_resume()
    }
}

/// How many counted games come before those of `condition`. Someone who was imported has no order, and their games are
/// filed in the protocol's.
pub fn games_before(protocol: &Protocol, session: Option<&Session>, condition: &str) -> u32 {
    let played = session.and_then(|it| {
        Some(with_primers(
            protocol,
            it.arm.as_deref(),
            &it.order(protocol)?,
        ))
    });
    let all = played.unwrap_or_else(|| {
        let written: Vec<_> = protocol.compared().map(|(index, _)| index).collect();
        with_primers(protocol, None, &written)
    });
    all.into_iter()
        .map(|index| &protocol.conditions[index])
        .take_while(|it| it.id != condition)
        .map(|it| it.games)
        .sum()
}
