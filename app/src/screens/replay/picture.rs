//! Saving the moment on screen as a PNG file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use anyhow::{Result, ensure};
use egui::{ColorImage, Image, Rect, TextureHandle, TextureOptions, Ui, vec2};
use games::Tick;
use study::Replay;

use crate::background::Background;
use crate::screens::Env;
use crate::screens::save_replay::write_copy;
use crate::widgets::{self, PathField, PathKind, Tone};

const PREVIEW_HEIGHT: f32 = 220.0;

pub(super) struct Picture {
    window: Receiver<Arc<ColorImage>>,
    /// The dialog waits for this, or it would be in the picture itself.
    taken: Option<(Arc<ColorImage>, TextureHandle)>,
    file: PathField,
    /// The study that the game is of, whose log lists its copies.
    study: Option<PathBuf>,
    writing: Option<Background<Result<PathBuf>>>,
    outcome: Option<Result<PathBuf>>,
}

impl Picture {
    pub(super) fn take(env: &Env, source: &Path, replay: &Replay, tick: Tick) -> Self {
        let (sender, window) = channel();
        let ctx = env.ctx.clone();
        env.ctx.request_screenshot(move |image| {
            sender.send(image).ok();
            ctx.request_repaint();
        });
        let name = replay.file_name(None);
        let name = format!(
            "{}-tick-{}.png",
            Path::new(&name).with_extension("").display(),
            tick.0
        );
        let file = PathField::new(
            "Picture file",
            PathKind::Save,
            env.home.documents().join(name),
        );
        let study = replay.name.is_some().then(|| source.to_owned());
        Self {
            window,
            taken: None,
            file,
            study,
            writing: None,
            outcome: None,
        }
    }

    /// Shows the dialog in `slot` once the picture of `subject` is there, and empties the slot when it is closed.
    pub(super) fn show(slot: &mut Option<Self>, ui: &Ui, subject: Rect) {
        let Some(picture) = slot else { return };
        if let Ok(window) = picture.window.try_recv() {
            let image = Arc::new(crop(&window, subject * ui.pixels_per_point()));
            let texture =
                ui.ctx()
                    .load_texture("picture", Arc::clone(&image), TextureOptions::LINEAR);
            picture.taken = Some((image, texture));
        }
        slot.take_if(|it| {
            it.taken.is_some() && widgets::dialog(ui, "Save a picture", |ui| it.contents(ui))
        });
    }

    /// Returns whether to close.
    fn contents(&mut self, ui: &mut Ui) -> bool {
        self.outcome = Background::finish(&mut self.writing).or(self.outcome.take());
        if let Some(Ok(path)) = &self.outcome {
            widgets::banner(ui, Tone::Good, format!("Saved as {}", path.display()));
            return widgets::default_button(ui, "Done").clicked() || widgets::escape(ui);
        }
        let Some((image, texture)) = &self.taken else {
            return false;
        };
        let preview = Image::new(texture)
            .max_size(vec2(ui.available_width(), PREVIEW_HEIGHT))
            .alt_text("The picture");
        ui.vertical_centered(|ui| ui.add(preview));
        let field = self.file.show(ui);
        widgets::focus_first(&field);
        if let Some(Err(failure)) = &self.outcome {
            widgets::failure(ui, failure);
        }
        let path = self.file.path().filter(|_| self.writing.is_none());
        let (saves, cancels) = widgets::from_the_right(ui, |ui| {
            let save = widgets::primary_button_if(ui, path.is_some(), "Save");
            (
                save.clicked() || widgets::submitted(&field),
                widgets::button(ui, "Cancel").clicked(),
            )
        });
        if let Some(path) = path.filter(|_| saves) {
            let image = Arc::clone(image);
            let study = self.study.clone();
            self.writing = Some(Background::spawn(ui.ctx(), move || {
                write(&image, path, study)
            }));
        }
        cancels || widgets::escape(ui)
    }
}

/// As much of `pixels` as is in the window, which may have been resized meanwhile.
fn crop(window: &ColorImage, pixels: Rect) -> ColorImage {
    let corner =
        |axis: usize| (pixels.min[axis] as usize).min(window.resolution()[axis].saturating_sub(1));
    let length = |axis: usize| {
        (pixels.size()[axis] as usize)
            .max(1)
            .min(window.resolution()[axis] - corner(axis))
    };
    window.region_by_pixels([0, 1].map(corner), [0, 1].map(length))
}

fn write(image: &ColorImage, path: PathBuf, study: Option<PathBuf>) -> Result<PathBuf> {
    let path = if path.extension().is_none() {
        path.with_extension("png")
    } else {
        path
    };
    let is_png = path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
    ensure!(
        is_png,
        "{}: a picture’s name must end in .png",
        path.display()
    );
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width() as u32, image.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(
        &image
            .pixels()
            .iter()
            .flat_map(|it| [it.r(), it.g(), it.b()])
            .collect::<Vec<_>>(),
    )?;
    writer.finish()?;
    write_copy(study.as_deref(), &path, &bytes)?;
    Ok(path)
}
