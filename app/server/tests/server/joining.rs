//! Links, places and who gets which.

use std::collections::BTreeMap;

use study::{Mode, Progress, SessionState};

use crate::browser::{Browser, attribute};
use crate::lab::{Lab, PROTOCOL};

const CLOSED: &str = "You cannot take part just now";
const HOUR: u32 = 3_600_000;

#[test]
fn a_whole_session_is_stored_as_it_was_played() {
    let lab = Lab::new(PROTOCOL);
    let mut browser = lab.participant();
    let games = browser.finish();
    assert_eq!(browser.title(), "Thank you");
    assert!(browser.html.contains("That was it, WA001."));

    let session = lab.session(&browser);
    assert_eq!(
        (session.state, session.mode(), games.len()),
        (SessionState::Finished, Some(Mode::Browser), 2)
    );
    for (stored, played) in session.games.iter().zip(&games) {
        assert!(lab.store().recording_of(stored.id).unwrap() == *played);
        browser.open(&format!("?view=replay&game={}", stored.id.short()));
        assert!(browser.recording().unwrap().typed().unwrap() == *played);
    }
}

#[test]
fn opening_a_link_and_reading_the_consent_store_nothing() {
    let lab = Lab::new(PROTOCOL);
    let mut browser = lab.visitor("?PROLIFIC_PID=abc&language=nl");
    let before = std::fs::read(&lab.path).unwrap();
    browser.open(&attribute(&browser.html, "data-next").unwrap());
    assert_eq!(
        (browser.title().as_str(), browser.cookies.as_str()),
        ("Welkom", "")
    );
    assert!(std::fs::read(&lab.path).unwrap() == before);
    browser.join("agree");
    assert_eq!(lab.session(&browser).language.as_deref(), Some("nl"));
}

#[test]
fn consent_that_is_sent_twice_makes_one_session() {
    let lab = Lab::new(PROTOCOL);
    let browser = lab.visitor("?view=consent");
    let request = browser.request(&[("action", "agree")]);
    let replies = lab.answer(&[request.clone(), request.clone()]);
    lab.start("1");
    assert_eq!(
        replies,
        [replies[0].clone(), lab.answer(&[request]).remove(0)]
    );
    assert_eq!(lab.study().sessions.len(), 1);
}

#[test]
fn consent_to_a_text_that_has_been_revised_is_asked_again() {
    let lab = Lab::new(PROTOCOL);
    let mut browser = lab.visitor("?view=consent");
    let revised = PROTOCOL.replace(
        "version = \"1\", title = \"Welcome\", text = \"May we?",
        "version = \"2\", title = \"Welcome\", text = \"May we really?",
    );
    lab.store()
        .revise(&study::Protocol::parse(&revised).unwrap())
        .unwrap();
    assert_eq!(browser.join("agree").status, 409);
    assert!(lab.study().sessions.is_empty());
}

#[test]
fn the_quota_holds_for_people_who_come_at_once() {
    let lab = Lab::new(PROTOCOL);
    lab.invite(|it| it.quota = Some(3));
    let agree = |_| lab.visitor("?view=consent").request(&[("action", "agree")]);
    let replies = lab.answer(&(0..5).map(agree).collect::<Vec<_>>());
    assert_eq!(
        replies.iter().map(|it| it.status).collect::<Vec<_>>(),
        [200, 200, 200, 409, 409]
    );
    let codes: Vec<_> = lab
        .study()
        .sessions
        .iter()
        .map(|it| it.code.to_string())
        .collect();
    assert_eq!(codes, ["WA001", "WA002", "WA003"]);
    assert!(lab.visitor("").html.contains("All places are taken"));
}

#[test]
fn people_who_take_part_at_once_are_balanced_over_arms_and_orders() {
    let lab = Lab::new(PROTOCOL);
    lab.invite(|it| it.quota = Some(24));
    let mut class: Vec<_> = (0..24).map(|_| lab.participant()).collect();
    class.iter_mut().for_each(Browser::do_pages);
    let mut cells = BTreeMap::<_, i32>::new();
    for session in lab.study().sessions {
        *cells
            .entry((session.arm.unwrap(), session.assignment.unwrap().row))
            .or_default() += 1;
    }
    // The last block may be half full: 11 and 13 in the arms, and so 5 to 7 in a cell.
    assert!(
        cells.len() == 4 && cells.values().all(|people| (5..=7).contains(people)),
        "{cells:?}"
    );
}

#[test]
fn a_pause_turns_away_only_new_people_without_a_personal_link() {
    let lab = Lab::new(PROTOCOL);
    let mut earlier = lab.participant();
    lab.invite(|it| it.is_paused = true);
    lab.store().add_personal_links(2).unwrap();
    assert_eq!(lab.visitor("").title(), CLOSED);
    assert!(earlier.do_step());

    let links = lab.store().links().unwrap();
    let mut invited = Browser::at(&lab, links.unused()[1].1);
    invited.join("agree");
    assert_eq!(lab.session(&invited).code.as_str(), "PA002");
    assert_eq!(Browser::at(&lab, links.unused()[1].1).title(), "About you");
    assert_eq!(lab.store().links().unwrap().unused().len(), 1);
}

