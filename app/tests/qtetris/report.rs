//! From a spreadsheet to a report, as an analyst goes.

use std::fs;

use crate::cli::Folder;

#[test]
fn imported_scores_draw_the_classical_box_of_the_thesis() {
    let folder = Folder::new();
    folder.write(
        "clean.csv",
        include_str!("../../../data/import/tests/samples/clean.csv"),
    );
    folder.done("new study.sqlite --template thesis");
    folder.done("import study.sqlite clean.csv");
    folder.refuses(
        "report study.sqlite --out out --by height",
        1,
        "game_frequency",
    );
    folder.done("report study.sqlite --out out --by game_frequency");
    let read = |name: &str| fs::read_to_string(folder.0.path().join("out").join(name)).unwrap();

    let svg = read("figures/score-conditions.svg");
    let number = |tag: &str, name: &str| -> f64 {
        tag.split_once(&format!(" {name}=\""))
            .unwrap()
            .1
            .split('"')
            .next()
            .unwrap()
            .parse()
            .unwrap()
    };
    let tags = |name: &'static str| svg.lines().filter(move |line| line.starts_with(name));
    let paths = |style: &'static str| tags("<path").filter(move |line| line.contains(style));
    // Of the start of each line or disc.
    let heights = |path: &str| -> Vec<f64> {
        let height = |part: &str| part.split([',', ' ', 'h']).nth(1).unwrap().parse().unwrap();
        path.split('M').skip(1).map(height).collect()
    };
    // The first two lines of the grid are at 0 and 1000.
    let grid = heights(paths("#E4E6EC").next().unwrap());
    let score = |y: f64| (10.0 * (grid[0] - y) / (grid[0] - grid[1])).round() * 100.0;
    let rectangle = tags("<rect").nth(1).unwrap();
    let q3 = number(rectangle, "y");
    let q1 = number(rectangle, "y") + number(rectangle, "height");
    let median = heights(paths("stroke-width=\"24\"").next().unwrap())[0];
    let highest = paths("round").flat_map(heights).fold(f64::MAX, f64::min);
    assert_eq!(
        [q1, median, q3, highest].map(score),
        [1200.0, 1600.0, 2600.0, 5300.0]
    );
    let topmost = paths("round").rfind(|discs| heights(discs).contains(&highest));
    assert!(
        topmost.unwrap().contains("#FFFFFF"),
        "an outlier is an open point"
    );

    let page = read("report.html");
    assert!(page.contains("The scores of 20 were imported"));
    assert!(
        page.contains("Enjoyment by gaming frequency")
            && page.contains("Score by quantum familiarity")
    );
}

#[test]
fn the_demo_leaves_an_edited_report_alone_and_writes_another() {
    let folder = Folder::new();
    folder.done("new study.sqlite --template thesis");
    folder.write("one.csv", "participant,score_classical\nA,100\n");
    folder.done("import study.sqlite one.csv");
    fs::create_dir(folder.0.path().join("report")).unwrap();
    folder.write("report/report.html", "mine");
    let (out, warning) = folder.run("demo . --no-window", 0);
    assert!(
        out.contains("report-2") && warning.contains("left as it is"),
        "{out}{warning}"
    );
    assert_eq!(
        fs::read_to_string(folder.0.path().join("report/report.html")).unwrap(),
        "mine"
    );
    assert!(folder.0.path().join("report-2/report.html").is_file());
}
