//! A search's chart, against the moves of the game itself.

use games::tetris::{Chart, Deal, Falling, Key, Setup, Version};
use games::{Random, Seed};

use crate::random_rules::random_rules;

#[test]
fn a_chart_moves_a_piece_as_the_game_does() {
    let mut random = Random::new(Seed(1), 0);
    for case in 0..400 {
        let rules = random_rules(&mut random, Version::ALL[case % Version::ALL.len()]);
        let width = rules.width;
        let height = usize::from(rules.height);
        let pieces = Vec::from_iter(rules.pieces.iter());
        let board: Vec<String> = (0..height - 2 - random.below(3))
            .map(|_| {
                (0..width)
                    .map(|_| if random.below(6) == 0 { '#' } else { '.' })
                    .collect()
            })
            .collect();
        let position = Setup::new(rules).with_board(&board).unwrap().start();
        let [first, second] = [(); 2].map(|()| pieces[random.below(pieces.len())]);
        let field = position.field();
        let deal = Deal::new(first, [first, second][random.below(2)]);
        let Some(mut falling) = Falling::spawn(&rules, field, deal) else {
            continue;
        };
        let chart = Chart::new(&rules, field, falling);
        let mut pose = chart.start();
        for _ in 0..60 {
            let key = Key::ALL[random.below(Key::ALL.len())];
            let moved = falling.pressed(&rules, field, key);
            assert_eq!(
                chart.pressed(pose, key).map(|pose| chart.falling(pose)),
                moved
            );
            assert_eq!(chart.falling(chart.dropped(pose)), falling.dropped(field));
            (falling, pose) = match key {
                Key::HardDrop => (falling.dropped(field), chart.dropped(pose)),
                _ => (
                    moved.unwrap_or(falling),
                    chart.pressed(pose, key).unwrap_or(pose),
                ),
            };
        }
    }
}
