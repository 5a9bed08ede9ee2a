//! A condition's game, rules and length.

use games::AnySettings;
use games::tetris::Setup;
use study::protocol::{Condition, Setting};
use study::{Protocol, task};

use super::blocks::audience;
use super::{Block, Card, pair};

pub(super) fn card(protocol: &Protocol, condition: &Condition) -> Card {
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
    let mut pairs = vec![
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
    pairs.extend(audience(protocol, &condition.audience).map(|it| pair("Played", it)));
    let name = format!(
        "{}: {}",
        if condition.primer {
            "Warm-up, played first"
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
