//! How well, how luckily and how fast a game of the library was played.

use std::sync::Arc;

use analysis::measures::{self, PlayMeasure};
use bots::tetris::review::in_holes;
use store::Store;
use study::{GameRecord, Id};

use super::Env;
use crate::background::Background;

/// How many games are reviewed between two looks at whether that is still wanted.
const BATCH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Statistic {
    Accuracy,
    Luck,
    Pace,
}

/// What only a review can tell. Either is `None` for a game that has no such thing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reviewed {
    accuracy: Option<f64>,
    luck: Option<f64>,
}

impl Statistic {
    /// Those that `game` can have.
    pub(super) fn of(game: &GameRecord) -> Vec<Self> {
        let is_quantum = game
            .tetris()
            .is_some_and(|it| it.rules().version.has_superpositions());
        let all = [Self::Accuracy, Self::Luck, Self::Pace].into_iter();
        all.filter(|&figure| figure != Self::Luck || is_quantum)
            .collect()
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Accuracy => "Accuracy",
            Self::Luck => "Luck",
            Self::Pace => "Pace",
        }
    }

    pub(super) fn meaning(self) -> &'static str {
        match self {
            Self::Accuracy => "How good your placements were, as the review judges them.",
            Self::Luck => {
                "How much better or worse than expected the collapses went, as in the review."
            }
            Self::Pace => "Pieces placed in a minute, without pauses.",
        }
    }

    pub(super) fn value(self, game: &GameRecord, reviewed: Reviewed) -> Option<f64> {
        match self {
            Self::Accuracy => reviewed.accuracy,
            Self::Luck => reviewed.luck,
            Self::Pace => {
                let minutes = game.seconds() / 60.0;
                (minutes > 0.0).then(|| f64::from(game.progress.outcome.rounds) / minutes)
            }
        }
    }

    pub(super) fn text(self, value: f64) -> String {
        match self {
            Self::Accuracy => format!("{value:.0}%"),
            Self::Luck if value.abs() < 0.05 => "0.0".to_owned(),
            Self::Luck => format!("{value:+.1}").replace('-', "−"),
            Self::Pace => format!("{value:.0}/min"),
        }
    }
}

pub(super) type Reviewing = Background<anyhow::Result<Vec<(Id, Reviewed)>>>;

/// The library keeps each review, so only the first look at a game is slow.
pub(super) fn review(env: &Env, games: Vec<GameRecord>) -> Reviewing {
    let writer = Arc::clone(&env.library);
    let path = env.home.library();
    Background::with_progress(&env.ctx, move |progress| {
        writer.flush()?;
        let mut store = Store::open(&path)?;
        let mut all = Vec::new();
        for batch in games.chunks(BATCH) {
            progress.step(all.len(), games.len())?;
            let asked: Vec<_> = batch.iter().map(|game| (game.id, game)).collect();
            for (game, measures) in batch.iter().zip(measures::read(&mut store, &asked)?) {
                let get = |measure: PlayMeasure| measures.as_ref()?.summary.get(measure.column);
                let reviewed = Reviewed {
                    accuracy: get(PlayMeasure::ACCURACY),
                    luck: get(PlayMeasure::LUCK).map(in_holes),
                };
                all.push((game.id, reviewed));
            }
        }
        Ok(all)
    })
}
