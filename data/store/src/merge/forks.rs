//! Making the forks of a session the same in every file, in whatever order they arrived.

use rusqlite::Result;
use study::{Action, Id};

use crate::columns::{RowValues, select};
use crate::people::forks::Lineage;
use crate::union::Pair;

impl Pair<'_> {
    pub(super) fn align_forks(&self) -> Result<()> {
        let sql = "SELECT DISTINCT fork_of FROM sessions WHERE fork_of IS NOT NULL";
        for root in select(self.ours, sql, [], |row| row.value::<Id>(0))? {
            let mut forks = Lineage::of_family(self.ours, root)?;
            self.name_apart(&mut forks)?;
            self.share_marks(&forks)?;
        }
        Ok(())
    }

    /// No fork keeps an id that could stand for another, since a withdrawal under it would erase both.
    fn name_apart(&self, forks: &mut [Lineage]) -> Result<()> {
        for index in 0..forks.len() {
            let fork = &forks[index];
            let others: Vec<_> = forks
                .iter()
                .filter(|other| other.number != fork.number)
                .collect();
            let is_shared = fork.id == fork.root
                || others
                    .iter()
                    .any(|other| other.possible_ids().any(|id| id == fork.id));
            let own = fork.id_beside(&others);
            if is_shared && own != fork.id {
                let id = self.unused(own)?;
                forks[index].move_to(self.ours, id)?;
            }
        }
        Ok(())
    }

    /// What was said of the session by someone who knew of no fork, such as that it is excluded, holds for each.
    /// A tag does not: it is about the words of one answer.
    fn share_marks(&self, forks: &[Lineage]) -> Result<()> {
        let is_shared = |action: &&Action| match action {
            Action::Tag | Action::Untag => false,
            Action::Rename | Action::Keep | Action::Join | Action::Duplicate => true,
            action => action.is_a_mark(),
        };
        let actions: Vec<_> = Action::ALL
            .iter()
            .filter(is_shared)
            .map(|action| format!("'{}'", action.id()))
            .collect();
        let which = format!("NOT made_on_fork AND action IN ({})", actions.join(", "));
        let within = Pair {
            ours: self.ours,
            theirs: self.ours,
        };
        let sql = "SELECT 1 FROM log WHERE session = ? AND action = 'rename' AND made_on_fork";
        for from in forks {
            let has_own_code = self.ours.prepare_cached(sql)?.exists([from.number])?;
            for to in forks.iter().filter(|to| to.number != from.number) {
                if !has_own_code && !self.ours.prepare_cached(sql)?.exists([to.number])? {
                    within.settle_code(to.number, from.number)?;
                }
                within.notes_and_log(to, from, &which)?;
            }
        }
        Ok(())
    }
}
