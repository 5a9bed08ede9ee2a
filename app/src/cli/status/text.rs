//! The status, for people.

use anyhow::Result;
use study::{Origin, Overview, Session, Study, Time, counted};

use super::Listed;
use crate::cli::output::Output;

pub(super) fn status(
    out: &mut Output,
    study: Option<&Study>,
    games: &[Listed<'_>],
    list_games: bool,
) -> Result<()> {
    let overview = study.map(Study::overview);
    match study.zip(overview.as_ref()) {
        Some((study, overview)) => sessions(out, study, overview, games.len())?,
        None => out.line(format!(
            "A player's library of {}.",
            counted(games.len(), "game")
        ))?,
    }
    if list_games && !games.is_empty() {
        out.table(
            [
                "Game",
                "Participant",
                "Condition",
                "Score",
                "Rounds",
                "End",
                "Notes",
            ],
            games.iter().map(game),
        )?;
    }
    let warnings = overview
        .map(|overview| overview.warnings)
        .unwrap_or_default();
    if !warnings.is_empty() {
        out.table(["Warnings"], warnings.into_iter().map(|warning| [warning]))?;
    }
    Ok(())
}

fn sessions(out: &mut Output, study: &Study, overview: &Overview, games: usize) -> Result<()> {
    let protocol = study.protocol();
    let person = if study.is_simulated() {
        "simulated participant"
    } else {
        "participant"
    };
    out.line(format!(
        "{} (revision {}, station {})",
        protocol.title,
        study.revision().label,
        study.station.name
    ))?;
    let finished = counted(overview.counted, person);
    let target = protocol.target_participants;
    let games = counted(games, "game");
    out.line(format!(
        "{finished} finished, of a target of {target}. {games} stored."
    ))?;
    if study.sessions.is_empty() {
        return out.line("Start with `qtetris run`, or try the protocol with `qtetris simulate`.");
    }
    let states = overview.states.iter().filter(|(_, sessions)| *sessions > 0);
    out.table(
        ["State", "Sessions"],
        states.map(|(state, count)| [state.label().to_owned(), count.to_string()]),
    )?;
    out.table(
        ["Order", "Sessions"],
        overview
            .orders
            .iter()
            .map(|(ids, count)| [ids.join(", "), count.to_string()]),
    )?;
    plans(out, study, overview)?;
    out.table(
        ["Participant", "State", "Started", "Games", "Notes"],
        study.sessions.iter().map(participant),
    )
}

/// The planned exclusions and the visits to come, if there are any.
fn plans(out: &mut Output, study: &Study, overview: &Overview) -> Result<()> {
    if !overview.planned_exclusions.is_empty() {
        let rules = overview.planned_exclusions.iter();
        out.table(
            ["Excluded", "Sessions"],
            rules.map(|(rule, count)| [rule.clone(), count.to_string()]),
        )?;
    }
    let now = Time::now();
    let expected = study.expected_back(now);
    if expected.is_empty() {
        return Ok(());
    }
    let rows = expected.iter().map(|(session, visit)| {
        [
            session.code.to_string(),
            visit.number.to_string(),
            visit.opens.to_string(),
            visit.closes.to_string(),
            visit.timing(now).label().to_owned(),
        ]
    });
    out.table(["Expected back", "Visit", "From", "Until", "Today"], rows)
}

fn participant(session: &Session) -> [String; 5] {
    let notes = notes([
        (session.origin != Origin::Played, session.origin.id()),
        (session.pilot, "pilot"),
        (session.excluded.is_some(), "excluded"),
        (session.held_back.is_some(), "held back"),
    ]);
    let state = session.state.label().to_owned();
    [
        session.code.to_string(),
        state,
        session.started_at.local(),
        session.games.len().to_string(),
        notes,
    ]
}

fn game((session, game): &Listed<'_>) -> [String; 7] {
    [
        game.id.short(),
        session
            .map_or("(free play)", |session| session.code.as_str())
            .to_owned(),
        game.condition.clone(),
        game.outcome_text(),
        game.progress.outcome.rounds.to_string(),
        game.progress
            .end
            .map_or("unfinished", |end| end.id())
            .replace('_', " "),
        notes([
            (game.practice, "practice"),
            (game.excluded.is_some(), "excluded"),
            (game.superseded, "superseded"),
        ]),
    ]
}

fn notes<const N: usize>(marks: [(bool, &str); N]) -> String {
    marks
        .into_iter()
        .filter_map(|(applies, mark)| applies.then_some(mark))
        .collect::<Vec<_>>()
        .join(", ")
}
