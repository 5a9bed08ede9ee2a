//! `rounds`, `collapses`, `inputs`, `moves`, `interruptions` and `notes`: the rows of each game's recording.

use games::tetris::{Input, Key};
use games::{MoveRecord, Tick};
use recorder::InterruptionKind;
use study::Study;

use super::ExportedGame;
use super::games::{keyed, seat, seconds};
use crate::export::table::{ColumnSpec, Table, integer, number, text};

pub(super) fn rounds<'a>(study: &Study) -> Table<'a, ExportedGame<'a>> {
    let dealt =
        "The piece that fell, such as T, or the two pieces of a superposition, such as S+Z.";
    let duration = "Play time from the end of the round before to the end of this one.";
    keyed(
        study,
        "rounds",
        "One row for each piece or entangled pair that was placed.",
        |it| it.of_tetris(it.log.rounds.len()).unwrap_or(0),
    )
    .each(integer("round", "The round, from 1."), |it, row| {
        it.log.rounds[row].round.into()
    })
    .each(tick("When the round ended."), |it, row| {
        it.log.rounds[row].tick.0.into()
    })
    .each(number("seconds", duration).units("seconds"), |it, row| {
        let start = it.log.rounds[..row]
            .last()
            .map_or(0, |before| before.tick.0);
        seconds(Tick(it.log.rounds[row].tick.0.saturating_sub(start))).into()
    })
    .each(text("dealt", dealt), |it, row| {
        it.log.rounds[row].dealt.as_str().into()
    })
    .each(
        integer("collapses", "Superpositions that collapsed at its end."),
        |it, row| (it.log.rounds[row].collapses.len() as u32).into(),
    )
    .each(integer("cleared", "Rows that it cleared."), |it, row| {
        it.log.rounds[row].cleared.into()
    })
    .each(
        integer("score", "The total so far. A puzzle has none.").units("points"),
        |it, row| it.game.score().map(|_| it.log.rounds[row].score).into(),
    )
}

pub(super) fn collapses<'a>(study: &Study) -> Table<'a, ExportedGame<'a>> {
    let copies = [
        (0, "The only one, or the left of an entangled pair"),
        (1, "The right of an entangled pair"),
    ];
    keyed(
        study,
        "collapses",
        "One row for each superposition that collapsed.",
        |it| it.collapses.len(),
    )
    .each(
        integer("round", "The round at whose end it collapsed."),
        |it, row| it.collapses[row].0.into(),
    )
    .each(
        integer("placed_round", "The round that placed it."),
        |it, row| it.collapses[row].1.placed_round.into(),
    )
    .each(
        integer("copy", "Which of that round's superpositions it is.").levels(copies),
        |it, row| u32::from(it.collapses[row].1.copy).into(),
    )
    .each(text("piece", "The piece that it became."), |it, row| {
        it.collapses[row].1.piece.as_str().into()
    })
}

pub(super) fn inputs<'a>(study: &Study) -> Table<'a, ExportedGame<'a>> {
    let input =
        |play: &ExportedGame<'a>, row: usize| Input::try_from(play.log.inputs[row].code).ok();
    let keys = text("key", "What the key does.").levels(Key::ALL.map(|key| (key.id(), "")));
    let pressed = integer("pressed", "Whether the key went down or came up.")
        .levels([(0, "Up"), (1, "Down")]);
    keyed(
        study,
        "inputs",
        "One row for each press or release of a key.",
        |it| it.of_tetris(it.log.inputs.len()).unwrap_or(0),
    )
    .each(
        integer("input", "Its place among the game's inputs, from 1."),
        |_, row| (row as u32 + 1).into(),
    )
    .each(tick("When the rules applied it."), |it, row| {
        it.log.inputs[row].tick.0.into()
    })
    .each(ms(), |it, row| it.log.inputs[row].ms.into())
    .each(keys, move |it, row| {
        input(it, row).map(|input| input.key.id()).into()
    })
    .each(pressed, move |it, row| {
        input(it, row).map(|input| input.pressed).into()
    })
}

