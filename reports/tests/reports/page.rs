use std::fs;

use analysis::Dataset;
use reports::{Options, Report};
use study::Origin;

use crate::studies::{add, case, empty, protocol};

#[test]
fn the_same_data_gives_the_same_bytes() {
    let home = tempfile::tempdir().unwrap();
    let write = |name| {
        let mut study = empty(&protocol(&[]));
        add(&mut study, "A", &[("classical", 100)]);
        let written = reports::write(
            &crate::without_recordings(&study),
            &home.path().join(name),
            &Options::default(),
        )
        .unwrap();
        written
            .files
            .iter()
            .map(|file| fs::read(file).unwrap())
            .collect::<Vec<_>>()
    };
    let files = write("first");
    assert!(files == write("second"));
    let png = png::Decoder::new(std::io::Cursor::new(
        files
            .iter()
            .find(|file| file.starts_with(b"\x89PNG"))
            .unwrap(),
    ))
    .read_info()
    .unwrap();
    assert_eq!(
        (png.info().width, png.info().pixel_dims.unwrap().xppu),
        (2250, 11_811)
    );
}

#[test]
fn text_stays_text() {
    let markup = r#"<i>&amp;\"\u0007{{ 1 }}"#;
    let title = protocol(&[]).title;
    let mut study = empty(&protocol(&[
        (&title, markup),
        ("Minimal age", markup),
        ("Quantum familiarity", markup),
    ]));
    add(&mut study, "A", &[("minimal_age", 100)]);
    add(&mut study, "B", &[]).excluded = Some("<i>&amp;".to_owned());
    let out = tempfile::tempdir().unwrap();
    let page = fs::read_to_string(
        reports::write(
            &crate::without_recordings(&study),
            out.path(),
            &Options::default(),
        )
        .unwrap()
        .html,
    )
    .unwrap();
    assert!(!page.contains("<i>&") && page.contains("<h1>&lt;i&gt;&amp;amp;&quot;"));
    assert!(
        page.contains("Excluded: &lt;i&gt;&amp;amp;")
            && page.contains("{{ 1 }}")
            && !page.contains('\u{7}')
    );
    assert!(!page.contains("src=") && !page.contains("<link") && !page.contains("NaN"));
}

#[test]
fn text_stays_text_in_latex() {
    let mut study = empty(&protocol(&[]));
    let answer =
        study::protocol::Answer::Text("[1] \\input{x} 5% & $_#^~ --\n\nend Ωμή μία ≥ș".to_owned());
    add(&mut study, "A", &[]).answers = [("feedback".to_owned(), answer)].into();
    let report = Report::new(&crate::without_recordings(&study), &Options::default()).unwrap();
    let latex = report
        .tables()
        .find(|table| table.title.ends_with("feedback"))
        .unwrap()
        .latex("words");
    let row = r"{[}1{]} \textbackslash{}input\{x\} 5\% \& \$\_\#\textasciicircum{}\textasciitilde{} -{}-  end \nonlatin{Ωμή μία} $\geq$\textcommabelow{s} & A \\";
    assert!(latex.lines().any(|line| line == row), "{latex}");
}

#[test]
fn simulated_data_is_labelled_on_every_figure_and_table_and_real_data_never() {
    for (origin, labelled) in [(Origin::Simulated, true), (Origin::Played, false)] {
        let mut study = case("degenerate", &protocol(&[]));
        study
            .sessions
            .iter_mut()
            .for_each(|session| session.origin = origin);
        study.sessions[0].excluded = Some("late".to_owned());
        let dataset = Dataset::unmeasured(&study).unwrap();
        let report = Report::new(&crate::without_recordings(&study), &Options::default()).unwrap();
        let titles = report.tables().map(|table| table.title.clone());
        let values = analysis::tables::Values::new(&dataset, None).unwrap();
        let tables = [values.descriptives().unwrap(), values.table().unwrap()];
        let tables =
            tables.map(|table| String::from_utf8(analysis::tables::csv(&table).unwrap()).unwrap());
        let all: Vec<_> = report
            .figures()
            .map(|figure| figure.svg.clone())
            .chain(titles)
            .chain(tables)
            .collect();
        assert!(report.figures().count() >= 6 && report.tables().count() >= 7);
        assert!(
            all.iter()
                .all(|text| text.to_lowercase().contains("simulated") == labelled)
        );
    }
}

#[test]
fn a_study_without_a_finished_session_writes_nothing() {
    let home = tempfile::tempdir().unwrap();
    let error = reports::write(
        &crate::without_recordings(&empty(&protocol(&[]))),
        &home.path().join("out"),
        &Options::default(),
    )
    .unwrap_err();
    assert!(error.to_string().contains("no finished session"));
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
}

#[test]
fn the_page_opens_with_the_answer_and_has_each_figure_and_table_once() {
    let study = case("thesis_like", &protocol(&[]));
    let out = tempfile::tempdir().unwrap();
    let page = fs::read_to_string(
        reports::write(
            &crate::without_recordings(&study),
            out.path(),
            &Options::default(),
        )
        .unwrap()
        .html,
    )
    .unwrap();
    let (first, rest) = page.split_once("</header>").unwrap();
    assert!(
        first.contains("<strong>Yes</strong>")
            && first.contains("<b>Figure 1.</b> Score by condition")
    );
    let mut conclusions =
        csv::Reader::from_path(out.path().join("tables/conclusions.csv")).unwrap();
    let plain = first
        .replace("<i>", "")
        .replace("</i>", "")
        .replace("&lt;", "<")
        .replace("&gt;", ">");
    assert_eq!(
        conclusions
            .records()
            .filter(|row| plain.contains(&row.as_ref().unwrap()[4]))
            .count(),
        9
    );
    let report = Report::new(&crate::without_recordings(&study), &Options::default()).unwrap();
    let figures = report
        .figures()
        .zip(1..)
        .map(|(it, number)| format!("<b>Figure {number}.</b> {}", it.title));
    let tables = report
        .tables()
        .zip(1..)
        .map(|(it, number)| format!("<b>Table {number}.</b> {}", it.title));
    figures
        .chain(tables)
        .for_each(|caption| assert_eq!(page.matches(&caption).count(), 1, "{caption}"));
    for fold in rest.split("<details>").skip(1) {
        let (label, inside) = fold.split_once("</summary></details>").unwrap();
        // What is folded is the rest of its section.
        let inside = inside.split("<h").next().unwrap();
        let last = inside
            .rsplit_once(".</b>")
            .unwrap()
            .0
            .rsplit(' ')
            .next()
            .unwrap();
        assert!(label.ends_with(&format!(" {last}</span>")), "{label}");
    }
    assert!(rest.contains("<summary><span>Tables 4 and 5</span></summary>"));
}
