//! The three opponents of Qubit Tug-of-War.

use bots::Opponent;
use games::tug_of_war::{Card, Deck, Move, Options, Rules, TugOfWar, View};
use games::turns::{Seat, TurnBased};
use games::{Random, Seed};

const RANDOM: usize = 0;
const WEIRD: usize = 1;
const STRONG: usize = 2;

/// Plays a game, shows `watch` each move with the view that led to it, and returns the winner.
fn play(
    options: Options,
    levels: [usize; 2],
    seed: u64,
    mut watch: impl FnMut(Seat, &View, Move),
) -> Option<Seat> {
    let rules = Rules::try_from(options).expect("the options are valid");
    let mut game = TugOfWar::new(&rules, Seed(seed));
    let mut random = Random::new(Seed(seed), 99);
    while let Some(team) = game.to_move() {
        let view = game.view(Some(team));
        let chosen = TugOfWar::choose(levels[team.index()], &view, &mut random);
        watch(team, &view, chosen);
        drop(view);
        game.play(chosen).expect("the move is legal");
    }
    game.view(None).winner
}

#[test]
fn random_plays_on_a_fifth_of_its_turns_with_a_card() {
    let mut turns = 0.0;
    let mut plays = 0.0_f64;
    for seed in 0..100 {
        play(Options::default(), [RANDOM; 2], seed, |_, view, chosen| {
            turns += f64::from(view.holding().hand.size() > 0);
            plays += f64::from(chosen != Move::Pass);
        });
    }
    assert!((plays / turns - 0.2).abs() < 0.015, "{plays} of {turns}");
}

#[test]
fn weird_plays_its_one_card_whenever_it_can() {
    for seed in 0..20 {
        play(
            Options::default(),
            [WEIRD; 2],
            seed,
            |team, view, chosen| {
                let card = [Card::X, Card::Measure][team.index()];
                assert_eq!(
                    chosen.card(),
                    Some(card).filter(|&card| view.holding().hand.count(card) > 0)
                );
            },
        );
    }
}

#[test]
fn strong_beats_random_nine_times_in_ten() {
    let wins = |levels, team| {
        (0..400)
            .filter(|&seed| play(Options::default(), levels, seed, |_, _, _| ()) == Some(team))
            .count()
    };
    let wins = [
        wins([STRONG, RANDOM], Seat::First),
        wins([RANDOM, STRONG], Seat::Second),
    ];
    assert!(wins[0] + wins[1] > 720, "{wins:?}");
}

#[test]
fn strong_takes_a_certain_win() {
    // A period of 2 turns the state by π/2, so a measured state stays certain, and the last X
    // decides.
    let deck = Deck {
        measure: 1,
        x: 1,
        z: 0,
        h: 0,
        reverse: 0,
    };
    let options = Options {
        rounds: 20,
        period: 2,
        deal_percent: 100,
        deck,
        ..Options::default()
    };
    assert!(
        (0..30)
            .all(|seed| play(options, [RANDOM, STRONG], seed, |_, _, _| ()) == Some(Seat::Second))
    );
}

#[test]
fn strong_plays_legally_at_the_limits_of_the_settings() {
    for (rounds, period, hand_size, budget) in [(1, 1, 1, 0), (12, 3, 8, 1000), (200, 359, 1, 1000)]
    {
        let options = Options {
            rounds,
            period,
            hand_size,
            budget,
            deal_percent: 100,
            ..Options::default()
        };
        assert!(play(options, [STRONG; 2], 1, |_, _, _| ()).is_some());
    }
}
