//! Pages of questions, and what every page has to get right.

use study::protocol::Answer;
use study::{SessionState, Time};

use crate::browser::Browser;
use crate::lab::{Lab, PROTOCOL};

fn go_to(browser: &mut Browser<&Lab>, title: &str) {
    while browser.title() != title {
        assert!(browser.do_step());
    }
}

/// With its last page first.
fn rearranged() -> Lab {
    Lab::new(&PROTOCOL.replace("when = \"end\"", "when = \"start\""))
}

#[test]
fn a_page_is_left_only_with_sound_answers_to_all_that_is_required() {
    let lab = Lab::new(PROTOCOL);
    let mut browser = lab.participant();
    browser.post(&[("action", "continue"), ("answer:age", "twenty")]);
    assert_eq!(browser.title(), "About you");
    assert!(
        browser.html.contains("value=\"twenty\"")
            && browser.html.contains("Please answer this question.")
    );

    let mut fields = vec![
        ("action", "continue"),
        ("answer:age", " 20 "),
        ("answer:devices_3", "1"),
    ];
    browser.post(&fields);
    assert!(browser.html.contains("answer:devices_other"));
    fields.push(("answer:devices_other", "A watch"));
    browser.post(&fields);
    let answers: Vec<_> = lab
        .session(&browser)
        .answers
        .iter()
        .map(|(id, it)| format!("{id}={it}"))
        .collect();
    let expected = [
        "age=20",
        "devices_1=0",
        "devices_2=0",
        "devices_3=1",
        "devices_declined=0",
        "devices_other=A watch",
    ];
    assert_eq!(answers, expected);
}

#[test]
fn someone_who_is_screened_out_leaves_no_answer() {
    let lab = Lab::new(PROTOCOL);
    let mut browser = lab.participant();
    for action in ["save", "continue"] {
        browser.post(&[
            ("action", action),
            ("answer:age", "17"),
            ("answer:devices_1", "1"),
        ]);
    }
    let session = lab.session(&browser);
    assert_eq!(
        (session.state, session.answers.len()),
        (SessionState::ScreenedOut, 0)
    );
    assert!(browser.html.contains("different group") && !browser.html.contains("facilitator"));
}

#[test]
fn a_check_is_answered_once_and_only_when_it_is_checked() {
    let lab = Lab::new(PROTOCOL);
    let mut browser = lab.participant();
    go_to(&mut browser, "Did you follow?");
    browser.post(&[("action", "save"), ("answer:follow", "1")]);
    assert!(!browser.html.contains("A full row clears."));
    browser.post(&[("action", "continue"), ("answer:follow", "2")]);
    assert!(browser.html.contains("Not quite. A full row clears."));
    browser.post(&[("action", "continue"), ("answer:follow", "1")]);
    assert_eq!(lab.session(&browser).answers["follow"], Answer::Number(2.0));
    assert_ne!(browser.title(), "Did you follow?");
}

#[test]
fn answers_outlast_a_restart_and_stay_text() {
    let lab = rearranged();
    let mut browser = lab.participant();
    go_to(&mut browser, "At the end");
    let typed = "</textarea><script>alert(\"x\")</script>";
    browser.post(&[("action", "save"), ("answer:remarks", typed)]);
    lab.start("1");
    browser.open(&browser.token());
    assert_eq!(
        lab.session(&browser).answers["remarks"],
        Answer::Text(typed.to_owned())
    );
    assert!(
        browser.html.contains("&lt;script&gt;alert(")
            && browser.html.contains("A study of &lt;play&gt;")
    );
    assert!(!browser.html.contains("<script>") && !browser.html.contains("<play>"));
}

#[test]
fn a_request_that_is_sent_twice_does_one_step() {
    let lab = Lab::new(PROTOCOL);
    let mut browser = lab.participant();
    go_to(&mut browser, "Did you follow?");
    while browser.title() == "Did you follow?" {
        browser.do_step();
    }
    let steps = lab.session(&browser).steps.len();
    let request = browser.request(&[("action", "continue")]);
    lab.answer(&[request.clone(), request]);
    assert_eq!(lab.session(&browser).steps.len(), steps + 1);
}

#[test]
fn a_least_time_is_held_by_the_servers_clock() {
    let lab = Lab::new(&PROTOCOL.replace(
        "title = \"About you\"",
        "title = \"About you\"\nseconds = 600",
    ));
    let began = Time::now();
    let mut browser = lab.participant();
    let fields = [
        ("action", "continue"),
        ("answer:age", "20"),
        ("answer:devices_1", "1"),
    ];
    // Ten minutes with the page closed are no time on it.
    lab.pass(600_000);
    for _ in 0..10 {
        browser.post(&fields);
        assert_eq!(browser.title(), "About you");
        lab.pass(60_000);
    }
    browser.post(&fields);
    let ms = lab.session(&browser).steps[1].ms.unwrap();
    assert!((600_000..=600_000 + Time::now().ms_since(began)).contains(&ms));
}

