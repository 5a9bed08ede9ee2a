//! A stretch of a game as a row of pictures, drawn as on screen but without a window.

use std::ops::RangeInclusive;
use std::time::Duration;

use egui::{Align2, ColorImage, Context, Pos2, RawInput, Rect, Theme, Ui, vec2};
use games::tetris::Tetris;
use games::{Game, Tick};
use recorder::{Recording, Timeline};
use study::protocol::Words;

use super::draw::{GameLayout, KeyDisplay, Moment, SETTLE_TICKS};
use crate::Aids;
use crate::canvas::Canvas;
use crate::theme::{self, GAP, TEXT_HEADING};
use crate::widgets::fitted;

const CAPTION_HEIGHT: f32 = 34.0;
const TICKS_A_FRAME: u32 = 3;

/// Yields a picture for each frame, or `None` for one that looks as the one before.
pub struct Clip {
    timeline: Timeline<Tetris>,
    /// The ticks that are still to come. They may run past the game's end, while its last round plays out.
    ticks: std::iter::StepBy<RangeInclusive<u32>>,
    caption: String,
    ctx: Context,
    canvas: Canvas,
}

impl Clip {
    /// In pixels.
    pub const SIZE: [u16; 2] = [800, 660];
    pub const FRAME: Duration = Duration::from_millis(1000 * TICKS_A_FRAME as u64 / 60);

    /// From the end of the round before the first of `rounds` until the last has played out. They count from 1.
    pub fn ticks(
        recording: &Recording<Tetris>,
        rounds: RangeInclusive<usize>,
    ) -> RangeInclusive<u32> {
        let log = &recording.log;
        let end_of = |round: usize| log.rounds.get(round.checked_sub(1)?).map(|it| it.tick.0);
        let start = end_of(rounds.start().saturating_sub(1)).unwrap_or(0);
        let end = end_of(*rounds.end()).unwrap_or(log.progress.tick.0);
        start..=end + SETTLE_TICKS as u32
    }

    pub fn new(recording: &Recording<Tetris>, ticks: RangeInclusive<u32>, caption: String) -> Self {
        let ctx = Context::default();
        theme::install(&ctx);
        ctx.set_theme(Theme::Dark);
        Self {
            timeline: Timeline::new(recording),
            ticks: ticks.step_by(TICKS_A_FRAME as usize),
            caption,
            ctx,
            canvas: Canvas::new(Self::SIZE.map(usize::from)),
        }
    }

    fn paint(&self, ui: &Ui, all: Rect, moment: &Moment) {
        let (above, below) = all.shrink(GAP).split_top_bottom_at_y(GAP + CAPTION_HEIGHT);
        let ink = theme::palette(ui).text;
        let font = theme::bold(TEXT_HEADING);
        let caption = fitted(ui.painter(), &self.caption, font, ink, above.width());
        let place = Align2::CENTER_TOP.align_size_within_rect(caption.size(), above);
        ui.painter().galley(place.min, caption, ink);
        let layout = GameLayout {
            moment,
            words: &Words::default(),
            keys: KeyDisplay::Held(moment.view.held),
            hidden: false,
        };
        layout.show(ui, below);
    }
}

impl Iterator for Clip {
    type Item = Option<ColorImage>;

    fn next(&mut self) -> Option<Self::Item> {
        let tick = self.ticks.next()?;
        let view = self.timeline.at(Tick(tick)).view();
        let after_the_end = tick.saturating_sub(view.tick.0) as f32;
        let moment = Moment::new(view, after_the_end).with_aids(Aids::ALL);
        let [width, height] = Self::SIZE.map(f32::from);
        let all = Rect::from_min_size(Pos2::ZERO, vec2(width, height));
        let input = RawInput {
            screen_rect: Some(all),
            ..RawInput::default()
        };
        let output = self.ctx.run_ui(input, |ui| self.paint(ui, all, &moment));
        Some(self.canvas.draw(&self.ctx, output, theme::DARK.background))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.ticks.size_hint()
    }
}
