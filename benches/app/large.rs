//! A study of 2,000 simulated people, and one of 200 to compare it with.

use std::fs;
use std::path::Path;

use anyhow::Result;
use egui::{Event, Modifiers, MouseWheelSource, MouseWheelUnit, TouchPhase, pos2, vec2};
use qtetris::window::Launch;

use crate::commands::{Bench, Cost};
use crate::table::{Target, quantile, rounded, row, timed};
use crate::window::Window;

const STUDY: &str = "study.sqlite";

/// What is timed, its target in seconds, and the command's arguments.
const COMMANDS: [(&str, f64, &[&str]); 5] = [
    ("`verify`", 5.0, &["verify", STUDY]),
    (
        "`report`, measures not yet cached",
        20.0,
        &["report", STUDY, "--out", "out"],
    ),
    (
        "`report`, measures cached",
        3.0,
        &["report", STUDY, "--out", "out"],
    ),
    (
        "`export`, measures cached",
        10.0,
        &["export", STUDY, "--out", "out"],
    ),
    (
        "`export`, measures not yet cached",
        10.0,
        &["export", STUDY, "--out", "out"],
    ),
];

pub(crate) fn measure(bench: &Bench) -> Result<()> {
    let small = costs(bench, 200)?;
    let large = costs(bench, 2000)?;
    for ((name, target, _), cost) in COMMANDS.into_iter().zip(&large) {
        row(
            &format!("2,000 people: {name}"),
            Target::Under(target, " s"),
            cost.seconds,
            &format!("{:.0} MB", cost.megabytes),
        )?;
    }
    let memory = large.iter().map(|cost| cost.megabytes).fold(0.0, f64::max);
    row(
        "2,000 people: the most memory of those",
        Target::Under(1000.0, " MB"),
        memory,
        "",
    )?;
    let ratios: Vec<_> = large
        .iter()
        .zip(small)
        .map(|(large, small)| large.seconds / small.seconds)
        .collect();
    let detail = format!(
        "in the order above: {}",
        ratios
            .iter()
            .map(|&it| rounded(it))
            .collect::<Vec<_>>()
            .join(", ")
    );
    row(
        "2,000 people against 200: the worst of those",
        Target::Under(12.0, "x"),
        quantile(&ratios, 1.0),
        &detail,
    )?;
    browse(&bench.scratch)
}

fn costs(bench: &Bench, people: usize) -> Result<Vec<Cost>> {
    let kept = bench.kept.join(format!("{people}.sqlite"));
    let study = bench.scratch.join(STUDY);
    if !kept.exists() {
        fs::remove_file(&study).ok();
        bench.qtetris(&["new", STUDY, "--template", "thesis"])?;
        bench.qtetris(&[
            "simulate",
            STUDY,
            "--participants",
            &people.to_string(),
            "--seed",
            "1",
        ])?;
        fs::rename(&study, &kept)?;
    }
    let cost = |(name, _, arguments): (&str, f64, &[&str])| {
        // The kept study has nothing cached.
        if !name.ends_with("measures cached") {
            fs::copy(&kept, &study)?;
            fs::File::open(&study)?.sync_all()?;
        }
        let cost = bench.qtetris(arguments);
        fs::remove_dir_all(bench.scratch.join("out")).ok();
        cost
    };
    COMMANDS.into_iter().map(cost).collect()
}

/// Opens the study in the app, and scrolls through its lists.
fn browse(scratch: &Path) -> Result<()> {
    let (seconds, window) = timed(|| {
        let mut window = Window::open(scratch, Launch::Study(scratch.join(STUDY)));
        window.wait_for("Order balance").map(|_| window)
    });
    let mut window = window?;
    let mut times = Vec::new();
    row(
        "2,000 people: opening the study in the app",
        Target::Under(1.0, " s"),
        seconds,
        "",
    )?;
    for tab in ["Overview", "Participants", "Log"] {
        window.click(tab)?;
        let unit = MouseWheelUnit::Point;
        let phase = TouchPhase::Move;
        let modifiers = Modifiers::NONE;
        let scroll = Event::MouseWheel {
            unit,
            delta: vec2(0.0, -120.0),
            phase,
            source: MouseWheelSource::Trackpad,
            modifiers,
        };
        times.extend((0..600).map(|_| {
            window.frame(vec![
                Event::PointerMoved(pos2(900.0, 600.0)),
                scroll.clone(),
            ])
        }));
    }
    let detail = format!("median {} ms", rounded(quantile(&times, 0.5)));
    row(
        "2,000 people: a frame of scrolling, 99th percentile",
        Target::Under(16.7, " ms"),
        quantile(&times, 0.99),
        &detail,
    )
}
