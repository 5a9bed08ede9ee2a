//! What a position is worth without looking ahead.

use games::chess::{Piece, Position, Rules, Side, Square};

/// The value of a won game. Values are in proportion to the expected result, so that odds can
/// average them.
pub(super) const WIN: i32 = 10_000;
/// The lead, in hundredths of a pawn, that counts as halfway from a draw to a win.
const HALFWAY: i32 = 800;
/// In hundredths of a pawn. A king's worth matters only for spare ones.
pub(super) const fn piece_worth(piece: Piece) -> i32 {
    match piece {
        Piece::Pawn => 100,
        Piece::Knight => 310,
        Piece::Bishop => 325,
        Piece::Rook => 500,
        Piece::Queen => 900,
        Piece::King => 150,
    }
}

/// The share of what its unused splits would add that a family already has, in percent. Each will
/// cost a turn.
const PROMISE: i32 = 55;

const SIZES: usize = Rules::MOST_SPLITS as usize + 2;
/// By splits and members, the mean number of captures that it takes to remove a family, times 256.
const LIVES: [[i32; SIZES]; SIZES] = {
    let mut lives = [[0; SIZES]; SIZES];
    let mut index = 0;
    while index < SIZES * SIZES {
        let splits = index / SIZES;
        let members = index % SIZES;
        if members > 0 {
            let rest = lives[splits][members - 1];
            lives[splits][members] = 256 + rest - (rest >> splits);
        }
        index += 1;
    }
    lives
};

/// For the side to move, strictly between `-WIN` and `WIN`.
pub(super) fn judge(position: &Position) -> i32 {
    let side = position.to_move();
    let mut lead = strength(position, side) - strength(position, !side);
    if position.occupied().len() <= 16 && lead.abs() > 200 {
        lead += lead.signum() * hunt(position, if lead > 0 { side } else { !side });
    }
    let value = (WIN - 500) * lead / (lead.abs() + HALFWAY);
    // A lead fades as the draw nears, which makes the leader push pawns and trade.
    value * (400 - i32::from(position.quiet_moves())) / 400
}

fn strength(position: &Position, side: Side) -> i32 {
    let mut members = [0_u8; Square::NUM];
    for square in position.army(side) {
        members[position.lineage(square).0 as usize] += 1;
    }
    let cap = usize::from(position.rules().max_splits());
    let is_late = position.army(!side).len() <= 7;
    let mut total = 0;
    for piece in Piece::ALL {
        for square in position.pieces(side, piece) {
            let (home, splits) = position.lineage(square);
            let splits = usize::from(splits);
            let members = members[home as usize];
            let now = LIVES[splits][usize::from(members)];
            let grown = LIVES[cap][usize::from(members) + cap - splits];
            // A family of mixed pieces is shared out evenly.
            let lives = now + (grown - now) * PROMISE / 100;
            total += piece_worth(piece) * lives / (512 * i32::from(members));
            total += placement(piece, square.relative_to(side), is_late);
        }
    }
    total
}

/// 0 in a corner and 6 in the middle.
fn centrality(square: Square) -> i32 {
    let from_edge = |line: i32| line.min(7 - line);
    from_edge(square.file() as i32) + from_edge(square.rank() as i32)
}

/// `square` is as White would see it.
fn placement(piece: Piece, square: Square, is_late: bool) -> i32 {
    let rank = square.rank() as i32;
    let centrality = centrality(square);
    match piece {
        Piece::Pawn => {
            [0, 0, 2, 6, 16, 40, 90, 0][rank as usize] * (1 + i32::from(is_late)) + 2 * centrality
        }
        Piece::Knight => 8 * (centrality - 3),
        Piece::Bishop => 5 * (centrality - 3),
        Piece::Rook | Piece::Queen => 2 * (centrality - 3),
        Piece::King if is_late => 6 * (centrality - 3),
        Piece::King => -25 * rank.min(4) - 4 * centrality,
    }
}

/// Rewards the side that leads for driving kings to the edge and closing in on them.
fn hunt(position: &Position, hunter: Side) -> i32 {
    let Some(king) = position.pieces(!hunter, Piece::King).next_square() else {
        return 0;
    };
    let apart = |square: Square| {
        (square.file() as i32 - king.file() as i32).abs()
            + (square.rank() as i32 - king.rank() as i32).abs()
    };
    let pack = position.army(hunter) - position.pieces(hunter, Piece::Pawn);
    20 * (6 - centrality(king))
        + pack
            .iter()
            .map(|square| 4 * (14 - apart(square)))
            .sum::<i32>()
}
