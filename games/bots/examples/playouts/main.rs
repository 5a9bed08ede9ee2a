//! Checks the review's chance and costs against play-outs, and prints the tables of
//! `docs/calibration.md`. With the argument `fit` it prints new weights for the scale, from other games.

mod fit;
mod trial;

use std::io::{self, Write};

use bots::Mean;
use bots::tetris::review::{Grade, horizon};
use games::Seed;
use games::tetris::Version;

use self::trial::Trial;

const GAMES: usize = 150;
const CHECKING: Seed = Seed(1);
const FITTING: Seed = Seed(2);
/// The upper ends of the bands of predicted chance.
const BANDS: [f64; 5] = [0.1, 0.35, 0.65, 0.9, 1.0];

fn main() -> io::Result<()> {
    let mut out = io::stdout().lock();
    if std::env::args().nth(1).is_some_and(|word| word == "fit") {
        for version in Version::ALL {
            let (weights, slope) = fit::scale(&trial::all(version, GAMES, FITTING));
            writeln!(out, "{version}: {weights:.2?}, {slope:.5}")?;
        }
        return Ok(());
    }
    let all = Version::ALL.map(|version| {
        // Its games take several times as long to play.
        let is_slow = version == Version::MaximalAge;
        let games = if is_slow { GAMES / 3 } else { GAMES };
        (version, trial::all(version, games, CHECKING))
    });

    writeln!(
        out,
        "| version | rounds | positions | to 10% | to 35% | to 65% | to 90% | over 90% |"
    )?;
    writeln!(out, "|---|--:|--:|--:|--:|--:|--:|--:|")?;
    for (version, trials) in &all {
        let band_of = |trial: &Trial| BANDS.partition_point(|&end| end < trial.decision.chance);
        let band = |band| chances(trials.iter().filter(|trial| band_of(trial) == band));
        let bands: Vec<_> = (0..BANDS.len()).map(band).collect();
        let rounds = horizon(*version);
        writeln!(
            out,
            "| `{version}` | {rounds} | {} | {} |",
            trials.len(),
            bands.join(" | ")
        )?;
    }

    writeln!(
        out,
        "\n| moves | number | cost given | cost in play-outs | points lost |"
    )?;
    writeln!(out, "|---|--:|--:|--:|--:|")?;
    let every = || all.iter().flat_map(|(_, trials)| trials);
    for grade in [Grade::Minor, Grade::Costly, Grade::VeryCostly] {
        let trials = every().filter(|trial| trial.decision.grade() == grade);
        writeln!(out, "| {grade:?} | {} |", costs(trials.collect()))?;
    }
    for (version, trials) in &all {
        let worse = trials.iter().filter(|trial| trial.decision.loss > 0.0);
        writeln!(
            out,
            "| all three in `{version}` | {} |",
            costs(worse.collect())
        )?;
    }
    Ok(())
}

/// The mean chance that was given, and the share of the play-outs that lasted.
fn chances<'a>(trials: impl Iterator<Item = &'a Trial> + Clone) -> String {
    if trials.clone().next().is_none() {
        return String::new();
    }
    let given = Mean::of(trials.clone().map(|trial| 100.0 * trial.decision.chance));
    let found = Mean::of(trials.map(|trial| 100.0 * trial.best.lasted));
    format!("{:.0} / {:.0}", given.mean, found.mean)
}

fn costs(trials: Vec<&Trial>) -> String {
    let mean = |of: fn(&Trial) -> f64| Mean::of(trials.iter().map(|trial| of(trial)));
    let with_error = |it: Mean| format!("{:.1} ± {:.1}", it.mean, it.error.unwrap_or(f64::NAN));
    let given = mean(|trial| 100.0 * trial.decision.cost).mean;
    let found = with_error(mean(|trial| 100.0 * trial.cost()));
    let points = with_error(mean(|trial| trial.best.points - trial.chosen.points));
    format!("{} | {given:.1} | {found} | {points}", trials.len())
}
