//! What every screen can reach.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{Context, Theme};
use store::{Source, Store, Writer};
use study::{Id, Replay};

use crate::clock::Clock;
use crate::home::Home;
use crate::pin::Pin;
use crate::serving::Serving;
use crate::settings::{Settings, SettingsWriter};
use crate::speaker::Speaker;

pub(crate) struct Env {
    pub(crate) ctx: Context,
    pub(crate) home: Home,
    /// Changes to these are kept for the next run.
    pub(crate) settings: Settings,
    pub(crate) settings_writer: SettingsWriter,
    pub(crate) pin: Pin,
    /// Writes free play to the player's library.
    pub(crate) library: Arc<Writer>,
    pub(crate) serving: Serving,
    clock: Clock,
}

impl Env {
    pub(crate) fn new(ctx: &Context, home: Home, clock: Clock) -> Self {
        let settings = Settings::load(&home.settings());
        settings
            .dark
            .into_iter()
            .for_each(|dark| ctx.set_theme(Theme::from_dark_mode(dark)));
        let library = Arc::new(Writer::new(home.library(), Store::library));
        let mut env = Self {
            ctx: ctx.clone(),
            pin: Pin::at(home.pin()),
            settings_writer: SettingsWriter::new(home.settings(), settings.clone()),
            home,
            settings,
            library,
            serving: Serving::default(),
            clock,
        };
        env.hash_plain_pin();
        env
    }

    fn hash_plain_pin(&mut self) {
        if self.settings.plain_pin.is_empty() {
            return;
        }
        match self.pin.set(&self.settings.plain_pin) {
            Ok(()) => self.settings.plain_pin.clear(),
            Err(error) => self.settings_writer.failure = Some(error.to_string()),
        }
        self.settings_writer.flush(&self.settings);
    }

    pub(crate) fn now(&self) -> Duration {
        self.clock.now()
    }

    /// Whether the disk's delays are on the same clock as play.
    pub(crate) fn is_in_real_time(&self) -> bool {
        self.clock.is_system()
    }

    /// Sounds run in real time, so there are none on a clock that is stepped.
    pub(crate) fn speaker(&self) -> Speaker {
        if self.is_in_real_time() {
            Speaker::open()
        } else {
            Speaker::default()
        }
    }

    /// What reads a game on another thread. One of the library may have ended only just now, so that waits for it.
    pub(crate) fn reader_of_game(
        &self,
        source: PathBuf,
        game: Id,
    ) -> impl FnOnce() -> anyhow::Result<Replay> + use<> {
        let library = (source == self.home.library()).then(|| Arc::clone(&self.library));
        move || {
            library.map_or(Ok(()), |library| library.flush())?;
            Ok(Source::open(&source)?.replay(game)?)
        }
    }

    /// Saves the settings if they have changed. On a clock that is stepped, that takes no time.
    pub(crate) fn keep_settings(&mut self) {
        if !self.is_in_real_time() {
            self.settings_writer.flush(&self.settings);
        } else if self.settings_writer.keep(&self.settings) {
            self.ctx.request_repaint_after(Duration::from_millis(100));
        }
    }
}

impl Drop for Env {
    fn drop(&mut self) {
        self.settings_writer.flush(&self.settings);
    }
}
