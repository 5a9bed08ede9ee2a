//! The JSON lines that a user's bot reads and writes.

use bots::tug_of_war::amplitudes;
use games::tug_of_war::{Card, Move, Turn, View};
use games::turns::Seat;
use serde::Deserialize;
use serde_json::json;

/// How much of a bot's line a message repeats.
const QUOTED_CHARS: usize = 80;

/// All that the team to move may know. `view` is that team's.
pub(crate) fn question(view: &View, team: Seat, seed: u32) -> String {
    let holding = view.holding();
    let qubit = view.qubit;
    let told = |turn: &Turn| {
        let measured = turn.measured.map(Seat::index);
        json!({"round": turn.round, "team": turn.team.index(), "play": turn.played.id(), "measured": measured})
    };
    json!({
        "round": view.round(), "team": team.index(),
        "hand": holding.hand.cards().map(Card::id).collect::<Vec<_>>(), "dealt": holding.dealt,
        "state": amplitudes(qubit), "angle": qubit.angle(), "half_turn": qubit.half_turn(),
        "direction": if qubit.forwards() { 1 } else { -1 },
        "last": view.turns[view.turns.len().saturating_sub(2)..].iter().map(told).collect::<Vec<_>>(),
        "rules": view.rules, "seed": seed,
    })
    .to_string()
}

/// The round tells an answer from lines that were printed without reading the question.
#[derive(Deserialize)]
struct BotAnswer {
    round: u16,
    play: String,
}

/// The move in a bot's line, or what the bot did wrong.
pub(crate) fn answer(line: &[u8], view: &View) -> Result<Move, String> {
    let line = String::from_utf8_lossy(line);
    let round = view.round();
    let line = line.trim_start_matches('\u{feff}').trim();
    let answer: BotAnswer = serde_json::from_str(line).map_err(|_| {
        format!(
            "printed `{}`, not a line like {{\"round\": {round}, \"play\": \"pass\"}}",
            quoted(line)
        )
    })?;
    if answer.round != round {
        return Err(format!("answered for round {}", answer.round));
    }
    let Some(chosen) = Move::ALL
        .into_iter()
        .find(|it| it.id().eq_ignore_ascii_case(&answer.play))
    else {
        return Err(format!(
            "played `{}`, which is none of {}",
            quoted(&answer.play),
            Move::ALL.map(Move::id).join(", ")
        ));
    };
    let is_held = view.holding().hand.moves().any(|it| it == chosen);
    if is_held {
        Ok(chosen)
    } else {
        Err(format!("played {chosen}, which it does not hold"))
    }
}

/// The start of a bot's text, on one line.
pub(crate) fn quoted(text: &str) -> String {
    let start = text.chars().take(QUOTED_CHARS).map(|c| {
        if c.is_control() {
            char::REPLACEMENT_CHARACTER
        } else {
            c
        }
    });
    start
        .chain(text.chars().nth(QUOTED_CHARS).map(|_| '…'))
        .collect()
}
