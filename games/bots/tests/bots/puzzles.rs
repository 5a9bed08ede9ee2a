//! The solver against a brute force that plays the real game in every world at once.

use std::collections::BTreeSet;

use bots::puzzle::{Chance, Solver, Stopped};
use bots::tetris::{Hands, Performance, Reach, Situation};
use games::tetris::{
    Challenge, Deal, Falling, Goal, Handling, Input, Key, Options, Pick, Rules, ScriptedRound,
    Setup, Tetris, Version,
};
use games::{Ending, Game, Random, Seed};

pub(crate) fn puzzle(rules: Rules, board: &[impl AsRef<str>], deals: &str, goal: Goal) -> Setup {
    let deals = deals
        .split_whitespace()
        .map(|deal| deal.parse().unwrap())
        .collect();
    Setup::new(rules)
        .with_board(board)
        .unwrap()
        .with_challenge(Challenge { goal, deals })
        .unwrap()
}

pub(crate) fn rules(
    version: Version,
    (width, height): (u8, u8),
    change: impl FnOnce(&mut Options),
) -> Rules {
    let sized = |rules: &mut Options| {
        rules.width = width;
        rules.height = height;
        rules.speed = 0;
        change(rules);
    };
    Rules::preset(version, Handling::Standard)
        .with(sized)
        .unwrap()
}

/// The solver's answer. Any chance above 0 must come with key presses that solve the puzzle in the
/// real game.
pub(crate) fn chance(setup: &Setup) -> Chance {
    let mut solver = Solver::new(setup).unwrap();
    let chance = solver.best_chance(&mut |_| true).unwrap();
    let proof = solver
        .winning_line()
        .map(|line| Performance::of(&line.setup, Seed(0), &line.landings).unwrap());
    assert_eq!(
        proof.map(|it| it.game().ending()),
        (chance != Chance::NONE).then_some(Some(Ending::Solved))
    );
    chance
}

/// One game for each way that the collapses and ages can fall.
fn worlds(setup: &Setup) -> Vec<Tetris> {
    let mut draws = vec![(Vec::new(), Vec::new())];
    for dealt in setup.challenge().unwrap().rounds(setup.rules()) {
        let is_drawn = dealt.deal.is_superposition() && !dealt.is_partner;
        let ways = Pick::BOTH
            .into_iter()
            .flat_map(|pick| setup.rules().ages().map(move |age| (pick, age)));
        let ways: Vec<_> = ways.take(if is_drawn { usize::MAX } else { 1 }).collect();
        let longer = |(script, ages): &(Vec<_>, Vec<_>), &(collapse, age)| {
            (
                [
                    &script[..],
                    &[ScriptedRound {
                        deal: dealt.deal,
                        collapse,
                    }],
                ]
                .concat(),
                [&ages[..], &[age]].concat(),
            )
        };
        draws = draws
            .iter()
            .flat_map(|earlier| ways.iter().map(move |way| longer(earlier, way)))
            .collect();
    }
    let game = |(script, ages)| {
        setup
            .clone()
            .with_script(script)
            .unwrap()
            .with_ages(ages)
            .unwrap()
    };
    draws
        .into_iter()
        .map(|draws| Tetris::new(&game(draws), Seed(0)))
        .collect()
}

/// Where single keys, a soft drop of one row, and waits for a lock can take the piece.
fn landings(game: &Tetris) -> Vec<Falling> {
    let falling = |game: &Tetris| game.view().falling.map(|(falling, _)| falling);
    let mut games = vec![game.clone()];
    let mut seen = Vec::from_iter(falling(game));
    let mut landings = Vec::new();
    let rounds = game.outcome().rounds;
    let field = game.view().position.field().clone();
    for index in 0.. {
        let Some(from) = games.get(index).cloned() else {
            break;
        };
        let moves =
            [Key::Left, Key::Right, Key::Clockwise, Key::Anticlockwise].map(|key| (Some(key), 0));
        for (key, ticks) in moves
            .into_iter()
            .chain([(Some(Key::SoftDrop), 2), (None, 30)])
        {
            let mut game = from.clone();
            let events = &mut Vec::new();
            key.map(|key| game.apply(Input::press(key), events));
            game.advance_to(game.tick().plus(ticks), events);
            key.map(|key| game.apply(Input::release(key), events));
            if let Some(to) =
                falling(&game).filter(|to| game.outcome().rounds == rounds && !seen.contains(to))
            {
                seen.push(to);
                games.push(game);
            }
        }
    }
    for landing in seen.iter().map(|falling| falling.dropped(&field)) {
        if landings
            .iter()
            .all(|known: &Falling| known.placements() != landing.placements())
        {
            landings.push(landing);
        }
    }
    landings
}

