//! A short, seeded run of each fuzz target.

use games::{Random, Seed};

use crate::targets::TARGETS;

const MUTANTS: usize = 40;
const SPLICES: [&[u8]; 8] = [
    b"",
    b"0",
    b"-1",
    b"4294967295",
    b"1e999",
    b"\"",
    b"\n",
    b"\xff\xff\xff\xff\x0f",
];

#[test]
fn no_mutant_of_a_sound_file_panics() {
    for target in TARGETS {
        let seeds = (target.seeds)();
        let mut random = Random::new(Seed(1), 0);
        assert!(
            seeds.iter().any(|seed| (target.run)(seed)),
            "{} accepts none of its seeds",
            target.name
        );
        let mut below = |count: usize| random.bits() as usize % count;
        let accepted = seeds.iter().cycle().take(MUTANTS).filter(|seed| {
            let mut mutant = seed.to_vec();
            let at = below(seed.len());
            match SPLICES.get(below(2 * SPLICES.len())) {
                Some(splice) => drop(mutant.splice(at..=at, splice.iter().copied())),
                None => mutant[at] ^= 1 << below(8),
            }
            (target.run)(&mutant)
        });
        assert!(
            (1..MUTANTS).contains(&accepted.count()),
            "{} must accept some and refuse some",
            target.name
        );
    }
}
