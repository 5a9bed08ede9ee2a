//! Importing: choosing files, seeing how they are read, correcting that, and adding them to the study.

mod columns;
mod remarks;
mod sources;

use std::path::PathBuf;

use egui::{Context, Ui};
use import::{Fix, Import, Map, Preview, Target};
use sources::Sources;
use store::Store;
use study::Study;

use super::{Command, Env, Screen};
use crate::background::Background;
use crate::widgets::{self, Tone};

struct ImportScreen {
    path: PathBuf,
    targets: Vec<Target>,
    sources: Sources,
    import: Import,
    /// The map as it was before each choice.
    earlier_maps: Vec<Map>,
    /// What `preview` is of, or the job under way will give one of.
    previewed: Import,
    preview: Option<Result<Preview, String>>,
    job: Option<Background<anyhow::Result<Preview>>>,
    /// Whether the latest job writes to the study.
    is_for_real: bool,
}

pub(crate) fn open(path: PathBuf, study: &Study) -> Box<dyn Screen> {
    Box::new(ImportScreen {
        sources: Sources::new(&path),
        path,
        targets: Target::all(study.protocol()),
        import: Import::default(),
        earlier_maps: Vec::new(),
        previewed: Import::default(),
        preview: None,
        job: None,
        is_for_real: false,
    })
}

impl Screen for ImportScreen {
    fn lets_drops_open(&self) -> bool {
        false
    }

    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        if let Some(done) = Background::finish(&mut self.job) {
            self.preview = Some(done.map_err(|error| widgets::sentence(&error.to_string())));
        }
        let sound = self
            .preview
            .iter()
            .flatten()
            .find(|preview| preview.problems.is_empty() && self.job.is_none());
        let is_ready = !self.is_for_real && sound.is_some_and(Preview::changes_something);
        let mut confirmed = false;
        let back = widgets::top_bar(ui, "Back", "Import scores and answers", |ui| {
            confirmed = widgets::primary_button_if(ui, is_ready, "Import").clicked();
            let may_undo = !self.earlier_maps.is_empty() && !self.is_for_real;
            if may_undo && widgets::button(ui, "Undo the last choice").clicked() {
                self.import.map = self.earlier_maps.pop().unwrap_or_default();
            }
        });
        ui.scope(|ui| self.status(ui));
        let mut again = false;
        let fix = widgets::page(ui, 1060.0, |ui| {
            if self.is_writing() {
                ui.disable();
            }
            again = widgets::card(ui, |ui| self.sources.show(ui, &mut self.import));
            self.readings(ui)
        });
        if let Some(fix) = fix {
            self.earlier_maps.push(self.import.map.clone());
            self.import.map.apply(&fix);
        }
        // Choices were about those files, and a reversed scale must not carry over to the next.
        if self.import.files.is_empty()
            && let Some(map) = self.earlier_maps.drain(..).next()
        {
            self.import.map = map;
        }
        if confirmed || again || self.import != self.previewed {
            self.start(&env.ctx, confirmed);
        }
        (back && !self.is_writing()).then_some(Command::Back)
    }

    fn may_close(&mut self, _: &mut Env) -> bool {
        !self.is_writing()
    }
}

impl ImportScreen {
    fn is_writing(&self) -> bool {
        self.is_for_real && self.job.is_some()
    }

    fn start(&mut self, ctx: &Context, for_real: bool) {
        self.previewed = self.import.clone();
        self.is_for_real = for_real;
        if self.import.files.is_empty() {
            self.preview = None;
            self.job = None;
            return;
        }
        let path = self.path.clone();
        let import = self.import.clone();
        self.job = Some(Background::with_progress(ctx, move |progress| {
            let mut store = Store::open(&path)?;
            if for_real {
                return Ok(import.run(&mut store, progress)?);
            }
            let preview = import.preview(&store.study()?, progress);
            progress.check()?;
            Ok(preview)
        }));
    }

    fn status(&self, ui: &mut Ui) {
        if let Some(job) = &self.job {
            widgets::strip(ui, |ui| {
                job.show(
                    ui,
                    if self.is_for_real {
                        "Importing…"
                    } else {
                        "Reading the files…"
                    },
                )
            });
            return;
        }
        let (tone, text) = match &self.preview {
            None => return,
            Some(Err(failure)) => (Tone::Danger, failure.clone()),
            Some(Ok(preview)) if !preview.problems.is_empty() => (
                Tone::Danger,
                "Nothing can be imported until the problems below are settled.".to_owned(),
            ),
            Some(Ok(preview)) if !preview.changes_something() => {
                (Tone::Good, format!("Nothing to add: {}.", preview.tally))
            }
            Some(Ok(preview)) if self.is_for_real => {
                (Tone::Good, format!("Imported {}.", preview.tally))
            }
            Some(Ok(preview)) => (
                Tone::Info,
                format!(
                    "Not imported yet: {}. Check the columns, then choose Import.",
                    preview.tally
                ),
            ),
        };
        widgets::strip(ui, |ui| widgets::banner(ui, tone, text));
    }

    /// Returns the correction that was chosen.
    fn readings(&mut self, ui: &mut Ui) -> Option<Fix> {
        let preview = self.preview.as_ref()?.as_ref().ok()?;
        let mut fix = remarks::show(ui, "Problems", &preview.problems);
        remarks::show(ui, "Notes on the reading", &preview.notes);
        for (index, table) in preview.tables.iter().enumerate() {
            fix = ui
                .push_id(index, |ui| columns::show(ui, table, &self.targets))
                .inner
                .or(fix);
        }
        fix
    }
}

/// `text` without the folder of `file`, wherever it names that or a file beside it.
fn without_folders(text: &str, file: &str) -> String {
    match file.rfind(std::path::MAIN_SEPARATOR) {
        Some(end) if end > 0 => text.replace(&file[..=end], ""),
        _ => text.to_owned(),
    }
}
