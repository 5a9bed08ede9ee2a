//! Qubit Tug-of-War against the gates' matrices and the course's figures.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use games::tug_of_war::{Card, Deck, Move, Odds, Options, Qubit, Rules, TugOfWar, View};
use games::turns::{Seat, TurnBased};
use games::{Random, Seed};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

type Matrix = [[f64; 2]; 2];

fn rules(change: impl FnOnce(&mut Options)) -> Rules {
    let mut options = Options::default();
    change(&mut options);
    options.try_into().expect("the options are valid")
}

fn amplitudes(qubit: Qubit) -> [f64; 2] {
    let angle = PI * f64::from(qubit.angle()) / f64::from(qubit.half_turn());
    [angle.cos(), angle.sin()]
}

fn times(matrix: Matrix, [a, b]: [f64; 2]) -> [f64; 2] {
    matrix.map(|[left, right]| left * a + right * b)
}

fn gate(card: Card) -> Matrix {
    match card {
        Card::X => [[0.0, 1.0], [1.0, 0.0]],
        Card::Z => [[1.0, 0.0], [0.0, -1.0]],
        Card::H => [
            [FRAC_1_SQRT_2, FRAC_1_SQRT_2],
            [FRAC_1_SQRT_2, -FRAC_1_SQRT_2],
        ],
        Card::Measure | Card::Reverse => [[1.0, 0.0], [0.0, 1.0]],
    }
}

fn rotation(t: f64) -> Matrix {
    [
        [(t / 2.0).cos(), -(t / 2.0).sin()],
        [(t / 2.0).sin(), (t / 2.0).cos()],
    ]
}

fn is_close(a: [f64; 2], b: [f64; 2]) -> bool {
    (a[0] - b[0]).hypot(a[1] - b[1]) < 1e-9
}

/// Plays to the end, and shows `choose` the view of the team to move.
fn played(rules: &Rules, seed: u64, mut choose: impl FnMut(&View) -> Move) -> TugOfWar {
    let mut game = TugOfWar::new(rules, Seed(seed));
    while let Some(team) = game.to_move() {
        game.play(choose(&game.view(Some(team))))
            .expect("the move is legal");
    }
    game
}

fn any_card(view: &View) -> Move {
    view.holding()
        .hand
        .cards()
        .next()
        .map_or(Move::Pass, Move::Play)
}

/// Whether `count` of `trials` is within four standard errors of `chance`.
fn is_about(count: usize, trials: usize, chance: f64) -> bool {
    let trials = trials as f64;
    (count as f64 - trials * chance).abs() < 4.0 * (trials * chance * (1.0 - chance)).sqrt()
}

#[test]
fn the_usual_game_counts_in_hundredths_of_pi() {
    let start = Qubit::new(&Rules::default());
    assert_eq!((start.angle(), start.half_turn()), (25, 100));
    for k in 0..200 {
        let qubit = start.at(k as u16);
        let wrapped = |angle: i32| Some(angle.rem_euclid(200) as u16);
        assert_eq!(qubit.after(Card::X).map(Qubit::angle), wrapped(50 - k));
        assert_eq!(qubit.after(Card::Z).map(Qubit::angle), wrapped(-k));
        assert_eq!(qubit.after(Card::H).map(Qubit::angle), wrapped(25 - k));
        assert_eq!(Some(qubit.turned(1).angle()), wrapped(k + 1));
        assert_eq!(
            qubit
                .after(Card::Reverse)
                .map(|back| back.turned(3).angle()),
            wrapped(k - 3)
        );
    }
    for (period, unit) in [(1, 4), (6, 12), (7, 28), (8, 8), (359, 1436)] {
        assert_eq!(
            Qubit::new(&rules(|it| it.period = period)).half_turn(),
            unit
        );
    }
}

