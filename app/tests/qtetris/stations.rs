//! Several laptops, and withdrawal: by command and in the app.

use std::fs;

use data::{Flow, Store};
use qtetris::window::Launch;
use serde_json::json;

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
            .contains("2 people have the code Zebra")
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
    let (id, home) = (clashing(&folder), folder.0.path());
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
    let (id, home) = (clashing(&folder), folder.0.path());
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
    assert!(!user.sees("2 people"));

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
