//! Prolific and SONA. The URLs are those of Prolific's help on completion codes and SONA's on external credit granting.

use study::{CompletionCodes, Platform};

use crate::browser::{Browser, attribute};
use crate::lab::{Lab, PROTOCOL};

const PROLIFIC: &str = "?PROLIFIC_PID=5f3c0a1b2c3d4e5f6a7b8c9d&STUDY_ID=60aca280709ee40ec37d4885&SESSION_ID=0hx7k2m4p9q";
const CREDIT: &str = "https://school.sona-systems.com/webstudy_credit.aspx?experiment_id=123&credit_token=4e48f9b638a&survey_code=";

pub(crate) fn recruiting() -> Lab {
    let lab = Lab::new(PROTOCOL);
    lab.invite(|it| {
        let code = |text: &str| Some(text.to_owned());
        it.prolific = CompletionCodes {
            finished: code("FINI5HED"),
            screened_out: code("SCR33NED"),
            no_consent: code("D3CLINED"),
        };
        it.sona = Some(format!("{CREDIT}XXXX"));
    });
    lab
}

fn way_back(browser: &Browser<&Lab>) -> Option<String> {
    attribute(browser.html.split_once("id=\"way-back\"")?.1, "href")
}

#[test]
fn each_ending_has_its_own_code_and_no_other() {
    let lab = recruiting();
    for (person, code) in ["FINI5HED", "SCR33NED", "D3CLINED"].into_iter().enumerate() {
        let mut browser = lab.visitor(&format!("?PROLIFIC_PID=person{person}"));
        browser.join(if code == "D3CLINED" {
            "decline"
        } else {
            "agree"
        });
        match code {
            "FINI5HED" => drop(browser.finish()),
            "SCR33NED" => drop(browser.post(&[
                ("action", "continue"),
                ("answer:age", "12"),
                ("answer:devices_1", "1"),
            ])),
            _ => {}
        }
        assert_eq!(
            way_back(&browser),
            Some(format!(
                "https://app.prolific.com/submissions/complete?cc={code}"
            ))
        );
    }
    let ids: Vec<_> = lab
        .store()
        .links()
        .unwrap()
        .platform_ids
        .into_values()
        .map(|it| it.participant)
        .collect();
    assert!(
        ids.len() == 2 && !ids.contains(&"person2".to_owned()),
        "{ids:?}"
    );
}

#[test]
fn no_code_is_given_before_the_end_or_to_someone_from_no_platform() {
    let lab = recruiting();
    let mut quitter = lab.visitor(PROLIFIC);
    quitter.join("agree");
    quitter.do_pages();
    assert!(!quitter.html.contains("FINI5HED"));
    quitter.post(&[("action", "stop")]);
    let mut other = lab.participant();
    other.finish();
    for browser in [quitter, other] {
        assert_eq!(
            (browser.title().as_str(), way_back(&browser)),
            ("Thank you", None)
        );
    }
}

#[test]
fn sona_grants_credit_to_those_who_finish() {
    let lab = recruiting();
    let mut browser = lab.visitor("?survey_code=30039");
    browser.join("agree");
    browser.finish();
    assert_eq!(way_back(&browser), Some(format!("{CREDIT}30039")));
    let mut other = lab.visitor("?survey_code=30040");
    other.join("decline");
    assert!(!other.html.contains("credit_token"));
}

#[test]
fn a_repeat_is_resumed_only_if_it_is_surely_the_same_person() {
    let lab = recruiting();
    let open_link = lab.invite(|_| {}).token;
    let mut first = lab.visitor(PROLIFIC);
    first.join("agree");
    lab.invite(|it| it.is_paused = true);
    assert_eq!(lab.visitor(PROLIFIC).token(), first.token());
    lab.invite(|it| it.is_paused = false);

    let mut student = lab.visitor("?survey_code=30039");
    student.join("agree");
    let own = student.token();
    student.open(&format!("{open_link}?survey_code=30039"));
    assert_eq!(student.token(), own);
    for query in [
        &PROLIFIC.replace("0hx7", "1111"),
        "?PROLIFIC_PID=5f3c0a1b2c3d4e5f6a7b8c9d",
        "?survey_code=30039",
    ] {
        let mut stranger = lab.visitor(query);
        assert!(stranger.html.contains("begun this study before"));
        assert_eq!(stranger.join("agree").status, 409);
    }
    assert_eq!(lab.study().sessions.len(), 2);
}

#[test]
fn a_link_that_its_platform_has_not_filled_in_is_refused() {
    let lab = recruiting();
    let links = lab.invite(|_| {}).platform_links();
    assert_eq!(
        links
            .iter()
            .map(|(platform, _)| *platform)
            .collect::<Vec<_>>(),
        Platform::ALL
    );
    for (_, link) in links {
        let browser = Browser::at(&lab, link.rsplit('/').next().unwrap());
        assert!(
            browser
                .html
                .contains("Your id did not come with this link.")
        );
    }
}

#[test]
fn settings_that_would_send_people_astray_are_refused() {
    let lab = recruiting();
    let before = lab.invite(|_| {});
    let changes: [fn(&mut study::Invitation); 5] = [
        |it| {
            it.sona =
                Some("javascript:alert(1)//webstudy_credit.aspx?a&survey_code=XXXX".to_owned())
        },
        |it| {
            it.sona = Some(CREDIT.replace(
                "webstudy_credit.aspx",
                "services/SonaAPI.svc/WebstudyCredit",
            ))
        },
        |it| {
            it.prolific.finished =
                Some("https://app.prolific.com/submissions/complete?cc=A".to_owned())
        },
        |it| it.public_url = Some("study.example.org".to_owned()),
        |it| it.idle_minutes = 0,
    ];
    for change in changes {
        assert!(lab.store().invite(change).is_err());
    }
    assert_eq!(lab.invite(|_| {}), before);
}
