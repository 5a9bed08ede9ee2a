//! The rules and the state of a game, in words.

use games::tic_tac_toe::{ClassicalGame, Mark, Move, Square, TicTacToe};
use games::turns::{Seat, TurnBased, points};
use study::protocol::Words;

pub(super) const RULES: [&str; 5] = [
    "tic_tac_toe_rules_marks",
    "tic_tac_toe_rules_entangled",
    "tic_tac_toe_rules_cycle",
    "tic_tac_toe_rules_score",
    "tic_tac_toe_rules_credit",
];

/// `picked` is the first square of a move, and `draft` the move that the pointer would complete.
pub(super) fn prompt(
    words: &Words,
    game: &TicTacToe,
    picked: Option<Square>,
    draft: Option<Move>,
) -> String {
    let next = Mark {
        number: game.marks_made() + 1,
        squares: Default::default(),
    };
    let closes = draft
        .and_then(|draft| game.after(draft).ok())
        .is_some_and(|after| after.must_collapse());
    match (game.legal_moves().next(), game.marks().last(), picked) {
        (Some(Move::Collapse(_)), Some(mark), _) => {
            with_both_squares(words, "tic_tac_toe_choose_collapse", mark)
        }
        (Some(Move::Last(square)), ..) => {
            words.fill("tic_tac_toe_choose_last", &[("square", square)])
        }
        _ if closes => words.fill(
            "tic_tac_toe_would_close",
            &[("side", name(next.seat().other()))],
        ),
        (.., Some(first)) => with_square(words, "tic_tac_toe_choose_second", next, first),
        _ => words.fill("tic_tac_toe_choose_two", &[("mark", next)]),
    }
}

fn with_square(words: &Words, word: &str, mark: Mark, square: Square) -> String {
    words.fill(
        word,
        &[("mark", mark.to_string()), ("square", square.to_string())],
    )
}

fn with_both_squares(words: &Words, word: &str, mark: Mark) -> String {
    let [first, second] = mark.squares.map(|square| square.to_string());
    words.fill(
        word,
        &[
            ("mark", mark.to_string()),
            ("first", first),
            ("second", second),
        ],
    )
}

/// The marks are drawn as X and O, so those are the sides' names in every language.
fn name(seat: Seat) -> &'static str {
    TicTacToe::SEATS[seat.index()]
}

/// What a screen reader says of a square.
pub(super) fn square(words: &Words, game: &TicTacToe, square: Square) -> String {
    let spooky = game
        .spooky_marks()
        .filter(|mark| mark.squares.contains(&square))
        .map(|mark| words.fill("tic_tac_toe_spooky", &[("mark", mark)]));
    let mut parts = vec![words.fill("tic_tac_toe_square", &[("square", square)])];
    parts.extend(game.classical(square).map(|mark| mark.to_string()));
    parts.extend(spooky);
    parts.join(", ")
}

/// What came of a move.
pub(super) fn result(words: &Words, before: &TicTacToe, chosen: Move, after: &TicTacToe) -> String {
    let landed = |mark: Mark| {
        let square = after
            .square_of(mark)
            .filter(|_| before.square_of(mark).is_none())?;
        Some(with_square(words, "tic_tac_toe_mark_in", mark, square))
    };
    match (chosen, after.marks().last()) {
        (Move::Spooky(..), Some(mark)) if after.must_collapse() => {
            words.fill("tic_tac_toe_mark_closes", &[("mark", mark)])
        }
        (Move::Spooky(..), Some(mark)) => with_both_squares(words, "tic_tac_toe_mark_in_two", mark),
        _ => after
            .marks()
            .filter_map(landed)
            .collect::<Vec<_>>()
            .join(", "),
    }
}

pub(super) fn classical(words: &Words, marks: &ClassicalGame) -> String {
    let mut placed: Vec<_> = marks
        .iter()
        .zip(Square::ALL)
        .filter_map(|(mark, at)| Some(((*mark)?, at)))
        .collect();
    placed.sort_by_key(|(mark, _)| mark.number);
    let placed: Vec<_> = placed
        .iter()
        .map(|&(mark, square)| with_square(words, "tic_tac_toe_mark_in", mark, square))
        .collect();
    if placed.is_empty() {
        words.get("tic_tac_toe_empty").to_owned()
    } else {
        placed.join(", ")
    }
}

/// The caption of one outcome of a collapse.
pub(super) fn outcome(words: &Words, closing: Mark, square: Square, after: &TicTacToe) -> String {
    let landing = with_square(words, "tic_tac_toe_mark_in", closing, square);
    if !after.is_over() {
        return landing;
    }
    let [first, second] = after.half_points().map(points);
    let score = words.fill(
        "tic_tac_toe_would_end",
        &[("first", first), ("second", second)],
    );
    format!("{landing}\n{score}")
}

/// Each row and what it scored, the earliest first.
pub(super) fn ending(words: &Words, game: &TicTacToe) -> Vec<String> {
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
        let values = [
            ("side", seat.to_owned()),
            ("squares", squares),
            ("mark", format!("{seat}{}", row.age)),
            ("points", points(game.half_points_for(row))),
        ];
        lines.push(words.fill("tic_tac_toe_row", &values));
    }
    if lines.is_empty() {
        vec![words.get("tic_tac_toe_no_row").to_owned()]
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
