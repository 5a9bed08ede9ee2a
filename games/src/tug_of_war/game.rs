//! A game: the moves, the deals and the measurements.

use std::sync::Arc;

use super::{Card, Holding, Move, Qubit, Rules, Turn, View};
use crate::turns::{Seat, TurnBased};
use crate::{Checksum, Random, Refused, Seed};

/// Each team's deals and Measure cards have a stream, with a block for each round. So no move
/// changes a later draw.
const DEALS: [u64; 2] = [0, 1];
const MEASUREMENTS: [u64; 2] = [2, 3];
const LAST_MEASUREMENT: u64 = 4;

#[derive(Clone, Debug)]
pub struct TugOfWar {
    seed: Seed,
    /// With both hands.
    whole: View,
}

impl TugOfWar {
    fn random(&self, stream: u64, round: u16) -> Random {
        Random::at_block(self.seed, stream, round.into())
    }

    fn measure(&self, stream: u64, round: u16) -> Seat {
        let is_zero = self
            .whole
            .qubit
            .odds(Seat::First)
            .happens(&mut self.random(stream, round));
        if is_zero { Seat::First } else { Seat::Second }
    }

    fn deal(&mut self, team: Seat, round: u16) {
        let rules = self.whole.rules;
        let mut random = self.random(DEALS[team.index()], round);
        if let Some(Holding { hand, dealt, fresh }) = &mut self.whole.holdings[team.index()]
            && hand.size() < rules.hand_size.into()
            && *dealt < rules.budget
            && random.below(100) < rules.deal_percent.into()
            && let Some(card) = rules.deck.draw(&mut random)
        {
            *hand = hand.with(card);
            *dealt += 1;
            *fresh = Some(card);
        }
    }

    fn end_round(&mut self, round: u16) {
        Seat::BOTH
            .into_iter()
            .for_each(|team| self.deal(team, round));
        self.whole.qubit = self.whole.qubit.turned(1);
        if round == self.whole.rules.rounds {
            self.whole.winner = Some(self.measure(LAST_MEASUREMENT, round));
        }
    }

    /// Both teams read this, so it says nothing of deals.
    fn result(&self, turn: &Turn) -> String {
        let round = turn
            .played
            .card()
            .map(|_| format!("in round {}", turn.round));
        let measured = turn
            .measured
            .map(|team| format!("measured {}", team.index()));
        let end = self
            .whole
            .winner
            .map(|team| format!("the last measurement gave {}", team.index()));
        round
            .into_iter()
            .chain(measured)
            .chain(end)
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl TurnBased for TugOfWar {
    const ID: &'static str = "tug_of_war";
    const LABEL: &'static str = "Qubit Tug-of-War";
    const SEATS: [&'static str; 2] = ["Team 0", "Team 1"];

    type Rules = Rules;
    type Move = Move;
    type View = View;

    fn new(rules: &Rules, seed: Seed) -> Self {
        let qubit = Qubit::new(rules);
        let holdings = [Some(Holding::default()); 2];
        Self {
            seed,
            whole: View {
                rules: *rules,
                qubit,
                turns: Arc::default(),
                holdings,
                winner: None,
            },
        }
    }

    fn to_move(&self) -> Option<Seat> {
        self.whole.to_move()
    }

    fn moves(&self) -> Vec<Move> {
        self.to_move()
            .map(|_| self.whole.holding().hand.moves().collect())
            .unwrap_or_default()
    }

    fn play(&mut self, played: Move) -> Result<String, Refused> {
        let team = self.to_move().ok_or(Refused::GameOver)?;
        let round = self.whole.round();
        let before = self.whole.qubit;
        let mut holding = self.whole.holding();
        let mut turn = Turn {
            round,
            team,
            played,
            measured: None,
            before,
            after: before,
        };
        if let Move::Play(card) = played {
            holding.hand = holding.hand.without(card).ok_or(Refused::CardNotHeld)?;
            turn.after = before.after(card).unwrap_or_else(|| {
                let measured = self.measure(MEASUREMENTS[team.index()], round);
                turn.measured = Some(measured);
                before.collapsed(measured)
            });
        }
        self.whole.qubit = turn.after;
        self.whole.holdings[team.index()] = Some(Holding {
            fresh: None,
            ..holding
        });
        Arc::make_mut(&mut self.whole.turns).push(turn);
        if team == Seat::Second {
            self.end_round(round);
        }
        Ok(self.result(&turn))
    }

    fn view(&self, seat: Option<Seat>) -> View {
        let mut view = self.whole.clone();
        if let Some(seat) = seat {
            view.holdings[seat.other().index()] = None;
        }
        view
    }

    fn half_points(&self) -> [u32; 2] {
        Seat::BOTH.map(|team| {
            if self.whole.winner == Some(team) {
                2
            } else {
                0
            }
        })
    }

    /// Of the moves made, the angle, 1 if it turns forwards, and the winner's number plus 1 or else
    /// 0; then for each team the cards dealt, and how many it holds of Measure, X, Z, H and
    /// Reverse.
    fn checksum(&self) -> Checksum {
        let View {
            qubit,
            turns,
            holdings,
            winner,
            ..
        } = &self.whole;
        let winner = winner.map_or(0, |team| team.index() as u64 + 1);
        let table = Checksum::default().then([
            turns.len() as u64,
            qubit.angle().into(),
            qubit.forwards().into(),
            winner,
        ]);
        holdings
            .iter()
            .flatten()
            .fold(table, |sum, Holding { hand, dealt, .. }| {
                sum.then(
                    [u64::from(*dealt)]
                        .into_iter()
                        .chain(Card::ALL.map(|card| hand.count(card) as u64)),
                )
            })
    }
}
