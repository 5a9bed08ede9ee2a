//! One simulated participant's way through a session.

use bots::tetris::{SimulatedPlayer, Traits};
use games::tetris::Version;
use games::turns::Match;
use games::{AnySettings, Random, Seed, with_turn_based};
use sha2::{Digest, Sha256};
use study::flow::{Slot, Step};
use study::{Flow, Origin, ParticipantCode, Places, Stamps, Study, Time};

use crate::answers::Respondent;
use crate::{PlantedEffects, PlayGame, Result, Simulation, turns};

/// Simulated sessions start at 2024-01-01 09:00 UTC, so that their times are reproducible too.
const FIRST_START: i64 = 1_704_099_600;
const MS_A_STEP: u32 = 20_000;
const MS_A_DAY: u32 = 24 * 3_600_000;

pub(super) struct SimulatedPerson {
    flow: Flow,
    plant: PlantedEffects,
    respondent: Respondent,
    traits: Traits,
    /// Whether they take up the planted strategy.
    changes: bool,
    random: Random,
}

impl SimulatedPerson {
    /// `number` is how many simulated people came before.
    pub(super) fn new(
        simulation: Simulation,
        plant: PlantedEffects,
        study: &Study,
        (code, number): (ParticipantCode, usize),
        places: Places,
    ) -> Self {
        // From the code, so that a second run, or another station, with the same seed gives new people.
        let hash = Sha256::digest(format!("{}:{code}", simulation.seed));
        let own = Seed(
            hash.iter()
                .take(8)
                .fold(0, |seed, &byte| seed << 8 | u64::from(byte)),
        );
        let start = chrono::DateTime::from_timestamp(FIRST_START + number as i64 * 3600, 0);
        let stamps = Stamps::Simulated(
            Box::new(Random::new(own, 0)),
            Time(start.unwrap_or_default()),
        );
        let mut respondent = Respondent::new(study.protocol(), Random::new(own, 1));
        let mut random = Random::new(own, 2);
        let traits = Traits::draw(
            &mut random,
            simulation.familiarity_effect * respondent.familiarity(),
        );
        // From streams of their own, so that neither a plant nor a translation changes anything else about the person.
        let changes = Random::new(own, 3).below(2) == 1;
        respondent.strategy = plant.strategy.map(|strategy| (strategy, changes));
        let mut flow = Flow::begin(study, code, Origin::Simulated, places, stamps);
        if flow.offers_languages() {
            let languages = study.protocol().languages();
            flow.choose_language(languages[Random::new(own, 4).below(languages.len())].0);
        }
        Self {
            flow,
            plant,
            respondent,
            traits,
            changes,
            random,
        }
    }

    /// Goes as far as having an order and an arm, and adds those to `places`. No game comes before that.
    pub(super) fn placed(mut self, places: &mut Places) -> Result<Self> {
        while !self.flow.is_placed() || self.flow.is_being_screened() {
            if self.flow.step() == Step::ScreenedOut {
                return Ok(self);
            }
            self.flow.pass(MS_A_STEP);
            read_and_answer(&mut self.flow, &mut self.respondent)?;
        }
        places.add(self.flow.session());
        Ok(self)
    }

    /// Goes on to the last page.
    pub(super) fn finish(mut self, play: PlayGame) -> Result<Flow> {
        loop {
            self.flow.pass(MS_A_STEP);
            match self.flow.step() {
                Step::Game(slot) => self.play(slot, play)?,
                Step::Debrief | Step::Declined | Step::ScreenedOut => return Ok(self.flow),
                _ => read_and_answer(&mut self.flow, &mut self.respondent)?,
            }
        }
    }

    fn play(&mut self, slot: Slot, play: PlayGame) -> Result<()> {
        let seed = Seed(self.random.bits());
        let log = match slot.settings(self.flow.protocol()) {
            AnySettings::Tetris(setup) => {
                let player = self.player(setup.rules().version, seed);
                play(&mut self.flow.begin_game(None)?, player)
            }
            AnySettings::Turns(game) => with_turn_based!(game.kind(), T => {
                let mut recorder = self.flow.begin_game::<Match<T>>(None)?;
                let mut random = Random::new(seed, 0);
                while recorder.end().is_none() {
                    turns::make_move(&mut recorder, &mut random)?;
                }
                recorder.take_unsaved()
            }),
        };
        self.flow.pass(log.progress.ms);
        self.flow.record(log);
        Ok(())
    }

    fn player(&self, version: Version, seed: Seed) -> SimulatedPlayer {
        let session = self.flow.session();
        let played = session.games.iter().filter(|game| !game.practice).count();
        let mut gained = self.plant.learning * played as f64;
        let first_arm = self.flow.protocol().arms.first().map(|arm| &arm.id);
        if version != Version::Classical && session.arm.as_ref() == first_arm {
            gained += self.plant.arm_effect;
        }
        SimulatedPlayer::new(self.traits.with_more_skill(gained), seed)
            .with_style(self.plant.style(version, self.changes))
    }
}

/// Does a step that is neither a game nor a last page.
pub(super) fn read_and_answer(flow: &mut Flow, respondent: &mut Respondent) -> Result<()> {
    match flow.step() {
        Step::Consent => flow.consent(true),
        Step::EndOfVisit(done) => {
            let next = flow.protocol().later_visits[done as usize - 1];
            for _ in 0..next.earliest_day.midpoint(next.latest_day) {
                flow.pass(MS_A_DAY);
            }
            flow.begin_next_visit();
        }
        _ => {
            respondent.answer_page(flow)?;
            flow.pass(flow.ms_to_wait());
            flow.proceed();
        }
    }
    Ok(())
}
