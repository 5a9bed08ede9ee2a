//! Constructibility, against the thesis's constructions and a search with no pruning.

use std::collections::BTreeSet;

use bots::construct::{Board, SearchLimit, SearchResult, construct, rules};
use bots::tetris::{Hands, Performance, Reach, Situation};
use games::tetris::{Deal, Falling, Pick, Piece, Position, Rules, Setup};
use games::{Game, Seed};

/// The pieces of the game found, once keys have played it to exactly `board`, and whether it is the
/// shortest.
fn built(rules: &Rules, board: &Board, bound: SearchLimit) -> Option<(usize, bool)> {
    let SearchResult::Built(game) = construct(rules, board, bound, &|| false).unwrap() else {
        return None;
    };
    let drawing = Performance::of(&game.setup, Seed(0), &game.landings)
        .unwrap()
        .game()
        .view()
        .position
        .drawing();
    let rows: Vec<_> = drawing
        .into_iter()
        .skip_while(|row| row.chars().all(|cell| cell == '.'))
        .collect();
    assert_eq!(rows.join("/"), board.to_string());
    let is_dealt = |deal: Deal| {
        deal.is_superposition() || [Piece::I, Piece::O].contains(&deal.piece(Pick::First))
    };
    assert!(game.landings.iter().all(|landing| is_dealt(landing.deal())));
    Some((game.landings.len(), game.is_shortest))
}

#[test]
fn the_thesis_s_28_rows_take_no_more_pieces_than_there() {
    let rows: Vec<_> = Board::bottom_rows(7)
        .into_iter()
        .filter(|row| row.cells() <= 2)
        .collect();
    assert_eq!(rows.len(), 28);
    for row in rows {
        // One clear for a cell, but five for the middle one, and two for two cells.
        let pieces = if row.to_string() == "...#..." {
            9
        } else {
            2 * row.cells() as usize
        };
        assert_eq!(
            built(&rules(7, 2).unwrap(), &row, SearchLimit::USUAL),
            Some((pieces, true)),
            "{row}"
        );
    }
}

#[test]
fn an_l_on_a_j_takes_nine_pieces_as_in_the_thesis() {
    let rules = rules(7, 2).unwrap();
    let board = Board::parse("..#..../###..../#....../###....", 7).unwrap();
    assert!(Board::l_on_j(&rules).contains(&board));
    assert_eq!(built(&rules, &board, SearchLimit::USUAL), Some((9, true)));
}

#[test]
fn a_search_ends_at_its_bound_or_when_cancelled() {
    let rules = rules(7, 2).unwrap();
    let row = Board::parse("...#...", 7).unwrap();
    let answer = |bound, is_cancelled| construct(&rules, &row, bound, &|| is_cancelled).unwrap();
    assert!(matches!(
        answer(
            SearchLimit {
                pieces: 8,
                beam: 1024
            },
            false
        ),
        SearchResult::NotFound
    ));
    assert!(matches!(
        answer(SearchLimit::USUAL, true),
        SearchResult::NotFound
    ));
}

#[test]
fn a_game_that_may_not_be_the_shortest_says_so() {
    let rules = rules(5, 2).unwrap();
    let narrow = SearchLimit {
        pieces: 16,
        beam: 2,
    };
    let mut longer = 0;
    for row in Board::bottom_rows(5) {
        let Some((pieces, is_shortest)) = built(&rules, &row, narrow) else {
            continue;
        };
        let fewest = built(&rules, &row, SearchLimit::USUAL).unwrap().0;
        assert!(pieces == fewest || !is_shortest, "{row}");
        longer += usize::from(pieces > fewest);
    }
    assert!(longer > 0);
}

/// Adds every board that up to `pieces` more pieces leave.
fn every_board(rules: &Rules, position: &Position, pieces: u32, found: &mut BTreeSet<Board>) {
    found.extend(Board::of(position));
    let pairs = Piece::QUANTUM
        .into_iter()
        .flat_map(|first| Piece::QUANTUM.map(|second| Deal::new(first, second)));
    let pairs = pairs.filter(|deal| deal.is_superposition() && pieces >= rules.age.into());
    for deal in pairs
        .chain([Piece::I, Piece::O].map(Deal::classical))
        .filter(|_| pieces > 0)
    {
        let falling = Falling::spawn(rules, position.field(), deal).unwrap();
        let situation = Situation {
            rules,
            position,
            falling,
            next: None,
            rows: 0,
        };
        for landing in Reach::search(&situation, Hands::THOROUGH).landings(&situation) {
            let mut next = position.clone();
            next.end_round(rules, landing.placements(), |_| Pick::First);
            every_board(rules, &next, pieces - 1, found);
        }
    }
}

#[test]
fn pruning_loses_no_board_of_a_short_game() {
    for (width, age, pieces) in [(5, 1, 2), (6, 2, 2), (5, 3, 3)] {
        let rules = rules(width, age).unwrap();
        let mut found = BTreeSet::new();
        every_board(&rules, &Setup::new(rules).start(), pieces, &mut found);
        let low = found
            .iter()
            .filter(|board| board.cells() > 0 && board.to_string().matches('/').count() < 3);
        for board in Board::bottom_rows(width).iter().chain(low.step_by(7)) {
            let is_built = built(
                &rules,
                board,
                SearchLimit {
                    pieces,
                    beam: 100_000,
                },
            )
            .is_some();
            assert_eq!(is_built, found.contains(board), "{board} at age {age}");
        }
    }
}
