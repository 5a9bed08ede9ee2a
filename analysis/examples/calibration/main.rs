//! Draws many simulated studies and counts how often each kind of conclusion claims an effect. It
//! prints the tables of `docs/calibration.md`, and fails if a conclusion misses its target.
//!
//! ```text
//! calibration [--arms] [STUDIES [FOLDER]]
//! ```
//!
//! With a folder, the simulated people are kept there for the next run. Empty it after any change
//! to how they play. With `--arms` it makes only the table of the arms.

mod people;
mod pool;

use std::io::{self, Write};
use std::path::PathBuf;

use analysis::strategy::{StrategyChanges, Tendency, TendencyTest};
use analysis::{Conclusion, Question};
use anyhow::{Result, ensure};
use games::Seed;
use pool::{Design, Pool, Population};
use rayon::prelude::*;
use simulation::{PlantedEffects, Strategy};

const STUDIES: u64 = 500;
/// In percent of studies.
const MOST_FALSE_CLAIMS: f64 = 8.0;
const LEAST_FOUND: f64 = 80.0;
const NULL_SIZES: [usize; 2] = [20, 100];
const PLANTED_SIZE: usize = 40;

/// A row of `conclusions.csv`: its question and its outcome.
type Kind = (Question, &'static str);

const CONDITIONS: [Kind; 3] = [
    (Question::Conditions, "score"),
    (Question::Conditions, "enjoyment"),
    (Question::Conditions, "difficulty"),
];
const TREND: Kind = (Question::Trend, "score");
const LEARNING: Kind = (Question::Learning, "score");
const STRATEGY: Kind = (Question::Strategy, "");
const OTHERS: [Kind; 6] = [
    TREND,
    (Question::Trend, "enjoyment"),
    (Question::Trend, "difficulty"),
    (Question::Interaction, "score"),
    LEARNING,
    STRATEGY,
];

const ARMS: Kind = (Question::Arms, "score");
const ARMS_BY_CONDITION: Kind = (Question::ArmsByCondition, "score");
const OF_EXPERIMENTS: [Kind; 7] = [
    ARMS,
    ARMS_BY_CONDITION,
    (Question::Arms, "enjoyment"),
    (Question::Arms, "quiz_gain"),
    (Question::Gain, "quiz_gain"),
    (Question::Trend, "quiz_gain"),
    LEARNING,
];
/// The smaller has the power to find the effect of the arm, and the larger to find that it depends on the condition.
const ARM_SIZES: [usize; 2] = [80, 160];

struct Calibration {
    studies: u64,
    folder: Option<PathBuf>,
    /// The rows of the table of the twins' errors.
    twin_errors: Vec<String>,
    misses: usize,
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1).peekable();
    let only_arms = arguments.next_if_eq("--arms").is_some();
    let mut calibration = Calibration {
        studies: arguments.next().map_or(Ok(STUDIES), |it| it.parse())?,
        folder: arguments.next().map(PathBuf::from),
        twin_errors: Vec::new(),
        misses: 0,
    };
    ensure!(calibration.studies > 0, "give at least one study");
    if let Some(folder) = &calibration.folder {
        std::fs::create_dir_all(folder)?;
    }
    let out = &mut io::stdout().lock();
    if !only_arms {
        calibration.false_claims(out)?;
        calibration.planted(out)?;
        let names = Tendency::ALL.map(Tendency::label).join(" | ");
        writeln!(out, "\n| nobody changes | {names} |\n|---|--:|--:|--:|--:|")?;
        writeln!(out, "{}\n", calibration.twin_errors.join("\n"))?;
    }
    calibration.arms(out)?;

    ensure!(calibration.misses == 0, "{} missed", calibration.misses);
    Ok(())
}

fn usual(name: &'static str, number: u64, by_skyline: bool) -> Population {
    Population {
        name,
        number,
        simulations: 50,
        participants: 100,
        familiarity_effect: 0.0,
        plant: PlantedEffects {
            by_skyline,
            ..PlantedEffects::default()
        },
        design: Design::Thesis,
    }
}

