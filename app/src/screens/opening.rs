//! The screen that stands in for another while its data is being read.

use std::path::PathBuf;

use egui::Ui;
use store::FileProblem;
use study::Progress;

use super::{Command, Destination, Env, Screen};
use crate::background::Background;
use crate::widgets::{self};

type Then<T> = Box<dyn FnOnce(T, &mut Env) -> Command>;

struct Opening<T> {
    doing: &'static str,
    task: Background<anyhow::Result<T>>,
    then: Option<Then<T>>,
    /// The study that is being opened, if it is one.
    study: Option<PathBuf>,
}

/// Shows `doing` during `work`, then goes where `then` says for its result, or shows why it failed.
pub(super) fn after<T: Send + 'static>(
    env: &Env,
    doing: &'static str,
    work: impl FnOnce(&Progress) -> anyhow::Result<T> + Send + 'static,
    then: impl FnOnce(T, &mut Env) -> Command + 'static,
) -> Box<dyn Screen> {
    let task = Background::with_progress(&env.ctx, work);
    Box::new(Opening {
        doing,
        task,
        then: Some(Box::new(then)),
        study: None,
    })
}

/// As [`after`], for `work` that opens the study at `path`. If that is damaged or gone, its backups are offered.
pub(super) fn of_study<T: Send + 'static>(
    env: &Env,
    path: PathBuf,
    work: impl FnOnce(&Progress) -> anyhow::Result<T> + Send + 'static,
    then: impl FnOnce(T, &mut Env) -> Command + 'static,
) -> Box<dyn Screen> {
    let doing = "Opening the study…";
    let task = Background::with_progress(&env.ctx, work);
    Box::new(Opening {
        doing,
        task,
        then: Some(Box::new(then)),
        study: Some(path),
    })
}

fn needs_a_backup(error: &anyhow::Error) -> bool {
    use FileProblem::{Damaged, Missing, NotAStudy};
    matches!(
        error.downcast_ref(),
        Some(store::Error::File {
            problem: Damaged(_) | Missing | NotAStudy,
            ..
        })
    )
}

impl<T: Send + 'static> Screen for Opening<T> {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        match self.task.poll() {
            Some(Ok(value)) => return self.then.take().map(|then| then(value, env)),
            Some(Err(error)) => {
                let study = self.study.take().filter(|_| needs_a_backup(&error));
                return Some(Command::Become(Box::new(Failure { error, study })));
            }
            None => {}
        }
        let back = widgets::top_bar(ui, "Back", "", |_| {});
        let cancelled = widgets::page(ui, 620.0, |ui| self.task.show(ui, self.doing));
        (back || cancelled).then_some(Command::Back)
    }
}

/// Says why a screen could not be opened.
pub(crate) fn failed(error: anyhow::Error) -> Box<dyn Screen> {
    Box::new(Failure { error, study: None })
}

struct Failure {
    error: anyhow::Error,
    /// The study, if a backup would mend it.
    study: Option<PathBuf>,
}

impl Screen for Failure {
    fn show(&mut self, ui: &mut Ui, _: &mut Env) -> Option<Command> {
        let back = widgets::top_bar(ui, "Back", "", |_| {});
        let recovery = widgets::page(ui, 620.0, |ui| {
            widgets::title(ui, "That did not work");
            widgets::failure(ui, format!("{:#}", self.error));
            let study = self.study.as_ref()?;
            widgets::primary_button(ui, "Restore a backup…")
                .clicked()
                .then(|| Destination::Recovery(study.clone()))
        });
        back.then_some(Command::Back)
            .or(recovery.map(Command::Replace))
    }
}
