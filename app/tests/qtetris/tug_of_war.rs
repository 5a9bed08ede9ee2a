//! The board of Qubit Tug-of-War, in the whole app.

use egui::{Key, Modifiers};
use games::Seed;
use games::tug_of_war::TugOfWar;
use games::turns::{Kind, Seat};
use qtetris::window::{Launch, MatchRequest};

use crate::user::User;

/// The name of the first card, once the person has a choice. `None` at the end.
fn next_choice(user: &mut User) -> Option<String> {
    for _ in 0..20_000 {
        let texts = user.texts();
        if texts.iter().any(|text| text.starts_with("Measured: ")) {
            return None;
        } else if texts.iter().any(|text| text == "Your move") {
            return texts
                .into_iter()
                .find(|text| text.ends_with("% at the end"));
        }
        user.wait(150);
        std::thread::yield_now();
    }
    panic!("the game stands still: {:#?}", user.texts());
}

#[test]
fn a_whole_game_takes_few_presses_and_waiting_leaves_the_last_rounds_to_the_person() {
    let home = tempfile::tempdir().unwrap();
    let wish = MatchRequest {
        kind: Kind::of::<TugOfWar>(),
        seed: Some(Seed(7)),
        level: Some("weird"),
        seat: Seat::First,
    };
    let mut user = User::new(home.path(), Launch::Turns(wish));
    let card = next_choice(&mut user).unwrap();
    user.press(&card);
    let played = format!(
        "  {}  ",
        card.trim_start_matches("Play ").split(':').next().unwrap()
    );
    assert!(
        user.texts().iter().any(|text| text.contains(&played)),
        "{:#?}",
        user.texts()
    );

    let mut rounds = Vec::new();
    while next_choice(&mut user).is_some() {
        let round = user
            .texts()
            .iter()
            .find_map(|text| text.strip_prefix("Round ")?.split(' ').next()?.parse().ok());
        rounds.push(round.unwrap_or(0));
        let key = if user.texts().iter().any(|text| text == "Wait") {
            Key::W
        } else {
            Key::P
        };
        user.key(key);
    }
    assert!(
        rounds.len() < 30 && rounds.ends_with(&[98, 99, 100]),
        "{rounds:?}"
    );
    assert!(
        rounds.windows(2).all(|pair| pair[1] - pair[0] <= 10),
        "{rounds:?}"
    );
}

#[test]
fn a_shortcut_makes_no_move_with_ctrl_or_behind_a_dialog() {
    let home = tempfile::tempdir().unwrap();
    let wish = MatchRequest {
        kind: Kind::of::<TugOfWar>(),
        seed: Some(Seed(7)),
        level: Some("weird"),
        seat: Seat::First,
    };
    let mut user = User::new(home.path(), Launch::Turns(wish));
    next_choice(&mut user).unwrap();
    let before = user.texts();
    user.chord(Modifiers::CTRL, Key::P);
    user.press("Stop the game");
    user.key(Key::P);
    user.press("Cancel");
    user.harness.run_steps(2);
    assert_eq!(user.texts(), before);
    user.chord(Modifiers::SHIFT, Key::P);
    assert!(!user.sees("Your move"), "the pass was made");
}
