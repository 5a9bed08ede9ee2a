use analysis::Dataset;
use reports::{Figure, Options, Report, Section};
use resvg::usvg::{Node, Tree};
use study::Study;

use crate::studies::{add, case, empty, protocol};

fn figures(study: &Study) -> Vec<Figure> {
    let dataset = Dataset::unmeasured(study).unwrap();
    let ways = |outcome| {
        [None, dataset.grouping(None).unwrap()].map(|by| Section::of_outcome(&dataset, outcome, by))
    };
    dataset
        .reported()
        .flat_map(ways)
        .flat_map(|section| section.unwrap().figures)
        .collect()
}

fn boxes(figure: &Figure) -> usize {
    figure.svg.matches("<rect").count() - 1
}

#[test]
fn a_png_has_the_flat_colours_exactly_and_the_edges_nearly() {
    let figure = figures(&case("thesis_like", &protocol(&[]))).remove(0);
    let file = std::io::Cursor::new(figure.png().unwrap());
    let mut decoder = png::Decoder::new(file);
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut stored = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut stored).unwrap().width;
    let drawn = figure.picture(width).unwrap().rgba;
    assert_eq!(stored.len(), drawn.len());

    let gaps = drawn.iter().zip(&stored).map(|(a, b)| a.abs_diff(*b));
    assert!(gaps.max() <= Some(20));
    let (drawn, _) = drawn.as_chunks::<4>();
    let pairs: Vec<_> = drawn.iter().zip(stored.as_chunks::<4>().0).collect();
    let runs = pairs.chunk_by(|a, b| a.0 == b.0);
    let flat: Vec<_> = runs.filter(|run| run.len() >= 24).flatten().collect();
    assert!(flat.len() > pairs.len() * 3 / 4);
    assert!(flat.iter().all(|(drawn, stored)| drawn == stored));
}

#[test]
fn the_classical_box_is_that_of_the_thesis() {
    let figure = figures(&case("thesis_like", &protocol(&[]))).remove(0);
    assert!(
        figure.regions[0]
            .text
            .starts_with("n = 20\nMedian 1600\nQuartiles 1200 to 2600\nRange 1100 to 5300")
    );
    let rectangle = figure
        .svg
        .lines()
        .filter(|line| line.starts_with("<rect"))
        .nth(1)
        .unwrap();
    let attributes: Vec<f64> = rectangle
        .split('"')
        .filter_map(|part| part.parse().ok())
        .collect();
    let y = |score| {
        figure
            .points
            .iter()
            .find(|point| point.text.ends_with(score))
            .unwrap()
            .y
    };
    let score_at = |fine: f64| 5300.0 * (y(": 0") - fine / 10.0) / (y(": 0") - y(": 5300"));
    assert!((score_at(attributes[1]) - 2600.0).abs() < 3.0);
    assert!((score_at(attributes[1] + attributes[3]) - 1200.0).abs() < 3.0);
}

#[test]
fn every_person_has_a_point_of_their_own_that_leads_to_their_game() {
    let study = case("thesis_like", &protocol(&[]));
    let mut figures = figures(&study);
    figures.retain(|figure| !figure.points.is_empty());
    assert_eq!(
        figures
            .iter()
            .map(|figure| figure.points.len())
            .collect::<Vec<_>>(),
        [80, 80, 60, 60, 60, 60]
    );
    for (figure, point) in figures
        .iter()
        .flat_map(|figure| figure.points.iter().map(move |point| (figure, point)))
    {
        assert_eq!(figure.points_at(point.x + 1.0, point.y), [point]);
        assert_eq!(
            figure
                .points
                .iter()
                .filter(|other| (other.x - point.x).hypot(other.y - point.y) < 4.4)
                .count(),
            1
        );
        let game = study
            .session(point.session)
            .unwrap()
            .games
            .iter()
            .find(|game| Some(game.id) == point.game)
            .unwrap();
        let name = &study.protocol().condition(&game.condition).unwrap().name;
        assert!(
            figure
                .region_at(point.x, point.y)
                .unwrap()
                .name
                .starts_with(name)
        );
    }
}

#[test]
fn levels_keep_their_order_and_small_groups_have_no_box() {
    let figure = figures(&case("thesis_like", &protocol(&[]))).remove(1);
    let levels = ["Not", "Slightly", "Moderately", "Very", "Extremely"];
    for (region, level) in figure.regions.iter().zip(levels) {
        assert!(region.name.starts_with(&format!("Classical: {level}")));
    }
    assert_eq!(
        (
            figure.svg.matches(">n = 0<").count(),
            figure.svg.matches(">n = 2<").count()
        ),
        (4, 4)
    );
    assert_eq!((figure.regions.len(), boxes(&figure)), (20, 12));
}

