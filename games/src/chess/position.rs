//! The seedless state that the game, the computer and the board share.

use super::{Action, Family, File, Move, Piece, Rank, Rules, Side, Square, Squares};

/// Who goes when a piece is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Alone,
    WholeFamily,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// This side took the other's last king.
    Won(Side),
    FiftyMoves,
    NoMove,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    rules: Rules,
    sides: [Squares; Side::NUM],
    kinds: [Squares; Piece::NUM],
    /// For each occupied square, the home of its piece's family.
    homes: [Square; Square::NUM],
    /// By a family's home.
    splits: [u8; Square::NUM],
    /// The kings and rooks that may still castle.
    pub(super) castlers: Squares,
    /// The square that a pawn has just stepped over.
    pub(super) en_passant: Option<Square>,
    to_move: Side,
    quiet_moves: u8,
}

impl Position {
    /// Fifty moves by each side.
    pub const QUIET_LIMIT: u8 = 100;

    pub fn opening(rules: Rules) -> Self {
        use Piece::{Bishop, King, Knight, Pawn, Queen, Rook};
        let back = [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook];
        let army = |side| {
            File::ALL
                .into_iter()
                .zip(back)
                .flat_map(move |(file, piece)| {
                    [(piece, Rank::First), (Pawn, Rank::Second)].map(|(piece, rank)| {
                        (side, piece, Square::new(file, rank.relative_to(side)))
                    })
                })
        };
        Self::arranged(rules, Side::White, Side::ALL.into_iter().flat_map(army))
    }

