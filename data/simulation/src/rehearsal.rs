//! A simulated session that is saved as a live one is: step by step and stretch by stretch, through a [`SessionStore`].

use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

use bots::tetris::{SimulatedPlayer, Traits};
use games::turns::Match;
use games::{Game, GameKind, Random, Seed, Tick, with_turn_based};
use recorder::Recorder;
use serde::Serialize;
use store::{SessionStore, Store};
use study::flow::Step;
use study::{Flow, Origin, Session, Stamps, Study};

use super::answers::Respondent;
use super::person::read_and_answer;
use super::{play_until, turns};
use crate::{Error, Result};

/// How much play goes to the writer at a time, as in the window.
const STRETCH: Duration = Duration::from_millis(250);
const STRETCH_TICKS: u32 = Tick::PER_SECOND / 4;

/// How far a session had come, as totals that only grow. Once it is acknowledged, the file has at least that much.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SessionTotals {
    pub(crate) participant: String,
    pub(crate) steps: usize,
    pub(crate) answers: usize,
    pub(crate) rounds: u32,
    pub(crate) ticks: u32,
}

impl SessionTotals {
    fn by(session: &Session) -> Self {
        let games = || session.games.iter().map(|game| game.progress);
        Self {
            participant: session.code.to_string(),
            steps: session.steps.len(),
            answers: session.answers.len(),
            rounds: games().map(|game| game.outcome.rounds).sum(),
            ticks: games().map(|game| game.tick.0).sum(),
        }
    }
}

struct Rehearsal<'a> {
    session_store: SessionStore,
    flow: Flow,
    speed: u32,
    /// What will be on disk once the writer has saved so many groups.
    pending: VecDeque<(usize, SessionTotals)>,
    acknowledge: &'a mut dyn FnMut(SessionTotals),
}

/// Finishes the simulated session that was interrupted, or else runs a new one, at `speed` times the real pace.
pub fn rehearse(
    path: &Path,
    seed: Seed,
    speed: u32,
    acknowledge: &mut dyn FnMut(SessionTotals),
) -> Result<()> {
    let (session_store, study) = SessionStore::begin(path)?;
    let mut random = Random::new(seed, study.sessions.len() as _);
    let mut respondent = Respondent::new(study.protocol(), Random::new(Seed(random.bits()), 0));
    let traits = Traits::draw(&mut random, 0.0);
    let mut rehearsal = Rehearsal {
        session_store,
        flow: flow(&study)?,
        speed,
        pending: VecDeque::new(),
        acknowledge,
    };
    loop {
        rehearsal.save()?;
        match rehearsal.flow.step() {
            Step::Game(slot) => match slot.settings(rehearsal.flow.protocol()).kind() {
                GameKind::Tetris => {
                    let mut person = SimulatedPlayer::new(traits, Seed(random.bits()));
                    rehearsal.play(|recorder| {
                        play_until(recorder, &mut person, recorder.tick().plus(STRETCH_TICKS));
                        Ok(())
                    })?;
                }
                GameKind::Turns(kind) => {
                    with_turn_based!(kind, T => rehearsal.play::<Match<T>>(|it| turns::make_move(it, &mut random))?);
                }
            },
            Step::Debrief | Step::Declined | Step::ScreenedOut => break,
            _ => read_and_answer(&mut rehearsal.flow, &mut respondent)?,
        }
    }

    rehearsal.session_store.writer().flush()?;
    rehearsal.save()?;
    rehearsal.session_store.back_up()?;
    Ok(())
}

fn flow(study: &Study) -> Result<Flow> {
    let is_interrupted = |it: &&Session| it.origin == Origin::Simulated && it.state.is_under_way();
    if let Some(session) = study.sessions.iter().find(is_interrupted) {
        return Ok(Flow::resume_on_any_day(study, session)?);
    }
    let code = study.free_codes("SIM-").next().ok_or(Error::NoFreeCode)?;
    let places = study.places_here(study.protocol(), true, false);
    Ok(Flow::begin(
        study,
        code,
        Origin::Simulated,
        places,
        Stamps::Real,
    ))
}

impl Rehearsal<'_> {
    fn play<G: Game>(
        &mut self,
        mut stretch: impl FnMut(&mut Recorder<G>) -> Result<()>,
    ) -> Result<()> {
        let read = |game| Store::open(self.session_store.writer().path())?.recording_of(game);
        let saved = self.flow.interrupted_game().map(read).transpose()?;
        let mut recorder = self.flow.begin_game(saved.as_ref())?;
        while recorder.end().is_none() {
            stretch(&mut recorder)?;
            self.flow.record(recorder.take_unsaved());
            self.save()?;
        }
        Ok(())
    }

    fn save(&mut self) -> Result<()> {
        let writer = self.session_store.writer();
        writer.send(self.flow.take_changes());
        if !self.flow.is_being_screened() {
            self.pending
                .push_back((writer.counts().1, SessionTotals::by(self.flow.session())));
        }
        std::thread::sleep(STRETCH / self.speed.max(1));
        let saved = self
            .pending
            .partition_point(|(sent, _)| *sent <= writer.counts().0);
        if let Some((_, reached)) = self.pending.drain(..saved).next_back() {
            (self.acknowledge)(reached);
        }
        writer.failure().map_or(
            Ok(()),
            |failure| Err(store::Error::NotSaved(failure).into()),
        )
    }
}
