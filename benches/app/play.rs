//! Frames of a session's games, while the study's file is slow to take a commit.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use egui::{Event, Key, Modifiers};
use games::{Random, Seed};
use qtetris::window::Launch;
use store::Store;
use study::Protocol;

use crate::table::{Target, quantile, rounded, row};
use crate::window::Window;

const FRAMES: usize = 10_000;

const PROTOCOL: &str = r#"
format = 1
title = "Frame times"
target_participants = 100
order = "fixed"
debrief = { title = "The end", text = "Thank you." }
condition = [
    { id = "fixed_age", name = "Fixed age", version = "fixed_age", briefing = "Play." },
    { id = "entangled", name = "Entangled", version = "entangled", briefing = "Play." },
]
"#;

pub(crate) fn measure(scratch: &Path) -> Result<()> {
    let study = scratch.join("frames.sqlite");
    Store::create(&study, &Protocol::parse(PROTOCOL)?)?;
    let mut times = Vec::new();
    let mut idle_frames = 0;
    let mut random = Random::new(Seed(1), 0);
    while times.len() < FRAMES {
        let participant = format!("P{}", times.len()).parse().ok();
        let mut window = Window::open(
            scratch,
            Launch::Session {
                study: study.clone(),
                participant,
            },
        );
        for _ in 0..2 {
            window.click("Continue")?;
            window.wait_for("Start")?;
            idle_frames += frames_while_idle(&mut window);
            window.click("Start")?;
            with_slow_disk(&study, || play(&mut window, &mut random, &mut times))??;
            // The card ignores what comes straight after the last piece.
            (0..120).for_each(|_| _ = window.frame(Vec::new()));
            window.click("Continue")?;
        }
        window.wait_for("The end")?;
    }
    let [median, longest] = [0.5, 1.0].map(|share| rounded(quantile(&times, share)));
    let detail = format!(
        "median {median} ms, longest {longest} ms, {} frames",
        times.len()
    );
    row(
        "A frame of play with a slow disk, 99.9th percentile",
        Target::Under(2.0, " ms"),
        quantile(&times, 0.999),
        &detail,
    )?;
    row(
        "Frames asked for by a waiting session screen",
        Target::Under(1.0, ""),
        idle_frames as f64,
        "",
    )
}

/// Once saving and fading have had time to end, how many of 60 frames ask for another.
fn frames_while_idle(window: &mut Window) -> usize {
    (0..150).for_each(|_| _ = window.frame(Vec::new()));
    sleep(Duration::from_millis(300));
    window.frame(Vec::new());
    let asks = |_: &_| {
        window.frame(Vec::new());
        window.wants_a_frame
    };
    (0..60).filter(asks).count()
}

/// Four taps a second, every eighth a hard drop, until the game is over.
fn play(window: &mut Window, random: &mut Random, times: &mut Vec<f64>) -> Result<()> {
    let mut frame = 0_usize;
    while window.find("Game over").is_none() {
        frame += 1;
        ensure!(frame < 100_000, "the game never ends");
        let side = [Key::ArrowLeft, Key::ArrowRight][frame / 120 % 2];
        let key = if frame.is_multiple_of(120) {
            Key::Space
        } else {
            [side, side, Key::ArrowUp][random.below(3)]
        };
        let edge = |pressed| Event::Key {
            key,
            physical_key: Some(key),
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        times.push(window.frame(if frame.is_multiple_of(15) {
            vec![edge(true), edge(false)]
        } else {
            Vec::new()
        }));
        sleep(Duration::from_millis(1));
    }
    Ok(())
}

/// Runs `work` while another connection locks the file for 400 ms in every 500, which the app's commits must wait out.
fn with_slow_disk<T>(study: &Path, work: impl FnOnce() -> T) -> Result<T> {
    let is_done = AtomicBool::new(false);
    let hog = || {
        let connection = rusqlite::Connection::open(study)?;
        while !is_done.load(Ordering::Relaxed) {
            for (sql, ms) in [("BEGIN EXCLUSIVE", 400), ("ROLLBACK", 100)] {
                connection.execute_batch(sql)?;
                sleep(Duration::from_millis(ms));
            }
        }
        anyhow::Ok(())
    };
    std::thread::scope(|scope| {
        let hog = scope.spawn(hog);
        let result = work();
        is_done.store(true, Ordering::Relaxed);
        hog.join()
            .map_err(|_| anyhow!("the slow disk panicked"))?
            .map(|()| result)
    })
}
