//! A game in play: whose turn it is, and the moves that make themselves. No drawing here.

use std::time::Duration;

use egui::Context;
use games::turns::{Input, Match, Seat};
use recorder::{InterruptionKind, Recorder};

use super::Board;
use super::computer::ComputerMove;
use super::history::History;

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Awaiting {
    Person(Seat),
    Computer,
    /// The only move, or one that the person has asked to repeat, which is made for them.
    Forced(Seat),
    /// The other person must come to the screen.
    HandOver(Seat),
    Over,
}

pub(super) struct Play<G: Board> {
    pub(super) recorder: Recorder<Match<G>>,
    pub(super) history: History<G>,
    pub(super) state: G::State,
    pub(super) legal: Vec<G::Move>,
    /// Whether two people keep their hands from each other.
    pub(super) hides_hands: bool,
    /// Who of those two is at the screen.
    pub(super) holder: Option<Seat>,
    pub(super) thought: Option<ComputerMove<G::Move>>,
    /// The move that each seat has asked to repeat, and the view in which it asked.
    repeated: [Option<(G::Move, G::View)>; 2],
    /// The clock, and the game's own milliseconds, when this stretch of play began.
    began: (Duration, u32),
    moved_at: Duration,
    pub(super) has_unsaved: bool,
}

impl<G: Board> Play<G> {
    pub(super) fn new(recorder: Recorder<Match<G>>, now: Duration) -> Self {
        let history = History::of(recorder.recording());
        let are_people = history
            .setup
            .players
            .iter()
            .all(|player| player.level().is_none());
        Self {
            state: G::State::default(),
            legal: history.latest.moves(),
            hides_hands: G::HAS_SECRETS && are_people,
            holder: history.latest.to_move().filter(|_| history.end().0 == 0),
            thought: None,
            repeated: [None, None],
            began: (now, recorder.recording().log.progress.ms),
            moved_at: now,
            has_unsaved: false,
            recorder,
            history,
        }
    }

    pub(super) fn turn(&self) -> Awaiting {
        let Some(seat) = self
            .history
            .latest
            .to_move()
            .filter(|_| self.recorder.end().is_none())
        else {
            return Awaiting::Over;
        };
        let is_forced = self.forced(seat).is_some();
        match self.history.setup.player(seat).level() {
            Some(_) => Awaiting::Computer,
            None if self.hides_hands && self.holder.is_none() => Awaiting::HandOver(seat),
            None if is_forced => Awaiting::Forced(seat),
            None if self.hides_hands && self.holder != Some(seat) => Awaiting::HandOver(seat),
            None => Awaiting::Person(seat),
        }
    }

    fn forced(&self, seat: Seat) -> Option<G::Move> {
        let only = self
            .legal
            .first()
            .filter(|_| G::PLAYS_FORCED_MOVES && self.legal.len() == 1);
        let repeated = self.repeated[seat.index()]
            .as_ref()
            .filter(|(chosen, since)| {
                self.legal.contains(chosen)
                    && G::goes_on(since, &self.history.latest.of(Some(seat)))
            });
        only.or(repeated.map(|(chosen, _)| chosen)).copied()
    }

    /// Whose view is on screen.
    pub(super) fn viewer(&self) -> Option<Seat> {
        self.history.setup.person().or(self
            .holder
            .filter(|_| self.hides_hands && self.turn() != Awaiting::Over))
    }

    pub(super) fn since_move(&self, now: Duration) -> Duration {
        now.saturating_sub(self.moved_at)
    }

    /// Makes the computer's move or a forced one, when its time has come.
    pub(super) fn advance(&mut self, ctx: &Context, now: Duration) {
        let due = match self.turn() {
            Awaiting::Computer => self.think(ctx),
            Awaiting::Forced(seat) => self.forced(seat),
            _ => None,
        };
        let Some(chosen) = due else { return };
        let left = G::PAUSE.saturating_sub(self.since_move(now));
        if left.is_zero() {
            self.play(chosen, now);
        }
        ctx.request_repaint_after(left);
    }

    fn think(&mut self, ctx: &Context) -> Option<G::Move> {
        let latest = &self.history.latest;
        let seed = self.recorder.recording().seed;
        let seat = latest.to_move()?;
        let level = self.history.setup.player(seat).level()?;
        let begin = || {
            ComputerMove::begin::<G>(ctx, level, latest.of(Some(seat)), seed, self.history.end())
        };
        self.thought.get_or_insert_with(begin).chosen()
    }

    /// Makes a move for the seat whose turn it is.
    pub(super) fn play(&mut self, chosen: G::Move, now: Duration) {
        let Some(seat) = self.history.latest.to_move() else {
            return;
        };
        if let Err(refused) = self.recorder.input(Input { seat, chosen }, self.ms(now)) {
            self.thought = Some(ComputerMove::Failed(format!(
                "the move {chosen} was refused: {refused}"
            )));
            return;
        }
        if G::repeats(&self.state) {
            self.repeated[seat.index()] = Some((chosen, self.history.latest.of(Some(seat))));
        }
        self.history.push(self.recorder.view());
        self.state = G::State::default();
        self.legal = self.history.latest.moves();
        self.thought = None;
        self.moved_at = now;
        self.has_unsaved = true;
    }

    pub(super) fn interrupt(&mut self, kind: InterruptionKind, now: Duration) {
        self.recorder.interrupt(kind, self.ms(now));
    }

    pub(super) fn stop(&mut self) {
        self.has_unsaved |= self.recorder.end().is_none();
        self.recorder.stop();
    }

    fn ms(&self, now: Duration) -> u32 {
        let elapsed =
            u32::try_from(now.saturating_sub(self.began.0).as_millis()).unwrap_or(u32::MAX);
        self.began.1.saturating_add(elapsed)
    }
}
