//! What the server takes of a game, and what it makes of it.

use std::collections::BTreeSet;

use games::tetris::{Input, Key, Tetris};
use games::tic_tac_toe::TicTacToe;
use games::turns::{self, Match};
use games::{Random, Seed, Tick};
use recorder::{InterruptionKind, Recorder, Recording};
use server::News;
use study::Flag;
use web::{Outbox, Stretch};

use crate::browser::{Browser, played_on, scripted};
use crate::lab::{Lab, PROTOCOL};

fn at_a_game(lab: &Lab) -> (Browser<&Lab>, Recording<Tetris>) {
    let mut browser = lab.participant();
    browser.do_pages();
    let saved = browser.recording().unwrap().typed().unwrap();
    (browser, saved)
}

fn stored(lab: &Lab, browser: &Browser<&Lab>) -> Recording<Tetris> {
    lab.store()
        .recording_of(lab.session(browser).games[0].id)
        .unwrap()
}

fn flags(lab: &Lab, browser: &Browser<&Lab>) -> BTreeSet<Flag> {
    lab.session(browser).flags()
}

#[test]
fn repeats_restarts_and_late_arrivals_change_nothing() {
    let lab = Lab::new(PROTOCOL);
    let (mut browser, saved) = at_a_game(&lab);
    let (game, stretches) = played_on(&saved, Tick::MAX);
    let mut random = Random::new(Seed(1), 0);
    for (index, stretch) in stretches.iter().enumerate() {
        lab.pass(500);
        for _ in 0..=random.below(2) {
            assert_eq!(browser.save(stretch).status, 200);
            if random.below(12) == 0 {
                lab.start("1");
            }
        }
        browser.save(&stretches[random.below(index + 1)]);
    }
    assert!(stored(&lab, &browser) == game);
}

#[test]
fn a_link_that_is_only_fetched_stops_no_game() {
    let lab = Lab::new(PROTOCOL);
    let (mut browser, saved) = at_a_game(&lab);
    let (so_far, stretches) = played_on(&saved, Tick(120));
    let mut other = Browser::at(&lab, &browser.token());
    browser.save_in_time(&stretches);

    // If it is a tab after all, it has missed that play, and must load itself again.
    assert!(other.post(&[("action", "ping")]).body.contains("stale"));
    assert!(browser.save(&stretches[0]).body.contains("elsewhere"));
    other.open(&other.token());
    assert_eq!(other.post(&[("action", "ping")]).status, 200);
    assert!(other.recording().unwrap().typed().unwrap() == so_far);
}

#[test]
fn a_reloaded_page_gets_all_that_was_acknowledged() {
    let lab = Lab::new(PROTOCOL);
    let (mut browser, saved) = at_a_game(&lab);
    let (so_far, stretches) = played_on(&saved, Tick(120));
    browser.save_in_time(&stretches);
    lab.start("1");
    browser.open(&browser.token());
    assert!(browser.recording().unwrap().typed().unwrap() == so_far);

    let resumed = Recorder::resume(&so_far).unwrap();
    let restart = Outbox::after(&so_far.log)
        .take(&resumed.recording().log)
        .unwrap();
    assert_eq!(browser.save(&restart).status, 200);
    assert_eq!(
        lab.session(&browser).games[0].interruptions,
        [InterruptionKind::Restart]
    );
}

#[test]
fn a_stretch_that_its_keys_do_not_give_is_refused_whole() {
    let lab = Lab::new(PROTOCOL);
    let (mut browser, saved) = at_a_game(&lab);
    let (game, stretches) = played_on(&saved, Tick::MAX);
    let index = stretches
        .iter()
        .position(|it| it.inputs_before > 0 && !it.inputs.is_empty())
        .unwrap();
    browser.save_in_time(&stretches[..index]);
    let before = stored(&lab, &browser);
    let changes: [fn(&mut Stretch); 7] = [
        |it| it.checksum ^= 1,
        |it| it.inputs[0][2] = 99,
        |it| it.inputs[0][1] = 0,
        |it| it.inputs_before += 1,
        |it| it.tick = u32::MAX,
        |it| it.interruptions.push([it.tick, it.ms, 9]),
        |it| it.interruptions.push([it.tick + 1, it.ms, 0]),
    ];
    for change in changes {
        let mut forged = stretches[index].clone();
        change(&mut forged);
        assert_eq!(browser.save(&forged).status, 409);
        assert!(stored(&lab, &browser) == before);
    }
    browser.save_in_time(&stretches[index..]);
    assert!(stored(&lab, &browser) == game);
}

#[test]
fn a_game_cannot_be_skipped_or_run_ahead_of_the_clock() {
    let lab = Lab::new(&PROTOCOL.replace("rounds = 8", "seconds = 60"));
    let (mut browser, saved) = at_a_game(&lab);
    let steps = lab.session(&browser).steps.len();
    browser.post(&[("action", "continue")]);
    let (_, stretches) = scripted(&saved, Tick::MAX, |_| (None, 60));
    let refused = stretches
        .iter()
        .position(|it| browser.save(it).status == 429)
        .unwrap();
    assert_eq!(lab.session(&browser).steps.len(), steps);
    browser.save_in_time(&stretches[refused..]);
    assert_eq!(lab.session(&browser).steps.len(), steps + 1);
}

