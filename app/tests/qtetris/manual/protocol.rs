//! The keys of a protocol, as the parser has them.

use std::fs;

use games::GameKind;
use games::tetris::{Handling, Rules, Version};
use serde_json::json;
use study::Protocol;
use study::protocol::{
    ArmKey, BreaksKey, CheckKey, ConditionKey, ConsentKey, Consequence, ExclusionKey, ExpectKey,
    Fallback, Key, Kind, LimitKey, Named, Order, PageKey, PictureKey, QuestionKey,
    QuestionnaireKey, RowKey, ScaleKey, Scoring, SeedPolicy, Setting, ShowIfKey, StudyKey, TextKey,
    TranslationKey, Value, VisitKey, When,
};

use super::{assert_page_has, code_list, repository, table};

/// Above the limit of every rule that is a number.
const BEYOND_ANY_RULE: u32 = 1024;

type Row = [String; 3];

#[test]
fn it_lists_every_key_with_its_default() {
    let study = [
        rows::<StudyKey>(""),
        rows::<ConsentKey>("consent."),
        rows::<BreaksKey>("breaks."),
        rows::<PageKey>("debrief."),
    ];
    let condition = [rows::<ConditionKey>(""), rows::<LimitKey>("limit.")];
    let question = [
        QuestionKey::ALL.iter().copied().map(of_question).collect(),
        rows::<RowKey>("rows."),
        rows::<CheckKey>("check."),
        rows::<ExpectKey>("expect."),
        rows::<ShowIfKey>("show_if."),
    ];
    let experiment = [
        rows::<ArmKey>("arm."),
        rows::<ScaleKey>("scale."),
        rows::<VisitKey>("visit."),
        rows::<ExclusionKey>("exclude."),
        rows::<PictureKey>("picture."),
        rows::<TranslationKey>("translation."),
        rows::<TextKey>("translation.text."),
    ];
    let keys = |rows: &[Vec<Row>]| table(["Key", "Default", "Meaning"], &rows.concat());
    let lists = [
        ("study", keys(&study)),
        ("condition", keys(&condition)),
        ("rules", rules()),
        ("page", keys(&[rows::<QuestionnaireKey>("")])),
        ("question", keys(&question)),
        ("experiment", keys(&experiment)),
    ];
    assert_page_has("protocol.md", &lists);
}

#[test]
fn its_examples_make_one_valid_protocol() {
    let page = fs::read_to_string(repository().join("docs/protocol.md")).unwrap();
    let blocks = page.split("```toml\n").skip(1);
    let text: String = blocks
        .map(|block| block.split_once("```").unwrap().0)
        .collect();
    assert!(Protocol::parse(&text).unwrap().conditions.len() > 1);
}

/// The values that a key can have, if they are few.
fn choices(key: &str) -> Option<Vec<&'static str>> {
    fn names<T: Named>() -> Vec<&'static str> {
        T::ALL.iter().map(|it| it.name()).collect()
    }
    Some(match key {
        "order" => names::<Order>(),
        "seeds" => names::<SeedPolicy>(),
        "handling" => Handling::ALL.map(Handling::id).to_vec(),
        "version" => Version::ALL.map(Version::id).to_vec(),
        "game" => GameKind::all().map(GameKind::id).collect(),
        "when" => names::<When>(),
        "kind" => names::<Kind>(),
        "expect.otherwise" => names::<Consequence>(),
        "scale.score" => names::<Scoring>(),
        _ => return None,
    })
}

fn rows<K: Key>(prefix: &str) -> Vec<Row> {
    K::ALL.iter().map(|&key| row(prefix, key)).collect()
}

fn row(prefix: &str, key: impl Key) -> Row {
    let name = format!("{prefix}{key}");
    let mut meaning = key.meaning().to_owned();
    assert!(!meaning.is_empty(), "`{name}` needs a doc comment");
    if let Some(choices) = choices(&name) {
        meaning += &format!(" One of {}.", code_list(choices));
    }
    [format!("`{name}`"), written(&key.fallback()), meaning]
}

/// A question's keys and defaults go by its kind.
fn of_question(key: QuestionKey) -> Row {
    let [name, _, mut meaning] = row("", key);
    let mut kinds = Kind::ALL.to_vec();
    kinds.retain(|kind| kind.can_have(key));
    if kinds != Kind::ALL {
        meaning += &format!(" For {}.", code_list(kinds.iter().map(|it| it.name())));
    }
    let first = kinds[0].fallback(key);
    let mut default = written(&first);
    for kind in kinds.iter().filter(|kind| kind.fallback(key) != first) {
        default += &format!("; {kind}: {}", written(&kind.fallback(key)));
    }
    [name, default, meaning]
}

fn written(fallback: &Fallback) -> String {
    match fallback {
        Fallback::Required => "required".to_owned(),
        Fallback::Described(words) => (*words).to_owned(),
        Fallback::Value(Value::String(text)) if text.is_empty() => "empty".to_owned(),
        Fallback::Value(Value::Float(number)) => format!("`{number}`"),
        Fallback::Value(value) => format!("`{value}`"),
    }
}

fn rules() -> String {
    let standard = Rules::preset(Version::FixedAge, Handling::Standard);
    let thesis = Rules::preset(Version::FixedAge, Handling::Thesis);
    let pairs = Setting::all_values(standard)
        .into_iter()
        .zip(Setting::all_values(thesis));
    let mut rows = Vec::new();
    for ((setting, value), (_, in_thesis)) in pairs {
        let mut default = format!("`{value}`");
        if in_thesis != value {
            default += &format!("; thesis: `{in_thesis}`");
        }
        let mut meaning = setting.label.to_owned();
        if value.is_integer() {
            meaning += &format!(", {}", accepted_range(standard, setting.key));
        } else if !setting.choices.is_empty() {
            let ids = setting.choices.iter().map(|(id, _)| *id);
            meaning += &format!(": {}", code_list(ids));
        }
        rows.push([format!("`{}`", setting.key), default, meaning]);
    }
    table(["Key", "Default", "Meaning"], &rows)
}

/// Found by trying each number, so that it is what the rules really accept.
fn accepted_range(rules: Rules, key: &str) -> String {
    let mut settings = json!(rules);
    if key == "max_age" {
        settings["random_age"] = true.into();
        settings["age"] = 1.into();
    }
    let mut accepted = (0..=BEYOND_ANY_RULE).filter(|&number| {
        settings[key] = number.into();
        serde_json::from_value::<Rules>(settings.clone()).is_ok()
    });
    let least = accepted.next().unwrap();
    let most = accepted.next_back().unwrap();
    assert!(most < BEYOND_ANY_RULE, "{key}");
    format!("{least} to {most}")
}
