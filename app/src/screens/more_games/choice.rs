//! Whom to play, in which seat and under which settings. The choice is remembered for each game.

use egui::Ui;
use games::AnySettings;
use games::turns::{Kind, Match, Player, Seat, Setup};
use study::protocol::Words;

use crate::screens::{Destination, Env};
use crate::theme::{GAP, GAP_SMALL};
use crate::widgets;
use play::turns::{Board, rules_button};

/// Returns the game, once the player wants to begin.
pub(super) fn show<G: Board>(ui: &mut Ui, env: &mut Env, kind: Kind) -> Option<Destination> {
    let remembered = env
        .settings
        .more_games
        .get(G::ID)
        .and_then(|it| serde_json::from_value(it.clone()).ok());
    let is_offered = |setup: &Setup<_>| {
        setup
            .opponent()
            .is_none_or(|id| G::LEVELS.iter().any(|it| it.id == id))
    };
    let before = remembered
        .filter(is_offered)
        .map(Setup::under_newest_rules)
        .unwrap_or_else(|| Setup::against(G::Rules::default(), Seat::First, G::LEVELS[0].id));
    let mut setup = before.clone();
    let begins = widgets::card(ui, |ui| {
        players::<G>(ui, &mut setup);
        G::settings(ui, &mut setup.rules);
        ui.add_space(GAP_SMALL);
        let buttons = |ui: &mut Ui| {
            let begins = widgets::default_button(ui, "Play").clicked();
            let words = Words::default();
            rules_button(ui, &words, || G::explain(&words, &setup.rules));
            begins
        };
        ui.horizontal(buttons).inner
    });
    if setup != before
        && let Ok(value) = serde_json::to_value(&setup)
    {
        env.settings.more_games.insert(G::ID.to_owned(), value);
    }
    begins.then(|| Destination::NewMatch {
        kind,
        settings: Box::new(AnySettings::of::<Match<G>>(&setup)),
        seed: None,
    })
}

/// The opponent and the seat.
fn players<G: Board>(ui: &mut Ui, setup: &mut Setup<G::Rules>) {
    let mut level = G::LEVELS
        .iter()
        .map(|level| level.id)
        .find(|&id| Some(id) == setup.opponent());
    let mut seat = setup.person().unwrap_or(Seat::First);
    let levels = G::LEVELS.iter().map(|level| (Some(level.id), level.label));
    let opponents: Vec<_> = levels.chain([(None, "A second person")]).collect();
    let row = |ui: &mut Ui| {
        ui.vertical(|ui| {
            ui.label("Against the computer, or a person");
            widgets::segmented(ui, &mut level, &opponents);
        });
        ui.add_space(GAP);
        ui.add_enabled_ui(level.is_some(), |ui| {
            ui.vertical(|ui| {
                ui.label("You play");
                widgets::segmented(
                    ui,
                    &mut seat,
                    &Seat::BOTH.map(|seat| (seat, G::SEATS[seat.index()])),
                );
            })
        });
    };
    ui.horizontal_top(row);
    setup.players = level.map_or_else(Default::default, |level| Player::against(seat, level));
}
