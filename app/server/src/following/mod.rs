//! The server's own copy of a game in a browser. It takes the keys, and works out all else.

mod flags;
mod pace;

use games::{Game, GameKind, Tick, with_game};
use recorder::{AnyRecording, Log, Mismatch, Recorder};
use store::Store;
use study::flow::Step;
use study::{Flag, Flow, Id, Time};
use web::Stretch;

use self::pace::Pace;
use crate::Result;

/// A browser pauses after 3 s without a reply, so an honest stretch is far shorter.
const MOST_TICKS_AT_ONCE: u32 = 15 * Tick::PER_SECOND;
/// Two clocks may differ by this, and by one part in a hundred.
const SLACK_MS: u32 = 2000;
/// On average over a game, inputs and interruptions come no closer together.
const LEAST_MS_APART: usize = 5;

/// Why a stretch is not taken.
pub(crate) enum Refusal {
    /// The server's clock has not come that far.
    TooSoon,
    /// It does not follow from what is stored.
    Unsound,
}

pub(crate) struct FollowedGame {
    pub(crate) id: Id,
    started_at: Time,
    recorder: Box<dyn AnyRecorder>,
    pace: Pace,
}

trait AnyRecorder: Send {
    fn kind(&self) -> GameKind;
    fn log(&self) -> &Log;
    fn any_recording(&self) -> AnyRecording;
    fn play(&mut self, told: &Log) -> Result<Log, Mismatch>;
}

impl<G: Game<Settings: Send> + Send> AnyRecorder for Recorder<G> {
    fn kind(&self) -> GameKind {
        G::KIND
    }

    fn log(&self) -> &Log {
        &self.recording().log
    }

    fn any_recording(&self) -> AnyRecording {
        self.recording().clone().into()
    }

    fn play(&mut self, told: &Log) -> Result<Log, Mismatch> {
        self.follow(told)
    }
}

impl FollowedGame {
    /// Begins the game that is due, or takes up the one that is under way. `None` at any other step.
    pub(crate) fn open(flow: &mut Flow, store: &Store) -> Result<Option<Self>> {
        let Step::Game(slot) = flow.step() else {
            return Ok(None);
        };
        let saved = flow
            .interrupted_game()
            .map(|game| store.recording(game))
            .transpose()?;
        let recorder: Box<dyn AnyRecorder> = with_game!(slot.settings(flow.protocol()).kind(), G => {
            Box::new(flow.begin_game::<G>(saved.as_ref().and_then(AnyRecording::typed).as_ref())?)
        });
        let game = flow.session().last_attempt(slot.position, slot.practice);
        Ok(game.map(|game| Self {
            id: game.id,
            started_at: game.started_at,
            recorder,
            pace: Pace::default(),
        }))
    }

    pub(crate) fn recording(&self) -> AnyRecording {
        self.recorder.any_recording()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.recorder.log().progress.end.is_some()
    }

    /// Plays `stretch`, and hands the flow what came of it.
    pub(crate) fn take(
        &mut self,
        stretch: &Stretch,
        flow: &mut Flow,
        now: Time,
    ) -> Result<(), Refusal> {
        let known = self.recorder.log();
        let before = known.progress.tick;
        let told = stretch
            .beyond(known)
            .filter(|told| told.progress.tick <= before.plus(MOST_TICKS_AT_ONCE));
        let told = told.ok_or(Refusal::Unsound)?;
        self.hold_to_the_clock(&told, now)?;
        let played = self.recorder.play(&told).map_err(|_| Refusal::Unsound)?;
        let mut flags = Vec::new();
        if self.recorder.kind() == GameKind::Tetris {
            self.pace.note(before, &played, now);
            flags.extend(self.pace.is_slowed().then_some(Flag::Slowed));
            if self.is_over() {
                flags.extend(flags::of_keys(&self.recorder.log().inputs));
            }
        }
        for flag in flags {
            flow.flag(self.id, flag);
        }
        flow.record(played);
        Ok(())
    }

    /// No game is further than the time since it began allows, so none can be worked out beforehand and sent at once.
    fn hold_to_the_clock(&self, told: &Log, now: Time) -> Result<(), Refusal> {
        let passed = now.ms_since(self.started_at);
        let allowed = passed.saturating_add(passed / 100 + SLACK_MS);
        let mut claimed = told.progress.ms;
        if self.recorder.kind() == GameKind::Tetris {
            claimed = claimed.max(told.progress.tick.ms());
        }
        let rows = |log: &Log| log.inputs.len() + log.interruptions.len();
        let rows = rows(self.recorder.log()) + rows(told);
        if rows > Log::MAX_INPUTS {
            Err(Refusal::Unsound)
        } else if claimed > allowed || rows * LEAST_MS_APART > allowed as usize {
            Err(Refusal::TooSoon)
        } else {
            Ok(())
        }
    }
}
