//! The program on a page's canvas.

mod game;
mod host;

use std::time::Duration;

use anyhow::{Context as _, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use egui::{Context, Ui, Vec2, vec2};
use play::tetris::{Bindings, Illustration};
use play::{Aids, AnyViewer, theme, widgets};
use recorder::{AnyRecording, qtr};
use study::protocol::Words;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use self::game::Game;
use self::host::Host;
use crate::{Content, Scene};

/// What the screens are laid out for, as on the desktop. In a smaller window they are drawn smaller.
const LEAST_ROOM: Vec2 = vec2(800.0, 440.0);
const LEAST_ZOOM: f32 = 0.4;

/// Shows `scene`, which is a [`Scene`] as JSON, for as long as the page lives.
#[wasm_bindgen]
#[expect(unreachable_pub, reason = "the page's script calls it")]
pub async fn start(canvas: HtmlCanvasElement, scene: String, host: Host) -> Result<(), JsValue> {
    let create = move |creation: &eframe::CreationContext<'_>| {
        theme::install(&creation.egui_ctx);
        Ok(Box::new(App::new(&scene, host)?) as Box<dyn eframe::App>)
    };
    eframe::WebRunner::new()
        .start(canvas, eframe::WebOptions::default(), Box::new(create))
        .await
}

struct App {
    shown: Shown,
    words: Words,
    host: Host,
}

enum Shown {
    Game(Box<Game>),
    Replay(String, AnyViewer),
    Illustration(Box<Illustration>),
}

/// On the clock of the page's events.
fn now() -> Duration {
    Duration::from_secs_f64(eframe::web::now_sec())
}

fn read(recording: &str) -> Result<AnyRecording> {
    let contents = qtr::read_any(&BASE64_STANDARD.decode(recording)?)?;
    contents
        .damage
        .map_or(Ok(contents.recording), |damage| Err(damage.into()))
}

impl App {
    fn new(scene: &str, host: Host) -> Result<Self> {
        let scene: Scene = serde_json::from_str(scene)?;
        let words = Words::new(scene.words);
        let aids = Aids {
            futures: scene.shows_futures,
            sound: scene.has_sound,
        };
        let shown = match scene.content {
            Content::Game {
                title,
                recording,
                keys,
                rules,
            } => {
                let keys = Bindings::try_from(keys).map_err(anyhow::Error::msg)?;
                let game = Game::new(&read(&recording)?, title, keys, rules, &words, aids);
                Shown::Game(Box::new(game?))
            }
            Content::Replay { title, recording } => {
                let viewer = AnyViewer::new(&read(&recording)?, &words, aids);
                Shown::Replay(title, viewer.context("its settings cannot be read")?)
            }
            Content::Illustration(setup) => Shown::Illustration(Box::new(
                Illustration::new(*setup.rules(), &words).with_aids(aids),
            )),
        };
        Ok(Self { shown, words, host })
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        if !matches!(self.shown, Shown::Illustration(_)) {
            let window = ctx.content_rect().size() * ctx.zoom_factor();
            // In steps, so that rounding cannot make it change in every frame.
            let fit = ((window / LEAST_ROOM).min_elem() * 20.0 + 0.1).floor() / 20.0;
            ctx.set_zoom_factor(fit.clamp(LEAST_ZOOM, 1.0));
        }
        if let Shown::Game(game) = &mut self.shown {
            game.logic(ctx, &self.host, &self.words);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        ui.painter()
            .rect_filled(ui.clip_rect(), 0.0, theme::palette(ui).background);
        match &mut self.shown {
            Shown::Game(game) => game.show(ui, &self.host, &self.words),
            Shown::Replay(title, viewer) => {
                let back = widgets::top_bar(ui, self.words.get("debrief_back"), title, |_| {});
                viewer.show(ui, now());
                if back || widgets::escape(ui) {
                    self.host.go("");
                }
            }
            Shown::Illustration(illustration) => illustration.show(ui, ui.available_size(), now()),
        }
    }
}
