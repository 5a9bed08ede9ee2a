//! How often the intervals hold the true effect, on simulated people: the table in
//! docs/statistics.md.

use std::io::{self, Write};

use games::{Random, Seed};
use rayon::prelude::*;
use stats::power::{Population, TieCuts};
use stats::{
    Defined, Interval, Trend, Verdict, bootstrap, conclude, friedman, kruskal_wallis, wilcoxon,
};

const N: usize = 20;
const STUDIES: u64 = 10_000;
/// Each of these takes a whole bootstrap.
const RESAMPLED_STUDIES: u64 = 500;
/// So many people stand for the population.
const EVERYONE: usize = 200_000;
const GROUPS: [f64; 5] = [6.0, 6.0, 4.0, 2.0, 2.0];

type Rows = Vec<(usize, Vec<f64>)>;

fn main() -> io::Result<()> {
    let mut out = io::stdout().lock();
    let zeros =
        |count: u8| TieCuts::like((1..=20_u8).map(|place| place.saturating_sub(count).into()));
    let outcomes = [
        ("no ties", TieCuts::default()),
        ("5 levels", TieCuts::even(5)),
        ("70% zero", zeros(14)),
        ("90% zero", zeros(18)),
    ];
    for (name, ties) in outcomes {
        for tau in [0.0, 0.3] {
            let Ok(population) = Population::trend(&GROUPS, vec![ties.clone()], tau) else {
                continue;
            };
            let trend = |rows: &Rows| Trend::of(&grouped(rows));
            let verdict = |n, verdict| {
                share(&population, n, STUDIES, |rows| {
                    Some(conclude(&[trend(rows).ok()], Some(0.3))[0].verdict == verdict)
                })
            };
            let epsilon = kruskal_wallis(&grouped(&draw(&population, EVERYONE, 0)))
                .map_or(0.0, |test| test.effect);
            // Sampling leaves a trace above a true zero.
            let epsilon = if tau == 0.0 { 0.0 } else { epsilon };
            writeln!(
                out,
                "{name}, tau-b {tau}: 90% interval {}, 95% {}, \
                 percentile 90% {}, epsilon squared {}; effect {}; \
                 equivalent {}, at n = 60 {}, at n = 200 {}",
                covers(&population, STUDIES, tau, |rows| trend(rows)?.interval(0.9)),
                covers(&population, STUDIES, tau, |rows| trend(rows)?
                    .interval(0.95)),
                covers(&population, RESAMPLED_STUDIES, tau, |rows| trend(rows)
                    .map(|_| percentile(&grouped(rows)))),
                covers(&population, RESAMPLED_STUDIES, epsilon, |rows| {
                    bootstrap::epsilon_squared(&grouped(rows))
                }),
                verdict(N, Verdict::Effect),
                verdict(N, Verdict::Equivalent),
                verdict(60, Verdict::Equivalent),
                verdict(200, Verdict::Equivalent),
            )?;
        }
        let population = Population::difference(4, &ties, 0.5);
        let everyone = draw(&population, EVERYONE, 0);
        let values = |rows: &Rows| rows.iter().map(|row| row.1.clone()).collect::<Vec<_>>();
        let pairs = |rows: &Rows| {
            rows.iter()
                .map(|row| (row.1[0], row.1[1]))
                .collect::<Vec<_>>()
        };
        let second = |rows: &Rows| rows.iter().map(|row| row.1[1]).collect::<Vec<_>>();
        let [w, r] = [friedman(&values(&everyone)), wilcoxon(&pairs(&everyone))]
            .map(|it| it.map_or(0.0, |it| it.effect));
        let median = *second(&everyone)
            .select_nth_unstable_by(EVERYONE / 2, f64::total_cmp)
            .1;
        writeln!(
            out,
            "{name}, one version higher: median {}, r {}, W {}",
            covers(&population, RESAMPLED_STUDIES, median, |rows| {
                bootstrap::median(&second(rows))
            }),
            covers(&population, RESAMPLED_STUDIES, r, |rows| {
                bootstrap::rank_biserial(&pairs(rows))
            }),
            covers(&population, RESAMPLED_STUDIES, w, |rows| {
                bootstrap::kendall_w(&values(rows))
            }),
        )?;
    }
    Ok(())
}

fn draw(population: &Population, n: usize, stream: u64) -> Rows {
    let mut random = Random::new(Seed(7), stream);
    (0..n)
        .map(|_| population.draw(&mut random))
        .map(|person| (person.group, person.values))
        .collect()
}

fn grouped(rows: &Rows) -> Vec<(usize, f64)> {
    rows.iter()
        .map(|(group, values)| (*group, values[0]))
        .collect()
}

/// Among the studies in which there is an answer, with their share if that is not nearly all.
fn share(
    population: &Population,
    n: usize,
    studies: u64,
    is_so: impl Fn(&Rows) -> Option<bool> + Sync,
) -> String {
    let answers: Vec<_> = (1..=studies)
        .into_par_iter()
        .filter_map(|study| is_so(&draw(population, n, study)))
        .collect();
    let share =
        100.0 * answers.iter().filter(|&&so| so).count() as f64 / answers.len().max(1) as f64;
    let given = 100.0 * answers.len() as f64 / studies as f64;
    if given > 99.0 {
        format!("{share:.1}%")
    } else {
        format!("{share:.1}% (of {given:.0}%)")
    }
}

fn covers(
    population: &Population,
    studies: u64,
    truth: f64,
    of: impl Fn(&Rows) -> Defined<Interval> + Sync,
) -> String {
    share(population, N, studies, |rows| {
        Some(of(rows).ok()?.contains(truth))
    })
}

/// The usual bootstrap interval for tau-b, for comparison.
fn percentile(people: &[(usize, f64)]) -> Interval {
    let mut random = Random::new(Seed(1), 0);
    let mut again = || {
        people
            .iter()
            .map(|_| people[random.below(people.len())])
            .collect::<Vec<_>>()
    };
    let mut taus: Vec<_> = (0..500)
        .filter_map(|_| Some(Trend::of(&again()).ok()?.test.effect))
        .collect();
    taus.sort_by(f64::total_cmp);
    let at = |twentieths: usize| {
        taus.get(taus.len() * twentieths / 20)
            .copied()
            .unwrap_or(0.0)
    };
    Interval {
        low: at(1),
        high: at(19),
    }
}
