//! The screen that stands in for another while its data is being read.

use std::path::PathBuf;

use data::{FileProblem, Progress};
use egui::Ui;

use super::{Command, Env, Screen, study};
use crate::background::Background;
use crate::widgets::{self, Tone};

type Then<T> = Box<dyn FnOnce(T, &mut Env) -> Box<dyn Screen>>;

struct Opening<T> {
    doing: &'static str,
    task: Background<anyhow::Result<T>>,
    then: Option<Then<T>>,
    failure: Option<String>,
    /// The study that is being opened, unless it has failed in a way that no backup would mend.
    study: Option<PathBuf>,
}

/// Shows `doing` during `work`, then the screen that `then` makes of its result, or why it failed.
pub(super) fn after<T: Send + 'static>(
    env: &Env,
    doing: &'static str,
    work: impl FnOnce(&Progress) -> anyhow::Result<T> + Send + 'static,
    then: impl FnOnce(T, &mut Env) -> Box<dyn Screen> + 'static,
) -> Box<dyn Screen> {
    let task = Background::with_progress(&env.ctx, work);
    Box::new(Opening {
        doing,
        task,
        then: Some(Box::new(then)),
        failure: None,
        study: None,
    })
}

/// As [`after`], for `work` that opens the study at `path`. If that is damaged or gone, its backups are offered.
pub(super) fn of_study<T: Send + 'static>(
    env: &Env,
    path: PathBuf,
    work: impl FnOnce(&Progress) -> anyhow::Result<T> + Send + 'static,
    then: impl FnOnce(T, &mut Env) -> Box<dyn Screen> + 'static,
) -> Box<dyn Screen> {
    let (doing, task) = (
        "Opening the study…",
        Background::with_progress(&env.ctx, work),
    );
    Box::new(Opening {
        doing,
        task,
        then: Some(Box::new(then)),
        failure: None,
        study: Some(path),
    })
}

fn needs_a_backup(error: &anyhow::Error) -> bool {
    use FileProblem::{Damaged, Missing, NotAStudy};
    matches!(
        error.downcast_ref(),
        Some(data::Error::File {
            problem: Damaged(_) | Missing | NotAStudy,
            ..
        })
    )
}

impl<T: Send + 'static> Screen for Opening<T> {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        match self.task.poll() {
            Some(Ok(value)) => {
                return self
                    .then
                    .take()
                    .map(|then| Command::Replace(then(value, env)));
            }
            Some(Err(error)) => {
                self.study.take_if(|_| !needs_a_backup(&error));
                self.failure = Some(format!("{error:#}"));
            }
            None => {}
        }
        let mut back = widgets::top_bar(ui, "Back", "", |_| {});
        let mut next = None;
        widgets::page(ui, 620.0, |ui| match &self.failure {
            Some(failure) => {
                widgets::title(ui, "That did not work");
                widgets::banner(ui, Tone::Danger, widgets::sentence(failure));
                if let Some(path) = &self.study
                    && widgets::primary_button(ui, "Restore a backup…").clicked()
                {
                    next = Some(Command::Replace(study::backups::recover(env, path)));
                }
            }
            None => back |= self.task.show(ui, self.doing),
        });
        back.then_some(Command::Back).or(next)
    }
}
