//! What a player is told of the rules: a text for the version, and a sentence for each option in force.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use games::tetris::{Handling, Rules, Version};
use games::turns::Kind;

use super::words::english;

/// The templates' text for a version under its usual rules.
pub fn standard_briefing(version: Version) -> &'static str {
    static TEXTS: LazyLock<Vec<(Version, String)>> = LazyLock::new(|| {
        let usual = |version| Rules::preset(version, Handling::Standard);
        Version::ALL
            .into_iter()
            .map(|version| (version, standard_text(&usual(version), english())))
            .collect()
    });
    TEXTS
        .iter()
        .find(|(known, _)| *known == version)
        .map_or("", |(_, text)| text)
}

/// Whether `text` is the English briefing that the templates or the editor give to any version or game.
pub fn is_standard_briefing(text: &str) -> bool {
    let summaries = Kind::ALL
        .iter()
        .filter_map(|kind| english().get(&format!("{}_summary", kind.id)));
    Version::ALL
        .into_iter()
        .map(standard_briefing)
        .chain(summaries.map(String::as_str))
        .any(|standard| standard == text.trim())
}

/// The version's text in `words`, without what an option makes untrue.
fn standard_text(rules: &Rules, words: &BTreeMap<String, String>) -> String {
    let goal = Some("brief_goal");
    let superposition = Some("brief_superposition");
    let has_preview = rules.preview > 0;
    let steer = if rules.rotation {
        "brief_classical_steer"
    } else {
        "brief_classical_move"
    };
    let age = if rules.hidden_age {
        "brief_fixed_hidden_age"
    } else {
        "brief_fixed_age"
    };
    let paragraphs: [&[Option<&str>]; 3] = match rules.version {
        Version::Classical => [
            &[Some(steer)],
            &[Some("brief_classical_score")],
            &[Some("brief_classical_end")],
        ],
        Version::MinimalAge => [
            &[goal],
            &[
                superposition,
                has_preview.then_some("brief_minimal_preview"),
            ],
            &[Some("brief_minimal_collapse")],
        ],
        Version::FixedAge => [
            &[goal],
            &[superposition, Some(age)],
            &[
                Some("brief_fixed_collapse"),
                (!rules.cascade).then_some("brief_fixed_float"),
                Some("brief_fixed_wait"),
            ],
        ],
        Version::Entangled => [
            &[goal],
            &[superposition, Some("brief_entangled_copies")],
            &[Some("brief_entangled_collapse")],
        ],
        Version::MaximalAge => [
            &[goal],
            &[superposition, Some("brief_maximal_wait")],
            &[Some("brief_maximal_collapse")],
        ],
        Version::EntangledSequential => [
            &[goal],
            &[superposition, Some("brief_sequential_collapse")],
            &[
                Some("brief_sequential_partner"),
                has_preview.then_some("brief_sequential_preview"),
            ],
        ],
        // A test holds every version to having a briefing.
        _ => return String::new(),
    };
    let paragraph = |keys: &[Option<&str>]| {
        let sentences: Vec<_> = keys
            .iter()
            .flatten()
            .filter_map(|&key| words.get(key))
            .map(String::as_str)
            .collect();
        sentences.join(" ")
    };
    paragraphs.map(paragraph).join("\n\n")
}

/// `own`, or else the standard text, and then the options. All but `own` is in `words`.
///
/// An `own` that is the version's standard English text counts as none.
pub fn briefing(own: Option<&str>, rules: &Rules, words: &BTreeMap<String, String>) -> String {
    let text = own
        .map(str::trim)
        .filter(|&own| own != standard_briefing(rules.version))
        .map_or_else(|| standard_text(rules, words), str::to_owned);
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
