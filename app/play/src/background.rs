//! Work done away from the thread that draws the window.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, PoisonError};

use egui::{Context, Ui};
use study::Progress;

use crate::widgets;

/// A value that another thread is working out. The window is redrawn when it is ready.
///
/// Dropping the task cancels the work, if that heeds its [`Progress`].
pub struct Background<T> {
    result: Receiver<T>,
    progress: Progress,
    fraction: Arc<Mutex<Option<f32>>>,
    is_lasting: bool,
}

/// What a task can give, which must have a value for a panic, or its screen would wait for ever.
pub trait Fallible: Send + 'static {
    fn failed(error: anyhow::Error) -> Self;
}

impl<T: Send + 'static> Fallible for anyhow::Result<T> {
    fn failed(error: anyhow::Error) -> Self {
        Err(error)
    }
}

/// For a convenience that the user can do without, such as a file dialog.
impl<T: Send + 'static> Fallible for Option<T> {
    fn failed(_: anyhow::Error) -> Self {
        None
    }
}

impl<T: Fallible> Background<T> {
    pub fn spawn(ctx: &Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::with_progress(ctx, |_| work())
    }

    pub fn with_progress(
        ctx: &Context,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Self {
        let (sender, result) = channel();
        let fraction = Arc::new(Mutex::new(None));
        let reported = Arc::clone(&fraction);
        let progress = Progress::new(move |done, all| {
            *reported.lock().unwrap_or_else(PoisonError::into_inner) =
                Some(done as f32 / all.max(1) as f32);
        });
        let ctx = ctx.clone();
        let heeded = progress.clone();
        elsewhere(move || {
            let value = catch_unwind(AssertUnwindSafe(|| work(&heeded))).unwrap_or_else(|panic| {
                let cause = panic
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(panic.downcast_ref::<&str>().copied());
                let cause = cause.unwrap_or("no cause is known");
                T::failed(anyhow::anyhow!(
                    "a fault in qtetris stopped this ({cause}). Please report it."
                ))
            });
            // Nobody listens if the screen has been left meanwhile.
            if sender.send(value).is_ok() {
                ctx.request_repaint();
            }
        });
        Self {
            result,
            progress,
            fraction,
            is_lasting: false,
        }
    }

    /// The same task, but it goes on when dropped: for writing that the user has asked for.
    pub fn lasting(mut self) -> Self {
        self.is_lasting = true;
        self
    }

    /// The value, once.
    pub fn poll(&self) -> Option<T> {
        self.result.try_recv().ok()
    }

    /// The value of the task in `slot` if it is ready, which empties the slot.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        let value = slot.as_ref()?.poll()?;
        *slot = None;
        Some(value)
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Says what is being done and how far it is, with a button that cancels it. Returns whether that was pressed.
    pub fn show(&self, ui: &mut Ui, doing: &str) -> bool {
        let fraction = *self.fraction.lock().unwrap_or_else(PoisonError::into_inner);
        let is_stopping = self.progress.is_cancelled();
        let pressed = widgets::from_the_right(ui, |ui| {
            let cancel = ui
                .add_enabled_ui(!is_stopping, |ui| widgets::button(ui, "Cancel"))
                .inner;
            ui.vertical(|ui| {
                widgets::busy(ui, if is_stopping { "Stopping…" } else { doing }, fraction)
            });
            cancel.clicked()
        });
        if pressed {
            self.progress.cancel();
        }
        pressed
    }
}

/// A page in a browser has only one thread, so there the work is done at once.
fn elsewhere(work: impl FnOnce() + Send + 'static) {
    if cfg!(target_arch = "wasm32") {
        work();
    } else {
        std::thread::spawn(work);
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        if !self.is_lasting {
            self.progress.cancel();
        }
    }
}

/// Stands where cancelled work would have shown its result. Returns whether the work is wanted after all.
pub fn start_again(ui: &mut Ui) -> bool {
    widgets::note(ui, "This was cancelled.");
    widgets::button(ui, "Start again").clicked()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        let task =
            Background::<anyhow::Result<()>>::spawn(&Context::default(), || panic!("on purpose"));
        assert!(
            task.result
                .recv()
                .is_ok_and(|it| it.is_err_and(|error| error.to_string().contains("on purpose")))
        );
    }

    #[test]
    fn only_a_lasting_task_outlives_its_screen() {
        let task = || Background::spawn(&Context::default(), || Some(()));
        let heeded = [task(), task().lasting()].map(|task| task.progress().clone());
        assert_eq!(
            heeded.map(|progress| progress.is_cancelled()),
            [true, false]
        );
    }
}