#[test]
fn a_replaced_link_and_a_guess_tell_nothing() {
    let lab = Lab::new(PROTOCOL);
    let mut browser = lab.visitor("");
    lab.store().renew_open_link().unwrap();
    for link in [browser.token(), String::new(), "WA001".to_owned()] {
        assert_eq!(browser.open(&link), 404);
        assert!(!browser.html.contains("study of") && !browser.html.contains("desk"));
    }
}

#[test]
fn a_restore_brings_back_no_link_that_was_replaced() {
    let lab = Lab::new(PROTOCOL);
    lab.participant();
    lab.stop();
    let renewed = lab.store().renew_open_link().unwrap();
    let backups = store::backups::list(&lab.path).unwrap();
    store::backups::restore(&lab.path, &backups[0].path).unwrap();
    assert_eq!(lab.invite(|_| {}), renewed);
}

#[test]
fn a_shared_browser_asks_who_it_is() {
    let lab = Lab::new(PROTOCOL);
    let open_link = lab.invite(|_| {}).token;
    let mut browser = lab.participant();
    let own = browser.token();
    browser.open(&open_link);
    assert!(browser.html.contains("Go on as WA001") && browser.html.contains(&own));

    lab.pass(HOUR);
    browser.open(&open_link);
    assert!(!browser.html.contains(&own));

    browser.open(&own);
    browser.finish();
    browser.open(&open_link);
    assert!(browser.html.contains("I am someone else") && !browser.html.contains(&own));
    browser.open("?new=1");
    browser.join("agree");
    assert_eq!(lab.session(&browser).code.as_str(), "WA002");
}

#[test]
fn an_idle_session_frees_its_place_its_arm_and_its_order_until_it_comes_back() {
    let lab = Lab::new(PROTOCOL);
    lab.invite(|it| it.quota = Some(1));
    let mut first = lab.participant();
    first.do_step();
    let places = || {
        format!(
            "{:?}",
            lab.study()
                .places_here(lab.study().protocol(), false, false)
        )
    };
    let held = places();
    lab.pass(HOUR / 3);
    assert_eq!(first.post(&[("action", "ping")]).status, 200);
    assert_eq!(lab.visitor("").title(), CLOSED);

    lab.pass(HOUR / 3);
    assert_eq!(lab.visitor("").title(), "Checking your computer");
    assert!(lab.session(&first).is_idle && places().ends_with("uses: {}, strata: {} }"));
    first.finish();
    assert_eq!(
        (lab.session(&first).state, places()),
        (SessionState::Finished, held)
    );
}

#[test]
fn a_later_visit_opens_on_its_day() {
    let visits = "visit = [{ earliest_day = 2, latest_day = 3 }]\ncondition = [";
    let lab = Lab::new(
        &PROTOCOL
            .replace("condition = [", visits)
            .replace("\"entangled\",", "\"entangled\", visit = 2,")
            .replace("when = \"end\"", "when = \"end\"\nvisit = 2"),
    );
    lab.invite(|it| it.prolific.finished = Some("FINI5HED".to_owned()));
    let mut browser = lab.visitor("?PROLIFIC_PID=abc");
    browser.join("agree");
    assert_eq!(
        (browser.finish().len(), browser.title().as_str()),
        (1, "That is all for today")
    );
    assert!(browser.html.contains("FINI5HED"));
    browser.post(&[("action", "visit")]);
    assert_eq!(lab.session(&browser).state, SessionState::Waiting);

    lab.pass(50 * HOUR);
    browser.open(&browser.token());
    assert!(!browser.html.contains("FINI5HED"));
    assert!(browser.html.contains("id=\"checks\""));
    assert_eq!(
        (browser.title().as_str(), lab.session(&browser).is_idle),
        ("Welcome back", false)
    );
    assert_eq!(
        (browser.finish().len(), browser.title().as_str()),
        (1, "Thank you")
    );
}

#[test]
fn two_servers_are_stations_and_merge() {
    let main = Lab::new(PROTOCOL);
    let mut other = Lab::new(PROTOCOL);
    other.stop();
    other.path = other.folder.path().join("other.sqlite");
    main.participant();
    main.store()
        .add_station(&other.path, "Other", None)
        .unwrap();
    other.start("1");
    assert!(other.store().links().unwrap().private.is_empty());
    assert_ne!(other.invite(|_| {}).token, main.invite(|_| {}).token);
    let mut browser = other.visitor("?PROLIFIC_PID=abc&SESSION_ID=def");
    browser.join("agree");
    browser.finish();

    main.stop();
    main.store()
        .merge(&[&other.path], &Progress::default())
        .unwrap();
    main.start("1");
    let merged = &main.study().sessions[1];
    assert_eq!(
        (merged.code.as_str(), merged.mode(), merged.counts()),
        ("WB001", Some(Mode::Browser), true)
    );
    assert!(
        main.visitor("?PROLIFIC_PID=abc&SESSION_ID=def")
            .html
            .contains("begun this study before")
    );
}

#[test]
fn a_link_that_is_asked_too_often_slows_nobody_else() {
    let lab = Lab::new(PROTOCOL);
    let [eager, mut other] = [(); 2].map(|()| lab.participant());
    let replies = lab.answer(&vec![eager.request(&[("action", "ping")]); 300]);
    let taken = replies.iter().filter(|it| it.status == 200).count();
    assert!((199..=200).contains(&taken) && replies[299].status == 429);
    assert!(other.do_step());
}
