//! Who and what `--share` gives away.

use std::fs;

use games::tetris::{Handling, Rules, Setup, Tetris, Version};
use games::{Seed, Tick};
use qtetris::window::Launch;
use recorder::Recorder;
use serde_json::{Value, json};
use store::{Source, Store};
use study::{
    AppendCursor, Change, GameRecord, Hold, Id, Parent, SessionState, Sharing, Start, Time,
};

use crate::cli::Folder;
use crate::export::contents;
use crate::user::User;

const PROTOCOL: &str = include_str!("sharing.toml");
const HEADINGS: &str =
    "participant,score_plain,score_aged,student_number,age,physics,field,guess_plain,phone_aged";
const PHYSICS: [u32; 12] = [1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 4];

/// Twelve people, aged 20 to 31, of whom the last is the only doctor.
fn twelve() -> Folder {
    let folder = Folder::new();
    folder.write("protocol.toml", PROTOCOL);
    folder.done("new study.sqlite --protocol protocol.toml");
    let row = |(index, physics): (usize, u32)| {
        let field = if physics == 4 { "1" } else { "" };
        let age = 20 + index;
        format!("P{index},{age}00,{index}00,77123{age},{age},{physics},{field},9,66123{age}\n")
    };
    let rows: String = PHYSICS.into_iter().enumerate().map(row).collect();
    import(&folder, &rows, "");
    folder
}

fn import(folder: &Folder, rows: &str, options: &str) {
    folder.write("people.csv", &format!("{HEADINGS}\n{rows}"));
    folder.run(&format!("import study.sqlite people.csv {options}"), 0);
}

fn revise(folder: &Folder, protocol: &str) {
    folder.write("protocol.toml", protocol);
    folder.run("protocol revise study.sqlite protocol.toml", 0);
}

/// Exports into `out`, and returns what the command says of the sharing.
fn share(folder: &Folder, options: &str) -> Value {
    let command = format!("export study.sqlite --out out --share --json {options}");
    folder.json(&command)["sharing"].clone()
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.0.path().join(name)).unwrap()
}

/// A column of the participants in `out`, none of whose cells has a comma.
fn column(folder: &Folder, name: &str) -> Vec<String> {
    let table = read(folder, "out/participants.csv");
    let mut lines = table.lines().map(|line| line.split(','));
    let index = lines.next().unwrap().position(|it| it == name).unwrap();
    lines
        .map(|mut cells| cells.nth(index).unwrap().to_owned())
        .collect()
}

fn sorted(folder: &Folder, name: &str) -> String {
    let mut cells = column(folder, name);
    cells.sort();
    cells.concat()
}

#[test]
fn those_who_do_not_count_are_a_bare_number() {
    let folder = twelve();
    import(
        &folder,
        "YOUNG,987650,0,1,15.1259,1,,9,1\nEARLYBIRD,876540,0,1,44.1259,1,,9,1\n",
        "",
    );
    import(&folder, "MADE,765430,0,1,55.1259,1,,9,1\n", "--simulated");
    folder.run("mark study.sqlite excluded YOUNG --reason minor", 0);
    folder.run("mark study.sqlite pilot EARLYBIRD", 0);
    assert_eq!(share(&folder, "")["left_out"], 3);
    assert_eq!(column(&folder, "counts"), ["1"; 12]);
    folder.done("report study.sqlite --out report --share");
    let report = read(&folder, "report/report.html");
    assert!(report.contains("The results use 12 of 15 sessions on record"));
    let shared = contents(&folder.0.path().join("out"))
        + &report
        + &read(&folder, "report/tables/values.csv");
    for trace in [
        "987650", "876540", "765430", "15.1259", "44.1259", "55.1259", "X013",
    ] {
        assert!(!shared.contains(trace), "{trace}");
    }
}

#[test]
fn walk_outs_and_those_who_are_held_back_are_not_shared() {
    let folder = twelve();
    let store = Store::open(&folder.0.path().join("study.sqlite")).unwrap();
    let mut study = store.study().unwrap();
    study.sessions[0].state = SessionState::Abandoned;
    study.sessions[1].held_back = Some(Hold::SharedCode);
    let shared = study.share(&Sharing::default()).unwrap().study;
    assert_eq!(shared.sessions.len(), 10);
    assert!(shared.sessions.iter().all(|session| session.counts()));
}

