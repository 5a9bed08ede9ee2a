//! Which language a part is in, and which of its words no person has translated.

use study::protocol::{built_in, english};
use study::{Protocol, counted};

use super::{Block, Part};

/// Whether participants get our own translation of a word.
fn is_model_translated(shown: &Protocol, key: &str) -> bool {
    let ours = built_in(shown.main_language()).filter(|words| !std::ptr::eq(*words, english()));
    ours.and_then(|words| words.get(key))
        .is_some_and(|word| word == shown.words.get(key))
}

/// What the list of labels calls a word.
pub(super) fn word_name(shown: &Protocol, key: &str) -> String {
    let name = key.replace("primer", "warm-up").replace('_', " ");
    if is_model_translated(shown, key) {
        name + " (model-translated)"
    } else {
        name
    }
}

/// The note under a screen whose text is made of these words.
pub(super) fn origin_note<'a>(
    shown: &Protocol,
    keys: impl IntoIterator<Item = &'a str>,
) -> Option<Block> {
    let note = "This screen has text that is built into the program and is model-translated.";
    let mut keys = keys.into_iter();
    keys.any(|key| is_model_translated(shown, key))
        .then(|| Block::Note(note.to_owned()))
}

/// Makes the part's title and introduction say what holds for the language of `shown`.
pub(super) fn headed(mut part: Part, protocol: &Protocol, shown: &Protocol) -> Part {
    let tag = shown.main_language();
    let languages = protocol.languages();
    if let Some((_, name)) = languages
        .iter()
        .find(|(it, _)| *it == tag && languages.len() > 1)
    {
        part.title += &format!(": {name}");
    }
    if english().keys().any(|key| is_model_translated(shown, key)) {
        part.introduction += " The program's own words, such as those on buttons, are model-translated: a language \
            model made them, and no translator has checked them. The list of labels marks each.";
    }
    let translation = protocol.translations.iter().find(|it| it.language == tag);
    if let Some(lacking) = translation
        .map(|it| it.lacking())
        .filter(|count| *count > 0)
    {
        part.introduction += &format!(
            " This language lacks the translation of {}, for which the study's main language stands in.",
            counted(lacking, "text")
        );
    }
    part
}
