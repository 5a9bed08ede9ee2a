//! One game between two bots.

use anyhow::Result;
use bots::Opponent;
use data::Progress;
use games::Random;
use games::tug_of_war::{Move, TugOfWar, View};
use games::turns::{Input, Match, Player, Seat, Setup};
use recorder::Recorder;

use super::entrant::Mind;
use super::messages::{answer, question, quoted};
use super::program::{MAX_LINE_BYTES, Program, Silence};
use super::round_robin::Tournament;

/// The streams of the game's seed for each team's own choices, well clear of those that the rules use.
const CHOICES: [u64; 2] = [1 << 32, (1 << 32) + 1];

/// A game that has been played.
pub(super) struct Bout {
    /// From 1.
    pub(super) number: usize,
    /// Places among the entrants, team 0 first.
    pub(super) seating: [usize; 2],
    pub(super) winner: Seat,
    /// How the loser broke the rules, if it did.
    pub(super) forfeit: Option<Forfeit>,
    pub(super) recorder: Recorder<Match<TugOfWar>>,
}

#[derive(Clone)]
pub(super) struct Forfeit {
    pub(super) round: u16,
    /// What the bot did, to follow "it".
    pub(super) reason: String,
    /// The end of its standard error.
    pub(super) complaints: String,
}

/// A bot during one game. A program starts afresh for each, so that no game depends on another.
struct Side<'a> {
    team: Seat,
    mind: &'a Mind,
    random: Random,
    running: Option<(Program, u32)>,
}

impl Side<'_> {
    fn choose(
        &mut self,
        view: &View,
        tournament: &Tournament,
        progress: &Progress,
    ) -> Result<Move, String> {
        let (program, seed) = match (self.mind, &mut self.running) {
            (Mind::BuiltIn(level), _) => {
                return Ok(TugOfWar::choose(*level, view, &mut self.random));
            }
            (_, Some(running)) => running,
            (Mind::Command(words), unstarted) => {
                let program = Program::start(words)
                    .map_err(|error| format!("could not be started ({error})"))?;
                unstarted.insert((program, self.random.bits() as u32))
            }
        };
        match program.ask(question(view, self.team, *seed), tournament.time, progress) {
            Ok(line) => answer(&line, view),
            Err(Silence::LongLine) => Err(format!("printed a line of over {MAX_LINE_BYTES} bytes")),
            Err(Silence::Late) => Err(format!(
                "overran its {} s for the game",
                tournament.time.as_secs_f64()
            )),
            Err(Silence::Ended) => Err(program
                .exit()
                .map_or("closed its output".to_owned(), |it| format!("ended ({it})"))),
        }
    }

    fn forfeit(&mut self, round: u16, mut reason: String) -> Forfeit {
        let complaints = self
            .running
            .take()
            .map(|(program, _)| program.complaints())
            .unwrap_or_default();
        if let Some(last) = complaints.lines().last() {
            reason += &format!(", and last said `{}`", quoted(last));
        }
        Forfeit {
            round,
            reason,
            complaints,
        }
    }
}

impl Tournament {
    /// Plays the game with this index, which is below [`Self::games`].
    pub(super) fn play(&self, index: usize, progress: &Progress) -> Result<Bout> {
        let (seating, seed) = (self.seating(index), self.seed_of(index));
        let entrants = seating.map(|place| &self.entrants[place]);
        let setup = Setup {
            players: entrants.map(|it| Player::computer(&it.name)),
            ..Setup::new(self.rules)
        };
        let mut recorder = Recorder::<Match<TugOfWar>>::new(setup, seed);
        let mut sides = Seat::BOTH.map(|team| {
            let (mind, random) = (
                &entrants[team.index()].mind,
                Random::new(seed, CHOICES[team.index()]),
            );
            Side {
                team,
                mind,
                random,
                running: None,
            }
        });
        let mut seat = Seat::First;
        let (winner, forfeit) = loop {
            let (view, side) = (recorder.view().of(Some(seat)), &mut sides[seat.index()]);
            if let Some(winner) = view.winner {
                break (winner, None);
            }
            let chosen = side.choose(&view, self, progress);
            progress.check()?;
            let chosen = match chosen {
                Ok(chosen) => chosen,
                Err(reason) => break (seat.other(), Some(side.forfeit(view.round(), reason))),
            };
            // While a view lives, a move has to copy the list of moves.
            drop(view);
            // No real time is recorded, so that a replay file is the same on every run.
            recorder.input(Input { seat, chosen }, 0)?;
            seat = seat.other();
        };
        recorder.stop();
        Ok(Bout {
            number: index + 1,
            seating,
            winner,
            forfeit,
            recorder,
        })
    }
}