#[test]
fn replays_are_of_those_who_count_and_nobody_is_an_answer_too() {
    let folder = Folder::new();
    folder.write("protocol.toml", PROTOCOL);
    folder.done("new study.sqlite --protocol protocol.toml");
    folder.done("simulate study.sqlite --participants 3");
    let study = Store::open(&folder.0.path().join("study.sqlite"))
        .unwrap()
        .study()
        .unwrap();
    let replays = "export study.sqlite --out games --format replays --share --json";
    folder.run(
        &format!(
            "mark study.sqlite excluded {} --reason late",
            study.sessions[0].code
        ),
        0,
    );
    let done = folder.json(replays);
    assert_eq!(done["participants"], 2);
    assert_eq!(done["files"].as_array().unwrap().len(), 4);

    for session in &study.sessions[1..] {
        folder.run(&format!("mark study.sqlite pilot {}", session.code), 0);
    }
    assert!(folder.run(replays, 0).1.contains("no recorded game"));
    folder.refuses("report study.sqlite --out report --share", 1, "left out: 3");
}

#[test]
fn a_number_about_the_person_needs_its_mark() {
    let folder = twelve();
    let said = share(&folder, "");
    assert_eq!(said["withheld"], json!(["student_number", "phone_aged"]));
    assert_eq!(said["unmarked"], said["withheld"]);
    assert_eq!(sorted(&folder, "age"), "202122232425262728293031");
    assert_eq!(column(&folder, "guess_plain"), ["9"; 12]);
    folder.done("report study.sqlite --out report --share");
    let shared = contents(&folder.0.path().join("out")) + &read(&folder, "report/report.html");
    assert!(!shared.contains("77123") && !shared.contains("66123"));
    assert!(
        !shared.contains("Student number"),
        "it is tallied as unanswered"
    );
    for options in ["--by student_number", "--where student_number>=7712331"] {
        let command = format!("report study.sqlite --out report --share {options}");
        folder.refuses(&command, 1, "`student_number` are not shared");
    }
    let command = "export study.sqlite --out out --share --coarsen student_number";
    folder.refuses(command, 1, "does not mark it as safe");
}

#[test]
fn a_later_mark_holds_for_the_same_question_only() {
    let folder = twelve();
    let marked = PROTOCOL.replacen("max = 9999999", "max = 9999999\nsafe_to_share = true", 1);
    revise(
        &folder,
        &marked.replace("your student number", "your lucky number"),
    );
    assert_eq!(share(&folder, "")["withheld"][0], "student_number");
    revise(&folder, &marked);
    assert_eq!(share(&folder, "")["withheld"], json!(["phone_aged"]));

    let unmarked = PROTOCOL
        .replace("safe_to_share = true", "")
        .replace("How old are you?", "What is your age?")
        .replace(
            "did that take?\"",
            "did that take?\"\nsafe_to_share = false",
        );
    revise(&folder, &unmarked);
    let withheld = json!(["student_number", "age", "guess_plain", "phone_aged"]);
    assert_eq!(share(&folder, "")["withheld"], withheld);
}

#[test]
fn coarsening_and_dropping_make_fewer_people_unique() {
    let folder = twelve();
    let text = folder.done("export study.sqlite --out out --share");
    assert!(text.contains("12 of 12 participants are unique"), "{text}");
    let by_code = column(&folder, "score_plain");
    assert_eq!(share(&folder, "--drop age")["unique"], 1);
    assert_eq!(sorted(&folder, "age"), "");

    // Only the doctor was asked for a field, so that answer must go too.
    let said = share(&folder, "--coarsen age --coarsen physics");
    assert_eq!(said["unique"], 0);
    assert_eq!(said["background"], json!(["age", "physics"]));
    assert_eq!(sorted(&folder, "field"), "");
    assert_eq!(sorted(&folder, "age"), "111111222222");
    assert_eq!(sorted(&folder, "physics"), "111111222222");
    let answers = read(&folder, "out/answers.csv");
    for band in [
        "Up to 25",
        "Over 25",
        "Never to School",
        "Bachelor to Doctor",
    ] {
        assert_eq!(answers.matches(band).count(), 6, "{band}");
    }
    assert_eq!(column(&folder, "score_plain"), by_code);

    for (options, note) in [
        (
            "--coarsen physics",
            "merged into bands for sharing: physics",
        ),
        (
            "--drop physics",
            "not shared: student_number, physics, field",
        ),
    ] {
        let text = folder.done(&format!(
            "report study.sqlite --out report --share {options}"
        ));
        assert!(text.contains("12 of 12 participants are unique"), "{text}");
        assert!(read(&folder, "report/report.html").contains(note), "{note}");
    }
}