pub(super) fn moves<'a>(study: &Study) -> Table<'a, ExportedGame<'a>> {
    fn moved<'p>(play: &'p ExportedGame<'_>, row: usize) -> Option<&'p MoveRecord> {
        play.log.rounds[row].moved.as_deref()
    }
    let at = |play: &ExportedGame<'a>, row: usize| play.log.inputs.get(row).map(|input| input.ms);
    let players = [("participant", ""), ("computer", "")];
    let duration = "Real time since the move before, pauses included.";
    keyed(
        study,
        "moves",
        "One row for each move of a turn-based game.",
        |it| it.turns().map_or(0, |_| it.log.rounds.len()),
    )
    .each(
        integer("move", "Its place among the moves of both sides, from 1."),
        |it, row| it.log.rounds[row].round.into(),
    )
    .each(seat("The side that made it."), |it, row| {
        moved(it, row).map(|moved| moved.seat.id()).into()
    })
    .each(
        text("player", "Who made it.").levels(players),
        move |it, row| {
            let player = it
                .turns()
                .zip(moved(it, row))
                .map(|(game, moved)| game.setup().player(moved.seat));
            player
                .map(|player| players[usize::from(player.level().is_some())].0)
                .into()
        },
    )
    .each(
        text("notation", "The move, as its game writes it."),
        |it, row| moved(it, row).map(|moved| moved.notation.as_str()).into(),
    )
    .each(text("result", "What came of it, in words."), |it, row| {
        moved(it, row).map(|moved| moved.result.as_str()).into()
    })
    .each(ms(), move |it, row| at(it, row).into())
    .each(
        number("seconds", duration).units("seconds"),
        move |it, row| {
            let before = row.checked_sub(1).and_then(|row| at(it, row)).unwrap_or(0);
            at(it, row)
                .map(|ms| f64::from(ms.saturating_sub(before)) / 1000.0)
                .into()
        },
    )
}

pub(super) fn interruptions<'a>(study: &Study) -> Table<'a, ExportedGame<'a>> {
    let label = |kind| match kind {
        InterruptionKind::Pause => "The player paused",
        InterruptionKind::FocusLost => "The window lost the keyboard or was hidden",
        InterruptionKind::Stall => "A frame came very late",
        InterruptionKind::SaveFailed => "The game could not be saved",
        InterruptionKind::Restart => "The program ended and the game was resumed",
        _ => "",
    };
    let kinds = text("kind", "Why play stood still.")
        .levels(InterruptionKind::ALL.map(|it| (it.id(), label(it))));
    keyed(
        study,
        "interruptions",
        "One row for each time that play stood still.",
        |it| it.log.interruptions.len(),
    )
    .each(tick("When it began."), |it, row| {
        it.log.interruptions[row].tick.0.into()
    })
    .each(ms(), |it, row| it.log.interruptions[row].ms.into())
    .each(kinds, |it, row| it.log.interruptions[row].kind.id().into())
}

pub(super) fn notes<'a>(study: &Study) -> Table<'a, ExportedGame<'a>> {
    keyed(
        study,
        "notes",
        "One row for each note that is pinned to a moment of a game.",
        |it| it.notes.len(),
    )
    .each(tick("The moment that it is pinned to."), |it, row| {
        it.notes[row].tick.0.into()
    })
    .each(
        integer(
            "round",
            "The round that was under way, or that ended at that tick.",
        ),
        |it, row| {
            (it.log
                .rounds
                .partition_point(|round| round.tick < it.notes[row].tick) as u32
                + 1)
            .into()
        },
    )
    .each(text("text", "The note.").private(), |it, row| {
        it.notes[row].text.as_str().into()
    })
}

fn tick(meaning: &str) -> ColumnSpec {
    integer("tick", meaning).units("ticks of play, 60 a second, or in a turn-based game moves")
}

fn ms() -> ColumnSpec {
    integer(
        "ms",
        "Real time since the game began, pauses included. It is good to about a frame.",
    )
    .units("milliseconds")
}
