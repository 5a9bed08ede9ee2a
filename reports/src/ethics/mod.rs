//! A protocol on paper, for an ethics board: every screen that a participant sees, and every field that is stored.

mod blocks;
mod picture;
mod questions;
mod screens;
mod stored;
mod text;

use games::AnySettings;
use games::tetris::{Setup, View};
use games::turns::Kind;
use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde::Serialize;
use study::protocol::{Condition, Order, Seeds, Setting, word_groups};
use study::{Protocol, task};

use self::picture::BoardPicture;
pub use self::stored::{STORED, StoredTable};

/// What the app adds to one condition's briefing. A turn-based game has no keys or shots.
#[derive(Clone, Debug, Default)]
pub struct Briefing {
    /// Each action, and its keys.
    pub keys: Vec<(String, String)>,
    /// Each caption of the animation, and a moment that it is shown with.
    pub shots: Vec<(String, View)>,
    /// The rules of a turn-based game, as its screen explains them.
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
    title: &'static str,
    introduction: String,
    cards: Vec<Card>,
}

#[derive(Clone, Debug, Serialize)]
struct Card {
    name: String,
    blocks: Vec<Block>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", content = "is", rename_all = "snake_case")]
enum Block {
    Title(String),
    Text(String),
    Question(String),
    /// An explanation that participants do not see.
    Note(String),
    Options(Vec<String>),
    Buttons(Vec<String>),
    Pairs(Vec<(String, String)>),
    Pictures(Vec<BoardPicture>),
}

impl Print {
    /// `source` says which protocol this is, such as `Revision 2`. `briefings` has one for each condition.
    pub fn new(protocol: &Protocol, source: &str, briefings: &[Briefing]) -> Self {
        let parts = vec![
            design(protocol),
            screens::part(protocol, briefings),
            words(protocol),
            stored::part(protocol),
        ];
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

fn design(protocol: &Protocol) -> Part {
    let order = match protocol.order {
        Order::Balanced => "Varies between participants, by a balanced Latin square",
        Order::Fixed => "The same for everyone",
    };
    let seeds = match &protocol.seeds {
        Seeds::Fresh => "Drawn at random for each game".to_owned(),
        Seeds::Pool(pool) => format!(
            "One of {} prepared sequences, rotated across the conditions",
            pool.len()
        ),
    };
    let consent = protocol
        .consent
        .as_ref()
        .map(|consent| format!("Version {}, asked first", consent.version));
    let mut blocks = vec![Block::Pairs(vec![
        pair("Participants sought", protocol.target_participants),
        pair("Contact", &protocol.contact),
        pair("Consent", consent.as_deref().unwrap_or("Not asked")),
        pair("Order of the conditions", order),
        pair("Pieces and chance events", seeds),
        pair("Primary outcomes", protocol.primary_outcomes.join(", ")),
    ])];
    blocks.extend(protocol.warnings().into_iter().map(Block::Note));
    let conditions = protocol.conditions.iter().map(condition);
    let cards = [Card {
        name: "Design".to_owned(),
        blocks,
    }]
    .into_iter()
    .chain(conditions)
    .collect();
    let introduction =
        "Each participant meets every condition, at a computer, in one session.".to_owned();
    Part {
        title: "The study",
        introduction,
        cards,
    }
}

fn condition(condition: &Condition) -> Card {
    let (game, settings) = match &condition.setup {
        AnySettings::Tetris(setup) => {
            let rules = setup.rules();
            let settings = Setting::values(*setup.rules()).into_iter();
            let settings = settings.filter(|(it, _)| it.belongs_to(rules.version));
            let settings: Vec<_> = settings
                .map(|(it, value)| format!("{}: {}", it.label, it.describe(&value)))
                .collect();
            let handling = format!("{} handling", rules.handling.id());
            let game = match setup.challenge() {
                Some(_) => pair(
                    "Puzzle",
                    format!("{}, with {handling}", crate::words::puzzle(setup)),
                ),
                None => pair(
                    "Version",
                    format!("{}, with {handling}", rules.version.label()),
                ),
            };
            (
                game,
                Some(format!("{}. A second has 60 ticks.", settings.join("; "))),
            )
        }
        AnySettings::Turns(game) => {
            let rules = Some(task::rules(game)).filter(|rules| !rules.is_empty());
            let name = format!("{}, as {}", game.kind().label, task::sides(game));
            (
                pair("Game", name),
                rules.map(|rules| format!("Settings: {}.", rules.join("; "))),
            )
        }
    };
    let pairs = vec![
        game,
        pair(
            "Practice",
            condition
                .practice
                .as_ref()
                .map_or("None".to_owned(), length),
        ),
        pair(
            "Games that count",
            format!("{}. {}", condition.games, length(&condition.setup)),
        ),
    ];
    let name = format!(
        "{}: {}",
        if condition.primer {
            "Primer, played first"
        } else {
            "Condition"
        },
        condition.name
    );
    Card {
        name,
        blocks: [Block::Pairs(pairs)]
            .into_iter()
            .chain(settings.map(Block::Note))
            .collect(),
    }
}

fn length(settings: &AnySettings) -> String {
    let unlimited = match settings.tetris().map(Setup::challenge) {
        Some(None) => "Until the stack reaches the top",
        Some(Some(_)) => "Until its last piece",
        None => "Until it is won or drawn",
    };
    crate::words::limit(settings)
        .map_or_else(|| unlimited.to_owned(), |limit| format!("At most {limit}"))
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
            .map(|key| pair(&key.replace('_', " "), protocol.words.get(key)))
            .collect();
        Card {
            name: heading.to_owned(),
            blocks: vec![Block::Pairs(pairs)],
        }
    };
    let introduction = "Every other word that a participant can meet: on buttons, in the game, in pauses and when \
                        something goes wrong. What stands in {braces} is filled in.";
    Part {
        title: "Labels and messages",
        introduction: introduction.to_owned(),
        cards: word_groups()
            .into_iter()
            .filter(|(heading, _)| !is_of_unplayed_game(heading, protocol))
            .map(card)
            .collect(),
    }
}
