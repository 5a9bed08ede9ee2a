//! The print for an ethics board.

use std::collections::BTreeSet;

use reports::ethics::{Print, STORED};
use store::Store;
use study::Protocol;
use study::protocol::Template;

#[test]
fn it_describes_every_column_of_a_study_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::create(
        &folder.path().join("study.sqlite"),
        &Template::Thesis.protocol(),
    )
    .unwrap();
    let connection = rusqlite::Connection::open(store.path()).unwrap();
    let sql = "SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'";
    let mut query = connection.prepare(sql).unwrap();
    let stored: BTreeSet<String> = query
        .query_map([], |row| row.get(0))
        .unwrap()
        .map(Result::unwrap)
        .collect();
    let described = STORED.iter().flat_map(|table| {
        table
            .columns()
            .map(|column| format!("{}.{column}", table.name))
    });
    assert_eq!(stored, described.collect());
}

#[test]
fn it_has_every_word_that_a_participant_can_see() {
    let protocol = Template::Standard.protocol();
    let text = Print::new(&protocol, "A template", &[]).to_string();
    let is_of_another_game = |id: &str| {
        games::turns::Kind::ALL
            .iter()
            .any(|kind| id.starts_with(kind.id))
    };
    assert!(!text.contains(protocol.words.get("chess_rules_aim")));
    let mut expected: Vec<_> = study::protocol::english()
        .keys()
        .filter(|id| !is_of_another_game(id))
        .map(|id| protocol.words.get(id).to_owned())
        .collect();
    expected.extend(
        protocol
            .conditions
            .iter()
            .map(|condition| condition.briefing.clone()),
    );
    expected.extend(
        [
            &protocol.consent.as_ref().unwrap().text,
            &protocol.debrief.text,
        ]
        .map(|it| protocol.fill(it, "")),
    );
    for question in protocol.items.iter().map(|item| &item.question) {
        expected.push(question.text.clone());
        expected.extend(
            question
                .domain
                .levels()
                .iter()
                .map(|level| level.label.clone()),
        );
        expected.extend(question.check.iter().map(|check| check.explanation.clone()));
    }
    expected.extend(
        [
            "to make use of their features?” is “Yes”",
            "It ends after 10:00",
        ]
        .map(str::to_owned),
    );
    for paragraph in expected.iter().flat_map(|text| text.split("\n\n")) {
        assert!(text.contains(paragraph), "{paragraph}");
    }
}

#[test]
fn markup_in_a_protocol_stays_text() {
    let text = Template::Thesis
        .text()
        .replace("Classical", "<script>")
        .replace("Never", "<script>");
    let html = Print::new(&Protocol::parse(&text).unwrap(), "<script>", &[])
        .html()
        .unwrap();
    assert!(html.contains("&lt;script&gt;") && !html.contains("<script"));
}

#[test]
fn a_puzzle_is_shown_with_its_goal_and_board() {
    let puzzle = "[[condition]]\nid = 'gap'\nname = 'Gap'\npuzzle = '''\npieces = 'S+Z'\ngoal = 'clear 1 row'\nboard = '##..#.'\n'''";
    let protocol = Protocol::parse(&format!("{}\n{puzzle}", Template::Thesis.text())).unwrap();
    let print = Print::new(&protocol, "A file", &[]);
    assert!(print.to_string().contains("Clear 1 row with S+Z"));
    assert!(format!("{print:?}").contains("['#', '#', '.', '.', '#', '.']"));
}

#[test]
fn an_age_is_stated_only_for_the_version_that_has_one() {
    let text = Print::new(&Template::Thesis.protocol(), "A template", &[]).to_string();
    assert_eq!(
        (
            text.matches("Width in cells").count(),
            text.matches("Age, in the").count()
        ),
        (4, 1)
    );
}
