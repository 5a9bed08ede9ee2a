//! The preview as a screen of its own.

use std::sync::Arc;

use egui::Ui;
use study::Protocol;

use crate::screens::session::Preview;
use crate::screens::{Command, Env, Screen};

struct PreviewScreen(Preview);

pub(crate) fn open(protocol: Arc<Protocol>, env: &Env) -> Box<dyn Screen> {
    Box::new(PreviewScreen(Preview::new(protocol, env)))
}

impl Screen for PreviewScreen {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        self.0.show(ui, env).then_some(Command::Back)
    }

    fn logic(&mut self, env: &mut Env) {
        self.0.logic(env);
    }
}
