//! Simulated participants. They go through the same session flow, keys and recorder as real ones.

mod answers;
mod error;
mod person;
mod plant;
mod rehearsal;
mod turns;

use bots::tetris::SimulatedPlayer;
use games::tetris::Tetris;
use games::{Seed, Tick};
use person::SimulatedPerson;
pub use plant::{PlantedEffects, Strategy};
use rayon::prelude::*;
use recorder::{Log, Recorder};
pub use rehearsal::{SessionTotals, rehearse};
use store::Store;
use study::{Action, Change, Entry, Origin, Progress, Session, Study};

pub use error::{Error, Result};

/// People are simulated and committed this many a thread at a time.
const BATCH: usize = 4;
/// Whom to simulate.
#[derive(Clone, Copy, Debug)]
pub struct Simulation {
    pub participants: usize,
    pub seed: Seed,
    /// Standard deviations of skill gained for each level of the protocol's grouping question. 0 is no effect.
    pub familiarity_effect: f64,
}

/// Has a simulated player play a game, and gives its log.
pub type PlayGame<'a> = &'a mut dyn FnMut(&mut Recorder<Tetris>, SimulatedPlayer) -> Log;

impl Simulation {
    pub const MAX_PARTICIPANTS: usize = 100_000;
    /// The largest `familiarity_effect`, [`PlantedEffects::learning`] or [`PlantedEffects::arm_effect`], either way.
    pub const MAX_EFFECT: f64 = 3.0;

    /// Adds the people to the study, each whole or not at all. `progress` hears how many of how many are done.
    pub fn run(&self, store: &mut Store, progress: &Progress) -> Result<()> {
        self.run_with(PlantedEffects::default(), store, progress)
    }

    /// The same people, with something planted in their play.
    pub fn run_with(
        &self,
        plant: PlantedEffects,
        store: &mut Store,
        progress: &Progress,
    ) -> Result<()> {
        let study = store.study()?;
        let mut people = self.enrol(plant, &study)?;
        let detail = format!(
            "{} with seed {}, familiarity effect {}{plant}",
            self.participants, self.seed, self.familiarity_effect
        );
        let mut changes = vec![Change::Log(Entry::new(Action::Simulate, detail))];
        let size = BATCH * rayon::current_num_threads();
        progress.step(0, self.participants)?;
        for done in (0..self.participants).step_by(size) {
            let batch = people.by_ref().take(size).collect::<Result<Vec<_>>>()?;
            let sessions = batch.into_par_iter().map(|person| {
                let mut flow = person.finish(&mut |recorder, player| {
                    play(recorder, player);
                    recorder.take_unsaved()
                })?;
                Ok(flow.take_changes())
            });
            changes.extend(sessions.collect::<Result<Vec<_>>>()?.into_iter().flatten());
            store.apply(&std::mem::take(&mut changes))?;
            progress.step((done + size).min(self.participants), self.participants)?;
        }
        Ok(())
    }

    /// The sessions that [`Self::run_with`] would add to `study`, with no file. `play` takes each
    /// game of Tetris to its end, and gives the log that the session is to have. Once they are in a study,
    /// [`Study::apply_protocols`] gives them their scores.
    pub fn sessions(
        &self,
        plant: PlantedEffects,
        study: &Study,
        play: PlayGame,
    ) -> Result<Vec<Session>> {
        let session = |person: Result<SimulatedPerson>| Ok(person?.finish(play)?.session().clone());
        self.enrol(plant, study)?.map(session).collect()
    }

    /// Checks what is asked for. Then gives each new person in turn a code, and takes them as far as their place in the
    /// design, which depends on those before them.
    fn enrol<'a>(
        &self,
        plant: PlantedEffects,
        study: &'a Study,
    ) -> Result<impl Iterator<Item = Result<SimulatedPerson>> + use<'a>> {
        let effects = -Self::MAX_EFFECT..=Self::MAX_EFFECT;
        if !(1..=Self::MAX_PARTICIPANTS).contains(&self.participants) {
            return Err(Error::Participants(Self::MAX_PARTICIPANTS));
        }
        if !effects.contains(&self.familiarity_effect) {
            return Err(Error::FamiliarityEffect);
        }
        if !effects.contains(&plant.learning) {
            return Err(Error::Learning);
        }
        if !effects.contains(&plant.arm_effect) {
            return Err(Error::ArmEffect);
        }
        if self.familiarity_effect != 0.0 && study.protocol().group_by.is_none() {
            return Err(Error::NoGrouping);
        }
        if plant.arm_effect != 0.0 && study.protocol().arms.is_empty() {
            return Err(Error::NoArms);
        }
        let simulation = *self;
        let mut places = study.places_here(study.protocol(), true, false);
        let earlier = study
            .sessions
            .iter()
            .filter(|session| session.origin == Origin::Simulated)
            .count();
        let codes = study.free_codes("SIM-").take(self.participants);
        Ok(codes.zip(earlier..).map(move |(code, number)| {
            SimulatedPerson::new(simulation, plant, study, (code, number), places.clone())
                .placed(&mut places)
        }))
    }
}

/// Lets `person` play to the end of the game.
pub fn play(recorder: &mut Recorder<Tetris>, mut person: SimulatedPlayer) {
    play_until(recorder, &mut person, Tick::MAX);
}

fn play_until(recorder: &mut Recorder<Tetris>, person: &mut SimulatedPlayer, tick: Tick) {
    while recorder.end().is_none() && recorder.tick() < tick {
        let action = person.next(&recorder.view());
        // A refused key changes nothing, as for a real person.
        let pressed = action
            .input
            .is_some_and(|input| recorder.input(input, recorder.tick().ms()).is_ok());
        let until = recorder.tick().plus(action.wait.max((!pressed).into()));
        recorder.advance_to(until, until.ms());
    }
}
