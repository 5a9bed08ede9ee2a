//! Renaming and removing conditions and questions, which other settings name by their ids.

use super::{Draft, Value, document};
use crate::protocol::keys::{ConditionKey, QuestionKey, QuestionnaireKey, ShowIfKey, StudyKey};
use crate::protocol::schema::Named;

impl Draft {
    /// The path of every question, in order.
    pub fn questions(&self) -> Vec<String> {
        self.questionnaires()
            .flat_map(|page| self.questions_of(&page))
            .collect()
    }

    /// The path of every condition, in order.
    pub fn conditions(&self) -> impl Iterator<Item = String> + use<> {
        self.entries(StudyKey::Condition.name())
    }

    fn questionnaires(&self) -> impl Iterator<Item = String> + use<> {
        self.entries(StudyKey::Questionnaire.name())
    }

    fn questions_of(&self, page: &str) -> impl Iterator<Item = String> + use<> {
        self.entries(&format!("{page}.{}", QuestionnaireKey::Question))
    }

    /// The path of each section of a list.
    pub fn entries(&self, list: &str) -> impl Iterator<Item = String> + use<> {
        let count = self.list(list).len();
        let list = list.to_owned();
        (0..count).map(move |index| format!("{list}.{index}"))
    }

    /// The first number from `from` on for which no condition or question is called `stem_number`.
    pub fn free_number(&self, stem: &str, from: usize) -> usize {
        let all: Vec<_> = self.conditions().chain(self.questions()).collect();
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
        let mut edits = vec![(id_path(path), Value::from(id))];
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
        work.remove_idle_sections();
        self.change(work.text, None);
    }

    /// Removes the questionnaires and questions that are left with no condition.
    fn remove_idle_sections(&mut self) {
        let is_empty =
            |draft: &Self, path: String| draft.get(&path) == Some(&Value::Array(Vec::new()));
        let pages: Vec<_> = self.questionnaires().collect();
        // From the end, so that the paths still to come hold.
        for page in pages.into_iter().rev() {
            let mut idle: Vec<_> = self
                .questions_of(&page)
                .filter(|question| {
                    is_empty(self, format!("{question}.{}", QuestionKey::Conditions))
                })
                .collect();
            let are_all_idle = !idle.is_empty() && idle.len() == self.questions_of(&page).count();
            if are_all_idle || is_empty(self, format!("{page}.{}", QuestionnaireKey::Conditions)) {
                idle = vec![page];
            }
            for section in idle.iter().rev() {
                self.forget(section);
                self.remove_section(section);
            }
        }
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
        self.questions_of(path)
            .for_each(|question| self.forget(&question));
        let id = Value::from(self.id(path));
        for mention in self.mentions(path) {
            let rest: Vec<_> = self
                .list(&mention)
                .iter()
                .filter(|value| **value != id)
                .cloned()
                .collect();
            // An empty list of conditions stays, as the sign that its section is about nothing.
            let stays = is_condition(path) || !rest.is_empty();
            // A `show_if` goes as a whole with the question that it names.
            let setting = mention.trim_end_matches(&format!(".{}", ShowIfKey::Question));
            self.set(setting, stays.then_some(Value::Array(rest)));
        }
    }

    fn id(&self, path: &str) -> &str {
        self.str(&id_path(path))
    }

    /// The other conditions, or the other questions.
    fn peers(&self, path: &str) -> Vec<String> {
        let all = if is_condition(path) {
            self.conditions().collect()
        } else {
            self.questions()
        };
        all.into_iter().filter(|other| other != path).collect()
    }

    /// The settings that name the section at `path` and no other.
    fn mentions(&self, path: &str) -> Vec<String> {
        let Some(id) = self.get(&id_path(path)) else {
            return Vec::new();
        };
        if self
            .peers(path)
            .iter()
            .any(|other| self.id(other) == self.id(path))
        {
            return Vec::new();
        }
        let questions = self.questions().into_iter();
        let places: Vec<_> = if is_condition(path) {
            self.questionnaires()
                .map(|page| format!("{page}.{}", QuestionnaireKey::Conditions))
                .chain(questions.map(|question| format!("{question}.{}", QuestionKey::Conditions)))
                .collect()
        } else {
            questions
                .map(|question| {
                    format!("{question}.{}.{}", QuestionKey::ShowIf, ShowIfKey::Question)
                })
                .chain([StudyKey::GroupBy, StudyKey::PrimaryOutcomes].map(|key| key.to_string()))
                .collect()
        };
        places
            .into_iter()
            .filter(|place| self.get(place) == Some(id) || self.list(place).contains(id))
            .collect()
    }
}

fn is_condition(path: &str) -> bool {
    path.starts_with(StudyKey::Condition.name())
}

fn id_path(path: &str) -> String {
    if is_condition(path) {
        format!("{path}.{}", ConditionKey::Id)
    } else {
        format!("{path}.{}", QuestionKey::Id)
    }
}
