//! The dialog that saves some rounds of a game as an animation.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use egui::{Grid, Slider, Ui};
use games::Tick;
use games::tetris::Tetris;
use play::tetris::Clip;
use recorder::{Recording, clock_text};
use study::Replay;

use super::save_replay::write_copy;
use super::{Env, game_names};
use crate::animation;
use crate::background::Background;
use crate::theme::{GAP_LARGE, GAP_SMALL};
use crate::widgets::{self, PathField, PathKind, Tone};

const MAX_SECONDS: u32 = 60;
const USUAL_ROUNDS: usize = 3;

pub(super) struct SaveAnimation {
    recording: Arc<Recording<Tetris>>,
    caption: String,
    /// From 1.
    first: usize,
    last: usize,
    file: PathField,
    /// The study that the game is of, whose log lists its copies.
    study: Option<PathBuf>,
    writing: Option<Background<Result<PathBuf>>>,
    outcome: Option<Result<PathBuf>>,
}

impl SaveAnimation {
    /// Begins with the round that is being played at `tick`. There is none for a game of turns.
    pub(super) fn new(env: &Env, source: &Path, replay: &Replay, tick: Tick) -> Option<Self> {
        let recording = replay.recording_of::<Tetris>().ok()?;
        let rounds = &recording.log.rounds;
        let count = rounds.len().max(1);
        let first = (rounds.partition_point(|round| round.tick <= tick) + 1).min(count);
        // A slide is no place for a participant's code.
        let title = game_names::title(&replay.clone().anonymous());
        let name = Path::new(&replay.file_name(None)).with_extension("gif");
        Some(Self {
            recording: Arc::new(recording),
            caption: match replay.simulation_label() {
                Some(label) => format!("{label}: {title}"),
                None => title,
            },
            first,
            last: (first + USUAL_ROUNDS - 1).min(count),
            file: PathField::new(
                "Animation file",
                PathKind::Save,
                env.home.documents().join(name),
            ),
            study: replay.name.is_some().then(|| source.to_owned()),
            writing: None,
            outcome: None,
        })
    }

    /// Shows the dialog in `slot`, if there is one, and empties the slot once it is closed.
    pub(super) fn show(slot: &mut Option<Self>, ui: &Ui) {
        slot.take_if(|it| widgets::dialog(ui, "Save an animation", |ui| it.contents(ui)));
    }

    /// Returns whether to close.
    fn contents(&mut self, ui: &mut Ui) -> bool {
        self.outcome = Background::finish(&mut self.writing).or(self.outcome.take());
        if let Some(task) = &self.writing {
            return task.show(ui, "Drawing…") || widgets::escape(ui);
        }
        if let Some(Ok(path)) = &self.outcome {
            widgets::banner(ui, Tone::Good, format!("Saved as {}", path.display()));
            return widgets::default_button(ui, "Done").clicked() || widgets::escape(ui);
        }
        self.choose_rounds(ui);
        let ticks = Clip::ticks(&self.recording, self.first..=self.last);
        let seconds = (ticks.end() - ticks.start()).div_ceil(Tick::PER_SECOND);
        let length = clock_text(seconds);
        if seconds <= MAX_SECONDS {
            widgets::note(ui, format!("A GIF of {length} that loops, for a slide."));
        } else {
            let limit = clock_text(MAX_SECONDS);
            let text = format!("These rounds take {length}, and an animation at most {limit}.");
            widgets::banner(ui, Tone::Warning, text);
        }
        widgets::focus_first(&self.file.show(ui));
        if let Some(Err(failure)) = &self.outcome {
            widgets::failure(ui, failure);
        }
        ui.add_space(GAP_SMALL);
        let path = self.file.path().filter(|_| seconds <= MAX_SECONDS);
        let (saves, cancels) = widgets::action_or_cancel(ui, "Save", path.is_some());
        if let Some(path) = path.filter(|_| saves) {
            self.writing = Some(self.write(ui, ticks, path));
        }
        cancels
    }

    fn choose_rounds(&mut self, ui: &mut Ui) {
        let count = self.recording.log.rounds.len().max(1);
        let row = |ui: &mut Ui, name: &str, round: &mut usize| {
            let label = ui.label(name);
            let slider = ui.add(Slider::new(round, 1..=count)).labelled_by(label.id);
            ui.end_row();
            slider.changed()
        };
        ui.spacing_mut().slider_width = 300.0;
        Grid::new("rounds")
            .spacing([GAP_LARGE, GAP_SMALL])
            .show(ui, |ui| {
                if row(ui, "From round", &mut self.first) {
                    self.last = self.last.max(self.first);
                }
                if row(ui, "To round", &mut self.last) {
                    self.first = self.first.min(self.last);
                }
            });
    }

    fn write(
        &self,
        ui: &Ui,
        ticks: RangeInclusive<u32>,
        mut path: PathBuf,
    ) -> Background<Result<PathBuf>> {
        let recording = Arc::clone(&self.recording);
        let caption = self.caption.clone();
        let study = self.study.clone();
        if path.extension().is_none() {
            path.set_extension("gif");
        }
        Background::with_progress(ui.ctx(), move |progress| {
            let ending = path.extension().unwrap_or_default();
            ensure!(
                ending.eq_ignore_ascii_case("gif"),
                "{}: an animation’s name must end in .gif",
                path.display()
            );
            let bytes = animation::gif(Clip::new(&recording, ticks, caption), progress)?;
            write_copy(study.as_deref(), &path, &bytes)?;
            Ok(path)
        })
    }
}
