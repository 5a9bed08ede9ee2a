//! Who began and did not finish, and what leaving them out does to the conclusions.

use study::{ParticipantCode, SessionState, Study};

use crate::conclusions::{self, Conclusion};
use crate::models::ArmEffect;
use crate::{Dataset, Person};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dropouts {
    pub people: Vec<Dropout>,
    /// The conclusions drawn the other way: about the arms without these people, and about the outcomes with their
    /// finished games and answers. Empty if nobody dropped out.
    pub(crate) conclusions: Vec<Conclusion>,
}

/// Someone who consented, and who would count had they finished.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dropout {
    pub code: ParticipantCode,
    /// Its id.
    pub arm: Option<String>,
    pub state: SessionState,
    /// The screen at which they stopped.
    pub step: String,
    pub finished_games: usize,
}

impl Dropouts {
    /// `dataset` is one of `study`.
    pub fn new(study: &Study, dataset: &Dataset) -> Self {
        let with_them = dataset.as_assigned();
        let dropout = |person: &Person| {
            let session = study.session(person.session)?;
            let protocol = &study.revision_of(session).protocol;
            let steps = session.plan(protocol)?;
            Some(Dropout {
                code: session.code.clone(),
                arm: session.arm.clone(),
                state: session.state,
                step: steps
                    .get(session.steps.len())
                    .or(steps.last())?
                    .label(protocol),
                finished_games: person.games.len(),
            })
        };
        let unfinished = with_them.people.iter().filter(|person| !person.finished);
        let people: Vec<_> = unfinished.filter_map(dropout).collect();
        if people.is_empty() {
            return Self::default();
        }
        let mut conclusions = conclusions::of_arms(dataset, &ArmEffect::all(dataset));
        conclusions.extend(conclusions::of_outcomes(with_them));
        Self {
            people,
            conclusions,
        }
    }

    /// The same question as `usual`, answered the other way.
    pub fn instead_of(&self, usual: &Conclusion) -> Option<&Conclusion> {
        self.conclusions
            .iter()
            .find(|it| it.question == usual.question && it.outcome == usual.outcome)
    }

    /// Those of `usual` whose answer depends on them.
    pub fn changes<'a>(&self, usual: &'a [Conclusion]) -> Vec<&'a Conclusion> {
        let differs = |it: &&Conclusion| {
            self.instead_of(it)
                .is_some_and(|other| other.answer != it.answer)
        };
        usual.iter().filter(differs).collect()
    }
}
