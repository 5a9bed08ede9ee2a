//! What the board says.

use games::chess::{
    Action, Chess, Family, Fate, Move, Piece, Played, Position, Rules, Side, Square, piece_name,
    seat,
};
use games::turns::TurnBased;

use super::hand::Hand;
use crate::widgets::Tone;

const AIM: &str = "Pieces move as in chess, but there is no check. You win by taking the other side's last king, so a \
                   king may step into attack, and may castle out of it or through it.";
const DRAWS: &str =
    "It is a draw after 50 moves each with no capture or pawn move, or when a side has no move.";

pub(super) fn side(side: Side) -> &'static str {
    Chess::SEATS[seat(side).index()]
}

fn piece(position: &Position, square: Square) -> &'static str {
    position
        .at(square)
        .map_or("piece", |(_, piece)| piece_name(piece))
}

/// A square's accessible name, such as `f3, white knight, family of 2`.
pub(super) fn square(position: &Position, square: Square) -> String {
    let Some(family) = position.family(square) else {
        return square.to_string();
    };
    let kin = if family.is_at_risk() {
        format!(", family of {}", family.members.len())
    } else {
        String::new()
    };
    format!(
        "{square}, {} {}{kin}",
        side(family.side).to_lowercase(),
        piece(position, square)
    )
}

pub(super) fn rules(rules: Rules) -> Vec<String> {
    let cap = match rules.max_splits() {
        0 => {
            return vec![
                AIM.to_owned(),
                "In this game no piece may split.".to_owned(),
                DRAWS.to_owned(),
            ];
        }
        1 => "A family may split once.".to_owned(),
        cap => format!("A family may split {cap} times in all, however many members it loses."),
    };
    vec![
        AIM.to_owned(),
        format!(
            "Instead of moving, a piece may split: it stays, and a clone appears on an empty square that it could \
             have moved to. A piece and its clones are a family, and share a colour. {cap}"
        ),
        "When a member is taken, its whole family may go with it: 1 time in 2 after one split, 1 in 4 after two, 1 in \
         8 after three. Each member wears these odds. Kings can split too, at the same risk."
            .to_owned(),
        "A clone cannot castle. A pawn's split is no pawn move, gives no en passant and cannot reach the last rank. \
         A promoted pawn stays in its family."
            .to_owned(),
        DRAWS.to_owned(),
    ]
}

pub(super) fn prompt(hand: &Hand, position: &Position) -> String {
    let Some(from) = hand.picked else {
        return if hand.is_splitting {
            "Pick a piece to split."
        } else {
            "Click or drag a piece."
        }
        .to_owned();
    };
    let (name, can_split) = (
        piece(position, from),
        !position.split_targets(from).is_empty(),
    );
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
pub(super) fn forecast(hand: &Hand, position: &Position) -> Option<(Tone, String)> {
    let (from, to) = (hand.picked?, hand.promoting.or(hand.pointed)?);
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
    let (one_in, size) = (family.one_in(), family.members.len());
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

/// A warning that a king is attacked. One that can be taken at once comes first.
pub(super) fn threat(position: &Position) -> Option<(Tone, String)> {
    [!position.to_move(), position.to_move()]
        .into_iter()
        .find_map(|owner| {
            let family = position.family(position.attacked_kings(owner).next_square()?)?;
            let owner = side(owner);
            Some(if family.is_at_risk() {
                (
                    Tone::Warning,
                    format!(
                        "One of {owner}'s kings can be taken. 1 time in {} that ends the game.",
                        family.one_in()
                    ),
                )
            } else {
                (Tone::Danger, format!("{owner}'s last king can be taken."))
            })
        })
}

/// What came of a capture that could have gone either way.
pub(super) fn aftermath(last: &Played) -> Option<(Tone, String)> {
    let capture = last.capture.filter(|capture| capture.family.is_at_risk())?;
    let (owner, name) = (
        side(capture.family.side),
        piece(&last.before, capture.square),
    );
    let (one_in, size) = (capture.family.one_in(), capture.family.members.len());
    Some(match capture.fate {
        Fate::WholeFamily => (
            Tone::Warning,
            format!("{owner} lost the {name}'s whole family of {size}, a chance of 1 in {one_in}."),
        ),
        Fate::Alone => (
            Tone::Info,
            format!(
                "{owner} lost only that {name}, a chance of {} in {one_in}.",
                one_in - 1
            ),
        ),
    })
}
