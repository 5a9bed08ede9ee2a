//! `games`: a row for each game that was begun or imported.

use games::tetris::Version;
use games::turns::Seat;
use games::{GameKind, Tick};
use recorder::{EndReason, Frames};
use study::task::Task;
use study::{Mode, Study};

use super::ExportedGame;
use crate::export::table::{ColumnSpec, Table, flag, integer, number, text};

/// A table that starts with the columns that say which game, and whose.
pub(super) fn keyed<'a>(
    study: &Study,
    name: &'static str,
    meaning: &'static str,
    rows: fn(&ExportedGame<'a>) -> usize,
) -> Table<'a, ExportedGame<'a>> {
    let game = if study.shared {
        "The game's id in this export."
    } else {
        "The game's id, as `replay --game` takes it."
    };
    Table::new(name, meaning, rows)
        .same(text("game", game), |it| it.id.as_str().into())
        .same(super::participant(), |it| it.session.code.as_str().into())
        .same(super::origin(), |it| it.session.origin.id().into())
        .same(super::condition(study, "The protocol's condition."), |it| {
            it.game.condition.as_str().into()
        })
}

pub(super) fn table<'a>(study: &Study) -> Table<'a, ExportedGame<'a>> {
    let position = "Its place among the session's counted games, from 1. A practice has that of the game it precedes.";
    let counts = "Whether the report uses it: its player counts, the rules ended it, and it is not a practice, \
                  excluded, superseded or failing verification.";
    let verifies = "Whether playing its keys again gives the stored game. If not, it does not count. Empty if it was \
                    imported.";
    let table = keyed(
        study,
        "games",
        "One row a game. An imported game has a score and no recording.",
        |_| 1,
    )
    .same(integer("position", position), |it| {
        it.recorded(it.game.position).into()
    })
    .same(
        integer("attempt", "1, and one more for each repeat."),
        |it| it.game.attempt.into(),
    )
    .same(flag("counts", counts), |it| it.counts.into())
    .same(flag("practice", "Whether it is a practice."), |it| {
        it.game.practice.into()
    })
    .same(
        flag("excluded", "Whether it, or its whole session, is excluded."),
        |it| reason(it).is_some().into(),
    )
    .same(
        text("exclusion_reason", "The facilitator's reason for that.").private(),
        |it| reason(it).into(),
    )
    .same(flag("verifies", verifies), |it| {
        (!it.session.is_imported())
            .then_some(it.game.fault.is_none())
            .into()
    })
    .same(
        flag("superseded", "Whether a repeat takes its place."),
        |it| it.game.superseded.into(),
    )
    .same(super::session(), |it| it.session.id.to_string().into())
    .same(super::revision(), |it| {
        it.study.revision_of(it.session).label.as_str().into()
    })
    .same(super::station(), |it| {
        it.study.station_name(it.session.station).into()
    })
    .same(
        text("started_at", "When it began.")
            .units("UTC, ISO 8601")
            .private(),
        |it| it.recorded(it.game.started_at.to_string()).into(),
    );
    super::measures::of_games(of_tasks(results(what_was_played(table)))).same(
        text("settings", "All its rules and its limit.").units("JSON"),
        |it| {
            it.game
                .settings()
                .and_then(|setup| serde_json::to_string(setup).ok())
                .into()
        },
    )
}

fn what_was_played<'a>(table: Table<'a, ExportedGame<'a>>) -> Table<'a, ExportedGame<'a>> {
    let versions = Version::ALL.map(|version| (version.id(), version.label()));
    let tasks = Task::all().map(|task| (task.id(), task.label()));
    let kinds = std::iter::once((GameKind::Tetris.id(), GameKind::Tetris.label())).chain(tasks);
    table
        .same(
            text(
                "kind",
                "Which game. Outcomes of two kinds must not be pooled.",
            )
            .levels(kinds),
            |it| {
                it.game
                    .task()
                    .map_or(GameKind::Tetris.id(), Task::id)
                    .into()
            },
        )
        .same(
            flag(
                "primer",
                "Whether it is a warm-up, which came before the conditions and is compared with none.",
            ),
            |it| it.condition().is_some_and(|condition| condition.primer).into(),
        )
        .same(super::visit(), |it| it.condition().map(|condition| condition.audience.visit).into())

.same(
            text("version", "The version of Quantum Tetris.").levels(versions),
            |it| {
                it.game
                    .tetris()
                    .map(|setup| setup.rules().version.id())
                    .into()
            },
        )
        .same(
            text(
                "seed",
                "What decides its pieces and collapses. It is text, as it can have 20 digits.",
            ),
            |it| {
                it.game
                    .played
                    .as_ref()
                    .map(|(_, seed)| seed.to_string())
                    .into()
            },
        )
}

