//! A position and the seed that decides its captures.

use super::{Capture, Fate, Finish, Move, Played, Position, Rules, seat};
use crate::turns::{Seat, TurnBased};
use crate::{Checksum, Random, Refused, Seed};

/// The seed's stream for captures. Each move has its own block of it.
const CAPTURES: u64 = 0;

#[derive(Clone, Debug)]
pub struct Chess {
    seed: Seed,
    view: View,
}

/// Both sides see everything but the seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub position: Position,
    pub last: Option<Played>,
    /// Moves made, counting both sides'.
    pub moves: u32,
}

impl Chess {
    pub fn from_position(position: Position, seed: Seed) -> Self {
        Self {
            seed,
            view: View {
                position,
                last: None,
                moves: 0,
            },
        }
    }

    fn capture(&self, chosen: Move) -> Option<Capture> {
        let square = self.view.position.victim(chosen)?;
        let family = self.view.position.family(square)?;
        let draw =
            Random::at_block(self.seed, CAPTURES, self.view.moves).below(family.one_in() as usize);
        let fate = if family.is_at_risk() && draw == 0 {
            Fate::WholeFamily
        } else {
            Fate::Alone
        };
        Some(Capture {
            square,
            family,
            fate,
        })
    }
}

impl TurnBased for Chess {
    const ID: &'static str = "chess";
    const LABEL: &'static str = "Quantum chess";
    const SEATS: [&'static str; 2] = ["White", "Black"];

    type Rules = Rules;
    type Move = Move;
    type View = View;

    fn new(rules: &Rules, seed: Seed) -> Self {
        Self::from_position(Position::opening(*rules), seed)
    }

    fn to_move(&self) -> Option<Seat> {
        let position = &self.view.position;
        position
            .finish()
            .is_none()
            .then(|| seat(position.to_move()))
    }

    fn moves(&self) -> Vec<Move> {
        self.to_move()
            .map_or_else(Vec::new, |_| self.view.position.moves())
    }

    fn play(&mut self, chosen: Move) -> Result<String, Refused> {
        if self.to_move().is_none() {
            return Err(Refused::GameOver);
        }
        let before = self.view.position;
        if !before.moves().contains(&chosen) {
            return Err(Refused::IllegalMove);
        }
        let capture = self.capture(chosen);
        let position = before.after(chosen, capture.map_or(Fate::Alone, |capture| capture.fate));
        let played = Played {
            before,
            chosen,
            capture,
        };
        self.view = View {
            position,
            last: Some(played),
            moves: self.view.moves + 1,
        };
        let finish = match position.finish() {
            None => "",
            Some(Finish::Won(_)) => "; no king is left",
            Some(Finish::FiftyMoves) => "; drawn by the fifty-move rule",
            Some(Finish::NoMove) => "; drawn, as the other side has no move",
        };
        Ok(format!("{played}{finish}"))
    }

    fn view(&self, _seat: Option<Seat>) -> View {
        self.view
    }

    fn half_points(&self) -> [u32; 2] {
        match self.view.position.finish() {
            None => [0, 0],
            Some(Finish::Won(side)) => {
                Seat::BOTH.map(|each| if each == seat(side) { 2 } else { 0 })
            }
            Some(Finish::FiftyMoves | Finish::NoMove) => [1, 1],
        }
    }

    fn checksum(&self) -> Checksum {
        Checksum::default().then(self.view.position.numbers())
    }
}
