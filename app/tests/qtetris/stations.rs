//! Several laptops, and withdrawal: by command and in the app.

use std::fs;

use qtetris::window::Launch;
use serde_json::json;
use store::Store;
use study::Flow;

use crate::cli::Folder;
use crate::user::User;

/// `study.sqlite` and its plain copy `copy.sqlite`, each with its own participant `Zebra`. Returns the second's id.
fn clashing(folder: &Folder) -> String {
    folder.done("new study.sqlite");
    let [study, copy] = ["study.sqlite", "copy.sqlite"].map(|name| folder.0.path().join(name));
    fs::copy(&study, &copy).unwrap();
    let [_, id] = [study, copy].map(|path| {
        let mut store = Store::open(&path).unwrap();
        let mut flow =
            Flow::start(&store.study().unwrap(), "Zebra".parse().unwrap(), false).unwrap();
        store.apply(&flow.take_changes()).unwrap();
        flow.session().id.short()
    });
    id
}

#[test]
fn a_station_goes_out_comes_back_and_learns_of_a_withdrawal() {
    let folder = Folder::with_study();
    folder.refuses("station study.sqlite b.sqlite", 2, "--name");
    assert_eq!(
        folder.json("station study.sqlite b.sqlite --name Library --json")["prefix"],
        "B"
    );
    folder.done("simulate b.sqlite --participants 1");
    let merged = &folder.json("merge study.sqlite b.sqlite --json")["files"][0];
    assert_eq!((&merged["added"], &merged["games"]), (&json!(1), &json!(4)));
    assert!(
        folder
            .done("merge study.sqlite b.sqlite")
            .contains("nothing new")
    );
    assert_eq!(folder.json("station study.sqlite --json")[1]["sessions"], 1);

    folder.refuses("withdraw study.sqlite SIM-B001", 1, "with 4 games");
    folder.refuses(
        "withdraw study.sqlite nobody --yes",
        1,
        "no participant has the code",
    );
    assert_eq!(folder.json("status study.sqlite --json")["games"], 8);
    let receipt = folder.done("withdraw study.sqlite SIM-B001 --yes");
    assert!(
        receipt.contains("- Library") && receipt.contains("b.sqlite"),
        "{receipt}"
    );
    assert_eq!(
        folder.json("merge b.sqlite study.sqlite --json")["erased"],
        1
    );
    assert_eq!(folder.json("verify b.sqlite --json")["games"], 4);
}

#[test]
fn commands_refuse_a_code_that_two_people_have_and_take_an_id() {
    let folder = Folder::new();
    let id = clashing(&folder);
    assert!(
        folder
            .run("merge study.sqlite copy.sqlite", 0)
            .1
            .contains("2 records have the code Zebra")
    );
    for command in [
        "withdraw study.sqlite Zebra --yes",
        "mark study.sqlite pilot Zebra",
        "mark study.sqlite no-show Zebra",
        "run study.sqlite --participant Zebra",
        "rename study.sqlite Zebra Z2",
    ] {
        folder.refuses(command, 1, &id);
    }
    folder.done(&format!("mark study.sqlite pilot {id}"));
    assert_eq!(
        folder.done(&format!("rename study.sqlite {id} Okapi")),
        "Renamed Zebra to Okapi.\n"
    );
    assert_eq!(
        folder.json("status study.sqlite --json")["warnings"],
        json!([])
    );
}

#[test]
fn someone_whose_code_clashes_resumes_from_their_page() {
    let folder = Folder::new();
    let id = clashing(&folder);
    let home = folder.0.path();
    folder.run("merge study.sqlite copy.sqlite", 0);
    let mut user = User::new(home, Launch::Study(home.join("study.sqlite")));
    for name in [
        "Stations",
        &format!("Session {id}"),
        "Resume the session",
        "I agree to take part",
    ] {
        user.press(name);
    }
    let study = user.stored(&home.join("study.sqlite"), |study| {
        study.sessions.iter().any(|it| it.has_consented())
    });
    assert!(study.find(&id.parse().unwrap()).unwrap().has_consented());
}

