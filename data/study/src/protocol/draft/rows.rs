//! Renaming and removing a row of a grid wherever a scale or another setting names it.

use super::{Draft, Value};
use crate::protocol::keys::{QuestionKey, RowKey};
use crate::protocol::schema::Named;

impl Draft {
    /// Gives the row `old` of the grid at `question` the id `new` in every setting but the grid's own.
    /// Returns `false`, and does nothing, if its mentions would become those of another row.
    pub fn rename_row_mentions(&mut self, question: &str, old: &str, new: &str) -> bool {
        let mentions = self.row_mentions(question, old);
        if !mentions.is_empty() && self.row_ids(question).contains(&new) {
            return false;
        }
        let grid = self.id(question).to_owned();
        for mention in mentions {
            let renamed = |value: &Value| match value.as_str() {
                Some(name) if self.row_named(question, name) == Some(old) => {
                    let suffix = &name[grid.len() + 1 + old.len()..];
                    format!("{grid}_{new}{suffix}").into()
                }
                _ => value.clone(),
            };
            let value = self.rewritten(&mention, renamed);
            self.set(&mention, value);
        }
        true
    }

    /// Takes out every mention of the row `id` of the grid at `question`.
    pub fn forget_row(&mut self, question: &str, id: &str) {
        for mention in self.row_mentions(question, id) {
            let mut rest = self.list(&mention).to_vec();
            rest.retain(|value| !self.names_row(question, id, value));
            self.keep_only(question, &mention, rest);
        }
    }

    fn row_mentions(&self, question: &str, id: &str) -> Vec<String> {
        let names_it = |value: &Value| self.names_row(question, id, value);
        let mut mentions = self.mentions(question);
        mentions.retain(|place| self.holds(place, names_it));
        mentions
    }

    fn names_row(&self, question: &str, id: &str, value: &Value) -> bool {
        value
            .as_str()
            .is_some_and(|name| self.row_named(question, name) == Some(id))
    }

    /// The id of the row that the column `name` is of. A suffix may follow it, so the longest that fits is meant.
    fn row_named(&self, question: &str, name: &str) -> Option<&str> {
        let rest = name
            .strip_prefix(self.id(question))?
            .strip_prefix('_')
            .filter(|_| self.is_named(question, name))?;
        let fits = |id: &&str| {
            rest.strip_prefix(id)
                .is_some_and(|suffix| suffix.is_empty() || suffix.starts_with('_'))
        };
        let ids = self.row_ids(question).into_iter();
        ids.filter(fits).max_by_key(|id| id.len())
    }

    fn row_ids(&self, question: &str) -> Vec<&str> {
        let rows = self.list(&format!("{question}.{}", QuestionKey::Rows));
        rows.iter()
            .filter_map(|row| row.get(RowKey::Id.name())?.as_str())
            .collect()
    }
}
