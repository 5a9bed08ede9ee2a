//! A simulated person's turn-based game.

use bots::Opponent;
use games::Random;
use games::turns::{Input, Match};
use recorder::Recorder;

use crate::{Error, Result};

/// Makes the next move: the computer's at its level, or the person's as the weakest level would.
pub(super) fn make_move<T: Opponent>(
    recorder: &mut Recorder<Match<T>>,
    random: &mut Random,
) -> Result<()> {
    let view = recorder.view();
    let recording = recorder.recording();
    let Some(seat) = view.to_move() else {
        return Ok(());
    };
    let (level, ms) = match recording.settings.player(seat).level() {
        Some(id) => (
            T::LEVELS
                .iter()
                .position(|level| level.id == id)
                .unwrap_or(0),
            600,
        ),
        None => (0, 1000 + random.below(4000) as u32),
    };
    let input = Input {
        seat,
        chosen: T::choose(level, &view.of(Some(seat)), random),
    };
    recorder
        .input(input, recording.log.progress.ms.saturating_add(ms))
        .map_err(Error::from)
}
