//! A short, seeded run of the fuzz target.

use games::{Random, Seed};

use crate::fuzzed::{run, seeds};

#[test]
fn no_mutant_of_a_sound_request_makes_trouble() {
    let seeds = seeds();
    assert!(seeds.iter().all(|seed| run(seed)));
    let mut random = Random::new(Seed(1), 0);
    let refused = seeds.iter().cycle().take(40).filter(|seed| {
        let mut mutant = seed.to_vec();
        mutant[random.below(seed.len())] ^= 1 << random.below(8);
        !run(&mutant)
    });
    assert!((1..40).contains(&refused.count()));
}
