//! Importing, by command and in the app.

use std::fs;
use std::path::Path;

use qtetris::window::Launch;
use study::protocol::Template;

use crate::cli::Folder;
use crate::user::{User, study_in};

const CLEAN: &str = include_str!("../../../data/import/tests/samples/clean.csv");

fn read(folder: &Folder, name: &str) -> Vec<u8> {
    fs::read(folder.0.path().join(name)).unwrap()
}

#[test]
fn a_dry_run_and_a_refusal_change_nothing() {
    let folder = Folder::new();
    folder.done("new study.sqlite");
    folder.write("clean.csv", CLEAN);
    folder.write("bad.csv", "code;score_classical\nX;1.200\nY;many\n");
    let before = read(&folder, "study.sqlite");
    assert!(
        folder
            .done("import study.sqlite clean.csv --dry-run")
            .contains("20 new participants, 80 scores")
    );
    folder.refuses(
        "import study.sqlite clean.csv bad.csv",
        1,
        "because of 2 problems",
    );
    folder.refuses("import study.sqlite bad.csv", 1, "decimal = \",\"");
    folder.refuses(
        "import study.sqlite clean.csv --map bad.csv",
        1,
        "line 1 of the map",
    );
    assert!(read(&folder, "study.sqlite") == before);
    assert_eq!(
        folder.json("import study.sqlite clean.csv --simulated --json")["simulated"],
        20
    );
}

#[test]
fn an_export_comes_back_unchanged() {
    let folder = Folder::with_study();
    folder.write("clean.csv", CLEAN);
    folder.done("import study.sqlite clean.csv");
    folder.done("mark study.sqlite pilot 001");
    folder.done("mark study.sqlite excluded 002 --reason =asleep");
    folder.done("mark study.sqlite no-show 900");
    let people = |file: &str| {
        let study = store::Store::open(&folder.0.path().join(file))
            .unwrap()
            .study()
            .unwrap();
        let person = |it: study::Session| {
            let mut scores: Vec<_> = it
                .games
                .iter()
                .map(|game| (game.condition.clone(), game.progress.outcome.score))
                .collect();
            scores.sort();
            (
                it.code,
                (
                    it.origin == study::Origin::Simulated,
                    it.state,
                    it.pilot,
                    it.excluded,
                    it.answers,
                    scores,
                ),
            )
        };
        study
            .sessions
            .into_iter()
            .map(person)
            .collect::<std::collections::BTreeMap<_, _>>()
    };
    for format in ["csv", "xlsx", "psych-ds"] {
        folder.run(
            &format!("export study.sqlite --out {format} --format {format}"),
            0,
        );
        let again = folder.json(&format!("import study.sqlite {format} --json"));
        assert_eq!(
            (&again["changed"], &again["unchanged"]),
            (&false.into(), &22.into()),
            "{format}"
        );
        folder.done(&format!("new {format}.sqlite --template thesis"));
        folder.done(&format!("import {format}.sqlite {format}"));
        assert_eq!(
            people(&format!("{format}.sqlite")),
            people("study.sqlite"),
            "{format}"
        );
    }
    for table in [
        "games",
        "answers",
        "rounds",
        "collapses",
        "inputs",
        "codebook",
    ] {
        folder.refuses(
            &format!("import csv.sqlite csv/{table}.csv"),
            1,
            &format!("the table `{table}` of an export"),
        );
    }
}

#[test]
fn a_table_and_its_map_can_be_dropped_on_the_app() {
    let folder = Folder::new();
    let mut user = User::new(
        folder.0.path(),
        Launch::Study(study_in(folder.0.path(), &Template::Thesis.protocol())),
    );
    user.press("Data");
    user.press("Import files…");
    for name in ["redcap.csv", "redcap.map.toml"] {
        let file = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../data/import/tests/samples")
            .join(name);
        user.hold_out(&file);
    }
    user.see("Not imported yet: 20 new participants");
}

#[test]
fn the_app_previews_takes_corrections_saves_them_and_imports() {
    let folder = Folder::new();
    let home = folder.0.path();
    let study = study_in(home, &Template::Thesis.protocol());
    folder.write("paper.csv", "Code;Classical score;Q9\n007;1.200;Too fast\n");
    let mut user = User::new(home, Launch::Study(study.clone()));
    user.press("Data");
    user.press("Import files…");
    user.fill("File to import", &home.join("paper.csv").to_string_lossy());
    user.press("Add the file");
    user.see("could be 1.2 or 1200");
    user.press("Settle problem 1");
    user.press("1.200 is 1200, and 1,200 is 1.2");
    user.see("1 new participant, 1 score and 0 answers");
    user.see("Too fast");
    user.press("Read Q9 as");
    user.press("Feedback");
    user.see("1 score and 1 answer.");
    user.press("Map of corrections…");
    user.press("Save the map");
    user.see("The corrections are in");
    user.press("Import");
    user.see("Imported 1 new participant");
    let session = user
        .stored(&study, |study| study.sessions.len() == 1)
        .sessions
        .remove(0);
    assert_eq!(
        (
            session.games[0].progress.outcome.score,
            session.answers["feedback"].to_string()
        ),
        (1200, "Too fast".into())
    );
    assert_eq!(
        folder.json("import study.sqlite paper.csv --map study.map.toml --json")["unchanged"],
        1
    );
}

#[test]
fn the_report_does_not_claim_to_know_how_imported_games_ended() {
    let folder = Folder::new();
    folder.write("clean.csv", CLEAN);
    for command in [
        "new study.sqlite",
        "import study.sqlite clean.csv",
        "report study.sqlite --out report",
    ] {
        folder.done(command);
    }
    let page = String::from_utf8(read(&folder, "report/report.html")).unwrap();
    // Games, imported, at the limit, paused.
    assert_eq!(
        page.matches("<td>20</td><td>20</td><td>–</td><td>–</td>")
            .count(),
        4
    );
}

#[test]
fn the_export_of_an_experiment_comes_back_with_its_arms_languages_states_and_answers() {
    let folder = Folder::new();
    let protocol = include_str!("../../../data/import/tests/habits/experiment/protocol.toml");
    folder.write("protocol.toml", protocol);
    folder.run("new a.sqlite --protocol protocol.toml", 0);
    folder.run("new b.sqlite --protocol protocol.toml", 0);
    folder.done("simulate a.sqlite --participants 6 --seed 1");
    let paper = "participant,state,arm,language,age,pastimes,pastimes_other,careful\n\
                 X1,between_visits,Control,nl,20,Kaartspellen,,\n\
                 X2,finished,,en,17,,,\n\
                 X3,finished,taught,,30,3,No,Red\n";
    folder.write("paper.csv", paper);
    folder.run("import a.sqlite paper.csv --simulated", 0);
    folder.run("export a.sqlite --out export", 0);
    let people = |name: &str| {
        let study = store::Store::open(&folder.0.path().join(name))
            .unwrap()
            .study()
            .unwrap();
        let sessions = study.sessions.into_iter();
        let mut people: Vec<_> = sessions
            .map(|it| {
                (
                    it.code,
                    it.state,
                    it.arm,
                    it.language,
                    it.is_excluded_by_rule,
                    it.answers,
                )
            })
            .collect();
        people.sort_by_key(|person| person.0.clone());
        people
    };
    assert!(
        folder
            .done("import a.sqlite export")
            .contains("Nothing to add")
    );
    folder.done("import b.sqlite export");
    assert_eq!(people("b.sqlite"), people("a.sqlite"));
}
