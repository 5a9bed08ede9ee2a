//! The real binary, run as a script would run it, with no display.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

pub(crate) struct Folder(pub(crate) TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With `study.sqlite`, in which one simulated person has played the four versions.
    pub(crate) fn with_study() -> Self {
        let folder = Self::new();
        folder.done("new study.sqlite --template thesis");
        folder.done("simulate study.sqlite --participants 1 --seed 7");
        folder
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_qtetris"));
        command
            .args(line.split_whitespace())
            .current_dir(self.0.path())
            .env("QTETRIS_HOME", self.0.path().join("qtetris"));
        command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET");
        command
    }

    /// Standard output and standard error, of a command that must exit with `status`.
    pub(crate) fn run(&self, line: &str, status: i32) -> (String, String) {
        let output = self.command(line).output().unwrap();
        let [out, errors] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(
            output.status.code(),
            Some(status),
            "qtetris {line}: {errors}"
        );
        (out, errors)
    }

    pub(crate) fn done(&self, line: &str) -> String {
        let (out, errors) = self.run(line, 0);
        assert_eq!(errors, "", "qtetris {line}");
        out
    }

    pub(crate) fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.done(line)).unwrap()
    }

    pub(crate) fn refuses(&self, line: &str, status: i32, hint: &str) {
        let (out, errors) = self.run(line, status);
        assert!(
            out.is_empty() && errors.contains(hint),
            "qtetris {line}: {out}{errors}"
        );
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }
}

#[test]
fn every_command_has_help_with_an_example() {
    let folder = Folder::new();
    assert_eq!(
        folder.done("--version"),
        concat!("qtetris ", env!("CARGO_PKG_VERSION"), "\n")
    );
    for command in qtetris::cli::commands().get_subcommands() {
        let name = command.get_name();
        let help = folder.done(&format!("{name} --help"));
        assert!(help.contains(&format!("\n  qtetris {name} ")), "{name}");
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    let folder = Folder::new();
    for (line, hint) in [
        ("verfy s", "verify"),
        ("new s --template modern", "standard, thesis and experiment"),
        (
            "new s --template thesis --protocol p",
            "cannot be used with",
        ),
        ("play quantum", "classical, minimal_age"),
        ("report s", "--out"),
        ("simulate s", "--participants"),
        ("simulate s --participants 0", "100000"),
        ("simulate s --participants 1 --seed x", "whole number"),
        (
            "simulate s --participants 1 --familiarity-effect NaN",
            "from -3 to 3",
        ),
    ] {
        folder.refuses(line, 2, hint);
    }
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 0);
}

#[test]
fn a_refusal_exits_with_1_and_names_the_place() {
    let folder = Folder::new();
    folder.write("notes.txt", "format = 1\ntitel = 'x'");
    folder.done("new empty.sqlite");
    for (line, hint) in [
        (
            "status missing.sqlite",
            "missing.sqlite: there is no such file",
        ),
        ("verify notes.txt", "notes.txt: this is not a qtetris study"),
        ("new empty.sqlite", "empty.sqlite: this file exists already"),
        (
            "new s --protocol notes.txt",
            "notes.txt: line 2: there is no setting `titel`. Did you mean `title`?",
        ),
        ("trace empty.sqlite --game abc", "status --games"),
        ("report empty.sqlite --out report", "no finished session"),
        ("demo notes.txt", "notes.txt: this is not a folder"),
    ] {
        folder.refuses(line, 1, hint);
    }
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 2);
}

#[test]
fn status_verify_and_trace_tell_of_the_same_games() {
    let folder = Folder::with_study();
    let status = folder.json("status study.sqlite --games --json");
    assert_eq!(
        json!([
            status["simulated"],
            status["sessions"]["finished"],
            status["games"]
        ]),
        json!([true, 1, 4])
    );
    assert!(
        folder
            .done("status study.sqlite")
            .contains("1 simulated participant finished")
    );

    let mut whole = String::new();
    let mut all_rounds = 0;
    for game in status["game_list"].as_array().unwrap() {
        let trace = folder.done(&format!(
            "trace study.sqlite --game {:.8}",
            game["game"].as_str().unwrap()
        ));
        let lines: Vec<Value> = trace
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        let (header, rounds) = lines.split_first().unwrap();
        let expected = json!([game["game"], game["condition"], game["seed"], 10]);
        assert_eq!(
            json!([
                header["game"],
                header["version"],
                header["seed"],
                header["width"]
            ]),
            expected
        );
        for (number, round) in (1..).zip(rounds) {
            assert_eq!(
                (&round["round"], round["board"].as_array().unwrap().len()),
                (&json!(number), 20)
            );
            assert_eq!(
                [round.get("over").is_some(), round.get("next").is_some()],
                [number == rounds.len(); 2]
            );
        }
        assert_eq!(
            json!([rounds.len(), rounds[rounds.len() - 1]["score"]]),
            json!([game["rounds"], game["score"]])
        );
        all_rounds += rounds.len();
        whole += &trace;
    }
    assert_eq!(folder.done("trace study.sqlite"), whole);
    let verdict = folder.json("verify study.sqlite --json");
    assert_eq!(
        json!([verdict["ok"], verdict["games"], verdict["rounds"]]),
        json!([true, 4, all_rounds])
    );
}

