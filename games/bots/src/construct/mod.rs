//! Which boards can be built when the pieces and their collapses are chosen freely.
//! `docs/bot.md` has the question, the method and the results.

mod beam;
mod board;
mod landings;

pub use board::{Board, BoardError};
use games::tetris::{
    Falling, Handling, Limit, Pick, Rules, RulesError, ScriptedRound, Setup, Version,
};

use beam::{Beam, BeamResult};

/// The stack is kept to this many rows, which leaves pieces room to turn above it.
const MOST_ROWS: u32 = 16;
/// A narrow beam is tried first, since it is mostly enough.
const FIRST_BEAM: u32 = 16;

/// How far a search goes before it gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchLimit {
    pub pieces: u32,
    /// The most positions kept after each piece.
    pub beam: u32,
}

impl SearchLimit {
    pub const USUAL: Self = Self {
        pieces: 16,
        beam: 1024,
    };
}

/// What the search says of one board.
#[derive(Clone, Debug)]
pub enum SearchResult {
    Built(Box<Construction>),
    /// A piece adds 4 cells and a clear takes a row's width, so the cells left are a multiple of
    /// `step`. These are not.
    Impossible {
        step: u32,
    },
    NotFound,
}

/// A game that ends on the board.
#[derive(Clone, Debug)]
pub struct Construction {
    /// Scripted, and over after the last piece.
    pub setup: Setup,
    pub landings: Vec<Falling>,
    /// Whether every shorter game was ruled out.
    pub is_shortest: bool,
}

/// The thesis's rules for this question, with no hurry.
pub fn rules(width: u8, age: u8) -> Result<Rules, RulesError> {
    Rules::preset(Version::FixedAge, Handling::Standard).with(|options| {
        options.width = width;
        options.age = age;
        options.distinct_pairs = true;
        options.speed = 0;
    })
}

/// Searches for a game that leaves exactly `board`, which is as wide as the field, with nothing
/// uncollapsed.
pub fn construct(
    rules: &Rules,
    board: &Board,
    bound: SearchLimit,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<SearchResult, RulesError> {
    let width = u32::from(rules.width);
    let step = 1 << width.trailing_zeros().min(2);
    if !board.cells().is_multiple_of(step) {
        return Ok(SearchResult::Impossible { step });
    }
    let mut is_shortest = true;
    for pieces in 1..=bound.pieces {
        let Some(cleared) = (4 * pieces)
            .checked_sub(board.cells())
            .filter(|cells| cells % width == 0)
        else {
            continue;
        };
        let search = Beam::new(rules, board, pieces, cleared / width);
        let beams = std::iter::successors(Some(FIRST_BEAM.min(bound.beam)), |&beam| {
            (beam < bound.beam).then(|| bound.beam.min(4 * beam))
        });
        match beams
            .map(|beam| search.run(beam as usize, is_cancelled))
            .find(|finding| !matches!(finding, BeamResult::Unsure))
        {
            Some(BeamResult::Game(landings)) => {
                let script = landings.iter().map(|it| ScriptedRound {
                    deal: it.deal(),
                    collapse: Pick::First,
                });
                let limit = Limit {
                    rounds: Some(pieces),
                    seconds: None,
                    rows: None,
                };
                let setup = Setup::new(*rules)
                    .with_script(script.collect())?
                    .with_limit(limit)?;
                return Ok(SearchResult::Built(Box::new(Construction {
                    setup,
                    landings,
                    is_shortest,
                })));
            }
            Some(_) => {}
            None => is_shortest = false,
        }
    }
    Ok(SearchResult::NotFound)
}
