//! Every listed game of turns, in free play, in its replay and in a session.

use std::path::Path;

use egui::Key;
use games::turns::{Input, Kind, Seat};
use games::{Seed, with_turn_based};
use play::turns::Board;
use qtetris::home::Home;
use qtetris::window::{Launch, MatchRequest};
use recorder::{EndReason, InterruptionKind};
use store::library::Library;
use store::{Source, Store};
use study::protocol::{Template, Words};
use study::{GameRecord, Protocol};

use crate::cli::Folder;
use crate::session::run;
use crate::user::{User, study_in};

const LIST: &str = "Choose from a list";

/// Lets the computer and forced moves go on, and hands the screen over, until there is a choice or `end` is seen.
fn wait_for_a_choice(user: &mut User, end: &str) -> bool {
    for _ in 0..20_000 {
        let texts = user.texts();
        if texts.iter().any(|text| text == "Show my hand") {
            user.press("Show my hand");
        } else if let Some(seen) = texts.iter().find(|&text| text == LIST || text == end) {
            return seen == LIST;
        }
        user.wait(250);
        std::thread::yield_now();
    }
    panic!("the game stands still: {:#?}", user.texts());
}

/// Makes the first move of the list, and returns its notation.
fn choose(user: &mut User) -> String {
    user.press(LIST);
    let notation = user
        .texts()
        .into_iter()
        .skip_while(|text| text != LIST)
        .nth(1)
        .unwrap();
    user.press(&notation);
    notation
}

fn latest(user: &mut User, home: &Path, is_so: impl Fn(&GameRecord) -> bool) -> GameRecord {
    let read = || {
        Library::read(&Home::at(home.to_owned()).library())
            .ok()?
            .games
            .into_iter()
            .next()
    };
    user.until("the game in the library", |_| {
        read().is_some_and(|game| is_so(&game))
    });
    read().unwrap()
}

fn wish(kind: Kind, level: Option<&'static str>, seat: Seat) -> Launch {
    Launch::Turns(MatchRequest {
        kind,
        seed: Some(Seed(7)),
        level,
        seat,
    })
}

#[test]
fn every_game_is_played_left_resumed_stopped_and_watched() {
    for &kind in Kind::ALL {
        let folder = tempfile::tempdir().unwrap();
        let home = folder.path();
        let library = Home::at(folder.path().to_owned()).library();
        let mut user = User::new(
            home,
            wish(kind, Some(bots::levels(kind)[0].id), Seat::Second),
        );
        assert!(wait_for_a_choice(&mut user, ""));
        let first = choose(&mut user);
        user.press("Leave");
        let left = latest(&mut user, home, |game| game.inputs >= 2);
        assert_eq!(left.progress.end, None);

        let about = format!(
            "{}, {}, seed 7",
            kind.label,
            study::task::sides(left.settings().unwrap().turns().unwrap())
        );
        let resume = format!("Resume {about} of {}", left.started_at.local());
        user.press(&resume);
        assert!(wait_for_a_choice(&mut user, ""));
        let mut second_window = User::new(home, wish(kind, None, Seat::First));
        ["Leave", &resume]
            .into_iter()
            .for_each(|name| second_window.press(name));
        second_window.see("This game is open in another window.");
        let second = choose(&mut user);
        ["Stop the game", "Stop"]
            .into_iter()
            .for_each(|name| user.press(name));
        let game = latest(&mut user, home, |game| {
            game.progress.end == Some(EndReason::Stopped)
        });
        let recording = Store::open(&library).unwrap().recording(game.id).unwrap();
        assert_eq!((game.id, recording.verify()), (left.id, Ok(())));
        let moves: Vec<_> = recording
            .log
            .rounds
            .iter()
            .filter_map(|round| round.moved.as_ref())
            .collect();
        assert_eq!(
            moves[0].seat,
            Seat::First,
            "the computer's moves are recorded too"
        );
        let mut own = moves
            .iter()
            .filter(|it| it.seat == Seat::Second)
            .map(|it| &it.notation);
        assert!(own.any(|it| *it == first) && own.any(|it| *it == second));
        assert!(game.interruptions.contains(&InterruptionKind::Restart));

        user.press("Watch the replay");
        user.press("Go to the end");
        user.see("Game ended");
        user.key(Key::ArrowLeft);
        let before_last = moves.len() - 1;
        user.see(&format!("{before_last} / {}", moves.len()));
        user.key(Key::N);
        user.fill(&format!("Note at move {before_last}"), "Why here?");
        user.press("Pin");
        user.see(&format!("Go to the note at move {before_last}"));
        let file = home.join("game.qtr");
        user.press("Save as a file…");
        user.fill("Replay file", file.to_str().unwrap());
        user.press("Save");
        user.see("Saved as");
        let copy = Source::open(&file).unwrap().replay(game.id).unwrap();
        assert_eq!(
            (copy.recording.log.inputs, copy.notes[0].text.as_str()),
            (recording.log.inputs, "Why here?")
        );

        let mut user = User::new(
            home,
            Launch::Replay {
                source: file,
                game: None,
            },
        );
        ["Next move", "Play on from here"]
            .into_iter()
            .for_each(|name| user.press(name));
        assert!(wait_for_a_choice(&mut user, ""));
        choose(&mut user);
        let played_on = latest(&mut user, home, |it| it.id != game.id);
        assert_eq!(
            played_on
                .start
                .parent()
                .map(|parent| (parent.game, parent.tick.0)),
            Some((game.id, 1))
        );
    }
}

