//! Alpha-beta, deepened step by step until the positions allowed are used up.

use std::cmp::Reverse;

use games::Random;
use games::chess::{Fate, Move, Piece, Position, Squares};

use super::Strength;
use super::judge::{WIN, judge};
use super::order::{Refutations, is_worth_a_look};

/// Past its depth, a line goes on with any capture for so many moves, and then only with
/// recaptures.
const FREE_CAPTURES: i32 = 2;
/// The positions allowed for looking one move ahead, whatever the level.
const FIRST_LOOK: u32 = 100_000;
/// No line is longer than this.
const LONGEST: i32 = 24;
/// A win is worth one less for each move that it takes, so this is the least.
const SURE: i32 = WIN - LONGEST - 1;

/// The values that matter: at or below `low` there is a better move already, and at `high` the
/// other side avoids this.
#[derive(Clone, Copy)]
struct ValueWindow {
    low: i32,
    high: i32,
}

impl ValueWindow {
    const ALL: Self = Self {
        low: -2 * WIN,
        high: 2 * WIN,
    };

    fn flipped(self) -> Self {
        Self {
            low: -self.high,
            high: -self.low,
        }
    }

    /// Asks only whether `low` is beaten.
    fn narrowed(self) -> Self {
        Self {
            high: self.low + 1,
            ..self
        }
    }
}

#[derive(Clone, Copy)]
struct Line {
    /// Moves still to look at in full. Below zero, only captures are.
    depth: i32,
    /// Moves made since the root.
    length: i32,
}

impl Line {
    fn shallower(self, by: i32) -> Self {
        Self {
            depth: self.depth - by,
            ..self
        }
    }
}

/// Its methods give `None` when it has run out of positions.
struct MoveSearch {
    nodes: u32,
    limit: u32,
    refutations: Refutations,
}

/// The game must not be over.
pub(super) fn best_move(position: &Position, strength: Strength, random: &mut Random) -> Move {
    let mut search = MoveSearch {
        nodes: 0,
        limit: FIRST_LOOK,
        refutations: Refutations::new(),
    };
    let mut moves = position.moves();
    random.shuffle(&mut moves);
    search.refutations.sort(position, &mut moves);
    // Each move with its blur and its latest value. The best so far is always first.
    let mut moves: Vec<_> = moves
        .into_iter()
        .map(|chosen| (chosen, random.below(strength.blur + 1) as i32, 0))
        .collect();
    for depth in 1..=strength.depth {
        let mut best = ValueWindow::ALL.low;
        for index in 0..moves.len() {
            let (chosen, blur, _) = moves[index];
            let window = ValueWindow {
                low: if best >= SURE { best } else { best - blur },
                ..ValueWindow::ALL
            };
            let Some(value) =
                search.try_move(position, chosen, Line { depth, length: 0 }, window, index)
            else {
                return moves[0].0;
            };
            let value = blurred(value, blur);
            moves[index].2 = value;
            if value > best {
                best = value;
                moves[..=index].rotate_right(1);
            }
        }
        if best >= SURE {
            break;
        }
        moves[1..].sort_by_key(|&(_, _, value)| Reverse(value));
        search.limit = strength.nodes;
    }
    moves[0].0
}

/// A sure win or loss is never misjudged, and nothing else is mistaken for one.
fn blurred(value: i32, blur: i32) -> i32 {
    if value.abs() >= SURE {
        value
    } else {
        (value + blur).min(SURE - 1)
    }
}

impl MoveSearch {
    /// The value of the move that is `index`th in order. A late one must first pass a narrow,
    /// shallow test.
    fn try_move(
        &mut self,
        position: &Position,
        chosen: Move,
        line: Line,
        window: ValueWindow,
        index: usize,
    ) -> Option<i32> {
        if index > 0 && line.depth > 1 {
            let is_dull = line.depth > 2 && index > 5 && position.victim(chosen).is_none();
            let skipped = i32::from(is_dull) + i32::from(is_dull && index > 24 && line.depth > 3);
            let value =
                self.expected(position, chosen, line.shallower(skipped), window.narrowed())?;
            if value <= window.low || (skipped == 0 && value >= window.high) {
                return Some(value);
            }
        }
        self.expected(position, chosen, line, window)
    }

    /// The value of a move to its maker, averaged over the two fates of a family that it takes
    /// from.
    fn expected(
        &mut self,
        position: &Position,
        chosen: Move,
        line: Line,
        window: ValueWindow,
    ) -> Option<i32> {
        let next = Line {
            depth: line.depth - 1,
            length: line.length + 1,
        };
        let mut after = |fate, line, window: ValueWindow| {
            self.value(
                &position.after(chosen, fate),
                chosen,
                line,
                window.flipped(),
            )
            .map(|value| -value)
        };
        let family = position
            .victim(chosen)
            .and_then(|victim| position.family(victim));
        let Some(one_in) = family
            .filter(|family| family.is_at_risk())
            .map(|family| family.one_in() as i32)
        else {
            return after(Fate::Alone, next, window);
        };
        // The rarer fate is valued exactly but less deeply, which leaves a window for the other.
        let whole = after(Fate::WholeFamily, next.shallower(2), ValueWindow::ALL)?;
        let needed = |bound: i32| {
            (bound * one_in - whole)
                .div_euclid(one_in - 1)
                .clamp(-2 * WIN, 2 * WIN)
        };
        let alone = after(
            Fate::Alone,
            next,
            ValueWindow {
                low: needed(window.low) - 1,
                high: needed(window.high) + 1,
            },
        )?;
        Some((whole + alone * (one_in - 1)).div_euclid(one_in))
    }

    /// The value of a position to the side to move, which `last` has led to.
    fn value(
        &mut self,
        position: &Position,
        last: Move,
        line: Line,
        mut window: ValueWindow,
    ) -> Option<i32> {
        self.nodes += 1;
        if self.nodes > self.limit {
            return None;
        }
        let side = position.to_move();
        let ours = position.pieces(side, Piece::King);
        let theirs = position.pieces(!side, Piece::King);
        if ours.is_empty() {
            return Some(line.length - WIN);
        } else if position.quiet_moves() >= Position::QUIET_LIMIT {
            return Some(0);
        }
        let exposed = position.attacked_kings(!side);
        if theirs.len() == 1 && !exposed.is_empty() {
            return Some(WIN - line.length - 1);
        } else if line.length >= LONGEST {
            return Some(judge(position));
        }
        let (mut best, mut moves);
        // A threat to a king at the end of a line has to be answered before the line can be judged.
        if line.depth > 0
            || (line.depth == 0 && line.length > 1 && !position.attacked_kings(side).is_empty())
        {
            moves = position.moves();
            best = if moves.is_empty() {
                0
            } else {
                ValueWindow::ALL.low
            };
        } else {
            best = judge(position);
            if best >= window.high {
                return Some(best);
            }
            let prey = if line.depth > -FREE_CAPTURES {
                Squares::FULL
            } else {
                last.to.bitboard() | exposed
            };
            moves = position.captures_on(prey);
            moves.retain(|&chosen| is_worth_a_look(position, chosen));
        }
        self.refutations.sort(position, &mut moves);
        for (index, chosen) in moves.into_iter().enumerate() {
            window.low = window.low.max(best);
            best = best.max(self.try_move(position, chosen, line, window, index)?);
            if best >= window.high {
                self.refutations.add(position, chosen, line.depth.max(0));
                break;
            }
        }
        Some(best)
    }
}