fn one_version(name: &'static str, number: u64, by_skyline: bool) -> Population {
    Population {
        simulations: 20,
        design: Design::OneVersion,
        ..usual(name, number, by_skyline)
    }
}

fn experiment(name: &'static str, number: u64, simulations: u64, arm_effect: f64) -> Population {
    let mut population = usual(name, number, false);
    population.simulations = simulations;
    population.design = Design::Experiment;
    population.plant.arm_effect = arm_effect;
    population
}

/// Each planted population, with the conclusion that should find its plant.
fn planted() -> Vec<(Population, Kind)> {
    let small = |name, number| Population {
        simulations: 25,
        participants: 40,
        ..usual(name, number, false)
    };
    let mut all = Vec::new();
    for (strategy, number) in Strategy::ALL.into_iter().zip(3..) {
        let mut population = small(strategy.id(), number);
        population.plant.strategy = Some(strategy);
        all.push((population, STRATEGY));
    }
    let mut familiarity = small("familiarity", 7);
    familiarity.familiarity_effect = 1.0;
    let mut learning = small("learning", 8);
    learning.plant.learning = 0.5;
    all.extend([(familiarity, TREND), (learning, LEARNING)]);
    all
}

impl Calibration {
    fn false_claims(&mut self, out: &mut impl Write) -> Result<()> {
        writeln!(
            out,
            "| question | outcome | 20 | 100 | 20, skyline | 100, skyline |"
        )?;
        writeln!(out, "|---|---|--:|--:|--:|--:|")?;
        let alike = [
            one_version("alike", 9, false),
            one_version("alike-skyline", 10, true),
        ];
        let usual = [usual("nothing", 1, false), usual("skyline", 2, true)];
        for (populations, kinds) in [(alike, &CONDITIONS[..]), (usual, &OTHERS[..])] {
            let mut columns = Vec::new();
            for population in populations {
                let pool = self.pool(population)?;
                for size in NULL_SIZES {
                    columns.push(self.conclude(&pool, size)?);
                }
            }
            for &kind in kinds {
                write!(out, "| `{}` | {} |", kind.0.id(), kind.1)?;
                for studies in &columns {
                    let share = claims(studies, kind);
                    write!(out, " {} |", self.cell(share, share <= MOST_FALSE_CLAIMS))?;
                }
                writeln!(out)?;
            }
        }
        Ok(())
    }

    fn planted(&mut self, out: &mut impl Write) -> Result<()> {
        writeln!(
            out,
            "\n| planted | question | found | in its own tendency | by the twins alone \
             | a strategy is claimed |\n|---|---|--:|--:|--:|--:|"
        )?;
        for (population, kind) in planted() {
            let pool = self.pool(population)?;
            let studies = self.conclude(&pool, PLANTED_SIZE)?;
            let share = claims(&studies, kind);
            let found = self.cell(share, share >= LEAST_FOUND);
            let rest = if let Some(strategy) = population.plant.strategy {
                let [rightly, by_twins] = self.how_found(&pool, strategy)?;
                let rightly = self.cell(rightly, rightly >= LEAST_FOUND);
                format!("{rightly} | {by_twins:.1}% |")
            } else {
                let share = claims(&studies, STRATEGY);
                format!("| | {}", self.cell(share, share <= MOST_FALSE_CLAIMS))
            };
            let name = population.name;
            writeln!(out, "| {name} | `{}` | {found} | {rest} |", kind.0.id())?;
        }
        Ok(())
    }

