//! `docs/protocol.md` says what the program does.

use std::collections::BTreeSet;

use games::GameKind;
use games::tetris::{Handling, Rules, Version};
use study::Protocol;
use study::protocol::{
    ArmKey, BreaksKey, CheckKey, ConditionKey, ConsentKey, Consequence, ExclusionKey, ExpectKey,
    Fallback, Key, Kind, LimitKey, Named, Order, PageKey, PictureKey, QuestionKey,
    QuestionnaireKey, RowKey, ScaleKey, Scoring, SeedPolicy, Setting, ShowIfKey, StudyKey, TextKey,
    TranslationKey, Value, VisitKey, When,
};

const REFERENCE: &str = include_str!("../../../../docs/protocol.md");

/// The cells of each row of the tables whose first heading is `Key of {table}`.
fn rows(table: &str) -> Vec<Vec<&'static str>> {
    let heading = format!("| Key of {table} |");
    let tables = REFERENCE
        .split("\n\n")
        .filter(|block| block.starts_with(&heading));
    let lines = tables.flat_map(|table| table.lines().skip(2));
    lines
        .map(|line| line.trim_matches('|').split('|').map(str::trim).collect())
        .collect()
}

/// Each key of a row, with its value in `column`. Several keys have a value each, or one between them.
fn pairs(row: &[&str], column: usize) -> Vec<(String, String)> {
    let keys: Vec<_> = row[0].split(", ").collect();
    let values: Vec<_> = row[column].splitn(keys.len(), ", ").collect();
    let pairs = keys.iter().zip(values.iter().cycle());
    pairs
        .map(|(key, value)| (key.replace('`', ""), value.replace('`', "")))
        .collect()
}

fn written(fallback: Fallback) -> String {
    match fallback {
        Fallback::Required => "required".to_owned(),
        Fallback::Described(words) => words.replace('`', ""),
        Fallback::Value(Value::String(text)) if text.is_empty() => "empty".to_owned(),
        Fallback::Value(Value::Float(number)) => number.to_string(),
        Fallback::Value(value) => value.to_string(),
    }
}

#[track_caller]
fn assert_same(
    listed: impl Iterator<Item = (String, String)>,
    declared: impl Iterator<Item = (String, String)>,
) {
    let listed: BTreeSet<_> = listed.collect();
    let declared: BTreeSet<_> = declared.collect();
    let missing: Vec<_> = declared.difference(&listed).collect();
    let wrong: Vec<_> = listed.difference(&declared).collect();
    assert!(
        missing.is_empty() && wrong.is_empty(),
        "the reference lacks {missing:?}, and wrongly has {wrong:?}"
    );
}

#[track_caller]
fn assert_lists<K: Key>(table: &str) {
    let listed = rows(table).into_iter().flat_map(|row| pairs(&row, 1));
    assert_same(
        listed,
        K::ALL
            .iter()
            .map(|key| (key.to_string(), written(key.fallback()))),
    );
}

#[test]
fn it_has_every_key_with_its_default() {
    assert_lists::<StudyKey>("the study");
    assert_lists::<ConsentKey>("the consent");
    assert_lists::<BreaksKey>("the breaks");
    assert_lists::<PageKey>("the debrief");
    assert_lists::<ConditionKey>("a condition");
    assert_lists::<LimitKey>("a limit");
    assert_lists::<QuestionnaireKey>("a page");
    assert_lists::<ShowIfKey>("`show_if`");
    assert_lists::<CheckKey>("a check");
    assert_lists::<RowKey>("a row");
    assert_lists::<ExpectKey>("`expect`");
    assert_lists::<ScaleKey>("a scale");
    assert_lists::<ArmKey>("an arm");
    assert_lists::<VisitKey>("a visit");
    assert_lists::<ExclusionKey>("the exclusions");
    assert_lists::<TranslationKey>("a translation");
    assert_lists::<TextKey>("a translated text");
    assert_lists::<PictureKey>("a picture");
}

#[test]
fn it_has_the_keys_and_defaults_of_each_kind_of_question() {
    for &kind in Kind::ALL {
        let listed = rows("a question")
            .into_iter()
            .filter(|row| row[1] == "all" || row[1].split(", ").any(|name| name == kind.name()))
            .flat_map(|row| pairs(&row, 2));
        let keys = QuestionKey::ALL.iter().filter(|&&key| kind.can_have(key));
        assert_same(
            listed,
            keys.map(|&key| (key.to_string(), written(kind.fallback(key)))),
        );
    }
}

#[test]
fn it_has_every_rule_with_its_value_in_each_preset() {
    for (column, handling) in [(1, Handling::Standard), (2, Handling::Thesis)] {
        let listed = rows("the rules")
            .into_iter()
            .flat_map(|row| pairs(&row, column));
        let values = Setting::all_values(Rules::preset(Version::FixedAge, handling));
        assert_same(
            listed,
            values
                .iter()
                .map(|(it, value)| (it.key.to_owned(), value.to_string())),
        );
    }
}

#[test]
fn it_names_every_choice() {
    fn names<T: Named>() -> Vec<&'static str> {
        T::ALL.iter().map(|it| it.name()).collect()
    }
    let choices = [
        ("the study", StudyKey::Order.name(), names::<Order>()),
        ("the study", StudyKey::Seeds.name(), names::<SeedPolicy>()),
        (
            "the study",
            StudyKey::Handling.name(),
            Handling::ALL.map(Handling::id).to_vec(),
        ),
        (
            "a condition",
            ConditionKey::Version.name(),
            Version::ALL.map(Version::id).to_vec(),
        ),
        (
            "a condition",
            ConditionKey::Game.name(),
            GameKind::all().map(GameKind::id).collect(),
        ),
        ("a page", QuestionnaireKey::When.name(), names::<When>()),
        ("a question", QuestionKey::Kind.name(), names::<Kind>()),
        (
            "`expect`",
            ExpectKey::Otherwise.name(),
            names::<Consequence>(),
        ),
        ("a scale", ScaleKey::Score.name(), names::<Scoring>()),
    ];
    for (table, key, names) in choices {
        let row = rows(table)
            .into_iter()
            .find(|row| row[0] == format!("`{key}`"));
        let row = row.unwrap().concat().replace('"', "");
        for name in names {
            assert!(row.contains(&format!("`{name}`")), "`{key}` lacks `{name}`");
        }
    }
}

#[test]
fn its_examples_make_one_valid_protocol() {
    let blocks = REFERENCE.split("```toml\n").skip(1);
    let text: String = blocks
        .map(|block| block.split_once("```").unwrap().0)
        .collect();
    assert_eq!(Protocol::parse(&text).unwrap().conditions.len(), 3);
}
