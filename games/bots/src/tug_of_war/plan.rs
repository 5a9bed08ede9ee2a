//! `strong`: the best reply to an opponent that plays cards at random, worked out backwards from
//! the last round.

use std::sync::{Arc, Mutex, PoisonError};

use games::tug_of_war::{Card, Hand, Rules, View};
use games::turns::Seat;

use super::EAGERNESS;
use super::table::{States, hands};

/// How many of the last rounds are planned. Before them it collects cards.
const ROUNDS: usize = 60;
/// A plan covers fewer rounds rather than hold more numbers than this.
const MAX_NUMBERS: usize = 4_000_000;
/// Of a larger hand, only so many cards are planned with.
const MAX_CARDS: usize = 5;
/// How often the opponent is taken to hold a card.
const HOLDING: f32 = 0.85;
/// A card is kept unless playing it gains more than rounding could.
const LEAST_GAIN: f32 = 1e-5;
const PLANS_KEPT: usize = 8;

/// The chance to win, by hand and then by state.
type WinChances = Vec<Vec<f32>>;

#[derive(Clone, Copy, PartialEq)]
struct Task {
    rules: Rules,
    team: Seat,
    /// Whether the team may still be dealt cards.
    is_dealt: bool,
}

pub(super) struct Plan {
    task: Task,
    states: States,
    hands: Vec<Hand>,
    /// Just after the team's own move, from the last round back.
    rounds: Vec<WinChances>,
}

impl Plan {
    /// A plan depends on nothing but its task, so the latest few are kept for later moves and
    /// games.
    pub(super) fn of(view: &View, team: Seat) -> Arc<Self> {
        static KEPT: Mutex<Vec<Arc<Plan>>> = Mutex::new(Vec::new());
        let task = Task {
            rules: view.rules,
            team,
            is_dealt: view.holding().dealt < view.rules.budget,
        };
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(plan) = kept.iter().find(|plan| plan.task == task) {
            return Arc::clone(plan);
        }
        let plan = Arc::new(Self::new(task));
        kept.insert(0, Arc::clone(&plan));
        kept.truncate(PLANS_KEPT);
        plan
    }

    fn new(task: Task) -> Self {
        let states = States::new(&task.rules);
        let hands = hands(MAX_CARDS.min(task.rules.hand_size.into()));
        let count = ROUNDS
            .min(task.rules.rounds.into())
            .min(MAX_NUMBERS / (states.all.len() * hands.len()));
        let mut plan = Self {
            task,
            states,
            hands,
            rounds: Vec::new(),
        };
        let mut worth = vec![plan.states.odds[task.team.index()].clone(); plan.hands.len()];
        for _ in 0..count {
            let turned: WinChances = worth
                .iter()
                .map(|worth| plan.states.before_turning(worth))
                .collect();
            let mut after_move = plan.before_deal(&turned);
            if task.team == Seat::First {
                after_move = plan.before_opponent(&after_move);
            }
            worth = plan.before_move(&after_move);
            if task.team == Seat::Second {
                worth = plan.before_opponent(&worth);
            }
            plan.rounds.push(after_move);
        }
        plan
    }

    pub(super) fn choose(&self, view: &View) -> Option<Card> {
        let worth = self.rounds.get(usize::from(view.rounds_left()) - 1)?;
        let hand = planned(view.holding().hand);
        let state = States::number(view.qubit);
        let mut best = (worth[self.place(hand)?][state] + LEAST_GAIN, None);
        for (card, rest) in self.plays(hand) {
            let played = self.states.before_card(card, &worth[rest], state);
            if played > best.0 {
                best = (played, Some(card));
            }
        }
        best.1
    }

    fn place(&self, hand: Hand) -> Option<usize> {
        self.hands.binary_search(&hand).ok()
    }

    /// Each kind of card in a hand, and the place of the hand that it leaves.
    fn plays(&self, hand: Hand) -> impl Iterator<Item = (Card, usize)> {
        Card::ALL
            .into_iter()
            .filter_map(move |card| Some((card, self.place(hand.without(card)?)?)))
    }

    /// Each card's part of `chance`.
    fn shares(&self, chance: f32) -> [(Card, f32); 5] {
        let deck = self.task.rules.deck;
        Card::ALL.map(|card| {
            (
                card,
                chance * f32::from(deck.weight(card)) / deck.total() as f32,
            )
        })
    }

    fn deal_chance(&self) -> f32 {
        f32::from(self.task.rules.deal_percent) / 100.0
    }

    fn before_move(&self, after: &WinChances) -> WinChances {
        let mut before = after.clone();
        for (&hand, before) in self.hands.iter().zip(&mut before) {
            for (card, rest) in self.plays(hand) {
                for (state, best) in before.iter_mut().enumerate() {
                    *best = best.max(self.states.before_card(card, &after[rest], state));
                }
            }
        }
        before
    }

    fn before_opponent(&self, after: &WinChances) -> WinChances {
        let mut before = after.clone();
        for (card, share) in self.shares(HOLDING * self.deal_chance().min(EAGERNESS as f32)) {
            for (before, after) in before.iter_mut().zip(after) {
                for (state, before) in before.iter_mut().enumerate() {
                    *before += share * (self.states.before_card(card, after, state) - after[state]);
                }
            }
        }
        before
    }

    fn before_deal(&self, after: &WinChances) -> WinChances {
        let mut before = after.clone();
        for (card, share) in self
            .shares(self.deal_chance())
            .into_iter()
            .filter(|_| self.task.is_dealt)
        {
            for ((hand, before), unchanged) in self.hands.iter().zip(&mut before).zip(after) {
                let Some(larger) = self.place(hand.with(card)) else {
                    continue;
                };
                for ((before, dealt), unchanged) in
                    before.iter_mut().zip(&after[larger]).zip(unchanged)
                {
                    *before += share * (dealt - unchanged);
                }
            }
        }
        before
    }
}

/// At most [`MAX_CARDS`] of a hand, as varied as can be.
fn planned(hand: Hand) -> Hand {
    let copies = (0..MAX_CARDS).flat_map(|copy| {
        Card::ALL
            .into_iter()
            .filter(move |&card| hand.count(card) > copy)
    });
    copies.take(MAX_CARDS).fold(Hand::default(), Hand::with)
}
