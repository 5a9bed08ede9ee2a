//! The buttons of the replay viewer.

use egui::{Key, Rect, Ui, pos2, vec2};

use super::transport::{PlaybackCommand, Unit};
use super::{Deck, Pace};
use crate::theme::{self, GAP, TEXT_BODY};
use crate::widgets::{Icon, describe, fitted, icon_button};

pub(super) const HEIGHT: f32 = 30.0;
/// Widths where there is room for them.
pub(super) const BUTTON_WIDTH: f32 = 36.0;
const MIDDLE_WIDTH: f32 = 84.0;
const GROUP_GAP: f32 = 24.0;

#[derive(Clone, Copy)]
pub(super) struct Control {
    pub(super) command: PlaybackCommand,
    pub(super) key: Key,
    icon: Icon,
    pub(super) word: &'static str,
}

const fn control(command: PlaybackCommand, key: Key, icon: Icon, word: &'static str) -> Control {
    Control {
        command,
        key,
        icon,
        word,
    }
}

const PLAY: Control = control(PlaybackCommand::PlayOrPause, Key::Space, Icon::Play, "play");
const BACKWARDS: Control = control(
    PlaybackCommand::BackwardsOrPause,
    Key::R,
    Icon::Backwards,
    "play_backwards",
);

/// What stands between the two buttons of a group.
#[derive(Clone, Copy)]
enum Middle {
    Play,
    Tick,
    Word(&'static str),
    Speed,
}

type Group = (Control, Middle, Control);

const GROUPS: [Group; 5] = [
    (
        control(PlaybackCommand::ToStart, Key::Home, Icon::First, "to_start"),
        Middle::Play,
        control(PlaybackCommand::ToEnd, Key::End, Icon::Last, "to_end"),
    ),
    (
        control(
            PlaybackCommand::Back(Unit::Tick),
            Key::Comma,
            Icon::Previous,
            "previous_tick",
        ),
        Middle::Tick,
        control(
            PlaybackCommand::Forward(Unit::Tick),
            Key::Period,
            Icon::Next,
            "next_tick",
        ),
    ),
    (
        control(
            PlaybackCommand::Back(Unit::Round),
            Key::ArrowLeft,
            Icon::Previous,
            "previous_round",
        ),
        Middle::Word("round"),
        control(
            PlaybackCommand::Forward(Unit::Round),
            Key::ArrowRight,
            Icon::Next,
            "next_round",
        ),
    ),
    (
        control(
            PlaybackCommand::Back(Unit::Collapse),
            Key::PageUp,
            Icon::Previous,
            "previous_collapse",
        ),
        Middle::Word("collapse"),
        control(
            PlaybackCommand::Forward(Unit::Collapse),
            Key::PageDown,
            Icon::Next,
            "next_collapse",
        ),
    ),
    (
        control(
            PlaybackCommand::Slower,
            Key::ArrowDown,
            Icon::Minus,
            "slower",
        ),
        Middle::Speed,
        control(PlaybackCommand::Faster, Key::ArrowUp, Icon::Plus, "faster"),
    ),
];

/// In a game of turns, this stands for both ticks and rounds.
const MOVES: Group = (
    control(
        PlaybackCommand::Back(Unit::Tick),
        Key::ArrowLeft,
        Icon::Previous,
        "previous_move",
    ),
    Middle::Word("move"),
    control(
        PlaybackCommand::Forward(Unit::Tick),
        Key::ArrowRight,
        Icon::Next,
        "next_move",
    ),
);

fn groups(pace: Pace) -> Vec<Group> {
    let [ends, _, _, collapses, speed] = GROUPS;
    if matches!(pace, Pace::Timed { .. }) {
        GROUPS.into()
    } else {
        vec![ends, MOVES, collapses, speed]
    }
}

pub(super) fn all(pace: Pace) -> impl Iterator<Item = Control> {
    [PLAY, BACKWARDS].into_iter().chain(
        groups(pace)
            .into_iter()
            .flat_map(|(back, _, forward)| [back, forward]),
    )
}

impl Deck<'_> {
    pub fn show_controls(&self, ui: &Ui, room: Rect) -> Vec<PlaybackCommand> {
        let is_useful = |middle| {
            !matches!(middle, Middle::Word("collapse")) || !self.marks.collapses.is_empty()
        };
        let groups: Vec<_> = groups(self.transport.pace())
            .into_iter()
            .filter(|&(_, middle, _)| is_useful(middle))
            .collect();
        let pitch = 2.0 * BUTTON_WIDTH + MIDDLE_WIDTH + GROUP_GAP;
        let wanted = groups.len() as f32 * pitch - GROUP_GAP;
        // The button that lists the keys is at the right end.
        let squeeze = ((room.width() - 2.0 * (BUTTON_WIDTH + GAP)) / wanted).clamp(0.3, 1.0);

        let mut left = room.center().x - wanted * squeeze / 2.0;
        let mut take = |width: f32| {
            let rect = Rect::from_min_size(pos2(left, room.top()), vec2(width * squeeze, HEIGHT));
            left = rect.right();
            rect
        };
        let mut commands = Vec::new();
        for (back, middle, forward) in groups {
            commands.extend(self.button(ui, take(BUTTON_WIDTH), back));
            commands.extend(self.middle(ui, take(MIDDLE_WIDTH), middle));
            commands.extend(self.button(ui, take(BUTTON_WIDTH), forward));
            take(GROUP_GAP);
        }
        commands
    }

    fn middle(&self, ui: &Ui, rect: Rect, middle: Middle) -> Option<PlaybackCommand> {
        let (name, text) = match middle {
            Middle::Play => {
                let (left, right) = rect
                    .shrink2(vec2(3.0, 0.0))
                    .split_left_right_at_fraction(0.46);
                let play = if self.transport.is_playing() {
                    Control {
                        icon: Icon::Pause,
                        word: "pause",
                        ..PLAY
                    }
                } else {
                    PLAY
                };
                let backwards = self.button(ui, left.with_max_x(left.right() - 3.0), BACKWARDS);
                return self.button(ui, right, play).or(backwards);
            }
            Middle::Tick => (
                "tick",
                format!("{} {}", self.words.get("tick"), self.transport.tick().0),
            ),
            Middle::Word(id) => (id, self.words.get(id).to_owned()),
            Middle::Speed if self.transport.is_going_backwards() => {
                ("speed", format!("−{}×", self.transport.speed()))
            }
            Middle::Speed => ("speed", format!("{}×", self.transport.speed())),
        };
        let ink = theme::palette(ui).text;
        let galley = fitted(
            ui.painter(),
            &text,
            theme::regular(TEXT_BODY - 1.0),
            ink,
            rect.width() - 4.0,
        );
        ui.painter()
            .galley(rect.center() - galley.size() / 2.0, galley, ink);
        describe(ui, rect, &format!("control {name}"), &text);
        None
    }

    fn button(&self, ui: &Ui, rect: Rect, control: Control) -> Option<PlaybackCommand> {
        let primary = control.command == PlaybackCommand::PlayOrPause;
        icon_button(
            ui,
            rect,
            control.icon,
            self.words.get(control.word),
            primary,
        )
        .clicked()
        .then_some(control.command)
    }
}
