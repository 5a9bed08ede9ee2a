//! The built-in words in each language, and the briefings that are made of them.

use std::collections::BTreeSet;

use games::tetris::{Handling, Rules, Version};
use games::turns::Kind;
use study::Protocol;
use study::protocol::{
    BUILT_IN_LANGUAGES, Template, briefing, built_in, english, is_standard_briefing,
    standard_briefing,
};

fn gaps(text: &str) -> BTreeSet<&str> {
    text.split('{')
        .skip(1)
        .map(|rest| rest.split_once('}').expect(text).0)
        .collect()
}

#[test]
fn every_language_has_every_word_with_the_same_gaps() {
    for (tag, _) in BUILT_IN_LANGUAGES {
        let words = built_in(tag).unwrap();
        for (key, original) in english() {
            let text = words
                .get(key)
                .unwrap_or_else(|| panic!("{tag} lacks {key}"));
            assert_eq!(gaps(text), gaps(original), "{key} in {tag}");
            let is_sentence = original.ends_with('.');
            assert!(
                tag == "en" || !is_sentence || text != original,
                "{key} in {tag}"
            );
        }
        assert_eq!(words.len(), english().len(), "{tag}");
    }
}

#[test]
fn a_tag_finds_its_language_whatever_its_region_or_case() {
    let word = |tag| built_in(tag).map(|words| words["rules"].as_str());
    assert_eq!(
        ["en", "nl", "de", "fr", "es", "el"].map(|tag| word(tag).unwrap()),
        ["Rules", "Regels", "Regeln", "Règles", "Reglas", "Κανόνες"]
    );
    assert_eq!([word("nl-BE"), word("NL")], [Some("Regels"); 2]);
    assert_eq!([word("pt"), word("nld"), word("")], [None; 3]);
}

#[test]
fn the_templates_have_the_standard_briefings_word_for_word() {
    let template: toml::Table = Template::Standard.text().parse().unwrap();
    for condition in template["condition"].as_array().unwrap() {
        let version = condition["version"].as_str().unwrap().parse().unwrap();
        let text = condition["briefing"].as_str().unwrap();
        assert_eq!(standard_briefing(version), text);
        assert!(is_standard_briefing(&format!("{text}\n")));
        assert!(!is_standard_briefing(&format!("{text} Good luck!")));
    }
}

#[test]
fn a_standard_briefing_is_in_the_language_of_the_words_and_any_other_is_left_alone() {
    let greek = built_in("el").unwrap();
    for version in Version::ALL {
        let rules = Rules::preset(version, Handling::Standard);
        let text = briefing(None, &rules, greek);
        assert_eq!(text.split("\n\n").count(), 3, "{text}");
        assert!(!text.contains(|c: char| c.is_ascii_alphabetic()), "{text}");
        assert_eq!(
            briefing(Some(standard_briefing(version)), &rules, greek),
            text
        );
        assert_eq!(briefing(Some("Mine."), &rules, greek), "Mine.");
    }
    let rules = Rules::preset(Version::FixedAge, Handling::Standard);
    let cascading = rules.with(|options| options.cascade = true).unwrap();
    let floats = |rules| briefing(None, rules, greek).contains(&greek["brief_fixed_float"]);
    assert!(floats(&rules) && !floats(&cascading));
}

#[test]
fn the_standard_briefing_of_a_game_of_turns_is_a_word_too() {
    for kind in Kind::ALL {
        let key = format!("{}_summary", kind.id);
        let shown = |own: &str| {
            let text = format!(
                "{}\n[[condition]]\nid = 'turns'\nname = 'Turns'\ngame = '{}'\nbriefing = {own:?}\n\
                 [words]\n{key} = 'Vertaald.'",
                crate::SHORT,
                kind.id
            );
            Protocol::parse(&text)
                .unwrap()
                .conditions
                .pop()
                .unwrap()
                .briefing
        };
        assert_eq!(shown(&english()[&key]), "Vertaald.");
        assert_eq!([shown("Mine."), shown("")], ["Mine.", ""]);
    }
}
