//! Stopping early, and withdrawing.

use std::path::Path;

use server::News;
use study::SessionState;

use crate::browser::Browser;
use crate::lab::{Lab, PROTOCOL};
use crate::recruiting::recruiting;

/// Whether any file in `folder` or below has `text`.
fn holds(folder: &Path, text: &str) -> bool {
    let has_it = |path: &Path| {
        std::fs::read(path)
            .unwrap_or_default()
            .windows(text.len())
            .any(|it| it == text.as_bytes())
    };
    let mut paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths.any(|path| {
        if path.is_dir() {
            holds(&path, text)
        } else {
            has_it(&path)
        }
    })
}

#[test]
fn a_withdrawal_erases_the_person_with_their_link_and_their_platform_id() {
    let lab = recruiting();
    let mut leaver = lab.visitor("?PROLIFIC_PID=TheirOwnId&SESSION_ID=TheirSubmission");
    leaver.join("agree");
    leaver.finish();
    let mut other = lab.participant();
    // Stopping makes a backup.
    lab.start("1");
    let token = leaver.token();
    let secrets = ["TheirOwnId", "TheirSubmission", &token];
    assert!(
        secrets
            .iter()
            .all(|it| holds(&lab.path.with_extension("sqlite.backups"), it))
    );

    leaver.open("?view=leave");
    while leaver.post(&[("action", "withdraw")]).status != 200 {
        std::thread::yield_now();
    }
    assert_eq!(leaver.title(), "You have withdrawn");
    assert!(
        matches!(lab.news.try_recv(), Ok(News::Withdrawn(receipt)) if receipt.cleaning.failures.is_empty())
    );
    assert!(!secrets.iter().any(|it| holds(lab.folder.path(), it)));
    assert_eq!(other.finish().len(), 2);
    lab.start("1");
    assert_eq!((leaver.open(&token), lab.study().sessions.len()), (404, 1));
}

#[test]
fn someone_who_stops_gets_the_debrief_and_cannot_go_on() {
    let lab = Lab::new(PROTOCOL);
    let mut browser = lab.participant();
    browser.do_step();
    browser.open("?view=leave");
    browser.post(&[("action", "stop")]);
    lab.start("1");
    browser.open(&browser.token());
    assert_eq!(
        (
            browser.title().as_str(),
            browser.post(&[("action", "continue")]).status
        ),
        ("Thank you", 409)
    );
    assert_eq!(
        (
            lab.session(&browser).state,
            lab.study().places_taken_by_link()
        ),
        (SessionState::Abandoned, 0)
    );
}

#[test]
fn a_token_reaches_no_game_of_anyone_else() {
    let lab = Lab::new(PROTOCOL);
    let [mut first, mut second] = [(); 2].map(|()| lab.participant());
    first.finish();
    second.finish();
    second.open(&format!(
        "?view=replay&game={}",
        lab.session(&first).games[0].id.short()
    ));
    assert!(second.recording().is_none() && !second.html.contains("WA001"));
}

#[test]
fn a_withdrawal_erases_a_personal_link_from_the_backups_before_its_use() {
    let lab = Lab::new(PROTOCOL);
    lab.store().add_personal_links(2).unwrap();
    let links = lab.store().links().unwrap();
    let [own, other] = [0, 1].map(|index| links.unused()[index].1);
    Browser::at(&lab, own).join("agree");
    lab.stop();
    lab.store()
        .withdraw(&"PA001".parse().unwrap(), &study::Progress::default())
        .unwrap();
    assert_eq!(
        [own, other].map(|token| holds(lab.folder.path(), token)),
        [false, true]
    );
}
