//! A table of games, each with a way to its replay.

use std::borrow::Borrow;

use egui::Ui;
use games::AnyMatch;
use recorder::EndReason;
use study::{GameRecord, Id};

use crate::widgets::{self, Column, Table};

/// Returns the game to watch.
pub(super) fn show(
    ui: &mut Ui,
    games: &[GameRecord],
    name: impl Fn(&GameRecord) -> String,
) -> Option<Id> {
    with_extra(ui, games, name, 0.0, |_, _| {})
}

/// As [`show`], with a last column of `width` that `extra` fills.
pub(super) fn with_extra(
    ui: &mut Ui,
    games: &[impl Borrow<GameRecord>],
    name: impl Fn(&GameRecord) -> String,
    width: f32,
    mut extra: impl FnMut(&mut Ui, &GameRecord),
) -> Option<Id> {
    let mut chosen = None;
    let matches = games
        .iter()
        .filter(|&game| match_of(game.borrow()).is_some())
        .count();
    let counts_moves = matches > 0 && matches == games.len();
    let has_results = matches > 0 || games.iter().any(|game| game.borrow().result().is_some());
    let columns = [
        Column::wide("Game", 170.0),
        Column::text("Started", 130.0),
        Column::text("End", 96.0),
        Column::number("Time", 48.0),
        Column::number(if counts_moves { "Moves" } else { "Rows" }, 48.0),
        Column::number(if has_results { "Result" } else { "Score" }, 84.0),
        Column::number("", 52.0),
        Column::text("", width),
    ];
    Table::new(&columns).show(ui, games, |row, game| {
        let game: &GameRecord = game.borrow();
        let name = name(game);
        let progress = game.progress;
        let recorded = game.played.is_some();
        let if_recorded = |text: String| if recorded { text } else { String::new() };
        row.text(&name);
        row.weak(if_recorded(game.started_at.local()));
        row.weak(ending(game));
        row.text(if_recorded(recorder::clock_text(game.seconds() as u32)));
        let count = game
            .tetris()
            .map(|_| progress.outcome.rows)
            .or(counts_moves.then_some(progress.outcome.rounds));
        row.text(count.map(|count| count.to_string()).unwrap_or_default());
        row.text(game.outcome_text());
        if row.cell(|ui| {
            recorded && widgets::link_button(ui, "Watch", format!("Watch {name}")).clicked()
        }) {
            chosen = Some(game.id);
        }
        row.cell(|ui| extra(ui, game));
    });
    chosen
}

/// Its settings, if it is a game of turns.
pub(super) fn match_of(game: &GameRecord) -> Option<&AnyMatch> {
    game.settings()?.turns()
}

fn ending(game: &GameRecord) -> &'static str {
    match game.progress.end {
        _ if game.excluded.is_some() => "Excluded",
        _ if game.superseded => "Superseded",
        _ if game.played.is_none() => "Imported",
        Some(EndReason::ToppedOut) => "Topped out",
        Some(EndReason::PlayedOut | EndReason::Solved | EndReason::OutOfPieces) => "Played out",
        Some(EndReason::Limit) => "Limit reached",
        Some(EndReason::Abandoned) => "Abandoned",
        Some(_) => "Stopped",
        None => "Unfinished",
    }
}
