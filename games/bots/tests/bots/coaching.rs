//! Whether a good player would believe a review: whole games, and positions with a known answer.

use bots::tetris::review::{Decision, Explanation, Grade, Reason, Review, StackMeasures};
use bots::tetris::{Performance, Reach, Situation, Traits};
use games::tetris::Key::{Clockwise, HardDrop, Left, Right};
use games::tetris::{
    Deal, Falling, Field, Key, Pick, Piece, Position, Rules, Setup, Tetris, Version,
};
use games::{Game, Seed};

use crate::table::{Table, rules, scripted};

const WELL: i32 = 9;

/// How badly the nine columns beside the well are stacked. It shares no weight with the review.
fn untidiness(field: &Field) -> i32 {
    let columns = &field.columns()[..WELL as usize];
    let heights: Vec<_> = columns
        .iter()
        .map(|it| 64 - it.leading_zeros() as i32)
        .collect();
    let steps = heights.windows(2).map(|pair| (pair[0] - pair[1]).abs());
    let steps: i32 = steps.map(|step| step + 2 * (step - 2).max(0)).sum();
    1000 * StackMeasures::of(field).holes + steps + heights.iter().max().unwrap()
}

/// The tidiest way to place the first of `deals`, if the well is only ever filled for four rows.
fn stack(rules: &Rules, position: &Position, deals: &[Deal]) -> (i32, Option<Falling>) {
    let Some((&deal, later)) = deals.split_first() else {
        return (untidiness(position.field()), None);
    };
    let mut best = (i32::MAX / 2, None);
    let Some(falling) = Falling::spawn(rules, position.field(), deal) else {
        return best;
    };
    let situation = Situation {
        rules,
        position,
        falling,
        next: None,
        rows: 0,
    };
    Reach::straight_drops(&situation, |landing| {
        let mut after = position.clone();
        let resolution = after.end_round(rules, landing.placements(), |_| Pick::First);
        let is_four = resolution.cleared.len() == 4;
        if is_four || landing.placements()[0].cells().all(|(x, _)| x != WELL) {
            let now = untidiness(after.field()) - 500 * i32::from(is_four);
            let total = now + stack(rules, &after, later).0;
            if total < best.0 {
                best = (total, Some(landing));
            }
        }
    });
    best
}

/// A game with no hole and seven four-row clears.
fn clean_game(seed: u64) -> Review {
    let setup = Setup::new(rules(Version::Classical, |_| ()));
    let mut game = Tetris::new(&setup, Seed(seed));
    let mut landings = Vec::new();
    while game.outcome().rows < 28 {
        let view = game.view();
        let deals = [view.falling.unwrap().0.deal(), view.preview[0].deal];
        let landing = stack(&view.rules, &view.position, &deals).1.unwrap();
        game.place(&landing).unwrap();
        landings.push(landing);
    }
    let played = Performance::of(&setup, Seed(seed), &landings).unwrap();
    let inputs = played.inputs().iter().copied();
    let review = Review::of(&setup, Seed(seed), inputs, played.game().tick());
    assert!(review.rounds.iter().all(|round| round.stack.holes == 0));
    assert_eq!(review.rounds.iter().filter(|it| it.cleared == 4).count(), 7);
    review
}

/// A weak player's first game that dies in round 27 with a single row.
fn lost_game() -> Review {
    let setup = Setup::new(classical());
    let weak = Traits::TYPICAL.with_more_skill(-2.5);
    let mut games = (0..500).map(|seed| Table::new(&setup, seed).person_with(weak).clone());
    let is_it = |table: &Table| table.rounds.len() == 27 && table.game.outcome().rows == 1;
    games.find(is_it).unwrap().review()
}

#[test]
fn a_clean_game_has_no_very_costly_move_and_a_lost_one_is_far_less_accurate() {
    let lost = lost_game().summary().accuracy.unwrap();
    // The first seeds on which this way of stacking never has to make a hole.
    for seed in [17, 55, 57, 76, 77, 83, 86, 100] {
        let clean = clean_game(seed);
        let worst = clean.rounds.iter().map(|it| it.decision.grade()).max();
        assert!(worst < Some(Grade::VeryCostly), "seed {seed}");
        assert_eq!(clean.turning_point(), None);
        let accuracy = clean.summary().accuracy.unwrap();
        assert!(
            accuracy > 90.0 && accuracy > lost + 25.0,
            "{accuracy} against {lost}"
        );
    }
}

#[test]
fn a_lost_game_turns_well_before_its_end_and_its_last_moves_cost_little() {
    let review = lost_game();
    assert!(review.turning_point().unwrap().round <= 22);
    assert!(
        review.rounds[22..]
            .iter()
            .all(|it| !it.decision.is_mistake())
    );
    assert_eq!(review.chances().last(), Some(&0.0));
}

