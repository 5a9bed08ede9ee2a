//! A study's backups: the tab, and the screen for a study that no longer opens.

use std::path::{Path, PathBuf};

use egui::{Context, Ui};
use store::backups::{self, Backup, Restored};

use super::{News, OpenStudy, TAB_WIDTH, Tab};
use crate::background::Background;
use crate::screens::{Command, Destination, Env, Screen, opening};
use crate::theme::GAP_SMALL;
use crate::widgets::{self, Column, PathField, PathKind, Table, Tone};

const COLUMNS: [Column<'_>; 4] = [
    Column::text("Made", 150.0),
    Column::wide("Why", 170.0),
    Column::number("Sessions", 90.0),
    Column::number("", 80.0),
];

/// Each with the number of its sessions, if it can be read.
type Listed = anyhow::Result<Vec<(Backup, Option<usize>)>>;

/// Lists the backups, and restores the one that is chosen.
struct Restorer {
    path: PathBuf,
    listing: Option<Background<Listed>>,
    listed: Option<Listed>,
    other: PathField,
    /// The file that waits for a yes, and what to call it.
    chosen: Option<(PathBuf, String)>,
}

impl Restorer {
    fn new(ctx: &Context, path: &Path) -> Self {
        let study = path.to_owned();
        let list = move || {
            Ok(backups::list(&study)?
                .into_iter()
                .map(|it| (it.clone(), it.sessions()))
                .collect())
        };
        let other = PathField::to_open("Or restore from a copy kept elsewhere");
        Self {
            path: path.to_owned(),
            listing: Some(Background::spawn(ctx, list)),
            listed: None,
            other,
            chosen: None,
        }
    }

    /// Returns the restore to make, once a backup is chosen and confirmed.
    fn choose(&mut self, ui: &mut Ui) -> Option<Destination> {
        self.listed = Background::finish(&mut self.listing).or(self.listed.take());
        widgets::card(ui, |ui| {
            widgets::heading(ui, "Automatic backups");
            widgets::note(
                ui,
                format!(
                    "{} They are in {}",
                    backups::RULE,
                    backups::folder(&self.path).display()
                ),
            );
            self.table(ui);
            ui.separator();
            self.other.show(ui);
            let copy = self.other.path();
            if widgets::button_if(ui, copy.is_some(), "Restore that copy…").clicked() {
                self.chosen = copy.map(|path| (path.clone(), path.display().to_string()));
            }
        });
        let backup = self.confirmed(ui)?;
        Some(Destination::Restore {
            study: self.path.clone(),
            backup,
        })
    }

    fn table(&mut self, ui: &mut Ui) {
        match &self.listed {
            None => widgets::busy(ui, "Looking for backups…", None),
            Some(Err(error)) => _ = widgets::banner(ui, Tone::Danger, error.to_string()),
            Some(Ok(listed)) if listed.is_empty() => _ = ui.label("There are none yet."),
            Some(Ok(listed)) => Table::new(&COLUMNS).show(ui, listed, |row, (backup, sessions)| {
                row.text(backup.at.local());
                row.weak(backup.occasion.label());
                let Some(sessions) = sessions else {
                    return row.weak("unreadable");
                };
                row.text(sessions.to_string());
                let name = format!("the backup of {}", backup.at.local());
                if row.link("Restore…", format!("Restore {name}")) {
                    self.chosen = Some((backup.path.clone(), name));
                }
            }),
        }
    }

    fn confirmed(&mut self, ui: &Ui) -> Option<PathBuf> {
        let (_, name) = self.chosen.as_ref()?;
        let (yes, no) = widgets::dialog(ui, "Restore this backup?", |ui| {
            ui.label(format!("The study goes back to {name}."));
            widgets::note(
                ui,
                "Whatever came later leaves the study. The present file is kept among the backups, so you can undo this. \
                 Nobody who has withdrawn comes back.",
            );
            let buttons = |ui: &mut Ui| {
                let no = widgets::default_button(ui, "Cancel").clicked() || widgets::escape(ui);
                (widgets::danger_button(ui, "Restore").clicked(), no)
            };
            ui.horizontal(buttons).inner
        });
        self.chosen
            .take_if(|_| yes || no)
            .filter(|_| yes)
            .map(|(path, _)| path)
    }
}

