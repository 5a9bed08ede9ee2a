//! Which order of conditions, and which rotation of the seed pool, a participant gets.

use std::collections::BTreeMap;

use super::{Origin, Session, SessionState, Study};
use crate::Protocol;
use crate::protocol::{Order, Seeds};

/// A participant's place in the design.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Assignment {
    /// An index into [`orders`].
    pub row: u32,
    /// How far the seed pool is turned.
    pub rotation: u32,
}

/// The orders in use, as indices into the protocol's conditions. Primers are in none.
///
/// The balanced design is that of Williams (1949): each condition comes equally often in each place and straight after
/// each other. An odd number of conditions needs every row backwards too.
pub fn orders(protocol: &Protocol) -> Vec<Vec<usize>> {
    let compared: Vec<_> = protocol.compared().map(|(index, _)| index).collect();
    let (count, compared) = (compared.len(), &compared);
    if protocol.order == Order::Fixed || count == 1 {
        return vec![compared.clone()];
    }
    let first = |place: usize| {
        if place % 2 == 1 {
            place.div_ceil(2)
        } else {
            count - place / 2
        }
    };
    let row = |shift| (0..count).map(move |place| compared[(first(place) + shift) % count]);
    let forwards = (0..count).map(|shift| row(shift).collect());
    let backwards = (0..count)
        .filter(|_| count % 2 == 1)
        .map(|shift| row(shift).rev().collect());
    forwards.chain(backwards).collect()
}

impl Assignment {
    /// The conditions in the order in which they are played.
    pub fn order(self, protocol: &Protocol) -> Vec<usize> {
        let mut orders = orders(protocol);
        orders.swap_remove(self.row as usize % orders.len())
    }
}

/// How many counted games come before those of `condition`. Someone who was imported has no assignment, and their
/// games are filed in the protocol's order.
pub(crate) fn games_before(
    protocol: &Protocol,
    assignment: Option<Assignment>,
    condition: &str,
) -> u32 {
    let order = assignment.map_or_else(
        || protocol.compared().map(|(index, _)| index).collect(),
        |it| it.order(protocol),
    );
    let primers = protocol.conditions.iter().filter(|it| it.primer);
    let all = primers.chain(order.into_iter().map(|index| &protocol.conditions[index]));
    all.take_while(|it| it.id != condition)
        .map(|it| it.games)
        .sum()
}

/// How often each place in the design has been given out.
pub(crate) struct Places {
    rows: u32,
    rotations: u32,
    first_row: u32,
    /// By row and rotation. `None` stands for any.
    uses: BTreeMap<(Option<u32>, Option<u32>), usize>,
}

impl Places {
    /// Gives out the least used row, counting on from the station's first, and the least used rotation.
    pub(crate) fn take(&mut self) -> Assignment {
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
    pub(crate) fn places_here(&self, protocol: &Protocol, simulated: bool, pilot: bool) -> Places {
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
