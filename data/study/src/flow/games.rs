//! The game steps of a session.

use games::{Game, Seed, with_game};
use recorder::{EndReason, Log, Recorder, Recording};

use super::{Flow, Slot, Step};
use crate::protocol::Seeds;
use crate::records::{Action, GameRecord};
use crate::{AppendCursor, Change, Error, Id, Result};

impl Flow {
    /// The game that was under way when the session was last closed. Give its recording to [`Flow::begin_game`].
    pub fn interrupted_game(&self) -> Option<Id> {
        let Step::Game(slot) = self.step() else {
            return None;
        };
        let game = self.session.last_attempt(slot.position, slot.practice)?;
        (game.is_unfinished() && !game.superseded).then_some(game.id)
    }

    /// Starts the game that is due, or goes on with the interrupted one from its `saved` recording.
    /// `G` is the game of [`Slot::settings`].
    pub fn begin_game<G: Game>(&mut self, saved: Option<&Recording<G>>) -> Result<Recorder<G>> {
        let Step::Game(slot) = self.step() else {
            return Err(Error::NoGameDue);
        };
        let other = || Error::OtherGameDue(G::KIND.label());
        let setup = slot
            .settings(&self.protocol)
            .typed::<G>()
            .ok_or_else(other)?;
        if let (Some(id), Some(saved)) = (self.interrupted_game(), saved) {
            // A browser records its own restarts.
            let reopen = if self.is_in_browser {
                Recorder::following
            } else {
                Recorder::resume
            };
            let recorder = reopen(saved).map_err(Error::SavedGameDamaged)?;
            self.cursor = Some(AppendCursor::after(id, &saved.log));
            return Ok(recorder);
        }
        let condition = &self.protocol.conditions[slot.condition];
        let attempt = self
            .session
            .last_attempt(slot.position, slot.practice)
            .map_or(0, |game| game.attempt)
            + 1;
        let seed = self
            .planned_seed(slot)
            .filter(|_| attempt == 1)
            .unwrap_or_else(|| self.stamps.seed());
        let recorder = Recorder::new(setup, seed);
        let game = GameRecord {
            session: Some(self.session.id),
            condition: condition.id.clone(),
            position: slot.position,
            attempt,
            practice: slot.practice,
            is_by_link: self.is_in_browser,
            ..GameRecord::free_play(self.stamps.id(), self.stamps.now(), recorder.recording())
        };
        self.cursor = Some(AppendCursor::after(game.id, &Log::default()));
        self.changes.push(Change::Game(Box::new(game.clone())));
        self.session.games.push(game);
        Ok(recorder)
    }

    /// Takes the next stretch of the game in play. The stretch that ends the game ends the step.
    pub fn record(&mut self, log: Log) {
        let step = self.step();
        let ended = log.progress.end;
        let Some(game) = self.write(log) else { return };
        if ended == Some(EndReason::Stopped) {
            self.log(Action::Stop, Some(game), "");
        }
        if ended.is_some() && step == self.planned_step() {
            self.finish_step();
        }
    }

    /// Gives up the current attempt, whose last stretch is `log` if it is in play. The next one gets a fresh seed.
    pub fn repeat_game(&mut self, log: Option<Log>, reason: &str) {
        let game = self.interrupted_game();
        if let Some(mut log) = log {
            log.progress.end.get_or_insert(EndReason::Stopped);
            self.write(log);
        }
        if game.is_some() {
            self.log(Action::Repeat, game, reason);
        }
    }

    /// Goes on without the game that is due. It is kept as a stopped game, so that the gap is explained.
    pub fn skip_game(&mut self) {
        let step @ Step::Game(slot) = self.step() else {
            return;
        };
        let kind = slot.settings(&self.protocol).kind();
        if self.interrupted_game().is_none()
            && with_game!(kind, G => self.begin_game::<G>(None).is_err())
        {
            return;
        }
        let Some(game) = self
            .session
            .games
            .iter()
            .find(|game| Some(game.id) == self.interrupted_game())
        else {
            return;
        };
        let id = game.id;
        let mut log = Log {
            progress: game.progress,
            ..Log::default()
        };
        log.progress.end = Some(EndReason::Stopped);
        self.cursor = Some(AppendCursor::after(id, &Log::default()));
        self.write(log);
        self.log(Action::Skip, Some(id), "");
        if step == self.planned_step() {
            self.finish_step();
        }
    }

    fn write(&mut self, log: Log) -> Option<Id> {
        let cursor = self.cursor.as_mut()?;
        let game = self
            .session
            .games
            .iter_mut()
            .find(|game| game.id == cursor.game())?;
        game.progress = log.progress;
        game.inputs += log.inputs.len() as u32;
        self.changes.push(cursor.append(log));
        if game.progress.end.is_some() {
            self.cursor = None;
        }
        Some(game.id)
    }

    fn planned_seed(&self, slot: Slot) -> Option<Seed> {
        let earlier = &self.protocol.conditions[..slot.condition];
        let condition = &self.protocol.conditions[slot.condition];
        match (&self.protocol.seeds, condition.seed) {
            // A practice on the counted game's seed would give its deal away.
            _ if slot.practice => None,
            (_, Some(fixed)) => Some(fixed),
            _ if condition.primer => None,
            (Seeds::Fresh, None) => None,
            (Seeds::Pool(pool), None) => {
                let place = earlier
                    .iter()
                    .filter(|it| !it.primer)
                    .map(|it| it.games)
                    .sum::<u32>()
                    + slot.game
                    - 1;
                Some(pool[(place as usize + self.assignment.rotation as usize) % pool.len()])
            }
        }
    }
}