    fn arms(&mut self, out: &mut impl Write) -> Result<()> {
        writeln!(
            out,
            "| question | outcome | 20, nothing | 100, nothing | 80, planted | 160, planted |"
        )?;
        writeln!(out, "|---|---|--:|--:|--:|--:|")?;
        let mut columns = Vec::new();
        for (population, sizes) in [
            (experiment("arms-alike", 11, 30, 0.0), NULL_SIZES),
            (experiment("arms", 12, 15, 1.0), ARM_SIZES),
        ] {
            let pool = self.pool(population)?;
            for size in sizes {
                columns.push((
                    population.plant.arm_effect != 0.0,
                    size,
                    self.conclude(&pool, size)?,
                ));
            }
        }
        for kind in OF_EXPERIMENTS {
            write!(out, "| `{}` | {} |", kind.0.id(), kind.1)?;
            for (is_planted, size, studies) in &columns {
                let share = claims(studies, kind);
                let is_met = match kind {
                    ARMS if *is_planted => share >= LEAST_FOUND,
                    ARMS_BY_CONDITION if *is_planted => {
                        share >= LEAST_FOUND || *size == ARM_SIZES[0]
                    }
                    _ => share <= MOST_FALSE_CLAIMS,
                };
                write!(out, " {} |", self.cell(share, is_met))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    /// It notes the twins' errors too, if there are twins and no planted strategy.
    fn pool(&mut self, population: Population) -> Result<Pool> {
        let pool = Pool::new(population, self.folder.as_deref())?;
        if population.plant.strategy.is_none() && population.design == Design::Thesis {
            let mut row = format!("| {} |", population.name);
            for departure in StrategyChanges::new(&pool.everyone()?).departures {
                row += &format!(" {:+.1} |", departure.test.estimate?.value);
            }
            self.twin_errors.push(row);
        }
        Ok(pool)
    }

    fn conclude(&self, pool: &Pool, size: usize) -> Result<Vec<Vec<Conclusion>>> {
        let conclude = |study| Ok(analysis::conclusions(&pool.draw(size, Seed(study))?));
        (0..self.studies).into_par_iter().map(conclude).collect()
    }

    /// In what percent of studies a test finds the very thing that was planted, and in what
    /// percent one does that needs no answers.
    fn how_found(&self, pool: &Pool, strategy: Strategy) -> Result<[f64; 2]> {
        let (tendency, sign) = match strategy {
            Strategy::SingleRows => (Tendency::SingleRows, 1.0),
            Strategy::Sides => (Tendency::Sides, 1.0),
            Strategy::Gaps => (Tendency::GapFilling, 1.0),
            Strategy::Caution => (Tendency::Risk, -1.0),
        };
        let finds = |test: &TendencyTest| {
            test.tendency == tendency && test.established().is_some_and(|it| it.value * sign > 0.0)
        };
        let mut counts = [0; 2];
        for study in 0..self.studies {
            let changes = StrategyChanges::new(&pool.draw(PLANTED_SIZE, Seed(study))?);
            let by_twins = changes.departures.iter().any(|it| finds(&it.test));
            let by_answer = changes
                .changed
                .iter()
                .flat_map(|it| &it.contrasts)
                .any(finds);
            counts[0] += u32::from(by_twins || by_answer);
            counts[1] += u32::from(by_twins);
        }
        Ok(counts.map(|count| 100.0 * f64::from(count) / self.studies as f64))
    }

    fn cell(&mut self, share: f64, is_met: bool) -> String {
        self.misses += usize::from(!is_met);
        format!("{share:.1}%{}", if is_met { "" } else { " **missed**" })
    }
}

/// The percent of the studies whose conclusion of this kind is `effect` or `small`. It is not a
/// number, and so meets no target, if a study lacks that conclusion.
fn claims(studies: &[Vec<Conclusion>], (question, outcome): Kind) -> f64 {
    let claim = |study: &Vec<Conclusion>| {
        let mut rows = study.iter();
        let row = rows.find(|it| it.question == question && it.outcome == outcome);
        row.map_or(f64::NAN, |it| it.verdict.is_detected().into())
    };
    100.0 * studies.iter().map(claim).sum::<f64>() / studies.len() as f64
}
