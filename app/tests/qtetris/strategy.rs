//! The measures of play, from `simulate` to the report and the export.

use std::fs;

use crate::cli::Folder;

fn planted(participants: usize) -> Folder {
    let folder = Folder::new();
    folder.write(
        "planted.toml",
        include_str!("../../../analysis/tests/analysis/planted.toml"),
    );
    folder.run("new study.sqlite --protocol planted.toml", 0);
    folder.done(&format!(
        "simulate study.sqlite --participants {participants} --strategy sides --skyline"
    ));
    folder
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.0.path().join(name)).unwrap()
}

#[test]
fn a_report_tells_of_a_planted_strategy_and_of_imported_people_with_or_without_the_cache() {
    let folder = planted(14);
    folder.refuses(
        "simulate study.sqlite --participants 1 --strategy tetris",
        2,
        "single-rows, sides",
    );
    folder.write("paper.csv", "participant,score_classical\nPAPER,100\n");
    folder.run("import study.sqlite paper.csv --simulated", 0);
    let [fresh, cached] = ["fresh", "cached"].map(|out| {
        folder.done(&format!("report study.sqlite --out {out}"));
        // The manifest has a hash of every file.
        read(&folder, &format!("{out}/.qtetris-report"))
    });
    assert_eq!(fresh, cached);
    let page = read(&folder, "fresh/report.html");
    for words in [
        "kept superpositions more to the sides",
        "imported games of 1 participant (PAPER)",
        "planted strategy sides",
    ] {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn a_game_in_an_export_sums_up_its_rounds() {
    let folder = planted(1);
    folder.done("export study.sqlite --out out --share");
    let column = |table: &str, name: &str| -> Vec<String> {
        let text = read(&folder, &format!("out/{table}.csv"));
        let index = text
            .lines()
            .next()
            .unwrap()
            .split(',')
            .position(|heading| heading == name)
            .unwrap();
        let rows = text.lines().filter(|line| line.contains(",minimal_age,"));
        rows.map(|line| line.split(',').nth(index).unwrap().to_owned())
            .collect()
    };
    let numbers = |table, name| {
        column(table, name)
            .iter()
            .filter_map(|it| it.parse().ok())
            .collect::<Vec<f64>>()
    };
    assert_eq!(
        column("games", "evaluator"),
        [analysis::measures::EVALUATOR]
    );
    for name in [
        "regret",
        "risk",
        "accuracy",
        "seconds_to_lock",
        "gap_filling",
    ] {
        let rounds = numbers("rounds", name);
        assert!(
            (rounds.iter().sum::<f64>() / rounds.len() as f64 - numbers("games", name)[0]).abs()
                < 1e-3,
            "{name}"
        );
    }
    assert!(
        (numbers("rounds", "luck").iter().sum::<f64>() - numbers("games", "luck")[0]).abs() < 1e-2
    );
    let cleared = numbers("rounds", "cleared");
    let stacked = 100.0 * cleared.iter().filter(|&&rows| rows > 1.0).sum::<f64>()
        / cleared.iter().sum::<f64>();
    assert!((stacked - numbers("games", "stacking")[0]).abs() < 1e-3);
}
