use games::tetris::{Handling, Limit, Options, Rules, Setup, Version};
use serde_json::{Value, json};

use crate::table::{scripted, standard};

#[test]
fn rules_that_cannot_work_are_refused_by_name() {
    let refusal =
        |version, change: fn(&mut Options)| standard(version).with(change).unwrap_err().to_string();
    assert_eq!(
        refusal(Version::Classical, |rules| rules.width = 33),
        "`width` is 33, but must be from 4 to 32"
    );
    assert_eq!(
        refusal(Version::Classical, |rules| rules.height = 3),
        "`height` is 3, but must be from 4 to 64"
    );
    assert_eq!(
        refusal(Version::FixedAge, |rules| rules.age = 0),
        "`age` is 0, but must be from 1 to 20"
    );
    assert!(
        refusal(Version::Entangled, |rules| rules.width = 9).contains("even width of at least 6")
    );
    assert!(
        refusal(Version::Entangled, |rules| rules.width = 4).contains("even width of at least 6")
    );
}

/// Each case is a version, changes to its preset, and a part of the message.
fn assert_refused(cases: &[(Version, Value, &str)]) {
    for (version, changes, reason) in cases {
        let mut settings = json!(standard(*version));
        settings
            .as_object_mut()
            .unwrap()
            .extend(changes.as_object().unwrap().clone());
        let message = serde_json::from_value::<Rules>(settings)
            .unwrap_err()
            .to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn options_that_cannot_work_together_are_refused_with_the_reason() {
    let cases = [
        (
            Version::MinimalAge,
            json!({"once": true}),
            "`once` is on, but belongs to maximal_age",
        ),
        (
            Version::MaximalAge,
            json!({"hidden_age": true}),
            "`hidden_age` is on, but belongs to fixed_age",
        ),
        (
            Version::Entangled,
            json!({"random_age": true}),
            "`random_age` is on, but belongs to fixed_age",
        ),
        (
            Version::FixedAge,
            json!({"random_age": true, "age": 5}),
            "`max_age` is 5, but random ages need it above",
        ),
        (
            Version::FixedAge,
            json!({"random_age": true, "max_age": 21}),
            "from 1 to 20",
        ),
        (
            Version::FixedAge,
            json!({"max_age": 9}),
            "only with `random_age`",
        ),
        (
            Version::Classical,
            json!({"distinct_pairs": true}),
            "entangled_sequential, and this is classical",
        ),
        (
            Version::Classical,
            json!({"all_seven": true}),
            "`all_seven` is on, but belongs to minimal_age",
        ),
        (
            Version::Entangled,
            json!({"all_seven": true}),
            "fixed_age, maximal_age, entangled_sequential, and",
        ),
    ];
    assert_refused(&cases);
}

#[test]
fn piece_sets_that_cannot_work_are_refused_with_the_reason() {
    let cases = [
        (
            Version::Entangled,
            json!({"pieces": 4}),
            "entangled keeps them classical",
        ),
        (
            Version::MinimalAge,
            json!({"all_seven": true, "pieces": 3}),
            "is for the standard pieces",
        ),
        (
            Version::MinimalAge,
            json!({"distinct_pairs": true, "pieces": 2}),
            "only one piece",
        ),
        (
            Version::Classical,
            json!({"pieces": 5, "width": 4}),
            "has P1, which has no room to appear in a field of 4 by 20",
        ),
        (
            Version::Classical,
            json!({"pieces": "#/#/#/#/#", "height": 4}),
            "no room to appear",
        ),
        (
            Version::MinimalAge,
            json!({"pieces": "o/#/# #/#/o", "height": 4}),
            "has o/#/#+#/#/o, which has no room",
        ),
        (
            Version::Entangled,
            json!({"pieces": 6}),
            "in each half of a field of 10 by 20",
        ),
    ];
    assert_refused(&cases);
}

#[test]
fn options_at_their_defaults_are_left_out_of_files() {
    let keys = |rules: Rules| json!(rules).as_object().unwrap().len();
    assert!(
        Version::ALL
            .into_iter()
            .all(|version| keys(standard(version)) == 24)
    );
    assert_eq!(
        keys(
            standard(Version::Classical)
                .with(|rules| rules.rotation = false)
                .unwrap()
        ),
        25
    );
}

#[test]
fn a_setup_survives_being_stored() {
    for (version, handling) in Version::STUDY
        .into_iter()
        .zip(Handling::ALL.into_iter().cycle())
    {
        let setup = scripted(Rules::preset(version, handling), &["###..#####"], "T O");
        let setup = setup
            .with_limit(Limit {
                seconds: Some(60),
                rounds: None,
                rows: None,
            })
            .unwrap();
        assert_eq!(
            serde_json::from_value::<Setup>(json!(setup)).unwrap(),
            setup
        );
    }
}

#[test]
fn a_stored_setup_is_checked_when_read() {
    let good = json!(scripted(standard(Version::Classical), &["###..#####"], "T"));
    let cases: [(&str, Value, &str); 7] = [
        ("/rules/repeat_interval", json!(0), "`repeat_interval` is 0"),
        ("/limit", json!({"rounds": 0}), "`rounds` is 0"),
        ("/board/0", json!("###"), "row 1 is not 10 characters"),
        (
            "/board/0",
            json!("###??#####"),
            "row 1 is not 10 characters",
        ),
        (
            "/board",
            json!(vec!["#........."; 19]),
            "must leave the top two free",
        ),
        (
            "/script/0/deal",
            json!("S+Z"),
            "deals S+Z, which classical does not have",
        ),
        ("/script/0/deal", json!("X"), "`X` is not a piece"),
    ];
    for (place, value, expected) in cases {
        let mut bad = good.clone();
        *bad.pointer_mut(place).unwrap() = value;
        let message = serde_json::from_value::<Setup>(bad)
            .unwrap_err()
            .to_string();
        assert!(message.contains(expected), "{message}");
    }
}
