//! The changes that store one person.

use games::Outcome;
use recorder::{EndReason, Progress};

use super::compare::games_given;
use super::derived;
use crate::import::Preview;
use crate::import::field::Slot;
use crate::import::people::Person;
use crate::protocol::Answer;
use crate::replay::Start;
use crate::study::{Action, Entry, GameRecord, Origin, Session, SessionState, games_before};
use crate::{Change, Protocol, Study, Time};

pub(super) struct Writer<'a> {
    study: &'a Study,
    session: &'a Session,
    person: &'a Person,
    preview: &'a mut Preview,
    at: Time,
}

/// A file does not say in what order the games were played, so they are filed in the protocol's.
pub(super) fn position(protocol: &Protocol, condition: &str, game: u32) -> Option<u32> {
    protocol
        .condition(condition)
        .filter(|it| game <= it.games && it.task().is_none())
        .map(|_| games_before(protocol, None, condition) + game.max(1))
}

impl<'a> Writer<'a> {
    pub(super) fn new(
        study: &'a Study,
        session: &'a Session,
        person: &'a Person,
        preview: &'a mut Preview,
    ) -> Self {
        Self {
            study,
            session,
            person,
            preview,
            at: Time::now(),
        }
    }

    /// Stores someone new.
    pub(super) fn add(mut self) {
        self.preview.tally.added += 1;
        self.preview.tally.simulated += usize::from(self.session.origin == Origin::Simulated);
        self.preview
            .changes
            .push(Change::Session(Box::new(self.session.clone())));
        self.fill(&self.person.values.keys().copied().collect::<Vec<_>>());
        let state = self.person.get(Slot::State).map(Answer::to_string);
        match SessionState::ALL
            .into_iter()
            .find(|it| Some(it.id()) == state.as_deref())
        {
            None | Some(SessionState::Finished) => {
                self.preview.changes.push(Change::Finish {
                    session: self.session.id,
                    at: self.at,
                });
            }
            Some(SessionState::InProgress) => {}
            Some(SessionState::Abandoned) => self.log(Action::Abandon, "", ""),
            Some(SessionState::NoShow) => self.log(Action::NoShow, "", ""),
            Some(SessionState::Declined) => self.log(Action::Decline, "", ""),
        }
        if self
            .person
            .get(Slot::Pilot)
            .is_some_and(|pilot| pilot.is(1))
        {
            self.log(Action::Pilot, "", "");
        }
        match self.person.get(Slot::Excluded) {
            Some(Answer::Text(reason)) => self.log(Action::Exclude, "", reason),
            Some(mark) if mark.is(1) => {
                let reason = self.person.get(Slot::Reason).map(Answer::to_string);
                self.log(
                    Action::Exclude,
                    "",
                    reason.as_deref().unwrap_or("Excluded in the imported file"),
                );
            }
            _ => {}
        }
    }

    /// Fills the empty `slots` of someone who is in the study.
    pub(super) fn complete(mut self, slots: &[Slot]) {
        self.preview.tally.completed += 1;
        if self.session.assignment.is_some() {
            self.preview.note(
                self.person.place.clone(),
                "answers are added to someone who played in this study",
            );
        }
        self.fill(slots);
    }

    fn fill(&mut self, slots: &[Slot]) {
        for (&slot, given) in self
            .person
            .values
            .iter()
            .filter(|(slot, _)| slots.binary_search(slot).is_ok())
        {
            match (slot, given.value.number()) {
                (Slot::Item(item), _) => {
                    let (item, answer) = (
                        self.study.protocol().items[item].id.clone(),
                        Some(given.value.clone()),
                    );
                    self.preview.changes.push(Change::Answer {
                        session: self.session.id,
                        item,
                        answer,
                        at: self.at,
                    });
                    self.preview.tally.answers += 1;
                }
                (Slot::Score { condition, game: 0 }, _)
                    if !games_given(self.person, condition).is_empty() => {}
                (Slot::Score { condition, game }, Some(score)) if score.fract() == 0.0 => {
                    self.game(condition, game, score as u32);
                }
                (Slot::Score { condition, .. }, Some(median)) => {
                    if self.game(condition, 1, median as u32)
                        && self.game(condition, 2, median as u32 + 1)
                    {
                        let text = "a median that ends in .5 is kept as two games, half a point to either side";
                        self.preview.note(given.place.clone(), text);
                    } else {
                        self.preview.problem(
                            given.place.clone(),
                            format!("{median} is no score of a single game"),
                        );
                    }
                }
                _ => {}
            }
        }
        self.log(Action::Import, &format!("{slots:?}"), &self.person.files());
    }

    /// Returns whether the protocol has such a game.
    fn game(&mut self, condition: usize, game: u32, score: u32) -> bool {
        let condition = self.study.protocol().conditions[condition].id.clone();
        let protocol = &self.study.revision_of(self.session).protocol;
        let Some(position) = position(protocol, &condition, game) else {
            return false;
        };
        let outcome = Outcome {
            score,
            ..Outcome::default()
        };
        self.preview.changes.push(Change::Game(Box::new(GameRecord {
            id: derived(
                self.session.id,
                &format!("game:{condition}:{}", game.max(1)),
            ),
            session: Some(self.session.id),
            condition,
            position,
            attempt: 1,
            practice: false,
            started_at: self.at,
            played: None,
            progress: Progress {
                outcome,
                end: Some(EndReason::ToppedOut),
                ..Progress::default()
            },
            inputs: 0,
            interruptions: Vec::new(),
            excluded: None,
            superseded: false,
            start: Start::Fresh,
            title: None,
        })));
        self.preview.tally.scores += 1;
        true
    }

    /// `which` tells the entry from others with its action.
    fn log(&mut self, action: Action, which: &str, detail: &str) {
        let id = derived(
            self.session.id,
            &format!("{}:{which}:{detail}", action.id()),
        );
        self.preview.changes.push(Change::Log(Entry {
            id,
            ..Entry::new(action, detail).about(self.session.id, None)
        }));
    }
}
