//! The computer's turn, which it thinks about on another thread.

use bots::Opponent;
use egui::Context;
use games::{Random, Seed, Tick};

use crate::background::Background;

/// Far from the streams that the games draw from. Each move has the one after its number.
const STREAMS: u64 = 1 << 48;

pub(super) enum ComputerMove<M> {
    Thinking(Background<anyhow::Result<M>>),
    Chosen(M),
    Failed(String),
}

impl<M: Copy + Send + 'static> ComputerMove<M> {
    /// With the same seed, the same moves get the same answers.
    pub(super) fn begin<G: Opponent<Move = M>>(
        ctx: &Context,
        level: &str,
        view: G::View,
        seed: Seed,
        at: Tick,
    ) -> Self {
        let Some(level) = G::LEVELS.iter().position(|it| it.id == level) else {
            return Self::Failed(format!(
                "this version of qtetris has no level called `{level}`"
            ));
        };
        let mut random = Random::new(seed, STREAMS + u64::from(at.0));
        Self::Thinking(Background::spawn(ctx, move || {
            Ok(G::choose(level, &view, &mut random))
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
