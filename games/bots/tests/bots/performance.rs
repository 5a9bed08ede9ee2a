//! Placements as key presses.

use bots::tetris::{Hands, Performance, Reach, Situation};
use games::tetris::{Handling, Pick, Rules, Setup, Tetris, Version};
use games::{Game, Random, Seed};

use crate::table::{Table, rules, scripted};

#[test]
fn keys_make_every_placement_that_a_thorough_search_finds() {
    for (version, handling) in Version::STUDY
        .into_iter()
        .flat_map(|version| Handling::ALL.map(|h| (version, h)))
    {
        for speed in [0, 100, 1000] {
            let rules = Rules::preset(version, handling)
                .with(|rules| (rules.speed, rules.height) = (speed, 12));
            let setup = Setup::new(rules.unwrap());
            let seed = Seed(speed.into());
            let mut game = Tetris::new(&setup, seed);
            let mut random = Random::new(seed, 0);
            let mut line = Vec::new();
            while let Some(situation) = Situation::of(&game.view()) {
                let landings: Vec<_> = Reach::search(&situation, Hands::THOROUGH)
                    .landings(&situation)
                    .collect();
                line.push(landings[random.below(landings.len())]);
                game.place(&line[line.len() - 1]).unwrap();
            }
            let performance = Performance::of(&setup, seed, &line).unwrap();
            let mut table = Table::new(&setup, seed.0);
            for &(tick, input) in performance.inputs() {
                table.wait(tick.0 - table.game.tick().0).input(input);
            }
            table.wait(performance.game().tick().0 - table.game.tick().0);
            assert_eq!(
                table.game.view().position.drawing(),
                game.view().position.drawing(),
                "{:?}",
                setup.rules()
            );
            assert_eq!(table.game.ending(), game.ending());
        }
    }
}

#[test]
fn a_resting_copy_can_move_once_the_soft_drop_has_taken_the_other_past_a_ledge() {
    // The left copy rests in its pit. It can slide under the roof only when the right one is below
    // its own ledge.
    let board = [
        "#..........#",
        "...........#",
        "...........#",
        "######......",
        "######......",
    ];
    let setup = scripted(
        rules(Version::Entangled, |it| (it.width, it.speed) = (12, 0)),
        &board,
        "S+Z",
        Pick::First,
    );
    let view = Tetris::new(&setup, Seed(1)).view();
    let situation = Situation::of(&view).unwrap();
    let under_roof = |hands| {
        let reach = Reach::search(&situation, hands);
        reach
            .landings(&situation)
            .find(|at| at.placements()[0].cells().any(|cell| cell == (0, 17)))
    };
    assert_eq!(under_roof(Hands::BOT), None);
    assert!(Performance::of(&setup, Seed(1), &[under_roof(Hands::THOROUGH).unwrap()]).is_ok());
}
