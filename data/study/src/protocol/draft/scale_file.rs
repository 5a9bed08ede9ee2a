//! A scale in a file of its own, to be used in another study. It has a protocol's sections: the page with the scale's
//! questions, the scale, and their translations.

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::Draft;
use crate::definition::{read_toml, with_plain_line_ends};
use crate::protocol::keys::{
    QuestionKey, QuestionnaireFile, QuestionnaireKey, ScaleKey, StudyKey, TextKey, TranslationKey,
};
use crate::protocol::schema::Named;
use crate::{Error, Result};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct SavedScale {
    scale: [Table; 1],
    questionnaire: [Table; 1],
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    translation: Vec<Table>,
}

impl Draft {
    /// The text of a file with the scale at `path`. `None` while the protocol has a mistake.
    pub fn save_scale(&self, path: &str) -> Option<String> {
        self.protocol().ok()?;
        let items = self.list(&format!("{path}.{}", ScaleKey::Items));
        let is_part = |question: &String| {
            items
                .iter()
                .filter_map(Value::as_str)
                .any(|it| self.is_named(question, it))
        };
        let mut pages = self.sections(StudyKey::Questionnaire);
        let page = pages.find(|page| self.questions_of(page).any(|it| is_part(&it)))?;
        let mut questions = Vec::new();
        for question in self.questions_of(&page).filter(is_part) {
            let mut question = self.get(&question)?.as_table()?.clone();
            question.remove(QuestionKey::ShowIf.name());
            questions.push(Value::Table(question));
        }
        // The other keys name arms, conditions and visits, which another study lacks.
        let general = [
            QuestionnaireKey::Title,
            QuestionnaireKey::Text,
            QuestionnaireKey::When,
            QuestionnaireKey::Shuffle,
        ];
        let mut page = self.get(&page)?.as_table()?.clone();
        page.retain(|key, _| general.iter().any(|it| it.name() == key));
        page.insert(QuestionnaireKey::Question.to_string(), questions.into());
        let file = SavedScale {
            scale: [self.get(path)?.as_table()?.clone()],
            translation: self.translations_of(page.clone().try_into().ok()?),
            questionnaire: [page],
        };
        toml::to_string(&file).ok()
    }

    fn translations_of(&self, mut page: QuestionnaireFile) -> Vec<Table> {
        let texts = page.texts();
        let is_used = |entry: &Value| {
            let from = entry
                .get(TextKey::From.name())
                .and_then(Value::as_str)
                .unwrap_or_default();
            texts.iter().any(|text| text.trim() == from.trim())
        };
        let part = |translation: &Value| {
            let mut translation = translation.as_table()?.clone();
            let entries = translation
                .get_mut(TranslationKey::Text.name())?
                .as_array_mut()?;
            entries.retain(is_used);
            (!entries.is_empty()).then_some(translation)
        };
        self.list(StudyKey::Translation.name())
            .iter()
            .filter_map(part)
            .collect()
    }

    /// Adds a saved scale with its page, and its translations into the languages that the draft has. If that would
    /// bring a mistake, it adds nothing.
    pub fn load_scale(&mut self, text: &str) -> Result<()> {
        let file: SavedScale = read_toml(&with_plain_line_ends(text))
            .map_err(|it| Error::NotAScale(it.to_string()))?;
        self.protocol().map_err(|_| Error::MistakeFirst)?;
        let mut work = self.clone();
        work.add(
            StudyKey::Questionnaire.name(),
            &file.questionnaire[0].to_string(),
        );
        work.add(StudyKey::Scale.name(), &file.scale[0].to_string());
        file.translation
            .iter()
            .for_each(|it| work.add_translations(it));
        work.protocol()
            .map_err(|it| Error::ScaleDoesNotFit(it.problem.clone()))?;
        *self = work;
        Ok(())
    }

    /// What the draft has translated already stays as it is.
    fn add_translations(&mut self, given: &Table) {
        let key = TranslationKey::Language;
        let is_it = |path: &String| self.get(&format!("{path}.{key}")) == given.get(key.name());
        let Some(path) = self.sections(StudyKey::Translation).find(is_it) else {
            return;
        };
        for entry in given
            .get(TranslationKey::Text.name())
            .and_then(Value::as_array)
            .into_iter()
            .flatten()
        {
            let [from, to] = [TextKey::From, TextKey::To]
                .map(|key| entry.get(key.name()).and_then(Value::as_str));
            if let Some((from, to)) = from.zip(to)
                && self
                    .translated_texts(&path)
                    .iter()
                    .all(|(_, known, _)| *known != from.trim())
            {
                self.translate(&path, from, to);
            }
        }
    }
}
