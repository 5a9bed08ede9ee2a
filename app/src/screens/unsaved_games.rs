//! The screen for free play that the library will not take.

use std::sync::Arc;

use egui::{Ui, ViewportCommand};
use store::{Store, Writer};

use super::rescue::{self, Rescue};
use super::{Command, Env, Screen, autosave};
use crate::widgets::{self};

struct UnsavedGames {
    rescue: Rescue<Writer>,
    /// Whether the window is to close once the games are settled.
    closing: bool,
}

/// Stays until the player's games are saved or given up.
pub(crate) fn open(env: &Env, closing: bool) -> Box<dyn Screen> {
    Box::new(UnsavedGames {
        rescue: Rescue::new(env.library.path(), env),
        closing,
    })
}

impl Screen for UnsavedGames {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        if let Some(writer) = self.rescue.finish() {
            env.home.move_library(writer.path().to_owned());
            rescue::let_go(std::mem::replace(&mut env.library, Arc::new(writer)));
        }
        if env.library.is_idle() && !self.rescue.is_saving() {
            if self.closing {
                env.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            return Some(Command::Back);
        }
        let failure = autosave::failure(&env.library, env);
        let library = Arc::clone(&env.library);
        let gives_up = widgets::page(ui, 640.0, |ui| {
            let Some(failure) = failure else {
                widgets::busy(ui, "Saving…", None);
                return false;
            };
            widgets::title(ui, "Your games cannot be saved");
            widgets::failure(ui, &failure);
            widgets::note(
                ui,
                "Nothing is lost yet, and saving is tried again twice a second. Or put the games that you have played \
                 since opening the app in a new file, which “qtetris replay” opens.",
            );
            let loss = "What has not been saved will be lost, and the window closes.";
            self.rescue
                .show(ui, loss, move |path| Ok(library.save_library_to(&path)?))
        });
        if gives_up {
            let idle = Arc::new(Writer::new(env.home.library(), Store::library));
            rescue::let_go(std::mem::replace(&mut env.library, idle));
            self.closing = true;
            env.ctx.request_repaint();
        }
        None
    }

    fn may_close(&mut self, env: &mut Env) -> bool {
        self.closing = true;
        env.library.is_idle()
    }
}
