//! What rows are made from: a person, or one of their games.

use std::collections::BTreeMap;

use games::{AnyMatch, CollapseRecord};
use recorder::Log;
use study::flow::Step;
use study::protocol::{Answer, Condition, Item};
use study::{Action, GameRecord, Note, Revision, Session, Study, Theme};

use crate::dataset::against_session;
use crate::measures::Measures;

pub(in crate::export) struct ExportedPerson<'a> {
    pub(super) study: &'a Study,
    pub(in crate::export) session: &'a Session,
    pub(super) revision: &'a Revision,
    /// Why the report leaves the person out.
    pub(super) left_out: Option<&'static str>,
    pub(super) notes: Vec<&'a str>,
    /// In the protocol's order.
    pub(super) answers: Vec<(&'a Item, &'a Answer)>,
    /// Those of the scales, which nobody gave as answers.
    pub(super) scores: Vec<(&'a Item, &'a Answer)>,
    pub(super) pages: Vec<DonePage>,
    /// Each with its item's id.
    pub(super) themes: Vec<(&'a str, Theme)>,
}

impl<'a> ExportedPerson<'a> {
    pub(in crate::export) fn all(study: &'a Study) -> Vec<Self> {
        let mut notes = BTreeMap::<_, Vec<_>>::new();
        for entry in study
            .log
            .iter()
            .filter(|entry| entry.action == Action::Note)
        {
            notes
                .entry(entry.session)
                .or_default()
                .push(entry.detail.as_str());
        }
        let simulated = study.is_simulated();
        let tags = study.tags();
        let person = |session: &'a Session| {
            let revision = study.revision_of(session);
            let themes = |item: &'a String| {
                tags.of(session.id, item)
                    .iter()
                    .map(|theme| (item.as_str(), theme.clone()))
            };
            let (scores, answers) = answers(study, session, revision)
                .into_iter()
                .partition(|(item, _)| item.is_derived());
            Self {
                study,
                session,
                revision,
                left_out: against_session(session, simulated),
                notes: notes.remove(&Some(session.id)).unwrap_or_default(),
                answers,
                scores,
                pages: pages(session, revision),
                themes: session.answers.keys().flat_map(themes).collect(),
            }
        };
        study.sessions.iter().map(person).collect()
    }
}

/// A step that is done, and is no game.
pub(super) struct DonePage {
    /// Its index among all the steps.
    pub(super) place: usize,
    pub(super) visit: u32,
    pub(super) step: Step,
}

fn pages(session: &Session, revision: &Revision) -> Vec<DonePage> {
    let plan = session.plan(&revision.protocol).unwrap_or_default();
    let mut pages = Vec::new();
    let mut visit = 1;
    for (place, step) in plan.into_iter().enumerate().take(session.steps.len()) {
        match step {
            Step::Game(_) => {}
            // It is done only once the next visit begins, so its time is no time of reading.
            Step::EndOfVisit(ended) => visit = ended + 1,
            _ => pages.push(DonePage { place, visit, step }),
        }
    }
    pages
}

/// An import can add an answer to a question that the person's own revision lacks. The newest that has it applies.
fn answers<'a>(
    study: &'a Study,
    session: &'a Session,
    own: &'a Revision,
) -> Vec<(&'a Item, &'a Answer)> {
    let mut left: BTreeMap<_, _> = session.answers.iter().collect();
    let items = std::iter::once(own)
        .chain(study.revisions.iter().rev())
        .flat_map(|it| &it.protocol.items);
    items
        .filter_map(|item| Some((item, left.remove(&item.id)?)))
        .collect()
}

/// One game with its recording, which is empty if the game was imported.
pub(in crate::export) struct ExportedGame<'a> {
    pub(super) study: &'a Study,
    pub(super) session: &'a Session,
    pub(super) game: &'a GameRecord,
    pub(super) id: String,
    /// Whether the report uses it.
    pub(super) counts: bool,
    pub(super) log: Log,
    pub(super) measures: Option<Measures>,
    /// Each with the round at whose end it happened.
    pub(super) collapses: Vec<(u32, CollapseRecord)>,
    pub(super) notes: Vec<&'a Note>,
}

impl<'a> ExportedGame<'a> {
    pub(in crate::export) fn new(
        person: &ExportedPerson<'a>,
        index: usize,
        mut log: Log,
        measures: Option<Measures>,
    ) -> Self {
        let study = person.study;
        let session = person.session;
        let game = &session.games[index];
        // A live game has gone on since the study was read, and the tables must agree with each other.
        if game.progress != log.progress {
            log.inputs.truncate(game.inputs as usize);
            log.rounds.truncate(game.progress.outcome.rounds as usize);
            log.interruptions.truncate(game.interruptions.len());
        }
        let collapses = log
            .rounds
            .iter()
            .flat_map(|it| it.collapses.iter().map(|one| (it.round, one.clone())));
        let collapses = collapses.collect();
        let id = if study.shared {
            format!("{}-{}", session.code, index + 1)
        } else {
            game.id.to_string()
        };
        let notes = study
            .notes
            .iter()
            .filter(|note| note.game == game.id)
            .collect();
        Self {
            study,
            session,
            game,
            id,
            notes,
            counts: person.left_out.is_none() && game.counts(),
            log,
            measures,
            collapses,
        }
    }

    /// `value`, if it is a recorded game of Quantum Tetris.
    pub(super) fn of_tetris<T>(&self, value: T) -> Option<T> {
        self.game.tetris().map(|_| value)
    }

    pub(super) fn condition(&self) -> Option<&'a Condition> {
        self.study
            .revision_of(self.session)
            .protocol
            .condition(&self.game.condition)
    }

    pub(super) fn turns(&self) -> Option<&'a AnyMatch> {
        self.game.settings()?.turns()
    }

    /// `value`, unless the game was imported and so has only a score.
    pub(super) fn recorded<T>(&self, value: T) -> Option<T> {
        self.game.played.as_ref().map(|_| value)
    }
}