/// Of the first piece, placed by `keys` and a hard drop.
fn judge(rules: Rules, board: &[&str], deals: &str, keys: &[Key]) -> (Decision, Option<Reason>) {
    let mut table = Table::new(&scripted(rules, board, deals, Pick::First), 1);
    let round = table.taps(keys).taps(&[HardDrop]).review().rounds.remove(0);
    let explanation = Explanation::of(&round.situation(&rules).unwrap(), &round.decision);
    (round.decision, explanation.reason)
}

fn classical() -> Rules {
    rules(Version::Classical, |_| ())
}

#[test]
fn keeping_a_well_open_is_no_mistake_and_covering_it_is() {
    let board = ["######..#.", "#########.", "#########.", "#########."];
    let (kept, _) = judge(classical(), &board, "O I", &[Right; 2]);
    assert_eq!(kept.grade(), Grade::Best);
    let (covered, reason) = judge(classical(), &board, "O I", &[Right; 4]);
    assert_eq!(covered.grade(), Grade::VeryCostly);
    assert_eq!(reason, Some(Reason::CoversHoles(vec![WELL; 4])));
}

#[test]
fn an_overhang_is_excused_by_a_previewed_piece_that_slides_under_it() {
    // Upright at the left wall, a T leaves a free cell under its nose, which the tail of a J fills.
    let keys = [Clockwise, Left, Left, Left, Left];
    let [with_j, with_o] = ["T J", "T O"].map(|deals| judge(classical(), &[], deals, &keys).0.loss);
    assert!(with_j < with_o / 2.0, "{with_j} against {with_o}");
}

#[test]
fn a_superposition_that_needs_one_outcome_is_said_to() {
    let rules = rules(Version::MinimalAge, |_| ());
    // Lying down both fit the floor. Upright the L stands on its foot, and the T's nose is in the air.
    let (_, reason) = judge(rules, &[], "T+L O", &[Clockwise, Left, Left, Left, Left]);
    assert_eq!(reason, Some(Reason::OnlyFitsAs(Piece::L, vec![1])));
}

#[test]
fn advice_that_only_turns_a_superposition_over_names_the_piece_that_it_helps() {
    let rules = rules(Version::MinimalAge, |_| ());
    let mut table = Table::new(&Setup::new(rules), 22);
    for keys in [&[Left; 4][..], &[Right; 4], &[Clockwise; 2]] {
        table.falling();
        table.taps(keys).taps(&[HardDrop]);
    }
    let round = &table.review().rounds[2];
    let Decision { chosen, best, .. } = &round.decision;
    assert!(best != chosen && best[0].cells().eq(chosen[0].cells()));
    // An S is the same either way up, but the J lies on its hook.
    let explanation = Explanation::of(&round.situation(&rules).unwrap(), &round.decision);
    assert_eq!(
        explanation.reason,
        Some(Reason::CoversHolesAs(Piece::J, vec![3, 4]))
    );
}

#[test]
fn a_hole_that_either_piece_covers_is_blamed_on_neither() {
    let rules = rules(Version::MinimalAge, |_| ());
    let mut table = Table::new(&Setup::new(rules), 22);
    for keys in [&[Left; 4][..], &[Right; 4], &[Clockwise; 2], &[], &[]] {
        table.falling();
        table.taps(keys).taps(&[HardDrop]);
    }
    // A T and a J lie alike on the Z, with their right end in the air.
    let round = &table.review().rounds[4];
    let explanation = Explanation::of(&round.situation(&rules).unwrap(), &round.decision);
    assert_eq!(explanation.reason, Some(Reason::CoversHoles(vec![5])));
}

#[test]
fn the_same_hole_costs_less_when_the_game_is_lost_already() {
    let cost = |rubble: usize| {
        let rows = ["#.####.###", "###.####.#"]
            .into_iter()
            .cycle()
            .take(rubble);
        let board: Vec<_> = ["###..#####", "#########."]
            .into_iter()
            .chain(rows)
            .collect();
        let (decision, _) = judge(classical(), &board, "O O", &[]);
        assert!(decision.loss > 50.0, "{decision:?}");
        decision.cost
    };
    assert!(cost(13) < cost(2) / 3.0, "{} {}", cost(13), cost(2));
}

#[test]
fn the_advice_is_itself_judged_best() {
    for version in Version::ALL {
        let rules = rules(version, |_| ());
        let review = Table::new(&Setup::new(rules), 4).person().review();
        for round in &review.rounds {
            let tried = Decision::of(&round.situation(&rules).unwrap(), &round.decision.best);
            assert_eq!(tried.loss, 0.0, "{version}, round {}", round.round);
        }
    }
}
