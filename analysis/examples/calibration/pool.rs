//! A large number of simulated people, from whom studies are drawn.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use analysis::{Dataset, MeasuredStudy};
use anyhow::Result;
use games::{Random, Seed};
use rayon::prelude::*;
use simulation::{PlantedEffects, Simulation};
use store::Store;
use study::protocol::Template;
use study::{Protocol, Study};

use crate::people;

/// So many people in a row of one arm have each of the balanced orders once.
const ORDERS: usize = 4;

/// Whom a pool holds.
#[derive(Clone, Copy)]
pub(crate) struct Population {
    pub(crate) name: &'static str,
    /// Its simulations have the seeds from a million times this.
    pub(crate) number: u64,
    pub(crate) simulations: u64,
    /// In each simulation.
    pub(crate) participants: usize,
    pub(crate) familiarity_effect: f64,
    pub(crate) plant: PlantedEffects,
    pub(crate) design: Design,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Design {
    Thesis,
    /// The same with `minimal_age` in every condition, so that they do not differ.
    OneVersion,
    Experiment,
}

pub(crate) struct Pool {
    empty: Study,
    everyone: MeasuredStudy,
}

impl Pool {
    pub(crate) fn new(population: Population, folder: Option<&Path>) -> Result<Self> {
        let scratch = tempfile::tempdir()?;
        let protocol = protocol(population.design)?;
        let empty = Store::create(&scratch.path().join("empty.sqlite"), &protocol)?.study()?;
        let simulate = |index: u64| {
            let simulation = Simulation {
                participants: population.participants,
                seed: Seed(1_000_000 * population.number + index),
                familiarity_effect: population.familiarity_effect,
            };
            let file = folder.map(|it| it.join(format!("{}-{index}", population.name)));
            people::simulate(&empty, simulation, population.plant, file.as_deref())
        };
        let parts = (0..population.simulations).into_par_iter().map(simulate);
        let mut study = empty.clone();
        let mut summaries = BTreeMap::new();
        for part in parts.collect::<Result<Vec<_>>>()? {
            study.sessions.extend(part.study.sessions);
            summaries.extend(Arc::unwrap_or_clone(part.summaries));
        }
        // Each simulation gave out the same codes.
        for (session, code) in study.sessions.iter_mut().zip(empty.free_codes("SIM-")) {
            session.code = code;
        }
        study.apply_protocols();
        let summaries = Arc::new(summaries);
        Ok(Self {
            empty,
            everyone: MeasuredStudy { study, summaries },
        })
    }

    pub(crate) fn everyone(&self) -> Result<Dataset> {
        self.dataset(&self.everyone.study)
    }

    /// A study of different people, with balanced arms and orders.
    pub(crate) fn draw(&self, participants: usize, seed: Seed) -> Result<Dataset> {
        let mut random = Random::new(seed, participants as u64);
        let mut by_arm = BTreeMap::<_, Vec<_>>::new();
        for session in &self.everyone.study.sessions {
            by_arm.entry(&session.arm).or_default().push(session);
        }
        let mut arms: Vec<Vec<_>> = by_arm
            .values()
            .map(|people| people.chunks_exact(ORDERS).collect())
            .collect();
        let share = participants / arms.len();
        let mut study = self.empty.clone();
        for blocks in &mut arms {
            let drawn = std::iter::repeat_with(|| blocks.swap_remove(random.below(blocks.len())));
            study
                .sessions
                .extend(drawn.flatten().take(share).map(|&session| session.clone()));
        }
        self.dataset(&study)
    }

    fn dataset(&self, study: &Study) -> Result<Dataset> {
        Ok(Dataset::filtered(study, &self.everyone.summaries, &[])?)
    }
}

fn protocol(design: Design) -> Result<Protocol> {
    let template = if design == Design::Experiment {
        Template::Experiment
    } else {
        Template::Thesis
    };
    let mut protocol = template.protocol();
    if design == Design::OneVersion {
        let mut text = Template::Thesis.text().replace("rules = { age = 3 }\n", "");
        for version in ["classical", "fixed_age", "entangled"] {
            text = text.replace(
                &format!("version = \"{version}\""),
                "version = \"minimal_age\"",
            );
        }
        // A briefing names the age, which `minimal_age` does not have.
        protocol = Protocol::parse(&text.replace("{age}", "1"))?;
    }
    Ok(protocol)
}