#[test]
fn a_slowed_game_is_flagged_and_one_with_pauses_is_not() {
    let lab = Lab::new(&PROTOCOL.replace("rounds = 8", "seconds = 30"));
    let (mut slow, saved) = at_a_game(&lab);
    for stretch in scripted(&saved, Tick::MAX, |_| (None, 60)).1 {
        lab.pass(1000);
        slow.save(&stretch);
    }
    assert_eq!(flags(&lab, &slow), [Flag::Slowed].into());

    // Every tenth is held up for a minute, and the next tells of the pause which that caused.
    let (mut unlucky, saved) = at_a_game(&lab);
    for (index, mut stretch) in scripted(&saved, Tick::MAX, |_| (None, 60))
        .1
        .into_iter()
        .enumerate()
    {
        lab.pass(if (7..=9).contains(&(index % 10)) {
            60_000
        } else {
            500
        });
        stretch.interruptions_before = (index + 1) / 10;
        stretch.interruptions.extend((index % 10 == 8).then_some([
            stretch.tick,
            stretch.ms,
            InterruptionKind::SaveFailed as u32,
        ]));
        assert_eq!(unlucky.save(&stretch).status, 200);
    }
    assert_eq!(flags(&lab, &unlucky), [].into());
}

#[test]
fn keys_too_fast_or_too_even_for_hands_are_flagged() {
    let lab = Lab::new(&PROTOCOL.replace("rounds = 8", "seconds = 30"));
    // Ticks from one key event to the next. A quick person holds a key for 50 to 150 ms, and waits as long.
    let paces = [
        (3, 9, vec![]),
        (6, 6, vec![Flag::TooRegular]),
        (0, 2, vec![Flag::TooFast]),
    ];
    for (least, most, expected) in paces {
        let (mut browser, saved) = at_a_game(&lab);
        let mut random = Random::new(Seed(2), 0);
        let mut inputs = [Key::Left, Key::Right]
            .into_iter()
            .flat_map(|key| [Input::press(key), Input::release(key)])
            .cycle();
        let (_, stretches) = scripted(&saved, Tick::MAX, |_| {
            (
                inputs.next(),
                least + random.below(most - least as usize + 1) as u32,
            )
        });
        browser.save_in_time(&stretches);
        assert_eq!(Vec::from_iter(flags(&lab, &browser)), expected);
    }
}

#[test]
fn a_computer_that_lets_its_person_win_is_flagged() {
    let game = "game = \"tic_tac_toe\", opponent = \"hard\"";
    let lab = Lab::new(
        &PROTOCOL
            .replace("version = \"fixed_age\", limit = { rounds = 8 }", game)
            .replace("sound = true", "order = \"fixed\"")
            .replace(", pictures = true", ""),
    );
    let mut browser = lab.participant();
    browser.do_pages();
    let saved = browser
        .recording()
        .unwrap()
        .typed::<Match<TicTacToe>>()
        .unwrap();
    let mut recorder = Recorder::following(&saved).unwrap();
    while let Some(seat) = recorder.view().to_move() {
        recorder
            .input(
                turns::Input {
                    seat,
                    chosen: recorder.view().moves()[0],
                },
                100,
            )
            .unwrap();
    }
    let stretch = Outbox::after(&saved.log)
        .take(&recorder.recording().log)
        .unwrap();
    assert_eq!(browser.save(&stretch).status, 200);
    lab.stop();
    assert_eq!(flags(&lab, &browser), [Flag::OtherOpponent].into());
}

#[test]
#[cfg_attr(windows, ignore = "Windows moves no file that is open")]
fn nothing_is_acknowledged_while_the_file_is_away() {
    let lab = Lab::new(PROTOCOL);
    let (mut browser, saved) = at_a_game(&lab);
    let (game, stretches) = played_on(&saved, Tick::MAX);
    browser.save_in_time(&stretches[..2]);
    let away = lab.path.with_extension("away");
    std::fs::rename(&lab.path, &away).unwrap();
    for _ in 0..2 {
        assert_eq!(browser.save(&stretches[2]).status, 503);
    }
    std::fs::rename(&away, &lab.path).unwrap();
    browser.save_in_time(&stretches[2..]);
    assert!(stored(&lab, &browser) == game);
    let news: Vec<_> = lab.news.try_iter().collect();
    assert!(
        matches!(news[..], [News::Trouble(_), .., News::Recovered]),
        "{news:?}"
    );
}

#[test]
fn a_game_that_the_facilitator_has_repeated_begins_anew() {
    let lab = Lab::new(PROTOCOL);
    let (mut browser, saved) = at_a_game(&lab);
    let (_, stretches) = played_on(&saved, Tick(120));
    browser.save_in_time(&stretches[..2]);
    let session = lab.session(&browser);
    let repeat = study::Entry::new(study::Action::Repeat, "A cat")
        .about(session.id, Some(session.games[0].id));
    lab.store().apply(&[study::Change::Log(repeat)]).unwrap();
    assert_eq!(browser.save(&stretches[2]).status, 409);
    browser.open(&browser.token());
    assert_eq!(
        (browser.finish().len(), lab.session(&browser).games.len()),
        (2, 3)
    );
}

#[test]
fn a_repeat_after_the_end_leads_back_to_the_debrief() {
    let lab = Lab::new(PROTOCOL);
    let mut browser = lab.participant();
    browser.finish();
    let session = lab.session(&browser);
    let repeat = study::Entry::new(study::Action::Repeat, "A cat");
    lab.store()
        .apply(&[study::Change::Log(
            repeat.about(session.id, Some(session.games[0].id)),
        )])
        .unwrap();
    browser.open(&browser.token());
    assert_eq!(browser.finish().len(), 1);
    lab.pass(3_600_000);
    browser.open(&browser.token());
    assert_eq!(browser.title(), "Thank you");
}
