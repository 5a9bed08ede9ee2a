//! The choice of what to chart, and the reviews that some choices need.

use std::collections::BTreeMap;

use egui::Ui;
use games::tetris::Mode;
use store::library::CategoryGames;
use study::{GameRecord, Id};

use super::chart::{self, Dot};
use crate::background::Background;
use crate::screens::figures::{self, Reviewed, Reviewing, Statistic};
use crate::screens::{Env, game_names};
use crate::widgets::{self, Tone};

#[derive(Default)]
pub(super) struct ProgressChart {
    /// `None` for the score, or a sprint's time.
    figure: Option<Statistic>,
    reviewed: BTreeMap<Id, Reviewed>,
    reviewing: Option<Reviewing>,
    failure: Option<String>,
}

impl ProgressChart {
    /// Returns the game to watch.
    pub(super) fn show(&mut self, ui: &mut Ui, env: &Env, standing: &CategoryGames) -> Option<Id> {
        let category = standing.category;
        let (result, meaning) = match category.mode() {
            Mode::Sprint => ("Time", "In seconds. Lower is better."),
            Mode::Marathon | Mode::Timed => ("Score", ""),
        };
        let figures = Statistic::of(&standing.best);
        self.figure.take_if(|figure| !figures.contains(figure));
        let others = figures.iter().map(|&figure| (Some(figure), figure.name()));
        let choices: Vec<_> = [(None, result)].into_iter().chain(others).collect();
        if widgets::segmented(ui, &mut self.figure, &choices).changed() {
            self.failure = None;
        }
        if matches!(self.figure, Some(Statistic::Accuracy | Statistic::Luck)) {
            self.review(ui, env, standing);
        }

        let dot = |number: u32, game: &GameRecord| {
            let (value, text) = match self.figure {
                Some(figure) => {
                    let reviewed = self.reviewed.get(&game.id).copied().unwrap_or_default();
                    let value = figure.value(game, reviewed)?;
                    (value, figure.text(value))
                }
                None => (
                    standing.result(game).number(),
                    standing.result(game).to_string(),
                ),
            };
            Some(([number.into(), value], text))
        };
        let dots: Vec<_> = (1..)
            .zip(&standing.games)
            .filter_map(|(number, game)| dot(number, game).map(|(at, text)| Dot { game, at, text }))
            .collect();
        let title = format!(
            "{} by game: {}",
            self.figure.map_or(result, Statistic::name),
            game_names::mode_name(category.rules(), category.mode())
        );
        let watch = chart::show(ui, &title, standing, &dots);
        let meaning = self.figure.map_or(meaning, Statistic::meaning);
        if !meaning.is_empty() {
            widgets::note(ui, meaning);
        }
        watch
    }

    fn review(&mut self, ui: &mut Ui, env: &Env, standing: &CategoryGames) {
        match Background::finish(&mut self.reviewing) {
            Some(Ok(reviewed)) => self.reviewed.extend(reviewed),
            Some(Err(error)) => self.failure = Some(widgets::sentence(&error.to_string())),
            None => {}
        }
        if let Some(failure) = &self.failure {
            widgets::banner(ui, Tone::Danger, failure);
        } else if let Some(task) = &self.reviewing {
            if task.show(ui, "Reviewing your games…") {
                self.reviewing = None;
                self.figure = None;
            }
        } else {
            let games = standing.games.iter();
            let lacking: Vec<_> = games
                .filter(|game| !self.reviewed.contains_key(&game.id))
                .cloned()
                .collect();
            self.reviewing = (!lacking.is_empty()).then(|| figures::review(env, lacking));
        }
    }
}
