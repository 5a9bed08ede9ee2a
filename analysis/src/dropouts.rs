//! Who began and did not finish, and what leaving them out does to the conclusions.

use study::{ParticipantCode, Session, SessionState, Study};

use crate::conclusions::{self, Conclusion};
use crate::{Dataset, Filter, Result};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dropouts {
    pub people: Vec<Dropout>,
    /// The conclusions about the outcomes once their finished games and answers count. Empty if nobody dropped out.
    pub conclusions: Vec<Conclusion>,
}

/// Someone who consented, and who would count had they finished.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dropout {
    pub code: ParticipantCode,
    pub state: SessionState,
    /// The screen at which they stopped.
    pub step: String,
    pub finished_games: usize,
}

impl Dropouts {
    /// `dataset` is that of `study` under `filters`.
    pub fn new(study: &Study, dataset: &Dataset, filters: &[Filter]) -> Result<Self> {
        if !study.sessions.iter().any(is_unfinished) {
            return Ok(Self::default());
        }
        let mut completed = study.clone();
        for session in completed.sessions.iter_mut().filter(|it| is_unfinished(it)) {
            session.state = SessionState::Finished;
        }
        let with_them = Dataset::filtered(&completed, &Default::default(), filters)?;
        let dropout = |session: &Session| {
            let person = with_them
                .people
                .iter()
                .find(|it| it.session == session.id)?;
            let protocol = &study.revision_of(session).protocol;
            let steps = session.plan(protocol)?;
            Some(Dropout {
                code: session.code.clone(),
                state: session.state,
                step: steps
                    .get(session.steps.len())
                    .or(steps.last())?
                    .label(protocol),
                finished_games: person.games.len(),
            })
        };
        let people: Vec<_> = study
            .sessions
            .iter()
            .filter(|it| is_unfinished(it))
            .filter_map(dropout)
            .collect();
        if people.is_empty() || with_them.simulated != dataset.simulated {
            return Ok(Self::default());
        }
        Ok(Self {
            people,
            conclusions: conclusions::of_outcomes(&with_them),
        })
    }

    /// The same question as `usual`, answered with them.
    pub fn instead_of(&self, usual: &Conclusion) -> Option<&Conclusion> {
        self.conclusions
            .iter()
            .find(|it| it.question == usual.question && it.outcome == usual.outcome)
    }

    /// Those of `usual` whose answer changes with them.
    pub fn changes<'a>(&self, usual: &'a [Conclusion]) -> Vec<&'a Conclusion> {
        let differs = |it: &&Conclusion| {
            self.instead_of(it)
                .is_some_and(|other| other.answer != it.answer)
        };
        usual.iter().filter(differs).collect()
    }
}

fn is_unfinished(session: &Session) -> bool {
    session.assignment.is_some()
        && matches!(
            session.state,
            SessionState::Abandoned | SessionState::InProgress | SessionState::Waiting
        )
}