#[test]
fn the_odds_are_the_squared_amplitudes() {
    for period in [1, 2, 3, 7, 12, 100, 359, 360] {
        let start = Qubit::new(&rules(|it| it.period = period));
        for qubit in (0..2 * start.half_turn()).map(|angle| start.at(angle)) {
            for (team, amplitude) in Seat::BOTH.into_iter().zip(amplitudes(qubit)) {
                let odds = qubit.odds(team).parts() as f64 / Odds::CERTAIN.parts() as f64;
                assert!((odds - amplitude * amplitude).abs() < 4e-15, "{qubit:?}");
            }
            assert_eq!(
                qubit.after(Card::X).map(|it| it.odds(Seat::First)),
                Some(qubit.odds(Seat::Second))
            );
        }
    }
    let twelfths = Qubit::new(&rules(|it| it.period = 12));
    for (angle, quarters) in [(0, 4), (2, 3), (3, 2), (4, 1), (6, 0)] {
        assert_eq!(twelfths.at(angle).odds(Seat::First).parts(), quarters << 46);
    }
    let percent = |angle| {
        Qubit::new(&Rules::default())
            .at(angle)
            .odds(Seat::First)
            .percent()
    };
    assert_eq!([0, 1, 10, 25, 49, 50].map(percent), [100, 99, 90, 50, 1, 0]);
}

#[test]
fn cards_are_dealt_as_often_as_the_course_says() {
    let unlimited = rules(|it| (it.rounds, it.budget) = (1000, 1000));
    let mut counts = [0; 5];
    for seed in 0..10 {
        let turns = played(&unlimited, seed, any_card).view(None).turns;
        turns
            .iter()
            .filter_map(|turn| turn.played.card())
            .for_each(|card| counts[card as usize] += 1);
    }
    let dealt = counts.iter().sum();
    assert!(is_about(dealt, 10 * 2 * 999, 0.2), "{dealt}");
    for (count, share) in counts.into_iter().zip([0.05, 0.25, 0.25, 0.25, 0.2]) {
        assert!(is_about(count, dealt, share), "{counts:?}");
    }
}

#[test]
fn dealing_stops_at_a_full_hand_and_at_the_budget() {
    let always = rules(|it| it.deal_percent = 100);
    assert_eq!(TugOfWar::new(&always, Seed(1)).moves(), [Move::Pass]);
    let held = |game: TugOfWar| {
        game.view(None)
            .holdings
            .map(|it| it.map(|it| (it.hand.size(), it.dealt)))
    };
    assert_eq!(held(played(&always, 1, |_| Move::Pass)), [Some((5, 5)); 2]);
    assert_eq!(held(played(&always, 1, any_card)), [Some((0, 20)); 2]);
}

#[test]
fn measurements_follow_the_odds() {
    // One turn by π/12 takes |+> to π/3, where |0> has cos²(π/3) = 1/4.
    let one_round = rules(|it| (it.rounds, it.period) = (1, 12));
    let wins = (0..2000)
        .filter(|&seed| played(&one_round, seed, |_| Move::Pass).half_points() == [2, 0])
        .count();
    assert!(is_about(wins, 2000, 0.25), "{wins}");

    let deck = Deck {
        measure: 1,
        x: 0,
        z: 0,
        h: 0,
        reverse: 0,
    };
    let measuring =
        rules(|it| (it.rounds, it.period, it.deal_percent, it.deck) = (2, 12, 100, deck));
    let results = (0..2000).map(|seed| played(&measuring, seed, any_card).view(None).turns);
    let zeros = results.filter(|turns| {
        assert_eq!(
            turns[3].measured, turns[2].measured,
            "measuring again changes nothing"
        );
        turns[2].measured == Some(Seat::First)
    });
    assert!(is_about(zeros.count(), 2000, 0.25));
}

#[test]
fn a_team_sees_the_same_whatever_the_other_holds_and_whatever_is_to_come() {
    let always = rules(|it| it.deal_percent = 100);
    let games: Vec<_> = (0..30)
        .map(|seed| TugOfWar::new(&always, Seed(seed)))
        .collect();
    let after_a_round = |mut game: TugOfWar| {
        assert_eq!(
            [(); 2].map(|()| game.play(Move::Pass)),
            [Ok(String::new()), Ok(String::new())]
        );
        game
    };
    let games: Vec<_> = games.into_iter().map(after_a_round).collect();
    for team in Seat::BOTH {
        let holding = |game: &TugOfWar, team: Seat| game.view(None).holdings[team.index()];
        let alike: Vec<_> = games
            .iter()
            .filter(|game| holding(game, team) == holding(&games[0], team))
            .collect();
        assert!(
            alike
                .iter()
                .any(|game| holding(game, team.other()) != holding(&games[0], team.other()))
        );
        assert!(
            alike
                .iter()
                .all(|game| game.view(Some(team)) == games[0].view(Some(team)))
        );
    }
}

