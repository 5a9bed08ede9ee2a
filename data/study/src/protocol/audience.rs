//! Whom a page or a condition is for, and at which visit.

use super::keys::{Arm, ConditionKey};
use crate::definition::{Checked, Mistake, counted, within};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Audience {
    /// Their ids. Empty if it is for everyone.
    pub arms: Vec<String>,
    /// From 1.
    pub visit: u32,
}

impl Audience {
    pub fn has(&self, arm: Option<&str>) -> bool {
        self.arms.is_empty() || self.arms.iter().any(|own| Some(own.as_str()) == arm)
    }
}

/// The arms and visits that a protocol has.
#[derive(Clone, Copy)]
pub(super) struct Design<'a> {
    pub(super) arms: &'a [Arm],
    pub(super) visits: u32,
}

impl Design<'_> {
    /// Pages have the same two keys as conditions.
    pub(super) fn audience(self, arms: Option<&[String]>, visit: u32) -> Checked<Audience> {
        within(ConditionKey::Visit, visit, 1, self.visits)?;
        let known = || self.arms.iter().map(|arm| arm.id.as_str());
        let mut named = Vec::new();
        if let Some(ids) = arms {
            if let Some(id) = ids.iter().find(|id| known().all(|known| known != *id)) {
                return Err(Mistake::unknown(ConditionKey::Arms, "arm", id, known()));
            }
            counted(ConditionKey::Arms, ids.len(), 1, self.arms.len().max(1))?;
            if known().any(|id| ids.iter().all(|own| own != id)) {
                named = ids.to_vec();
            }
        }
        Ok(Audience { arms: named, visit })
    }
}
