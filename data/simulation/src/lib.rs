//! Simulated participants. They go through the same session flow, keys and recorder as real ones.

mod answers;
mod error;
mod plant;
mod rehearsal;
mod turns;

use answers::Respondent;
use bots::tetris::{SimulatedPlayer, Traits};
use games::tetris::Tetris;
use games::turns::Match;
use games::{AnySettings, Random, Seed, Tick, with_turn_based};
pub use plant::{Plant, Strategy};
use rayon::prelude::*;
use recorder::{Log, Recorder};
pub use rehearsal::{Reached, rehearse};
use sha2::{Digest, Sha256};
use store::Store;
use study::flow::Step;
use study::{
    Action, Assignment, Change, Entry, Flow, Origin, ParticipantCode, Progress, Session, Stamps,
    Study, Time,
};

pub use error::{Error, Result};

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

/// Has a simulated player play a game, and gives its log.
pub type PlayGame<'a> = &'a mut dyn FnMut(&mut Recorder<Tetris>, SimulatedPlayer) -> Log;

/// Someone who is yet to be simulated.
struct Enrolled {
    code: ParticipantCode,
    /// How many simulated people came before.
    number: usize,
    assignment: Assignment,
}

impl Simulation {
    pub const MAX_PARTICIPANTS: usize = 100_000;
    /// The largest `familiarity_effect` or [`Plant::learning`], either way.
    pub const MAX_EFFECT: f64 = 3.0;

    /// Adds the people to the study, each whole or not at all. `progress` hears how many of how many are done.
    pub fn run(&self, store: &mut Store, progress: &Progress) -> Result<()> {
        self.run_with(Plant::default(), store, progress)
    }

    /// The same people, with something planted in their play.
    pub fn run_with(&self, plant: Plant, store: &mut Store, progress: &Progress) -> Result<()> {
        let study = store.study()?;
        let people = self.enrol(plant, &study)?;
        let detail = format!(
            "{} with seed {}, familiarity effect {}{plant}",
            self.participants, self.seed, self.familiarity_effect
        );
        let mut changes = vec![Change::Log(Entry::new(Action::Simulate, detail))];
        let size = BATCH * rayon::current_num_threads();
        progress.step(0, people.len())?;
        for (done, batch) in (0..).step_by(size).zip(people.chunks(size)) {
            let sessions = batch.par_iter().map(|person| {
                let mut flow = self.session(&study, plant, person, &mut |recorder, player| {
                    play(recorder, player);
                    recorder.take_unsaved()
                })?;
                Ok(flow.take_changes())
            });
            changes.extend(sessions.collect::<Result<Vec<_>>>()?.into_iter().flatten());
            store.apply(&std::mem::take(&mut changes))?;
            progress.step(done + batch.len(), people.len())?;
        }
        Ok(())
    }

    /// The sessions that [`Self::run_with`] would add to `study`, with no file. `play` takes each
    /// game of Tetris to its end, and gives the log that the session is to have.
    pub fn sessions(&self, plant: Plant, study: &Study, play: PlayGame) -> Result<Vec<Session>> {
        let people = self.enrol(plant, study)?;
        let session = |person| Ok(self.session(study, plant, person, play)?.session().clone());
        people.iter().map(session).collect()
    }

    /// Checks what is asked for, and gives each new person a code and a place.
    fn enrol(&self, plant: Plant, study: &Study) -> Result<Vec<Enrolled>> {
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
        if self.familiarity_effect != 0.0 && study.protocol().group_by.is_none() {
            return Err(Error::NoGrouping);
        }
        let mut places = study.places_here(study.protocol(), true, false);
        let earlier = study
            .sessions
            .iter()
            .filter(|session| session.origin == Origin::Simulated)
            .count();
        let codes = study.free_codes("SIM-").take(self.participants);
        let people = codes.zip(earlier..).map(|(code, number)| Enrolled {
            code,
            number,
            assignment: places.take(),
        });
        Ok(people.collect())
    }

    /// One person's session, from its start to its last page.
    fn session(
        &self,
        study: &Study,
        plant: Plant,
        person: &Enrolled,
        play: PlayGame,
    ) -> Result<Flow> {
        let Enrolled {
            ref code,
            number,
            assignment,
        } = *person;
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
                            let games = flow.session().games.iter();
                            let played = games.filter(|game| !game.practice).count();
                            let traits = traits.with_more_skill(plant.learning * played as f64);
                            let style = plant.style(setup.rules().version, changes);
                            let player = SimulatedPlayer::new(traits, seed).with_style(style);
                            play(&mut flow.begin_game(None)?, player)
                        }
                        AnySettings::Turns(game) => with_turn_based!(game.kind(), T => {
                            let mut recorder = flow.begin_game::<Match<T>>(None)?;
                            let mut random = Random::new(seed, 0);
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
                Step::Debrief | Step::Declined => return Ok(flow),
            }
        }
    }
}

/// Lets `person` play to the end of the game.
pub fn play(recorder: &mut Recorder<Tetris>, mut person: SimulatedPlayer) {
    play_until(recorder, &mut person, Tick::MAX);
}

fn play_until(recorder: &mut Recorder<Tetris>, person: &mut SimulatedPlayer, tick: Tick) {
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
