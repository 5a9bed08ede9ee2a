//! What the board says of the move that is being made.

use games::chess::{Action, Family, Fate, Move, Piece, Position};

use super::hand::MoveDraft;
use super::words::piece;
use crate::widgets::Tone;

pub(super) fn prompt(hand: &MoveDraft, position: &Position) -> String {
    let Some(from) = hand.picked else {
        return if hand.is_splitting {
            "Pick a piece to split."
        } else {
            "Click or drag a piece."
        }
        .to_owned();
    };
    let name = piece(position, from);
    let can_split = !position.split_targets(from).is_empty();
    match (hand.is_splitting, can_split) {
        _ if hand.promoting.is_some() => "Choose what the pawn becomes.".to_owned(),
        (true, true) => format!("Choose a square for the {name}'s clone."),
        (true, false) if position.lineage(from).1 >= position.rules().max_splits() => {
            format!("This {name}'s family has no splits left.")
        }
        (true, false) => format!("This {name} has no square to split to."),
        (false, true) => format!("Choose a square for the {name}, or right-click one to split."),
        (false, false) => format!("Choose a square for the {name}."),
    }
}

/// What the move being pointed at would do.
pub(super) fn forecast(hand: &MoveDraft, position: &Position) -> Option<(Tone, String)> {
    let from = hand.picked?;
    let to = hand.promoting.or(hand.pointed)?;
    if !hand.targets(position).has(to) {
        return None;
    }
    let victim = hand.victim(position);
    if victim.is_some_and(|victim| {
        position.pieces(!position.to_move(), Piece::King) == victim.bitboard()
    }) {
        return Some((Tone::Good, "This takes the last king and wins.".to_owned()));
    }
    let action = if hand.is_splitting {
        Action::Split
    } else {
        Action::Go
    };
    let after = position.after(Move { from, to, action }, Fate::Alone);
    let odds =
        match victim.and_then(|victim| Some((piece(position, victim), position.family(victim)?))) {
            Some((name, family)) => Some(capture_odds(name, family)),
            None if hand.is_splitting => after.family(to).map(|family| {
                format!(
                    "A family of {}. A capture would take them all 1 time in {}.",
                    family.members.len(),
                    family.one_in()
                )
            }),
            None => None,
        };
    let kings = after.pieces(position.to_move(), Piece::King);
    if kings.len() == 1 && after.attacked_kings(position.to_move()) == kings {
        let odds = odds.map_or_else(String::new, |odds| odds + " ");
        return Some((
            Tone::Danger,
            format!("{odds}Your last king could then be taken."),
        ));
    }
    odds.map(|odds| (Tone::Info, odds))
}

fn capture_odds(name: &str, family: Family) -> String {
    let one_in = family.one_in();
    let size = family.members.len();
    match name {
        _ if !family.is_at_risk() => format!("This takes the {name}, which has no clones."),
        "king" => format!(
            "1 time in {one_in} this takes every king and wins. Otherwise it takes only this one."
        ),
        _ => format!(
            "1 time in {one_in} this takes the whole family of {size}. Otherwise it takes only this {name}."
        ),
    }
}
