//! What a player is told of the rules: a text for the version, and a sentence for each option in force.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use games::tetris::{Rules, Version};
use serde::Deserialize;

#[derive(Deserialize)]
struct Texts {
    condition: Vec<Text>,
}

#[derive(Deserialize)]
struct Text {
    version: Version,
    briefing: String,
}

/// The templates' text for a version under its usual rules.
pub fn standard_briefing(version: Version) -> &'static str {
    static TEXTS: LazyLock<Texts> = LazyLock::new(|| {
        let text = concat!(
            include_str!("templates/conditions.toml"),
            "\n",
            include_str!("templates/scenarios.toml")
        );
        toml::from_str(&text.replace("<LIMITS>", "")).expect("the built-in briefings are TOML")
    });
    TEXTS
        .condition
        .iter()
        .find(|text| text.version == version)
        .map_or("", |text| &text.briefing)
}

/// `own`, or else the standard text, and then the options in `words`.
pub fn briefing(own: Option<&str>, rules: &Rules, words: &BTreeMap<String, String>) -> String {
    let standard = standard_briefing(rules.version);
    let mut text = own.unwrap_or(standard).trim().to_owned();
    // Only our own text is known well enough to take out what an option makes untrue.
    if text == standard {
        let untrue = [
            (rules.hidden_age, "Each shows its age", "Each has an age"),
            (
                rules.cascade,
                " That piece stays where it is, even in mid-air.",
                "",
            ),
            (!rules.rotation, "Move and turn", "Move"),
            (rules.preview == 0, " The preview names both.", ""),
            (
                rules.preview == 0,
                " Until the collapse, the preview shows both.",
                "",
            ),
        ];
        text = untrue
            .iter()
            .filter(|(applies, ..)| *applies)
            .fold(text, |text, (_, old, new)| text.replace(old, new));
    }
    let ages = if rules.random_age {
        format!("{}–{}", rules.age, rules.max_age)
    } else {
        rules.starting_age().to_string()
    };
    [text.replace("{age}", &ages), options(rules, words)]
        .join("\n\n")
        .trim()
        .to_owned()
}

fn options(rules: &Rules, words: &BTreeMap<String, String>) -> String {
    let usual = Rules::preset(rules.version, rules.handling);
    let in_force = [
        ("rule_once", rules.once),
        ("rule_random_age", rules.random_age),
        ("rule_hidden_age", rules.hidden_age),
        ("rule_cascade", rules.cascade),
        (
            "rule_distinct_pairs",
            rules.distinct_pairs && rules.pieces.is_standard() && !rules.all_seven,
        ),
        (
            "rule_only_pairs",
            rules.distinct_pairs && (rules.all_seven || !rules.pieces.is_standard()),
        ),
        ("rule_all_seven", rules.all_seven),
        ("rule_pieces", !rules.pieces.is_standard()),
        ("rule_no_rotation", !rules.rotation),
        (
            "rule_field",
            (rules.width, rules.height) != (usual.width, usual.height),
        ),
    ];
    let sentences = in_force
        .into_iter()
        .filter(|&(_, applies)| applies)
        .filter_map(|(word, _)| words.get(word));
    let text = sentences
        .map(|sentence| sentence.trim())
        .filter(|sentence| !sentence.is_empty())
        .collect::<Vec<_>>()
        .join(" ");
    let values = [
        ("{least}", usize::from(rules.age)),
        ("{most}", rules.max_age.into()),
        ("{count}", rules.pieces.iter().count()),
        ("{width}", rules.width.into()),
        ("{height}", rules.height.into()),
    ];
    values.into_iter().fold(text, |text, (gap, value)| {
        text.replace(gap, &value.to_string())
    })
}
