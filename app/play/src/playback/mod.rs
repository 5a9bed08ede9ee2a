//! What the replay viewers of all games share: the transport, its buttons and keys, and the track with its marks.

mod controls;
mod marks;
mod shortcuts;
mod track;
mod transport;

use std::borrow::Cow;

use egui::{Rect, Ui, vec2};
use games::Tick;
use study::protocol::Words;

pub use self::marks::{Mark, Marks};
pub use self::shortcuts::shortcut;
pub use self::track::{RAIL_HEIGHT, track_id, write};
pub use self::transport::{PlaybackCommand, Transport, Unit};
use crate::theme::{self, GAP, GAP_SMALL};

/// What the ticks of a recording are.
#[derive(Clone, Copy, Debug)]
pub enum Pace {
    /// Sixtieths of a second. The last round takes `settle` of them to play out.
    Timed { settle: f32 },
    /// Moves, of which so many are shown in a second.
    Moves { per_second: f32 },
}

impl Pace {
    fn ticks_per_second(self) -> f64 {
        match self {
            Self::Timed { .. } => Tick::PER_SECOND.into(),
            Self::Moves { per_second } => per_second.into(),
        }
    }

    fn ticks_to_settle(self) -> f64 {
        if let Self::Timed { settle } = self {
            settle.into()
        } else {
            1.0
        }
    }

    /// A time, or the number of a move.
    fn text(self, tick: Tick) -> String {
        if matches!(self, Self::Timed { .. }) {
            time_text(tick)
        } else {
            tick.0.to_string()
        }
    }
}

/// What the screen around a viewer can do with it.
pub trait Viewer {
    /// The tick on screen.
    fn tick(&self) -> Tick;
    /// What people call a tick, such as `1:05` or `move 12`.
    fn moment(&self, tick: Tick) -> String;
    fn pause(&mut self);
    fn stop_at(&mut self, ui: &Ui, tick: Tick);
    /// Puts a flag on the timeline at each of `ticks`, which are in order.
    fn mark_notes(&mut self, ticks: Vec<Tick>);
}

/// A replay's controls for one frame. They return commands for the [`Transport`].
pub struct Deck<'a> {
    pub transport: &'a Transport,
    pub words: &'a Words,
    pub marks: &'a Marks,
    /// The kinds of mark that the timeline has, with their places on it.
    pub kinds: Vec<(Mark, Cow<'a, [Tick]>)>,
}

/// Paints the bar at the foot of `room`. Returns the room above it, that for the timeline and that for the buttons.
pub fn bar(ui: &Ui, room: Rect, timeline_height: f32) -> [Rect; 3] {
    let (above, bar) = room.split_top_bottom_at_y(
        room.bottom() - timeline_height - controls::HEIGHT - 2.0 * GAP_SMALL,
    );
    let palette = theme::palette(ui);
    ui.painter().rect_filled(bar, 0.0, palette.card);
    ui.painter()
        .hline(bar.x_range(), bar.top(), (1.0, palette.border));
    let inside = bar.shrink2(vec2(GAP, GAP_SMALL));
    let (upper, lower) = inside.split_top_bottom_at_y(inside.top() + timeline_height);
    [above, upper, lower]
}

pub fn time_text(tick: Tick) -> String {
    recorder::clock_text(tick.0 / Tick::PER_SECOND)
}
