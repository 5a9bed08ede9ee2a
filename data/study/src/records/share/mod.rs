//! A study with nothing left that names a person, for `report --share` and `export --share` alike.
//!
//! Studies, sessions and games are rebuilt field by field, so a new field does not compile until it is dealt with here.

mod answers;
mod bands;
mod order;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use self::answers::SharedAnswers;
use super::{
    Action, Assignment, Disclosure, DoneStep, Entry, GameRecord, Origin, Revision, Session,
    Sharing, Shown, Station, Study, Withdrawal,
};
use crate::protocol::{Answer, Consent, Page, Words};
use crate::{Id, ParticipantCode, Protocol, Result, Start, Time};

/// Stands for every date.
const NEVER: Time = Time(chrono::DateTime::UNIX_EPOCH);

/// A de-identified study, and the way back to its recordings.
#[derive(Clone, Debug)]
pub struct Shared {
    pub study: Study,
    stored: BTreeMap<Id, Id>,
}

impl Shared {
    /// The id under which the store has a game of [`Shared::study`]. It must not be written out.
    pub fn stored_game(&self, game: Id) -> Id {
        self.stored.get(&game).copied().unwrap_or(game)
    }
}

impl Study {
    /// What [`Study::share`] would give away, without the work of making it.
    pub fn preview_sharing(&self, sharing: &Sharing) -> Result<Disclosure> {
        Ok(SharedAnswers::new(self, &self.sessions_to_share(), sharing)?.disclosure)
    }

    /// The people who are analysed, under fresh codes. It has no dates, notes, reasons, free text, stations or contact
    /// details, and no number that the protocol does not mark as safe.
    ///
    /// People are ordered, and so numbered, by a hash of what is left of them. The order therefore tells nothing that
    /// the shared data does not, and there is no secret to keep.
    pub fn share(&self, sharing: &Sharing) -> Result<Shared> {
        let sessions = self.sessions_to_share();
        let answers = SharedAnswers::new(self, &sessions, sharing)?;
        let station = Station {
            id: Id::numbered(0),
            name: String::new(),
            prefix: String::new(),
            first_row: 0,
        };
        let codes = self.fresh_codes(sessions.len());
        let hides_languages = has_rare(&sessions, |it| it.language.clone());
        let hides_modes = has_rare(&sessions, Session::mode);
        let mut people: Vec<_> = sessions
            .into_iter()
            .zip(answers.by_person())
            .map(|(old, answers)| {
                let mut session = self.stripped(old, &codes[0], answers);
                session.language.take_if(|_| hides_languages);
                if hides_modes {
                    forget_mode(&mut session);
                }
                (session, old)
            })
            .collect();
        // The sort is stable, so without the random id those who are alike would stay in the order in which they came.
        people.sort_by_cached_key(|(session, old)| (order::key(session), old.id));

        let mut stored = BTreeMap::new();
        for (index, ((session, old), code)) in people.iter_mut().zip(codes).enumerate() {
            session.id = Id::numbered(index + 1);
            session.code = code;
            for (game, old) in session.games.iter_mut().zip(&old.games) {
                game.id = Id::numbered(stored.len() + 1);
                game.session = Some(session.id);
                stored.insert(game.id, old.id);
            }
        }
        let revisions = self.revisions.iter().enumerate().map(|(index, revision)| {
            let mut protocol = self.without_prose(&revision.protocol);
            answers.describe_bands(&mut protocol);
            Revision {
                id: Id::numbered(index),
                number: revision.number,
                label: revision.label.clone(),
                created_at: NEVER,
                protocol: Arc::new(protocol),
            }
        });
        let withdrawal = Withdrawal {
            session: Id::numbered(0),
            code_hash: String::new(),
            at: NEVER,
        };
        // Only these entries are kept: the program wrote them, and they say how the simulated people were made.
        let simulations = self
            .log
            .iter()
            .filter(|entry| entry.action == Action::Simulate && self.is_simulated());
        let log = simulations.map(|entry| Entry {
            id: Id::numbered(0),
            at: NEVER,
            station: None,
            ..entry.clone()
        });

        let study = Self {
            id: Id::numbered(0),
            shared: true,
            disclosure: answers.disclosure.clone(),
            stations: vec![station.clone()],
            station,
            revisions: revisions.collect(),
            sessions: people.into_iter().map(|(session, _)| session).collect(),
            withdrawals: vec![withdrawal; self.withdrawals.len()],
            withdrawal_unfinished: false,
            retired: super::RetiredCodes {
                study: Id::numbered(0),
                withdrawn: BTreeSet::new(),
                lost: BTreeSet::new(),
                refused: BTreeSet::new(),
            },
            imports: BTreeSet::new(),
            notes: Vec::new(),
            log: log.collect(),
        };
        Ok(Shared { study, stored })
    }

    fn sessions_to_share(&self) -> Vec<&Session> {
        let is_simulated = self.is_simulated();
        // The arms are compared as they were assigned, so that result needs their dropouts.
        let is_analysed = |it: &&Session| it.counts() || it.arm.is_some() && it.is_dropout();
        self.sessions
            .iter()
            .filter(is_analysed)
            .filter(|session| (session.origin == Origin::Simulated) == is_simulated)
            .collect()
    }

