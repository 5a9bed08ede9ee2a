//! The whole app with no graphics card: each frame goes as far as its triangles.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use egui::{
    Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, ViewportId, vec2,
};
use qtetris::clock::Clock;
use qtetris::home::Home;
use qtetris::window::{App, Launch};

use crate::table::timed;

const FRAME: Duration = Duration::from_micros(16_667);

pub(crate) struct Window {
    ctx: Context,
    app: App,
    clock: Clock,
    /// Those of the latest frame, each with its middle.
    texts: Vec<(String, Pos2)>,
    /// Whether the latest frame asked for another, at once or later.
    pub(crate) wants_a_frame: bool,
}

impl Window {
    pub(crate) fn open(scratch: &Path, launch: Launch) -> Self {
        let ctx = Context::default();
        let clock = Clock::manual();
        qtetris::theme::install(&ctx);
        let app = App::new(&ctx, launch, Home::at(scratch.join("home")), clock.clone());
        Self {
            ctx,
            app,
            clock,
            texts: Vec::new(),
            wants_a_frame: true,
        }
    }

    /// Moves the app's clock on by a frame at 60 Hz, and returns the milliseconds that the frame took.
    pub(crate) fn frame(&mut self, events: Vec<Event>) -> f64 {
        self.clock.advance(FRAME);
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let input = RawInput {
            screen_rect,
            time: Some(self.clock.now().as_secs_f64()),
            events,
            ..RawInput::default()
        };
        let (laying_out, mut output) = timed(|| {
            self.ctx.run_ui(input, |ui| {
                self.app.logic();
                self.app.show(ui);
            })
        });
        output.textures_delta.clear();
        self.wants_a_frame =
            output.viewport_output[&ViewportId::ROOT].repaint_delay != Duration::MAX;
        let texts = output
            .shapes
            .iter()
            .filter_map(|clipped| match &clipped.shape {
                Shape::Text(text) => Some((
                    text.galley.text().to_owned(),
                    text.visual_bounding_rect().center(),
                )),
                _ => None,
            });
        self.texts = texts.collect();
        let (tessellating, _) =
            timed(|| self.ctx.tessellate(output.shapes, output.pixels_per_point));
        (laying_out + tessellating) * 1000.0
    }

    pub(crate) fn find(&self, text: &str) -> Option<Pos2> {
        self.texts
            .iter()
            .find(|(shown, _)| shown == text)
            .map(|&(_, middle)| middle)
    }

    pub(crate) fn wait_for(&mut self, text: &str) -> Result<Pos2> {
        let start = Instant::now();
        loop {
            self.frame(Vec::new());
            if let Some(middle) = self.find(text) {
                return Ok(middle);
            }
            ensure!(
                start.elapsed().as_secs() < 30,
                "never saw {text:?} among {:?}",
                self.texts
            );
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    pub(crate) fn click(&mut self, text: &str) -> Result<()> {
        self.wait_for(text)?;
        // A page may move while it finds its size.
        self.frame(Vec::new());
        let pos = self.wait_for(text)?;
        let button = PointerButton::Primary;
        let modifiers = Modifiers::NONE;
        let [down, up] = [true, false].map(|pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        });
        for event in [Event::PointerMoved(pos), down, up] {
            self.frame(vec![event]);
        }
        Ok(())
    }
}
