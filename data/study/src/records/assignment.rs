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
    /// How many people each arm has once the block that this one is in is full. 0 without an arm.
    pub block_end: u32,
}

/// The orders in use in an arm, as indices into the protocol's conditions. Primers are in none.
///
/// Each visit has its own square, and the rows of all visits go round together.
pub fn orders(protocol: &Protocol, arm: Option<&str>) -> Vec<Vec<usize>> {
    let square = |visit| {
        let own = protocol
            .compared()
            .filter(|(_, it)| it.audience.visit == visit && it.audience.has(arm));
        let own: Vec<_> = own.map(|(index, _)| index).collect();
        if protocol.order == Order::Fixed || own.len() <= 1 {
            vec![own]
        } else {
            balanced(&own)
        }
    };
    let squares: Vec<_> = (1..=protocol.visits()).map(square).collect();
    let is_whole = |rows: &usize| {
        squares
            .iter()
            .all(|square| rows.is_multiple_of(square.len()))
    };
    let rows = (1..).find(is_whole).unwrap_or(1);
    let row = |row: usize| {
        squares
            .iter()
            .flat_map(|square| &square[row % square.len()])
            .copied()
            .collect()
    };
    (0..rows).map(row).collect()
}

/// The design of Williams (1949): each condition comes equally often in each place and straight after each other. An
/// odd number of conditions needs every row backwards too.
fn balanced(conditions: &[usize]) -> Vec<Vec<usize>> {
    let count = conditions.len();
    let first = |place: usize| {
        if place % 2 == 1 {
            place.div_ceil(2)
        } else {
            count - place / 2
        }
    };
    let row = |shift| (0..count).map(move |place| conditions[(first(place) + shift) % count]);
    let forwards = (0..count).map(|shift| row(shift).collect());
    let backwards = (0..count)
        .filter(|_| count % 2 == 1)
        .map(|shift| row(shift).rev().collect());
    forwards.chain(backwards).collect()
}

impl Assignment {
    /// The conditions in the order in which they are played.
    pub fn order(self, protocol: &Protocol, arm: Option<&str>) -> Vec<usize> {
        let mut orders = orders(protocol, arm);
        orders.swap_remove(self.row as usize % orders.len())
    }
}

/// `order`, with the arm's primers at the start of their visits.
pub(crate) fn with_primers(protocol: &Protocol, arm: Option<&str>, order: &[usize]) -> Vec<usize> {
    let conditions = &protocol.conditions;
    let primers = (0..conditions.len())
        .filter(|&index| conditions[index].primer && conditions[index].audience.has(arm));
    let mut all: Vec<_> = primers.chain(order.iter().copied()).collect();
    all.sort_by_key(|&index| conditions[index].audience.visit);
    all
}
