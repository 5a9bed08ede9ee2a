//! The timed game: keys, gravity and pauses around a [`Position`].

mod clock;

use std::collections::VecDeque;
use std::sync::Arc;

use super::dealer::Dealer;
use super::gravity::Gravity;
use super::keys::Keyboard;
use super::{
    Colour, Deal, Dealt, Falling, Handling, Input, Key, Limit, Options, Paint, Pick, Position,
    RoundEnd, Rules, Setup, Version, View,
};
use crate::{
    Checksum, Ending, Game, GameKind, Outcome, Refused, RoundRecord, Seed, Tick, Versioned,
    rules_version,
};

#[derive(Clone, Copy, Debug)]
enum Phase {
    Falling(Falling, Gravity),
    /// Between rounds, with the next piece ready.
    Pause {
        ticks: u32,
        next: Falling,
    },
    Over(Ending),
}

/// One game of Quantum Tetris.
#[derive(Clone, Debug)]
pub struct Tetris {
    dealer: Dealer,
    rules: Rules,
    tick: Tick,
    position: Position,
    paint: Paint,
    phase: Phase,
    keyboard: Keyboard,
    /// Presses made during a pause, which count for the next piece.
    waiting: VecDeque<Key>,
    outcome: Outcome,
    last_round: Option<Arc<RoundEnd>>,
    last_collapse: Option<Arc<RoundEnd>>,
}

type Events = Vec<Arc<RoundEnd>>;

impl Tetris {
    /// Plays a round with no clock: the piece locks at `landed`, and the next one is in play at
    /// once. Whether keys could bring it there is the caller's concern. Such a game has no inputs,
    /// and so no recording.
    pub fn place(&mut self, landed: &Falling) -> Result<Arc<RoundEnd>, Refused> {
        let Phase::Falling(falling, _) = self.phase else {
            return Err(Refused::NoPieceInPlay);
        };
        let field = self.position.field();
        let lands =
            |placement| field.fits(placement, field.full_row()) && field.room_below(placement) == 0;
        if landed.deal() != falling.deal() || !landed.placements().iter().all(lands) {
            return Err(Refused::CannotLockThere);
        }
        let mut events = Vec::new();
        self.end_round(landed, &mut events);
        if let Phase::Pause { next, .. } = self.phase {
            self.phase = Phase::Falling(next, Gravity::default());
        }
        Ok(events.remove(0))
    }

    fn end_round(&mut self, falling: &Falling, events: &mut Events) {
        let placed = falling.placements();
        let pick = |round| self.dealer.pick(round);
        let mut resolution = self.position.end_round(&self.rules, placed, pick);
        let due = self.dealer.due(&self.position);
        let is_last = self.dealer.last_round() == Some(self.position.rounds());
        let next = match self.dealer.setup.challenge().filter(|_| is_last) {
            Some(it) => Err(it.finish(
                &self.rules,
                &mut self.position,
                self.outcome.rows,
                pick,
                &mut resolution,
            )),
            None => self
                .position
                .next_piece(&self.rules, due, pick, &mut resolution)
                .ok_or(Ending::ToppedOut),
        };
        self.dealer.give_age(&mut self.position, due);
        self.dealer.draw_ahead(self.position.rounds() + 2);
        self.outcome = Outcome {
            half_points: None,
            score: self.outcome.score.saturating_add(resolution.points()),
            rows: self.outcome.rows + resolution.cleared.len() as u32,
            rounds: self.position.rounds(),
        };
        self.phase = match (next, resolution.pause(&self.rules)) {
            (Err(ending), _) => Phase::Over(ending),
            _ if self.dealer.setup.limit().ends_at(self.outcome) => Phase::Over(Ending::Limit),
            (Ok(next), 0) => Phase::Falling(next, Gravity::default()),
            (Ok(next), ticks) => Phase::Pause { ticks, next },
        };

        if !falling.deal().is_superposition() {
            self.paint.fill(
                placed[0].cells(),
                self.colour_in_round(self.outcome.rounds, falling.deal()),
            );
        }
        let colours = resolution
            .collapses
            .iter()
            .map(|collapse| self.dealer.colour(collapse.was.round, collapse.piece));
        let round = Arc::new(RoundEnd {
            tick: self.tick,
            placed: placed.to_vec(),
            paint_at_lock: self.paint.clone(),
            colours: colours.collect(),
            resolution,
            position: self.position.clone(),
            outcome: self.outcome,
            topped_out_before: (next.is_err() && !is_last).then_some(due),
            ending: self.ending(),
            checksum: self.checksum(),
        });
        let mut colours = round.colours.iter().copied();
        round
            .resolution
            .steps()
            .for_each(|step| self.paint.follow(step, &mut colours));
        self.last_round = Some(if self.rules.hidden_age {
            Arc::new(round.as_seen(&self.rules))
        } else {
            Arc::clone(&round)
        });
        if !round.resolution.collapses.is_empty() {
            self.last_collapse.clone_from(&self.last_round);
        }
        events.push(round);
    }

