//! One change made with SQL does not pass for play.

use store::{Store, Verdict};
use study::Progress;

use crate::lab::{Lab, SHORT};

/// Simulates someone, and gives the row id of their fixed-age game.
fn played() -> (Lab, i64) {
    let mut lab = Lab::new(SHORT);
    lab.simulate(1, 1, 0.0);
    lab.assert_verifies(3);
    let game = lab
        .sql()
        .query_row("SELECT id FROM games WHERE condition = 'aged'", [], |row| {
            row.get(0)
        })
        .unwrap();
    (lab, game)
}

fn verify_after(lab: &Lab, sql: &str) -> store::Result<Verdict> {
    let copy = lab.folder.path().join("copy.sqlite");
    std::fs::copy(lab.path(), &copy).unwrap();
    let connection = rusqlite::Connection::open(&copy).unwrap();
    connection
        .execute_batch(&format!(
            "PRAGMA synchronous = OFF; PRAGMA foreign_keys = ON; {sql}"
        ))
        .unwrap();
    assert!(connection.changes() > 0, "{sql}");
    Store::open(&copy)?.verify(&Progress::default())
}

#[test]
fn a_changed_or_deleted_row_is_traced_to_its_game_and_round() {
    let (lab, game) = played();
    let number = |sql: String| {
        lab.sql()
            .query_row(&sql, [], |row| row.get::<_, u32>(0))
            .unwrap()
    };
    let collapse = number(format!(
        "SELECT min(round) FROM collapses WHERE game = {game}"
    ));
    let ended =
        |round| format!("(SELECT tick FROM rounds WHERE game = {game} AND round = {round})");
    let input = number(format!(
        "SELECT min(position) FROM inputs WHERE game = {game} AND tick > {} + 30",
        ended(4)
    ));
    for (sql, round) in [
        (
            format!(
                "UPDATE inputs SET code = (code + 2) % 12 WHERE game = {game} AND position = {input}"
            ),
            5,
        ),
        (
            format!("UPDATE inputs SET code = 99 WHERE game = {game} AND position = {input}"),
            5,
        ),
        (
            format!("UPDATE inputs SET tick = tick + 1 WHERE game = {game} AND position = {input}"),
            5,
        ),
        (
            format!("UPDATE inputs SET ms = ms + 1 WHERE game = {game} AND position = {input}"),
            5,
        ),
        (
            format!("DELETE FROM inputs WHERE game = {game} AND position = {input}"),
            5,
        ),
        (
            format!("UPDATE collapses SET piece = 'O' WHERE game = {game} AND round = {collapse}"),
            collapse,
        ),
        (
            format!("DELETE FROM collapses WHERE game = {game} AND round = {collapse}"),
            collapse,
        ),
        (
            format!("UPDATE rounds SET score = score + 100 WHERE game = {game} AND round = 7"),
            7,
        ),
        (
            format!("DELETE FROM rounds WHERE game = {game} AND round = 1"),
            1,
        ),
        (
            format!("UPDATE games SET score = score + 100 WHERE id = {game}"),
            12,
        ),
        (format!("UPDATE games SET seed = '5' WHERE id = {game}"), 1),
    ] {
        let failures = verify_after(&lab, &sql).unwrap().failures;
        let found: Vec<_> = failures
            .iter()
            .map(|failure| (failure.condition.as_str(), failure.round))
            .collect();
        assert_eq!(found, [("aged", Some(round))], "{sql}");
    }
}

#[test]
fn a_game_cannot_be_refiled_erased_or_passed_off_as_imported() {
    let (lab, game) = played();
    for (sql, hint) in [
        (
            format!("UPDATE games SET condition = 'plain' WHERE id = {game}"),
            "not those of its condition",
        ),
        (
            format!("UPDATE inputs SET tick = -1 WHERE game = {game}"),
            "-1",
        ),
        (
            format!("DELETE FROM games WHERE id = {game}"),
            "`game aged`, but that game is gone",
        ),
        (
            format!("UPDATE games SET settings = NULL WHERE id = {game}"),
            "its settings are gone",
        ),
        ("DELETE FROM study".to_owned(), "`study` is empty"),
        (
            format!("PRAGMA foreign_keys = OFF; DELETE FROM games WHERE id = {game}"),
            "belongs to nothing",
        ),
    ] {
        let found = verify_after(&lab, &sql).map_or_else(
            |error| error.to_string(),
            |it| it.failures[0].problem.clone(),
        );
        assert!(found.contains(hint), "{sql}: {found}");
    }
}

#[test]
fn a_game_that_was_changed_by_sql_counts_nowhere() {
    for change in [
        "score = score + 100",
        "settings = NULL",
        "condition = 'plain'",
    ] {
        let mut lab = Lab::new(SHORT);
        lab.take_part("P");
        lab.sql()
            .execute_batch(&format!(
                "UPDATE games SET {change} WHERE condition = 'aged'"
            ))
            .unwrap();
        let study = lab
            .store
            .verified_study(&study::Progress::default())
            .unwrap();
        let games = &study.sessions[0].games;
        let counted = games.iter().filter(|game| game.counts()).count();
        assert_eq!(
            (
                counted,
                games.iter().filter(|game| game.fault.is_some()).count()
            ),
            (1, 1),
            "{change}"
        );
    }
}