fn results<'a>(table: Table<'a, ExportedGame<'a>>) -> Table<'a, ExportedGame<'a>> {
    let ending = |end| match end {
        EndReason::ToppedOut => "The field was full",
        EndReason::Limit => "It reached its limit of time, rounds or moves",
        EndReason::PlayedOut => "A turn-based game was won or drawn",
        EndReason::Solved => "The puzzle was solved",
        EndReason::OutOfPieces => "The puzzle's pieces were used up without reaching its goal",
        EndReason::Stopped => "It was ended early",
        _ => "Its session was given up",
    };
    let end = text(
        "end_reason",
        "Why it ended. Empty while it can go on, and for an imported game.",
    );
    let slow = format!(
        "Frames that took over {} ms, during which input times are less exact.",
        Frames::SLOW_MS
    );
    table
        .same(
            integer("score", "The Tetris score. Other games have none.").units("points"),
            |it| it.game.score().into(),
        )
        .same(integer("rows", "Rows cleared."), |it| {
            it.of_tetris(it.game.progress.outcome.rows).into()
        })
        .same(integer("rounds", "Rounds survived."), |it| {
            it.of_tetris(it.game.progress.outcome.rounds).into()
        })
        .same(
            number("play_seconds", "How long it ran, without interruptions.").units("seconds"),
            |it| it.of_tetris(seconds(it.game.progress.tick)).into(),
        )
        .same(
            number("real_seconds", "How long it ran, with interruptions.").units("seconds"),
            |it| it.recorded(f64::from(it.game.progress.ms) / 1000.0).into(),
        )
        .same(
            end.levels(EndReason::ALL.map(|end| (end.id(), ending(end)))),
            |it| it.recorded(it.game.progress.end.map(EndReason::id)).into(),
        )
        .same(integer("inputs", "Key presses and releases."), |it| {
            it.of_tetris(it.game.inputs).into()
        })
        .same(
            integer("interruptions", "Times that play stood still."),
            |it| it.recorded(it.game.interruptions.len() as u32).into(),
        )
        .same(integer("frames", "Frames drawn."), |it| {
            it.recorded(it.game.progress.frames.count).into()
        })
        .same(integer("slow_frames", &slow), |it| {
            it.recorded(it.game.progress.frames.slow).into()
        })
        .same(
            integer("longest_frame_ms", "The slowest frame.").units("milliseconds"),
            |it| it.recorded(it.game.progress.frames.longest_ms).into(),
        )
        .same(number("frame_rate", "Frames drawn in a second of play.").units("frames a second"), |it| it.game.frame_rate().map(|rate| (rate * 10.0).round() / 10.0).into())
        .same(super::mode("mode", "Where it was begun. Empty if it was imported or simulated."), |it| it.session.mode_of(it.game).map(Mode::id).into())
        .same(text("flags", "What the server noticed of a game in a browser, with spaces between: too_fast, too_regular, slowed or other_opponent."), |it| {
            let flags: Vec<_> = it.game.flags.iter().map(|flag| flag.id()).collect();
            (!flags.is_empty()).then(|| flags.join(" ")).into()
        })
}

/// To the millisecond.
pub(super) fn seconds(ticks: Tick) -> f64 {
    (f64::from(ticks.0) * 1000.0 / f64::from(Tick::PER_SECOND)).round() / 1000.0
}

fn reason<'a>(play: &ExportedGame<'a>) -> Option<&'a str> {
    play.game
        .excluded
        .as_deref()
        .or(play.session.excluded.as_deref())
}

/// The columns that only a game without a Tetris score has.
fn of_tasks<'a>(table: Table<'a, ExportedGame<'a>>) -> Table<'a, ExportedGame<'a>> {
    let mut results: Vec<_> = Task::all()
        .flat_map(Task::results)
        .map(|result| (result_id(result), ""))
        .collect();
    results.sort();
    results.dedup();
    let result = text(
        "result",
        "How a game without a Tetris score ended for the participant.",
    )
    .levels(results);
    let opponent = "The computer's level in a turn-based game.";
    let mut table = table
        .same(seat("The participant's side in a turn-based game."), |it| {
            it.turns()
                .and_then(|game| game.setup().person())
                .map(Seat::id)
                .into()
        })
        .same(text("opponent", opponent), |it| {
            it.turns().and_then(|game| game.setup().opponent()).into()
        })
        .same(result, |it| it.game.result().map(result_id).into());
    for measure in Task::all().flat_map(Task::measures) {
        if table
            .table_spec
            .columns
            .iter()
            .all(|column| column.name != measure.id)
        {
            table = table.same(number(measure.id, measure.meaning), |it| {
                let own = it
                    .game
                    .task()
                    .and_then(|task| task.measures().iter().find(|own| own.id == measure.id));
                own.and_then(|own| it.game.measure(own)).into()
            });
        }
    }
    table
}

fn result_id(result: &str) -> String {
    result.to_lowercase().replace(' ', "_")
}

pub(super) fn seat(meaning: &str) -> ColumnSpec {
    text("seat", meaning).levels([
        (Seat::First.id(), "Moves first"),
        (Seat::Second.id(), "Moves second"),
    ])
}
