//! A game as JSON lines: a header, then one line a round. `docs/recording.md` describes the fields.

use serde_json::{Map, Value, json};

use super::{Deal, Handling, Piece, Placement, RoundEnd, Rules, Setup};
use crate::{Ending, Seed, rules_version};

/// The first line of a game's trace.
pub fn header(game: &str, setup: &Setup, seed: Seed) -> Value {
    let rules = setup.rules();
    let mut line = json!({
        "game": game,
        "version": rules.version,
        "seed": seed.to_string(),
        "width": rules.width,
        "height": rules.height,
        "age": rules.age,
    });
    if !rules_version::is_first(&rules.rules_version()) {
        line["rules_version"] = json!(rules.rules_version());
    }
    let start = setup.start();
    if start.field().rows().iter().any(|&row| row != 0) {
        line["board"] = json!(start.drawing());
    }
    let options = options(setup, &line);
    if !options.is_empty() {
        line["options"] = options.into();
    }
    line
}

/// How `setup` differs from its version's preset, beyond what `header` says already.
fn options(setup: &Setup, header: &Value) -> Map<String, Value> {
    let rules = setup.rules();
    let mut options = Map::new();
    if rules.handling != Handling::default() {
        options.insert("handling".to_owned(), json!(rules.handling));
    }
    let preset = json!(Rules::preset(rules.version, rules.handling));
    if let Value::Object(settings) = json!(rules) {
        options.extend(
            settings
                .into_iter()
                .filter(|(key, value)| preset[key] != *value && header.get(key).is_none()),
        );
    }
    if !setup.script().is_empty() {
        options.insert("script".to_owned(), json!(setup.script()));
    }
    if !setup.ages().is_empty() {
        options.insert("ages".to_owned(), json!(setup.ages()));
    }
    options.extend(
        setup
            .challenge()
            .map(|challenge| ("challenge".to_owned(), json!(challenge))),
    );
    options
}

/// The line for one round.
pub fn round(round: &RoundEnd) -> Value {
    let candidates = |placement: &Placement| -> Map<String, Value> {
        let cells = |piece: &Piece| json!(placement.only(*piece).cells().collect::<Vec<_>>());
        placement
            .deal
            .pieces()
            .iter()
            .map(|piece| (piece.name().to_owned(), cells(piece)))
            .collect()
    };
    let collapsed = round.resolution.collapses.iter().map(|collapse| {
        json!({
            "round": collapse.was.round,
            "copy": collapse.was.copy,
            "piece": collapse.piece.name(),
        })
    });
    let mut line = json!({
        "round": round.outcome.rounds,
        "placed": round.placed.iter().map(candidates).collect::<Vec<_>>(),
        "collapsed": collapsed.collect::<Vec<_>>(),
        "cleared": round.resolution.cleared.len(),
        "score": round.outcome.score,
        "board": round.position.drawing(),
    });
    match round.ending {
        Some(Ending::ToppedOut) => {
            line["over"] = json!(true);
            line["next"] = round
                .topped_out_before
                .iter()
                .flat_map(Deal::pieces)
                .map(Piece::name)
                .collect();
        }
        Some(Ending::Solved | Ending::OutOfPieces) => {
            line["solved"] = json!(round.ending == Some(Ending::Solved))
        }
        _ => {}
    }
    line
}