    /// `X001` and on, with more `X`s if that is anyone's real code.
    fn fresh_codes(&self, count: usize) -> Vec<ParticipantCode> {
        let taken: BTreeSet<_> = self
            .sessions
            .iter()
            .map(|session| session.code.key())
            .collect();
        let digits = count.to_string().len().max(3);
        let codes = |letters| -> Vec<_> {
            let code = |number| {
                ParticipantCode::generated(format!("{}{number:0digits$}", "X".repeat(letters)))
            };
            (1..=count).map(code).collect()
        };
        (1..)
            .map(codes)
            .find(|codes| codes.iter().all(|code| !taken.contains(&code.key())))
            .unwrap_or_default()
    }

    fn stripped(
        &self,
        session: &Session,
        code: &ParticipantCode,
        answers: BTreeMap<String, Answer>,
    ) -> Session {
        let revision = self
            .revisions
            .iter()
            .position(|revision| revision.id == self.revision_of(session).id);

        Session {
            preferences: super::Preferences::default(),
            id: Id::numbered(0),
            code: code.clone(),
            origin: session.origin,
            station: Id::numbered(0),
            revision: Id::numbered(revision.unwrap_or(0)),
            started_at: NEVER,
            consent_version: session
                .consent_version
                .as_deref()
                .map(|version| self.consent_number(version)),
            assignment: session.assignment.map(|assignment| Assignment {
                row: assignment.row,
                rotation: 0,
                block_end: 0,
            }),
            arm: session.arm.clone(),
            language: session.language.clone(),
            steps: session
                .steps
                .iter()
                .map(|step| DoneStep {
                    at: NEVER,
                    shown: answers_shown(step, &answers),
                    ..step.clone()
                })
                .collect(),
            ms_on_step: 0,
            finished_at: session.finished_at.map(|_| NEVER),
            state: session.state,
            pilot: session.pilot,
            excluded: session.excluded.as_ref().map(|_| String::new()),
            is_excluded_by_rule: session.is_excluded_by_rule,
            came_outside_window: session.came_outside_window,
            ended_visit: session.ended_visit,
            held_back: session.held_back,
            records: Vec::new(),
            imported_items: BTreeSet::new(),
            fork_of: None,
            duplicate_of: None,
            told_apart: super::ToldApart::default(),
            dropped: Vec::new(),
            checked: false,
            answers,
            games: session.games.iter().map(stripped_game).collect(),
            was_started: session.was_started,
            began_in: session.began_in,
            is_idle: session.is_idle,
        }
    }

    /// A consent's version is often a date, so it becomes the number of the first revision that had it.
    fn consent_number(&self, version: &str) -> String {
        let has_it = |revision: &&Revision| {
            revision
                .protocol
                .consent
                .as_ref()
                .is_some_and(|it| it.version == version)
        };
        self.revisions
            .iter()
            .find(has_it)
            .map(|revision| revision.label.clone())
            .unwrap_or_default()
    }

    /// Keeps the design and the questions. The pages around them are where names, rooms and addresses stand.
    fn without_prose(&self, protocol: &Protocol) -> Protocol {
        let mut protocol = protocol.clone();
        protocol.text.clear();
        protocol.contact.clear();
        protocol.words = Words::default();
        protocol.participant_title.clear();
        protocol.translations.clear();
        protocol.debrief = Page {
            title: String::new(),
            text: String::new(),
        };
        if let Some(consent) = &mut protocol.consent {
            let version = self.consent_number(&consent.version);
            *consent = Consent {
                version,
                title: String::new(),
                text: String::new(),
            };
        }
        if let Some(breaks) = &mut protocol.breaks {
            breaks.title.clear();
            breaks.text.clear();
        }
        protocol
            .conditions
            .iter_mut()
            .for_each(|condition| condition.briefing.clear());
        for page in &mut protocol.questionnaires {
            page.text.clear();
            page.reading.clear();
        }
        protocol
    }
}

/// A language or a mode that few people have would single them out, and so would its absence beside the others.
fn has_rare<T: Ord>(sessions: &[&Session], value: impl Fn(&Session) -> T) -> bool {
    let mut people = BTreeMap::<_, usize>::new();
    for session in sessions {
        *people.entry(value(session)).or_default() += 1;
    }
    people.len() > 1 && people.values().any(|&count| count < bands::MIN_BAND)
}

/// Only a browser's games can be flagged, so the flags go too.
fn forget_mode(session: &mut Session) {
    session.began_in = None;
    session.is_idle = false;
    for game in &mut session.games {
        game.is_by_link = false;
        game.flags.clear();
    }
}

/// That a follow-up was shown tells how the question before it was answered, so only shared answers have a place.
fn answers_shown(step: &DoneStep, shared: &BTreeMap<String, Answer>) -> Vec<Shown> {
    step.shown
        .iter()
        .filter(|it| shared.contains_key(&it.item))
        .cloned()
        .collect()
}

fn stripped_game(game: &GameRecord) -> GameRecord {
    GameRecord {
        id: Id::numbered(0),
        session: None,
        condition: game.condition.clone(),
        position: game.position,
        attempt: game.attempt,
        practice: game.practice,
        started_at: NEVER,
        played: game.played.clone(),
        start: Start::Fresh,
        title: None,
        progress: game.progress,
        inputs: game.inputs,
        interruptions: game.interruptions.clone(),
        is_by_link: game.is_by_link,
        flags: game.flags.clone(),
        excluded: game.excluded.as_ref().map(|_| String::new()),
        fault: game.fault.as_ref().map(|_| String::new()),
        superseded: game.superseded,
    }
}
