//! Studies that no qtetris would have written: each is refused at once, or gives a sound result.

use std::fs;
use std::process::Command;

use qtetris::window::Launch;
use rusqlite::Connection;

use crate::cli::Folder;
use crate::user::User;

const FOREVER: &str = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";

/// With `sound.sqlite`, in which three simulated people have played a few rounds.
pub(crate) fn small_study() -> Folder {
    let folder = Folder::new();
    folder.write(
        "short.toml",
        include_str!("../../../data/store/tests/store/short.toml"),
    );
    folder.done("new sound.sqlite --protocol short.toml");
    folder.done("simulate sound.sqlite --participants 3 --seed 1");
    folder
}

/// Makes `odd.sqlite` of the sound study.
fn spoil(folder: &Folder, sql: &str) {
    let path = folder.0.path().join("odd.sqlite");
    fs::copy(folder.0.path().join("sound.sqlite"), &path).unwrap();
    let sql = format!("PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF; {sql}");
    Connection::open(path).unwrap().execute_batch(&sql).unwrap();
}

/// Whether it was done, and its errors. On Linux it has 1 GB of address space and a minute of processor time.
fn capped(folder: &Folder, line: &str) -> (bool, String) {
    let mut command = folder.command(line);
    if cfg!(target_os = "linux") {
        let mut shell = Command::new("sh");
        shell.args([
            "-c",
            r#"ulimit -v 1000000 && ulimit -t 60 && exec "$0" "$@""#,
        ]);
        shell
            .arg(command.get_program())
            .args(command.get_args())
            .current_dir(folder.0.path())
            .env_clear();
        shell.envs([
            ("MALLOC_ARENA_MAX", "1"),
            ("RAYON_NUM_THREADS", "2"),
            ("POLARS_MAX_THREADS", "2"),
        ]);
        shell.env("QTETRIS_HOME", folder.0.path());
        command = shell;
    }
    let output = command.output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(
        matches!(output.status.code(), Some(0 | 1)),
        "{line}: {}: {errors:.1000}",
        output.status
    );
    (output.status.success(), errors)
}

const COMMANDS: [&str; 19] = [
    "status odd.sqlite --games",
    "log odd.sqlite",
    "verify odd.sqlite",
    "trace odd.sqlite",
    "replay odd.sqlite",
    "run odd.sqlite",
    "tag list odd.sqlite",
    "protocol print odd.sqlite",
    "report odd.sqlite --out deep/down/report",
    "export odd.sqlite --out deep/down/tables --format xlsx",
    "export odd.sqlite --out deep/down/replays --format replays --identify",
    "power odd.sqlite --pilot results --simulations 100 --max-participants 10",
    "backup odd.sqlite deep/down/copy.sqlite",
    "station odd.sqlite deep/down/station.sqlite --name second",
    "merge odd.sqlite odd.sqlite",
    "simulate odd.sqlite --participants 1",
    "mark odd.sqlite pilot SIM-A001",
    "rename odd.sqlite SIM-A001 B",
    "withdraw odd.sqlite SIM-A003 --yes",
];

#[test]
fn absurd_sizes_and_foreign_code_are_refused() {
    let folder = small_study();
    let many = |rows: &str| format!("{FOREVER} INSERT INTO {rows} LIMIT 3000");
    let id = "printf('%032x', i)";
    let long = "printf('%.*c', 100000, 'x')";
    let games = "games (uuid, session, kind, condition, position, attempt, practice, started_at)";
    let stations = many(&format!("stations SELECT {id}, i, i, 0 FROM n"));
    let revisions = many(&format!("revisions SELECT {id}, i, '', '' FROM n"));
    let attempts = many(&format!(
        "{games} SELECT {id}, 1, '', '', 1, i, 0, '' FROM n"
    ));
    for (sql, hint) in [
        (
            format!("DROP TABLE inputs; CREATE VIEW inputs AS {FOREVER} SELECT i FROM n"),
            "`inputs` is missing",
        ),
        (
            format!("CREATE VIEW pragma_page_size AS {FOREVER} SELECT max(i) page_size FROM n"),
            "`pragma_page_size`",
        ),
        (
            "CREATE TRIGGER log AFTER INSERT ON log BEGIN DELETE FROM games; END".into(),
            "added `log`",
        ),
        (
            "ALTER TABLE games ADD COLUMN x BLOB AS (zeroblob(4000000))".into(),
            "`games` is missing, or not as",
        ),
        (
            "CREATE TABLE x (y CHECK (zeroblob(4000000)))".into(),
            "added `x`",
        ),
        (stations, "number of stations"),
        (revisions, "number of revisions"),
        (attempts, "number of one session's games"),
        (
            "UPDATE revisions SET protocol = printf('%.*c', 68000000, '#')".into(),
            "size of all revisions",
        ),
        (
            format!("UPDATE revisions SET protocol = replace(protocol, 'Plain', {long})"),
            "limit of 300 characters",
        ),
        (
            format!("UPDATE stations SET prefix = {long}"),
            "station's prefix",
        ),
        (
            "UPDATE stations SET prefix = 'A' || char(7)".into(),
            "station's prefix",
        ),
        (
            format!("UPDATE answers SET value = char(0) || {long}"),
            "length of an answer",
        ),
        (
            "UPDATE answers SET value = zeroblob(5000000)".into(),
            "length of an answer",
        ),
        (
            "UPDATE answers SET value = -9e999".into(),
            "a number in an answer",
        ),
        (
            "UPDATE games SET ticks = 4294967295".into(),
            "length in ticks",
        ),
        (
            "UPDATE games SET attempt = 4294967295".into(),
            "position or attempt",
        ),
        (
            "UPDATE games SET position = 1000000000".into(),
            "position or attempt",
        ),
        (
            "UPDATE games SET score = 9223372036854775807".into(),
            "9223372036854775807",
        ),
        (
            "UPDATE games SET settings = json_set(settings, '$.rules.width', 255)".into(),
            "width",
        ),
        (
            "UPDATE log SET sequence = 9223372036854775807".into(),
            "sequence",
        ),
    ] {
        spoil(&folder, &sql);
        let (done, errors) = capped(&folder, "status odd.sqlite");
        assert!(
            !done && errors.contains("odd.sqlite: ") && errors.contains(hint),
            "{sql}: {errors:.1000}"
        );
    }
}