#[test]
fn a_second_tab_takes_over() {
    let lab = Lab::new(PROTOCOL);
    let mut first = lab.participant();
    let mut second = Browser::at(&lab, &first.token());
    assert_eq!(second.post(&[("action", "ping")]).status, 200);
    let late = [("action", "save"), ("answer:age", "40")];
    assert!(first.post(&late).body.contains("elsewhere"));
    assert!(second.do_step());
    assert_eq!(lab.session(&second).answers["age"], Answer::Number(30.0));

    lab.start("1");
    first.post(&[("action", "ping")]);
    assert_eq!(second.post(&[("action", "ping")]).status, 200);
    assert!(first.post(&late).body.contains("elsewhere"));
}

#[test]
fn a_page_of_another_version_is_refused() {
    let lab = Lab::new(PROTOCOL);
    let mut browser = lab.participant();
    lab.start("2");
    let fields = [
        ("action", "continue"),
        ("answer:age", "20"),
        ("answer:devices_1", "1"),
    ];
    assert_eq!(
        (
            browser.post(&fields).status,
            lab.session(&browser).steps.len()
        ),
        (409, 1)
    );
    browser.open(&browser.token());
    assert_eq!(
        (
            browser.post(&fields).status,
            lab.session(&browser).steps.len()
        ),
        (200, 2)
    );
}

#[test]
fn keys_are_changed_in_a_briefing_and_reach_the_game() {
    let lab = Lab::new(PROTOCOL);
    let mut browser = lab.participant();
    while !browser.html.contains("data-key") {
        browser.do_step();
    }
    browser.post(&[
        ("action", "key"),
        ("for", "left"),
        ("sign", "p"),
        ("place", "KeyP"),
    ]);
    assert!(browser.html.contains("Choose another key."));
    browser.post(&[
        ("action", "key"),
        ("for", "left"),
        ("sign", "α"),
        ("place", "KeyA"),
    ]);
    browser.do_pages();
    assert!(
        crate::browser::attribute(&browser.html, "data-scene")
            .unwrap()
            .contains("\"left\":[\"A\"]")
    );
}

#[test]
fn going_idle_before_the_screening_skips_no_page() {
    let first = "[[questionnaire]]\ntitle = \"Mood\"\nwhen = \"start\"\nquestion = [{ id = \"mood\", text = \"How are you?\", kind = \"slider\" }]\n[[questionnaire]]";
    let lab = Lab::new(&PROTOCOL.replacen("[[questionnaire]]", first, 1));
    let mut browser = lab.participant();
    browser.do_step();
    lab.pass(3_600_000);
    browser.finish();
    let session = lab.session(&browser);
    let planned = session.plan(lab.study().protocol()).unwrap().len();
    assert_eq!(
        (session.steps.len(), &session.answers["mood"]),
        (planned - 1, &Answer::Number(30.0))
    );
}

#[test]
fn a_least_time_goes_on_under_a_new_server() {
    let lab = Lab::new(&PROTOCOL.replace(
        "title = \"About you\"",
        "title = \"About you\"\nseconds = 40",
    ));
    let mut browser = lab.participant();
    lab.start("1");
    browser.do_step();
    assert!(lab.session(&browser).steps[1].ms.unwrap() >= 40_000);
}

#[test]
fn time_on_a_page_outlasts_a_new_server_and_leaves_out_a_night_asleep() {
    let lab = Lab::new(PROTOCOL);
    let began = Time::now();
    let mut browser = lab.participant();
    while browser.title() != "Did you follow?" {
        browser.do_step();
    }
    let read_for = |browser: &mut Browser<&Lab>, ms| {
        browser.post(&[("action", "ping")]);
        lab.pass(ms);
        browser.post(&[("action", "ping")]);
    };
    read_for(&mut browser, 30_000);
    lab.start("1");
    read_for(&mut browser, 20_000);
    lab.pass(8 * 3_600_000);
    let idle = lab.session(&browser);
    read_for(&mut browser, 10_000);
    let stored = lab.session(&browser);
    assert!(stored.is_idle && stored.ms_on_step == idle.ms_on_step);
    let done = stored.steps.len();
    browser.do_pages();
    let ms = lab.session(&browser).steps[done].ms.unwrap();
    assert!((60_000..=60_000 + Time::now().ms_since(began)).contains(&ms));
}

#[test]
fn a_language_that_runs_from_right_to_left_turns_the_page_round() {
    let lab =
        Lab::new(&PROTOCOL.replace("language = \"nl\"", "language = \"ar\"\nname = \"Arabic\""));
    let is_turned = |query| lab.visitor(query).html.contains("dir=\"rtl\"");
    assert_eq!(["", "?language=ar"].map(is_turned), [false, true]);
}
