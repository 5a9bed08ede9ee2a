//! What the program and its reports take on a disk.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::Result;
use study::protocol::Template;

use crate::commands::Bench;
use crate::table::{Target, row};

const PAGES: usize = 2;
const QUESTIONS_ON_PAGE: usize = 50;

pub(crate) fn measure(bench: &Bench) -> Result<()> {
    let program = megabytes(&bench.qtetris)?;
    row("The program", Target::Under(50.0, " MB"), program, "")?;
    for (when, asked) in [("end", "once"), ("after_game", "after each of four games")] {
        row(
            &format!("A report of 100 questions, asked {asked}"),
            Target::Under(15.0, " MB"),
            report(bench, when)?,
            "",
        )?;
    }
    Ok(())
}

/// The megabytes of a report on 20 people, under the `thesis` protocol with the questions added at `when`.
fn report(bench: &Bench, when: &str) -> Result<f64> {
    let mut protocol = Template::Thesis.text();
    for page in 0..PAGES {
        writeln!(protocol, "[[questionnaire]]\ntitle = 'Page {page}'")?;
        writeln!(protocol, "when = '{when}'")?;
        for number in (page * QUESTIONS_ON_PAGE..).take(QUESTIONS_ON_PAGE) {
            writeln!(protocol, "[[questionnaire.question]]\nid = 'q{number}'")?;
            writeln!(protocol, "text = 'Is {number} true?'\nkind = 'scale'")?;
        }
    }
    fs::write(bench.scratch.join("questions.toml"), protocol)?;
    let study = &format!("{when}.sqlite");
    bench.qtetris(&["new", study, "--protocol", "questions.toml"])?;
    bench.qtetris(&["simulate", study, "--participants", "20", "--seed", "1"])?;
    bench.qtetris(&["report", study, "--out", when])?;
    megabytes(&bench.scratch.join(when))
}

/// Of a file, or of all the files in a folder.
fn megabytes(path: &Path) -> Result<f64> {
    if path.is_dir() {
        path.read_dir()?.map(|it| megabytes(&it?.path())).sum()
    } else {
        Ok(path.metadata()?.len() as f64 / 1e6)
    }
}
