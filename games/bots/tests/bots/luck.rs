//! Luck averages zero, whoever plays.

use bots::Mean;
use bots::tetris::review::{Luck, Review};
use bots::tetris::{Hands, Reach, Situation};
use games::Game;
use games::tetris::{Falling, Pick, Placement, Rules, ScriptedRound, Setup, Version};

use crate::table::{Table, rules};

const QUANTUM: [Version; 3] = [Version::MinimalAge, Version::FixedAge, Version::Entangled];

/// Knows no feature: it puts each piece as low as it goes.
fn lowest(table: &mut Table) {
    while table.falling().is_some() {
        let view = table.game.view();
        let situation = Situation::of(&view).unwrap();
        let depth = |at: &Falling| {
            at.placements()
                .iter()
                .flat_map(Placement::cells)
                .map(|(_, y)| y)
                .sum::<i32>()
        };
        let mut drops = Vec::new();
        Reach::straight_drops(&situation, |at| drops.push(at));
        let chosen = drops.into_iter().max_by_key(depth).unwrap();
        table.follow(
            &Reach::search(&situation, Hands::BOT)
                .route_to(chosen.placements())
                .unwrap(),
            Hands::BOT,
        );
    }
}

fn reviews(rules: Rules, games: u64, player: fn(&mut Table)) -> Vec<Review> {
    let setup = Setup::new(
        rules
            .with(|rules| (rules.width, rules.height) = (8, 10))
            .unwrap(),
    );
    let played = |seed| {
        let mut table = Table::new(&setup, seed);
        player(&mut table);
        table.review()
    };
    (0..games).map(played).collect()
}

fn assert_fair(reviews: &[Review], version: Version) {
    for part in [|luck: Luck| luck.value, |luck: Luck| luck.rows] {
        let luck = Mean::of(reviews.iter().map(|review| part(review.summary().luck)));
        assert!(
            luck.mean.abs() <= 3.5 * luck.error.unwrap(),
            "{version}: {luck:?}"
        );
    }
}

fn scenarios() -> [Rules; 3] {
    let hidden = rules(Version::FixedAge, |it| {
        (it.age, it.random_age, it.hidden_age, it.cascade) = (1, true, true, true)
    });
    [
        rules(Version::MaximalAge, |_| ()),
        rules(Version::EntangledSequential, |_| ()),
        hidden,
    ]
}

#[test]
fn luck_averages_zero_in_the_other_scenarios() {
    for rules in scenarios() {
        let reviews = reviews(rules, 60, lowest);
        assert_fair(&reviews, rules.version);
        assert!(
            reviews
                .iter()
                .filter(|review| review.summary().luck.value != 0.0)
                .count()
                > 50
        );
    }
}

#[test]
fn luck_averages_zero_over_many_games() {
    let players: [fn(&mut Table); 3] =
        [|table| _ = table.mash(), lowest, |table| _ = table.person()];
    for version in QUANTUM {
        let groups = players.map(|player| reviews(rules(version, |_| ()), 100, player));
        for reviews in &groups {
            assert_fair(reviews, version);
        }
        let rounds = || groups.iter().flatten().flat_map(|review| &review.rounds);
        assert!(
            rounds().filter(|round| round.luck.rows != 0.0).count() > 5,
            "{version}"
        );
        let mut forks = rounds().flat_map(|round| &round.forks);
        assert!(
            forks.any(|fork| fork.happened.tops_out != fork.otherwise.tops_out),
            "{version}"
        );

        let [mashing, lowest, people] =
            groups.map(|all| Mean::of(all.iter().filter_map(|r| r.summary().accuracy)).mean);
        assert!(
            mashing + 10.0 < lowest.min(people),
            "{version}: {mashing} {lowest} {people}"
        );
    }
}

/// The game is replayed with one round's collapses the other way, and with every later one changed
/// too.
#[test]
fn the_other_collapse_would_have_had_exactly_the_opposite_luck() {
    let aged = [2, 7].map(|age| rules(Version::FixedAge, |rules| rules.age = age));
    for rules in QUANTUM
        .map(|version| rules(version, |_| ()))
        .into_iter()
        .chain(aged)
        .chain(scenarios())
    {
        let mut table = Table::new(&Setup::new(rules), 3);
        lowest(&mut table);
        let rounds = table.review().rounds;
        let collapses = table
            .rounds
            .iter()
            .flat_map(|end| &end.resolution.collapses);
        let mut script: Vec<_> = rounds
            .iter()
            .map(|r| ScriptedRound {
                deal: r.deal,
                collapse: Pick::First,
            })
            .collect();
        for collapse in collapses
            .filter(|c| c.was.copy == 0 && c.piece != c.was.placement.deal.piece(Pick::First))
        {
            script[collapse.was.round as usize - 1].collapse = Pick::Second;
        }
        for (index, round) in rounds
            .iter()
            .enumerate()
            .filter(|(_, round)| !round.forks.is_empty())
        {
            let mut script = script.clone();
            let due = round
                .forks
                .iter()
                .map(|fork| fork.placed_round as usize - 1);
            let waiting = table.rounds[index]
                .position
                .superpositions()
                .iter()
                .map(|it| it.round as usize - 1);
            let open: Vec<_> = due.chain(waiting).collect();
            for (_, round) in script
                .iter_mut()
                .enumerate()
                .filter(|(at, _)| *at > index || open.contains(at))
            {
                round.collapse = round.collapse.other();
            }
            let inputs = table
                .inputs
                .iter()
                .copied()
                .take_while(|&(tick, _)| tick <= round.locked);
            let setup = table.setup.clone().with_script(script).unwrap();
            let other = &Review::of(&setup, table.seed, inputs, round.locked).rounds[index];
            assert_eq!(round.decision, other.decision);
            if let [only] = &round.forks[..] {
                assert!(
                    (round.luck.value + other.luck.value).abs() < 1e-9
                        && round.luck.rows == -other.luck.rows
                );
                assert_eq!(only.otherwise, other.forks[0].happened);
            }
        }
    }
}
