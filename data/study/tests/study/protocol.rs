//! Reading a protocol, and refusing a wrong one.

use games::tetris::Version;
use study::Protocol;
use study::protocol::{Template, standard_briefing};

use crate::{SHORT, edited};

/// What is replaced, the wrong line put in its place, and part of the message.
const MISTAKES: [(&str, &str, &str); 33] = [
    ("format = 1", "```toml", "`key = value`"),
    ("every = 1", "every =\u{a0}1", "no-break"),
    ("format = 1", "format = 2", "update qtetris"),
    (
        "target_participants = 4",
        "target_participant = 4",
        "Did you mean `target_participants`?",
    ),
    (
        "target_participants = 4",
        "target_participants = 0",
        "from 1 to 100000",
    ),
    (
        "target_participants = 4",
        "target_participants = \"4\"",
        "a whole number",
    ),
    (
        "title = \"A short study\"",
        "title = “A short study”",
        "straight \"quotes\"",
    ),
    ("title = \"A short study\"", "title = \" \"", "is blank"),
    (
        "group_by = \"physics\"",
        "group_by = \"physic\"",
        "Did you mean `physics`?",
    ),
    (
        "group_by = \"physics\"",
        "primary_outcomes = [\"funn\"]",
        "Did you mean `fun`?",
    ),
    (
        "group_by = \"physics\"",
        "primary_outcomes = []",
        "from 1 to",
    ),
    (
        "group_by = \"physics\"",
        "seeds = \"pool\"",
        "from 2 to 1000 different",
    ),
    (
        "group_by = \"physics\"",
        "smallest_effect = nan",
        "from 0.01 to 0.99",
    ),
    ("every = 1", "every = 0", "from 1 to 12"),
    (
        "version = \"fixed_age\"",
        "version = \"fixed-age\"",
        "Did you mean `fixed_age`?",
    ),
    ("id = \"aged\"", "id = \"plain\" ", "its own id"),
    ("id = \"aged\"", "id = \"Aged 2\"", "a-z"),
    ("name = \"Aged\"", "name = \"\"", "is blank"),
    (
        "rules = { age = 2 }",
        "rules = { age = 21 }",
        "from 1 to 20",
    ),
    (
        "rules = { age = 2 }",
        "rules = { hight = 20 }",
        "Did you mean `height`?",
    ),
    (
        "rules = { age = 2 }",
        "rules = { once = true }",
        "belongs to maximal_age",
    ),
    (
        "rules = { age = 2 }",
        "rules = { pieces = \"pentominos\" }",
        "pentominoes",
    ),
    (
        "rules = { age = 2 }",
        "rules = { pieces = [\"#.#\"] }",
        "not joined edge to edge",
    ),
    (
        "rules = { age = 2 }",
        "rules = { pieces = 6, width = 5 }",
        "no room to appear",
    ),
    (
        "limit = { rounds = 12 }",
        "limit = { rounds = 0 }",
        "from 1 to",
    ),
    (
        "limit = { rounds = 12 }",
        "limit = 600",
        "{ seconds = 600 }",
    ),
    ("practice = { rounds = 1 }", "practice = {}", "has no end"),
    (
        "ordered = true",
        "codes = [1, 1, 2]",
        "3 different whole numbers",
    ),
    ("ordered = true", "low = \"None\"", "Remove it"),
    (
        "show_if = { question = \"physics\", answers = [2, 3] }",
        "show_if = { question = \"physics\", answers = [4] }",
        "1 No, 2 A little, 3 Yes",
    ),
    ("id = \"years\"", "id = \"participant\"", "another id"),
    ("id = \"fun\"", "id = \"score\"", "another id"),
    ("text = \"Was it fun?\"", "text = \"\"", "is blank"),
];

#[test]
fn a_mistake_is_refused_with_its_line_and_a_suggestion() {
    for (right, wrong, hint) in MISTAKES {
        let text = edited(right, wrong);
        let line = text.lines().position(|line| line == wrong).unwrap() + 1;
        for text in [text.replace('\n', "\r\n"), text.replace('\n', "\r"), text] {
            let error = Protocol::parse(&text).expect_err(wrong);
            assert!(
                error.line == line && error.to_string().contains(hint),
                "{wrong}, on line {line}, gave {error}"
            );
        }
    }
}

#[test]
fn a_briefing_tells_of_the_options_in_force_in_the_protocols_words() {
    let briefing = |rules: &str, words: &str| {
        let template = Template::Thesis.text();
        let text = format!(
            "{}[words]\n{words}",
            template.split_once("[words]").unwrap().0
        );
        Protocol::parse(&text.replace("{ age = 3 }", rules))
            .unwrap()
            .conditions[2]
            .briefing
            .clone()
    };
    assert_eq!(
        briefing("{ age = 3 }", ""),
        standard_briefing(Version::FixedAge).replace("{age}", "3")
    );
    let text = briefing(
        "{ age = 2, random_age = true, hidden_age = true, cascade = true, pieces = [2, 3] }",
        "",
    );
    for said in [
        "starts at 2–5",
        "from 2 to 5",
        "Ages are hidden",
        "nothing beneath it falls",
        "a set of 3",
    ] {
        assert!(text.contains(said), "{text}");
    }
    assert!(
        !text.contains("shows its age") && !text.contains("mid-air"),
        "{text}"
    );
    let text = briefing(
        "{ rotation = false, width = 8 }",
        "rule_field = ''\nrule_no_rotation = 'Niet draaien.'",
    );
    assert!(text.ends_with("striped cell.\n\nNiet draaien."), "{text}");
    assert!(
        Version::ALL
            .into_iter()
            .all(|version| standard_briefing(version).contains("rows"))
    );
}

#[test]
fn a_missing_key_is_blamed_on_its_section() {
    let error = Protocol::parse(&edited("name = \"Aged\"\n", "")).unwrap_err();
    assert_eq!(
        (error.line, error.problem.as_str()),
        (30, "`name` is missing")
    );
}

#[test]
fn a_translation_must_keep_its_gaps() {
    let with = |words| Protocol::parse(&format!("{SHORT}\n[words]\n{words}"));
    let protocol = with("score = \"Punkte\"").unwrap();
    assert_eq!(
        (protocol.words.get("score"), protocol.words.get("rows")),
        ("Punkte", "Rows")
    );
    assert!(
        with("debrief_points = \"Punkte\"")
            .unwrap_err()
            .suggestion
            .contains("{score}")
    );
}

#[test]
fn the_points_of_a_scale_may_go_without_labels() {
    let protocol = Protocol::parse(&edited(
        "\"scale\"",
        "\"scale\"\noptions = [\"No\", \"\", \"So-so\", \"\", \"Yes\"]",
    ));
    assert_eq!(
        protocol
            .unwrap()
            .item("fun_aged")
            .unwrap()
            .question
            .domain
            .levels()
            .len(),
        5
    );
}
