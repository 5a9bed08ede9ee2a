//! Bots, searches, simulated people and reviews, over random valid rules.

use bots::tetris::review::{Explanation, Review};
use bots::tetris::twin::{Choice, Twin};
use bots::tetris::{Bot, Evaluator, Habits, Hands, Policy, Reach, Situation, Strategies, Weights};
use games::tetris::{Falling, Limit, Rules, Setup, Version};
use games::{Game, Random, Seed};

use crate::random_rules::random_rules;
use crate::table::{Table, rules};

/// The versions take turns.
fn any_rules(case: u64) -> Rules {
    let mut random = Random::new(Seed(case), 0);
    let rules = random_rules(
        &mut random,
        Version::ALL[case as usize % Version::ALL.len()],
    );
    rules
        .with(|it| it.speed = [0, 100, 100, 600][random.below(4)])
        .unwrap()
}

fn short(rules: Rules, rounds: u32) -> Setup {
    Setup::new(rules)
        .with_limit(Limit {
            rounds: Some(rounds),
            seconds: None,
            rows: None,
        })
        .unwrap()
}

#[test]
fn an_appraisal_gives_exactly_the_value_of_playing_the_round_out() {
    let tall = [Version::Classical, Version::Entangled]
        .map(|it| rules(it, |it| (it.width, it.height) = (32, 64)));
    let mut evaluator = Evaluator::new(Weights::BCTS);
    let mut plain = Evaluator::new(Weights::BCTS);
    let mut clears = 0;
    for (case, rules) in (0..).zip((0..72).map(any_rules).chain(tall)) {
        let mut table = Table::new(&short(rules, 20), case);
        let mut bots = [Policy::Bcts, Policy::Bcts, Policy::Random]
            .map(|it| Bot::new(it, rules.version, Seed(case)));
        while let view = table.game.view()
            && let Some(situation) = Situation::of(&view)
        {
            let mut appraisal = evaluator.appraise(&situation);
            let landings = Reach::for_bot(&situation);
            for placed in landings
                .iter()
                .step_by(1 + landings.len() / 16)
                .map(Falling::placements)
            {
                let value = plain.value(&situation, placed);
                assert_eq!(
                    appraisal.value_above(placed, value.next_down()),
                    Some(value),
                    "{placed:?} {view:?}"
                );
                assert_eq!(appraisal.value_above(placed, value), None);
            }
            let mut drops = Vec::new();
            Reach::straight_drops(&situation, |at| drops.push(at));
            assert_eq!(
                appraisal.best_drop(),
                appraisal.best(drops).map(|(at, _)| at),
                "{view:?}"
            );
            let chosen = bots[view.outcome.rounds as usize % 3].choose(&situation);
            clears += table.game.place(&chosen).unwrap().resolution.cleared.len();
        }
    }
    assert!(clears > 50, "{clears}");
}

#[test]
fn keys_make_what_every_policy_chooses() {
    for case in 100..172 {
        let rules = any_rules(case);
        let mut table = Table::new(&short(rules, 8), case);
        let mut bot = Bot::new(
            Policy::ALL[case as usize / 6 % 4],
            rules.version,
            Seed(case),
        );
        while table.falling().is_some() {
            let view = table.game.view();
            let situation = Situation::of(&view).unwrap();
            let chosen = bot.choose(&situation);
            let due = table.game.clone().place(&chosen).unwrap();
            table.follow(
                &Reach::route(&situation, Hands::BOT, chosen.placements()).unwrap(),
                Hands::BOT,
            );
            assert_eq!(
                table.rounds.last().unwrap().position.field(),
                due.position.field(),
                "{rules:?}"
            );
        }
    }
}

#[test]
fn the_search_finds_wherever_random_keys_put_one_piece() {
    for case in (200..320).filter(|case| case % 6 != 3) {
        let setup = short(any_rules(case), 15);
        let rules = setup.rules();
        let mut position = setup.start();
        for end in &Table::new(&setup, case).mash().rounds {
            let falling = Falling::spawn(rules, position.field(), end.placed[0].deal).unwrap();
            let situation = Situation {
                rules,
                position: &position,
                falling,
                next: None,
                rows: 0,
            };
            let reach = Reach::search(&situation, Hands::BOT);
            assert!(
                reach.route_to(&end.placed).is_some(),
                "{rules:?} {:?} {:#?}",
                end.placed,
                position.drawing()
            );
            assert_eq!(
                Reach::for_bot(&situation).len(),
                reach.landings(&situation).count(),
                "{rules:?}"
            );
            position = end.position.clone();
        }
    }
}

#[test]
fn a_simulated_persons_game_is_reviewed_as_it_happened() {
    let mut full_collapses = 0;
    for case in 400..496 {
        let rules = any_rules(case);
        let mut table = Table::new(&short(rules, 25), case);
        let review = table.person().review();
        assert_eq!(review.rounds.len(), table.rounds.len());
        for (round, end) in review.rounds.iter().zip(&table.rounds) {
            let draws = end
                .resolution
                .collapses
                .iter()
                .filter(|collapse| collapse.was.copy == 0)
                .count();
            assert_eq!(round.forks.len(), draws);
            for fork in &round.forks {
                assert_eq!(fork.happened.resolution, end.resolution, "{rules:?}");
                assert!(
                    rules.preview == 0
                        || fork.happened.tops_out == round.topped_out
                        || end.outcome.rounds == 25
                );
            }
            assert!(
                (1..=round.decision.choices).contains(&round.decision.rank)
                    && round.decision.regret >= 0.0
            );
            assert!((round.luck.value + round.decision.value + round.decision.risk).is_finite());
            let explanation = Explanation::of(&round.situation(&rules).unwrap(), &round.decision);
            assert_eq!(explanation.reason.is_some(), round.decision.loss > 0.0);
            assert!((0.0..=round.decision.chance).contains(&round.decision.cost));
            assert_eq!(round.before, round.before.as_seen(&rules));
            full_collapses += usize::from(rules.version == Version::MaximalAge && draws > 4);
        }
        let Strategies {
            single_rows,
            stacking,
            gap_filling,
            ..
        } = strategies(&rules, &review);
        assert!(
            [single_rows, stacking, gap_filling]
                .iter()
                .flatten()
                .all(|share| (0.0..=100.0).contains(share))
        );
    }
    assert!(full_collapses > 3, "{full_collapses}");
}

#[test]
fn a_twin_stays_on_the_scale_of_each_measure() {
    let mut twins = 0;
    for case in 400..448 {
        let rules = any_rules(case);
        let review = Table::new(&short(rules, 25), case).person().review();
        let rounds = review.rounds.iter();
        let choices: Vec<_> = rounds
            .filter_map(|it| Choice::of(&rules, &it.before, &it.decision.chosen))
            .collect();
        let Some(twin) = Twin::fit(&choices.iter().collect::<Vec<_>>()) else {
            continue;
        };
        twins += 1;
        let game = twin.compare(&choices);
        for totals in [game.single_rows, game.gap_filling, game.risk] {
            let most = 100.0 * f64::from(totals.rounds) + 1e-9;
            assert!((0.0..=most).contains(&totals.twin), "{rules:?}");
        }
    }
    assert!(twins >= 5, "{twins}");
}

pub(crate) fn strategies(rules: &Rules, review: &Review) -> Strategies {
    let habits: Vec<_> = review
        .rounds
        .iter()
        .map(|it| Habits::of(rules, &it.before, &it.decision.chosen))
        .collect();
    Strategies::of(&review.rounds, &habits)
}
