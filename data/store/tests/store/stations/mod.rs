//! A seeded simulation of a study on three laptops: sessions, imports, renames, merges, restores, withdrawals, kills and
//! wrong clocks in random order, with the promises to participants checked after every step.
//!
//! Every answer names the person who gave it, so the files themselves show who was spliced, lost or left behind.
//! `QTETRIS_SEQUENCES=10000` runs that many sequences, and `QTETRIS_FIRST_SEED` says where to begin.

mod checks;
mod collecting;
mod managing;
mod world;

use games::Seed;
use world::World;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

#[test]
fn nobody_is_mixed_up_lost_or_leaked() {
    let first = setting("QTETRIS_FIRST_SEED", 0);
    let run = |seed: &u64| {
        let mut world = World::new(Seed(*seed));
        for _ in 0..6 + seed % 11 {
            world.step();
        }
        world.merge_in_two_orders();
    };
    let seeds = first..first + setting("QTETRIS_SEQUENCES", 20);
    let failed: Vec<_> = seeds
        .filter(|seed| std::panic::catch_unwind(|| run(seed)).is_err())
        .collect();
    assert_eq!(failed, [0; 0], "these seeds failed");
}
