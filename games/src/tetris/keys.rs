//! The keys, and the repeating of a held one.

use serde::{Deserialize, Serialize};

use super::{Options, Turning};

/// The direction of a shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left = -1,
    Right = 1,
}

/// What a key does. The numbers are part of the input codes in files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Key {
    Left = 0,
    Right = 1,
    Clockwise = 2,
    Anticlockwise = 3,
    SoftDrop = 4,
    HardDrop = 5,
}

impl Key {
    pub const ALL: [Self; 6] = [
        Self::Left,
        Self::Right,
        Self::Clockwise,
        Self::Anticlockwise,
        Self::SoftDrop,
        Self::HardDrop,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Clockwise => "clockwise",
            Self::Anticlockwise => "anticlockwise",
            Self::SoftDrop => "soft_drop",
            Self::HardDrop => "hard_drop",
        }
    }

    /// Whether the key does anything under `rules`.
    pub fn works_under(self, rules: &Options) -> bool {
        match self {
            Self::Clockwise => rules.rotation,
            Self::Anticlockwise => rules.rotation && rules.turning == Turning::Both,
            Self::HardDrop => rules.hard_drop,
            _ => true,
        }
    }

    /// Its place in [`HeldKeys`].
    fn bit(self) -> u8 {
        1 << self as u8
    }

    pub(super) fn side(self) -> Option<Side> {
        match self {
            Self::Left => Some(Side::Left),
            Self::Right => Some(Side::Right),
            _ => None,
        }
    }
}

/// A key going down or coming up. Its code is twice the key's number, plus one for a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input {
    pub key: Key,
    pub pressed: bool,
}

impl Input {
    pub fn press(key: Key) -> Self {
        Self { key, pressed: true }
    }

    pub fn release(key: Key) -> Self {
        Self {
            key,
            pressed: false,
        }
    }
}

impl From<Input> for u32 {
    fn from(input: Input) -> Self {
        input.key as Self * 2 + Self::from(input.pressed)
    }
}

impl TryFrom<u32> for Input {
    type Error = ();

    fn try_from(code: u32) -> Result<Self, ()> {
        Ok(Self {
            key: Key::ALL
                .into_iter()
                .find(|&key| key as u32 == code / 2)
                .ok_or(())?,
            pressed: code % 2 == 1,
        })
    }
}

/// The keys that are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HeldKeys(u8);

impl HeldKeys {
    pub fn contains(self, key: Key) -> bool {
        self.0 & key.bit() != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Key> {
        Key::ALL.into_iter().filter(move |&key| self.contains(key))
    }
}

/// The held keys, and the one of left and right that repeats.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Keyboard {
    pub(super) held: HeldKeys,
    /// The side that repeats, and for how many ticks it has been the one.
    repeating: Option<(Side, u32)>,
}

impl Keyboard {
    pub(super) fn apply(&mut self, input: Input) {
        self.held.0 ^= input.key.bit();
        let Some(side) = input.key.side() else { return };
        if input.pressed {
            self.repeating = Some((side, 0));
        } else if self
            .repeating
            .is_some_and(|(repeating, _)| repeating == side)
        {
            self.repeating = self.held.iter().find_map(Key::side).map(|other| (other, 0));
        }
    }

    /// The side that will repeat, and in how many ticks: 1 for the next.
    pub(super) fn next_repeat(&self, rules: &Options) -> Option<(Side, u32)> {
        let (side, held) = self.repeating.filter(|_| rules.repeat)?;
        let delay = u32::from(rules.repeat_delay);
        let interval = u32::from(rules.repeat_interval);
        Some((
            side,
            if held < delay {
                delay - held
            } else {
                interval - (held - delay) % interval
            },
        ))
    }

    pub(super) fn pass(&mut self, ticks: u32) {
        if let Some((_, held)) = &mut self.repeating {
            *held += ticks;
        }
    }
}
