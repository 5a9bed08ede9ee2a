//! Which order of conditions, and which rotation of the seed pool, a participant gets.

use crate::Protocol;
use crate::protocol::Order;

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
    let count = compared.len();
    let compared = &compared;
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
pub fn games_before(protocol: &Protocol, assignment: Option<Assignment>, condition: &str) -> u32 {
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
