//! A report as the files of a folder: the page, and each figure and table on its own.

use std::path::{Path, PathBuf};

use analysis::{Dataset, Folder, Grouping, MeasuredStudy, Results, tables};
use study::Progress;

use crate::{Options, Report, Result, html, watched};

/// Where a report is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    pub html: PathBuf,
    /// Every file, the page included.
    pub files: Vec<PathBuf>,
}

/// Writes the report into the folder `out`, whole or not at all.
pub fn write(study: &MeasuredStudy, out: &Path, options: &Options) -> Result<Written> {
    ReportFiles::new(study, options)?.write(out)
}

/// Names and contents.
type Files = Vec<(String, Vec<u8>)>;

/// A report's files, before they are in a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReportFiles(Files);

impl ReportFiles {
    const PAGE: &str = "report.html";

    pub fn new(measured: &MeasuredStudy, options: &Options) -> Result<Self> {
        let MeasuredStudy { study, summaries } = measured;
        let dataset = Dataset::filtered(study, summaries, &options.filters)?;
        let grouping = dataset.grouping(options.by.as_deref())?;
        let results = Results::new(&dataset, grouping);
        let report = Report::of(study, &dataset, &results, options)?;
        let (texts, figures) = rayon::join(
            || page_and_tables(&report, &dataset, &results, grouping),
            || figures(&report, &options.progress),
        );
        let mut files = texts?;
        files.extend(figures?);
        Ok(Self(files))
    }

    /// Whole or not at all.
    pub fn write(&self, out: &Path) -> Result<Written> {
        let mut folder = Folder::begin(out, "report")?;
        self.0
            .iter()
            .try_for_each(|(name, bytes)| folder.write(name, bytes))?;
        Ok(Written {
            html: out.join(Self::PAGE),
            files: folder.commit()?,
        })
    }
}

fn page_and_tables(
    report: &Report,
    dataset: &Dataset,
    results: &Results,
    grouping: Option<&Grouping>,
) -> Result<Files> {
    let mut files = vec![(
        ReportFiles::PAGE.to_owned(),
        html::page(report)?.into_bytes(),
    )];
    if let Some(filter) = &dataset.filtered {
        files.push((
            "tables/filter.txt".to_owned(),
            format!("{filter}\n").into_bytes(),
        ));
    }
    let findings = &results.findings;
    let values = tables::Values::new(dataset, grouping)?;
    let model = grouping.and_then(|grouping| results.model(grouping)?.as_ref().ok());
    let mut frames = vec![
        (
            "conclusions",
            tables::conclusions(dataset, &results.conclusions)?,
        ),
        ("descriptives", values.descriptives()?),
        ("values", values.table()?),
        ("models", tables::models(dataset, model)?),
        ("learning", tables::learning(dataset, results)?),
        ("reliability", tables::reliability(dataset, results)?),
        ("tests", tables::tests(dataset, findings)?),
        ("further_tests", tables::further_tests(dataset, findings)?),
        ("medians", tables::medians(dataset, findings)?),
    ];
    if dataset.arms.is_some() {
        frames.push(("arms", tables::arms(dataset, &results.arms)?));
        frames.push(("assigned", tables::assigned(dataset)?));
    }
    if !results.scales.is_empty() {
        frames.push(("scales", tables::scales(dataset, &results.scales)?));
    }
    for (name, table) in frames {
        files.push((format!("tables/{name}.csv"), tables::csv(&table)?));
    }
    for (table, number) in report.tables().zip(1..) {
        let name = format!("table-{number:02}");
        files.push((
            format!("tables/{name}.tex"),
            table.latex(&name).into_bytes(),
        ));
    }
    Ok(files)
}

fn figures(report: &Report, progress: &Progress) -> Result<Files> {
    let figures: Vec<_> = report.figures().collect();
    let pngs = watched(&figures, progress, |figure| figure.png())?;
    let mut files = Vec::new();
    for (figure, png) in figures.iter().zip(pngs) {
        let svg = figure.svg.clone().into_bytes();
        files.push((format!("figures/{}.svg", figure.id), svg));
        files.push((format!("figures/{}.png", figure.id), png));
    }
    Ok(files)
}
