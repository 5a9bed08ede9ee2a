//! The player's games of one kind, and how they have done against each level.

use egui::Ui;
use games::turns::Kind;
use study::task::Task;
use study::{GameRecord, Start};

use crate::screens::game_table::GameTable;
use crate::screens::{Destination, Env};
use crate::widgets::{self, Tone};

/// Returns the replay to watch, or the game to go on with.
pub(super) fn show(
    ui: &mut Ui,
    env: &Env,
    kind: Kind,
    table: &mut GameTable,
) -> Option<Destination> {
    let is_of_kind = |game: &&GameRecord| game.condition == kind.id;
    ui.horizontal_wrapped(|ui| {
        widgets::heading(ui, "Your games");
        let fair: Vec<_> = table
            .library()
            .games
            .iter()
            .filter(is_of_kind)
            .filter(|it| it.start == Start::Fresh)
            .collect();
        for level in bots::levels(kind) {
            if let Some(tally) = tally(kind, &fair, level.id) {
                widgets::badge(ui, Tone::Info, format!("{}: {tally}", level.label));
            }
        }
    });
    table.show(ui, env, |library| {
        library.games.iter().filter(is_of_kind).collect()
    })
}

/// Such as `3 won, 1 lost`.
fn tally(kind: Kind, games: &[&GameRecord], level: &str) -> Option<String> {
    let is_against = |game: &GameRecord| {
        game.settings()
            .and_then(|it| it.turns()?.setup().opponent())
            == Some(level)
    };
    let counted = Task::Match(kind)
        .results()
        .iter()
        .rev()
        .filter_map(|&result| {
            let count = games
                .iter()
                .filter(|game| is_against(game) && game.result() == Some(result))
                .count();
            (count > 0).then(|| format!("{count} {}", result.to_lowercase()))
        });
    counted.reduce(|all, next| format!("{all}, {next}"))
}
