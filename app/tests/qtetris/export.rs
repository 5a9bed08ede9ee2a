//! Exporting and sharing, by command and in the window.

use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use qtetris::window::Launch;
use store::Store;
use study::protocol::{Answer, Template};
use study::{Change, Mark, Time};

use crate::cli::Folder;
use crate::user::User;

/// Every name and byte under `path`, with workbooks unpacked.
pub(crate) fn contents(path: &Path) -> String {
    let inside = if path.is_dir() {
        path.read_dir()
            .unwrap()
            .map(|entry| contents(&entry.unwrap().path()))
            .collect()
    } else {
        let bytes = fs::read(path).unwrap();
        let mut text = String::from_utf8_lossy(&bytes).into_owned();
        if let Ok(mut zip) = zip::ZipArchive::new(Cursor::new(bytes)) {
            (0..zip.len()).for_each(|part| {
                _ = zip
                    .by_index(part)
                    .unwrap()
                    .read_to_string(&mut text)
                    .unwrap()
            });
        }
        text
    };
    format!("{}\n{inside}", path.file_name().unwrap().display())
}

/// A study with a secret wherever one can be written. Returns the secrets.
fn secretive(folder: &Folder) -> Vec<String> {
    let template = Template::Thesis.protocol();
    let text = template
        .text
        .replace(&template.contact, "SECRET contact")
        .replace("briefing = \"\"\"", "briefing = \"\"\"SECRET");
    folder.write("protocol.toml", &format!("# SECRET comment\n{text}"));
    folder.done("new first.sqlite --protocol protocol.toml");
    let mut first = Store::open(&folder.0.path().join("first.sqlite")).unwrap();
    first
        .add_station(
            &folder.0.path().join("SECRET.sqlite"),
            "SECRET room",
            Some("SECRET"),
        )
        .unwrap();
    folder.done("simulate SECRET.sqlite --participants 2");
    let mut store = Store::open(&folder.0.path().join("SECRET.sqlite")).unwrap();
    let study = store.study().unwrap();
    let [kept, excluded] = &study.sessions[..] else {
        panic!("two people")
    };
    let answer = Some(Answer::Text("SECRET answer".to_owned()));
    let changes = [
        vec![Change::Answer {
            session: kept.id,
            item: "feedback".to_owned(),
            answer,
            at: Time::now(),
        }],
        Mark::Note.on(kept, None, "SECRET note").unwrap(),
        Mark::Excluded
            .on(kept, kept.games.first(), "SECRET reason")
            .unwrap(),
        Mark::Excluded.on(excluded, None, "SECRET reason").unwrap(),
    ];
    store.apply(&changes.concat()).unwrap();
    let games = study
        .sessions
        .iter()
        .flat_map(|session| &session.games)
        .map(|game| game.id);
    let ids = games
        .chain([
            study.id,
            study.station.id,
            study.revision().id,
            kept.id,
            excluded.id,
        ])
        .map(|id| id.short());
    let dates = [kept.started_at, Time::now()].map(|time| time.0.date_naive().to_string());
    let words = [
        "SECRET",
        "SIM-",
        "1970-",
        "-4000-8000-",
        &folder.0.path().to_string_lossy(),
    ]
    .map(str::to_owned);
    ids.chain(dates).chain(words).collect()
}

#[test]
fn nothing_that_is_shared_names_anyone_and_report_and_export_agree() {
    let folder = Folder::new();
    let secrets = secretive(&folder);
    folder.done("export SECRET.sqlite --out full --format xlsx");
    let full = contents(&folder.0.path().join("full"));
    assert!(
        ["answer", "note", "reason", "room"]
            .iter()
            .all(|kind| full.contains(&format!("SECRET {kind}")))
    );
    for format in ["csv", "parquet", "xlsx", "psych-ds"] {
        folder.done(&format!(
            "export SECRET.sqlite --out public/{format} --format {format} --share"
        ));
    }
    folder.done("report SECRET.sqlite --out public/report --share");
    let public = contents(&folder.0.path().join("public"));
    assert_eq!(
        secrets
            .iter()
            .filter(|secret| public.contains(*secret))
            .collect::<Vec<_>>(),
        [""; 0]
    );

    let read = |name| fs::read_to_string(folder.0.path().join(name)).unwrap();
    let reported = read("public/report/tables/values.csv");
    let code = reported.lines().nth(1).unwrap().split(',').next().unwrap();
    assert!(read("public/csv/participants.csv").contains(&format!("\n{code},simulated,1,")));
    let (_, warning) = folder.run("export SECRET.sqlite --out public --share", 0);
    assert!(warning.contains("other files"));
}

#[test]
fn export_says_what_it_wrote_and_refuses_what_it_cannot_do() {
    let folder = Folder::with_study();
    assert_eq!(
        folder.json("export study.sqlite --out data --json")["rows"]["games"],
        4
    );
    assert!(
        folder
            .done("export study.sqlite --out data")
            .starts_with("Exported 1 simulated participant to data")
    );
    folder.write("data/games.csv", "my own work");
    folder.refuses(
        "export study.sqlite --out data",
        1,
        "will not be overwritten",
    );
    folder.refuses("export study.sqlite --out data --format sav", 2, "psych-ds");
    Store::library(&folder.0.path().join("library.sqlite")).unwrap();
    folder.refuses(
        "export library.sqlite --out none",
        1,
        "library of games, not a study",
    );
    assert!(!folder.0.path().join("none").exists());
}

#[test]
fn the_data_tab_exports_beside_the_study() {
    let folder = Folder::with_study();
    let mut user = User::new(
        folder.0.path(),
        Launch::Study(folder.0.path().join("study.sqlite")),
    );
    user.press("Data");
    user.press("Psych-DS");
    user.press("De-identify for sharing");
    user.press("Export");
    user.see("Exported 1 simulated participant, de-identified,");
    assert!(contents(&folder.0.path().join("study-shared/data")).contains("\nX001,simulated"));
}

#[test]
fn the_participants_table_imports_back_with_its_text_unchanged() {
    let folder = Folder::new();
    folder.write(
        "paper.csv",
        "participant,score_classical,game_frequency,feedback\n007,1200,4,=1+1\n-3,0,,''@x\n",
    );
    for (study, source) in [("a", "paper.csv"), ("b", "a/participants.csv")] {
        folder.done(&format!("new {study}.sqlite --template thesis"));
        folder.run(&format!("import {study}.sqlite {source}"), 0);
        folder.done(&format!("export {study}.sqlite --out {study}"));
        let study = Store::open(&folder.0.path().join(format!("{study}.sqlite")))
            .unwrap()
            .study()
            .unwrap();
        for (code, score, feedback) in [("007", 1200, "=1+1"), ("-3", 0, "'@x")] {
            let session = study.find(&code.parse().unwrap()).unwrap();
            assert_eq!(session.answers["feedback"].to_string(), feedback);
            assert_eq!(session.games[0].progress.outcome.score, score);
        }
    }
}
