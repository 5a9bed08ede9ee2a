//! All of a player's games, with their bests and their progress.

mod chart;
mod progress;

use std::path::PathBuf;
use std::sync::Arc;

use analysis::export::Replays;
use egui::Ui;
use games::tetris::{Mode, Version};
use store::Store;
use store::library::{Category, CategoryGames};
use study::{GameRecord, Id};

use self::progress::ProgressChart;
use super::game_table::{GameFamily, GameTable};
use crate::background::Background;
use crate::screens::{Command, Destination, Env, Screen, game_names};
use crate::theme::GAP_SMALL;
use crate::widgets::{self, Column, PathField, PathKind, Table, Tone};

const BESTS: [Column<'_>; 5] = [
    Column::wide("Rules", 220.0),
    Column::number("Games", 60.0),
    Column::number("Mean of last 10", 110.0),
    Column::number("Best", 70.0),
    Column::number("", 64.0),
];

struct LibraryScreen {
    table: GameTable,
    version: Option<Version>,
    only_finished: bool,
    by_score: bool,
    /// The rules whose progress is drawn, if they are among those on show.
    charted: Category,
    chart: ProgressChart,
    export_to: Option<PathField>,
    exporting: Option<Background<anyhow::Result<String>>>,
    news: Option<(Tone, String)>,
}

pub(crate) fn open(env: &Env) -> Box<dyn Screen> {
    Box::new(LibraryScreen {
        table: GameTable::new(env, GameFamily::Tetris),
        version: None,
        only_finished: false,
        by_score: false,
        charted: Category::of(env.settings.free_play.rules(), env.settings.free_play.mode),
        chart: ProgressChart::default(),
        export_to: None,
        exporting: None,
        news: None,
    })
}

impl Screen for LibraryScreen {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        self.table.update(ui, env);
        let back = widgets::top_bar(ui, "Back", "Your games", |ui| {
            if widgets::button(ui, "Export all…").clicked() {
                let field = || {
                    PathField::new(
                        "Folder",
                        PathKind::Folder,
                        env.home.documents().join("qtetris-replays"),
                    )
                };
                self.export_to = self.export_to.is_none().then(field);
            }
        });
        let was_played = |version: &Version| {
            self.table
                .library()
                .games
                .iter()
                .any(|it| it.condition == version.id())
        };
        let versions = Version::ALL
            .into_iter()
            .filter(|version| Version::STUDY.contains(version) || was_played(version));
        let versions: Vec<_> = versions
            .map(|version| (Some(version), version.label()))
            .collect();
        widgets::tabs(
            ui,
            &mut self.version,
            &[&[(None, "All versions")], &versions[..]].concat(),
        );
        let next = widgets::page(ui, 940.0, |ui| {
            self.export(ui, env);
            let best = self.bests(ui, env).map(|game| Destination::Replay {
                source: env.home.library(),
                game,
            });
            ui.add_space(GAP_SMALL);
            best.or(self.games(ui, env))
        });
        (back || widgets::escape(ui))
            .then_some(Command::Back)
            .or(next.map(Command::Open))
    }

    fn resurface(&mut self, env: &mut Env) {
        self.table.refresh(env);
    }
}

impl LibraryScreen {
    /// Returns the game to watch.
    fn bests(&mut self, ui: &mut Ui, env: &Env) -> Option<Id> {
        widgets::heading(ui, "Bests and progress");
        let is_shown = |it: &&CategoryGames| {
            self.version
                .is_none_or(|version| version == it.category.rules().version)
        };
        let standings: Vec<_> = self
            .table
            .library()
            .standings
            .iter()
            .filter(is_shown)
            .collect();
        let charted = standings
            .iter()
            .find(|it| it.category == self.charted)
            .or(standings.first());
        let Some(&charted) = charted else {
            widgets::note(
                ui,
                "Play a game to its end to set a best. A chosen seed or playing on from a replay sets none.",
            );
            return None;
        };
        widgets::card(ui, |ui| {
            let mut watch = self.chart.show(ui, env, charted);
            Table::new(&BESTS).show(ui, &standings, |row, standing| {
                let name =
                    game_names::mode_name(standing.category.rules(), standing.category.mode());
                if row.cell(|ui| {
                    ui.radio(standing.category == charted.category, &name)
                        .clicked()
                }) {
                    self.charted = standing.category;
                }
                row.text(standing.games.len().to_string());
                let mean = standing.recent_mean(standing.games.len() - 1);
                row.text(match standing.category.mode() {
                    Mode::Sprint => recorder::clock_text(mean.round() as u32),
                    Mode::Marathon | Mode::Timed => format!("{mean:.0}"),
                });
                row.text(standing.result(&standing.best).to_string());
                if row.link("Watch", format!("Watch the best of {name}")) {
                    watch = Some(standing.best.id);
                }
            });
            widgets::note(
                ui,
                "Games count if played to their end, and not from a chosen seed or a replay.",
            );
            watch
        })
    }

    fn games(&mut self, ui: &mut Ui, env: &Env) -> Option<Destination> {
        ui.horizontal(|ui| {
            widgets::heading(ui, "Games");
            widgets::from_the_right(ui, |ui| {
                ui.checkbox(&mut self.by_score, "Highest score first");
                ui.add_space(GAP_SMALL);
                ui.checkbox(&mut self.only_finished, "Only those played to the end");
            });
        });
        let is_shown = |game: &&GameRecord| {
            self.version
                .is_none_or(|version| version.id() == game.condition)
                && (game.counts() || !self.only_finished)
        };
        self.table.show(ui, env, |library| {
            let mut games: Vec<_> = library.games.iter().filter(is_shown).collect();
            if self.by_score {
                games.sort_by_key(|game| std::cmp::Reverse(game.progress.outcome.score));
            }
            games
        })
    }

    fn export(&mut self, ui: &mut Ui, env: &Env) {
        if let Some(done) = Background::finish(&mut self.exporting) {
            self.news = Some(done.map_or_else(
                |error| (Tone::Danger, widgets::sentence(&error.to_string())),
                |text| (Tone::Good, text),
            ));
        }
        if let Some(field) = &mut self.export_to {
            let ask = |ui: &mut Ui| {
                widgets::note(
                    ui,
                    "Saves every game as a .qtr replay file, with its notes and without its date.",
                );
                field.ask(ui, "Export")
            };
            if let Some(out) = widgets::card(ui, ask) {
                self.export_to = None;
                self.exporting = Some(export(env, out));
                self.news = None;
            }
        }
        if let Some(task) = &self.exporting {
            task.show(ui, "Exporting…");
        } else if let Some((tone, text)) = &self.news {
            widgets::banner(ui, *tone, text);
        }
    }
}

fn export(env: &Env, out: PathBuf) -> Background<anyhow::Result<String>> {
    let writer = Arc::clone(&env.library);
    let library = env.home.library();
    Background::with_progress(&env.ctx, move |progress| {
        writer.flush()?;
        let done = Replays::Anonymous.write(&mut Store::open(&library)?, &out, progress)?;
        Ok([vec![done.summary(&out)], done.warnings]
            .concat()
            .join("\n"))
    })
    .lasting()
}
