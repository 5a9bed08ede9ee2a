use analysis::models::GroupModel;
use analysis::{Dataset, Findings, tables};

use crate::studies::{add, case, case_folder, empty, protocol};

#[test]
fn descriptives_equal_those_of_r_to_twelve_digits() {
    for name in ["thesis_like", "missing", "large", "degenerate"] {
        let dataset = Dataset::unmeasured(&case(name, &protocol(&[]))).unwrap();
        let table = tables::Values::new(&dataset, dataset.planned_grouping())
            .unwrap()
            .descriptives()
            .unwrap();
        let ours = String::from_utf8(tables::csv(&table).unwrap()).unwrap();
        let expected = std::fs::read_to_string(case_folder(name).join("descriptives.csv")).unwrap();
        assert_eq!(ours.lines().count(), expected.lines().count(), "{name}");
        for (ours, expected) in ours.lines().zip(expected.lines()) {
            assert_eq!(ours, expected, "{name}");
        }
    }
}

#[test]
fn tests_equal_those_of_r() {
    let protocol = protocol(&[("smallest_effect = 0.15", "smallest_effect = 0.3")]);
    for name in ["thesis_like", "missing", "large", "degenerate"] {
        let dataset = Dataset::unmeasured(&case(name, &protocol)).unwrap();
        let grouping = dataset.grouping(None).unwrap();
        let findings: Vec<_> = dataset
            .reported()
            .map(|outcome| Findings::new(&dataset, outcome, grouping))
            .collect();
        let ours = rows(&tables::csv(&tables::tests(&dataset, &findings).unwrap()).unwrap());
        let expected = rows(&std::fs::read(case_folder(name).join("tests.csv")).unwrap());
        assert_eq!(ours.len(), expected.len(), "{name}");
        for (ours, expected) in ours.iter().zip(&expected) {
            assert_agrees(ours, expected);
        }
        let all = [
            ours,
            rows(&tables::csv(&tables::further_tests(&dataset, &findings).unwrap()).unwrap()),
        ]
        .concat();
        for expected in rows(&std::fs::read(case_folder(name).join("beyond.csv")).unwrap()) {
            let is_it = |row: &&Row| {
                ["test", "outcome", "condition", "by"]
                    .iter()
                    .all(|&key| row[key] == expected[key])
            };
            assert_agrees(all.iter().find(is_it).unwrap(), &expected);
        }
    }
}

pub(crate) type Row = std::collections::BTreeMap<String, String>;

pub(crate) fn rows(csv: &[u8]) -> Vec<Row> {
    csv::Reader::from_reader(csv)
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

/// In every column that R has. A p is compared by its relative error alone, however small it is.
fn assert_agrees(ours: &Row, expected: &Row) {
    for (column, cell) in expected {
        let agrees = match (ours[column].parse::<f64>(), cell.parse::<f64>()) {
            (Ok(a), Ok(b)) => {
                (a - b).abs() <= 1e-6 * b.abs() + if column.starts_with('p') { 0.0 } else { 1e-12 }
            }
            _ => ours[column] == *cell,
        };
        assert!(agrees, "{column} of {ours:?} should be {cell}");
    }
}

#[test]
fn a_code_is_never_a_formula() {
    let mut study = empty(&protocol(&[]));
    add(&mut study, "-1-A1", &[("classical", 100)]);
    let csv = tables::csv(
        &tables::Values::new(&Dataset::unmeasured(&study).unwrap(), None)
            .unwrap()
            .table()
            .unwrap(),
    )
    .unwrap();
    assert_eq!(
        String::from_utf8(csv).unwrap().lines().nth(1),
        Some("'-1-A1,score,classical,,100,1,false,false")
    );
}

#[test]
fn the_mixed_model_equals_that_of_lmer_test() {
    for name in ["thesis_like", "missing", "large"] {
        let mut study = case(name, &protocol(&[]));
        for game in study.sessions.iter_mut().flat_map(|it| &mut it.games) {
            game.played = None;
        }
        let dataset = Dataset::unmeasured(&study).unwrap();
        let model = GroupModel::new(&dataset, dataset.planned_grouping().unwrap()).unwrap();
        let ours = rows(&tables::csv(&tables::models(&dataset, Some(&model)).unwrap()).unwrap());
        let expected = rows(&std::fs::read(case_folder(name).join("models.csv")).unwrap());
        assert_eq!(ours.len(), expected.len(), "{name}");
        for (ours, expected) in ours.iter().zip(&expected) {
            for (column, cell) in expected {
                let agrees = match (ours[column].parse::<f64>(), cell.parse::<f64>()) {
                    (Ok(a), Ok(b)) if column == "p" && b < 1e-6 => {
                        a == b || (a.ln() / b.ln() - 1.0).abs() < 1e-4
                    }
                    (Ok(a), Ok(b)) => (a / b - 1.0).abs() < 1e-4,
                    _ => ours[column] == *cell,
                };
                assert!(agrees, "{name}: {column} of {ours:?} should be {cell}");
            }
        }
    }
}

#[test]
fn wilcoxons_row_says_how_many_pairs_tie() {
    let dataset = Dataset::unmeasured(&case("tied_pairs", &protocol(&[]))).unwrap();
    let findings = [Findings::new(&dataset, dataset.score(), None)];
    let all = rows(&tables::csv(&tables::tests(&dataset, &findings).unwrap()).unwrap());
    let row = all
        .iter()
        .find(|row| row["contrast"] == "fixed_age-entangled")
        .unwrap();
    assert_eq!((&*row["n"], &*row["zero_differences"]), ("20", "14"));
    let sentence = &analysis::conclusions(&dataset)[0].sentence;
    assert!(
        sentence.contains("14 of the 20 pairs tie, so the test rests on 6 people"),
        "{sentence}"
    );
}
