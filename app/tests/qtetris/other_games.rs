//! A study with turn-based games, from its protocol to its report.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::cli::Folder;

const MIXED: &str = include_str!("../../../data/store/tests/store/mixed.toml");

type Row = BTreeMap<String, String>;

fn simulated(protocol: &str) -> Folder {
    let folder = Folder::new();
    folder.write("protocol.toml", protocol);
    folder.run("new study.sqlite --protocol protocol.toml", 0);
    folder.done("simulate study.sqlite --participants 6");
    folder
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.0.path().join(name)).unwrap()
}

fn table(folder: &Folder, name: &str) -> Vec<Row> {
    csv::Reader::from_reader(read(folder, name).as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn the_export_and_the_trace_tell_of_the_same_moves() {
    let folder = simulated(MIXED);
    folder.done("verify study.sqlite");
    folder.done("export study.sqlite --out out");
    let [people, games, moves, rounds] = ["participants", "games", "moves", "rounds"]
        .map(|it| table(&folder, &format!("out/{it}.csv")));
    assert!(rounds.iter().all(|round| round["condition"] == "plain"));
    for game in &games {
        let is_tetris = game["kind"] == "tetris";
        assert_eq!(
            [game["score"].is_empty(), game["points"].is_empty()],
            [!is_tetris, is_tetris]
        );
        assert_eq!(game["primer"] == "1", game["condition"] == "warm_up");
    }

    let game = games
        .iter()
        .find(|game| game["condition"] == "noughts")
        .unwrap();
    let trace = folder.done(&format!("trace study.sqlite --game {}", game["game"]));
    let lines: Vec<Value> = trace
        .lines()
        .skip(1)
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let own: Vec<_> = moves
        .iter()
        .filter(|row| row["game"] == game["game"])
        .collect();
    assert_eq!(
        [own.len().to_string(), lines.len().to_string()],
        [game["moves"].as_str(); 2]
    );
    for (row, line) in own.iter().zip(&lines) {
        assert_eq!(
            [&line["notation"], &line["seat"]],
            [row["notation"].trim_start_matches('\''), &row["seat"]]
        );
        assert!(
            !row["notation"].starts_with('='),
            "a spreadsheet would run it"
        );
        assert_eq!(row["player"] == "participant", row["seat"] == "second");
    }
    // The participant sits second.
    let points = |column: &str| 2.0 * game[column].parse::<f64>().unwrap();
    let halves = &lines[lines.len() - 1]["half_points"];
    assert_eq!(
        [halves[0].as_f64(), halves[1].as_f64()],
        [points("opponent_points"), points("points")].map(Some)
    );

    assert_eq!(points("lead"), points("points") - points("opponent_points"));

    let both = games
        .iter()
        .filter(|it| it["condition"] == "noughts" && it["participant"] == people[0]["participant"]);
    let middle = both
        .map(|it| it["points"].parse::<f64>().unwrap())
        .sum::<f64>()
        / 2.0;
    assert_eq!(people[0]["points_noughts"].parse(), Ok(middle));
    assert!(!people[0].contains_key("score_noughts") && !people[0]["order"].contains("warm_up"));

    for format in ["parquet", "xlsx", "psych-ds", "replays"] {
        folder.done(&format!(
            "export study.sqlite --out {format} --format {format} --share"
        ));
    }
    // Scores and answers come back, and no other game's outcome passes for a score.
    folder.run("new again.sqlite --protocol protocol.toml", 0);
    folder.run("import again.sqlite out --simulated", 0);
    let status = folder.json("status again.sqlite --games --json");
    assert_eq!(
        status["game_list"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| &it["condition"])
            .collect::<Vec<_>>(),
        ["plain"; 6]
    );
}

#[test]
fn the_report_keeps_each_game_apart_and_tests_no_primer() {
    let folder = simulated(MIXED);
    folder.done("report study.sqlite --out out");
    let conditions = |outcome: &str| {
        let rows = table(&folder, "out/tables/descriptives.csv").into_iter();
        rows.filter(|row| row["outcome"] == outcome && row["group"] == "all")
            .map(|row| row["condition"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [
            conditions("score"),
            conditions("chess_moves"),
            conditions("tic_tac_toe_points")
        ],
        [["plain"], ["clones"], ["noughts"]]
    );
    assert_eq!(conditions("fun"), ["plain", "clones", "noughts"]);
    assert!(!read(&folder, "out/tables/tests.csv").contains("warm_up"));
    let page = read(&folder, "out/report.html");
    assert!(
        page.contains("Warm-up had 6 counted games")
            && page.contains("Noughts had 12 counted games")
    );
    assert!(read(&folder, "out/figures/chess-results.svg").contains("SIMULATED"));

    folder.done("protocol print study.sqlite --out ethics.txt");
    assert!(read(&folder, "ethics.txt").contains("Warm-up, played first: Warm-up"));
}

#[test]
fn a_study_without_tetris_reports_on_points_ahead() {
    let text = MIXED
        .replace("version = \"classical\"", "game = \"tic_tac_toe\"")
        .replace("limit = { rounds = 12 }", "");
    let folder = simulated(&text);
    folder.done("report study.sqlite --out out");
    let page = read(&folder, "out/report.html");
    assert!(page.contains("between Plain and Noughts"));
    for stray in [
        "Nobody has a value",
        "Rounds survived",
        "Scored 0",
        "Evrenoglou",
        "classical score",
    ] {
        assert!(!page.contains(stray), "{stray}");
    }
}
