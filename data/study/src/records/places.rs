//! Giving out the places in the design: orders evenly, and arms at random in blocks.

use std::collections::BTreeMap;
use std::sync::Arc;

use games::{Random, Seed};

use super::{Assignment, Origin, Session, SessionState, Study, orders};
use crate::Protocol;
use crate::protocol::Seeds;

/// A block holds each arm once or twice, by chance, so that nobody can tell where one ends.
const MOST_PER_BLOCK: usize = 2;

/// An arm's index, a row and a rotation. `None` stands for any.
type Place = (Option<usize>, Option<u32>, Option<u32>);

/// How often each place in the design has been given out.
#[derive(Clone, Debug)]
pub struct Places {
    protocol: Arc<Protocol>,
    first_row: u32,
    uses: BTreeMap<Place, usize>,
    /// By the answer within which the arms are balanced.
    strata: BTreeMap<Option<i64>, Stratum>,
}

#[derive(Clone, Debug, Default)]
struct Stratum {
    /// By the arm's index.
    people: BTreeMap<usize, u32>,
    block_end: u32,
}

impl Places {
    pub(crate) fn new(protocol: Arc<Protocol>, first_row: u32) -> Self {
        Self {
            protocol,
            first_row,
            uses: BTreeMap::new(),
            strata: BTreeMap::new(),
        }
    }

    /// The row that `arm` has used least, counting on from the station's first, and the least used rotation.
    pub(crate) fn next(&self, arm: Option<&str>) -> Assignment {
        let rows = orders(&self.protocol, arm).len() as u32;
        let rotations = match &self.protocol.seeds {
            Seeds::Pool(pool) => pool.len() as u32,
            Seeds::Fresh => 1,
        };
        let arm = self.arm_index(arm);
        let uses = |arm, row, rotation| self.uses.get(&(arm, row, rotation)).copied().unwrap_or(0);
        let row = (0..rows)
            .map(|offset| (self.first_row % rows + offset) % rows)
            .min_by_key(|&row| (uses(arm, Some(row), None), uses(None, Some(row), None)))
            .unwrap_or(0);
        // Within a row first, so that the deal does not go hand in hand with the order.
        let rotation = (0..rotations).min_by_key(|&turn| {
            (
                uses(arm, Some(row), Some(turn)),
                uses(arm, None, Some(turn)),
            )
        });
        Assignment {
            row,
            rotation: rotation.unwrap_or(0),
            block_end: 0,
        }
    }

    /// Draws one of the places that are left in the block. Nothing is drawn ahead, so no file holds the next arm.
    pub(crate) fn draw_arm(&self, session: &Session, seed: Seed) -> (String, Assignment) {
        let mut random = Random::new(seed, 0);
        let stratum = self
            .strata
            .get(&self.stratum_of(session))
            .cloned()
            .unwrap_or_default();
        let arms = 0..self.protocol.arms.len();
        let people = |arm: usize| stratum.people.get(&arm).copied().unwrap_or(0);
        let most = arms.clone().map(people).max().unwrap_or(0);
        // An end that lies further than a block can reach is left from people who have since withdrawn.
        let mut block_end = stratum.block_end.clamp(most, most + MOST_PER_BLOCK as u32);
        if arms.clone().all(|arm| people(arm) == block_end) {
            block_end += 1 + random.below(MOST_PER_BLOCK) as u32;
        }
        let left: Vec<_> = arms
            .flat_map(|arm| (people(arm)..block_end).map(move |_| arm))
            .collect();
        let arm = &self.protocol.arms[left[random.below(left.len())]].id;
        (
            arm.clone(),
            Assignment {
                block_end,
                ..self.next(Some(arm))
            },
        )
    }

    /// Counts a session's order and arm as given out.
    pub fn add(&mut self, session: &Session) {
        self.add_order(session);
        self.add_arm(session);
    }

