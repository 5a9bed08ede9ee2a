//! What the board says.

use games::chess::{Chess, Fate, Played, Position, Rules, Side, Square, piece_name, seat};
use games::turns::TurnBased;

use crate::widgets::Tone;

const AIM: &str = "Pieces move as in chess, but there is no check. You win by taking the other side's last king, so a \
                   king may step into attack, and may castle out of it or through it.";
const DRAWS: &str =
    "It is a draw after 50 moves each with no capture or pawn move, or when a side has no move.";

pub(super) fn side(side: Side) -> &'static str {
    Chess::SEATS[seat(side).index()]
}

pub(super) fn piece(position: &Position, square: Square) -> &'static str {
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
    let owner = side(capture.family.side);
    let name = piece(&last.before, capture.square);
    let one_in = capture.family.one_in();
    let size = capture.family.members.len();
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
