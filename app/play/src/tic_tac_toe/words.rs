//! The rules and the state of a game, in words.

use games::tic_tac_toe::{ClassicalGame, Mark, Move, Square, TicTacToe};
use games::turns::{Seat, TurnBased, points};

pub(super) const RULES: [&str; 5] = [
    "Get three in a row, as in tic-tac-toe. But each move puts a spooky mark in two squares, and it will end up in only \
     one. Click the two squares, drag from one to the other, or type their numbers.",
    "Spooky marks may share a square. Then they are entangled: if one ends up there, the other must go to its other \
     square. Beside the board you see every classical game that is still possible.",
    "When the lines between marks close a cycle, it collapses in one of two ways, and so does every mark tied to it. The \
     player who did not close it chooses which way, and then moves. A collapsed square is taken for good.",
    "Only collapsed marks make a row, and the first collapse that makes one ends the game. A row scores 1. If there are \
     two, the one whose newest mark is later scores only ½. A full board with no row is a draw.",
    "The game is Allan Goff's.",
];

/// `picked` is the first square of a move, and `draft` the move that the pointer would complete.
pub(super) fn prompt(game: &TicTacToe, picked: Option<Square>, draft: Option<Move>) -> String {
    let next = Mark {
        number: game.marks_made() + 1,
        squares: Default::default(),
    };
    let closes = draft
        .and_then(|draft| game.after(draft).ok())
        .is_some_and(|after| after.must_collapse());
    match (game.legal_moves().next(), game.marks().last(), picked) {
        (
            Some(Move::Collapse(_)),
            Some(
                mark @ Mark {
                    squares: [a, b], ..
                },
            ),
            _,
        ) => {
            format!("{mark} closed a cycle. Choose whether it lands in {a} or {b}.")
        }
        (Some(Move::Last(square)), ..) => format!("Only square {square} is left. Take it."),
        _ if closes => format!(
            "This closes a cycle, and {} will choose how it collapses.",
            name(next.seat().other())
        ),
        (.., Some(first)) => {
            format!("Choose a second square for {next}, or {first} again to undo.")
        }
        _ => format!("Choose two squares for {next}."),
    }
}

fn name(seat: Seat) -> &'static str {
    TicTacToe::SEATS[seat.index()]
}

/// What a screen reader says of a square.
pub(super) fn square(game: &TicTacToe, square: Square) -> String {
    let spooky = game
        .spooky_marks()
        .filter(|mark| mark.squares.contains(&square))
        .map(|mark| format!(", spooky {mark}"));
    let classical = game.classical(square).map(|mark| format!(", {mark}"));
    format!(
        "Square {square}{}",
        classical.into_iter().chain(spooky).collect::<String>()
    )
}

pub(super) fn classical(marks: &ClassicalGame) -> String {
    let mut placed: Vec<_> = marks
        .iter()
        .zip(Square::ALL)
        .filter_map(|(mark, at)| Some(((*mark)?, at)))
        .collect();
    placed.sort_by_key(|(mark, _)| mark.number);
    let placed: Vec<_> = placed
        .iter()
        .map(|(mark, square)| format!("{mark} in {square}"))
        .collect();
    if placed.is_empty() {
        "empty".to_owned()
    } else {
        placed.join(", ")
    }
}

/// The caption of one outcome of a collapse.
pub(super) fn outcome(closing: Mark, square: Square, after: &TicTacToe) -> String {
    let [x, o] = after.half_points().map(points);
    let score = if after.is_over() {
        format!("\nEnds X {x}, O {o}")
    } else {
        String::new()
    };
    format!("{closing} in {square}{score}")
}

/// Each row and what it scored, the earliest first.
pub(super) fn ending(game: &TicTacToe) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rows: Vec<_> = game.rows().collect();
    rows.sort_by_key(|row| row.age);
    for row in rows {
        let squares = row
            .squares()
            .map(|square| square.to_string())
            .collect::<Vec<_>>()
            .join("-");
        let seat = name(row.seat());
        let age = row.age;
        let points = points(game.half_points_for(row));
        lines.push(format!(
            "{seat}'s row {squares} was complete with {seat}{age}, and scores {points}."
        ));
    }
    if lines.is_empty() {
        vec!["The board is full, and nobody has a row.".to_owned()]
    } else {
        lines
    }
}

/// `part / all` in its lowest terms.
pub(super) fn fraction(part: usize, all: usize) -> String {
    match (1..=all)
        .rev()
        .find(|&by| part.is_multiple_of(by) && all.is_multiple_of(by))
        .unwrap_or(1)
    {
        by if by == all => (part / by).to_string(),
        by => format!("{}/{}", part / by, all / by),
    }
}
