//! A participant's game, which is sent to the server as it goes.

use std::time::Duration;

use anyhow::{Context as _, Result};
use egui::{Context, Ui};
use games::turns::Match;
use games::{GameKind, with_turn_based};
use play::Aids;
use play::tetris::{Bindings, LiveGame, PlayEvent};
use play::turns::{self, SessionMatch};
use recorder::{AnyRecording, Log, Recorder};
use study::protocol::Words;

use super::host::Host;
use super::now;
use crate::Outbox;

const SAVE_INTERVAL: Duration = Duration::from_millis(500);
/// How often a game that stands still looks whether the connection is back.
const LOOK_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct Game {
    live: Live,
    outbox: Outbox,
    saved_at: Duration,
    /// The view to go to, once all is saved.
    leaving: Option<&'static str>,
}

enum Live {
    Tetris(Box<LiveGame>),
    Turns(SessionMatch),
}

fn recorder<G: games::Game>(saved: &AnyRecording) -> Result<Recorder<G>> {
    let saved = saved.typed::<G>().context("its settings cannot be read")?;
    let has_begun = saved.log.progress.ms > 0 || !saved.log.inputs.is_empty();
    let reopen = if has_begun {
        Recorder::resume
    } else {
        Recorder::following
    };
    Ok(reopen(&saved)?)
}

impl Game {
    pub(super) fn new(
        saved: &AnyRecording,
        title: String,
        keys: Bindings,
        rules: Vec<String>,
        words: &Words,
        aids: Aids,
    ) -> Result<Self> {
        let live = match saved.settings.kind() {
            GameKind::Tetris => {
                let mut live =
                    LiveGame::new(recorder(saved)?, title, keys, words, now()).with_aids(aids);
                let menu = |word| vec![words.get(word).to_owned()];
                live.set_menu(menu("browser_leave"), menu("session_continue"));
                Live::Tetris(Box::new(live))
            }
            GameKind::Turns(kind) => {
                let live = with_turn_based!(kind, G => turns::live(recorder::<Match<G>>(saved)?, words, aids.futures, now()));
                Live::Turns(SessionMatch::new(live, title, rules, "browser_leave"))
            }
        };
        Ok(Self {
            live,
            outbox: Outbox::after(&saved.log),
            saved_at: Duration::ZERO,
            leaving: None,
        })
    }

    /// This also runs while the tab is hidden.
    pub(super) fn logic(&mut self, ctx: &Context, host: &Host, words: &Words) {
        match &mut self.live {
            Live::Tetris(live) => {
                live.set_blocked(host.obstacle().map(|word| words.get(&word).to_owned()));
                live.logic(ctx, now());
            }
            Live::Turns(game) => game.logic(ctx, now()),
        }
        self.save(host);
        ctx.request_repaint_after(LOOK_INTERVAL);
    }

    fn save(&mut self, host: &Host) {
        let (log, is_running): (&Log, _) = match &self.live {
            Live::Tetris(live) => (&live.recording().log, !live.is_paused() && !live.is_over()),
            Live::Turns(game) => (game.live.log(), false),
        };
        if host.is_saving() || is_running && now() < self.saved_at + SAVE_INTERVAL {
            return;
        }
        if let Some(stretch) = self.outbox.take(log) {
            self.saved_at = now();
            host.save(&serde_json::to_string(&stretch).unwrap_or_default());
        } else if let Some(view) = self.leaving.take() {
            host.go(view);
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, host: &Host, words: &Words) {
        let key_times = host.key_times();
        let event = match &mut self.live {
            Live::Tetris(live) => {
                live.set_key_times(key_times);
                let event = live.show(ui, now());
                host.play(live.take_cues());
                event
            }
            Live::Turns(game) => game.show(ui, words, host.obstacle().as_deref(), now()),
        };
        match event {
            Some(PlayEvent::PauseChoice(_)) => self.leaving = Some("leave"),
            Some(PlayEvent::GameOverChoice(_)) => self.leaving = Some(""),
            None => {}
        }
    }
}