    fn colour_in_round(&self, round: u32, deal: Deal) -> Colour {
        self.dealer.colour(round, deal.piece(Pick::First))
    }

    fn preview(&self) -> Vec<Dealt> {
        let in_play = usize::from(matches!(self.phase, Phase::Falling(..)));
        self.dealer
            .coming(&self.position)
            .skip(in_play)
            .take(self.rules.preview.into())
            .collect()
    }
}

impl Game for Tetris {
    const KIND: GameKind = GameKind::Tetris;
    const RULES_VERSION: u32 = Options::NEWEST_VERSION;

    type Settings = Setup;
    type Input = Input;
    type Event = Arc<RoundEnd>;
    type View = View;

    fn presets() -> Vec<Setup> {
        // Replay files name a preset by its place here, so this list follows no other.
        let versions = [
            Version::Classical,
            Version::MinimalAge,
            Version::FixedAge,
            Version::Entangled,
            Version::MaximalAge,
            Version::EntangledSequential,
        ];
        let handlings = [Handling::Standard, Handling::Thesis];
        // Nor may a preset change with the rules: a file of a later version says so in its
        // differences.
        let preset = |version, handling| {
            Setup::new(Rules::preset(version, handling).under(rules_version::FIRST))
        };
        versions
            .into_iter()
            .flat_map(|version| handlings.map(|handling| preset(version, handling)))
            .collect()
    }

    fn rules_version(setup: &Setup) -> u32 {
        setup.rules().rules_version()
    }

    fn new(setup: &Setup, seed: Seed) -> Self {
        let rules = *setup.rules();
        let mut position = setup.start();
        let dealer = Dealer::new(setup, seed);
        let due = dealer.due(&position);
        dealer.give_age(&mut position, due);
        let first = Falling::spawn(&rules, position.field(), due);
        Self {
            dealer,
            rules,
            tick: Tick(0),
            paint: Paint::of_board(position.field()),
            position,
            phase: first.map_or(Phase::Over(Ending::ToppedOut), |first| {
                Phase::Falling(first, Gravity::default())
            }),
            keyboard: Keyboard::default(),
            waiting: VecDeque::new(),
            outcome: Outcome::default(),
            last_round: None,
            last_collapse: None,
        }
    }

    fn tick(&self) -> Tick {
        self.tick
    }

    fn advance_to(&mut self, tick: Tick, events: &mut Events) {
        while self.tick < tick && self.ending().is_none() {
            self.step(tick, events);
        }
    }

    fn apply(&mut self, input: Input, events: &mut Events) -> Result<(), Refused> {
        if self.ending().is_some() {
            return Err(Refused::GameOver);
        }
        if self.keyboard.held.contains(input.key) == input.pressed {
            return Err(if input.pressed {
                Refused::KeyAlreadyDown
            } else {
                Refused::KeyNotDown
            });
        }
        self.keyboard.apply(input);
        if input.pressed && input.key.works_under(&self.rules) {
            self.waiting.push_back(input.key);
            self.act_on_presses(events);
        }
        Ok(())
    }

    fn view(&self) -> View {
        let falling = match self.phase {
            Phase::Falling(falling, _) => Some(falling),
            Phase::Pause { .. } | Phase::Over(_) => None,
        };
        let limit = self.dealer.setup.limit();
        View {
            rules: self.rules,
            limit: Limit {
                rounds: limit.rounds.or(self.dealer.last_round()),
                ..limit
            },
            challenge: self
                .dealer
                .challenge
                .as_ref()
                .map(|(challenge, _)| Arc::clone(challenge)),
            tick: self.tick,
            position: self.position.as_seen(&self.rules),
            paint: self.paint.clone(),
            falling: falling.map(|falling| {
                (
                    falling,
                    self.colour_in_round(self.outcome.rounds + 1, falling.deal()),
                )
            }),
            preview: self.preview(),
            held: self.keyboard.held,
            outcome: self.outcome,
            ending: self.ending(),
            last_round: self.last_round.clone(),
            last_collapse: self.last_collapse.clone(),
        }
    }

    fn outcome(&self) -> Outcome {
        self.outcome
    }

    fn ending(&self) -> Option<Ending> {
        match self.phase {
            Phase::Over(ending) => Some(ending),
            Phase::Falling(..) | Phase::Pause { .. } => None,
        }
    }

    fn checksum(&self) -> Checksum {
        let Outcome {
            score,
            rows,
            rounds,
            ..
        } = self.outcome;
        let counts = [self.tick.0, rounds, rows, score].map(u64::from);
        Checksum::default().then(counts.into_iter().chain(self.position.encoding()))
    }

    fn record(round: &Arc<RoundEnd>) -> RoundRecord {
        round.record()
    }
}
