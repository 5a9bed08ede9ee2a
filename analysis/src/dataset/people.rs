//! Who counts, and why the others do not.

use std::collections::BTreeMap;

use recorder::EndReason;
use study::protocol::Answer;
use study::{GameRecord, Hold, Id, Mode, Origin, ParticipantCode, Session, SessionState, Study};

use crate::{Error, Result};

/// A participant who counts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Person {
    pub session: Id,
    pub code: ParticipantCode,
    pub revision: Id,
    /// Its id.
    pub arm: Option<String>,
    pub language: Option<String>,
    pub mode: Option<Mode>,
    /// Whether they took part elsewhere.
    pub is_imported: bool,
    /// It is false only in [`Dataset::as_assigned`](super::Dataset::as_assigned).
    pub finished: bool,
    /// By item id, without those given on a scale that has since changed.
    pub answers: BTreeMap<String, Answer>,
    /// Only those that count.
    pub games: Vec<GameRecord>,
    /// The condition of each game that does not count, and the reason.
    pub(crate) uncounted: Vec<(String, &'static str)>,
}

/// A person, or one of their games or answers, that does not count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftOut {
    pub code: ParticipantCode,
    /// The id of the person's arm.
    pub arm: Option<String>,
    /// The game or answer. `None` is the whole person.
    pub part: Option<String>,
    pub reason: &'static str,
    /// The protocol's rule, or the facilitator's own words, which may identify someone.
    pub detail: String,
}

impl LeftOut {
    /// The reason of someone whom a rule of the protocol excludes.
    pub const BY_RULE: &str = "Excluded by rule";
}

/// Whom a dataset holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Inclusion {
    Finished,
    WithDropouts,
}

/// The study that its pilots would make by themselves.
pub(super) fn pilots(study: &Study) -> Result<Study> {
    let mut pilots = study.clone();
    pilots
        .sessions
        .retain_mut(|session| std::mem::take(&mut session.pilot));
    pilots.withdrawals.clear();
    if pilots.sessions.iter().any(Session::counts) {
        Ok(pilots)
    } else {
        Err(Error::NoPilot)
    }
}

/// Among real people, a simulated one is no dropout.
pub(super) fn is_dropout(session: &Session, simulated: bool) -> bool {
    session.is_dropout() && (simulated || session.origin != Origin::Simulated)
}

pub(super) fn select(study: &Study, inclusion: Inclusion) -> Result<(Vec<Person>, Vec<LeftOut>)> {
    let simulated = study.is_simulated();
    let mut people = Vec::new();
    let mut left_out = Vec::new();
    for session in &study.sessions {
        let mut leave = |part, reason, detail: &Option<String>| {
            let detail = detail.clone().unwrap_or_default();
            left_out.push(LeftOut {
                code: session.code.clone(),
                arm: session.arm.clone(),
                part,
                reason,
                detail,
            });
        };
        let is_kept = inclusion == Inclusion::WithDropouts && is_dropout(session, simulated);
        if let Some(reason) = against_session(session, simulated).filter(|_| !is_kept) {
            leave(None, reason, &session.excluded);
            continue;
        }
        let protocol = &study.revision_of(session).protocol;
        let mut uncounted = Vec::new();
        for game in session
            .games
            .iter()
            .filter(|game| !game.practice && !game.counts())
        {
            let name = protocol
                .condition(&game.condition)
                .map_or(&game.condition, |condition| &condition.name);
            leave(
                Some(format!("Game {} ({name})", game.position)),
                against_game(game),
                &game.excluded.clone().or(game.fault.clone()),
            );
            uncounted.push((game.condition.clone(), against_game(game)));
        }
        people.push(Person {
            session: session.id,
            code: session.code.clone(),
            revision: study.revision_of(session).id,
            arm: session.arm.clone(),
            language: session.language.clone(),
            mode: session.mode(),
            is_imported: session.is_imported(),
            finished: session.state == SessionState::Finished,
            answers: session.answers.clone(),
            games: session
                .games
                .iter()
                .filter(|game| game.counts())
                .cloned()
                .collect(),
            uncounted,
        });
    }
    if !people.is_empty() {
        Ok((people, left_out))
    } else if study.disclosure.left_out > 0 {
        Err(Error::NobodyCounts(format!(
            "left out: {}",
            study.disclosure.left_out
        )))
    } else if study
        .sessions
        .iter()
        .any(|session| session.state == SessionState::Finished)
    {
        Err(Error::NobodyCounts(tally(&left_out)))
    } else {
        Err(Error::NoFinishedSession)
    }
}

pub(crate) fn against_session(session: &Session, simulated: bool) -> Option<&'static str> {
    Some(match session.state {
        _ if session.origin == Origin::Simulated && !simulated => {
            "Simulated, in a study of real people"
        }
        _ if session.counts() => return None,
        _ if session.is_excluded_by_rule && !session.pilot => LeftOut::BY_RULE,
        _ if session.excluded.is_some() => "Excluded",
        _ if session.pilot => "Pilot",
        state => session.held_back.map_or(state.label(), Hold::label),
    })
}

fn against_game(game: &GameRecord) -> &'static str {
    match game.progress.end {
        _ if game.excluded.is_some() => "Excluded",
        _ if game.superseded => "Replaced by a repeat",
        _ if game.fault.is_some() => "Fails verification",
        Some(EndReason::Stopped) => "Stopped early",
        _ => "Not finished",
    }
}

fn tally(left_out: &[LeftOut]) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    for entry in left_out {
        *counts.entry(entry.reason).or_default() += 1;
    }
    counts
        .iter()
        .map(|(reason, count)| format!("{}: {count}", reason.to_lowercase()))
        .collect::<Vec<_>>()
        .join("; ")
}
