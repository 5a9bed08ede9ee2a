//! A study of the other scenarios and options, from its protocol to its report and export.

use std::collections::BTreeMap;
use std::fs;

use crate::cli::Folder;

type Row = BTreeMap<String, String>;

fn rows(folder: &Folder, table: &str, condition: &str) -> Vec<Row> {
    let mut reader =
        csv::Reader::from_path(folder.0.path().join(format!("export/{table}.csv"))).unwrap();
    reader
        .deserialize::<Row>()
        .map(Result::unwrap)
        .filter(|row| row["condition"] == condition)
        .collect()
}

fn median_of_three(mut values: Vec<u32>) -> u32 {
    values.sort_unstable();
    assert_eq!(values.len(), 3);
    values[1]
}

#[test]
fn a_study_of_the_other_rules_is_simulated_verified_reported_and_exported() {
    let folder = Folder::new();
    folder.write("protocol.toml", include_str!("scenarios.toml"));
    folder.run("new study.sqlite --protocol protocol.toml", 0);
    folder.done("simulate study.sqlite --participants 3");
    assert!(folder.done("verify study.sqlite").contains("21 games"));
    folder.done("report study.sqlite --out report");
    folder.done("export study.sqlite --out export");

    let page = fs::read_to_string(folder.0.path().join("report/report.html")).unwrap();
    for words in [
        "Maximal age, thesis handling",
        "maximal age collapses only once: yes",
        "cascade gravity: yes",
        "piece set: pentominoes",
        "Its rules match those of Minimal age here.",
        "“Piece set” is pentominoes",
        "the thesis did not test “Entangled sequential”",
        "the game goes on if that made room",
        "A score here is the median of several games",
    ] {
        assert!(page.contains(words), "{words}");
    }
    assert_eq!(page.matches(">Thesis<").count(), 1);

    for condition in ["minimal", "maximal", "sequential", "hidden", "pentominoes"] {
        for game in rows(&folder, "games", condition) {
            assert!(game["accuracy"].parse::<f64>().unwrap() > 40.0, "{game:?}");
            assert_eq!(
                game["luck"].is_empty(),
                condition == "pentominoes",
                "{game:?}"
            );
        }
    }
    assert!(rows(&folder, "games", "hidden")[0]["settings"].contains(r#""hidden_age":true"#));
    assert!(
        rows(&folder, "rounds", "pentominoes")
            .iter()
            .all(|round| round["dealt"].starts_with('P'))
    );
    // Nothing collapses until the field is full, and then all that waited does.
    let collapses = rows(&folder, "collapses", "maximal");
    assert!(
        collapses[..5]
            .iter()
            .all(|collapse| collapse["round"] == collapses[0]["round"])
    );

    // With several games, a person counts once, by their median.
    let games = rows(&folder, "games", "minimal");
    let scores = games.chunk_by(|a, b| a["participant"] == b["participant"]);
    let medians = scores.map(|own| {
        median_of_three(
            own.iter()
                .map(|game| game["score"].parse().unwrap())
                .collect(),
        )
    });
    let median = median_of_three(medians.collect());
    let row = page
        .split_once(">Simulated</t")
        .unwrap()
        .1
        .split_once("</tr>")
        .unwrap()
        .0;
    let cells: Vec<_> = row
        .split("</td>")
        .filter_map(|cell| Some(cell.rsplit_once('>')?.1))
        .collect();
    assert_eq!((cells[0], cells[3]), ("3", &*median.to_string()), "{row}");
}
