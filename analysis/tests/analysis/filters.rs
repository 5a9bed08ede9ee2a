//! Filters keep the people and games that they name, and say so.

use analysis::{Dataset, Filter};
use recorder::EndReason;
use study::protocol::Answer;
use study::{Origin, Study};

use crate::studies::{add, empty, protocol};

/// A to C have the familiarities 1 to 3, and D gave none. B's classical game reached the limit, and C was imported.
fn study() -> Study {
    let mut study = empty(&protocol(&[]));
    for (code, familiarity) in [
        ("A", Some(1.0)),
        ("B", Some(2.0)),
        ("C", Some(3.0)),
        ("D", None),
    ] {
        let session = add(&mut study, code, &[("classical", 100), ("entangled", 0)]);
        session.answers.extend(
            familiarity.map(|code| ("quantum_familiarity".to_owned(), Answer::Number(code))),
        );
    }
    study.sessions[1].games[0].progress.end = Some(EndReason::Limit);
    study.sessions[2].origin = Origin::Imported;
    study
}

fn filtered(study: &Study, filters: &[&str]) -> analysis::Result<Dataset> {
    Dataset::filtered(
        study,
        &Default::default(),
        &filters
            .iter()
            .map(|text| text.parse())
            .collect::<Result<Vec<Filter>, _>>()?,
    )
}

#[test]
fn each_kind_of_filter_keeps_whom_it_names() {
    let study = study();
    let second = &study
        .protocol()
        .item("quantum_familiarity")
        .unwrap()
        .question
        .domain
        .levels()[1];
    for (filters, kept) in [
        (&["quantum_familiarity=1, 3"][..], "AC"),
        (&["quantum_familiarity != 1"], "BC"),
        (&["quantum_familiarity>=2"], "BC"),
        (&["quantum_familiarity<=2"], "AB"),
        (&["quantum_familiarity=2..3", "origin=Played"], "B"),
        (
            &[&format!(
                "quantum_familiarity={}",
                second.label.to_uppercase()
            )],
            "B",
        ),
        (
            &[&format!("station={}", study.station.name), "revision=1"],
            "ABCD",
        ),
        (&["at-limit=yes"], "B"),
    ] {
        let dataset = filtered(&study, filters).unwrap();
        assert_eq!(
            dataset
                .people
                .iter()
                .map(|person| person.code.as_str())
                .collect::<String>(),
            kept,
            "{filters:?}"
        );
        assert_eq!(
            dataset
                .left_out
                .iter()
                .filter(|entry| entry.part.is_none())
                .count(),
            4 - kept.len()
        );
        assert!(!dataset.is_primary(dataset.score(), None));
    }
    let dataset = filtered(&study, &["at-limit=no"]).unwrap();
    assert_eq!(
        dataset
            .scores()
            .map(|(_, numbers)| numbers.n)
            .collect::<Vec<_>>(),
        [3, 4]
    );
    let words = "Exploratory, filtered to 4 of 4 participants: Games that did not reach the limit.";
    assert_eq!(dataset.filtered.as_deref(), Some(words));
}

#[test]
fn a_bad_filter_is_refused_with_what_would_do() {
    let study = study();
    for (filter, hint) in [
        ("quantum_familiarity>2", "NAME>=NUMBER"),
        ("origin=", "NAME=VALUE"),
        ("height=2", "quantum_familiarity"),
        ("quantum_familiarity=9", "or a range"),
        ("quantum_familiarity>=NaN", "or a range"),
        ("origin=paper", "played, imported, simulated"),
        (
            "origin=simulated",
            "Nobody is left after the filter: Origin is simulated",
        ),
    ] {
        let error = filtered(&study, &[filter]).unwrap_err().to_string();
        assert!(error.contains(hint), "{filter}: {error}");
    }
}

#[test]
fn an_offered_option_keeps_as_many_as_it_says() {
    let study = study();
    let facets = Dataset::unmeasured(&study).unwrap().facets(&study);
    assert_eq!(facets.len(), 5);
    for facet in facets {
        for (index, option) in facet.options.iter().enumerate() {
            let people = Dataset::filtered(&study, &Default::default(), &[facet.filter([index])])
                .unwrap()
                .people;
            let games = people.iter().map(|person| person.games.len()).sum();
            assert_eq!(
                option.count,
                if facet.name == "at-limit" {
                    games
                } else {
                    people.len()
                },
                "{}",
                facet.name
            );
        }
    }
}

#[test]
fn any_filter_is_refused_or_accounts_for_everyone() {
    let study = study();
    let mut random = games::Random::new(games::Seed(9), 0);
    let mut accepted = 0;
    let names = [
        "quantum_familiarity",
        "origin",
        "station",
        "revision",
        "at-limit",
        "age",
        "é",
        "",
    ];
    let signs = ["=", "!=", ">=", "<=", "==", " = "];
    let parts = [
        "1", "3", "-", "..", ",", ".", "e999", "NaN", "inf", "yes", "played", " ", "İ", "\0", "=",
        "!",
    ];
    for _ in 0..3000 {
        let mut text = [&names[..], &signs]
            .map(|words| words[random.below(words.len())])
            .concat();
        (0..=random.below(3)).for_each(|_| text.push_str(parts[random.below(parts.len())]));
        let Ok(dataset) = filtered(&study, &[&text]) else {
            continue;
        };
        let left_out = dataset
            .left_out
            .iter()
            .filter(|entry| entry.part.is_none())
            .count();
        assert_eq!(dataset.people.len() + left_out, 4, "{text}");
        accepted += 1;
    }
    assert!(accepted >= 20, "{accepted}");
}
