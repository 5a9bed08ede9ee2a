//! Copies of sections, with ids of their own.

use super::references::id_path;
use super::{Draft, document};
use crate::protocol::keys::{ConditionKey, QuestionKey, ShowIfKey};

impl Draft {
    /// Puts a copy of the section at `path` after it.
    pub fn duplicate(&mut self, path: &str) {
        let Some((list, index)) = self.place_of(path) else {
            return;
        };
        self.edit(|text| {
            document::rearrange(text, list, |tables| {
                tables.insert(index + 1, tables[index].clone())
            })
        });
        let copy = format!("{list}.{}", index + 1);
        self.give_fresh_id(&copy);
        // Conditions and arms must differ in their names too.
        let name = format!("{copy}.{}", ConditionKey::Name);
        if self.get(&name).is_some() {
            self.set(&name, Some(format!("{} (copy)", self.str(&name)).into()));
        }
        let questions: Vec<_> = self.questions_of(&copy).collect();
        for question in &questions {
            let old = self.id(question).to_owned();
            let triggers = questions
                .iter()
                .map(|it| format!("{it}.{}.{}", QuestionKey::ShowIf, ShowIfKey::Question));
            let triggers: Vec<_> = triggers
                .filter(|it| self.is_named(question, self.str(it)))
                .collect();
            self.give_fresh_id(question);
            for trigger in triggers {
                let renamed = format!("{}{}", self.id(question), &self.str(&trigger)[old.len()..]);
                self.set(&trigger, Some(renamed.into()));
            }
        }
    }

    fn give_fresh_id(&mut self, path: &str) {
        let id = self.id(path);
        if id.is_empty() {
            return;
        }
        let stem = match id.rsplit_once('_') {
            Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
            _ => id,
        };
        let fresh = format!("{stem}_{}", self.free_number(stem, 2));
        self.set(&id_path(path), Some(fresh.into()));
    }
}