#[derive(Default)]
pub(super) struct BackupsTab {
    /// With the frame in which it was last shown.
    shown: Option<(Restorer, PathField, u64)>,
    left_behind: super::left_behind::LeftBehind,
}

impl Tab for BackupsTab {
    fn show(&mut self, ui: &mut Ui, open: &mut OpenStudy, env: &mut Env) -> Option<Destination> {
        // Sessions and restores happen on other screens, so the list is read anew whenever the tab comes into view.
        let frame = env.ctx.cumulative_frame_nr();
        self.shown.take_if(|(.., last)| *last + 1 < frame);
        let (restorer, copy, last) = self.shown.get_or_insert_with(|| {
            self.left_behind.look(&env.ctx, &open.path);
            let stem = open.path.file_stem().unwrap_or_default().to_string_lossy();
            let copy = env.home.documents().join(format!(
                "{stem}-{}.sqlite",
                chrono::Local::now().format("%F-%H%M")
            ));
            (
                Restorer::new(&env.ctx, &open.path),
                PathField::new("New file", PathKind::Save, copy),
                frame,
            )
        });
        *last = frame;
        widgets::page(ui, TAB_WIDTH, |ui| {
            if open.is_busy() {
                ui.disable();
            }
            widgets::card(ui, |ui| save_a_copy(ui, copy, open));
            ui.add_space(GAP_SMALL);
            let restore = restorer.choose(ui);
            let withdrawal = self
                .left_behind
                .show(ui)
                .map(|session| Destination::Withdrawal {
                    study: open.file(),
                    session,
                });
            restore.or(withdrawal)
        })
    }
}

fn save_a_copy(ui: &mut Ui, file: &mut PathField, open: &mut OpenStudy) {
    widgets::heading(ui, "A copy on another drive");
    widgets::note(
        ui,
        "The automatic backups are on the study's own disk. A copy elsewhere outlives a lost laptop.",
    );
    file.show(ui);
    if widgets::primary_button(ui, "Save a copy").clicked()
        && let Some(path) = file.path()
    {
        open.run_with_progress(ui.ctx(), "Copying the study…", move |store, progress| {
            store.save_copy(&path, progress)?;

            Ok(News::from(format!("The copy is in {}", path.display())))
        });
    }
}

/// The backups of the study at `path`, which does not open.
pub(crate) fn recover(env: &Env, path: &Path) -> Box<dyn Screen> {
    Box::new(Restorer::new(&env.ctx, path))
}

impl Screen for Restorer {
    fn show(&mut self, ui: &mut Ui, _: &mut Env) -> Option<Command> {
        let back = widgets::top_bar(
            ui,
            "Back",
            &format!("Restore {}", self.path.display()),
            |_| {},
        );
        let next = widgets::page(ui, 820.0, |ui| self.choose(ui));
        back.then_some(Command::Back).or(next.map(Command::Open))
    }
}

pub(crate) fn restore(env: &Env, path: PathBuf, backup: PathBuf) -> Box<dyn Screen> {
    let study = path.clone();
    let work = move |_: &_| Ok(backups::restore(&study, &backup)?);
    opening::after(env, "Restoring the study…", work, |restored, _| {
        Command::Become(Box::new(RestoredScreen { restored, path }))
    })
}

struct RestoredScreen {
    restored: Restored,
    path: PathBuf,
}

impl Screen for RestoredScreen {
    fn show(&mut self, ui: &mut Ui, _: &mut Env) -> Option<Command> {
        let go_on = widgets::page(ui, 620.0, |ui| {
            widgets::title(ui, "The study is restored");
            ui.label(format!(
                "Sessions in it: {}",
                self.restored.study.sessions.len()
            ));
            if let Some(kept) = &self.restored.kept {
                widgets::note(
                    ui,
                    format!("The file that it replaced is now {}", kept.display()),
                );
            }
            widgets::default_button(ui, "Open the study").clicked()
        });
        go_on.then(|| Command::Only(Destination::Study(self.path.clone())))
    }
}