    fn add_order(&mut self, session: &Session) {
        let arm = self.arm_index(session.arm.as_deref());
        // With arms, the order is settled together with the arm.
        let is_settled = arm.is_some() || self.protocol.arms.is_empty();
        let Some(Assignment { row, rotation, .. }) = session.assignment.filter(|_| is_settled)
        else {
            return;
        };
        for arm in [None].into_iter().chain(arm.map(Some)) {
            for (row, rotation) in [
                (Some(row), None),
                (None, Some(rotation)),
                (Some(row), Some(rotation)),
            ] {
                *self.uses.entry((arm, row, rotation)).or_default() += 1;
            }
        }
    }

    fn add_arm(&mut self, session: &Session) {
        if let Some((arm, assignment)) = self
            .arm_index(session.arm.as_deref())
            .zip(session.assignment)
        {
            let stratum = self.strata.entry(self.stratum_of(session)).or_default();
            *stratum.people.entry(arm).or_default() += 1;
            stratum.block_end = stratum.block_end.max(assignment.block_end);
        }
    }

    fn arm_index(&self, arm: Option<&str>) -> Option<usize> {
        self.protocol
            .arms
            .iter()
            .position(|it| Some(it.id.as_str()) == arm)
    }

    /// Those who gave no answer are balanced among themselves.
    fn stratum_of(&self, session: &Session) -> Option<i64> {
        let answer = session.answers.get(self.protocol.stratify_by.as_ref()?)?;
        answer.number().map(|code| code as i64)
    }
}

impl Study {
    /// Real, pilot and simulated people each balance among themselves, and only with those whose protocol has the same
    /// `design` as `protocol`.
    fn peers<T: PartialEq>(
        &self,
        protocol: &Protocol,
        design: fn(&Protocol) -> T,
        simulated: bool,
        pilot: bool,
    ) -> impl Iterator<Item = &Session> + use<'_, T> {
        let alike = self
            .revisions
            .iter()
            .filter(|it| design(&it.protocol) == design(protocol));
        let alike: Vec<_> = alike.map(|revision| revision.id).collect();
        self.sessions.iter().filter(move |session| {
            (session.origin == Origin::Simulated, session.pilot) == (simulated, pilot)
                && alike.contains(&session.revision)
        })
    }

    /// The sessions that hold an order of `protocol`, at any station. One that is abandoned or excluded holds none.
    pub(crate) fn holders(
        &self,
        protocol: &Protocol,
        simulated: bool,
        pilot: bool,
    ) -> impl Iterator<Item = &Session> + use<'_> {
        let design = |protocol: &Protocol| {
            let conditions = protocol
                .compared()
                .map(|(_, it)| (it.id.clone(), it.audience.clone()));
            (protocol.order, conditions.collect::<Vec<_>>())
        };
        self.peers(protocol, design, simulated, pilot)
            .filter(|session| {
                (session.state == SessionState::Finished || session.state.is_under_way())
                    && session.excluded.is_none()
            })
    }

    /// The places that this station has given out. Each station balances its own.
    pub fn places_here(&self, protocol: &Arc<Protocol>, simulated: bool, pilot: bool) -> Places {
        let mut places = Places::new(Arc::clone(protocol), self.station.first_row);
        let is_here = |session: &&Session| session.station == self.station.id;
        for session in self.holders(protocol, simulated, pilot).filter(is_here) {
            places.add_order(session);
        }
        let design = |protocol: &Protocol| {
            let ids: Vec<_> = protocol.arms.iter().map(|arm| arm.id.clone()).collect();
            (ids, protocol.stratify_by.clone())
        };
        // Someone who drops out keeps their arm. To fill their place would let the facilitator foresee the next.
        // An idle session is given up by a server, whose draws nobody steers.
        for session in self
            .peers(protocol, design, simulated, pilot)
            .filter(is_here)
            .filter(|session| !session.is_idle)
        {
            places.add_arm(session);
        }
        places
    }
}
