//! Whole commands, from the start of the process to its end.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::table::{Target, quantile, rounded, row, timed};

pub(crate) struct Bench {
    pub(crate) qtetris: PathBuf,
    /// With pandas, SciPy, statsmodels and matplotlib.
    pub(crate) python: PathBuf,
    /// For the simulated studies, which outlast a run.
    pub(crate) kept: PathBuf,
    /// An empty folder, in which the commands run.
    pub(crate) scratch: PathBuf,
}

#[derive(Clone, Copy)]
pub(crate) struct Cost {
    pub(crate) seconds: f64,
    /// The peak of resident memory.
    pub(crate) megabytes: f64,
}

impl Bench {
    pub(crate) fn qtetris(&self, arguments: &[&str]) -> Result<Cost> {
        self.run(&self.qtetris, arguments)
    }

    fn run(&self, program: &Path, arguments: &[impl AsRef<OsStr>]) -> Result<Cost> {
        let mut command = Command::new("time");
        command
            .arg("--format=%M")
            .arg(program)
            .args(arguments)
            .current_dir(&self.scratch);
        let (seconds, output) = timed(|| command.env("QTETRIS_HOME", "home").output());
        let output = output.context("GNU time is needed")?;
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{command:?} failed: {errors}");
        let kibibytes: f64 = errors.lines().last().unwrap_or_default().parse()?;
        Ok(Cost {
            seconds,
            megabytes: kibibytes * 1024.0 / 1e6,
        })
    }

    /// The median seconds of five runs, each of which writes the folder `out` anew.
    fn median(&self, run: impl Fn() -> Result<Cost>) -> Result<f64> {
        let once = |_| {
            let seconds = run()?.seconds;
            fs::remove_dir_all(self.scratch.join("out"))?;
            Ok(seconds)
        };
        Ok(quantile(
            &(0..5).map(once).collect::<Result<Vec<_>>>()?,
            0.5,
        ))
    }
}

pub(crate) fn demo(bench: &Bench) -> Result<()> {
    let seconds = bench.median(|| bench.qtetris(&["demo", "out", "--no-window"]))?;
    row("`demo`, 20 people", Target::Under(3.0, " s"), seconds, "")
}

pub(crate) fn small_report(bench: &Bench) -> Result<()> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    fs::copy(
        here.join("../data/import/tests/samples/clean.csv"),
        bench.scratch.join("clean.csv"),
    )?;
    bench.qtetris(&["new", "clean.sqlite", "--template", "thesis"])?;
    bench.qtetris(&["import", "clean.sqlite", "clean.csv"])?;
    let ours = bench.median(|| bench.qtetris(&["report", "clean.sqlite", "--out", "out"]))?;
    let script = [
        here.join("pandas/report.py"),
        "clean.csv".into(),
        "out".into(),
    ];
    let theirs = bench.median(|| bench.run(&bench.python, &script))?;
    let detail = format!("{} s against {} s", rounded(ours), rounded(theirs));
    row(
        "`report` on `clean.csv`, against the Python script",
        Target::AtLeast(12.0, "x"),
        theirs / ours,
        &detail,
    )
}
