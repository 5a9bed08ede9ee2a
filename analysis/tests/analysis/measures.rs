//! The cache of measures: it is used, and nothing that happens to it changes a result.

use analysis::Dataset;
use analysis::measures::Measures;
use analysis::strategy::Tendency;
use rusqlite::types::Value;
use store::Store;
use study::Study;

use crate::lab::{Lab, SHORT};

fn lab() -> Lab {
    let mut lab = Lab::new(SHORT);
    lab.simulate(2, 1, 0.0);
    lab
}

fn all(store: &mut Store, study: &Study) -> Vec<Option<Measures>> {
    let games: Vec<_> = study
        .sessions
        .iter()
        .flat_map(|session| &session.games)
        .map(|game| (game.id, game))
        .collect();
    analysis::measures::read(store, &games).unwrap()
}

impl Lab {
    fn measures(&mut self) -> Vec<Option<Measures>> {
        let study = self.study();
        all(&mut self.store, &study)
    }

    fn cache(&self) -> Vec<(i64, Value)> {
        let sql = self.sql();
        let mut query = sql
            .prepare("SELECT game, packed FROM measures ORDER BY game")
            .unwrap();
        query
            .query_map([], |row| row.try_into())
            .unwrap()
            .map(Result::unwrap)
            .collect()
    }
}

#[test]
fn a_second_reading_needs_no_recording_and_a_changed_one_is_not_measured() {
    let mut lab = lab();
    let fresh = lab.measures();
    assert_eq!((fresh.iter().flatten().count(), lab.cache().len()), (6, 6));
    lab.sql().execute_batch("DELETE FROM inputs").unwrap();
    assert_eq!(lab.measures(), fresh);
    lab.sql().execute_batch("DELETE FROM measures").unwrap();
    let verified = lab
        .store
        .verified_study(&study::Progress::default())
        .unwrap();
    assert_eq!(all(&mut lab.store, &verified), vec![None; 6]);
}

#[test]
fn a_stale_or_damaged_cache_is_worked_out_again() {
    let mut lab = lab();
    let fresh = lab.measures();
    let cache = lab.cache();
    for damage in [
        "evaluator = 'earlier', packed = x'00'",
        "packed = x''",
        "packed = substr(packed, 1, length(packed) - 1)",
        "packed = unhex('01' || substr(hex(packed), 3))",
        "packed = unhex(replace(hex(zeroblob(999)), '0', 'F'))",
        "packed = zeroblob(5000000)",
        "packed = (SELECT packed FROM measures WHERE game = 3)",
    ] {
        lab.sql()
            .execute_batch(&format!("UPDATE measures SET {damage}"))
            .unwrap();
        assert_eq!(
            (&lab.measures(), &lab.cache()),
            (&fresh, &cache),
            "{damage}"
        );
    }
    lab.sql().execute_batch("DROP TABLE measures").unwrap();
    assert_eq!(lab.measures(), fresh);
}

#[test]
fn a_game_that_goes_on_is_measured_anew() {
    let mut lab = Lab::new(SHORT);
    let mut flow = lab.start("A");
    lab.go_until(&mut flow, |step| matches!(step, study::flow::Step::Game(_)));
    lab.do_step(&mut flow);
    lab.go_until(&mut flow, |step| matches!(step, study::flow::Step::Game(_)));
    let mut recorder = lab.begin_game(&mut flow);
    for rounds in 1..=2 {
        let earlier = lab.study();
        crate::lab::drop_piece(&mut recorder);
        flow.record(recorder.take_unsaved());
        lab.save(&mut flow);
        let measures = lab.measures().pop().flatten().unwrap();
        assert_eq!(
            (0..9).filter_map(|row| measures.in_round(row, 1)).count(),
            rounds
        );
        assert!(rounds == 1 || all(&mut lab.store, &earlier).pop().unwrap().is_none());
    }
}

#[test]
fn a_study_that_cannot_be_written_is_measured_all_the_same() {
    let mut lab = lab();
    let other = lab.sql();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    let busy = lab.measures();
    other.execute_batch("COMMIT").unwrap();
    assert_eq!(lab.cache(), []);
    assert_eq!(lab.measures(), busy);
}

#[test]
fn a_withdrawal_erases_the_cache_and_a_merge_takes_none() {
    let mut lab = lab();
    let mut station = Lab::new(SHORT);
    let path = station.folder.path().join("other.sqlite");
    lab.store.add_station(&path, "other", None).unwrap();
    station.store = Store::open(&path).unwrap();
    station.simulate(1, 2, 0.0);
    station.measures();
    lab.measures();
    lab.store
        .merge(&[path], &study::Progress::default())
        .unwrap();
    assert_eq!(lab.cache().len(), 6);
    assert_eq!(lab.measures().iter().flatten().count(), 9);
    lab.store
        .withdraw(&crate::lab::code("SIM-A001"), &study::Progress::default())
        .unwrap();
    assert_eq!(lab.cache().len(), 6);
}

#[test]
fn a_twin_is_cached_and_follows_the_classical_games_that_count() {
    let mut lab = Lab::new(include_str!("planted.toml"));
    lab.simulate(2, 1, 0.0);
    let summaries = |lab: &mut Lab, study: &Study| {
        analysis::measures::summaries(&mut lab.store, study, &study::Progress::default()).unwrap()
    };
    let with_twins = |lab: &mut Lab, study: &Study| {
        let dataset = Dataset::filtered(study, &summaries(lab, study), &[]).unwrap();
        let people = Tendency::GapFilling.of_people(&dataset);
        people.iter().map(Option::is_some).collect::<Vec<_>>()
    };
    let whole = lab.study();
    // An export has measured the games first, without twins.
    lab.measures();
    assert_eq!(with_twins(&mut lab, &whole), [true, true]);
    let fresh = summaries(&mut lab, &whole);

    let mut without = whole.clone();
    let mut games = without.sessions[0].games.iter_mut();
    let classical = games.find(|game| game.condition == "classical").unwrap();
    classical.excluded = Some("The phone rang".to_owned());
    assert_eq!(with_twins(&mut lab, &without), [false, true]);
    assert_eq!(summaries(&mut lab, &whole), fresh);

    lab.sql().execute_batch("DELETE FROM inputs").unwrap();
    assert_eq!(summaries(&mut lab, &whole), fresh);
}
