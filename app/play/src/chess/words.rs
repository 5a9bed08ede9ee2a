//! What the board says.

use games::chess::{
    Action, Chess, Fate, Finish, Move, Piece, Played, Position, Rules, Side, Square, View,
    piece_name, seat,
};
use games::turns::Kind;
use study::protocol::Words;

use crate::widgets::Tone;

pub(super) fn side(words: &Words, side: Side) -> &str {
    words.seat(Kind::of::<Chess>(), seat(side))
}

pub(super) fn piece(words: &Words, piece: Piece) -> String {
    words
        .get(&format!("chess_{}", piece_name(piece)))
        .to_owned()
}

/// As the object of a sentence. In many languages the article depends on the piece.
pub(super) fn the_piece(words: &Words, piece: Piece) -> String {
    words
        .get(&format!("chess_the_{}", piece_name(piece)))
        .to_owned()
}

/// A square's accessible name, such as `f3, white knight, family of 2`.
pub(super) fn square(words: &Words, position: &Position, square: Square) -> String {
    let mut parts = vec![square.to_string()];
    if let Some((side, standing)) = position.at(square) {
        let word = match side {
            Side::White => "chess_white_piece",
            Side::Black => "chess_black_piece",
        };
        parts.push(words.fill(word, &[("piece", piece(words, standing))]));
    }
    if let Some(family) = position.family(square).filter(|it| it.is_at_risk()) {
        parts.push(words.fill("chess_family_of", &[("size", family.members.len())]));
    }
    parts.join(", ")
}

pub(super) fn rules(words: &Words, rules: Rules) -> Vec<String> {
    let text = |word| words.get(word).to_owned();
    let cap = match rules.max_splits() {
        0 => {
            return [
                "chess_rules_aim",
                "chess_rules_no_split",
                "chess_rules_draw",
            ]
            .map(text)
            .into();
        }
        1 => text("chess_rules_one_split"),
        cap => words.fill("chess_rules_splits", &[("count", cap)]),
    };
    vec![
        text("chess_rules_aim"),
        format!("{} {cap}", text("chess_rules_split")),
        text("chess_rules_capture"),
        text("chess_rules_clones"),
        text("chess_rules_draw"),
    ]
}

/// A warning that a king is attacked. One that can be taken at once comes first.
pub(super) fn threat(words: &Words, position: &Position) -> Option<(Tone, String)> {
    [!position.to_move(), position.to_move()]
        .into_iter()
        .find_map(|owner| {
            let family = position.family(position.attacked_kings(owner).next_square()?)?;
            let (tone, word) = if family.is_at_risk() {
                (Tone::Warning, "chess_threat")
            } else {
                (Tone::Danger, "chess_threat_last")
            };
            let values = [
                ("side", side(words, owner).to_owned()),
                ("one_in", family.one_in().to_string()),
            ];
            Some((tone, words.fill(word, &values)))
        })
}

/// What came of a capture that could have gone either way.
pub(super) fn aftermath(words: &Words, last: &Played) -> Option<(Tone, String)> {
    let capture = last.capture.filter(|capture| capture.family.is_at_risk())?;
    let (owner, victim) = last.before.at(capture.square)?;
    let one_in = capture.family.one_in();
    let (tone, word) = match capture.fate {
        Fate::WholeFamily => (Tone::Warning, "chess_lost_family"),
        Fate::Alone => (Tone::Info, "chess_lost_one"),
    };
    let values = [
        ("side", side(words, owner).to_owned()),
        ("piece", piece(words, victim)),
        ("the_piece", the_piece(words, victim)),
        ("size", capture.family.members.len().to_string()),
        ("times", (one_in - 1).to_string()),
        ("one_in", one_in.to_string()),
    ];
    Some((tone, words.fill(word, &values)))
}

/// What came of the last move, such as `pawn takes knight; the whole family of 2 goes (1 in 2)`.
pub(super) fn result(words: &Words, view: &View) -> Option<String> {
    let last = view.last?;
    let mut text = action(words, &last)?;
    if let Action::Promote(new) = last.chosen.action {
        let values = [("move", text), ("piece", piece(words, new))];
        text = words.fill("chess_promoted", &values);
    }
    if let Some(capture) = last.capture.filter(|capture| capture.family.is_at_risk()) {
        let word = match capture.fate {
            Fate::WholeFamily => "chess_family_went",
            Fate::Alone => "chess_family_survived",
        };
        let one_in = capture.family.one_in();
        let values = [
            ("move", text),
            ("size", capture.family.members.len().to_string()),
            ("times", (one_in - 1).to_string()),
            ("one_in", one_in.to_string()),
        ];
        text = words.fill(word, &values);
    }
    let finish = match view.position.finish() {
        None => return Some(text),
        Some(Finish::Won(_)) => "chess_no_king",
        Some(Finish::FiftyMoves) => "chess_drawn_fifty",
        Some(Finish::NoMove) => "chess_drawn_no_move",
    };
    Some(words.fill(finish, &[("move", text)]))
}

fn action(words: &Words, last: &Played) -> Option<String> {
    let Move { from, to, action } = last.chosen;
    let name = |square| last.before.at(square).map(|(_, it)| piece(words, it));
    let word = match last.capture {
        Some(capture) if capture.square != to => "chess_took_en_passant",
        Some(_) => "chess_took",
        None if action == Action::Split => "chess_split_to",
        None if last.before.castling_rook(last.chosen).is_some() => "chess_castled",
        None => "chess_went",
    };
    let values = [
        ("piece", name(from)?),
        ("victim", name(to).unwrap_or_default()),
        ("square", to.to_string()),
    ];
    Some(words.fill(word, &values))
}
