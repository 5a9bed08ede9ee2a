//! A class plays one deal, and its teacher ranks the files.

use std::path::Path;

use bots::tetris::{Bot, Performance, Policy, Situation};
use games::tetris::{Handling, Mode, Setup, Tetris, Version};
use games::{Game, Seed, Tick};
use qtetris::window::Launch;
use recorder::{Recorder, Recording};
use serde_json::{Value, json};
use store::library::{GameResult, Library};
use study::{ChallengeCode, GameRecord, Id, Replay, Time};

use crate::cli::Folder;
use crate::user::User;

fn sprint() -> ChallengeCode {
    ChallengeCode::new(
        Version::Classical,
        Handling::Standard,
        Mode::Sprint,
        Seed(22),
    )
}

/// The bot's game, begun `late` by some ticks, and stopped after `rounds` if it has not ended.
fn played(setup: &Setup, seed: Seed, late: u32, rounds: usize) -> Recording<Tetris> {
    let mut landings = Vec::new();
    let mut bot = Bot::new(Policy::Dellacherie, Version::Classical, seed);
    let mut game = Tetris::new(setup, seed);
    while let Some(situation) = Situation::of(&game.view()).filter(|_| landings.len() < rounds) {
        let landing = bot.choose(&situation);
        game.place(&landing).unwrap();
        landings.push(landing);
    }
    let performance = Performance::of(setup, seed, &landings).unwrap();
    let mut recorder = Recorder::<Tetris>::new(setup.clone(), seed);
    for &(tick, input) in performance.inputs() {
        let tick = tick.plus(late);
        recorder.advance_to(tick, tick.0 * 17);
        // The last key's release comes after the end.
        recorder.input(input, tick.0 * 17).ok();
    }
    recorder.stop();
    recorder.recording().clone()
}

fn record(recording: &Recording<Tetris>) -> GameRecord {
    GameRecord::free_play(Id::fresh(), Time::now(), recording)
}

fn hand_in(
    folder: &Path,
    player: &str,
    recording: &Recording<Tetris>,
    change: impl Fn(&mut Replay),
) {
    let mut replay = Replay::new(&record(recording), recording.clone());
    replay.player = Some(player.to_owned());
    change(&mut replay);
    std::fs::write(
        folder.join(format!("{player}.qtr")),
        replay.to_file().unwrap(),
    )
    .unwrap();
}

#[test]
fn the_fastest_finished_sprint_is_the_best() {
    let setup = Mode::Sprint.setup(sprint().rules());
    let games = [(6, 999), (0, 10), (3, 999), (9, 999)];
    let games = games.map(|(late, rounds)| record(&played(&setup, Seed(22), late, rounds)));
    let library = Library::new(games.to_vec());
    let [standing] = &library.standings[..] else {
        panic!("{:?}", library.standings);
    };
    assert_eq!((standing.games.len(), standing.best.id), (3, games[2].id));
    assert!(matches!(
        standing.result(&standing.best),
        GameResult::Time(_)
    ));
}

#[test]
fn only_sound_games_of_the_challenge_are_ranked() {
    let folder = Folder::new();
    let path = folder.0.path();
    let code = sprint();
    let setup = code.mode().setup(code.rules());
    let fast = played(&setup, code.seed(), 0, 999);
    let own_keys = code.rules().with(|it| it.repeat_delay = 4).unwrap();
    let others = [
        (
            "slow",
            played(&Mode::Sprint.setup(own_keys), code.seed(), 6, 999),
        ),
        ("gave-up", played(&setup, code.seed(), 0, 10)),
        ("other-deal", played(&setup, Seed(23), 0, 3)),
        (
            "other-mode",
            played(&Setup::new(code.rules()), code.seed(), 0, 3),
        ),
        ("fast", fast.clone()),
        ("fast-too", fast.clone()),
    ];
    for (player, recording) in &others {
        hand_in(path, player, recording, |_| {});
    }
    hand_in(path, "bot", &fast, |it| it.simulated = true);
    hand_in(path, "resumed", &fast, |it| {
        it.parent = Some(it.as_parent(Tick(5)))
    });
    let whole = std::fs::read(path.join("fast.qtr")).unwrap();
    std::fs::write(path.join("cut.qtr"), &whole[..whole.len() - 20]).unwrap();
    std::fs::write(path.join("essay.qtr"), "Dear teacher").unwrap();
    std::fs::write(path.join("notes.txt"), "not looked at").unwrap();

    let ranked = folder.json(&format!("rank {code} . fast.qtr --json"));
    let column = |list: &str, key: &str| -> Value {
        ranked[list]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it[key].clone())
            .collect()
    };
    assert_eq!(
        column("ranking", "player"),
        json!(["fast-too", "fast", "slow", "gave-up"])
    );
    assert_eq!(column("ranking", "place"), json!([1, 1, 3, 4]));
    assert!(
        ranked["ranking"][0]["same_as"].is_string() && ranked["ranking"][2]["same_as"].is_null()
    );
    let reasons = [
        "simulated",
        "cut short",
        "not a",
        "another deal",
        "another mode",
        "played on",
    ];
    let left_out = column("left_out", "reason");
    assert_eq!(left_out.as_array().unwrap().len(), reasons.len());
    for (why, expected) in left_out.as_array().unwrap().iter().zip(reasons) {
        assert!(why.as_str().unwrap().contains(expected), "{why}");
    }
    assert!(
        folder
            .done(&format!("rank {code} ."))
            .contains("4 games verified and ranked")
    );
    folder.run("rank P800-0P3E .", 2);
    folder.run("rank P800-0P3D .", 1);
    folder.refuses(&format!("rank {code} nowhere"), 1, "no such file");
}

#[test]
fn a_challenge_is_made_played_saved_and_ranked_in_the_window() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::new(home.path(), Launch::Start);
    for name in ["Challenge", "Entangled", "Make a code"] {
        user.press(name);
    }
    user.see("Entangled, timed.");
    user.fill("Challenge code", "p800 0p3e");
    user.see("mistyped");
    user.fill("Challenge code", "p800 0p3d");
    user.press("Play");
    user.see("Challenge P800-0P3D: Entangled, sprint");
    user.drop_pieces(100);
    user.press("Save as a file…");
    user.fill("Your name", "Ann");
    for name in ["Save", "Done", "Leave"] {
        user.press(name);
    }
    user.fill("Folder of replay files", home.path().to_str().unwrap());
    user.press("Rank");
    user.see("1 game verified and ranked");
    assert!(user.sees("Ann") && user.sees("of 20 rows"));
}
