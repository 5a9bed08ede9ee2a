//! One component in a window, with a keyboard and a clock that the test moves.

use std::time::Duration;

use egui::{Event, Key, Modifiers, Ui, ViewportId};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use qtetris::clock::Clock;
use qtetris::theme;

pub(crate) struct Desk<S: 'static> {
    pub(crate) harness: Harness<'static, S>,
    clock: Clock,
}

pub(crate) fn down(key: Key) -> Event {
    // As in a real window, egui works out for itself whether this is a repeat.
    Event::Key {
        key,
        physical_key: Some(key),
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    }
}

pub(crate) fn up(key: Key) -> Event {
    Event::Key {
        key,
        physical_key: Some(key),
        pressed: false,
        repeat: false,
        modifiers: Modifiers::NONE,
    }
}

impl<S> Desk<S> {
    pub(crate) fn new(state: S, show: fn(&mut S, &mut Ui, Duration)) -> Self {
        let clock = Clock::manual();
        let shown = clock.clone();
        let builder = Harness::builder()
            .with_size([1024.0, 640.0])
            .with_context_setup(theme::install);
        Self {
            harness: builder.build_ui_state(move |ui, state| show(state, ui, shown.now()), state),
            clock,
        }
    }

    pub(crate) fn state(&self) -> &S {
        self.harness.state()
    }

    /// One frame, `ms` after the last, that brings all of `events`.
    pub(crate) fn frame(&mut self, ms: u64, events: impl IntoIterator<Item = Event>) {
        self.clock.advance(Duration::from_millis(ms));
        self.harness.input_mut().events.extend(events);
        self.harness.step();
    }

    /// Lets `ms` pass in frames of `frame_ms`.
    pub(crate) fn wait_at(&mut self, frame_ms: u64, ms: u64) {
        (0..ms)
            .step_by(frame_ms as usize)
            .for_each(|passed| self.frame(frame_ms.min(ms - passed), []));
    }

    pub(crate) fn wait(&mut self, ms: u64) {
        self.wait_at(250, ms);
    }

    pub(crate) fn tap(&mut self, key: Key) {
        self.frame(0, [down(key), up(key)]);
    }

    pub(crate) fn click(&mut self, button: &str) {
        self.harness
            .get_by_role_and_label(egui::Role::Button, button)
            .click_accesskit();
        self.harness.run_steps(2);
    }

    /// Whether a screen reader finds `label`.
    pub(crate) fn shows(&self, label: &str) -> bool {
        self.harness.query_all_by_label(label).next().is_some()
    }

    /// Whether the window stops asking for frames.
    pub(crate) fn rests(&mut self) -> bool {
        self.wait(1000);
        self.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay == Duration::MAX
    }
}
