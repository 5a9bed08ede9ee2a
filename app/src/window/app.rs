//! The stack of screens, and the one place that carries out their commands.

use egui::{Context, Ui, UiBuilder, ViewportCommand};

use super::served::ServedNotice;
use super::{Launch, build};
use crate::clock::Clock;
use crate::home::Home;
use crate::screens::locked::Locked;
use crate::screens::{Command, Destination, Env, Screen, full_screen};
use crate::theme;
use crate::widgets::presses;

/// Everything in the window.
pub struct App {
    /// The last is on show. Each has a number of its own, so that no two share scroll positions or focus.
    screens: Vec<(u64, Box<dyn Screen>)>,
    opened: u64,
    env: Env,
    locked: Locked,
    served: ServedNotice,
    /// Whether the player has been told that the library is failing.
    told_of_library: bool,
}

impl App {
    /// [`theme::install`] must have been called on `ctx`.
    pub fn new(ctx: &Context, launch: Launch, home: Home, clock: Clock) -> Self {
        let mut env = Env::new(ctx, home, clock);
        let destinations = launch.destinations(&mut env.settings);
        let mut app = Self {
            screens: Vec::new(),
            opened: 0,
            env,
            locked: Locked::default(),
            served: ServedNotice::default(),
            told_of_library: false,
        };
        for destination in destinations {
            app.open(destination);
        }
        app
    }

    /// What must go on while the window is hidden.
    pub fn logic(&mut self) {
        self.env.serving.poll();
        let Some((_, screen)) = self.screens.last_mut() else {
            return;
        };
        // Read first: a failure that the screen has not seen would cover a game that has not paused for it.
        let failing = self.env.library.failure().is_some();
        screen.logic(&mut self.env);
        let asked = self
            .env
            .ctx
            .input(|input| input.viewport().close_requested());
        let agreed =
            asked && screen.may_close(&mut self.env) && self.served.may_close(&self.env.serving);
        let unsaved = agreed && !self.env.library.is_idle();
        if asked && (!agreed || unsaved) {
            self.env.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
        }
        if unsaved || failing && !self.told_of_library {
            self.apply(Command::Open(Destination::UnsavedGames {
                closing: unsaved,
            }));
        }
        self.told_of_library =
            unsaved || failing || self.told_of_library && !self.env.library.is_idle();
    }

    /// Fills `ui` with the screen on top.
    pub fn show(&mut self, ui: &mut Ui) {
        ui.painter()
            .rect_filled(ui.clip_rect(), 0.0, theme::palette(ui).background);
        if self.screens.iter().any(|(_, screen)| screen.is_session()) {
            self.locked.stand_aside();
        } else if self.locked.show(ui, &self.env) {
            return;
        } else {
            self.take_full_screen_key(ui);
            self.served.show(ui, &mut self.env.serving);
        }
        let Some((number, screen)) = self.screens.last_mut() else {
            return;
        };
        let command = ui
            .scope_builder(UiBuilder::new().id_salt(*number), |ui| {
                screen.show(ui, &mut self.env)
            })
            .inner;
        if let Some(command) = command {
            self.apply(command);
        }
        self.open_dropped();
        self.env.keep_settings();
    }

    fn take_full_screen_key(&self, ui: &Ui) {
        let is_free = self
            .env
            .settings
            .bindings
            .action(full_screen::KEY)
            .is_none();
        if is_free && presses(ui).iter().any(|it| it.sign == full_screen::KEY) {
            full_screen::toggle(ui.ctx());
        }
    }

    /// Opens the first of the files that have been dropped on the window: a replay, a library or a study.
    fn open_dropped(&mut self) {
        let dropped = self.env.ctx.input(|input| {
            input
                .raw
                .dropped_files
                .first()
                .map(|file| file.path().to_owned())
        });
        let is_welcome = self.env.ctx.current_pass_index() == 0
            && self.screens.iter().all(|(_, it)| it.lets_drops_open());
        if let Some(path) = dropped.filter(|_| is_welcome) {
            self.apply(Command::Open(Destination::File(path)));
        }
    }

    fn apply(&mut self, command: Command) {
        match command {
            Command::Open(destination) => self.open(destination),
            Command::Replace(destination) => {
                self.screens.pop();
                self.open(destination);
            }
            Command::Only(destination) => {
                self.screens.clear();
                self.open(Destination::Start);
                self.open(destination);
            }
            Command::Become(screen) => {
                self.screens.pop();
                self.push(screen);
            }
            Command::Back => {
                self.screens.pop();
                match self.screens.last_mut() {
                    Some((_, screen)) => screen.resurface(&mut self.env),
                    None => self.env.ctx.send_viewport_cmd(ViewportCommand::Close),
                }
            }
        }
        self.env.ctx.request_repaint();
    }

    fn open(&mut self, destination: Destination) {
        self.push(build::screen(destination, &self.env));
    }

    fn push(&mut self, screen: Box<dyn Screen>) {
        self.opened += 1;
        self.screens.push((self.opened, screen));
    }
}
