use bots::tetris::{SimulatedPlayer, Traits};
use games::tetris::{Handling, Options, Rules, Setup, Tetris, Version};
use games::{Ending, Game, Random, Seed, Tick};

/// A whole game, which must top out within an hour with no key refused.
fn play(rules: Rules, person: u64, skill_shift: f64) -> Tetris {
    let game = play_for(3600, rules, person, skill_shift);
    assert_eq!(game.ending(), Some(Ending::ToppedOut), "{rules:?}");
    game
}

fn play_for(seconds: u32, rules: Rules, person: u64, skill_shift: f64) -> Tetris {
    let traits = Traits::draw(&mut Random::new(Seed(person), 0), skill_shift);
    let mut game = Tetris::new(&Setup::new(rules), Seed(person));
    let mut person = SimulatedPlayer::new(traits, Seed(person));
    while game.ending().is_none() && game.tick().0 < seconds * Tick::PER_SECOND {
        let action = person.next(&game.view());
        assert!(action.input.is_some() || action.wait > 0);
        if let Some(input) = action.input {
            game.apply(input, &mut Vec::new()).unwrap();
        }
        game.advance_to(game.tick().plus(action.wait), &mut Vec::new());
    }
    game
}

fn group(rules: Rules, skill_shift: f64) -> Vec<Tetris> {
    // Classical games differ so much that it takes more of them to place their median.
    let people = if rules.version == Version::Classical {
        401
    } else {
        41
    };
    (0..people)
        .map(|person| play(rules, person, skill_shift))
        .collect()
}

fn median_score(games: &[Tetris]) -> u32 {
    let mut scores: Vec<_> = games.iter().map(|game| game.outcome().score).collect();
    scores.sort_unstable();
    scores[scores.len() / 2]
}

fn seconds_a_round(games: &[Tetris]) -> f64 {
    let pace = |game: &Tetris| f64::from(game.tick().0) / f64::from(game.outcome().rounds);
    games.iter().map(pace).sum::<f64>() / games.len() as f64 / f64::from(Tick::PER_SECOND)
}

#[test]
fn the_same_seed_gives_the_same_game() {
    for rules in Version::STUDY.map(|version| Rules::preset(version, Handling::Standard)) {
        assert_eq!(play(rules, 1, 0.0).view(), play(rules, 1, 0.0).view());
        assert_ne!(
            play(rules, 1, 0.0).checksum(),
            play(rules, 2, 0.0).checksum()
        );
    }
}

#[test]
fn thesis_handling_gives_scores_near_those_of_the_thesis() {
    // Around its medians of 1600, 600, 300 and at most 200.
    for (version, range) in
        Version::STUDY
            .into_iter()
            .zip([1200..=2100, 400..=800, 200..=400, 0..=200])
    {
        let games = group(Rules::preset(version, Handling::Thesis), 0.0);
        assert!(
            range.contains(&median_score(&games)),
            "{version}: {}",
            median_score(&games)
        );
        assert!(
            (3.0..4.0).contains(&seconds_a_round(&games)),
            "{version}: {}",
            seconds_a_round(&games)
        );
    }
}

#[test]
fn standard_handling_keeps_the_order_and_a_human_scale() {
    let groups =
        Version::STUDY.map(|version| group(Rules::preset(version, Handling::Standard), 0.0));
    let medians = groups.each_ref().map(|games| median_score(games));
    assert!(
        medians.is_sorted_by(|a, b| a > b) && (1200..4000).contains(&medians[0]),
        "{medians:?}"
    );
    for games in &groups {
        assert!(
            (3.0..4.0).contains(&seconds_a_round(games)),
            "{}",
            seconds_a_round(games)
        );
    }
}

#[test]
fn classical_games_differ_in_length_as_real_first_games_do() {
    // Real ones had a standard deviation of 0.61: see docs/simulation.md.
    // The `standard` template stops a game after ten minutes.
    for (handling, limit) in [(Handling::Thesis, 3600), (Handling::Standard, 600)] {
        let rules = Rules::preset(Version::Classical, handling);
        let games: Vec<_> = (0..401)
            .map(|person| play_for(limit, rules, person, 0.0))
            .collect();
        let logs = games
            .iter()
            .map(|game| f64::from(game.outcome().rounds).ln());
        let mean = logs.clone().sum::<f64>() / games.len() as f64;
        let squares: f64 = logs.map(|log| (log - mean).powi(2)).sum();
        let spread = (squares / (games.len() - 1) as f64).sqrt();
        assert!((0.45..0.65).contains(&spread), "{handling:?}: {spread}");
        let at_limit = games.iter().filter(|game| game.ending().is_none()).count();
        assert!(
            handling == Handling::Thesis || at_limit * 20 >= games.len(),
            "{at_limit}"
        );
    }
}

#[test]
fn more_skill_scores_more() {
    let rules = Rules::preset(Version::MinimalAge, Handling::Thesis);
    let medians = [-3.0, 0.0, 3.0].map(|shift| median_score(&group(rules, shift)));
    assert!(medians.is_sorted_by(|a, b| a < b), "{medians:?}");
}

#[test]
fn every_game_ends_whatever_the_rules_and_the_skill() {
    let changes: [fn(&mut Options); 6] = [
        |rules| rules.speed = 0,
        |rules| rules.speed = 1000,
        |rules| (rules.width, rules.height) = (6, 4),
        |rules| (rules.speed, rules.hard_drop) = (0, false),
        |rules| (rules.repeat_delay, rules.repeat_interval) = (1, 1),
        |rules| (rules.width, rules.age) = (32, 20),
    ];
    for (version, handling) in Version::STUDY
        .into_iter()
        .flat_map(|version| Handling::ALL.map(|h| (version, h)))
    {
        for (change, shift) in changes
            .into_iter()
            .zip([f64::INFINITY, f64::NAN, -1e9].into_iter().cycle())
        {
            assert!(
                play(
                    Rules::preset(version, handling).with(change).unwrap(),
                    3,
                    shift
                )
                .outcome()
                .rounds
                    > 0
            );
        }
    }
}
