//! `qtetris tournament`. Users' bots are shell scripts here, so those tests need a Unix.

use std::fs;

#[cfg(unix)]
use serde_json::Value;
use serde_json::json;

use crate::cli::Folder;

const SHORT: &str = "--rounds 6 --period 12 --hand-size 2 --deal-percent 60";

#[test]
fn every_pairing_plays_both_sides_alike_on_any_number_of_threads() {
    let folder = Folder::new();
    let [one, three] = [1, 3].map(|n| {
        folder.json(&format!(
            "tournament {SHORT} --games 39 --threads {n} --json"
        ))
    });
    assert_eq!(one, three);
    assert_ne!(
        one["pairings"],
        folder.json(&format!("tournament {SHORT} --games 39 --seed 2 --json"))["pairings"]
    );
    let leaders = one["leaderboard"].as_array().unwrap();
    let pairings = one["pairings"].as_array().unwrap();
    assert_eq!(
        (&one["games"], &leaders[0]["bot"], pairings.len()),
        (&json!(120), &json!("strong"), 6)
    );
    assert!(
        pairings
            .iter()
            .all(|it| it["as_team_0"]["games"] == 20 && it["as_team_1"]["games"] == 20)
    );
    assert_eq!(
        leaders
            .iter()
            .map(|it| it["wins"].as_u64().unwrap())
            .sum::<u64>(),
        120
    );
    assert!(
        leaders
            .iter()
            .all(|it| it["win_rate"].as_f64() == it["wins"].as_f64().map(|wins| wins / 80.0))
    );
}

#[test]
fn transcripts_can_be_read_and_replayed_and_replace_nothing() {
    let folder = Folder::new();
    let line =
        format!("tournament {SHORT} --bot random --bot random --games 2 --transcripts games");
    assert!(folder.done(&line).contains("random (2)"));
    let text = fs::read_to_string(folder.0.path().join("games/game-2.txt")).unwrap();
    assert!(
        text.contains("Team 0 (random (2)) against Team 1 (random)"),
        "{text}"
    );
    assert!(
        text.contains("    1     0  Pass           (+0.707, +0.707)   50%  forwards\n"),
        "{text}"
    );
    assert!(text.contains("wins: the last measurement gave"), "{text}");
    folder.done("verify games/game-2.qtr");
    folder.refuses(&line, 1, "new or empty folder");
}

#[test]
fn bad_arguments_are_named() {
    let folder = Folder::new();
    folder.refuses("tournament --bot stronk", 1, "random, weird, strong");
    folder.refuses("tournament --bot 'open", 1, "unclosed quote");
    folder.refuses("tournament --bot=", 1, "it is empty");
    folder.refuses("tournament --period 0", 1, "`period` is 0");
    for option in ["--games 0", "--time NaN", "--deck 1,2,3"] {
        folder.refuses(
            &format!("tournament {option}"),
            2,
            option.split(' ').next().unwrap(),
        );
    }
}

/// The leaderboard's entry for a script that plays `weird` twice.
#[cfg(unix)]
fn entry(folder: &Folder, script: &str, options: &str) -> Value {
    folder.write("my bot.sh", script);
    let mut command = folder.command(&format!(
        "tournament {SHORT} --games 2 --json --bot weird {options}"
    ));
    let output = command
        .args(["--bot", "sh 'my bot.sh' \"two words\""])
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let results: Value = serde_json::from_slice(&output.stdout).unwrap();
    results["leaderboard"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["bot"] != "weird")
        .unwrap()
        .clone()
}

#[cfg(unix)]
#[test]
fn a_program_is_told_its_own_side_of_the_game() {
    let folder = Folder::new();
    let script = r#"[ "$1" = "two words" ] || exit; n=0
        while read -r line; do n=$((n + 1)); echo "$line" >> heard; printf '{"round": %d, "play": "pass"}\r\n' $n; done"#;
    assert_eq!(
        entry(&folder, script, "--threads 1 --time 60")["forfeits"],
        0
    );
    let heard = fs::read_to_string(folder.0.path().join("heard")).unwrap();
    let turns: Vec<Value> = heard
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(
        (turns.len(), &turns[0]["team"], &turns[6]["team"]),
        (12, &json!(1), &json!(0))
    );
    assert_eq!(
        turns[0]["last"],
        json!([{"round": 1, "team": 0, "play": "pass", "measured": null}])
    );
    assert_eq!(
        [
            &turns[6]["hand"],
            &turns[6]["angle"],
            &turns[6]["half_turn"]
        ],
        [&json!([]), &json!(3), &json!(12)]
    );
}

#[cfg(unix)]
#[test]
fn a_program_that_breaks_the_rules_loses_and_is_told_why() {
    for (script, reason) in [
        (
            "echo 'no such name' >&2; exit 3",
            "ended (exit status: 3), and last said `no such name`",
        ),
        (
            r"printf '\033[2J\377\n'",
            "printed `\u{fffd}[2J\u{fffd}`, not a line like",
        ),
        (
            "while :; do printf 0123456789; done",
            "a line of over 4096 bytes",
        ),
        (
            r#"while :; do echo '{"round": 1, "play": "pass"}'; done"#,
            "answered for round 1",
        ),
        (
            r#"echo '{"round": 1, "play": "x"}'"#,
            "played X, which it does not hold",
        ),
        (
            r#"echo '{"round": 1, "play": "y"}'"#,
            "none of pass, measure, x",
        ),
        ("exec sleep 60 >&-", "closed its output"),
    ] {
        let entry = entry(&Folder::new(), script, "--time 60");
        assert_eq!([&entry["forfeits"], &entry["wins"]], [2, 0], "{script}");
        assert!(
            entry["first_forfeit"]["reason"]
                .as_str()
                .unwrap()
                .contains(reason),
            "{entry}"
        );
        // R: binom.test(0, 2)$conf.int
        assert!((entry["interval"][1].as_f64().unwrap() - 0.841_886_1).abs() < 1e-6);
    }
}

#[cfg(unix)]
#[test]
fn a_program_that_hangs_loses_and_leaves_nothing_running() {
    let folder = Folder::new();
    let entry = entry(
        &folder,
        "read -r line; sleep 600 & echo $! >> started; wait",
        "--time 0.5 --transcripts games",
    );
    assert_eq!(
        entry["first_forfeit"]["reason"],
        "overran its 0.5 s for the game"
    );
    folder.done("verify games/game-1.qtr");
    for id in fs::read_to_string(folder.0.path().join("started"))
        .unwrap_or_default()
        .lines()
    {
        // Where nothing collects orphans, one that has ended stays listed as a zombie.
        let mut ps = std::process::Command::new("ps");
        let state = ps.args(["-o", "state=", "-p", id]).output().unwrap().stdout;
        assert!(!state.contains(&b'S'), "{id} still sleeps");
    }
}