#[test]
fn the_app_adds_a_station_merges_settles_a_clash_and_withdraws_with_a_receipt() {
    let folder = Folder::new();
    let id = clashing(&folder);
    let home = folder.0.path();
    let mut user = User::new(home, Launch::Study(home.join("study.sqlite")));
    user.press("Stations");
    user.press("Merge files");
    user.fill(
        "The other station's file",
        home.join("copy.sqlite").to_str().unwrap(),
    );
    user.press("Merge");
    user.see("1 new participant");
    user.press(&format!("Rename {id}"));
    user.fill("New code", "zebra");
    user.see("2 people have the code zebra");
    user.fill("New code", "Okapi");
    user.press("Save");
    user.see("Renamed Zebra to Okapi.");
    assert!(!user.sees("held back"));

    user.press("Add a station");
    user.fill("Station name", "Main");
    user.see("There is a station called main already");
    user.fill("Station name", "Library");
    user.key(egui::Key::Enter);
    user.see("to station Library");
    assert_eq!(
        Store::open(&home.join("study-B.sqlite"))
            .unwrap()
            .study()
            .unwrap()
            .station
            .name,
        "Library"
    );

    user.press("Participants");
    user.press("Participant Okapi");
    user.press("Withdraw");
    user.fill("Type the code to confirm", "okapi");
    user.press("Erase for good");
    user.press("Save the receipt");
    user.see("The receipt is in");
    let receipt = fs::read_to_string(home.join(format!("withdrawal-{id}.txt"))).unwrap();
    assert!(
        receipt.contains("Participant: Okapi") && receipt.contains("study-B.sqlite"),
        "{receipt}"
    );
    assert!(
        !String::from_utf8_lossy(&fs::read(home.join("study.sqlite")).unwrap()).contains("Okapi")
    );
    user.press("Back");
    user.until("the list without them", |user| {
        user.sees("Participant Zebra") && !user.sees("Okapi")
    });
    user.press("Stations");
    user.press(&format!("Clean {id} again"));
    user.press("Clean again");
    user.see("by an earlier withdrawal");
}

/// The cells of one column of a CSV file in the folder.
fn column(folder: &Folder, file: &str, name: &str) -> Vec<String> {
    let mut table = csv::Reader::from_path(folder.0.path().join(file)).unwrap();
    let index = table
        .headers()
        .unwrap()
        .iter()
        .position(|heading| heading == name)
        .unwrap();
    table
        .records()
        .map(|row| row.unwrap()[index].to_owned())
        .collect()
}

/// `study.sqlite`, with the imported `1` twice and `2` once.
fn imported_twice() -> Folder {
    let folder = Folder::new();
    folder.done("new study.sqlite");
    for (name, rows) in [("first.csv", "1,13000\n2,500"), ("second.csv", "1,1300")] {
        fs::write(
            folder.0.path().join(name),
            format!("participant,score_classical\n{rows}\n"),
        )
        .unwrap();
        folder.run(&format!("import study.sqlite {name}"), 0);
    }
    folder
}

#[test]
fn the_report_and_the_export_name_who_is_held_back_until_an_import_is_undone_or_corrected() {
    let folder = imported_twice();
    assert!(
        folder
            .run("report study.sqlite --out report", 0)
            .1
            .contains("Held back")
    );
    let page = fs::read_to_string(folder.0.path().join("report/report.html")).unwrap();
    assert!(page.contains("until it is settled who they are: 1."));
    folder.run("export study.sqlite --out held", 0);
    assert_eq!(
        column(&folder, "held/participants.csv", "counts"),
        ["0", "1", "0"]
    );

    folder.done("import study.sqlite --undo");
    assert_eq!(
        folder.json("import study.sqlite second.csv --replace --json")["replaced"],
        1
    );
    folder.done("export study.sqlite --out corrected");
    assert_eq!(
        column(&folder, "corrected/participants.csv", "score_classical"),
        ["1300", "500"]
    );
    assert_eq!(folder.json("status study.sqlite --json")["counted"], 2);
}

#[test]
fn the_app_joins_two_records_undoes_an_import_and_withdraws_someone_from_the_backups() {
    let folder = imported_twice();
    let path = folder.0.path().join("study.sqlite");
    let study = Store::open(&path).unwrap().study().unwrap();
    let mut user = User::new(folder.0.path(), Launch::Study(path.clone()));
    for name in [
        "Stations",
        &format!("Join {}", study.sessions[2].id.short()),
        "The other way round",
        "Join",
    ] {
        user.press(name);
    }
    user.see("score_classical “13000” was set aside");
    user.press("Data");
    user.press("Undo the import of 2 new participants, 2 scores and 0 answers");
    user.press("Undo the import");
    let study = user.stored(&path, |study| study.sessions.len() == 1);
    assert_eq!(study.sessions[0].games[0].score(), Some(1300));
    user.see("Undid the import");
    user.press("Backups");
    user.press("Withdraw 2");
    user.fill("Type the code to confirm", "2");
    user.press("Erase for good");
    user.see("erased from the study and its backups");
    assert!(
        Store::open(&path)
            .unwrap()
            .only_in_backups()
            .unwrap()
            .is_empty()
    );
}

#[test]
fn a_score_that_was_changed_by_sql_is_named_and_not_counted_although_measures_are_cached() {
    let folder = Folder::with_study();
    folder.done("report study.sqlite --out report");
    let sql = rusqlite::Connection::open(folder.0.path().join("study.sqlite")).unwrap();
    sql.execute_batch("UPDATE games SET score = 987600 WHERE id = 1")
        .unwrap();
    for (command, file) in [
        ("report", "report/tables/values.csv"),
        ("export", "export/participants.csv"),
    ] {
        let (_, warnings) = folder.run(&format!("{command} study.sqlite --out {command}"), 0);
        assert!(
            warnings.contains("not what its keys give: SIM-A001"),
            "{warnings}"
        );
        assert!(
            !fs::read_to_string(folder.0.path().join(file))
                .unwrap()
                .contains("987600")
        );
    }
}
