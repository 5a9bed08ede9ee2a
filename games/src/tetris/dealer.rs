//! The draws of a game. Each depends only on the seed, the round and what it is for, never on play.

use std::sync::Arc;

use super::{
    Challenge, Colour, Colours, Deal, Dealt, Pick, Piece, Position, ScriptedRound, Setup, Version,
};
use crate::{Random, Seed};

/// What a draw is for. The numbers name the generator's streams, so they never change.
#[derive(Clone, Copy)]
enum Purpose {
    FirstPiece = 1,
    SecondPiece = 2,
    Collapse = 3,
    Age = 4,
    Colour = 5,
    Bag = 6,
}

/// Deals are drawn four at a time, and two earlier ones may still be asked for.
const KEPT: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Dealer {
    pub(super) setup: Arc<Setup>,
    seed: Seed,
    pieces: Arc<[Piece]>,
    /// Some rounds and their deals. Every view asks for those of the piece in play and of the next.
    drawn: [Option<(u32, Deal)>; KEPT],
    /// A puzzle's, and its rounds.
    pub(super) challenge: Option<(Arc<Challenge>, Arc<[Dealt]>)>,
}

impl Dealer {
    pub(super) fn new(setup: &Setup, seed: Seed) -> Self {
        let challenge = setup
            .challenge()
            .map(|it| (Arc::new(it.clone()), it.rounds(setup.rules()).into()));
        let pieces = setup.rules().pieces.iter().collect();
        let mut dealer = Self {
            setup: Arc::new(setup.clone()),
            seed,
            pieces,
            challenge,
            drawn: [None; KEPT],
        };
        dealer.draw_ahead(1);
        dealer
    }

    /// A puzzle's number of rounds.
    pub(super) fn last_round(&self) -> Option<u32> {
        self.challenge
            .as_ref()
            .map(|(_, rounds)| rounds.len() as u32)
    }

    /// Makes sure that the deal of `round` is at hand.
    pub(super) fn draw_ahead(&mut self, round: u32) {
        if self.at_hand(round).is_some() {
            return;
        }
        let firsts = Random::below_at_blocks(
            self.seed,
            Purpose::FirstPiece as u64,
            round,
            self.pieces.len(),
        );
        for (round, first) in (round..).zip(firsts) {
            self.drawn[round as usize % KEPT] =
                Some((round, self.work_out(round, || self.pieces[first])));
        }
    }

    /// What the round after `position` deals.
    pub(super) fn due(&self, position: &Position) -> Deal {
        position
            .partner()
            .map_or_else(|| self.deal(position.rounds() + 1), Deal::classical)
    }

    /// The rounds after `position`, as a player may know them.
    pub(super) fn coming(&self, position: &Position) -> impl Iterator<Item = Dealt> {
        let is_sequential = self.setup.rules().version == Version::EntangledSequential;
        let first = position.rounds() + 1;
        let mut pair = None;
        (first..=self.last_round().unwrap_or(u32::MAX)).map(move |round| {
            let undecided = pair.take();
            let deal = undecided.unwrap_or_else(|| {
                if round == first {
                    self.due(position)
                } else {
                    self.deal(round)
                }
            });
            if is_sequential && undecided.is_none() && deal.is_superposition() {
                pair = Some(deal);
            }
            Dealt {
                deal,
                colour: self.colour(round, deal.piece(Pick::First)),
                is_partner: undecided.is_some(),
            }
        })
    }

    /// Tells `position` the age of the superposition that is `due`, where that is drawn.
    pub(super) fn give_age(&self, position: &mut Position, due: Deal) {
        let rules = self.setup.rules();
        if rules.random_age && due.is_superposition() {
            let ages = rules.ages();
            let round = position.rounds() + 1;
            let draw = || ages.start() + self.random(Purpose::Age, round).below(ages.len()) as u8;
            position.set_starting_age(
                self.setup
                    .ages()
                    .get(round as usize - 1)
                    .copied()
                    .unwrap_or_else(draw),
            );
        }
    }

    /// What the superposition dealt in `round` becomes.
    pub(super) fn pick(&self, round: u32) -> Pick {
        self.scripted(round).map_or_else(
            || self.draw(Purpose::Collapse, round, &Pick::BOTH),
            |round| round.collapse,
        )
    }

    /// The colour of `piece` when it comes from `round`.
    pub(super) fn colour(&self, round: u32, piece: Piece) -> Colour {
        match self.setup.rules().colours {
            Colours::ByPiece => Colour::of(self.setup.rules(), piece),
            Colours::Random => {
                Colour(self.random(Purpose::Colour, round).below(Piece::ALL.len()) as u8)
            }
        }
    }

    fn scripted(&self, round: u32) -> Option<&ScriptedRound> {
        self.setup.script().get(round as usize - 1)
    }

    fn at_hand(&self, round: u32) -> Option<Deal> {
        self.drawn[round as usize % KEPT]
            .filter(|&(drawn, _)| drawn == round)
            .map(|(_, deal)| deal)
    }

    fn deal(&self, round: u32) -> Deal {
        let first = || self.draw(Purpose::FirstPiece, round, &self.pieces);
        self.at_hand(round)
            .unwrap_or_else(|| self.work_out(round, first))
    }

    /// `first` is the round's draw of a first piece, which not every rule set uses.
    fn work_out(&self, round: u32, first: impl FnOnce() -> Piece) -> Deal {
        if let Some(dealt) = self
            .challenge
            .as_ref()
            .and_then(|(_, rounds)| rounds.get(round as usize - 1))
        {
            return dealt.deal;
        }
        if let Some(scripted) = self.scripted(round) {
            return scripted.deal;
        }
        let rules = self.setup.rules();
        let first = if rules.bag {
            let mut bag = self.pieces.to_vec();
            let size = self.pieces.len() as u32;
            self.random(Purpose::Bag, (round - 1) / size)
                .shuffle(&mut bag);
            bag[((round - 1) % size) as usize]
        } else {
            first()
        };
        if !rules.superposes(first) {
            return Deal::classical(first);
        }
        let mut seconds = self
            .pieces
            .iter()
            .filter(|&&second| rules.may_follow(first, second));
        let index = self
            .random(Purpose::SecondPiece, round)
            .below(seconds.clone().count());
        Deal::new(first, seconds.nth(index).copied().unwrap_or(first))
    }

    fn draw<T: Copy>(&self, purpose: Purpose, round: u32, from: &[T]) -> T {
        from[self.random(purpose, round).below(from.len())]
    }

    fn random(&self, purpose: Purpose, block: u32) -> Random {
        Random::at_block(self.seed, purpose as u64, block)
    }
}
