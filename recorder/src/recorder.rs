//! The only way to change a live game, so that nothing goes unrecorded.

use games::{Checksum, Game, Refused, RoundRecord, Seed, Tick};

use crate::{EndReason, Frames, Interruption, InterruptionKind, Log, Recording, TimedInput};

/// A live game and its recording.
#[derive(Clone)]
pub struct Recorder<G: Game> {
    game: G,
    recording: Recording<G>,
    /// Covers the seed and every input so far, so that even an input without effect cannot change
    /// unnoticed.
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
        recorder.seal();
        recorder
    }

    /// Takes over what a replay cannot give, such as interruptions and frames. This recorder has
    /// just replayed `saved`, all of which counts as saved.
    pub(crate) fn adopt(&mut self, saved: &Recording<G>) {
        self.recording = saved.clone();
        self.saved = self.lengths();
    }

    pub(crate) fn set_interruptions(&mut self, interruptions: Vec<Interruption>) {
        self.recording.log.interruptions = interruptions;
    }

    /// Adds what only the computer that it is played on can know.
    pub(crate) fn take_over(&mut self, interruptions: &[Interruption], frames: Frames) {
        self.recording.log.interruptions.extend(interruptions);
        self.recording.log.progress.frames = frames;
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
        self.advance_unsealed(tick, ms);
        self.seal();
    }

    pub(crate) fn advance_unsealed(&mut self, tick: Tick, ms: u32) {
        if self.end().is_none() {
            let mut events = Vec::new();
            self.game.advance_to(tick, &mut events);
            self.recording.log.progress.ms = ms;
            self.note(&events);
        }
    }

    /// Applies and records an input at the current tick, `ms` real milliseconds after the game
    /// began.
    pub fn input(&mut self, input: G::Input, ms: u32) -> Result<(), Refused> {
        self.input_unsealed(input, ms)?;
        self.seal();
        Ok(())
    }

    pub(crate) fn input_unsealed(&mut self, input: G::Input, ms: u32) -> Result<(), Refused> {
        if self.recording.log.inputs.len() >= Log::MAX_INPUTS {
            self.stop();
        }
        if self.end().is_some() {
            return Err(Refused::GameOver);
        }
        let code = input.into();
        let mut events = Vec::new();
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
        let log = &self.recording.log;
        let [inputs, rounds, interruptions] = self.saved;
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
        progress.end = self.game.ending().map(EndReason::from);
    }

    /// Brings the log's checksum up to date. That costs more than most inputs do, so a replay waits until its last.
    fn seal(&mut self) {
        let state = self.game.checksum();
        self.recording.log.progress.checksum = self.inputs_checksum.then([state.0.into()]);
    }
}
