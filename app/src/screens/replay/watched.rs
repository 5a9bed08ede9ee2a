//! What the screens around both viewers have in common: notes, saving, pictures, playing on and warnings.

use std::path::PathBuf;

use egui::{Rect, Ui, Vec2};
use games::Tick;
use study::Replay;

use super::notes::Notes;
use super::picture::Picture;
use crate::screens::save_animation::SaveAnimation;
use crate::screens::save_replay::SaveReplay;
use crate::screens::{Command, Destination, Env};
use crate::theme::CONTROL_HEIGHT;
use crate::widgets::{self, Icon, Tone};
use play::playback::Viewer;

pub(super) struct Watched {
    pub(super) source: PathBuf,
    pub(super) replay: Replay,
    pub(super) notes: Notes,
    saving: Option<SaveReplay>,
    picture: Option<Picture>,
    animation: Option<SaveAnimation>,
    /// Why the game could not be played on, for as long as the viewer stays at that tick.
    refusal: Option<(Tick, String)>,
}

impl Watched {
    pub(super) fn new(source: PathBuf, replay: Replay, viewer: &mut impl Viewer) -> Self {
        let notes = Notes::new(source.clone(), &replay, viewer);
        Self {
            source,
            replay,
            notes,
            saving: None,
            picture: None,
            animation: None,
            refusal: None,
        }
    }

    pub(super) fn camera(&mut self, ui: &mut Ui, env: &Env, tick: Tick) {
        let (_, square) = ui.allocate_space(Vec2::splat(CONTROL_HEIGHT));
        if widgets::icon_button(ui, square, Icon::Camera, "Save a picture…", false).clicked() {
            self.picture = Some(Picture::take(env, &self.source, &self.replay, tick));
        }
    }

    pub(super) fn film(&mut self, ui: &mut Ui, env: &Env, tick: Tick) {
        let (_, square) = ui.allocate_space(Vec2::splat(CONTROL_HEIGHT));
        if widgets::icon_button(ui, square, Icon::Film, "Save an animation…", false).clicked() {
            self.animation = SaveAnimation::new(env, &self.source, &self.replay, tick);
        }
    }

    pub(super) fn save_button(&mut self, ui: &mut Ui, env: &Env) {
        if widgets::button(ui, "Save as a file…").clicked() {
            self.saving = Some(SaveReplay::new(env, self.source.clone(), self.replay.game));
        }
    }

    /// The last of the top bar's buttons, with the badge of a simulated game after it. Returns whether it was pressed.
    pub(super) fn play_on_button(&self, ui: &mut Ui) -> bool {
        let pressed = widgets::button(ui, "Play on from here").clicked();
        if let Some(label) = self.replay.simulation_label() {
            widgets::badge(ui, Tone::Warning, label);
        }
        pressed
    }

    pub(super) fn is_taking_a_picture(&self) -> bool {
        self.picture.is_some()
    }

    /// What comes between the top bar and the viewer.
    pub(super) fn show_above(&mut self, ui: &mut Ui, viewer: &mut impl Viewer) {
        SaveReplay::show(&mut self.saving, ui);
        SaveAnimation::show(&mut self.animation, ui);
        if self.saving.is_some() || self.picture.is_some() || self.animation.is_some() {
            viewer.pause();
        }
        ui.add_space(-ui.spacing().item_spacing.y);
        warn_of_damage(ui, "This game", self.replay.fault.as_deref());
        self.refusal.take_if(|(tick, _)| *tick != viewer.tick());
        if let Some((_, why)) = &self.refusal {
            widgets::strip(ui, |ui| {
                widgets::banner(ui, Tone::Danger, format!("You cannot play on: {why}."))
            });
        }
    }

    /// Call this once the viewer has drawn the game in `subject`.
    pub(super) fn show_picture(&mut self, ui: &Ui, subject: Rect) {
        Picture::show(&mut self.picture, ui, subject);
    }

    /// Opens the `game` that goes on from this one, or says why there is none.
    pub(super) fn play_on(
        &mut self,
        game: anyhow::Result<Destination>,
        viewer: &mut impl Viewer,
    ) -> Option<Command> {
        viewer.pause();
        self.refusal = game
            .as_ref()
            .err()
            .map(|why| (viewer.tick(), why.to_string()));
        game.ok().map(Command::Open)
    }
}

pub(super) fn warn_of_damage(ui: &mut Ui, game: &str, fault: Option<&str>) {
    if let Some(fault) = fault.map(widgets::sentence) {
        let text = format!("{game} is damaged, and plays true only as far as it is sound. {fault}");
        widgets::strip(ui, |ui| widgets::banner(ui, Tone::Danger, text));
    }
}