    /// Each piece begins a family. Kings and rooks on their usual squares may castle.
    pub fn arranged(
        rules: Rules,
        to_move: Side,
        pieces: impl IntoIterator<Item = (Side, Piece, Square)>,
    ) -> Self {
        let mut position = Self {
            rules,
            sides: [Squares::EMPTY; Side::NUM],
            kinds: [Squares::EMPTY; Piece::NUM],
            homes: Square::ALL,
            splits: [0; Square::NUM],
            castlers: Squares::EMPTY,
            en_passant: None,
            to_move,
            quiet_moves: 0,
        };
        for (side, piece, square) in pieces {
            position.remove(square.bitboard());
            position.put(side, piece, square, square);
            if let (Piece::King, Square::E1) | (Piece::Rook, Square::A1 | Square::H1) =
                (piece, square.relative_to(side))
            {
                position.castlers |= square.bitboard();
            }
        }
        position
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn to_move(&self) -> Side {
        self.to_move
    }

    /// Moves, counting both sides', since the last capture or pawn move.
    pub fn quiet_moves(&self) -> u8 {
        self.quiet_moves
    }

    pub fn occupied(&self) -> Squares {
        self.sides[0] | self.sides[1]
    }

    pub fn army(&self, side: Side) -> Squares {
        self.sides[side as usize]
    }

    pub fn pieces(&self, side: Side, piece: Piece) -> Squares {
        self.army(side) & self.kinds[piece as usize]
    }

    pub fn at(&self, square: Square) -> Option<(Side, Piece)> {
        let piece = Piece::ALL
            .into_iter()
            .find(|&piece| self.kinds[piece as usize].has(square))?;
        Some((
            if self.army(Side::White).has(square) {
                Side::White
            } else {
                Side::Black
            },
            piece,
        ))
    }

    /// The home of the family of the piece on an occupied square, and how often that family has
    /// split.
    pub fn lineage(&self, square: Square) -> (Square, u8) {
        let home = self.homes[square as usize];
        (home, self.splits[home as usize])
    }

    pub fn family(&self, square: Square) -> Option<Family> {
        let (side, _) = self.at(square)?;
        let (home, splits) = self.lineage(square);
        let members = match splits {
            0 => square.bitboard(),
            _ => self
                .army(side)
                .iter()
                .filter(|&other| self.homes[other as usize] == home)
                .collect(),
        };
        Some(Family {
            side,
            home,
            splits,
            members,
        })
    }

    /// The families of a side that have split and are still on the board, in the order of their
    /// homes.
    pub fn split_families(&self, side: Side) -> Vec<Family> {
        let mut families: Vec<_> = self
            .army(side)
            .iter()
            .filter_map(|square| self.family(square))
            .collect();
        families.retain(|family| family.splits > 0);
        families.sort_by_key(|family| family.home);
        families.dedup();
        families
    }

    /// `None` while the game goes on.
    pub fn finish(&self) -> Option<Finish> {
        if self.pieces(self.to_move, Piece::King).is_empty() {
            Some(Finish::Won(!self.to_move))
        } else if self.quiet_moves >= Self::QUIET_LIMIT {
            Some(Finish::FiftyMoves)
        } else {
            self.army(self.to_move)
                .iter()
                .all(|from| self.targets(from).is_empty())
                .then_some(Finish::NoMove)
        }
    }

    /// The position after one of [`Self::moves`]. `fate` matters only if the move takes a piece.
    #[must_use]
    pub fn after(&self, chosen: Move, fate: Fate) -> Self {
        let Move { from, to, action } = chosen;
        let mut next = Self {
            to_move: !self.to_move,
            en_passant: None,
            quiet_moves: self.quiet_moves.saturating_add(1),
            ..*self
        };
        let Some((side, piece)) = self.at(from) else {
            return next;
        };
        let (home, _) = self.lineage(from);
        if action == Action::Split {
            next.splits[home as usize] += 1;
            next.put(side, piece, to, home);
            return next;
        }
        if let Some(victim) = self.victim(chosen) {
            let family = if fate == Fate::WholeFamily {
                self.family(victim)
            } else {
                None
            };
            next.remove(family.map_or(victim.bitboard(), |family| family.members));
            next.quiet_moves = 0;
        }
        next.remove(from.bitboard());
        next.put(
            side,
            if let Action::Promote(promoted) = action {
                promoted
            } else {
                piece
            },
            to,
            home,
        );
        if piece == Piece::Pawn {
            next.quiet_moves = 0;
            next.en_passant = cozy_chess::get_between_rays(from, to).next_square();
        }
        if let Some((corner, beside)) = self.castling_rook(chosen) {
            next.remove(corner.bitboard());
            next.put(side, Piece::Rook, beside, self.lineage(corner).0);
        }
        next
    }

    /// The whole state, for a checksum.
    pub(super) fn numbers(&self) -> impl Iterator<Item = u64> {
        // Spelt out, so that a checksum does not follow the order of another crate's enums.
        let armies = [Side::White, Side::Black].map(|side| self.army(side));
        let kinds = [
            Piece::Pawn,
            Piece::Knight,
            Piece::Bishop,
            Piece::Rook,
            Piece::Queen,
            Piece::King,
        ]
        .map(|piece| self.kinds[piece as usize]);
        let boards = armies
            .into_iter()
            .chain(kinds)
            .chain([self.castlers])
            .map(|squares| squares.0);
        let black_moves = self.to_move == Side::Black;
        let en_passant = self.en_passant.map_or(64, |square| square as u64);
        let lineages = self.occupied().iter().map(|square| self.lineage(square));
        boards
            .chain([en_passant, black_moves.into(), self.quiet_moves.into()])
            .chain(lineages.map(|(home, splits)| home as u64 + 64 * u64::from(splits)))
    }

    fn put(&mut self, side: Side, piece: Piece, square: Square, home: Square) {
        self.sides[side as usize] |= square.bitboard();
        self.kinds[piece as usize] |= square.bitboard();
        self.homes[square as usize] = home;
    }

    fn remove(&mut self, gone: Squares) {
        for squares in self
            .sides
            .iter_mut()
            .chain(&mut self.kinds)
            .chain([&mut self.castlers])
        {
            *squares -= gone;
        }
    }
}
