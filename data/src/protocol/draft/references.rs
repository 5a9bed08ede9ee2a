//! Renaming and removing conditions and questions, which other settings name by their ids.

use super::{Draft, Value, document};

impl Draft {
    /// The path of every question, in order.
    pub fn questions(&self) -> Vec<String> {
        self.entries("questionnaire")
            .flat_map(|page| self.entries(&format!("{page}.question")))
            .collect()
    }

    /// The path of each section of a list.
    pub fn entries(&self, list: &str) -> impl Iterator<Item = String> + use<> {
        let (count, list) = (self.list(list).len(), list.to_owned());
        (0..count).map(move |index| format!("{list}.{index}"))
    }

    /// The first number from `from` on for which no condition or question is called `stem_number`.
    pub fn free_number(&self, stem: &str, from: usize) -> usize {
        let all: Vec<_> = self.entries("condition").chain(self.questions()).collect();
        let is_free = |number: &usize| {
            all.iter()
                .all(|other| self.id(other) != format!("{stem}_{number}"))
        };
        (from..=from + all.len()).find(is_free).unwrap_or(from)
    }

    /// Gives the condition or question at `path` another id, wherever it is named.
    /// Returns `false`, and does nothing, if its mentions would become those of another.
    pub fn rename(&mut self, path: &str, id: &str) -> bool {
        let mentions = self.mentions(path);
        if !mentions.is_empty() && self.peers(path).iter().any(|other| self.id(other) == id) {
            return false;
        }
        let old = Value::from(self.id(path));
        let renamed = |value: &Value| {
            if *value == old {
                id.into()
            } else {
                value.clone()
            }
        };
        let mut edits = vec![(format!("{path}.id"), Value::from(id))];
        for mention in mentions {
            let list = self.get(&mention).and_then(Value::as_array);
            edits.push((
                mention,
                list.map_or(id.into(), |list| {
                    Value::Array(list.iter().map(renamed).collect())
                }),
            ));
        }
        self.edit(Some(path), |text| {
            edits
                .iter()
                .for_each(|(path, value)| document::set(text, path, Some(value)))
        });
        true
    }

    /// Removes a condition, a questionnaire or a question, its mentions, and whatever was only about it.
    pub fn remove(&mut self, path: &str) {
        let mut work = Self {
            history: Vec::new(),
            ..self.clone()
        };
        work.forget(path);
        work.remove_section(path);
        // From the end, so that the paths still to come hold.
        for page in work
            .entries("questionnaire")
            .collect::<Vec<_>>()
            .into_iter()
            .rev()
        {
            let questions: Vec<_> = work.entries(&format!("{page}.question")).collect();
            let is_idle = |path: &str| {
                work.get(&format!("{path}.conditions")) == Some(&Value::Array(Vec::new()))
            };
            let idle: Vec<_> = questions
                .iter()
                .rev()
                .filter(|question| is_idle(question))
                .cloned()
                .collect();
            let all_idle = !idle.is_empty() && idle.len() == questions.len();
            for section in if is_idle(&page) || all_idle {
                vec![page]
            } else {
                idle
            } {
                work.forget(&section);
                work.remove_section(&section);
            }
        }
        self.change(work.text, None);
    }

    fn remove_section(&mut self, path: &str) {
        let place = path
            .rsplit_once('.')
            .and_then(|(list, index)| Some((list, index.parse::<usize>().ok()?)));
        if let Some((list, index)) = place.filter(|&(list, index)| index < self.list(list).len()) {
            self.edit(None, |text| {
                document::rearrange(text, list, |tables| drop(tables.remove(index)))
            });
        }
    }

    /// Takes out every mention of the section at `path`, and of the questions in it.
    fn forget(&mut self, path: &str) {
        self.entries(&format!("{path}.question"))
            .for_each(|question| self.forget(&question));
        let id = Value::from(self.id(path));
        for mention in self.mentions(path) {
            let rest: Vec<_> = self
                .list(&mention)
                .iter()
                .filter(|value| **value != id)
                .cloned()
                .collect();
            let stays = mention.ends_with("conditions") || !rest.is_empty();
            self.set(
                mention.trim_end_matches(".question"),
                stays.then_some(Value::Array(rest)),
            );
        }
    }

    fn id(&self, path: &str) -> &str {
        self.str(&format!("{path}.id"))
    }

    /// The other conditions, or the other questions.
    fn peers(&self, path: &str) -> Vec<String> {
        let all = if path.starts_with("condition") {
            self.entries("condition").collect()
        } else {
            self.questions()
        };
        all.into_iter().filter(|other| other != path).collect()
    }

    /// The settings that name the section at `path` and no other.
    fn mentions(&self, path: &str) -> Vec<String> {
        let Some(id) = self.get(&format!("{path}.id")) else {
            return Vec::new();
        };
        if self
            .peers(path)
            .iter()
            .any(|other| self.id(other) == self.id(path))
        {
            return Vec::new();
        }
        let places: Vec<_> = if path.starts_with("condition") {
            self.entries("questionnaire")
                .chain(self.questions())
                .map(|path| path + ".conditions")
                .collect()
        } else {
            let triggers = self
                .questions()
                .into_iter()
                .map(|path| path + ".show_if.question");
            triggers
                .chain(["group_by", "primary_outcomes"].map(str::to_owned))
                .collect()
        };
        places
            .into_iter()
            .filter(|place| self.get(place) == Some(id) || self.list(place).contains(id))
            .collect()
    }
}