#[test]
fn a_line_joins_each_persons_values_and_breaks_at_a_gap() {
    let mut study = empty(&protocol(&[]));
    add(
        &mut study,
        "A",
        &[
            ("classical", 900),
            ("minimal_age", 500),
            ("fixed_age", 300),
            ("entangled", 0),
        ],
    );
    add(
        &mut study,
        "B",
        &[("classical", 800), ("fixed_age", 200), ("entangled", 100)],
    );
    let svg = figures(&study).remove(0).svg;
    let lines = svg.lines().filter(|line| line.starts_with("<polyline"));
    assert!(svg.contains("stroke-opacity=\"0.35\">\n<polyline"));
    assert_eq!(
        lines
            .map(|line| line.matches(',').count())
            .collect::<Vec<_>>(),
        [4, 2]
    );
}

#[test]
fn a_crowd_too_large_to_spread_is_a_raincloud() {
    let mut study = empty(&protocol(&[]));
    for person in 0..150 {
        add(
            &mut study,
            &format!("P{person}"),
            &[("entangled", if person < 90 { 0 } else { 100 })],
        );
    }
    let figure = figures(&study).remove(0);
    assert_eq!(
        (
            figure.svg.matches("<polygon").count(),
            boxes(&figure),
            figure.points.len()
        ),
        (1, 1, 150)
    );
    assert!(!figure.svg.contains('×') && figure.caption.contains("density"));
}

#[test]
fn long_labels_stay_inside_the_figure_and_apart() {
    let long = "Ganz und gar nicht mit Quantenfehlerkorrekturverfahren vertraut, ούτε καθόλου εξοικειωμένος";
    let labels = [
        "Not familiar at all",
        "Minimal age",
        "Much easier",
        "Perceived difficulty",
        "Quantum familiarity",
    ];
    let mut changes = labels.map(|label| (label, long)).to_vec();
    let unbroken = "W".repeat(300);
    changes.push(("Slightly familiar", &unbroken));
    let mut options = resvg::usvg::Options::default();
    for font in [notosans::REGULAR_TTF, notosans::BOLD_TTF] {
        options.fontdb_mut().load_font_data(font.to_vec());
    }
    for figure in figures(&case("thesis_like", &protocol(&changes))).split_off(7) {
        let tree = Tree::from_str(&figure.svg, &options).unwrap();
        let texts = inked_texts(tree.root());
        assert_eq!(texts.len(), figure.svg.matches("<text").count());
        for (index, text) in texts.iter().enumerate() {
            assert!(
                text.left() >= 0.0 && text.right() <= tree.size().width(),
                "{}: {text:?}",
                figure.id
            );
            assert!(
                text.top() >= 0.0 && text.bottom() <= tree.size().height(),
                "{}: {text:?}",
                figure.id
            );
            assert!(
                texts[..index]
                    .iter()
                    .all(|other| other.intersect(text).is_none()),
                "{}: {text:?}",
                figure.id
            );
        }
    }
}

fn inked_texts(group: &resvg::usvg::Group) -> Vec<resvg::usvg::Rect> {
    let inside = |node: &Node| match node {
        Node::Group(group) => inked_texts(group),
        Node::Text(text) => vec![text.abs_stroke_bounding_box()],
        _ => Vec::new(),
    };
    group.children().iter().flat_map(inside).collect()
}

#[test]
fn any_protocol_gets_figures_that_hold_their_points() {
    let mut text =
        "format = 1\ntitle = 'Twelve'\ntarget_participants = 1\nprimary_outcomes = ['rounds']\n\
                    debrief = { title = 'Bye', text = 'Bye' }\n"
            .to_owned();
    for id in 'a'..='l' {
        text += &format!(
            "[[condition]]\nid = '{id}'\nname = 'Condition {id}'\nversion = 'classical'\nbriefing = 'Go'\n"
        );
    }
    let questions = [
        ("a", "mood", "kind = 'scale'\nmax = 3"),
        ("b", "mood", "kind = 'scale'\nmax = 9"),
    ];
    for (condition, id, kind) in
        questions
            .into_iter()
            .chain([("a", "drift", "kind = 'number'\nmin = -1\nmax = 1")])
    {
        text += &format!(
            "[[questionnaire]]\ntitle = 'Q'\nwhen = 'after_game'\nconditions = ['{condition}']\n"
        );
        text += &format!("[[questionnaire.question]]\nid = '{id}'\ntext = 'How?'\n{kind}\n");
    }
    let mut study = empty(&study::Protocol::parse(&text).unwrap());
    let answers = [("mood_a", 2.0), ("mood_b", 9.0), ("drift_a", -0.004)];
    add(&mut study, "A", &[("a", 0), ("l", u32::MAX)]).answers = answers
        .map(|(id, number)| (id.to_owned(), study::protocol::Answer::Number(number)))
        .into();
    for (by, count) in [(None, 5), (Some("mood_b".to_owned()), 9)] {
        let report = Report::new(
            &crate::without_recordings(&study),
            &Options {
                by,
                ..Options::default()
            },
        )
        .unwrap();
        assert_eq!(report.figures().count(), count);
        for figure in report.figures() {
            assert!(
                figure
                    .points
                    .iter()
                    .all(|point| figure.region_at(point.x, point.y).is_some()),
                "{}",
                figure.id
            );
        }
    }
}