/// The most of `games` that can be won by a player who must treat alike those that look alike.
fn wins(mut games: Vec<Tetris>) -> usize {
    let mut won = 0;
    while let Some(view) = games.first().map(Game::view) {
        let alike: Vec<_>;
        (alike, games) = games.into_iter().partition(|game| game.view() == view);
        let after = |landing| {
            alike
                .iter()
                .cloned()
                .map(|mut game| game.place(&landing).map(|_| game).unwrap())
                .collect()
        };
        won += match view.ending {
            Some(ending) => alike.len() * usize::from(ending == Ending::Solved),
            None => landings(&alike[0])
                .into_iter()
                .map(|landing| wins(after(landing)))
                .max()
                .unwrap(),
        };
    }
    won
}

/// A tight field with a ragged board. Some goals are what one game of random placements came to.
fn random_puzzle(number: u64) -> Setup {
    let mut random = Random::new(Seed(number), 0);
    let version = Version::ALL[number as usize % Version::ALL.len()];
    let width = if version == Version::Entangled { 6 } else { 4 };
    let height = 5 + random.below(2) as u8;
    let rules = rules(version, (width, height), |rules| {
        rules.cascade = random.below(4) == 0;
        if version == Version::FixedAge {
            rules.age = 1 + random.below(2) as u8;
            rules.random_age = random.below(4) > 0;
            rules.max_age = if rules.random_age { 3 } else { rules.max_age };
            rules.hidden_age = random.below(2) == 0;
        }
    });
    let mut row = || {
        let gap = random.below(width.into());
        (0..width.into())
            .map(|x| {
                if x == gap || random.below(3) == 0 {
                    '.'
                } else {
                    '#'
                }
            })
            .collect::<String>()
    };
    let board = [row(), row()];
    let quantum = ["S+Z", "L+J", "T+L", "Z+T", "J+S"];
    let mut piece = |may_superpose| {
        let from = if may_superpose && version != Version::Classical {
            quantum
        } else {
            ["I", "O", "T", "L", "S"]
        };
        from[random.below(5)]
    };
    let is_long = matches!(version, Version::Classical | Version::MaximalAge);
    let deals = [
        piece(true),
        piece(number % 4 != 1 && version != Version::EntangledSequential),
        piece(false),
    ];
    let deals = deals[..2 + usize::from(is_long)].join(" ");
    let goal = match random.below(4) {
        0 => Goal::Survive,
        1 => Goal::Rows(1 + random.below(2) as u32),
        _ => {
            let mut game = Tetris::new(&puzzle(rules, &board, &deals, Goal::Survive), Seed(number));
            while game.ending().is_none() {
                let lowest = landings(&game)
                    .into_iter()
                    .max_by_key(|it| it.placements()[0].y * 4 + random.below(8) as i32);
                game.place(&lowest.unwrap()).unwrap();
            }
            Goal::Reach(
                game.view().position.drawing()[1..]
                    .iter()
                    .map(|row| row.replace('?', "#"))
                    .collect(),
            )
        }
    };
    puzzle(rules, &board, &deals, goal)
}

#[test]
fn the_best_chance_is_that_of_a_brute_force() {
    let mut kinds = [0; 3];
    for setup in (0..90).map(random_puzzle) {
        let worlds = worlds(&setup);
        let expected = Chance::new(wins(worlds.clone()) as u128, worlds.len() as u128).unwrap();
        assert_eq!(chance(&setup), expected, "{setup:?}");
        kinds[usize::from(expected != Chance::NONE) + usize::from(expected == Chance::CERTAIN)] +=
            1;
    }
    assert!(
        kinds.iter().all(|&count| count >= 10),
        "no, by luck, yes: {kinds:?}"
    );
}

#[test]
fn a_hidden_age_is_not_known_and_a_shown_one_is() {
    for (board, deals, max_age) in [("#..#", "T+L T", 2), ("#.#.", "S+L O S", 3)] {
        let [shown, hidden] = [false, true].map(|hidden_age| {
            let rules = rules(Version::FixedAge, (4, 7), |rules| {
                rules.age = 1;
                rules.max_age = max_age;
                rules.random_age = true;
                rules.hidden_age = hidden_age;
            });
            let setup = puzzle(rules, &[board; 2], deals, Goal::Rows(2));
            assert_eq!(
                Some(chance(&setup)),
                Chance::new(wins(worlds(&setup)) as u128, worlds(&setup).len() as u128)
            );
            chance(&setup).approximately()
        });
        assert!(hidden < shown, "{deals}");
    }
}

