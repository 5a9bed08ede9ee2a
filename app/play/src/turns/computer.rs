//! The computer's turn, which it thinks about on another thread.

use anyhow::Context as _;
use bots::Opponent;
use egui::Context;
use games::turns::{Input, Match};
use games::{Game, Random, Seed, Tick};
use recorder::Recording;

use crate::background::Background;

/// Far from the streams that the games draw from. Each move has the one after its number.
const STREAMS: u64 = 1 << 48;

/// With the same seed, the same moves get the same answers.
fn answer<G: Opponent>(level: &str, view: &G::View, seed: Seed, at: Tick) -> Option<G::Move> {
    let level = G::LEVELS.iter().position(|it| it.id == level)?;
    Some(G::choose(
        level,
        view,
        &mut Random::new(seed, STREAMS + u64::from(at.0)),
    ))
}

/// Whether each move of the computer is the one that it makes here.
pub fn has_true_opponent<G: Opponent>(recording: &Recording<Match<G>>) -> bool {
    let mut game = Match::<G>::new(&recording.settings, recording.seed);
    recording.log.inputs.iter().all(|stored| {
        let Ok(input) = Input::<G::Move>::try_from(stored.code) else {
            return false;
        };
        let is_its_own = |level| {
            let view = game.view().of(Some(input.seat));
            answer::<G>(level, &view, recording.seed, game.tick()) == Some(input.chosen)
        };
        recording
            .settings
            .player(input.seat)
            .level()
            .is_none_or(is_its_own)
            && game.apply(input, &mut Vec::new()).is_ok()
    })
}

pub(super) enum ComputerMove<M> {
    Thinking(Background<anyhow::Result<M>>),
    Chosen(M),
    Failed(String),
}

impl<M: Copy + Send + 'static> ComputerMove<M> {
    pub(super) fn begin<G: Opponent<Move = M>>(
        ctx: &Context,
        level: &str,
        view: G::View,
        seed: Seed,
        at: Tick,
    ) -> Self {
        let level = level.to_owned();
        Self::Thinking(Background::spawn(ctx, move || {
            answer::<G>(&level, &view, seed, at)
                .with_context(|| format!("this version of qtetris has no level called `{level}`"))
        }))
    }

    pub(super) fn chosen(&mut self) -> Option<M> {
        if let Self::Thinking(task) = self {
            *self = task
                .poll()?
                .map_or_else(|error| Self::Failed(error.to_string()), Self::Chosen);
        }
        if let Self::Chosen(chosen) = self {
            Some(*chosen)
        } else {
            None
        }
    }
}
