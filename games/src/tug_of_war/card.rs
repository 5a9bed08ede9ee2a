//! Cards, hands and moves.

use std::fmt;

use crate::Refused;

/// Something that a team can do to the qubit. The numbers are part of the moves' codes in files,
/// and places in a [`Hand`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Card {
    Measure = 0,
    X = 1,
    Z = 2,
    H = 3,
    /// Turns the qubit the other way from now on.
    Reverse = 4,
}

impl Card {
    /// Draws and checksums go through the cards in this order, so it never changes.
    pub const ALL: [Self; 5] = [Self::Measure, Self::X, Self::Z, Self::H, Self::Reverse];

    /// The name in settings and for bots.
    pub fn id(self) -> &'static str {
        match self {
            Self::Measure => "measure",
            Self::X => "x",
            Self::Z => "z",
            Self::H => "h",
            Self::Reverse => "reverse",
        }
    }

    /// The name on screen.
    pub fn label(self) -> &'static str {
        match self {
            Self::Measure => "Measure",
            Self::X => "X",
            Self::Z => "Z",
            Self::H => "H",
            Self::Reverse => "Reverse",
        }
    }
}

/// How many of each card a team holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hand([u8; 5]);

impl Hand {
    pub fn count(self, card: Card) -> usize {
        self.0[card as usize].into()
    }

    pub fn size(self) -> usize {
        self.0.into_iter().map(usize::from).sum()
    }

    /// Every card, in the order of [`Card::ALL`].
    pub fn cards(self) -> impl Iterator<Item = Card> {
        Card::ALL
            .into_iter()
            .flat_map(move |card| std::iter::repeat_n(card, self.count(card)))
    }

    /// A pass, then each kind of card that is held.
    pub fn moves(self) -> impl Iterator<Item = Move> {
        Move::ALL
            .into_iter()
            .filter(move |chosen| chosen.card().is_none_or(|card| self.count(card) > 0))
    }

    #[must_use]
    pub fn with(mut self, card: Card) -> Self {
        self.0[card as usize] = self.0[card as usize].saturating_add(1);
        self
    }

    /// `None` if the card is not held.
    pub fn without(mut self, card: Card) -> Option<Self> {
        self.0[card as usize] = self.0[card as usize].checked_sub(1)?;
        Some(self)
    }
}

/// What a team does on its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Pass,
    Play(Card),
}

impl Move {
    /// In the order of their numbers.
    pub const ALL: [Self; 6] = {
        let [measure, x, z, h, reverse] = Card::ALL;
        [
            Self::Pass,
            Self::Play(measure),
            Self::Play(x),
            Self::Play(z),
            Self::Play(h),
            Self::Play(reverse),
        ]
    };

    pub fn card(self) -> Option<Card> {
        match self {
            Self::Pass => None,
            Self::Play(card) => Some(card),
        }
    }

    /// The name for bots.
    pub fn id(self) -> &'static str {
        self.card().map_or("pass", Card::id)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.card().map_or("Pass", Card::label))
    }
}

impl From<Move> for u32 {
    fn from(chosen: Move) -> Self {
        chosen.card().map_or(0, |card| card as Self + 1)
    }
}

impl TryFrom<u32> for Move {
    type Error = Refused;

    fn try_from(number: u32) -> Result<Self, Refused> {
        Self::ALL
            .into_iter()
            .find(|&chosen| u32::from(chosen) == number)
            .ok_or(Refused::UnknownMove)
    }
}
