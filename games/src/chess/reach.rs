//! Where pieces can go, split to and capture.

use cozy_chess::{
    get_between_rays, get_bishop_moves, get_king_moves, get_knight_moves, get_pawn_attacks,
    get_pawn_quiets, get_rook_moves,
};

use super::{Action, File, Move, Piece, Position, Rank, Side, Square, Squares};

impl Position {
    /// Every move of the side to move, whether or not the game is over.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(128);
        for from in self.army(self.to_move()) {
            self.add_moves(from, self.targets(from), &mut moves);
            moves.extend(self.split_targets(from).iter().map(|to| Move {
                from,
                to,
                action: Action::Split,
            }));
        }
        moves
    }

    /// The moves that take a piece by landing on one of `squares`.
    pub fn captures_on(&self, squares: Squares) -> Vec<Move> {
        let mut moves = Vec::new();
        let prey = squares & self.army(!self.to_move());
        for from in self.army(self.to_move()) {
            self.add_moves(from, self.attacks(from) & prey, &mut moves);
        }
        moves
    }

    /// Where the piece on `from` may move, if it is its side's turn.
    pub fn targets(&self, from: Square) -> Squares {
        let Some((side, piece)) = self.at(from).filter(|&(side, _)| side == self.to_move()) else {
            return Squares::EMPTY;
        };
        match piece {
            Piece::Pawn => {
                let prey =
                    self.army(!side) | self.en_passant.map_or(Squares::EMPTY, Square::bitboard);
                get_pawn_quiets(from, side, self.occupied()) | self.attacks(from) & prey
            }
            Piece::King => (self.attacks(from) - self.army(side)) | self.castling_targets(from),
            _ => self.attacks(from) - self.army(side),
        }
    }

    /// Where the piece on `from` may put a clone, if it is its side's turn. A split neither
    /// captures nor castles.
    pub fn split_targets(&self, from: Square) -> Squares {
        match self.at(from) {
            Some((side, piece))
                if side == self.to_move() && self.lineage(from).1 < self.rules().max_splits() =>
            {
                match piece {
                    Piece::Pawn => get_pawn_quiets(from, side, self.occupied()) - last_rank(side),
                    _ => self.attacks(from) - self.occupied(),
                }
            }
            _ => Squares::EMPTY,
        }
    }

    /// The squares on which the piece on `from` could take an enemy.
    pub(crate) fn attacks(&self, from: Square) -> Squares {
        self.at(from).map_or(Squares::EMPTY, |(side, piece)| {
            attacks(side, piece, from, self.occupied())
        })
    }

    /// The pieces of `side` that could take an enemy on `square`.
    pub fn attackers(&self, side: Side, square: Square) -> Squares {
        let by = |piece| attacks(!side, piece, square, self.occupied()) & self.pieces(side, piece);
        Piece::ALL
            .into_iter()
            .fold(Squares::EMPTY, |all, piece| all | by(piece))
    }

    /// The kings of `side` that the other side attacks.
    pub fn attacked_kings(&self, side: Side) -> Squares {
        self.pieces(side, Piece::King)
            .iter()
            .filter(|&king| !self.attackers(!side, king).is_empty())
            .collect()
    }

    /// Where the piece stands that a move takes, which en passant is not where the move ends.
    pub fn victim(&self, chosen: Move) -> Option<Square> {
        let Move { from, to, .. } = chosen;
        if self.occupied().has(to) {
            return Some(to);
        }
        let in_passing =
            self.en_passant == Some(to) && self.pieces(self.to_move(), Piece::Pawn).has(from);
        in_passing.then(|| Square::new(to.file(), from.rank()))
    }

    /// The rook's two squares, if a move castles.
    pub fn castling_rook(&self, chosen: Move) -> Option<(Square, Square)> {
        let (corner, beside) = match (chosen.from.file(), chosen.to.file()) {
            (File::E, File::G) => (File::H, File::F),
            (File::E, File::C) => (File::A, File::D),
            _ => return None,
        };
        let rank = chosen.from.rank();
        self.castlers
            .has(chosen.from)
            .then(|| (Square::new(corner, rank), Square::new(beside, rank)))
    }

    fn castling_targets(&self, king: Square) -> Squares {
        if !self.castlers.has(king) {
            return Squares::EMPTY;
        }
        let on = |file| Square::new(file, king.rank());
        let is_open = |corner| {
            self.castlers.has(corner) && get_between_rays(king, corner).is_disjoint(self.occupied())
        };
        [(File::A, File::C), (File::H, File::G)]
            .into_iter()
            .filter(|&(corner, _)| is_open(on(corner)))
            .map(|(_, target)| on(target))
            .collect()
    }

    fn add_moves(&self, from: Square, targets: Squares, moves: &mut Vec<Move>) {
        let side = self.to_move();
        let promoting = if self.pieces(side, Piece::Pawn).has(from) {
            last_rank(side)
        } else {
            Squares::EMPTY
        };
        moves.extend((targets - promoting).iter().map(|to| Move {
            from,
            to,
            action: Action::Go,
        }));
        for to in targets & promoting {
            moves.extend(Action::PROMOTIONS.map(|piece| Move {
                from,
                to,
                action: Action::Promote(piece),
            }));
        }
    }
}

fn last_rank(side: Side) -> Squares {
    Rank::Eighth.relative_to(side).bitboard()
}

fn attacks(side: Side, piece: Piece, from: Square, occupied: Squares) -> Squares {
    match piece {
        Piece::Pawn => get_pawn_attacks(from, side),
        Piece::Knight => get_knight_moves(from),
        Piece::Bishop => get_bishop_moves(from, occupied),
        Piece::Rook => get_rook_moves(from, occupied),
        Piece::Queen => get_bishop_moves(from, occupied) | get_rook_moves(from, occupied),
        Piece::King => get_king_moves(from),
    }
}
