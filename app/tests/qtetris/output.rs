//! Commands under a shell's accidents: closed pipes, full disks, odd paths, links, and being killed.
#![cfg(target_os = "linux")]

use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::cli::Folder;
use crate::strangers::small_study;

/// In an order in which each can be done. `@` is the folder that they work in.
const LINES: [&str; 22] = [
    "template thesis",
    "new @/s.sqlite --protocol short.toml",
    "protocol check short.toml",
    "protocol show @/s.sqlite",
    "protocol print @/s.sqlite --out @/print.html",
    "simulate @/s.sqlite --participants 2 --json",
    "import @/s.sqlite scores.csv --simulated --json",
    "status @/s.sqlite --games",
    "mark @/s.sqlite pilot SIM-A002",
    "tag list @/s.sqlite",
    "verify @/s.sqlite",
    "trace @/s.sqlite",
    "export @/s.sqlite --out @/tables --json",
    "backup @/s.sqlite @/copy.sqlite",
    "station @/s.sqlite @/b.sqlite --name b --json",
    "merge @/s.sqlite @/b.sqlite --json",
    "rename @/s.sqlite SIM-A002 B",
    "withdraw @/s.sqlite B --yes --json",
    "restore @/s.sqlite @/copy.sqlite",
    "log @/s.sqlite --json",
    "bot classical --games 1 --max-rounds 5 --trace",
    "report @/s.sqlite --out @/report",
];

fn run_all(lines: &[&str], place: &[u8], output: fn() -> Stdio, status: i32) {
    let folder = Folder::new();
    folder.write(
        "short.toml",
        include_str!("../../../data/store/tests/store/short.toml"),
    );
    folder.write("scores.csv", "participant,score_plain\n007,100\n");
    for line in lines {
        let words = line.split(' ').map(|word| match word.strip_prefix('@') {
            Some(rest) => OsStr::from_bytes(&[place, rest.as_bytes()].concat()).to_owned(),
            None => word.into(),
        });
        let ended = folder
            .command("")
            .args(words)
            .stdout(output())
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&ended.stderr);
        assert_eq!(ended.status.code(), Some(status), "{line}: {errors}");
        assert!(
            status == 0 || errors.contains("the output cannot be written"),
            "{line}: {errors}"
        );
    }
    assert_eq!(drafts(&folder.0.path().join(OsStr::from_bytes(place))), 0);
}

#[test]
fn commands_work_into_a_closed_pipe_and_under_any_path() {
    run_all(
        &LINES,
        b"Zo\xc3\xab's 100% ?#\xff study",
        || std::io::pipe().unwrap().1.into(),
        0,
    );
}

#[test]
fn commands_say_that_their_output_is_full() {
    run_all(
        &LINES[..21],
        b"here",
        || File::create("/dev/full").unwrap().into(),
        1,
    );
}

fn drafts(folder: &Path) -> usize {
    let names = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().file_name());
    names
        .filter(|name| name.as_bytes().starts_with(b".qtetris-draft-"))
        .count()
}

/// A demo that is far from done, once it is writing its study.
fn long_demo(folder: &Folder) -> Child {
    let mut demo = folder
        .command("demo . --participants 5000")
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let is_writing =
        |draft: fs::DirEntry| fs::read_dir(draft.path()).is_ok_and(|files| files.count() > 1);
    while !fs::read_dir(folder.0.path())
        .unwrap()
        .flatten()
        .any(is_writing)
    {
        assert_eq!(demo.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    demo
}

#[test]
fn the_draft_of_a_killed_command_is_swept_up_but_not_that_of_a_running_one() {
    let folder = Folder::new();
    let mut demo = long_demo(&folder);
    folder.done("new first.sqlite");
    let while_running = drafts(folder.0.path());
    demo.kill().unwrap();
    demo.wait().unwrap();
    folder.done("new second.sqlite");
    assert_eq!(
        (
            while_running,
            fs::read_dir(folder.0.path()).unwrap().count()
        ),
        (1, 2)
    );
}

#[test]
fn nothing_is_written_through_a_link_or_over_another_file() {
    let folder = small_study();
    let at = |name| folder.0.path().join(name);
    folder.done("export sound.sqlite --out out --format psych-ds");
    fs::rename(at("out/data"), at("elsewhere")).unwrap();
    symlink(at("elsewhere"), at("out/data")).unwrap();
    let count = || fs::read_dir(at("elsewhere")).unwrap().count();
    let before = count();
    folder.refuses(
        "export sound.sqlite --out out --format psych-ds",
        1,
        "out/data: qtetris did not write this",
    );
    // The manifest still lists the files that are now behind the link.
    folder.done("export sound.sqlite --out out");
    assert_eq!(count(), before);

    fs::remove_file(at("out/.qtetris-export")).unwrap();
    assert!(
        Command::new("mkfifo")
            .arg(at("out/.qtetris-export"))
            .status()
            .unwrap()
            .success()
    );
    folder.refuses(
        "export sound.sqlite --out out",
        1,
        ".qtetris-export: qtetris did not write this",
    );

    symlink(at("planted"), at(".sound.sqlite.lock")).unwrap();
    folder.refuses(
        "withdraw sound.sqlite SIM-A001 --yes",
        1,
        "not the study's lock",
    );
    assert!(!at("planted").exists());

    folder.write("thesis.txt", "mine");
    folder.refuses(
        "protocol print sound.sqlite --out thesis.txt",
        1,
        "will not be overwritten",
    );
    for _ in 0..2 {
        folder.done("protocol print sound.sqlite --out print.txt");
    }
}

#[test]
fn an_interrupted_command_leaves_nothing() {
    let folder = Folder::new();
    let demo = long_demo(&folder);
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", demo.id())])
            .status()
            .unwrap()
            .success()
    );
    let errors = String::from_utf8(demo.wait_with_output().unwrap().stderr).unwrap();
    assert!(errors.contains("cancelled"), "{errors}");
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 0);
}
