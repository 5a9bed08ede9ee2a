//! The search for placements, against keys pressed in the real game.

use bots::tetris::{Hands, Reach, RouteStep, Situation};
use games::tetris::{Falling, Handling, Key, Options, Pick, Placement, Rules, Setup, Version};
use games::{Game, Random};

use crate::table::{Table, rules, scripted};

fn landings(table: &Table, hands: Hands) -> Vec<(Falling, Vec<RouteStep>)> {
    let view = table.game.view();
    let situation = Situation::of(&view).unwrap();
    let reach = Reach::search(&situation, hands);
    reach
        .landings(&situation)
        .map(|at| (at, reach.route_to(at.placements()).unwrap()))
        .collect()
}

fn follow(table: &mut Table, (landing, route): &(Falling, Vec<RouteStep>), hands: Hands) {
    table.follow(route, hands);
    assert_eq!(
        table.rounds.last().unwrap().placed,
        landing.placements(),
        "{:?} {route:?}",
        table.setup.rules()
    );
}

/// The route to the placement that takes `cell`, checked in the game.
fn route_into(setup: &Setup, hands: Hands, cell: (i32, i32)) -> Option<Vec<RouteStep>> {
    let mut table = Table::new(setup, 1);
    let takes = |at: &Falling| {
        at.placements()
            .iter()
            .flat_map(Placement::cells)
            .any(|taken| taken == cell)
    };
    let found = landings(&table, hands)
        .into_iter()
        .find(|(at, _)| takes(at))?;
    follow(&mut table, &found, hands);
    Some(found.1)
}

#[test]
fn every_route_leads_to_its_placement_in_the_real_game() {
    let mut slides = 0;
    for (version, handling) in Version::STUDY
        .into_iter()
        .flat_map(|version| Handling::ALL.map(|h| (version, h)))
    {
        for (speed, hands) in [
            (100, Hands::PERSON),
            (0, Hands::BOT),
            (400, Hands::BOT),
            (1000, Hands::PERSON),
        ] {
            let rules = Rules::preset(version, handling)
                .with(|rules| (rules.speed, rules.height) = (speed, 12));
            let mut table = Table::new(&Setup::new(rules.unwrap()), speed.into());
            let mut random = Random::new(table.seed, 0);
            while table.falling().is_some() {
                let landings = landings(&table, hands);
                landings
                    .iter()
                    .for_each(|landing| follow(&mut table.clone(), landing, hands));
                slides += landings
                    .iter()
                    .flat_map(|(_, route)| route)
                    .filter(|s| matches!(s, RouteStep::WaitFor(_)))
                    .count();
                follow(&mut table, &landings[random.below(landings.len())], hands);
            }
        }
    }
    assert!(slides > 1000, "{slides}");
}

#[test]
fn random_keys_find_no_other_placement_for_one_piece_and_seldom_for_a_pair() {
    let mut pairs = 0;
    let mut missed = 0;
    for (version, handling) in Version::STUDY
        .into_iter()
        .flat_map(|version| Handling::ALL.map(|h| (version, h)))
    {
        let setup = Setup::new(Rules::preset(version, handling));
        for seed in 0..20 {
            let mut position = setup.start();
            for end in &Table::new(&setup, seed).mash().rounds {
                let falling =
                    Falling::spawn(setup.rules(), position.field(), end.placed[0].deal).unwrap();
                let situation = Situation {
                    rules: setup.rules(),
                    position: &position,
                    falling,
                    next: None,
                    rows: 0,
                };
                let reach = Reach::search(&situation, Hands::BOT);
                let is_found = reach.route_to(&end.placed).is_some();
                assert!(
                    is_found || end.placed.len() == 2,
                    "{:?} {:#?}",
                    end.placed,
                    position.drawing()
                );
                pairs += end.placed.len() - 1;
                missed += usize::from(!is_found);

                let quick = Reach::for_bot(&situation);
                assert_eq!(quick.len(), reach.landings(&situation).count());
                assert!(
                    quick
                        .iter()
                        .all(|landing| reach.route_to(landing.placements()).is_some())
                );
                position = end.position.clone();
            }
        }
    }
    assert!(pairs > 100 && missed * 20 < pairs, "{missed} of {pairs}");
}

#[test]
fn an_empty_field_has_each_set_of_cells_once() {
    // Half a turn leaves both S and Z as they were, but for a shift.
    for (deal, places) in [
        ("O", 9),
        ("I", 7 + 10),
        ("T", 2 * (8 + 9)),
        ("S+Z", 8 + 9),
        ("L+J", 2 * (8 + 9)),
    ] {
        let setup = scripted(rules(Version::MinimalAge, |_| ()), &[], deal, Pick::First);
        assert_eq!(
            landings(&Table::new(&setup, 1), Hands::PERSON).len(),
            places,
            "{deal}"
        );
    }
}

#[test]
fn a_slide_under_an_overhang_needs_time_before_the_lock() {
    let board = ["##........", "..........", ".........."];
    let slides = |handling, speed, hands| {
        let rules = Rules::preset(Version::Classical, handling)
            .with(|rules| rules.speed = speed)
            .unwrap();
        route_into(&scripted(rules, &board, "O", Pick::First), hands, (0, 19)).is_some()
    };
    assert!(slides(Handling::Thesis, 100, Hands::PERSON));
    // At 4 ticks a row, only a lock delay leaves a person time for it.
    assert!(
        slides(Handling::Thesis, 1000, Hands::BOT)
            && slides(Handling::Standard, 1000, Hands::PERSON)
    );
    assert!(!slides(Handling::Thesis, 1000, Hands::PERSON));
}

#[test]
fn a_kick_reaches_what_no_shift_does() {
    // Upright at the foot of the shaft, the I can lie down only by a kick of two columns.
    let board = [
        "####.#####",
        "####.#####",
        "#....#####",
        "####.#####",
        "####.#####",
    ];
    let reaches = |change: fn(&mut Options)| {
        route_into(
            &scripted(rules(Version::Classical, change), &board, "I", Pick::First),
            Hands::PERSON,
            (1, 17),
        )
    };
    assert_eq!(
        reaches(|_| ()).unwrap().last(),
        Some(&RouteStep::Tap(Key::Clockwise))
    );
    assert_eq!(reaches(|rules| rules.kicks = false), None);
}

#[test]
fn a_pair_is_mirrored_until_one_copy_has_locked() {
    for handling in Handling::ALL {
        let is_mirrored = |board: &[&str]| -> Vec<bool> {
            let setup = scripted(
                Rules::preset(Version::Entangled, handling),
                board,
                "L+J",
                Pick::First,
            );
            let pairs = landings(&Table::new(&setup, 1), Hands::BOT);
            pairs
                .iter()
                .map(|(at, _)| at.placements()[0].x + at.placements()[1].x == 9)
                .collect()
        };
        assert_eq!(is_mirrored(&[]), [true; 2 * (3 + 4)]);
        // The left copy locks on the step, and the right can then take any of its places.
        assert_eq!(is_mirrored(&["#####....."; 6]).len(), 14 * 14);
    }
}