fn two_people<G: Board>() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new(folder.path(), wish(Kind::of::<G>(), None, Seat::First));
    let mut game = G::new(&G::Rules::default(), Seed(7));
    let mut codes = Vec::new();
    let mut deciders = vec![Seat::First];
    while !deciders.ends_with(&[Seat::Second, Seat::First]) {
        let seat = game.to_move().unwrap();
        let moves = game.moves();
        let chosen = moves[0];
        if moves.len() == 1 && G::PLAYS_FORCED_MOVES {
            user.wait(G::PAUSE.as_millis().next_multiple_of(250) as u64);
        } else {
            user.wait(1000);
            let is_covered = user.sees(&format!("Pass the screen to {}", G::SEATS[seat.index()]));
            assert_eq!(
                is_covered,
                G::HAS_SECRETS && deciders.last() != Some(&seat),
                "{}",
                G::ID
            );
            assert_eq!(user.sees(LIST), !is_covered);
            wait_for_a_choice(&mut user, "");
            [LIST, &chosen.to_string()]
                .into_iter()
                .for_each(|name| user.press(name));
            deciders.push(seat);
        }
        game.play(chosen).unwrap();
        codes.push(u32::from(Input { seat, chosen }));
    }
    let stored = latest(&mut user, folder.path(), |game| {
        game.inputs as usize >= codes.len()
    });
    let recording = Store::open(&Home::at(folder.path().to_owned()).library())
        .unwrap()
        .recording(stored.id)
        .unwrap();
    assert!(
        recording
            .log
            .inputs
            .iter()
            .map(|input| input.code)
            .take(codes.len())
            .eq(codes)
    );
}

#[test]
fn two_people_share_the_screen_and_hand_it_over_only_for_secrets() {
    for &kind in Kind::ALL {
        with_turn_based!(kind, G => two_people::<G>());
    }
}

#[test]
fn results_are_tallied_apart_from_tetris_and_a_rematch_swaps_sides() {
    let folder = tempfile::tempdir().unwrap();
    let kind = Kind::ALL[0];
    let mut user = User::new(folder.path(), Launch::Start);
    ["More quantum games", kind.label, "Rules"]
        .into_iter()
        .for_each(|name| user.press(name));
    user.see(
        &with_turn_based!(kind, G => G::explain(&Words::default(), &Default::default())).remove(0),
    );
    ["Close", "Play"]
        .into_iter()
        .for_each(|name| user.press(name));
    while wait_for_a_choice(&mut user, "Swap sides") {
        choose(&mut user);
    }
    let game = latest(&mut user, folder.path(), |game| {
        game.progress.end == Some(EndReason::PlayedOut)
    });
    let [own, other] = game.progress.outcome.half_points.unwrap();
    let (verdict, tally) = match own.cmp(&other) {
        std::cmp::Ordering::Greater => ("You win", "1 won"),
        std::cmp::Ordering::Equal => ("A draw", "1 drawn"),
        std::cmp::Ordering::Less => ("The computer wins", "1 lost"),
    };
    user.see(verdict);
    user.press("Swap sides");
    user.see(&format!("{}: You", kind.seat(Seat::Second)));
    user.press("Leave");
    user.see(&format!("{}: {tally}", bots::levels(kind)[0].label));
    ["Back", "Classical"]
        .into_iter()
        .for_each(|name| user.press(name));
    user.harness.run_steps(20);
    assert!(user.sees("Every game that you play is recorded") && !user.sees(kind.label));
}

