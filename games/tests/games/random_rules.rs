//! Valid rules at random. The recorder's tests use this file too.

use games::Random;
use games::tetris::{Handling, Piece, PieceSet, Rules, Version};

const SHAPES: [&str; 8] = [
    ".#./###/.#.",
    "#/#",
    "###/#.#/###",
    "##/#./##",
    "o###",
    ".#..../######/.#....",
    "S",
    "L3",
];

/// Draws every setting, again and again until they work together.
pub(crate) fn random_rules(random: &mut Random, version: Version) -> Rules {
    loop {
        let preset = Rules::preset(version, Handling::ALL[random.below(2)]);
        let mut below = |count: u8| random.below(count.into()) as u8;
        let rules = preset.with(|it| {
            // Random keys fill few rows of ten, so most fields are narrow.
            it.width = [4, 4, 4, 5, 6, 6, 7, 10, 32][usize::from(below(9))];
            it.height = [4, 7, 12, 12, 20, 20, 64][usize::from(below(7))];
            it.age = 1 + below(5);
            it.preview = below(6);
            if version == Version::FixedAge {
                it.random_age = below(2) == 0;
                it.hidden_age = below(2) == 0;
                it.max_age = if it.random_age {
                    it.age + 1 + below(4)
                } else {
                    it.max_age
                };
            }
            it.once = version == Version::MaximalAge && below(2) == 0;
            it.cascade = below(2) == 0;
            it.bag = below(4) == 0;
            it.rotation = below(5) != 0;
            it.distinct_pairs = below(3) == 0;
            it.all_seven = below(3) == 0;
            let sizes: Vec<_> = (0..below(3)).map(|_| usize::from(1 + below(6))).collect();
            let singles =
                (0..below(6) / 2).map(|_| SHAPES[usize::from(below(8))].parse::<Piece>().unwrap());
            let pieces = PieceSet::new(&sizes, singles.collect::<Vec<_>>());
            it.pieces = pieces.ok().filter(|_| below(3) != 0).unwrap_or_default();
        });
        if let Ok(rules) = rules {
            return rules;
        }
    }
}
