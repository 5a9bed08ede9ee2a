//! What the board says of the move that is being made.

use games::chess::{Action, Fate, Move, Piece, Position, Square};
use study::protocol::Words;

use super::hand::MoveDraft;
use super::words::{piece, the_piece};
use crate::widgets::Tone;

pub(super) fn prompt(words: &Words, hand: &MoveDraft, position: &Position) -> String {
    let picked = hand
        .picked
        .and_then(|from| Some((from, position.at(from)?)));
    let Some((from, (_, picked))) = picked else {
        let word = if hand.is_splitting {
            "chess_pick_to_split"
        } else {
            "chess_pick"
        };
        return words.get(word).to_owned();
    };
    let can_split = !position.split_targets(from).is_empty();
    let word = match (hand.is_splitting, can_split) {
        _ if hand.promoting.is_some() => "chess_choose_promotion",
        (true, true) => "chess_choose_clone",
        (true, false) if position.lineage(from).1 >= position.rules().max_splits() => {
            "chess_no_splits_left"
        }
        (true, false) => "chess_no_room_to_split",
        (false, true) => "chess_choose_or_split",
        (false, false) => "chess_choose_square",
    };
    let values = [
        ("piece", piece(words, picked)),
        ("the_piece", the_piece(words, picked)),
    ];
    words.fill(word, &values)
}

/// What the move being pointed at would do.
pub(super) fn forecast(
    words: &Words,
    hand: &MoveDraft,
    position: &Position,
) -> Option<(Tone, String)> {
    let from = hand.picked?;
    let to = hand.promoting.or(hand.pointed)?;
    if !hand.targets(position).has(to) {
        return None;
    }
    let victim = hand.victim(position);
    if victim.is_some_and(|victim| {
        position.pieces(!position.to_move(), Piece::King) == victim.bitboard()
    }) {
        return Some((Tone::Good, words.get("chess_would_win").to_owned()));
    }
    let action = if hand.is_splitting {
        Action::Split
    } else {
        Action::Go
    };
    let after = position.after(Move { from, to, action }, Fate::Alone);
    let odds = match victim {
        Some(victim) => capture_odds(words, position, victim),
        None if hand.is_splitting => after.family(to).map(|family| {
            let values = [
                ("size", family.members.len().to_string()),
                ("one_in", family.one_in().to_string()),
            ];
            words.fill("chess_would_split", &values)
        }),
        None => None,
    };
    let kings = after.pieces(position.to_move(), Piece::King);
    if kings.len() == 1 && after.attacked_kings(position.to_move()) == kings {
        let odds = odds.map_or_else(String::new, |odds| odds + " ");
        return Some((Tone::Danger, odds + words.get("chess_would_expose")));
    }
    odds.map(|odds| (Tone::Info, odds))
}

fn capture_odds(words: &Words, position: &Position, square: Square) -> Option<String> {
    let (_, victim) = position.at(square)?;
    let family = position.family(square)?;
    let word = match victim {
        _ if !family.is_at_risk() => "chess_would_take",
        Piece::King => "chess_would_take_kings",
        _ => "chess_would_take_family",
    };
    let values = [
        ("piece", piece(words, victim)),
        ("the_piece", the_piece(words, victim)),
        ("size", family.members.len().to_string()),
        ("one_in", family.one_in().to_string()),
    ];
    Some(words.fill(word, &values))
}
