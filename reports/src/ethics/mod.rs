//! A protocol on paper, for an ethics board: every screen that a participant sees, and every field that is stored.

mod blocks;
mod conditions;
mod design;
mod languages;
mod picture;
mod questions;
mod reading;
mod rules;
mod screens;
mod stored;
mod text;

use games::tetris::View;
use games::turns::Kind;
use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde::Serialize;
use study::Protocol;
use study::protocol::{Condition, word_groups};

use self::picture::BoardPicture;
use self::reading::Passage;
pub use self::stored::{STORED, StoredTable};

/// What the app adds to one condition's briefing. A turn-based game has no keys or shots.
#[derive(Clone, Debug, Default)]
pub struct Briefing {
    /// Each action, and its keys.
    pub keys: Vec<(String, String)>,
    /// Each caption of the animation, and a moment that it is shown with.
    pub shots: Vec<(String, View)>,
    /// The rules of a turn-based game, or the marks on a field, as the screen explains them.
    pub rules: Vec<String>,
}

/// The whole print. `Display` gives it as plain text.
#[derive(Clone, Debug, Serialize)]
pub struct Print {
    title: String,
    subtitle: String,
    parts: Vec<Part>,
}

#[derive(Clone, Debug, Serialize)]
struct Part {
    title: String,
    /// The tag of the language in which it quotes the protocol.
    language: String,
    introduction: String,
    cards: Vec<Card>,
}

#[derive(Clone, Debug, Serialize)]
struct Card {
    name: String,
    blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", content = "is", rename_all = "snake_case")]
enum Block {
    Title(String),
    Text(String),
    Question(String),
    /// An explanation that participants do not see.
    Note(String),
    /// Of which one is chosen.
    Options(Vec<String>),
    /// Of which any can be ticked.
    Boxes(Vec<String>),
    /// What stands at its two ends.
    Slider([String; 2]),
    Passage(Passage),
    /// A picture of the protocol's, with the words for those who cannot see it.
    Image {
        url: String,
        description: String,
    },
    Buttons(Vec<String>),
    Pairs(Vec<(String, String)>),
    Pictures(Vec<BoardPicture>),
}

impl Print {
    /// `source` says which protocol this is, such as `Revision 2`. `briefing` is asked for each condition, with the
    /// protocol in each of its languages.
    pub fn new(
        protocol: &Protocol,
        source: &str,
        briefing: impl Fn(&Protocol, &Condition) -> Briefing,
    ) -> Self {
        let mut parts = vec![design::part(protocol)];
        let translated = protocol.translations.iter().map(|it| &*it.protocol);
        for shown in [protocol].into_iter().chain(translated) {
            let briefings: Vec<_> = shown
                .conditions
                .iter()
                .map(|it| briefing(shown, it))
                .collect();
            let own = [screens::part(protocol, shown, &briefings), words(shown)];
            parts.extend(own.map(|part| languages::headed(part, protocol, shown)));
        }
        parts.push(stored::part(protocol));

        let subtitle = format!(
            "What participants see and what is stored. {source}. qtetris {}.",
            env!("CARGO_PKG_VERSION")
        );
        Self {
            title: protocol.title.clone(),
            subtitle,
            parts,
        }
    }

    /// One page that needs nothing beside it.
    pub fn html(&self) -> crate::Result<String> {
        // A name that ends in .html turns escaping on.
        let page = include_str!("print.html");
        let page = Environment::new().render_named_str(
            "print.html",
            page,
            context!(print => Serde(self)),
        )?;
        Ok(crate::html::without_controls(&page))
    }
}

fn pair(name: &str, value: impl ToString) -> (String, String) {
    (name.to_owned(), value.to_string())
}

/// The words of a game of turns stand under its name.
fn is_of_unplayed_game(heading: &str, protocol: &Protocol) -> bool {
    let mut played = protocol.conditions.iter().filter_map(|it| it.setup.turns());
    Kind::ALL.iter().any(|kind| kind.label == heading)
        && !played.any(|game| game.kind().label == heading)
}

fn words(protocol: &Protocol) -> Part {
    let card = |(heading, keys): (&str, Vec<&str>)| {
        let pairs = keys
            .into_iter()
            .map(|key| {
                pair(
                    &languages::word_name(protocol, key),
                    protocol.words.get(key),
                )
            })
            .collect();
        Card {
            name: heading.to_owned(),
            blocks: vec![Block::Pairs(pairs)],
        }
    };
    let introduction = "Every other word that a participant can meet: on buttons, in the game, in pauses and when \
                        something goes wrong. What stands in {braces} is filled in.";
    Part {
        title: "Labels and messages".to_owned(),
        language: protocol.main_language().to_owned(),
        introduction: introduction.to_owned(),
        cards: word_groups()
            .into_iter()
            .filter(|(heading, _)| !is_of_unplayed_game(heading, protocol))
            .map(card)
            .collect(),
    }
}
