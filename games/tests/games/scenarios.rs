//! Maximal age and sequential entanglement.

use games::tetris::{Dealt, Pick, Placement, ResolutionStep, Rules, Setup, Version};
use games::{Ending, Game, Seed};

use crate::table::{Table, changed, scripted, standard};

fn low(once: bool) -> Rules {
    changed(standard(Version::MaximalAge), |rules| {
        (rules.height, rules.once) = (5, once)
    })
}

#[test]
fn under_maximal_age_nothing_collapses_until_the_field_is_full() {
    let rules = changed(standard(Version::MaximalAge), |rules| rules.width = 7);
    let mut position = Setup::new(rules).start();
    let at = |deal: &str, x, y| {
        [Placement {
            deal: deal.parse().unwrap(),
            x,
            y,
            turns: 0,
        }]
    };
    position.end_round(&rules, &at("S+Z", 1, 19), |_| Pick::First);
    position.end_round(&rules, &at("I", 4, 19), |_| Pick::First);
    // More rounds than an age could count.
    for _ in 0..300 {
        assert!(
            position
                .end_round(&rules, &[], |_| Pick::First)
                .steps()
                .next()
                .is_none()
        );
    }
    assert_eq!(position.drawing()[18..], ["???....", "???####"]);
}

#[test]
fn a_full_field_collapses_settles_and_clears_and_the_same_piece_comes() {
    let mut table = Table::new(low(false), &["###..#####"], "S+Z>S S+Z>Z L+J");
    assert_eq!(
        table.place("").stack(),
        ["...???....", "...???....", "###..#####"]
    );
    // 12 ticks for the collapse, 12 + 2 for a fall of one row, and 12 for the clear.
    assert_eq!(table.tap("!").ticks_to_spawn(), 38);
    assert_eq!(table.stack(), ["...##.....", "....##....", "....##...."]);
    assert_eq!(
        (
            table.score(),
            table.rounds.len(),
            table.piece().deal.to_string()
        ),
        (100, 2, "L+J".to_owned())
    );
    let resolution = &table.rounds[1].resolution;
    assert_eq!(
        resolution.remains(&resolution.collapses[0]),
        [(4, 4), (5, 4)]
    );
    assert_eq!(
        resolution.remains(&resolution.collapses[1]),
        [(3, 2), (4, 2), (4, 3), (5, 3)]
    );
    let steps: Vec<_> = resolution.steps().collect();
    assert!(matches!(
        steps[..],
        [ResolutionStep::Collapse([_, _]), ResolutionStep::Settle(falls), ResolutionStep::Clear([4])]
            if falls.len() == 8
    ));
}

#[test]
fn the_game_ends_if_the_collapse_makes_no_room() {
    let mut table = Table::new(low(false), &["###..#####"], "S+Z>Z S+Z>Z O");
    // The lower Z is stuck over the gap, and the upper one rests on it.
    assert_eq!(
        table.place("").place("").stack(),
        [
            "...##.....",
            "....##....",
            "...##.....",
            "....##....",
            "###..#####"
        ]
    );
    assert_eq!(table.game.ending(), Some(Ending::ToppedOut));
}

#[test]
fn after_the_first_full_collapse_once_goes_on_as_minimal_age() {
    for (once, bottom) in [
        (false, ["???.##....", "???.##...."]),
        (true, ["##..##....", ".##.##...."]),
    ] {
        let mut table = Table::new(low(once), &["###..#####"], "S+Z>S S+Z>Z S+Z>Z O");
        assert_eq!(table.place("").place("").place("<<<").stack()[1..], bottom);
    }
}

#[test]
fn the_rows_of_a_full_collapse_score_apart_from_the_rounds_own() {
    let rules = changed(low(false), |rules| rules.width = 4);
    let mut position = scripted(rules, &["...#"], "").start();
    let at = |deal: &str, y| {
        [Placement {
            deal: deal.parse().unwrap(),
            x: 1,
            y,
            turns: 0,
        }]
    };
    position.end_round(&rules, &at("L+J", 4), |_| Pick::First);
    let mut resolution = position.end_round(&rules, &at("I", 2), |_| Pick::First);
    assert!(position.collapse_full_field(&rules, |_| Pick::First, &mut resolution));
    assert_eq!((resolution.cleared.len(), resolution.points()), (2, 200));
    assert_eq!(position.drawing()[3..], ["....", "..#."]);
}

#[test]
fn the_round_after_a_superposition_deals_the_piece_that_it_did_not_become() {
    // From an independent ChaCha20. The draws of rounds 3, 6, 8, 12 and 14 go unused.
    let mut table = Table::of(
        &Setup::new(changed(standard(Version::EntangledSequential), |it| {
            it.height = 64
        })),
        Seed(7),
    );
    let dealt: Vec<_> = (0..14)
        .map(|round| table.place("").rounds[round].placed[0].deal.to_string())
        .collect();
    assert_eq!(dealt.join(" "), "I L+T L O S+T T S+Z Z L O J+L J T+S T");
}

#[test]
fn the_preview_shows_both_candidates_until_the_collapse() {
    let rules = changed(standard(Version::EntangledSequential), |rules| {
        rules.preview = 3
    });
    let [mut s, mut z] =
        ["S", "Z"].map(|becomes| Table::new(rules, &[], &format!("S+Z>{becomes} I L+J I O")));
    let preview = |table: &Table| -> Vec<_> {
        let shown =
            |dealt: &Dealt| format!("{}{}", dealt.deal, if dealt.is_partner { "?" } else { "" });
        table.game.view().preview.iter().map(shown).collect()
    };
    assert_eq!(s.game.view(), z.game.view());
    assert_eq!(preview(&s), ["S+Z?", "L+J", "L+J?"]);
    assert_eq!(preview(s.tap("!")), ["Z", "L+J", "L+J?"]);
    assert_eq!(preview(z.tap("!")), ["S", "L+J", "L+J?"]);
    assert_eq!(preview(z.wait(12)), ["L+J", "L+J?", "O"]);
}
