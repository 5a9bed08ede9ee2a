//! Renaming and removing the sections that other settings name by their ids.

use super::{Draft, Value, document};
use crate::protocol::keys::{
    ConditionKey, QuestionKey, QuestionnaireKey, ScaleKey, ShowIfKey, StudyKey,
};
use crate::protocol::schema::Named;

/// What a section's id is unique among.
#[derive(Clone, Copy, PartialEq)]
enum Family {
    Arms,
    Conditions,
    Pages,
    /// Questions and scales, which both name columns.
    Columns,
    Unnamed,
}

impl Family {
    fn of(path: &str) -> Self {
        let mut parts = path.split('.');
        match parts.next().and_then(StudyKey::named) {
            Some(StudyKey::Arm) => Self::Arms,
            Some(StudyKey::Condition) => Self::Conditions,
            Some(StudyKey::Questionnaire) if parts.count() == 1 => Self::Pages,
            Some(StudyKey::Questionnaire | StudyKey::Scale) => Self::Columns,
            _ => Self::Unnamed,
        }
    }
}

impl Draft {
    /// The path of every question, in order.
    pub fn questions(&self) -> Vec<String> {
        self.sections(StudyKey::Questionnaire)
            .flat_map(|page| self.questions_of(&page))
            .collect()
    }

    /// The path of each section of a list at the top of the file.
    pub fn sections(&self, list: StudyKey) -> impl Iterator<Item = String> + use<> {
        self.entries(list.name())
    }

    pub(crate) fn questions_of(&self, page: &str) -> impl Iterator<Item = String> + use<> {
        self.entries(&format!("{page}.{}", QuestionnaireKey::Question))
    }

    /// The path of each section of a list.
    pub fn entries(&self, list: &str) -> impl Iterator<Item = String> + use<> {
        let count = self.list(list).len();
        let list = list.to_owned();
        (0..count).map(move |index| format!("{list}.{index}"))
    }

    /// The first number from `from` on for which no section is called `stem_number`.
    pub fn free_number(&self, stem: &str, from: usize) -> usize {
        let families = [
            Family::Arms,
            Family::Conditions,
            Family::Pages,
            Family::Columns,
        ];
        let mut all = families.map(|family| self.members(family)).concat();
        all.extend(self.sections(StudyKey::Picture));
        let is_free = |number: &usize| {
            all.iter()
                .all(|other| self.id(other) != format!("{stem}_{number}"))
        };
        (from..=from + all.len()).find(is_free).unwrap_or(from)
    }

    /// Gives the section at `path` another id, wherever it is named.
    /// Returns `false`, and does nothing, if its mentions would become those of another.
    pub fn rename(&mut self, path: &str, id: &str) -> bool {
        let mentions = self.mentions(path);
        if !mentions.is_empty() && self.peers(path).iter().any(|other| self.id(other) == id) {
            return false;
        }
        let old = self.id(path);
        let renamed = |value: &Value| match value.as_str() {
            Some(name) if self.is_named(path, name) => format!("{id}{}", &name[old.len()..]).into(),
            _ => value.clone(),
        };
        let mut edits = vec![(id_path(path), Value::from(id))];
        for mention in mentions {
            let value = self.rewritten(&mention, renamed);
            edits.extend(value.map(|value| (mention, value)));
        }
        self.edit(|text| {
            edits
                .iter()
                .for_each(|(path, value)| document::set(text, path, Some(value)))
        });
        true
    }

    /// Removes a section, its mentions, and whatever was only about it.
    pub fn remove(&mut self, path: &str) {
        self.forget(path);
        self.remove_section(path);
        self.remove_idle_sections();
    }

    /// Gives every page and condition to everyone again.
    pub fn remove_arms(&mut self) {
        let mut settings = self.places(Family::Arms);
        settings.extend([StudyKey::StratifyBy, StudyKey::Arm].map(|key| key.to_string()));
        self.edit(|text| {
            settings
                .iter()
                .for_each(|path| document::set(text, path, None))
        });
    }

    /// What it had moves to the visit before.
    pub fn remove_last_visit(&mut self) {
        let last = self.list(StudyKey::Visit.name()).len() as i64 + 1;
        let sections = self
            .sections(StudyKey::Questionnaire)
            .chain(self.sections(StudyKey::Condition));
        for setting in sections.map(|section| format!("{section}.{}", ConditionKey::Visit)) {
            if self.get(&setting) == Some(&last.into()) {
                self.set(&setting, (last > 2).then_some((last - 1).into()));
            }
        }
        self.remove_section(&format!("{}.{}", StudyKey::Visit, last - 2));
    }