#[test]
fn settings_are_filled_in_and_checked() {
    let read = |value| serde_json::from_value::<Rules>(value).map_err(|error| error.to_string());
    assert_eq!(
        read(json!({"rounds": 7, "deck": {"x": 0}})),
        Ok(rules(|it| (it.rounds, it.deck.x) = (7, 0)))
    );
    assert_eq!(read(json!(Rules::default())), Ok(Rules::default()));
    for (value, problem) in [
        (json!({"rounds": 0}), "`rounds` is 0"),
        (json!({"period": 361}), "`period` is 361"),
        (json!({"hand_size": 9}), "`hand_size` is 9"),
        (json!({"budget": 1001}), "`budget` is 1001"),
        (json!({"deal_percent": 101}), "`deal_percent` is 101"),
        (json!({"deck": {"h": 1001}}), "`h` is 1001"),
        (
            json!({"deck": {"measure": 0, "x": 0, "z": 0, "h": 0, "reverse": 0}}),
            "`deck` needs a card",
        ),
        (json!({"deck": {"y": 1}}), "unknown field `y`"),
    ] {
        assert!(
            read(value).is_err_and(|error| error.contains(problem)),
            "{problem}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(8),
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_play_follows_the_matrices(
        seed: u64, rounds in 1..120_u16, period in 1..=360_u16,
        hand_size in 1..=8_u16, budget in 0..60_u16,
        deal_percent in 0..=100_u16,
    ) {
        let rules = rules(|it| {
            *it = Options { rounds, period, hand_size, budget, deal_percent, ..*it };
        });
        let mut game = TugOfWar::new(&rules, Seed(seed));
        let mut random = Random::new(Seed(seed), 99);
        let mut state = [FRAC_1_SQRT_2; 2];
        let mut t = 2.0 * PI / f64::from(period);
        let mut spent = [0; 2];
        for team in Seat::BOTH.repeat(rounds.into()) {
            prop_assert_eq!((game.to_move(), game.half_points()), (Some(team), [0, 0]));
            let moves = game.moves();
            let before = game.view(None);
            for lacking in Move::ALL.into_iter().filter(|it| !moves.contains(it)) {
                prop_assert!(game.play(lacking).is_err() && game.view(None) == before);
            }
            let holding = before.holding();
            prop_assert!(holding.hand.size() <= hand_size.into() && holding.dealt <= budget);
            prop_assert_eq!(holding.hand.size() + spent[team.index()], usize::from(holding.dealt));

            let chosen = moves[random.below(moves.len())];
            prop_assert_eq!(Move::try_from(u32::from(chosen)), Ok(chosen));
            game.play(chosen).expect("the move is legal");
            let view = game.view(Some(team));
            if let Move::Play(card) = chosen {
                spent[team.index()] += 1;
                state = times(gate(card), state);
                t = if card == Card::Reverse { -t } else { t };
            }
            let measured = view.turns.last().and_then(|turn| turn.measured);
            prop_assert_eq!(measured.is_some(), chosen == Move::Play(Card::Measure));
            if let Some(result) = measured {
                prop_assert!(state[result.index()].abs() > 1e-6);
                state = Seat::BOTH.map(|team| f64::from(team == result));
            }
            if team == Seat::Second {
                state = times(rotation(t), state);
            }
            prop_assert!(is_close(amplitudes(view.qubit), state));
        }
        prop_assert!(game.to_move().is_none() && game.moves().is_empty());
        prop_assert!(game.play(Move::Pass).is_err());
        prop_assert_eq!(game.half_points().iter().sum::<u32>(), 2);
        let turns = game.view(None).turns;
        let again = played(&rules, seed, |view| turns[view.turns.len()].played);
        prop_assert_eq!(again.checksum(), game.checksum());
    }
}
