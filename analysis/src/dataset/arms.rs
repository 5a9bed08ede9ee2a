//! Who was assigned to which arm, and among whom.

use std::collections::BTreeMap;

use stats::MIN_GROUP;
use study::Study;
use study::protocol::Answer;

use super::session_fields::{ARM, all_arms, session_field};
use super::{Grouping, Person};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arms {
    /// Its groups are the arms.
    pub grouping: Grouping,
    /// The id of each of those groups.
    pub ids: Vec<String>,
    /// For each person, the index of the set of people among whom their arm was drawn.
    pub(crate) strata: Vec<usize>,
    /// The arms that chance has decided between. Two that were never open at the same time are no such pair.
    pub(crate) pairs: Vec<[usize; 2]>,
}

impl Arms {
    /// `None` if the newest revision has no arms, and nobody has one.
    pub(super) fn new(study: &Study, people: &[Person]) -> Option<Self> {
        let mut arms = all_arms(study);
        arms.retain(|arm| {
            study.protocol().arm(&arm.id).is_some()
                || study
                    .sessions
                    .iter()
                    .any(|it| it.arm.as_ref() == Some(&arm.id))
        });
        arms.first()?;
        let place = |person: &Person| {
            arms.iter()
                .position(|it| Some(&it.id) == person.arm.as_ref())
        };
        let members: Vec<_> = people.iter().map(place).collect();
        let draws: Vec<_> = people
            .iter()
            .map(|person| Stratum::of(study, person))
            .collect();
        let has = |design: usize, arm: usize| {
            let mut all = draws.iter().zip(&members);
            all.any(|(draw, member)| draw.design == design && *member == Some(arm))
        };
        let pairs = (0..arms.len())
            .flat_map(|first| (first + 1..arms.len()).map(move |second| [first, second]));
        let are_concurrent = |pair: &[usize; 2]| {
            (0..study.revisions.len()).any(|design| pair.iter().all(|&arm| has(design, arm)))
        };
        Some(Self {
            pairs: pairs.filter(are_concurrent).collect(),
            strata: strata(&draws, &members),
            ids: arms.iter().map(|arm| arm.id.clone()).collect(),
            grouping: Grouping::of_sessions(
                session_field(study, ARM),
                "Arm",
                arms.iter().map(|arm| arm.name.as_str()),
                members,
            ),
        })
    }

    pub fn name(&self, arm: usize) -> &str {
        &self.grouping.groups[arm].label
    }
}

/// Among whom someone's arm was drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stratum {
    /// The index of the first revision that has their arms and their question for balancing.
    design: usize,
    answer: Option<i64>,
}

impl Stratum {
    fn of(study: &Study, person: &Person) -> Self {
        let own = study.revisions.iter().find(|it| it.id == person.revision);
        let own = &own.unwrap_or(study.revision()).protocol;
        let design = study.revisions.iter().position(|it| {
            it.protocol.arm_ids().eq(own.arm_ids()) && it.protocol.stratify_by == own.stratify_by
        });
        let answer = own
            .stratify_by
            .as_ref()
            .and_then(|id| person.answers.get(id));
        Self {
            design: design.unwrap_or(0),
            answer: answer.and_then(Answer::number).map(|code| code as i64),
        }
    }
}

/// A term for a tiny stratum would use up what its people say about the arms, so they join their design's largest.
fn strata(draws: &[Stratum], members: &[Option<usize>]) -> Vec<usize> {
    let mut sizes = BTreeMap::<Stratum, usize>::new();
    for (draw, member) in draws.iter().zip(members) {
        *sizes.entry(*draw).or_default() += usize::from(member.is_some());
    }
    let pooled = |draw: &Stratum| {
        let alike = sizes
            .iter()
            .filter(|(other, _)| other.design == draw.design);
        let largest = alike.max_by_key(|(_, size)| **size);
        *largest
            .filter(|_| sizes[draw] < MIN_GROUP)
            .map_or(draw, |(it, _)| it)
    };
    let draws: Vec<Stratum> = draws.iter().map(pooled).collect();
    let mut all = draws.clone();
    all.sort_unstable();
    all.dedup();
    draws
        .iter()
        .map(|draw| all.partition_point(|it| it < draw))
        .collect()
}
