//! What each illustration shows: a board, the pieces, and where the player puts them.

use games::tetris::{Deal, Pick, Piece, Rules, ScriptedRound, Version};

/// A few moves on a small field. A scene is one take after another.
pub(super) struct Take {
    pub(super) height: u8,
    /// The bottom rows, which also give the width.
    pub(super) board: Vec<String>,
    pub(super) moves: Vec<Move>,
    /// Whether it is a classical game with the rules' own piece set. Otherwise it has the seven.
    pub(super) has_own_pieces: bool,
    /// Of the takes that have one, the last gives the scene its still.
    pub(super) still: Option<Still>,
}

/// Which frame stands for the scene.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Still {
    /// The first piece is about to drop.
    Aimed,
    /// This round has just ended.
    RoundEnd(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) round: ScriptedRound,
    pub(super) turns: u8,
    /// Steps to the right; to the left if negative.
    pub(super) shift: i8,
    /// The captions while the piece falls and once it has landed. Where they are the same, play goes on briskly.
    pub(super) captions: [&'static str; 2],
}

fn play(deal: Deal, collapse: Pick, turns: u8, shift: i8, captions: [&'static str; 2]) -> Move {
    Move {
        round: ScriptedRound { deal, collapse },
        turns,
        shift,
        captions,
    }
}

fn plain(piece: Piece, shift: i8, captions: [&'static str; 2]) -> Move {
    play(Deal::classical(piece), Pick::First, 0, shift, captions)
}

fn take(board: &[&str], moves: Vec<Move>) -> Take {
    let board = board.iter().map(|&row| row.to_owned()).collect();
    Take {
        height: 8,
        board,
        moves,
        has_own_pieces: false,
        still: Some(Still::Aimed),
    }
}

pub(super) fn scene(rules: &Rules) -> Vec<Take> {
    let version = match rules.version {
        Version::Classical if !rules.pieces.is_standard() => Vec::new(),
        Version::Classical => vec![classical(rules)],
        Version::FixedAge => vec![fixed_age(rules)],
        Version::Entangled => entangled(rules),
        Version::MaximalAge => vec![maximal_age(rules)],
        Version::EntangledSequential => sequential(),
        _ => minimal_age(),
    };
    own_pieces(rules)
        .into_iter()
        .chain(version)
        .chain(rules.cascade.then(cascade))
        .collect()
}

fn classical(rules: &Rules) -> Take {
    if !rules.rotation {
        return take(
            &["#####...##"],
            vec![plain(
                Piece::T,
                2,
                ["show_classical_move", "show_classical_clear"],
            )],
        );
    }
    let fill = play(
        Deal::classical(Piece::T),
        Pick::First,
        2,
        2,
        ["show_classical_steer", "show_classical_clear"],
    );
    take(&["##.......#", "######.###"], vec![fill])
}

/// A few pieces of the set, each into a gap that is cut for its lowest row.
fn own_pieces(rules: &Rules) -> Vec<Take> {
    if rules.pieces.is_standard() {
        return Vec::new();
    }
    let pieces: Vec<_> = rules.pieces.iter().collect();
    let mut shown = vec![pieces[pieces.len() / 2], pieces[pieces.len() - 1]];
    shown.dedup();
    let rows = |piece: &Piece| (piece.shape().span().1 - piece.shape().span().0 + 1) as u8;
    let height = shown.iter().map(|piece| rows(piece) + 4).fold(8, u8::max);
    let last = if rules.version == Version::Classical {
        "show_classical_clear"
    } else {
        "show_usual_pieces"
    };
    let takes = shown.iter().map(|&piece| {
        let is_gap = |x| {
            piece
                .shape()
                .cells_at(6, 0)
                .any(|cell| cell == (x, piece.shape().span().1))
        };
        let row: String = (0..10).map(|x| if is_gap(x) { '.' } else { '#' }).collect();
        let landed = if shown.last() == Some(&piece) {
            last
        } else {
            "show_own_pieces"
        };
        Take {
            height,
            has_own_pieces: true,
            ..take(&[&row], vec![plain(piece, 2, ["show_own_pieces", landed])])
        }
    });
    takes.collect()
}

/// As Z the piece is stuck over the gap; as S it slides in and clears the row.
fn minimal_age() -> Vec<Take> {
    let with = |pick, captions| {
        take(
            &["#####..###"],
            vec![play(Deal::new(Piece::S, Piece::Z), pick, 0, 2, captions)],
        )
    };
    vec![
        with(Pick::Second, ["show_minimal_steer", "show_minimal_first"]),
        with(Pick::First, ["show_minimal_again", "show_minimal_second"]),
    ]
}

/// L+J fills the bottom row, S+Z rests on a post, and O pieces pass the rounds until both have collapsed.
fn fixed_age(rules: &Rules) -> Take {
    let age = rules.age;
    let after = |round: u8| match round {
        0 if rules.hidden_age => "show_hidden_steer",
        0 => "show_fixed_steer",
        _ if round < age => "show_fixed_wait",
        _ if round == age => "show_fixed_clear",
        _ if rules.cascade => "show_fixed_fall",
        _ => "show_fixed_float",
    };
    let moves = (1..=age + 1).map(|round| {
        let (deal, shift) = match round {
            1 => (Deal::new(Piece::L, Piece::J), -3),
            2 => (Deal::new(Piece::S, Piece::Z), 0),
            _ => (
                Deal::classical(Piece::O),
                if round % 2 == 1 { 4 } else { 2 },
            ),
        };
        let falling = if round > age {
            "show_fixed_other"
        } else {
            after(round - 1)
        };
        play(deal, Pick::First, 0, shift, [falling, after(round)])
    });
    let still = Some(Still::RoundEnd(if age == 2 { 1 } else { 2 }));
    Take {
        height: (age / 2 * 2 + 5).max(8),
        still,
        ..take(&[".....#....", "...#######"], moves.collect())
    }
}

fn entangled(rules: &Rules) -> Vec<Take> {
    let (board, turns) = if rules.rotation {
        ("#..####..#", 1)
    } else {
        ("....##....", 0)
    };
    let with = |pick, after| {
        take(
            &[board],
            vec![play(
                Deal::new(Piece::J, Piece::T),
                pick,
                turns,
                -1,
                ["show_entangled_steer", after],
            )],
        )
    };
    vec![
        with(Pick::First, "show_entangled_first"),
        with(Pick::Second, "show_entangled_second"),
    ]
}

/// L+J fills the bottom row, which waits until a tower of superpositions has reached the top.
fn maximal_age(rules: &Rules) -> Take {
    let pair = |first, second, shift, captions| {
        play(Deal::new(first, second), Pick::First, 0, shift, captions)
    };
    let mut moves = vec![
        pair(
            Piece::L,
            Piece::J,
            -3,
            ["show_minimal_steer", "show_maximal_wait"],
        ),
        pair(Piece::J, Piece::L, 3, ["show_maximal_pile"; 2]),
        pair(Piece::Z, Piece::S, 3, ["show_maximal_pile"; 2]),
        pair(
            Piece::T,
            Piece::L,
            3,
            ["show_maximal_pile", "show_maximal_collapse"],
        ),
    ];
    moves.extend(rules.once.then(|| {
        pair(
            Piece::Z,
            Piece::T,
            -3,
            ["show_maximal_after", "show_maximal_once"],
        )
    }));
    Take {
        height: 7,
        still: Some(Still::RoundEnd(3)),
        ..take(&["...#######"], moves)
    }
}

/// The S fills the gap, whether it comes first or second.
fn sequential() -> Vec<Take> {
    let pair = Deal::new(Piece::S, Piece::Z);
    let first = play(
        pair,
        Pick::Second,
        0,
        -3,
        ["show_minimal_steer", "show_minimal_first"],
    );
    let again = play(
        pair,
        Pick::First,
        0,
        -3,
        ["show_minimal_again", "show_sequential_other"],
    );
    let moves = [
        vec![first, plain(Piece::S, 2, ["show_sequential_partner"; 2])],
        vec![again, plain(Piece::Z, 2, ["show_sequential_again"; 2])],
    ];
    moves.map(|moves| take(&["#####..###"], moves)).into()
}

/// The second O clears the row on which the first rests, and the first then falls into the row beneath.
fn cascade() -> Take {
    let moves = vec![
        plain(Piece::O, -4, ["show_cascade_steer"; 2]),
        plain(Piece::O, 4, ["show_cascade_steer", "show_cascade_clear"]),
    ];
    Take {
        still: None,
        ..take(&["########..", "..########"], moves)
    }
}
