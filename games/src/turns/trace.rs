//! A turn-based game as JSON lines: a header, then a line a move.

use serde_json::json;

use super::{AnyMatch, Seat};
use crate::{Outcome, RoundRecord, Seed, rules_version};

pub fn header(id: &str, game: &AnyMatch, seed: Seed) -> String {
    let mut line = json!({ "game": id, "kind": game.kind().id, "seed": seed.to_string() });
    line["seats"] = json!(Seat::BOTH.map(|seat| game.kind().seat(seat)));
    line["players"] = json!(game.setup().players);
    line["rules"] = game.setup().rules.clone();
    if let Some(limit) = game.setup().max_moves {
        line["max_moves"] = limit.get().into();
    }
    if !rules_version::is_first(&game.setup().rules_version) {
        line["rules_version"] = game.setup().rules_version.into();
    }
    line.to_string()
}

/// The last move of a game that the rules ended comes with its `outcome`.
pub fn moved(round: &RoundRecord, outcome: Option<Outcome>) -> String {
    let mut line = json!({ "move": round.round });
    if let Some(moved) = &round.moved {
        line["seat"] = moved.seat.id().into();
        line["notation"] = moved.notation.as_str().into();
        line["result"] = moved.result.as_str().into();
    }
    if let Some(outcome) = outcome {
        line["over"] = true.into();
        line["half_points"] = json!(outcome.half_points);
    }
    line.to_string()
}
