//! Simulated participants. They go through the same session flow, keys and recorder as real ones.

mod answers;
mod plant;
mod rehearsal;
mod turns;

use bots::tetris::{Person, Traits};
use games::tetris::Tetris;
use games::turns::Match;
use games::{AnySettings, Random, Seed, Tick, with_turn_based};
use rayon::prelude::*;
use recorder::Recorder;
use sha2::{Digest, Sha256};

use crate::flow::Step;
use crate::study::{Action, Assignment, Entry, Origin};
use crate::{Change, Error, Flow, ParticipantCode, Progress, Result, Stamps, Store, Study, Time};
use answers::Respondent;
pub use plant::{Plant, Strategy};
pub use rehearsal::{Reached, rehearse};

/// People are simulated and committed this many a thread at a time.
const BATCH: usize = 4;
/// Simulated sessions start at 2024-01-01 09:00 UTC, so that their times are reproducible too.
const FIRST_START: i64 = 1_704_099_600;

/// Whom to simulate.
#[derive(Clone, Copy, Debug)]
pub struct Simulation {
    pub participants: usize,
    pub seed: Seed,
    /// Standard deviations of skill gained for each level of the protocol's grouping question. 0 is no effect.
    pub familiarity_effect: f64,
}

impl Simulation {
    pub const MAX_PARTICIPANTS: usize = 100_000;
    /// The largest `familiarity_effect`, either way.
    pub const MAX_EFFECT: f64 = 3.0;

    /// Adds the people to the study, each whole or not at all. `progress` hears how many of how many are done.
    pub fn run(&self, store: &mut Store, progress: &Progress) -> Result<()> {
        self.run_with(Plant::default(), store, progress)
    }

    /// The same people, with something planted in their play.
    pub fn run_with(&self, plant: Plant, store: &mut Store, progress: &Progress) -> Result<()> {
        if !(1..=Self::MAX_PARTICIPANTS).contains(&self.participants) {
            return Err(Error::refused(format!(
                "simulate from 1 to {} participants",
                Self::MAX_PARTICIPANTS
            )));
        }
        if !(-Self::MAX_EFFECT..=Self::MAX_EFFECT).contains(&self.familiarity_effect) {
            return Err(Error::refused(
                "the familiarity effect must be from -3 to 3 standard deviations a level",
            ));
        }
        let study = store.study()?;
        if self.familiarity_effect != 0.0 && study.protocol().group_by.is_none() {
            return Err(Error::refused(
                "a familiarity effect needs a grouping question. Set `group_by` in the protocol.",
            ));
        }
        let mut places = study.places_here(study.protocol(), true, false);
        let earlier = study
            .sessions
            .iter()
            .filter(|session| session.origin == Origin::Simulated)
            .count();
        let people = study
            .free_codes("SIM-")
            .take(self.participants)
            .zip(earlier..);
        let people: Vec<_> = people
            .map(|(code, number)| (code, number, places.take()))
            .collect();
        let detail = format!(
            "{} with seed {}, familiarity effect {}{plant}",
            self.participants, self.seed, self.familiarity_effect
        );
        let mut changes = vec![Change::Log(Entry::new(Action::Simulate, detail))];
        let size = BATCH * rayon::current_num_threads();
        progress.step(0, people.len())?;
        for (done, batch) in (0..).step_by(size).zip(people.chunks(size)) {
            let sessions = batch.par_iter().map(|(code, number, assignment)| {
                self.session(&study, plant, code, *number, *assignment)
            });
            changes.extend(sessions.collect::<Result<Vec<_>>>()?.into_iter().flatten());
            store.apply(&std::mem::take(&mut changes))?;
            progress.step(done + batch.len(), people.len())?;
        }
        Ok(())
    }

    fn session(
        &self,
        study: &Study,
        plant: Plant,
        code: &ParticipantCode,
        number: usize,
        assignment: Assignment,
    ) -> Result<Vec<Change>> {
        // From the code, so that a second run, or another station, with the same seed gives new people.
        let hash = Sha256::digest(format!("{}:{code}", self.seed));
        let own = Seed(
            hash.iter()
                .take(8)
                .fold(0, |seed, &byte| seed << 8 | u64::from(byte)),
        );
        let start = Time(
            chrono::DateTime::from_timestamp(FIRST_START + number as i64 * 3600, 0)
                .unwrap_or_default(),
        );
        let stamps = Stamps::Simulated(Box::new(Random::new(own, 0)), start);
        let mut respondent = Respondent::new(study.protocol(), Random::new(own, 1));
        let mut random = Random::new(own, 2);
        let traits = Traits::draw(
            &mut random,
            self.familiarity_effect * respondent.familiarity(),
        );
        // From a stream of its own, so that a plant changes nothing else about the person.
        let changes = Random::new(own, 3).below(2) == 1;
        respondent.strategy = plant.strategy.map(|strategy| (strategy, changes));

        let mut flow = Flow::begin(study, code.clone(), Origin::Simulated, assignment, stamps);
        loop {
            flow.pass(20_000);
            match flow.step() {
                Step::Consent => flow.consent(true),
                Step::Game(slot) => {
                    let seed = Seed(random.bits());
                    let log = match slot.settings(study.protocol()) {
                        AnySettings::Tetris(setup) => {
                            let mut recorder = flow.begin_game(None)?;
                            let style = plant.style(setup.rules().version, changes);
                            play(&mut recorder, Person::new(traits, seed).with_style(style));
                            recorder.take_unsaved()
                        }
                        AnySettings::Turns(game) => with_turn_based!(game.kind(), T => {
                            let (mut recorder, mut random) = (flow.begin_game::<Match<T>>(None)?, Random::new(seed, 0));
                            while recorder.end().is_none() {
                                turns::make_move(&mut recorder, &mut random)?;
                            }
                            recorder.take_unsaved()
                        }),
                    };
                    flow.pass(log.progress.ms);
                    flow.record(log);
                }
                Step::Questions(_) | Step::Briefing(_) | Step::Break => {
                    respondent.answer_page(&mut flow)?;
                    flow.proceed();
                }
                Step::Debrief | Step::Declined => return Ok(flow.take_changes()),
            }
        }
    }
}

/// Lets `person` play to the end of the game.
pub fn play(recorder: &mut Recorder<Tetris>, mut person: Person) {
    play_until(recorder, &mut person, Tick::MAX);
}

fn play_until(recorder: &mut Recorder<Tetris>, person: &mut Person, tick: Tick) {
    let ms = |tick: Tick| (u64::from(tick.0) * 1000 / u64::from(Tick::PER_SECOND)) as u32;
    while recorder.end().is_none() && recorder.tick() < tick {
        let action = person.next(&recorder.view());
        // A refused key changes nothing, as for a real person.
        let pressed = action
            .input
            .is_some_and(|input| recorder.input(input, ms(recorder.tick())).is_ok());
        let until = recorder.tick().plus(action.wait.max((!pressed).into()));
        recorder.advance_to(until, ms(until));
    }
}