    /// Removes the questionnaires and questions that are left with no condition.
    fn remove_idle_sections(&mut self) {
        let is_empty =
            |draft: &Self, path: String| draft.get(&path) == Some(&Value::Array(Vec::new()));
        // From the end, so that the paths still to come hold.
        for page in self.members(Family::Pages).into_iter().rev() {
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

    pub(super) fn remove_section(&mut self, path: &str) {
        if let Some((list, index)) = self.place_of(path) {
            self.edit(|text| document::rearrange(text, list, |tables| drop(tables.remove(index))));
        }
    }

    /// The list that has the section at `path`, and its index there.
    pub(super) fn place_of<'a>(&self, path: &'a str) -> Option<(&'a str, usize)> {
        let (list, index) = path.rsplit_once('.')?;
        Some((
            list,
            index
                .parse()
                .ok()
                .filter(|&it| it < self.list(list).len())?,
        ))
    }

    /// Takes out every mention of the section at `path`, and of the questions in it.
    fn forget(&mut self, path: &str) {
        self.questions_of(path)
            .for_each(|question| self.forget(&question));
        for mention in self.mentions(path) {
            let mut rest = self.list(&mention).to_vec();
            rest.retain(|value| value.as_str().is_none_or(|name| !self.is_named(path, name)));
            self.keep_only(path, &mention, rest);
        }
    }

    /// Leaves `rest` in a setting that named the section at `path`, or a part of it.
    pub(super) fn keep_only(&mut self, path: &str, mention: &str, rest: Vec<Value>) {
        // To leave out a list of arms or conditions would mean all of them.
        let stays = matches!(Family::of(path), Family::Arms | Family::Conditions)
            || mention.ends_with(ScaleKey::Items.name())
            || !rest.is_empty();
        // A `show_if` goes as a whole with the question that it names.
        let setting = mention.trim_end_matches(&format!(".{}", ShowIfKey::Question));
        self.set(setting, stays.then_some(Value::Array(rest)));
    }

    pub(super) fn id(&self, path: &str) -> &str {
        self.str(&id_path(path))
    }

    /// Whether `name` means the section at `path`. A column's name goes on with a row or a suffix, as in `quiz_after`.
    pub(super) fn is_named(&self, path: &str, name: &str) -> bool {
        let id = self.id(path);
        let begins = |id: &str| {
            name == id
                || name
                    .strip_prefix(id)
                    .is_some_and(|rest| rest.starts_with('_'))
        };
        if Family::of(path) != Family::Columns {
            return name == id;
        }
        let fits_better =
            |other: &String| self.id(other).len() > id.len() && begins(self.id(other));
        begins(id) && !self.peers(path).iter().any(fits_better)
    }

    fn members(&self, family: Family) -> Vec<String> {
        match family {
            Family::Arms => self.sections(StudyKey::Arm).collect(),
            Family::Conditions => self.sections(StudyKey::Condition).collect(),
            Family::Pages => self.sections(StudyKey::Questionnaire).collect(),
            Family::Columns => self
                .questions()
                .into_iter()
                .chain(self.sections(StudyKey::Scale))
                .collect(),
            Family::Unnamed => Vec::new(),
        }
    }

    fn peers(&self, path: &str) -> Vec<String> {
        let mut all = self.members(Family::of(path));
        all.retain(|other| other != path);
        all
    }

    /// The settings that can name a member of `family`.
    fn places(&self, family: Family) -> Vec<String> {
        let under = |sections: Vec<String>, key: &str| -> Vec<String> {
            sections
                .iter()
                .map(|section| format!("{section}.{key}"))
                .collect()
        };
        let pages = || self.members(Family::Pages);
        let scales = || self.sections(StudyKey::Scale).collect();
        match family {
            Family::Arms => under(
                [pages(), self.members(Family::Conditions)].concat(),
                ConditionKey::Arms.name(),
            ),
            Family::Conditions => under(
                [pages(), self.questions()].concat(),
                QuestionKey::Conditions.name(),
            ),
            Family::Pages => under(pages(), QuestionnaireKey::Repeats.name()),
            Family::Columns => [
                under(
                    self.questions(),
                    &format!("{}.{}", QuestionKey::ShowIf, ShowIfKey::Question),
                ),
                under(scales(), ScaleKey::Items.name()),
                under(scales(), ScaleKey::Reversed.name()),
                [
                    StudyKey::GroupBy,
                    StudyKey::PrimaryOutcomes,
                    StudyKey::StratifyBy,
                ]
                .map(|key| key.to_string())
                .to_vec(),
            ]
            .concat(),
            Family::Unnamed => Vec::new(),
        }
    }

    /// The settings that name the section at `path` and no other.
    pub(super) fn mentions(&self, path: &str) -> Vec<String> {
        let id = self.get(&id_path(path));
        if id.is_none()
            || self
                .peers(path)
                .iter()
                .any(|other| self.get(&id_path(other)) == id)
        {
            return Vec::new();
        }
        let names_it = |value: &Value| value.as_str().is_some_and(|name| self.is_named(path, name));
        let mut places = self.places(Family::of(path));
        places.retain(|place| self.holds(place, names_it));
        places
    }

    /// Whether the setting's value passes `test`, or any value of its list.
    pub(super) fn holds(&self, setting: &str, test: impl Fn(&Value) -> bool) -> bool {
        self.get(setting).is_some_and(&test) || self.list(setting).iter().any(test)
    }

    /// The setting with its value changed, or each value of its list.
    pub(super) fn rewritten(
        &self,
        setting: &str,
        change: impl Fn(&Value) -> Value,
    ) -> Option<Value> {
        match self.get(setting)? {
            Value::Array(list) => Some(Value::Array(list.iter().map(change).collect())),
            value => Some(change(value)),
        }
    }
}

/// Every section calls its id the same.
pub(super) fn id_path(path: &str) -> String {
    format!("{path}.{}", QuestionKey::Id)
}
