//! The captions are held to what the rules do in each scene.

use games::tetris::{Handling, Options, ResolutionStep, Rules, Version, View};

use super::film::Film;
use super::scenes::scene;

/// Checks the last view that each caption is shown with, under both handlings.
fn check(version: Version, age: u8, caption: &str, claim: impl Fn(&View) -> bool) {
    check_with(version, |options| options.age = age, caption, claim);
}

fn check_with(
    version: Version,
    change: impl Fn(&mut Options),
    caption: &str,
    claim: impl Fn(&View) -> bool,
) {
    for handling in Handling::ALL {
        let rules = Rules::preset(version, handling).with(&change).unwrap();
        let film = Film::shoot(&scene(&rules), rules).unwrap();
        assert!(
            film.frames
                .iter()
                .all(|frame| frame.moment.view.ending.is_none())
        );
        let view = &film
            .frames
            .iter()
            .rfind(|frame| frame.caption == caption)
            .unwrap()
            .moment
            .view;
        assert!(
            claim(view),
            "{caption}, {rules:?}:\n{}",
            view.position.drawing().join("\n")
        );
    }
}

fn became(view: &View) -> Vec<&str> {
    view.last_round
        .as_ref()
        .unwrap()
        .resolution
        .collapses
        .iter()
        .map(|collapse| collapse.piece.name())
        .collect()
}

#[test]
fn captions_say_what_the_rules_do() {
    check(Version::Classical, 3, "show_classical_clear", |view| {
        view.outcome.rows == 1
    });
    check(Version::MinimalAge, 3, "show_minimal_first", |view| {
        became(view) == ["Z"] && view.outcome.rows == 0
    });
    check(Version::MinimalAge, 3, "show_minimal_second", |view| {
        became(view) == ["S"] && view.outcome.rows == 1
    });
    check(Version::Entangled, 3, "show_entangled_first", |view| {
        became(view) == ["J", "T"]
    });
    check(Version::Entangled, 3, "show_entangled_second", |view| {
        became(view) == ["T", "J"]
    });
}

#[test]
fn at_every_age_a_row_waits_and_a_piece_floats() {
    for age in Rules::AGES {
        if age > 1 {
            check(Version::FixedAge, age, "show_fixed_wait", |view| {
                view.position.drawing().ends_with(&["???#######".into()])
            });
        }
        check(Version::FixedAge, age, "show_fixed_clear", |view| {
            view.outcome.rows == 1 && view.outcome.rounds == u32::from(age)
        });
        check(Version::FixedAge, age, "show_fixed_float", |view| {
            let rest = view.last_round.as_ref().unwrap().resolution.collapses[0].rest();
            let is_free = |cell: (i32, i32)| {
                rest.cells().any(|own| own == cell)
                    || !view.position.field().is_taken(cell.0, cell.1)
            };
            rest.moved(0, 1).cells().all(is_free)
        });
    }
}

fn fell(view: &View) -> bool {
    view.last_round
        .as_ref()
        .unwrap()
        .resolution
        .steps()
        .any(|step| matches!(step, ResolutionStep::Settle(_)))
}

fn last_dealt(view: &View) -> String {
    view.last_round.as_ref().unwrap().placed[0].deal.to_string()
}

#[test]
fn the_other_scenarios_show_what_they_say() {
    let maximal = Version::MaximalAge;
    let sequential = Version::EntangledSequential;
    check(maximal, 3, "show_maximal_wait", |view| {
        view.position.drawing().ends_with(&["???#######".into()])
    });
    check(maximal, 3, "show_maximal_pile", |view| {
        view.position.superpositions().len() == 3
    });
    check(maximal, 3, "show_maximal_collapse", |view| {
        became(view).len() == 4 && fell(view) && view.outcome.rows == 1
    });
    check_with(
        maximal,
        |it| it.once = true,
        "show_maximal_once",
        |view| became(view) == ["Z"],
    );
    check(sequential, 3, "show_minimal_first", |view| {
        became(view) == ["Z"]
    });
    check(sequential, 3, "show_sequential_partner", |view| {
        last_dealt(view) == "S"
    });
    check(sequential, 3, "show_sequential_other", |view| {
        became(view) == ["S"]
    });
    check(sequential, 3, "show_sequential_again", |view| {
        last_dealt(view) == "Z"
    });
}

#[test]
fn the_options_show_what_they_say() {
    for version in Version::ALL {
        check_with(
            version,
            |it| it.cascade = true,
            "show_cascade_clear",
            |view| fell(view) && view.outcome.score == 200,
        );
    }
    for age in [1, 2, 3, 20] {
        check_with(
            Version::FixedAge,
            |it| (it.age, it.cascade) = (age, true),
            "show_fixed_fall",
            fell,
        );
    }
    let rigid = |it: &mut Options| it.rotation = false;
    check_with(Version::Classical, rigid, "show_classical_clear", |view| {
        view.outcome.rows == 1
    });
    check_with(Version::Entangled, rigid, "show_entangled_first", |view| {
        became(view) == ["J", "T"]
    });
    for set in [
        "1",
        "2",
        "3 4",
        "5",
        "6",
        "#/#/#/#/#/#/#",
        "###/#.#",
        "#######",
    ] {
        let own = |it: &mut Options| it.pieces = set.parse().unwrap();
        check_with(Version::Classical, own, "show_classical_clear", |view| {
            view.outcome.rows == 1
        });
        check_with(Version::FixedAge, own, "show_usual_pieces", |view| {
            view.outcome.rows == 1
        });
    }
}

#[test]
fn every_combination_of_options_has_a_film_in_which_the_game_goes_on() {
    // Every fifth of the combinations still has each pair of options together.
    for (version, bits) in Version::ALL
        .into_iter()
        .flat_map(|version| (0..512).step_by(5).map(move |bits| (version, bits)))
    {
        let on = |bit: u32| bits >> bit & 1 == 1;
        let rules = Rules::preset(version, Handling::Standard).with(|it| {
            it.once = on(0);
            it.random_age = on(1);
            it.hidden_age = on(2);
            it.cascade = on(3);
            it.distinct_pairs = on(4);
            it.all_seven = on(5);
            it.rotation = on(6);
            it.pieces = if on(7) { "trominoes" } else { "standard" }
                .parse()
                .unwrap();
            it.lock_delay = u8::from(on(8));
        });
        let Ok(rules) = rules else { continue };
        let film = Film::shoot(&scene(&rules), rules).unwrap();
        assert!(
            film.frames
                .iter()
                .all(|frame| frame.moment.view.ending.is_none()),
            "{rules:?}"
        );
        assert!(
            film.frames
                .iter()
                .all(|frame| study::protocol::english().contains_key(frame.caption))
        );
    }
}
