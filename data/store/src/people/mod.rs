//! Who is who: played sessions and imported records, and the people that they come to.

mod deciding;
mod erasing;
mod filling;
pub(crate) mod forks;
mod records;
mod settling;

pub(crate) use erasing::{erase, follow_joins, withdrawn_people, withdrawn_sessions};
pub(crate) use records::{has_records, insert};
pub(crate) use settling::settle;
