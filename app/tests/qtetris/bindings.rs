//! Choosing one's own keys, and reading them back from the settings.

use egui::Key::{A, ArrowLeft, ArrowRight, Enter, Escape, P, Tab};
use games::tetris::{Handling, Key, Rules, Version};
use play::tetris::Bindings;
use serde_json::json;
use study::protocol::Words;

use crate::desk::Desk;

#[test]
fn a_key_is_changed_by_keyboard_alone() {
    let mut desk = Desk::new(Bindings::default(), |bindings, ui, _| {
        bindings.editor(
            ui,
            &Rules::preset(Version::Classical, Handling::Standard),
            &Words::default(),
        );
    });
    [Tab, Enter, P, Escape]
        .into_iter()
        .for_each(|key| desk.tap(key));
    assert_eq!(*desk.state(), Bindings::default());
    [Tab, Enter, A].into_iter().for_each(|key| desk.tap(key));
    assert_eq!(
        [A, ArrowLeft].map(|key| desk.state().action(key)),
        [Some(Key::Left), None]
    );
    desk.click("Use the standard keys");
    assert_eq!(*desk.state(), Bindings::default());
}

#[test]
fn taking_another_actions_only_key_swaps_the_two() {
    let mut bindings = Bindings::default();
    assert!(bindings.rebind(Key::Left, ArrowRight));
    assert_eq!(
        [bindings.keys(Key::Left), bindings.keys(Key::Right)],
        [[ArrowRight], [ArrowLeft]]
    );
    assert_eq!(
        serde_json::from_value::<Bindings>(json!(bindings)).unwrap(),
        bindings
    );
}

#[test]
fn stored_keys_that_cannot_work_are_refused() {
    for (keys, problem) in [
        (json!([]), "`right` has no key"),
        (
            json!(["Banana"]),
            "`Banana`, given for `right`, is not a key",
        ),
        (
            json!(["Left"]),
            "`Left`, given for `right`, already does something else",
        ),
        (
            json!(["Escape"]),
            "`Escape`, given for `right`, already does something else",
        ),
    ] {
        let mut stored = json!(Bindings::default());
        stored["right"] = keys;
        assert_eq!(
            serde_json::from_value::<Bindings>(stored)
                .unwrap_err()
                .to_string(),
            problem
        );
    }
}