#[test]
fn options_in_no_order_are_merged_by_how_rare_they_are() {
    let folder = Folder::new();
    folder.write("protocol.toml", &PROTOCOL.replace("ordered = true", ""));
    folder.done("new study.sqlite --protocol protocol.toml");
    let answers = [1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3].into_iter().enumerate();
    let rows: String = answers
        .map(|(index, it)| format!("P{index},0,0,,,{it},,,\n"))
        .collect();
    import(&folder, &rows, "");
    share(&folder, "--coarsen physics");
    let answers = read(&folder, "out/answers.csv");
    assert_eq!(answers.matches("School").count(), 6);
    assert_eq!(answers.matches("Never / Bachelor / Doctor").count(), 5);
}

#[test]
fn a_choice_that_cannot_be_met_is_refused_and_writes_nothing() {
    let folder = twelve();
    for (options, status, hint) in [
        ("--share --drop agee", 1, "no question `agee`"),
        ("--share --coarsen field", 1, "Drop the question instead"),
        ("--share --coarsen guess", 1, "about the person"),
        ("--share --drop age --format replays", 1, "no answers"),
        ("--drop age", 2, "--share"),
    ] {
        folder.refuses(
            &format!("export study.sqlite --out out {options}"),
            status,
            hint,
        );
    }
    assert!(!folder.0.path().join("out").exists());
}

#[test]
fn a_shared_report_warns_of_other_files_in_its_folder() {
    let folder = twelve();
    folder.done("export study.sqlite --out out");
    let (_, warning) = folder.run("report study.sqlite --out out --share", 0);
    assert!(warning.contains("other files"), "{warning}");
}

#[test]
fn a_shared_library_has_no_id_that_leads_to_a_participant() {
    let folder = Folder::new();
    let rules = Rules::preset(Version::Classical, Handling::Standard);
    let mut recorder = Recorder::<Tetris>::new(Setup::new(rules), Seed(3));
    let mut record = GameRecord::free_play(Id::fresh(), Time::now(), recorder.recording());
    let own = record.id;
    let of_participant = Id::fresh();
    record.start = Start::PlayedOn(Parent {
        game: of_participant,
        tick: Tick(0),
        simulated_until: None,
    });
    recorder.advance_to(Tick(6), 100);
    recorder.stop();
    let play = AppendCursor::after(own, &Default::default()).append(recorder.take_unsaved());
    let mut library = Store::library(&folder.0.path().join("library.sqlite")).unwrap();
    library
        .apply(&[Change::Game(Box::new(record)), play])
        .unwrap();
    let done = folder.json("export library.sqlite --out out --format replays --share --json");
    let file = Source::open(&folder.0.path().join(done["files"][0].as_str().unwrap())).unwrap();
    let replay = file.replay(file.games().unwrap()[0]).unwrap();
    assert_ne!(replay.game, own);
    assert_ne!(replay.parent.unwrap().game, of_participant);
}

#[test]
fn the_data_tab_counts_the_unique_before_it_shares() {
    let folder = twelve();
    revise(&folder, &PROTOCOL.replace("safe_to_share = true", ""));
    let study = folder.0.path().join("study.sqlite");
    let mut user = User::new(folder.0.path(), Launch::Study(study));
    user.press("Data");
    user.press("De-identify for sharing");
    user.see("1 of 12 participants is unique");
    user.see("Not marked: student_number, age, phone_aged");
    user.press("Coarsen");
    user.see("0 of 12 participants are unique");
    user.see("Dropped, as it would give away");
    user.press("Export");
    user.see("Exported 12 participants, de-identified,");
    assert!(read(&folder, "study-shared/answers.csv").contains("Bachelor to Doctor"));
}
