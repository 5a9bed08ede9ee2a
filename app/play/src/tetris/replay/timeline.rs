//! The timeline: the graphs and a rail with marks, all of it a track to scrub along.

use std::borrow::Cow;

use egui::{Rect, Ui};
use games::Tick;

use super::ReplayViewer;
use crate::playback::{Deck, Mark, PlaybackCommand, RAIL_HEIGHT};

/// Left of the track, for the graphs' names and for each game's values.
const NAMES_WIDTH: f32 = 56.0;
const VALUES_WIDTH: f32 = 48.0;

impl ReplayViewer {
    /// The graphs grow with the viewer's height.
    pub(super) fn timeline_height(&self, viewer_height: f32) -> f32 {
        (viewer_height * 0.034).clamp(20.0, 44.0).round() * self.graphs().len() as f32 + RAIL_HEIGHT
    }

    pub(super) fn show_timeline(&self, ui: &Ui, room: Rect) -> Option<PlaybackCommand> {
        let names = NAMES_WIDTH + VALUES_WIDTH * self.replays().count() as f32;
        let (names, track) = room.split_left_right_at_x(room.left() + names);
        self.show_graphs(ui, names.x_range(), Deck::above_rail(track));
        self.deck()
            .show_track(ui, names.x_range(), track, |tick, foot| {
                self.show_hover(ui, tick, foot)
            })
    }

    pub(super) fn deck(&self) -> Deck<'_> {
        Deck {
            transport: &self.transport,
            words: &self.words,
            marks: self.marks(),
            kinds: self.kinds().collect(),
        }
    }

    /// The kinds of mark that the timeline has, with their places on it.
    fn kinds(&self) -> impl Iterator<Item = (Mark, Cow<'_, [Tick]>)> {
        let marks = self.marks();
        let costly = self.first.review.as_ref().filter(|_| self.pair.is_none());
        let mut costly: Vec<_> = costly
            .into_iter()
            .flat_map(|review| review.costly_ticks())
            .collect();
        costly.sort();
        let kinds = [
            (Mark::Collapse, Cow::from(&marks.collapses)),
            (Mark::Clear, Cow::from(&marks.clears)),
            (Mark::Interruption, Cow::from(&marks.interruptions)),
            (Mark::Costly, Cow::from(costly)),
            (
                Mark::Note,
                self.noted
                    .iter()
                    .map(|&tick| self.on_timeline(tick))
                    .collect(),
            ),
        ];
        kinds.into_iter().filter(|(_, ticks)| !ticks.is_empty())
    }
}