#[test]
fn a_slide_and_a_turn_under_an_overhang_count() {
    let rules = rules(Version::Classical, (6, 8), |_| ());
    assert_eq!(
        chance(&puzzle(
            rules,
            &["##....", "....##", "....##"],
            "O O O O",
            Goal::Clear
        )),
        Chance::NONE
    );
    assert_eq!(
        chance(&puzzle(
            rules,
            &["##..##", "....##", "....##"],
            "O O",
            Goal::Rows(2)
        )),
        Chance::CERTAIN
    );
    let slot = ["##..##", "#...##", "##.###"];
    assert_eq!(
        chance(&puzzle(rules, &slot, "T", Goal::Rows(2))),
        Chance::CERTAIN
    );
    let unturned = rules.with(|rules| rules.rotation = false).unwrap();
    assert_eq!(
        chance(&puzzle(unturned, &slot, "T", Goal::Rows(2))),
        Chance::NONE
    );
}

#[test]
fn the_longest_puzzle_fits_the_stack_and_a_search_can_be_stopped() {
    let deals = vec![Deal::classical("O".parse().unwrap()); Challenge::MAX_DEALS];
    let long = Setup::new(rules(Version::Classical, (4, 6), |_| ())).with_challenge(Challenge {
        goal: Goal::Clear,
        deals,
    });
    let long = long.unwrap();
    assert_eq!(
        Solver::new(&long).unwrap().best_chance(&mut |_| false),
        Err(Stopped)
    );
    assert_eq!(chance(&long), Chance::CERTAIN);
}

#[test]
fn the_most_worlds_can_be_counted() {
    let rules = rules(Version::FixedAge, (4, 4), |rules| {
        (rules.age, rules.max_age, rules.random_age) = (1, 20, true)
    });
    let setup = puzzle(
        rules,
        &["#.#."; 2],
        &"S+Z ".repeat(Challenge::MAX_SUPERPOSITIONS),
        Goal::Survive,
    );
    assert_eq!(chance(&setup), Chance::NONE);
}

#[test]
fn the_search_finds_every_landing_that_keys_do_also_for_a_pair() {
    let cells = |landing: &Falling| -> Vec<Vec<_>> {
        let pieces = landing
            .placements()
            .iter()
            .flat_map(|at| at.deal.pieces().iter().map(|&piece| at.only(piece)));
        pieces.map(|piece| piece.cells().collect()).collect()
    };
    for seed in 0..30 {
        let mut random = Random::new(Seed(seed), 0);
        let size = [(6, 6), (8, 9), (10, 10)][seed as usize % 3];
        let mut game = Tetris::new(
            &Setup::new(rules(Version::Entangled, size, |_| ())),
            Seed(seed),
        );
        while let Some(situation) = Situation::of(&game.view()) {
            let by_keys = landings(&game);
            let found: BTreeSet<_> = Reach::search(&situation, Hands::THOROUGH)
                .landings(&situation)
                .map(|it| cells(&it))
                .collect();
            let missed: Vec<_> = by_keys
                .iter()
                .filter(|it| !found.contains(&cells(it)))
                .collect();
            assert!(
                missed.is_empty(),
                "{missed:?} on {:#?}",
                situation.position.drawing()
            );
            game.place(&by_keys[random.below(by_keys.len())]).unwrap();
        }
    }
}

#[test]
fn a_review_gives_the_brute_forces_chances_before_and_after_each_placement() {
    let share =
        |games: &[Tetris]| Chance::new(wins(games.to_vec()) as u128, games.len() as u128).unwrap();
    let mut mistakes = 0;
    let mut draws = 0;
    for (number, setup) in (0..48).map(|number| (number, random_puzzle(number))) {
        let mut game = Tetris::new(&setup, Seed(number));
        let mut alike = worlds(&setup);
        let mut random = Random::new(Seed(number), 1);
        let mut played = Vec::new();
        let mut expected = Vec::new();
        let looks = |game: &Tetris| {
            (
                game.ending().is_none().then(|| game.view().position),
                game.outcome(),
                game.ending(),
            )
        };
        alike.retain(|world| looks(world) == looks(&game));
        while game.ending().is_none() {
            let before = share(&alike);
            let landings = landings(&game);
            let landing = landings[random.below(landings.len())];
            played.push(game.place(&landing).unwrap());
            alike
                .iter_mut()
                .for_each(|world| drop(world.place(&landing).unwrap()));
            let placed = share(&alike);
            alike.retain(|world| looks(world) == looks(&game));
            expected.push((before, placed, share(&alike), before != placed));
        }
        let judged = Solver::new(&setup)
            .unwrap()
            .review(Seed(number), &played, &mut |_| true)
            .unwrap();
        let found: Vec<_> = judged
            .iter()
            .map(|it| (it.before, it.placed, it.after, it.better.is_some()))
            .collect();
        assert_eq!(found, expected, "{setup:?}");
        mistakes += judged.iter().filter(|it| it.better.is_some()).count();
        draws += judged.iter().filter(|it| it.placed != it.after).count();
    }
    assert!(
        mistakes >= 5 && draws >= 2,
        "{mistakes} mistakes, {draws} draws that mattered"
    );
}
