//! The protocol in its other languages. Only what participants read is translated, so results keep the main one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::keys::{
    ProtocolFile, QuestionFile, QuestionnaireFile, StudyKey, TextKey, TranslationFile,
    TranslationKey,
};
use super::words::{BUILT_IN_LANGUAGES, built_in, english};
use super::{Protocol, is_standard_briefing};
use crate::definition::{Checked, Mistake, counted, filled, first_repeat};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Translation {
    /// Such as `nl` or `pt-BR`.
    pub language: String,
    /// What its speakers call it.
    pub name: String,
    /// What a participant sees. It has the same ids, codes and games as the protocol itself.
    pub protocol: Arc<Protocol>,
    /// Every text that a participant can see, once.
    pub texts: Vec<Text>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Text {
    /// In the main language.
    pub original: String,
    /// The protocol's own translation.
    pub given: Option<String>,
    /// Ours, which holds without that.
    pub built_in: Option<String>,
    /// Whether it is a label of the program's, and no text of the study's.
    pub is_word: bool,
}

impl Text {
    /// Whether it would be shown in the main language.
    pub fn is_lacking(&self) -> bool {
        self.given.is_none() && self.built_in.is_none()
    }
}

impl Translation {
    pub fn lacking(&self) -> usize {
        self.texts.iter().filter(|text| text.is_lacking()).count()
    }
}

/// What the speakers of a language call it, or else its tag.
pub fn language_name(tag: &str) -> &str {
    let known = BUILT_IN_LANGUAGES.iter().find(|(known, _)| *known == tag);
    known.map_or(tag, |(_, name)| name)
}

pub(super) fn check_tag(key: impl std::fmt::Display, tag: &str) -> Checked<()> {
    let (language, region) = tag.split_once('-').unwrap_or((tag, "xx"));
    let is_language =
        (2..=3).contains(&language.len()) && language.bytes().all(|it| it.is_ascii_lowercase());
    let is_region =
        (2..=8).contains(&region.len()) && region.bytes().all(|it| it.is_ascii_alphanumeric());
    if is_language && is_region {
        return Ok(());
    }
    Err(Mistake::new(
        key,
        format!("`{tag}` is no language's code"),
        "Use one such as nl, el or pt-BR.",
    ))
}

impl ProtocolFile {
    /// `main` is what this file comes to.
    pub(super) fn translations(&self, main: &Protocol) -> Checked<Vec<Translation>> {
        let files = self.translation.as_deref().unwrap_or_default();
        counted(StudyKey::Translation, files.len(), 0, 11)?;
        let tags = files.iter().map(|file| file.language.as_str());
        if let Some(index) = first_repeat([main.main_language()].into_iter().chain(tags)) {
            let mistake = Mistake::new(
                TranslationKey::Language,
                "the study has this language already",
                "Choose another.",
            );
            return Err(mistake.in_entry(StudyKey::Translation, index - 1));
        }
        let translate = |(index, file)| {
            self.translated(file, main)
                .map_err(|mistake| mistake.in_entry(StudyKey::Translation, index))
        };
        files.iter().enumerate().map(translate).collect()
    }

    fn translated(&self, translation: &TranslationFile, main: &Protocol) -> Checked<Translation> {
        let tag = &translation.language;
        check_tag(TranslationKey::Language, tag)?;
        let given = translation.given()?;
        let ours = built_in(tag);
        let mut texts = Vec::new();
        let mut seen = BTreeSet::new();
        let mut translate = |original: &str, built_in: Option<&str>, is_word| {
            let text = Text {
                original: original.trim().to_owned(),
                given: given.get(original.trim()).map(|&it| it.to_owned()),
                built_in: built_in.map(str::to_owned),
                is_word,
            };
            let translated = text.given.clone().or(text.built_in.clone());
            if original.chars().any(char::is_alphabetic) && seen.insert(text.original.clone()) {
                texts.push(text);
            }
            translated.unwrap_or_else(|| original.to_owned())
        };

        let mut file = self.clone();
        file.language = Some(tag.clone());
        file.participant_title = Some(main.participant_title.clone());
        // A standard briefing is put together from words, and so follows them into any language.
        for text in file
            .texts()
            .into_iter()
            .filter(|text| !is_standard_briefing(text))
        {
            *text = translate(text, None, false);
        }
        let usual = built_in(main.main_language()).unwrap_or(english());
        let mut words = BTreeMap::new();
        for key in english().keys() {
            let own = main.words.get(key);
            // Our translation is of our word, and not of one that the study has put in its place.
            let is_usual = usual.get(key).is_some_and(|word| word == own);
            let built_in = ours.filter(|_| is_usual).and_then(|ours| ours.get(key));
            words.insert(
                key.clone(),
                translate(own, built_in.map(String::as_str), true),
            );
        }
        file.words = Some(words);

        let name = translation.name()?;
        let protocol = file
            .check("")
            .map_err(|mistake| mistake.in_translation(&name))?;
        Ok(Translation {
            language: tag.clone(),
            name,
            protocol: Arc::new(protocol),
            texts,
        })
    }

    /// All that participants read, in the order of the file.
    fn texts(&mut self) -> Vec<&mut String> {
        let mut texts = Vec::from_iter(self.participant_title.iter_mut().chain(&mut self.contact));
        if let Some(consent) = &mut self.consent {
            texts.extend([&mut consent.title, &mut consent.text]);
        }
        for condition in self.condition.iter_mut().flatten() {
            texts.push(&mut condition.name);
            texts.extend(&mut condition.briefing);
        }
        texts.extend(
            self.questionnaire
                .iter_mut()
                .flatten()
                .flat_map(QuestionnaireFile::texts),
        );

        if let Some(breaks) = &mut self.breaks {
            texts.extend([&mut breaks.title, &mut breaks.text]);
        }
        texts.extend([&mut self.debrief.title, &mut self.debrief.text]);
        texts
    }
}

impl QuestionnaireFile {
    pub(super) fn texts(&mut self) -> Vec<&mut String> {
        let mut texts = vec![&mut self.title];
        texts.extend(self.text.iter_mut().chain(&mut self.reading));
        texts.extend(
            self.question
                .iter_mut()
                .flatten()
                .flat_map(QuestionFile::texts),
        );
        texts
    }
}

impl QuestionFile {
    fn texts(&mut self) -> Vec<&mut String> {
        let mut texts = vec![&mut self.text];
        texts.extend(self.rows.iter_mut().flatten().map(|row| &mut row.text));
        texts.extend(self.options.iter_mut().flatten());
        texts.extend(self.low.iter_mut().chain(&mut self.high));
        texts.extend(self.check.iter_mut().map(|check| &mut check.explanation));
        texts
    }
}

impl TranslationFile {
    fn name(&self) -> Checked<String> {
        let usual = Some(language_name(&self.language)).filter(|name| *name != self.language);
        let name = self.name.as_deref().or(usual).unwrap_or_default();
        filled(TranslationKey::Name, name)?;
        Ok(name.to_owned())
    }

    /// Each translation, by its original.
    fn given(&self) -> Checked<BTreeMap<&str, &str>> {
        let mut given = BTreeMap::new();
        for (index, text) in self.text.iter().flatten().enumerate() {
            let refused = |problem: String, suggestion: String| {
                Mistake::new(TextKey::To, problem, suggestion).in_entry(TranslationKey::Text, index)
            };
            if text.to.trim().is_empty() {
                continue;
            }
            let gaps = ["{contact}", "{code}", "{age}"];
            if let Some(gap) = gaps
                .iter()
                .find(|&gap| text.from.contains(gap) && !text.to.contains(gap))
            {
                return Err(refused(
                    format!("this translation lacks {gap}"),
                    format!("Keep {gap} where its value goes."),
                ));
            }
            if text.from.matches("![").count() > text.to.matches("![").count() {
                let suggestion =
                    "Copy its line from the original, and translate the words in [brackets].";
                return Err(refused(
                    "this translation lacks a picture".to_owned(),
                    suggestion.to_owned(),
                ));
            }
            if given.insert(text.from.trim(), text.to.trim()).is_some() {
                return Err(refused(
                    "this text is translated twice".to_owned(),
                    "Remove one.".to_owned(),
                ));
            }
        }
        Ok(given)
    }
}