#[test]
fn a_changed_score_fails_verify_and_trace_even_if_nobody_reads_them() {
    let folder = Folder::with_study();
    let closed_pipe = |line| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        folder
            .command(line)
            .stdout(writer)
            .stderr(Stdio::null())
            .status()
            .unwrap()
            .code()
    };
    assert_eq!(
        ["trace study.sqlite", "status study.sqlite", "--help"].map(closed_pipe),
        [Some(0); 3]
    );

    let mut store = store::Store::open(&folder.0.path().join("study.sqlite")).unwrap();
    let game = store.games().unwrap().remove(0);
    let mut log = recorder::Log {
        progress: game.progress,
        ..Default::default()
    };
    log.progress.outcome.score += 100;
    store
        .apply(&[study::AppendCursor::after(game.id, &log).append(log)])
        .unwrap();

    let (out, errors) = folder.run("verify study.sqlite --json", 1);
    assert_eq!(
        serde_json::from_str::<Value>(&out).unwrap()["failures"][0]["game"],
        game.id.to_string()
    );
    assert!(
        errors.contains(&game.id.to_string())
            && errors.contains(&format!("round {}", game.progress.outcome.rounds))
    );
    folder.refuses("trace study.sqlite", 1, "the final score");
    assert_eq!(closed_pipe("verify study.sqlite"), Some(1));
}

#[test]
fn text_from_a_file_cannot_steer_the_terminal() {
    let folder = Folder::new();
    folder.write(
        "p.toml",
        &folder
            .done("template thesis")
            .replace("Tetris replication", r"\u001b[2J\u009b\u202e"),
    );
    let lines =
        ["new s --protocol p.toml", "status s", "status s --json"].map(|line| folder.done(line));
    let errors = [
        folder.run("status \u{1b}[2J", 1).1,
        folder.run("\u{1b}[2J\u{9b}", 2).1,
    ];
    for text in lines.iter().chain(&errors) {
        assert!(!text.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{text:?}");
    }
    assert_eq!(
        folder.json("status s --json")["title"],
        "Quantum \u{1b}[2J\u{9b}\u{202e}"
    );
}

#[test]
fn window_commands_check_their_arguments_first() {
    let folder = Folder::with_study();
    folder.done("new empty.sqlite");
    folder.refuses("run missing.sqlite", 1, "no such file");
    folder.refuses(
        "run study.sqlite --participant sim-a001",
        1,
        "SIM-A001 has finished",
    );
    folder.refuses(
        "replay study.sqlite --game xyz",
        1,
        "no game has the id `xyz`",
    );
    folder.refuses("replay empty.sqlite", 1, "no recorded game");
    // Other systems always have a display.
    if cfg!(target_os = "linux") {
        for line in [
            "",
            "play fixed-age --seed 7",
            "run study.sqlite --participant 007",
            "replay study.sqlite",
        ] {
            folder.refuses(line, 1, "no display");
        }
        assert_eq!(
            folder.json("status study.sqlite --json")["sessions"]["in_progress"],
            0
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_display_that_does_not_answer_is_explained_and_the_demo_still_reports() {
    let folder = Folder::new();
    for (line, status, printed) in [
        ("play", 1, ""),
        ("demo --participants 1", 0, "Report: demo-study/report"),
    ] {
        let output = folder
            .command(line)
            .env("WAYLAND_DISPLAY", folder.0.path().join("nobody"))
            .output()
            .unwrap();
        let [out, errors] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{errors}");
        assert!(out.contains(printed), "{out}");
        assert!(
            errors.contains("cannot be opened") && errors.contains("apt install"),
            "{errors}"
        );
        assert!(!errors.contains(".rs:"), "{errors}");
    }
}

#[test]
fn the_demo_reports_the_medians_of_its_games_and_is_reopened() {
    let folder = Folder::new();
    let window = if cfg!(target_os = "linux") {
        ""
    } else {
        "--no-window"
    };
    let summary = folder.done(&format!("demo --participants 3 {window}"));
    assert!(
        summary.contains("3 simulated participants") && summary.contains("report.html"),
        "{summary}"
    );
    let status = folder.json("status demo-study/study.sqlite --games --json");

    fs::remove_dir_all(folder.0.path().join("demo-study/report")).unwrap();
    let demo = folder.json("demo --no-window --json");
    assert_eq!(
        json!([demo["reopened"], demo["simulated"], demo["participants"]]),
        json!([true, true, 3])
    );
    assert!(
        folder
            .0
            .path()
            .join(demo["report"].as_str().unwrap())
            .is_file()
    );
    assert_eq!(
        folder.json("status demo-study/study.sqlite --games --json"),
        status
    );
    assert_eq!(demo["conditions"].as_array().unwrap().len(), 4);
    for row in demo["conditions"].as_array().unwrap() {
        let games = status["game_list"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|game| game["condition"] == row["condition"]);
        let mut scores: Vec<_> = games.map(|game| game["score"].as_f64().unwrap()).collect();
        scores.sort_by(f64::total_cmp);
        assert_eq!(row["median_score"], scores[1]);
    }
}

#[test]
fn a_protocol_is_shown_checked_revised_and_printed() {
    let folder = Folder::with_study();
    let first = folder.done("protocol show study.sqlite");
    let second = first.replace("age = 3", "age =\t4");
    folder.write("p.toml", &second);
    assert!(
        folder
            .run("protocol check p.toml --study study.sqlite", 0)
            .1
            .contains("condition fixed_age")
    );
    assert!(
        folder
            .run("protocol revise study.sqlite p.toml", 0)
            .0
            .contains("revision 2")
    );
    assert_eq!(folder.done("protocol show study.sqlite"), second);
    assert_eq!(
        folder.done("protocol show study.sqlite --revision 1"),
        first
    );
    assert!(
        folder
            .done("protocol list study.sqlite")
            .contains("under revision 2")
    );
    assert!(
        folder
            .done("protocol print study.sqlite")
            .contains("starts at 4")
    );
    folder.refuses("protocol show study.sqlite --revision 3", 1, "has: 1, 2");
    folder.refuses(
        "protocol print p.toml --out study.sqlite",
        1,
        "must end in .html",
    );
}
