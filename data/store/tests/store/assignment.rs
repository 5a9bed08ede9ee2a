//! Orders of conditions, and seeds.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use study::{Mark, Protocol, orders};

use crate::lab::{Lab, SHORT, edited};

/// How often each value comes, if all come equally often.
fn evenly<T: Ord>(values: impl Iterator<Item = T>) -> Option<(usize, usize)> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    let times = *counts.values().next()?;
    counts
        .values()
        .all(|&count| count == times)
        .then_some((counts.len(), times))
}

#[test]
fn each_condition_is_equally_often_in_each_place_and_after_each_other() {
    let mut text = SHORT.to_owned();
    for count in 2..=12 {
        let orders = orders(&Protocol::parse(&text).unwrap(), None);
        let times = 1 + count % 2;
        assert!(
            orders
                .iter()
                .all(|order| evenly(order.iter()) == Some((count, 1)))
        );
        assert_eq!(
            evenly(orders.iter().flat_map(|order| order.iter().enumerate())),
            Some((count * count, times))
        );
        assert_eq!(
            evenly(orders.iter().flat_map(|order| order.windows(2))),
            Some((count * (count - 1), times))
        );
        text += &format!(
            "[[condition]]\nid = 'c{count}'\nname = '{count}'\nversion = 'classical'\nbriefing = 'Go.'\n"
        );
    }
}

#[test]
fn a_walk_out_a_refusal_and_a_pilot_take_no_order() {
    let mut lab = Lab::new(SHORT);
    let mut join = |code, pilot, agrees, walks_out| {
        let mut flow = study::Flow::start(&lab.study(), crate::lab::code(code), pilot).unwrap();
        flow.consent(agrees);
        if walks_out {
            flow.leave(true);
        }
        lab.save(&mut flow);
        lab.session(code)
            .assignment
            .map(|assignment| assignment.row)
    };
    assert_eq!(join("stays", false, true, false), Some(0));
    assert_eq!(join("walks out", false, true, true), Some(1));
    assert_eq!(join("declines", false, false, false), None);
    assert_eq!(join("pilot", true, true, false), Some(0));
    assert_eq!(join("next", false, true, false), Some(1));
    let orders = lab.study().overview().orders;
    assert_eq!(
        orders,
        [["plain", "aged"], ["aged", "plain"]].map(|ids| (ids.map(String::from).to_vec(), 1))
    );
}

#[test]
fn a_pool_meets_every_condition_in_every_place_and_spares_the_practice() {
    let mut lab = Lab::new(&edited(
        "group_by",
        "seeds = 'pool'\nseed_pool = [11, 12]\ngroup_by",
    ));
    lab.simulate(4, 1, 0.0);
    let (practices, counted): (Vec<_>, Vec<_>) = lab
        .store
        .games()
        .unwrap()
        .into_iter()
        .partition(|game| game.practice);
    let seed = |game: &study::GameRecord| game.played.as_ref().unwrap().1.0;
    assert_eq!(
        evenly(
            counted
                .iter()
                .map(|game| (&game.condition, game.position, seed(game)))
        ),
        Some((8, 1))
    );
    assert_eq!(
        counted.iter().map(seed).collect::<BTreeSet<_>>(),
        [11, 12].into()
    );
    assert!(practices.iter().all(|game| seed(game) > 12));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8, max_shrink_iters: 50, failure_persistence: None, rng_seed: RngSeed::Fixed(3), ..ProptestConfig::default()
    })]

    /// Each of `losses` is an arrival, and then perhaps the loss of someone earlier in one of three ways.
    #[test]
    fn whoever_drops_out_the_next_people_fill_the_gaps(
        is_station: bool,
        losses in prop::collection::vec(prop::option::of((0..3usize, 0..100usize)), 4..14),
    ) {
        let mut lab = Lab::new(&study::protocol::Template::Thesis.text());
        if is_station {
            lab = lab.station("Library");
        }
        let mut staying = Vec::<(String, u32)>::new();
        let mut arrivals = 0..;
        let uses = |staying: &[(String, u32)]| [0, 1, 2, 3].map(|row| staying.iter().filter(|it| it.1 == row).count());
        let mut arrive = |lab: &mut Lab, staying: &mut Vec<(String, u32)>| {
            let code = format!("P{}", arrivals.next().unwrap());
            let mut flow = lab.start(&code);
            flow.consent(true);
            lab.save(&mut flow);
            let row = flow.session().assignment.unwrap().row;
            let uses = uses(staying);
            assert_eq!(Some(&uses[row as usize]), uses.iter().min());
            staying.push((code, row));
        };
        for loss in losses {
            arrive(&mut lab, &mut staying);
            let Some((how, who)) = loss else { continue };
            let (code, _) = staying.remove(who % staying.len());
            match [Mark::Abandoned, Mark::Excluded].get(how) {
                Some(&mark) => lab.put_mark(&code, mark, "why"),
                None => _ = lab.withdraw(&code),
            }
        }
        let fullest = uses(&staying).into_iter().max().unwrap();
        for _ in staying.len()..4 * fullest {
            arrive(&mut lab, &mut staying);
        }
        prop_assert_eq!(lab.study().overview().orders.iter().map(|order| order.1).collect::<Vec<_>>(), [fullest; 4]);
    }
}
