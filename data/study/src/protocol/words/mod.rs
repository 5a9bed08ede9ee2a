//! The labels that participants see around the protocol's own texts.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::{Arc, OnceLock};

use games::turns::{Kind, Seat};

use crate::definition::{Checked, Mistake};

/// The tag and the own name of each language whose words are built in. All but English are model-translated.
pub const BUILT_IN_LANGUAGES: [(&str, &str); 6] = [
    ("en", "English"),
    ("nl", "Nederlands"),
    ("de", "Deutsch"),
    ("fr", "Français"),
    ("es", "Español"),
    ("el", "Ελληνικά"),
];

/// The files of one language, as one TOML table. Every language has each of them.
macro_rules! table {
    ($tag:literal) => {
        concat!(
            include_str!(concat!($tag, "/session.toml")),
            include_str!(concat!($tag, "/experiment.toml")),
            include_str!(concat!($tag, "/game.toml")),
            include_str!(concat!($tag, "/aids.toml")),
            include_str!(concat!($tag, "/briefings.toml")),
            include_str!(concat!($tag, "/turns.toml")),
            include_str!(concat!($tag, "/browser.toml")),
        )
    };
}

/// In the order of [`BUILT_IN_LANGUAGES`].
const TABLES: [&str; BUILT_IN_LANGUAGES.len()] = [
    table!("en"),
    table!("nl"),
    table!("de"),
    table!("fr"),
    table!("es"),
    table!("el"),
];

/// The body of a template's `[words]` table. The other words would double its length.
pub(super) const TABLE: &str = concat!(
    include_str!("en/session.toml"),
    "\n",
    include_str!("en/game.toml")
);

/// Words by id. English fills every gap. Cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words(Arc<BTreeMap<String, String>>);

impl Words {
    pub fn new(words: BTreeMap<String, String>) -> Self {
        Self(Arc::new(words))
    }

    /// The text for `id`, or `id` itself if even English has none.
    pub fn get<'a>(&'a self, id: &'a str) -> &'a str {
        self.0
            .get(id)
            .or_else(|| english().get(id))
            .map_or(id, String::as_str)
    }

    /// Every text that is not the English one. [`Words::new`] makes the same words from them.
    pub fn translated(&self) -> BTreeMap<String, String> {
        let own = self
            .0
            .iter()
            .filter(|(id, text)| english().get(*id) != Some(text));
        own.map(|(id, text)| (id.clone(), text.clone())).collect()
    }

    /// What a game calls a seat: the word `<game>_first` or `<game>_second`, if it has those.
    pub fn seat(&self, kind: Kind, seat: Seat) -> &str {
        english()
            .get_key_value(&format!("{}_{}", kind.id, seat.id()))
            .map_or(kind.seat(seat), |(id, _)| self.get(id))
    }

    /// The text for `id`, with each `{name}` replaced by its value.
    pub fn fill(&self, id: &str, values: &[(&str, impl Display)]) -> String {
        values
            .iter()
            .fold(self.get(id).to_owned(), |text, (name, value)| {
                text.replace(&format!("{{{name}}}"), &value.to_string())
            })
    }
}

/// Every label in English, by its key.
pub fn english() -> &'static BTreeMap<String, String> {
    parsed(0)
}

/// Every label in the language `tag`, if that is built in. A region makes no difference: `nl-BE` is `nl`.
pub fn built_in(tag: &str) -> Option<&'static BTreeMap<String, String>> {
    let language = tag.split('-').next()?;
    BUILT_IN_LANGUAGES
        .iter()
        .position(|(known, _)| known.eq_ignore_ascii_case(language))
        .map(parsed)
}

/// A language is read when it is first needed.
fn parsed(place: usize) -> &'static BTreeMap<String, String> {
    static WORDS: [OnceLock<BTreeMap<String, String>>; TABLES.len()] =
        [const { OnceLock::new() }; TABLES.len()];
    WORDS[place]
        .get_or_init(|| toml::from_str(TABLES[place]).expect("the built-in words are a TOML table"))
}

/// `given`, with the built-in words of the language `tag` for the rest, or else with English.
pub(super) fn complete(
    tag: &str,
    given: BTreeMap<String, String>,
) -> Checked<BTreeMap<String, String>> {
    let mut words = english().clone();
    words.extend(built_in(tag).cloned().unwrap_or_default());
    for (key, text) in given {
        let Some(original) = english().get(&key) else {
            return Err(Mistake::unknown(
                &key,
                "word",
                &key,
                english().keys().map(String::as_str),
            ));
        };
        let is_left_unsaid = key.starts_with("rule_") && text.is_empty();
        let mut gaps = original
            .split('{')
            .skip(1)
            .filter_map(|rest| Some(format!("{{{}}}", rest.split_once('}')?.0)));
        if let Some(gap) = gaps.find(|gap| !text.contains(gap) && !is_left_unsaid) {
            return Err(Mistake::new(
                &key,
                format!("`{key}` lacks {gap}"),
                format!("Keep {gap} where its value goes."),
            ));
        }
        words.insert(key, text);
    }
    Ok(words)
}

/// The keys of the words under the headings that the English files give them, in their order.
pub fn word_groups() -> Vec<(&'static str, Vec<&'static str>)> {
    let mut groups = Vec::new();
    for line in TABLES[0].lines() {
        if let Some(heading) = line.strip_prefix("# ") {
            groups.push((heading.trim_end_matches('.'), Vec::new()));
        } else if let (Some((key, _)), Some((_, keys))) =
            (line.split_once(" = "), groups.last_mut())
        {
            keys.push(key);
        }
    }
    groups.retain(|(_, keys)| !keys.is_empty());
    groups
}
