//! The games that a debrief offers to the person who played them.

use games::{GameKind, with_turn_based};
use recorder::{AnyRecording, EndReason};
use study::protocol::Words;
use study::task::Task;
use study::{Flow, GameRecord, Id};

use crate::Aids;
use crate::tetris::ReplayViewer;
use crate::turns::{MatchViewer, result_text};

/// One of them, in the participant's language.
pub struct OwnGame {
    pub id: Id,
    pub name: String,
    pub result: String,
}

impl OwnGame {
    pub fn all(flow: &Flow) -> Vec<Self> {
        let protocol = flow.protocol();
        let session = flow.session();
        let is_offered = |game: &&GameRecord| {
            protocol.offer_replays
                && !game.practice
                && !game.superseded
                && game.progress.outcome.rounds > 0
        };
        let described = |game: &GameRecord| {
            let condition = protocol.condition(&game.condition);
            let mut name = condition.map_or(&game.condition, |it| &it.name).clone();
            name.extend(
                session
                    .game_number(protocol, game)
                    .map(|number| format!(" ({number})")),
            );
            let points = |score| protocol.words.fill("debrief_points", &[("score", score)]);
            let result = ending(game, &protocol.words).or(game.score().map(points));
            Self {
                id: game.id,
                name,
                result: result.unwrap_or_else(|| game.outcome_text()),
            }
        };
        session
            .games
            .iter()
            .filter(is_offered)
            .map(described)
            .collect()
    }
}

/// How a game of turns or a puzzle ended.
fn ending(game: &GameRecord, words: &Words) -> Option<String> {
    let progress = game.progress;
    if game.task() == Some(Task::Puzzle) {
        let is_solved = progress.end == Some(EndReason::Solved);
        return Some(
            words
                .get(if is_solved { "solved" } else { "not_solved" })
                .to_owned(),
        );
    }
    let settings = game.settings()?.turns()?;
    if progress.end == Some(EndReason::Limit) {
        return Some(words.get("debrief_undecided").to_owned());
    }
    let end = (progress.end, progress.outcome.half_points?);
    Some(result_text(
        words,
        settings.kind(),
        end,
        settings.setup().person(),
    ))
}

/// The replay of a game of any kind, with no review.
pub enum AnyViewer {
    Tetris(Box<ReplayViewer>),
    Turns(Box<MatchViewer>),
}

impl AnyViewer {
    pub fn new(recording: &AnyRecording, words: &Words, aids: Aids) -> Option<Self> {
        Some(match recording.settings.kind() {
            GameKind::Tetris => Self::Tetris(Box::new(
                ReplayViewer::new(&recording.typed()?, words).with_aids(aids),
            )),
            GameKind::Turns(kind) => Self::Turns(Box::new(
                with_turn_based!(kind, G => MatchViewer::new::<G>(&recording.typed()?, words, aids.futures)),
            )),
        })
    }

    pub fn show(&mut self, ui: &mut egui::Ui, now: std::time::Duration) {
        match self {
            Self::Tetris(viewer) => viewer.show(ui, now),
            Self::Turns(viewer) => viewer.show(ui, now),
        }
    }
}