#[test]
fn every_game_is_a_primer_that_survives_a_crash() {
    for &kind in Kind::ALL {
        let protocol = format!(
            r#"format = 1
title = "Primed"
target_participants = 2
debrief = {{ title = "Bye", text = "Thanks." }}
words = {{ result_limit = "Das war der letzte Zug", rules = "Regeln" }}
condition = [
    {{ id = "a", name = "Tetris", version = "classical", briefing = "One.", limit = {{ rounds = 1 }} }},
    {{ id = "b", name = "Warm-up", game = "{}", primer = true, briefing = "Two.", limit = {{ moves = 4 }} }},
]"#,
            kind.id
        );
        let folder = tempfile::tempdir().unwrap();
        let path = study_in(folder.path(), &Protocol::parse(&protocol).unwrap());
        let mut user = run(folder.path(), &path, "007");
        user.see(
            &with_turn_based!(kind, G => G::explain(&Words::default(), &Default::default()))
                .remove(0),
        );
        ["Continue", "Start"]
            .into_iter()
            .for_each(|name| user.press(name));
        if user.sees(LIST) {
            choose(&mut user);
        } else {
            user.wait(250);
        }
        user.stored(&path, |study| {
            study.sessions[0]
                .games
                .first()
                .is_some_and(|game| game.inputs > 0)
        });
        drop(user);

        let mut user = run(folder.path(), &path, "007");
        ["Start", "Regeln"]
            .into_iter()
            .for_each(|name| user.press(name));
        user.see("Two.");
        user.press("Close");
        while wait_for_a_choice(&mut user, "Das war der letzte Zug") {
            choose(&mut user);
        }
        ["Continue", "Continue", "Start"]
            .into_iter()
            .for_each(|name| user.press(name));
        user.drop_pieces(1);
        user.wait(2500);
        ["Continue", "Watch: Warm-up"]
            .into_iter()
            .for_each(|name| user.press(name));
        user.see("0 / 4");
        user.press("Go to the end");
        user.see("4 / 4");
        let study = user.stored(&path, |study| study.sessions[0].games.len() == 2);
        let primer = &study.sessions[0].games[0];
        assert_eq!(
            (primer.attempt, primer.inputs, primer.progress.end),
            (1, 4, Some(EndReason::Limit))
        );
        assert!(primer.interruptions.contains(&InterruptionKind::Restart));
        assert_eq!(
            Store::open(&path)
                .unwrap()
                .recording(primer.id)
                .unwrap()
                .verify(),
            Ok(())
        );
        drop(user);

        let mut user = User::new(folder.path(), Launch::Study(path));
        [
            "Participants",
            "Watch 007 Warm-up: Undecided",
            "Go to the end",
        ]
        .into_iter()
        .for_each(|name| user.press(name));
        user.see("4 / 4");
    }
}

#[test]
fn the_editor_makes_a_condition_of_any_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Template::Standard.protocol());
    let mut user = User::new(folder.path(), Launch::Study(path.clone()));
    [
        "Protocol",
        "Edit the protocol",
        "Conditions",
        "Add a condition",
    ]
    .into_iter()
    .for_each(|name| user.press(name));
    user.fill("Limit in pieces", "50");
    let strongest = |kind| bots::levels(kind).last().unwrap();
    for &kind in Kind::ALL {
        [kind.label, strongest(kind).label, kind.seat(Seat::Second)]
            .into_iter()
            .for_each(|name| user.press(name));
        user.fill("Limit in moves of both sides", "30");
        user.see("No mistakes");
    }
    ["Quantum chess", "Strong", "Black"]
        .into_iter()
        .for_each(|name| user.press(name));
    user.fill("Limit in moves of both sides", "30");
    user.tab_to("Splits for each family");
    user.key(Key::ArrowLeft);
    ["A warm-up, played before the conditions", "Preview"]
        .into_iter()
        .for_each(|name| user.press(name));
    while !user.sees("Rules") {
        user.press("Next step");
    }
    ["Continue", "Start"]
        .into_iter()
        .for_each(|name| user.press(name));
    user.see("Black: You");
    ["End the preview", "Save"]
        .into_iter()
        .for_each(|name| user.press(name));
    let study = user.stored(&path, |study| study.protocol().conditions.len() == 5);
    let added = &study.protocol().conditions[4];
    let kind = Kind::named("chess").unwrap();
    let game = added.setup.turns().unwrap();
    let level = strongest(kind).id;
    assert_eq!(
        (added.primer, game.kind(), game.setup().opponent()),
        (true, kind, Some(level))
    );
    assert_eq!(
        (game.setup().person(), game.setup().max_moves.map(u32::from)),
        (Some(Seat::Second), Some(30))
    );
    assert_eq!(study::task::rules(game), ["max splits: 2"]);
}

#[test]
fn play_checks_the_opponent_and_the_seat_before_it_opens_a_window() {
    let folder = Folder::new();
    folder.refuses("play draughts", 2, Kind::ALL[0].id);
    folder.refuses("play classical --seat first", 1, "is played alone");
    for kind in Kind::ALL {
        folder.refuses(
            &format!("play {} --opponent nobody", kind.id),
            1,
            bots::levels(*kind)[0].id,
        );
        folder.refuses(
            &format!("play {} --seat third", kind.id),
            1,
            kind.seat(Seat::Second),
        );
        folder.refuses(
            &format!("play {} --opponent person --seat second --seed 1", kind.id),
            1,
            "no display",
        );
    }
}
