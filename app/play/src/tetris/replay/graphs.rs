//! Height, score or a puzzle's rows, running luck and chance, drawn along the timeline.

use egui::{Align2, Color32, Mesh, Rangef, Rect, Ui, pos2};

use super::series::{Graph, Series, signed};
use super::{LoadedReplay, ReplayViewer};
use crate::playback::write;
use crate::theme;
use crate::widgets::describe;

/// A graph looks at the game once in this many points, so a long game costs no more to draw than a short one.
const SAMPLE_WIDTH: f32 = 2.0;
const LINE_WIDTH: f32 = 1.5;

impl Graph {
    fn applies_to(self, loaded: &LoadedReplay) -> bool {
        match self {
            Self::Height => true,
            Self::Score => !loaded.is_puzzle(),
            Self::Rows => loaded.is_puzzle(),
            Self::Luck => {
                loaded.is_reviewed()
                    && !loaded.is_puzzle()
                    && loaded.rules.version.has_superpositions()
            }
            Self::Chance => loaded.is_reviewed(),
        }
    }

    fn series(self, loaded: &LoadedReplay) -> Option<&Series> {
        match self {
            _ if !self.applies_to(loaded) => None,
            Self::Height => Some(&loaded.height),
            Self::Score | Self::Rows => Some(&loaded.gains),
            Self::Luck | Self::Chance => loaded.review.as_ref()?.series(self),
        }
    }
}

/// The colours that stand for the first game and the second.
pub(super) fn colours(ui: &Ui) -> [Color32; 2] {
    [theme::palette(ui).accent, theme::palette(ui).warning]
}

/// Stretches of the timeline, each with the number of rounds that have ended there.
type Runs = Vec<(Rangef, usize)>;

impl ReplayViewer {
    pub(super) fn graphs(&self) -> Vec<Graph> {
        let all = [
            Graph::Height,
            Graph::Score,
            Graph::Rows,
            Graph::Luck,
            Graph::Chance,
        ];
        all.into_iter()
            .filter(|graph| self.replays().any(|loaded| graph.applies_to(loaded)))
            .collect()
    }

    /// Each graph is named in `names` and drawn in `plots`.
    pub(super) fn show_graphs(&self, ui: &Ui, names: Rangef, plots: Rect) {
        let runs: Vec<_> = self
            .replays()
            .map(|loaded| self.runs(loaded, plots.x_range()))
            .collect();
        let height = plots.height() / self.graphs().len() as f32;
        for (place, &graph) in self.graphs().iter().enumerate() {
            let top = plots.top() + place as f32 * height;
            let lane = plots.with_min_y(top).with_max_y(top + height - 2.0);
            ui.painter()
                .rect_filled(lane, 2.0, theme::palette(ui).background);
            self.name_graph(ui, graph, Rect::from_x_y_ranges(names, lane.y_range()));
            self.plot(ui, graph, lane.shrink2(egui::vec2(0.0, 1.0)), &runs);
        }
    }

    fn runs(&self, loaded: &LoadedReplay, across: Rangef) -> Runs {
        let mut runs = Runs::new();
        let end = f64::from(self.transport.end().0);
        for sample in 0..(across.span() / SAMPLE_WIDTH).ceil() as u32 {
            let left = across.min + sample as f32 * SAMPLE_WIDTH;
            let right = (left + SAMPLE_WIDTH).min(across.max);
            let position =
                |x: f32| self.follow(loaded, f64::from((x - across.min) / across.span()) * end);
            if position(left) > loaded.end().0.into() {
                break;
            }
            let rounds = loaded.rounds_by(position(right));
            match runs.last_mut() {
                Some((run, same)) if *same == rounds => run.max = right,
                _ => runs.push((Rangef::new(left, right), rounds)),
            }
        }
        runs
    }

    /// Its name, and its value now for each game.
    fn name_graph(&self, ui: &Ui, graph: Graph, room: Rect) {
        let palette = theme::palette(ui);
        let name = match graph {
            Graph::Height => self.words.get("stack_height"),
            Graph::Score => self.words.get("score"),
            Graph::Rows => self.words.get("rows"),
            Graph::Luck => "Luck",
            Graph::Chance => "Chance",
        };
        let value = |loaded: &LoadedReplay| match graph
            .series(loaded)
            .map(|it| it.after(loaded.rounds_by(self.position_in(loaded))))
        {
            Some(value) if graph == Graph::Luck => signed(value),
            Some(value) if graph == Graph::Chance => format!("{:.0}%", 100.0 * value),
            Some(value) => value.to_string(),
            None => "–".to_owned(),
        };
        let values: Vec<_> = self.replays().map(value).collect();
        let (named, mut rest) =
            room.split_left_right_at_fraction(0.9 / (1.0 + values.len() as f32));
        write(ui.painter(), named, Align2::LEFT_CENTER, name, palette.weak);
        let width = rest.width() / values.len() as f32;
        for (value, colour) in values.iter().zip(if self.pair.is_some() {
            colours(ui)
        } else {
            [palette.text; 2]
        }) {
            let cell;
            (cell, rest) = rest.split_left_right_at_x(rest.left() + width);
            write(ui.painter(), cell, Align2::RIGHT_CENTER, value, colour);
        }
        describe(
            ui,
            room,
            &format!("graph {graph:?}"),
            &format!("{name} {}", values.join(", ")),
        );
    }

    fn plot(&self, ui: &Ui, graph: Graph, lane: Rect, runs: &[Runs]) {
        let palette = theme::palette(ui);
        let all = self.replays().filter_map(|loaded| graph.series(loaded));
        let (low, high) = all.fold((0.0, 0.0), |(low, high), series| {
            (series.low.min(low), series.high.max(high))
        });
        let y = |value: f64| lane.bottom() - lane.height() * ((value - low) / (high - low)) as f32;
        let mut mesh = Mesh::default();
        for ((loaded, runs), own) in self.replays().zip(runs).zip(colours(ui)) {
            let Some(series) = graph.series(loaded) else {
                continue;
            };
            let mut before = series.after(0);
            for &(run, rounds) in runs {
                let value = series.after(rounds);
                let colour = match graph {
                    _ if self.pair.is_some() => own,
                    Graph::Height => palette.weak,
                    Graph::Score | Graph::Rows => own,
                    Graph::Luck if value < 0.0 => palette.danger,
                    Graph::Luck | Graph::Chance => palette.good,
                };
                let from = pos2(run.min, y(value));
                let to = pos2(run.max, y(value));
                let fill = colour.gamma_multiply(if self.pair.is_some() { 0.1 } else { 0.3 });
                mesh.add_colored_rect(Rect::from_two_pos(from, pos2(run.max, y(0.0))), fill);
                for end in [to, pos2(run.min, y(std::mem::replace(&mut before, value)))] {
                    mesh.add_colored_rect(
                        Rect::from_two_pos(from, end).expand(LINE_WIDTH / 2.0),
                        colour,
                    );
                }
            }
        }
        ui.painter().add(mesh);
    }
}
