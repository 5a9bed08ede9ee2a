use analysis::{Dataset, Findings, tables};

use crate::studies::{add, case, case_folder, empty, protocol};

#[test]
fn descriptives_equal_those_of_r_to_twelve_digits() {
    for name in ["thesis_like", "missing", "large", "degenerate"] {
        let dataset = Dataset::new(&case(name, &protocol(&[]))).unwrap();
        let table = tables::descriptives(&dataset, dataset.grouping(None).unwrap()).unwrap();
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
    for name in ["thesis_like", "missing", "large", "degenerate"] {
        let dataset = Dataset::new(&case(name, &protocol(&[]))).unwrap();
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

type Row = std::collections::BTreeMap<String, String>;

fn rows(csv: &[u8]) -> Vec<Row> {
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
    let csv = tables::csv(&tables::values(&Dataset::new(&study).unwrap(), None).unwrap()).unwrap();
    assert_eq!(
        String::from_utf8(csv).unwrap().lines().nth(1),
        Some("'-1-A1,score,classical,,100,1,false")
    );
}
