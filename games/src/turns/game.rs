//! Any turn-based game as a [`Game`]: a tick is a move, and so is a round.

use std::sync::Arc;

use super::{Kind, MAX_MOVES, Seat, Setup, TurnBased};
use crate::{
    Checksum, Ending, Game, GameKind, MoveRecord, Outcome, Refused, RoundRecord, Seed, Tick,
    Versioned,
};

/// A move, and who makes it. Its number is twice the move's, plus 1 for the second seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input<M> {
    pub seat: Seat,
    pub chosen: M,
}

impl<M: Into<u32>> From<Input<M>> for u32 {
    fn from(input: Input<M>) -> Self {
        input.chosen.into() << 1 | input.seat.index() as Self
    }
}

impl<M: TryFrom<u32>> TryFrom<u32> for Input<M> {
    type Error = M::Error;

    fn try_from(code: u32) -> Result<Self, M::Error> {
        Ok(Self {
            seat: if code.is_multiple_of(2) {
                Seat::First
            } else {
                Seat::Second
            },
            chosen: M::try_from(code >> 1)?,
        })
    }
}

/// A move that has been made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played<M> {
    /// From 1. It is also the tick that the move leads to.
    pub number: u32,
    pub seat: Seat,
    pub chosen: M,
    /// What came of it.
    pub result: Arc<str>,
    checksum: Checksum,
}

/// One game of `T`.
#[derive(Clone, Debug)]
pub struct Match<T: TurnBased> {
    game: T,
    max_moves: u32,
    played: Arc<Vec<Played<T::Move>>>,
}

/// What can be known of a [`Match`].
#[derive(Clone, Debug)]
pub struct View<T: TurnBased>(Match<T>);

impl<T: TurnBased> View<T> {
    /// What `seat` knows. With no seat, what both know together.
    pub fn of(&self, seat: Option<Seat>) -> T::View {
        self.0.game.view(seat)
    }

    /// `None` once the game is over, also by its limit.
    pub fn to_move(&self) -> Option<Seat> {
        self.0.game.to_move().filter(|_| self.ending().is_none())
    }

    /// What the seat to move may do.
    pub fn moves(&self) -> Vec<T::Move> {
        self.to_move()
            .map(|_| self.0.game.moves())
            .unwrap_or_default()
    }

    /// Every move so far.
    pub fn played(&self) -> &[Played<T::Move>] {
        &self.0.played
    }

    pub fn half_points(&self) -> [u32; 2] {
        self.0.game.half_points()
    }

    fn ending(&self) -> Option<Ending> {
        self.0.ending()
    }
}

impl<T: TurnBased> Game for Match<T> {
    const KIND: GameKind = GameKind::Turns(Kind::of::<T>());
    const RULES_VERSION: u32 = T::Rules::NEWEST_VERSION;

    type Settings = Setup<T::Rules>;
    type Input = Input<T::Move>;
    type Event = Played<T::Move>;
    type View = View<T>;

    fn rules_version(setup: &Self::Settings) -> u32 {
        setup.rules_version
    }

    fn new(setup: &Self::Settings, seed: Seed) -> Self {
        let max_moves = setup
            .max_moves
            .map_or(MAX_MOVES, |limit| limit.get().min(MAX_MOVES));
        Self {
            game: T::under_version(setup.rules_version, &setup.rules, seed),
            max_moves,
            played: Arc::default(),
        }
    }

    fn tick(&self) -> Tick {
        Tick(self.played.len() as u32)
    }

    /// Nothing happens between moves.
    fn advance_to(&mut self, _: Tick, _: &mut Vec<Self::Event>) {}

    fn apply(
        &mut self,
        Input { seat, chosen }: Self::Input,
        events: &mut Vec<Self::Event>,
    ) -> Result<(), Refused> {
        if self.ending().is_some() {
            return Err(Refused::GameOver);
        } else if self.game.to_move() != Some(seat) {
            return Err(Refused::OutOfTurn);
        }
        let result = self.game.play(chosen)?.into();
        let played = Played {
            number: self.tick().0 + 1,
            seat,
            chosen,
            result,
            checksum: self.checksum(),
        };
        Arc::make_mut(&mut self.played).push(played.clone());
        events.push(played);
        Ok(())
    }

    fn view(&self) -> View<T> {
        View(self.clone())
    }

    fn outcome(&self) -> Outcome {
        Outcome {
            rounds: self.tick().0,
            half_points: Some(self.game.half_points()),
            ..Outcome::default()
        }
    }

    fn ending(&self) -> Option<Ending> {
        match self.game.to_move() {
            None => Some(Ending::PlayedOut),
            Some(_) => (self.tick().0 >= self.max_moves).then_some(Ending::Limit),
        }
    }

    fn checksum(&self) -> Checksum {
        self.game.checksum()
    }

    fn record(played: &Self::Event) -> RoundRecord {
        let Played {
            number,
            seat,
            chosen,
            result,
            checksum,
        } = played;
        RoundRecord {
            round: *number,
            tick: Tick(*number),
            moved: Some(Box::new(MoveRecord {
                seat: *seat,
                notation: chosen.to_string(),
                result: result.to_string(),
            })),
            checksum: *checksum,
            ..RoundRecord::default()
        }
    }
}
