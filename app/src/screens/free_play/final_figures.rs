//! The accuracy, luck and pace on the game-over card.

use recorder::Progress;
use study::GameRecord;

use crate::background::Background;
use crate::screens::Env;
use crate::screens::figures::{self, Reviewed, Reviewing, Statistic};

pub(super) struct FinalFigures {
    game: GameRecord,
    reviewing: Option<Reviewing>,
    reviewed: Reviewed,
}

impl FinalFigures {
    /// For a game that has ended at `progress`, all of which has been sent to the library.
    pub(super) fn new(env: &Env, record: &GameRecord, progress: Progress) -> Self {
        let game = GameRecord {
            progress,
            ..record.clone()
        };
        Self {
            reviewing: Some(figures::review(env, vec![game.clone()])),
            reviewed: Reviewed::default(),
            game,
        }
    }

    /// Each one's name and value, as far as they are known.
    pub(super) fn texts(&mut self) -> Vec<(&'static str, String)> {
        if let Some(Ok(mut all)) = Background::finish(&mut self.reviewing) {
            self.reviewed = all.pop().map(|(_, it)| it).unwrap_or_default();
        }
        let lacking = if self.reviewing.is_some() {
            "…"
        } else {
            "–"
        };
        let text = |figure: Statistic| {
            let value = figure.value(&self.game, self.reviewed);
            (
                figure.name(),
                value.map_or(lacking.to_owned(), |it| figure.text(it)),
            )
        };
        Statistic::of(&self.game).into_iter().map(text).collect()
    }
}
