//! The files in `tests/samples`.

use std::fs;

use study::protocol::Template;

use super::{Values, sample, thesis};
use crate::lab::Lab;

fn clean(has_column: impl Fn(&str) -> bool) -> Values {
    let mut reader = csv::Reader::from_path(sample("clean.csv")).unwrap();
    let headings = reader.headers().unwrap().clone();
    let mut values = Values::new();
    for row in reader.records().map(Result::unwrap) {
        let cells = headings
            .iter()
            .zip(&row)
            .skip(1)
            .filter(|(column, cell)| has_column(column) && !cell.is_empty());
        values.extend(
            cells.map(|(column, cell)| ((row[0].to_owned(), column.to_owned()), cell.to_owned())),
        );
    }
    values
}

#[test]
fn every_sample_gives_the_same_people_in_both_templates() {
    type Columns = fn(&str) -> bool;
    let answers: Columns = |column| !column.starts_with("score_");
    let samples: [(&str, Columns, &[usize]); 11] = [
        ("clean.csv", |_| true, &[]),
        ("google_forms.csv", answers, &[]),
        ("qualtrics.csv", answers, &[4, 25]),
        ("microsoft_forms.xlsx", answers, &[]),
        ("microsoft_forms_rows_only.xlsx", answers, &[]),
        ("limesurvey.csv", answers, &[7]),
        ("redcap.csv", answers, &[13]),
        ("surveymonkey.csv", answers, &[]),
        ("excel_de_utf8.csv", |_| true, &[]),
        ("excel_de_1252.csv", |column| column != "feedback", &[]),
        (
            "scores_long.csv",
            |column| column.starts_with("score_"),
            &[],
        ),
    ];
    for template in [Template::Standard, Template::Thesis] {
        for (name, columns, skipped) in samples {
            let mut lab = Lab::new(&template.protocol().text);
            let map =
                fs::read_to_string(sample(name).with_extension("map.toml")).unwrap_or_default();
            let preview = lab.import(&[sample(name)], &map);
            assert_eq!(
                (&preview.problems[..], preview.tally.added),
                (&[][..], 20),
                "{name}"
            );
            assert_eq!(lab.values(), clean(columns), "{name}");
            let skips = preview
                .notes
                .iter()
                .filter(|note| note.text.starts_with("skipped"));
            assert_eq!(
                skips.filter_map(|note| note.place.row).collect::<Vec<_>>(),
                skipped,
                "{name}"
            );
        }
    }
}

#[test]
fn a_survey_and_scores_join_together_or_in_either_order() {
    let survey = sample("limesurvey.csv");
    let scores = sample("scores_long.csv");
    let map = fs::read_to_string(sample("limesurvey.map.toml")).unwrap();
    let both = [survey, scores];
    for steps in [
        vec![&both[..]],
        vec![&both[..1], &both[1..]],
        vec![&both[1..], &both[..1]],
    ] {
        let mut lab = thesis();
        steps
            .into_iter()
            .for_each(|files| assert_eq!(lab.import(files, &map).problems, []));
        assert_eq!(lab.values(), clean(|_| true));
    }
}

#[test]
fn each_bad_sample_is_refused_with_its_place_and_takes_the_good_file_with_it() {
    let bad = [
        (
            "duplicate_participant",
            "row 6, column `enjoyment_fixed_age`: participant 002 is given twice, with `4` here and `3` in row 3",
        ),
        (
            "rating_6",
            "row 4, column `difficulty_entangled`: `6` is outside 1..5",
        ),
        (
            "unknown_label",
            "row 3, column `How frequently do you spend time on video games?`: `Sometimes` is not on",
        ),
        (
            "score_not_a_number",
            "row 8, column `score`: `n/a?` is not a score",
        ),
        (
            "unknown_version",
            "row 7, column `version`: `Quantum` is none of",
        ),
        (
            "no_participant_code",
            "row 3, column `participant`: scores or answers without a participant code",
        ),
        (
            "ambiguous_columns",
            "row 1: `score_fixed_age` and `Score fixed age` are two columns for one value",
        ),
        (
            "truncated",
            "row 5, column `influence`: the file ends inside a quoted cell",
        ),
        ("not_a_table", "not_a_table.csv: this is a web page"),
    ];
    let mut lab = thesis();
    let before = lab.study();
    let good = lab.file("good.csv", "participant,score_classical\nX,100\n");
    for (name, message) in bad {
        let problems = lab
            .import(&[good.clone(), sample(&format!("bad/{name}.csv"))], "")
            .problems;
        assert!(
            problems.len() == 1 && problems[0].to_string().contains(message),
            "{problems:?}"
        );
        assert_eq!(lab.study(), before);
    }
}
