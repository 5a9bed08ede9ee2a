//! Giving out the places in the design evenly.

use std::collections::BTreeMap;

use super::{Assignment, Origin, Session, SessionState, Study, orders};
use crate::Protocol;
use crate::protocol::Seeds;

/// How often each place in the design has been given out.
pub struct Places {
    rows: u32,
    rotations: u32,
    first_row: u32,
    /// By row and rotation. `None` stands for any.
    uses: BTreeMap<(Option<u32>, Option<u32>), usize>,
}

impl Places {
    /// Gives out the least used row, counting on from the station's first, and the least used rotation.
    pub fn take(&mut self) -> Assignment {
        let uses = |row, rotation| self.uses.get(&(row, rotation)).copied().unwrap_or(0);
        let candidates =
            (0..self.rows).map(|offset| (self.first_row % self.rows + offset) % self.rows);
        let row = candidates
            .min_by_key(|&row| uses(Some(row), None))
            .unwrap_or(0);
        // Within a row first, so that the deal does not go hand in hand with the order.
        let rotation = (0..self.rotations)
            .min_by_key(|&turn| (uses(Some(row), Some(turn)), uses(None, Some(turn))));
        let assignment = Assignment {
            row,
            rotation: rotation.unwrap_or(0),
        };
        self.count(assignment);
        assignment
    }

    fn count(&mut self, Assignment { row, rotation }: Assignment) {
        for key in [
            (Some(row), None),
            (None, Some(rotation)),
            (Some(row), Some(rotation)),
        ] {
            *self.uses.entry(key).or_default() += 1;
        }
    }
}

impl Study {
    /// The sessions that hold a place in the current design, at any station.
    ///
    /// Real, pilot and simulated people each balance among themselves. One who is abandoned or excluded holds none.
    pub(crate) fn holders(
        &self,
        simulated: bool,
        pilot: bool,
    ) -> impl Iterator<Item = (&Session, Assignment)> {
        let ids = |protocol: &Protocol| {
            (
                protocol.order,
                protocol
                    .compared()
                    .map(|(_, it)| it.id.clone())
                    .collect::<Vec<_>>(),
            )
        };
        let same_design = self
            .revisions
            .iter()
            .filter(|revision| ids(&revision.protocol) == ids(self.protocol()));
        let same_design: Vec<_> = same_design.map(|revision| revision.id).collect();
        self.sessions
            .iter()
            .filter(move |session| {
                (session.origin == Origin::Simulated, session.pilot) == (simulated, pilot)
            })
            .filter(|session| {
                matches!(
                    session.state,
                    SessionState::Finished | SessionState::InProgress
                )
            })
            .filter(move |session| {
                session.excluded.is_none() && same_design.contains(&session.revision)
            })
            .filter_map(|session| Some((session, session.assignment?)))
    }

    /// The places that this station has given out. Each station balances its own.
    pub fn places_here(&self, protocol: &Protocol, simulated: bool, pilot: bool) -> Places {
        let mut places = Places {
            rows: orders(protocol).len() as u32,
            rotations: if let Seeds::Pool(pool) = &protocol.seeds {
                pool.len() as u32
            } else {
                1
            },
            first_row: self.station.first_row,
            uses: BTreeMap::new(),
        };
        let here = self
            .holders(simulated, pilot)
            .filter(|(session, _)| session.station == self.station.id);
        here.for_each(|(_, assignment)| places.count(assignment));
        places
    }
}
