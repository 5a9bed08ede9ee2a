//! Seeking in a game of one hour.

use anyhow::{Context, Result, ensure};
use bots::tetris::{Evaluator, Hands, Reach, RouteStep, Situation, Weights};
use games::tetris::{Handling, Input, Key, Rules, Setup, Tetris, Version};
use games::{Game, Random, Seed, Tick};
use recorder::{Recorder, Timeline};

use crate::table::{Target, quantile, rounded, row, timed};

const HOUR: Tick = Tick(3600 * Tick::PER_SECOND);

pub(crate) fn measure() -> Result<()> {
    let timeline = Timeline::new(an_hour_of_play()?.recording());
    let mut random = Random::new(Seed(1), 0);
    let seek = |_| {
        let tick = Tick(random.below(HOUR.0 as usize) as u32);
        timed(|| timeline.at(tick).view()).0 * 1000.0
    };
    let times: Vec<_> = (0..50_000).map(seek).collect();
    let detail = format!("median {} ms", rounded(quantile(&times, 0.5)));
    row(
        "Seeking in a one-hour game, 99.9th percentile",
        Target::Under(0.2, " ms"),
        quantile(&times, 0.999),
        &detail,
    )
}

/// About a piece a second, each where `bcts` would put it. Gravity is so slow that it is never in
/// the way.
fn an_hour_of_play() -> Result<Recorder<Tetris>> {
    let rules =
        Rules::preset(Version::Classical, Handling::Standard).with(|options| options.speed = 1)?;
    let mut recorder = Recorder::<Tetris>::new(Setup::new(rules), Seed(1));
    let mut evaluator = Evaluator::new(Weights::BCTS);
    while recorder.tick() < HOUR {
        let view = recorder.view();
        ensure!(
            recorder.end().is_none(),
            "the bot topped out in round {}",
            view.outcome.rounds
        );
        let Some(situation) = Situation::of(&view) else {
            // Rows are still clearing.
            recorder.advance_to(recorder.tick().plus(1), 0);
            continue;
        };
        let reach = Reach::search(&situation, Hands::BOT);
        let valued = reach
            .landings(&situation)
            .map(|at| (evaluator.value(&situation, at.placements()), at));
        let (_, best) = valued
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .context("no place can be reached")?;
        let route = reach
            .route_to(best.placements())
            .context("no way leads to a place that can be reached")?;
        for step in route.into_iter().chain([RouteStep::Tap(Key::HardDrop)]) {
            take(&mut recorder, step)?;
        }
        recorder.advance_to(recorder.tick().plus(Tick::PER_SECOND), 0);
    }
    Ok(recorder)
}

fn take(recorder: &mut Recorder<Tetris>, step: RouteStep) -> Result<()> {
    let (key, goal) = match step {
        RouteStep::Tap(key) | RouteStep::Hold(key) => (key, None),
        RouteStep::WaitFor(goal) => (Key::SoftDrop, Some(goal)),
    };
    recorder.input(Input::press(key), 0)?;
    while goal
        .zip(recorder.view().falling)
        .is_some_and(|(goal, (now, _))| now.placements()[0].y < goal.placements()[0].y)
        && recorder.end().is_none()
    {
        recorder.advance_to(recorder.tick().plus(1), 0);
    }
    Ok(recorder.input(Input::release(key), 0)?)
}
