//! The words for how a game ended.

use games::tetris::Tetris;
use recorder::{EndReason, Recording};

/// The id of the words for how a game ended, if it has.
pub(super) fn ending_word(recording: &Recording<Tetris>) -> Option<&'static str> {
    let progress = recording.log.progress;
    Some(match progress.end? {
        _ if recording.settings.limit().has_all_rows(progress.outcome) => "sprint_done",
        EndReason::Solved => "solved",
        EndReason::OutOfPieces => "out_of_pieces",
        EndReason::ToppedOut if recording.settings.challenge().is_some() => "field_full",
        EndReason::ToppedOut => "game_over",
        EndReason::Limit if recording.settings.limit().rounds == Some(progress.outcome.rounds) => {
            "rounds_done"
        }
        EndReason::Limit => "time_up",
        _ => "game_stopped",
    })
}
