//! Decides when the next stretch of a live game is due for the disk.

use std::time::Duration;

use recorder::{Log, Progress};
use store::Writer;

use super::Env;
use play::tetris::LiveGame;

const INTERVAL: Duration = Duration::from_millis(250);
/// How long a stretch may wait for the disk before play pauses. With the interval, that is short of a second.
const MAX_LAG: Duration = Duration::from_millis(650);

#[derive(Default)]
pub(super) struct Autosave {
    at: Duration,
    /// The progress, and the numbers of inputs and interruptions, that have been handed over.
    taken: (Progress, usize, usize),
}

impl Autosave {
    /// What has been played since the last stretch, if there is any and it is time.
    pub(super) fn due(&mut self, game: &mut LiveGame, env: &Env) -> Option<Log> {
        let log = &game.recording().log;
        let state = (log.progress, log.inputs.len(), log.interruptions.len());
        if state == self.taken {
            return None;
        }
        if env.now() < self.at + INTERVAL && log.progress.end.is_none() && !game.is_paused() {
            env.ctx.request_repaint_after(INTERVAL);
            return None;
        }
        self.at = env.now();
        self.taken = state;
        Some(game.take_unsaved())
    }
}

/// Why `writer` cannot save, if so. Keeps the window looking until all is saved, since a commit may yet fail.
pub(super) fn failure(writer: &Writer, env: &Env) -> Option<String> {
    if !writer.is_idle() {
        env.ctx.request_repaint_after(INTERVAL);
    }
    writer.failure()
}

/// Whether a game must pause, lest a crash cost more than a second of it.
pub(super) fn is_behind(writer: &Writer, env: &Env) -> bool {
    env.is_in_real_time() && writer.lag() > MAX_LAG
}
