//! The status, for scripts.

use games::{AnySettings, GameKind};
use recorder::EndReason;
use serde_json::{Value, json};
use study::{NextVisit, Session, Study, Time, Timing};

use super::Listed;

pub(super) fn status(study: Option<&Study>, games: &[Listed<'_>], list_games: bool) -> Value {
    let mut status = study.map_or(json!({}), overview);
    status["games"] = games.len().into();
    if list_games {
        status["game_list"] = games.iter().map(game).collect();
    }
    status
}

fn overview(study: &Study) -> Value {
    let overview = study.overview();
    let order = |(conditions, sessions): &(Vec<String>, usize)| json!({ "conditions": conditions, "sessions": sessions });
    json!({
        "study": study.id.to_string(),
        "title": study.protocol().title,
        "revision": study.revision().label,
        "station": study.station.name,
        "simulated": study.is_simulated(),
        "counted": overview.counted,
        "target": study.protocol().target_participants,
        "sessions": overview.states.iter().map(|(state, count)| (state.id(), *count)).collect::<Value>(),
        "orders": overview.orders.iter().map(order).collect::<Value>(),
        "participants": study.sessions.iter().map(participant).collect::<Value>(),
        "planned_exclusions": overview.planned_exclusions,
        "visits": study.expected_back(Time::now()).iter().map(visit).collect::<Value>(),
        "warnings": overview.warnings,
    })
}

fn visit((session, visit): &(&Session, NextVisit)) -> Value {
    json!({
        "participant": session.code.as_str(),
        "visit": visit.number,
        "from": visit.opens.to_string(),
        "until": visit.closes.to_string(),
        "due": visit.timing(Time::now()) == Timing::Due,
    })
}

fn participant(session: &Session) -> Value {
    json!({
        "participant": session.code.as_str(),
        "session": session.id.to_string(),
        "held_back": session.held_back.is_some(),
        "origin": session.origin.id(),
        "state": session.state.id(),
        "pilot": session.pilot,
        "excluded": session.excluded.is_some(),
        "started_at": session.started_at.to_string(),
        "games": session.games.len(),
    })
}

fn game((session, game): &Listed<'_>) -> Value {
    json!({
        "game": game.id.to_string(),
        "participant": session.map(|session| session.code.as_str()),
        "condition": game.condition,
        "position": game.position,
        "attempt": game.attempt,
        "practice": game.practice,
        "excluded": game.excluded.is_some(),
        "superseded": game.superseded,
        "seed": game.played.as_ref().map(|(_, seed)| seed.to_string()),
        "kind": game.settings().map_or(GameKind::Tetris, AnySettings::kind).id(),
        "score": game.score(),
        "rows": game.score().map(|_| game.progress.outcome.rows),
        "points": game.progress.outcome.half_points.map(|halves| halves.map(|halves| f64::from(halves) / 2.0)),
        "result": game.result(),
        "rounds": game.progress.outcome.rounds,
        "end_reason": game.progress.end.map(EndReason::id),
    })
}
