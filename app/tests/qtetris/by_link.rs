//! The commands for taking part by link, and what exports and reports say of those who did.

use std::fs;

use games::Tick;
use games::tetris::{Input, Key, Tetris};
use serde_json::json;
use store::Store;
use study::flow::Step;
use study::{Change, Flag, Flow, Platform, PlatformId};

use crate::cli::Folder;

const PROTOCOL: &str = r#"format = 1
title = "Modes"
contact = "the desk"
target_participants = 20
debrief = { title = "Bye", text = "That was it." }
condition = [
    { id = "a", name = "First", version = "classical", limit = { rounds = 1 } },
    { id = "b", name = "Second", version = "minimal_age", limit = { rounds = 1 } },
]"#;

/// Each game has one second of play: with 60 frames in the lab, and in a browser with 30, of which 3 are slow.
fn add_person(store: &mut Store, code: &str, is_by_link: bool) {
    let study = store.study().unwrap();
    let mut flow = if is_by_link {
        Flow::start_by_link(&study, code.parse().unwrap(), "en")
    } else {
        Flow::start(&study, code.parse().unwrap(), false)
    }
    .unwrap();
    while flow.step() != Step::Debrief {
        if flow.proceed() {
            continue;
        }
        let mut recorder = flow.begin_game::<Tetris>(None).unwrap();
        for frame in 0..if is_by_link { 30 } else { 60 } {
            recorder.frame(if is_by_link && frame < 3 { 80 } else { 20 });
        }
        recorder.advance_to(Tick(60), 1000);
        recorder.input(Input::press(Key::HardDrop), 1000).unwrap();
        flow.record(recorder.take_unsaved());
    }
    if code == "W0" {
        flow.flag(flow.session().games[0].id, Flag::TooRegular);
    }
    let mut changes = flow.take_changes();
    let id = PlatformId {
        platform: Platform::Prolific,
        participant: format!("TheirOwnId{code}"),
        submission: None,
    };
    changes.extend(is_by_link.then_some(Change::PlatformId(flow.session().id, id)));
    store.apply(&changes).unwrap();
}

fn folder(in_lab: usize, by_link: usize) -> Folder {
    let folder = Folder::new();
    folder.write("protocol.toml", PROTOCOL);
    folder.run("new study.sqlite --protocol protocol.toml", 0);
    let mut store = Store::open(&folder.0.path().join("study.sqlite")).unwrap();
    (0..in_lab).for_each(|number| add_person(&mut store, &format!("L{number}"), false));
    (0..by_link).for_each(|number| add_person(&mut store, &format!("W{number}"), true));
    folder
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.0.path().join(name)).unwrap()
}

fn column(table: &str, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let index = reader
        .headers()
        .unwrap()
        .iter()
        .position(|it| it == name)
        .unwrap();
    reader
        .records()
        .map(|row| row.unwrap()[index].to_owned())
        .collect()
}

#[test]
fn the_modes_pool_and_show_their_timing() {
    let folder = folder(1, 2);
    folder.run("export study.sqlite --out export", 0);
    let people = read(&folder, "export/participants.csv");
    let games = read(&folder, "export/games.csv");
    assert_eq!(column(&people, "mode"), ["lab", "browser", "browser"]);
    assert_eq!(column(&games, "flags"), ["", "", "too_regular", "", "", ""]);
    let rates: Vec<f64> = column(&games, "frame_rate")
        .iter()
        .map(|it| it.parse().unwrap())
        .collect();
    assert_eq!(rates, [60.0, 60.0, 30.0, 30.0, 30.0, 30.0]);

    folder.run("report study.sqlite --out report", 0);
    let page = read(&folder, "report/report.html");
    assert!(
        page.contains(
            "2 participants played in a web browser. The results pool them with the 1 who"
        )
    );
    let (_, row) = page.split_once("In a browser<").unwrap();
    let cells: Vec<_> = row
        .split("</tr>")
        .next()
        .unwrap()
        .split('>')
        .filter_map(|it| it.split_once("</td"))
        .map(|(cell, _)| cell)
        .collect();
    assert_eq!(cells, ["2", "4", "30", "10.0", "0", "1"]);
    assert!(
        ![people, games, page]
            .iter()
            .any(|it| it.contains("TheirOwnId"))
    );

    folder.run("report study.sqlite --out lab --where mode=lab", 0);
    assert!(!read(&folder, "lab/report.html").contains("web browser"));
}

#[test]
fn shared_data_has_the_mode_only_if_that_singles_nobody_out() {
    for (in_lab, has_modes) in [(1, false), (5, true)] {
        let folder = folder(in_lab, 5);
        folder.run("export study.sqlite --out export --share", 0);
        let games = read(&folder, "export/games.csv");
        assert_eq!(
            ["browser", "too_regular"].map(|it| games.contains(it)),
            [has_modes; 2]
        );
    }
}

#[test]
fn invite_changes_only_what_it_is_told_to() {
    let folder = folder(1, 1);
    let first = folder.json("invite study.sqlite --quota 5 --pause --personal 2 --json");
    let later = folder.json("invite study.sqlite --public-url https://study.example.org/ --json");
    assert_eq!(
        [&later["quota"], &later["taken"], &later["paused"]],
        [&json!(5), &json!(1), &json!(true)]
    );
    assert_eq!(later["personal"][1]["code"], "PA002");
    let moved = first["url"]
        .as_str()
        .unwrap()
        .replace("http://127.0.0.1:8642", "https://study.example.org");
    assert_eq!(later["url"], moved);
    assert_eq!(
        folder.done("invite study.sqlite --link-for L0"),
        folder.done("invite study.sqlite --link-for l0")
    );
    let people = folder.json("invite study.sqlite --people --json");
    assert_eq!(
        [&people[1]["platform_id"], &people[1]["flags"]],
        [&json!("TheirOwnIdW0"), &json!(["too_regular"])]
    );
    folder.refuses("invite study.sqlite --quota 10001", 1, "at most 10000");
    folder.refuses(
        "invite study.sqlite --personal 9999",
        1,
        "at most 10000 unused",
    );
}

#[test]
#[cfg(not(feature = "web"))]
fn serve_says_how_to_get_the_game_for_browsers() {
    Folder::new().refuses("serve study.sqlite", 1, "--features web");
}
