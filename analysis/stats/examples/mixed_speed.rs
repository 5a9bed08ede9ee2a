//! Times the mixed model of 2,000 people against lmerTest, which it needs in R.
//!
//! Each side fits the model, tests every term and tests the interaction. Neither's time includes
//! starting up or reading the data.

use std::error::Error;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use games::{Random, Seed};
use stats::mixed::{MixedModel, Observation};

const PEOPLE: usize = 2000;
const CONDITIONS: usize = 4;
const RUNS: usize = 9;
const TARGET: f64 = 10.0;

/// Prints the median seconds, and the interaction's F and degrees of freedom.
const IN_R: &str = "suppressMessages(library(lmerTest)); d <- read.csv(file('stdin')); \
    fit <- function() { m <- lmer(value ~ factor(condition) * by + position + (1 | person), d); \
    summary(m); anova(m)[4, ] }; test <- fit(); \
    cat(median(replicate(9, system.time(fit())[['elapsed']])), test[['F value']], test$DenDF)";

fn main() -> Result<(), Box<dyn Error>> {
    let (observations, csv) = simulate();
    let mut seconds = Vec::new();
    let mut found = None;
    for _ in 0..RUNS {
        let start = Instant::now();
        let model = MixedModel::fit(&observations)?;
        for term in 0..=2 * CONDITIONS {
            std::hint::black_box(model.estimate(term)?.p());
        }
        found = Some(model.test(&[5, 6, 7])?);
        seconds.push(start.elapsed().as_secs_f64());
    }
    seconds.sort_by(f64::total_cmp);
    let ours = seconds[RUNS / 2];
    let test = found.ok_or("nothing was run")?;

    let mut r = Command::new("Rscript")
        .args(["-e", IN_R])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    r.stdin
        .take()
        .ok_or("R takes no input")?
        .write_all(csv.as_bytes())?;
    let printed = String::from_utf8(r.wait_with_output()?.stdout)?;
    let numbers: Vec<f64> = printed
        .split(' ')
        .map(str::parse)
        .collect::<Result<_, _>>()?;
    let [theirs, f, df] = numbers[..] else {
        return Err("R printed something else".into());
    };
    let mut out = std::io::stdout();
    writeln!(
        out,
        "qtetris   {:7.1} ms  F = {:.5}, df = {:.1}",
        1e3 * ours,
        test.f,
        test.df
    )?;
    writeln!(
        out,
        "lmerTest  {:7.1} ms  F = {f:.5}, df = {df:.1}",
        1e3 * theirs
    )?;
    writeln!(
        out,
        "{:.0} times as fast; the target is {TARGET}",
        theirs / ours
    )?;
    if theirs < TARGET * ours {
        return Err("too slow".into());
    }
    Ok(())
}

/// The same rows for us and for R. One game in twenty is missing.
fn simulate() -> (Vec<Observation>, String) {
    let mut random = Random::new(Seed(1), 0);
    let mut observations = Vec::new();
    let mut csv = "person,condition,by,position,value\n".to_owned();
    for person in 0..PEOPLE {
        let skill = random.below(1000) as f64 / 1000.0;
        let by = random.below(5) as f64;
        for condition in 0..CONDITIONS {
            if random.below(20) == 0 {
                continue;
            }
            let position = ((person + condition) % CONDITIONS) as f64;
            let value = 7.0 - condition as f64 / 2.0 + skill + random.below(1000) as f64 / 500.0;
            let terms = (0..CONDITIONS).map(|term| f64::from(term == 0 || term == condition));
            let crossed = terms.clone().map(|term| term * by);
            observations.push(Observation {
                person,
                predictors: terms.chain(crossed).chain([position]).collect(),
                value,
            });
            csv += &format!("{person},{condition},{by},{position},{value}\n");
        }
    }
    (observations, csv)
}
