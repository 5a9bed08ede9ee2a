//! The only way to change a live game, so that nothing goes unrecorded.

use games::{Checksum, Game, Refused, RoundRecord, Seed, Tick};

use crate::verify::{feed, replay};
use crate::{
    EndReason, Frames, Interruption, InterruptionKind, Log, Mismatch, Progress, Recording,
    TimedInput,
};

/// How long `ticks` take to play.
pub(crate) fn ms_of(ticks: u32) -> u32 {
    (u64::from(ticks) * 1000 / u64::from(Tick::PER_SECOND)) as u32
}

/// A live game and its recording.
#[derive(Clone)]
pub struct Recorder<G: Game> {
    game: G,
    recording: Recording<G>,
    /// Covers the seed and every input so far, so that even an input without effect cannot change unnoticed.
    inputs_checksum: Checksum,
    /// How many inputs, rounds and interruptions `take_unsaved` has handed out.
    saved: [usize; 3],
}

impl<G: Game> Recorder<G> {
    pub fn new(settings: G::Settings, seed: Seed) -> Self {
        let mut recorder = Self {
            game: G::new(&settings, seed),
            recording: Recording {
                settings,
                seed,
                log: Log::default(),
            },
            inputs_checksum: Checksum::default().then([seed.0]),
            saved: [0; 3],
        };
        recorder.note(&[]);
        recorder
    }

    /// Goes on with a saved game from its last moment, and records the restart.
    pub fn resume(saved: &Recording<G>) -> Result<Self, Mismatch> {
        let mut recorder = replay(saved)?;
        recorder.recording = saved.clone();
        recorder.saved = recorder.lengths();
        recorder.interrupt(InterruptionKind::Restart, saved.log.progress.ms);
        Ok(recorder)
    }

    /// A new game that has gone as `parent` did, up to and with the inputs of `tick`. All of it is still unsaved.
    pub fn play_on(parent: &Recording<G>, tick: Tick) -> Result<Self, Refused> {
        let (log, tick) = (&parent.log, tick.min(parent.log.progress.tick));
        let inputs = &log.inputs[..log
            .inputs
            .iter()
            .take_while(|input| input.tick <= tick)
            .count()];
        let interruptions: Vec<_> = log
            .interruptions
            .iter()
            .copied()
            .filter(|pause| pause.tick <= tick)
            .collect();
        let moments = inputs
            .iter()
            .map(|it| (it.tick, it.ms))
            .chain(interruptions.iter().map(|it| (it.tick, it.ms)));
        let (latest, ms) = moments.max().unwrap_or_default();
        let until = Progress {
            tick,
            ms: ms.saturating_add(ms_of(tick.0 - latest.0)),
            ..Progress::default()
        };
        let mut recorder = Self::new(parent.settings.clone(), parent.seed);
        if feed(&mut recorder, inputs, &until).is_err()
            || !log.rounds.starts_with(&recorder.recording.log.rounds)
        {
            return Err(Refused("the recording is damaged before this moment"));
        }
        recorder.recording.log.interruptions = interruptions;
        if recorder.end().is_some() {
            Err(Refused("the game is over at this moment"))
        } else {
            Ok(recorder)
        }
    }

    pub fn view(&self) -> G::View {
        self.game.view()
    }

    pub fn tick(&self) -> Tick {
        self.game.tick()
    }

    pub fn end(&self) -> Option<EndReason> {
        self.recording.log.progress.end
    }

    pub fn recording(&self) -> &Recording<G> {
        &self.recording
    }

    /// Runs the game up to `tick`, which is `ms` real milliseconds after it began.
    pub fn advance_to(&mut self, tick: Tick, ms: u32) {
        if self.end().is_none() {
            let mut events = Vec::new();
            self.game.advance_to(tick, &mut events);
            self.recording.log.progress.ms = ms;
            self.note(&events);
        }
    }

    /// Applies and records an input at the current tick, `ms` real milliseconds after the game began.
    pub fn input(&mut self, input: G::Input, ms: u32) -> Result<(), Refused> {
        if self.recording.log.inputs.len() >= Log::MAX_INPUTS {
            self.stop();
        }
        if self.end().is_some() {
            return Err(Refused("the game is over"));
        }
        let (code, mut events) = (input.into(), Vec::new());
        self.game.apply(input, &mut events)?;
        // A move has the tick that it leads to, so that the game at tick n has had n moves.
        let tick = self.game.tick();
        self.inputs_checksum = self.inputs_checksum.then([tick.0, ms, code].map(u64::from));
        self.recording
            .log
            .inputs
            .push(TimedInput { tick, ms, code });
        self.recording.log.progress.ms = ms;
        self.note(&events);
        Ok(())
    }

    pub fn interrupt(&mut self, kind: InterruptionKind, ms: u32) {
        if self.end().is_none() {
            self.recording.log.interruptions.push(Interruption {
                tick: self.game.tick(),
                ms,
                kind,
            });
        }
    }

    /// Counts a frame that came `interval_ms` after the one before.
    pub fn frame(&mut self, interval_ms: u32) {
        let frames = &mut self.recording.log.progress.frames;
        frames.count = frames.count.saturating_add(1);
        frames.slow = frames
            .slow
            .saturating_add((interval_ms > Frames::SLOW_MS).into());
        frames.longest_ms = frames.longest_ms.max(interval_ms);
    }

    /// Ends the game here, unless it has ended.
    pub fn stop(&mut self) {
        self.recording
            .log
            .progress
            .end
            .get_or_insert(EndReason::Stopped);
    }

    /// What has been recorded since the last call.
    pub fn take_unsaved(&mut self) -> Log {
        let (log, [inputs, rounds, interruptions]) = (&self.recording.log, self.saved);
        self.saved = self.lengths();
        Log {
            inputs: log.inputs[inputs..].to_vec(),
            rounds: log.rounds[rounds..].to_vec(),
            interruptions: log.interruptions[interruptions..].to_vec(),
            progress: log.progress,
        }
    }

    fn lengths(&self) -> [usize; 3] {
        let log = &self.recording.log;
        [log.inputs.len(), log.rounds.len(), log.interruptions.len()]
    }

    fn note(&mut self, events: &[G::Event]) {
        let sealed = |state: Checksum| self.inputs_checksum.then([state.0.into()]);
        let Log {
            rounds, progress, ..
        } = &mut self.recording.log;
        rounds.extend(events.iter().map(G::record).map(|round| RoundRecord {
            checksum: sealed(round.checksum),
            ..round
        }));
        progress.tick = self.game.tick();
        progress.outcome = self.game.outcome();
        progress.checksum = sealed(self.game.checksum());
        progress.end = self.game.ending().map(EndReason::from);
    }
}