#[test]
fn every_command_and_the_window_refuse_an_endless_view() {
    let folder = small_study();
    spoil(
        &folder,
        &format!("DROP TABLE study; CREATE VIEW study AS {FOREVER} SELECT max(i) FROM n"),
    );
    for line in COMMANDS.into_iter().chain([
        "merge sound.sqlite odd.sqlite",
        "restore sound.sqlite odd.sqlite",
    ]) {
        assert!(
            capped(&folder, line).1.contains("`study` is missing"),
            "{line}"
        );
    }
    User::new(
        folder.0.path(),
        Launch::Study(folder.0.path().join("odd.sqlite")),
    )
    .see("not as qtetris made it");
}

#[test]
fn what_an_analyst_adds_is_let_be() {
    let folder = small_study();
    let columns =
        "ALTER TABLE games ADD COLUMN remark TEXT; ALTER TABLE steps ADD COLUMN remark TEXT";
    let objects = "CREATE TABLE mine (code VARCHAR(9), PRIMARY KEY (code)); CREATE INDEX by_score ON games (score)";
    spoil(
        &folder,
        &format!("{columns}; {objects}; CREATE VIEW endless AS {FOREVER} SELECT i FROM n; ANALYZE"),
    );
    folder.done("verify odd.sqlite");
}

#[test]
fn extreme_numbers_and_names_break_no_command_or_tab_and_lead_nowhere() {
    let folder = small_study();
    spoil(
        &folder,
        r"UPDATE games SET score = 4294967295, rows = 4294967295, rounds = 4294967295, ms = 4294967295, ticks = 5184000,
                           input_count = 4294967295, frames = 4294967295, slow_frames = 4294967295 WHERE session = 1;
          UPDATE games SET condition = '../../../out' || char(27) WHERE session = 2 AND practice;
          UPDATE games SET position = 1000, attempt = 1000 WHERE session = 2 AND condition = 'aged';
          UPDATE inputs SET tick = 4294967295, ms = 4294967295, code = 4294967295 WHERE game = 2 AND position > 2;
          UPDATE rounds SET tick = 4294967295 - round, cleared = 4294967295, dealt = '' WHERE game = 3;
          UPDATE collapses SET placed_round = 4294967295, copy = 255 WHERE game = 3;
          UPDATE sessions SET order_row = 4294967295, seed_rotation = 4294967295,
                              started_at = '+262142-12-31T23:59:59Z', finished_at = '-262143-01-01T00:00:00Z';
          UPDATE sessions SET code = '../../../out' WHERE id = 2;
          UPDATE stations SET first_row = 4294967295, name = '../' || char(0, 27), prefix = '../';
          UPDATE answers SET value = iif(session = 1, -1e9, 'text') WHERE session < 3;
          UPDATE revisions SET number = 4294967295,
                               protocol = replace(protocol, 'Plain', '../../../out\u0000\u001b</svg>');
          INSERT INTO notes SELECT uuid, id, 4294967295, char(0, 27) FROM games;",
    );
    let mut user = User::new(
        folder.0.path(),
        Launch::Study(folder.0.path().join("odd.sqlite")),
    );
    for tab in [
        "Participants",
        "Data",
        "Protocol",
        "Stations",
        "Backups",
        "Log",
        "Results",
    ] {
        user.press(tab);
    }
    user.until("the results", |user| {
        user.sees("Summary") && !user.sees("Working out")
    });
    let done: Vec<_> = COMMANDS
        .into_iter()
        .filter(|line| capped(&folder, line).0)
        .collect();
    assert!(
        done.contains(&COMMANDS[8]) && done.contains(&COMMANDS[10]),
        "{done:?}"
    );
    for (place, most) in [("deep", 1), ("deep/down", 5)] {
        assert!(
            fs::read_dir(folder.0.path().join(place)).unwrap().count() <= most,
            "{place}"
        );
    }
    let names = fs::read_dir(folder.0.path())
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    assert!(
        names
            .into_iter()
            .all(|name| !name.to_string_lossy().starts_with("out"))
    );
}
