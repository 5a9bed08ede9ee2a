//! The solver against the theorems of Demaine et al., *Total Tetris* (2017).

use bots::puzzle::Chance;
use games::tetris::{Goal, Rules, Version};
use games::{Random, Seed};

use crate::puzzles::{chance, puzzle, rules};

fn with_pieces(pieces: &str, size: (u8, u8), rotation: bool) -> Rules {
    rules(Version::Classical, size, |rules| {
        (rules.pieces, rules.rotation) = (pieces.parse().unwrap(), rotation)
    })
}

fn is_solvable(rules: Rules, board: &[String], deals: &str, goal: Goal) -> bool {
    chance(&puzzle(rules, board, deals, goal)) == Chance::CERTAIN
}

/// As the paper allows: no row is full or empty.
fn board(random: &mut Random, width: u8, rows: u8) -> Vec<String> {
    let row = |_| {
        let cells = 1 + random.below((1 << width) - 2);
        (0..width)
            .map(|x| if cells >> x & 1 == 1 { '#' } else { '.' })
            .collect()
    };
    (0..rows).map(row).collect()
}

#[test]
fn theorem_3_2_monominoes_clear_when_they_fill_the_holes_and_whole_rows() {
    let mut random = Random::new(Seed(32), 0);
    for (width, rows) in [
        (4, 0),
        (4, 1),
        (4, 2),
        (4, 3),
        (5, 2),
        (5, 3),
        (6, 3),
        (7, 2),
    ] {
        let board = board(&mut random, width, rows);
        let rules = with_pieces("monominoes", (width, rows + 4), true);
        let holes = board.concat().matches('.').count();
        for count in 1..=holes + 2 * usize::from(width) {
            let formula = count >= holes && (count - holes) % usize::from(width) == 0;
            assert_eq!(
                is_solvable(rules, &board, &"M ".repeat(count), Goal::Clear),
                formula,
                "{count} on {board:?}"
            );
        }
    }
}

/// Our top row ends the game, so it lies just above the paper's board. The paper's own top row is
/// our second.
#[test]
fn lemma_4_2_dominoes_survive_once_the_top_row_is_clear() {
    let mut random = Random::new(Seed(42), 0);
    for (width, height) in [(4, 4), (4, 6), (5, 5), (6, 5), (7, 6), (10, 8)].repeat(3) {
        let board = board(&mut random, width, height - 2);
        assert!(
            is_solvable(
                with_pieces("dominoes", (width, height), true),
                &board,
                &"D ".repeat(60),
                Goal::Survive
            ),
            "{board:?}"
        );
    }
    // Without the premise, or without turning, it does not hold.
    let [full, comb] = [
        ["#.#."; 3].map(String::from).to_vec(),
        ["#.#.#"; 2].map(String::from).to_vec(),
    ];
    assert!(!is_solvable(
        with_pieces("dominoes", (5, 4), false),
        &comb,
        &"D ".repeat(60),
        Goal::Survive
    ));
    let checkered = [&full[..1], &[".#.#".to_owned()], &full[..1]].concat();
    assert!(!is_solvable(
        with_pieces("dominoes", (4, 4), true),
        &checkered,
        &"D ".repeat(60),
        Goal::Survive
    ));
}

#[test]
fn theorem_7_1_enough_crosses_always_lose() {
    const CROSS: &str = ".#./###/.#.";
    let mut random = Random::new(Seed(71), 0);
    for (width, height, rows) in [
        (4, 8, 0),
        (5, 9, 0),
        (6, 9, 0),
        (7, 8, 0),
        (5, 10, 3),
        (6, 10, 3),
        (7, 9, 2),
    ] {
        let rules = with_pieces(CROSS, (width, height), true);
        let board = board(&mut random, width, rows);
        let survives = |count| {
            is_solvable(
                rules,
                &board,
                &format!("{CROSS} ").repeat(count),
                Goal::Survive,
            )
        };
        assert!(
            survives(1) && !survives((6 * usize::from(height) * usize::from(width)).div_ceil(5)),
            "{board:?}"
        );
    }
}

/// Whether `numbers` can be dealt into groups of three that each lack `missing`, by trying every
/// way.
fn has_partition(numbers: &[usize], missing: &mut [(usize, usize)]) -> bool {
    let Some((&number, rest)) = numbers.split_first() else {
        return missing.iter().all(|&it| it == (0, 0));
    };
    (0..missing.len()).any(|group| {
        let (count, sum) = missing[group];
        if count == 0 || sum < number {
            return false;
        }
        missing[group] = (count - 1, sum - number);
        let found = has_partition(rest, missing);
        missing[group] = (count, sum);
        found
    })
}

/// Figure 1. The text first gives a closing sequence of two pieces, but its area argument and its
/// proof use one.
fn reduction_clears(numbers: &[usize]) -> bool {
    const LYING: &str = "## ";
    const UPRIGHT: &str = "#/# ";
    let buckets = numbers.len() / 3;
    let sum = numbers.iter().sum::<usize>() / buckets;
    let blocking = (0..3 * buckets).map(|row| ["#..##", "##..#"][row % 2]);
    let board: Vec<_> = blocking
        .chain(vec!["##.##"; 2 * sum])
        .map(|bucket| bucket.repeat(buckets))
        .collect();
    let deals = numbers
        .iter()
        .map(|&number| LYING.repeat(buckets - 1) + &UPRIGHT.repeat(number) + LYING);
    let rules = with_pieces("## #/#", (5 * buckets as u8, board.len() as u8 + 3), false);
    is_solvable(rules, &board, &deals.collect::<String>(), Goal::Clear)
}

#[test]
fn theorem_4_1_the_domino_reduction_decides_3_partition() {
    let mut random = Random::new(Seed(41), 0);
    let mut answers = [0; 2];
    // Up to their order, these are all the instances with two groups and such a sum, and with
    // three.
    for (groups, sums) in [(2, 7..=17), (3, 13..=15)] {
        for sum in sums {
            let mut instances = vec![Vec::new()];
            for _ in 0..3 * groups {
                let longer = |start: &Vec<usize>| {
                    let least = start.last().copied().unwrap_or(sum / 4 + 1);
                    (least..sum.div_ceil(2))
                        .map(|number| [&start[..], &[number]].concat())
                        .collect::<Vec<_>>()
                };
                instances = instances.iter().flat_map(longer).collect();
            }
            for mut numbers in instances
                .into_iter()
                .filter(|it| it.iter().sum::<usize>() == groups * sum)
            {
                random.shuffle(&mut numbers);
                let expected = has_partition(&numbers, &mut vec![(3, sum); groups]);
                assert_eq!(reduction_clears(&numbers), expected, "{numbers:?}");
                answers[usize::from(expected)] += 1;
            }
        }
    }
    assert!(
        answers[0] >= 5 && answers[1] >= 20,
        "no and yes: {answers:?}"
    );
}
