//! What free play says of a game: how it stands to the player's best, or how well a puzzle was played.

use games::tetris::{Setup, Tetris};
use recorder::Recording;
use store::library::{Category, GameResult, Library};
use study::puzzle::Judged;
use study::solving::{self, Limits};
use study::{GameRecord, Start};

use crate::background::Background;
use crate::screens::{Env, game_table};
use crate::widgets::Tone;
use play::tetris::verdict_on_puzzle;

type Badge = (Tone, String);

pub(super) enum Remarks {
    ReadingBest(Background<anyhow::Result<Library>>),
    /// The result to beat, if there is one.
    Best(Option<GameResult>),
    PuzzleInPlay,
    Judging(Background<anyhow::Result<Vec<Judged>>>),
    Settled(Option<Badge>),
}

impl Remarks {
    pub(super) fn new(env: &Env, setup: &Setup) -> Self {
        if setup.challenge().is_some() {
            Self::PuzzleInPlay
        } else {
            Self::ReadingBest(game_table::read_library(env))
        }
    }

    /// What there is to play for, and what to say once the game is over.
    pub(super) fn on(
        &mut self,
        env: &Env,
        game: &GameRecord,
        played: &Recording<Tetris>,
    ) -> (Option<String>, Option<Badge>) {
        if let Some(next) = self.next(env, game, played) {
            *self = next;
        }
        match self {
            Self::Best(best) => {
                let aim = best
                    .filter(|_| game.start == Start::Fresh)
                    .map(|best| format!("Best {best}"));
                let category = Category::of_setup(&played.settings);
                let result = category.map(|category| category.result(&played.log.progress));
                (aim, against_best(game.start, result, *best))
            }
            Self::Settled(badge) => (None, badge.clone()),
            _ => (None, None),
        }
    }

    fn next(&self, env: &Env, game: &GameRecord, played: &Recording<Tetris>) -> Option<Self> {
        Some(match self {
            Self::ReadingBest(task) => task.poll()?.map_or(Self::Settled(None), |library| {
                let category = Category::of_setup(&played.settings);
                let standing = category.and_then(|category| library.standing(category));
                Self::Best(standing.and_then(|standing| {
                    let others = standing.games.iter().filter(|it| it.id != game.id);
                    others.map(|it| standing.result(it)).max()
                }))
            }),
            Self::PuzzleInPlay if played.log.progress.end.is_some() => {
                let played = played.clone();
                let judge = move |progress: &_| {
                    Ok(solving::review(&played, Limits::INTERACTIVE, progress)?)
                };
                Self::Judging(Background::with_progress(&env.ctx, judge))
            }
            Self::Judging(task) => Self::Settled(
                task.poll()?
                    .ok()
                    .and_then(|rounds| verdict_on_puzzle(&rounds)),
            ),
            _ => return None,
        })
    }
}

fn against_best(
    start: Start,
    result: Option<GameResult>,
    best: Option<GameResult>,
) -> Option<Badge> {
    Some(match (start, result, best) {
        (Start::ChosenSeed, ..) => (Tone::Info, "Known deal: no new best".to_owned()),
        (Start::PlayedOn(_), ..) => (Tone::Info, "Played on: no new best".to_owned()),
        (_, Some(short @ GameResult::Rows(_)), _) => (Tone::Info, short.to_string()),
        (_, _, Some(old)) if result > best => (Tone::Good, format!("New best, beating {old}")),
        (_, _, Some(best)) => (Tone::Info, format!("Your best is {best}")),
        (_, None | Some(GameResult::Score(0)), None) => return None,
        (_, Some(_), None) => (Tone::Good, "New best".to_owned()),
    })
}
