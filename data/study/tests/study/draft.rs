//! Editing a protocol one setting at a time.

use std::sync::Arc;

use games::tetris::{Handling, Options, Rules, Version};
use study::protocol::{Draft, Setting, Template, english, word_groups};

fn draft() -> Draft {
    Draft::new(Arc::new(Template::Standard.protocol()))
}

fn comments(text: &str) -> Vec<&str> {
    let mut comments: Vec<_> = text
        .lines()
        .filter_map(|line| Some(line.split_once('#')?.1))
        .collect();
    comments.sort_unstable();
    comments
}

fn ids(draft: &Draft) -> Vec<&str> {
    draft
        .protocol()
        .unwrap()
        .conditions
        .iter()
        .map(|condition| condition.id.as_str())
        .collect()
}

#[test]
fn a_setting_changes_and_nothing_else_does() {
    let mut draft = draft();
    draft.set("order", Some("fixed".into()));
    assert_eq!(
        draft.text(),
        Template::Standard
            .text()
            .replace("order = \"balanced\"", "order = \"fixed\"")
    );
}

#[test]
fn edits_keep_the_comments_and_can_be_undone() {
    let mut draft = draft();
    let original = Template::Standard.text();
    let awkward = "\"\"\" ''' \\ 中\n\n[x]\"";
    draft.set("condition.0.briefing", Some(awkward.into()));
    draft.set("condition.0.rules.width", Some(12.into()));
    draft.set("condition.0.practice.seconds", None);
    draft.set("words.score", None);
    draft.set_all(
        "breaks",
        [
            ("every", Some(2.into())),
            ("title", Some("a".into())),
            ("text", Some("b".into())),
        ],
    );
    draft.move_down("condition", 0);
    draft.move_down("questionnaire", 0);
    draft.add(
        "questionnaire.0.question",
        "id = 'extra'\ntext = 'More?'\nkind = 'text'",
    );
    assert_eq!(
        ids(&draft),
        ["minimal_age", "classical", "fixed_age", "entangled"]
    );
    let protocol = draft.protocol().unwrap();
    let moved = &protocol.conditions[1];
    assert_eq!(
        (
            moved.briefing.as_str(),
            moved.setup.tetris().unwrap().rules().width,
            &moved.practice
        ),
        (
            &*format!("{awkward}\n\nThe field is 12 cells wide and 20 high."),
            12,
            &None
        )
    );
    assert_eq!(protocol.questionnaires[0].questions[1].id, "extra");
    assert_eq!(protocol.questionnaires[1].questions[0].id, "game_frequency");
    assert_eq!(comments(draft.text()), comments(&original));
    draft.undo();
    assert_eq!(draft.text(), original);
}

#[test]
fn mentions_follow_a_rename_or_a_removal() {
    let mut draft = draft();
    assert!(!draft.rename("condition.1", "classical"));
    assert!(
        draft.rename("condition.1", "quick")
            && draft.rename("questionnaire.0.question.2", "physics")
    );
    assert!(draft.protocol().unwrap().item("enjoyment_quick").is_some());
    assert_eq!(
        draft.protocol().unwrap().group_by.as_deref(),
        Some("physics")
    );
    draft.remove("questionnaire.6.question.1");
    draft.remove("questionnaire.0");
    (0..3).for_each(|_| draft.remove("condition.1"));
    assert_eq!(ids(&draft), ["classical"]);
    let items: Vec<_> = draft
        .protocol()
        .unwrap()
        .items
        .iter()
        .map(|item| item.id.as_str())
        .collect();
    assert_eq!(
        items,
        [
            "understanding_classical",
            "influence",
            "strategy_details",
            "feedback"
        ]
    );
}

#[test]
fn the_forms_cover_every_rule_and_every_word() {
    let rules = Rules::preset(Version::Classical, Handling::Standard);
    for (key, value) in toml::Table::try_from(Options::from(rules)).unwrap() {
        let is_covered = |setting: &Setting| {
            setting.key == key && setting.choices.is_empty() != (value.is_str() && key != "pieces")
        };
        assert!(
            key == "version" || key == "handling" || Setting::ALL.iter().any(is_covered),
            "{key}"
        );
    }
    let mut keys: Vec<_> = word_groups()
        .into_iter()
        .flat_map(|(_, keys)| keys)
        .collect();
    keys.sort_unstable();
    assert!(keys.iter().eq(english().keys()));
}
