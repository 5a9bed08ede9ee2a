//! One game between two bots.

use bots::Opponent;
use games::Random;
use games::tug_of_war::{Move, TugOfWar, View};
use games::turns::{Input, Match, Player, Seat, Setup};
use recorder::Recorder;

use crate::entrant::Bot;
use crate::error::{Error, Result};
use crate::messages::{answer, question, quoted};
use crate::program::{MAX_LINE_BYTES, Program, Silence};
use crate::round_robin::Tournament;

/// The streams of the game's seed for each team's own choices, well clear of those that the rules use.
const CHOICES: [u64; 2] = [1 << 32, (1 << 32) + 1];

/// A game that has been played.
pub struct Bout {
    /// From 1.
    pub number: usize,
    /// Places among the entrants, team 0 first.
    pub(crate) seating: [usize; 2],
    pub(crate) winner: Seat,
    /// How the loser broke the rules, if it did.
    pub(crate) forfeit: Option<Forfeit>,
    pub(crate) recorder: Recorder<Match<TugOfWar>>,
}

#[derive(Clone)]
pub struct Forfeit {
    pub round: u16,
    /// What the bot did, to follow "it".
    pub reason: String,
    /// The end of its standard error.
    pub(crate) complaints: String,
}

/// A bot during one game. A program starts afresh for each, so that no game depends on another.
struct SeatedBot<'a> {
    team: Seat,
    bot: &'a Bot,
    random: Random,
    running: Option<(Program, u32)>,
}

impl SeatedBot<'_> {
    fn choose(
        &mut self,
        view: &View,
        tournament: &Tournament,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Move, String> {
        let (program, seed) = match (self.bot, &mut self.running) {
            (Bot::BuiltIn(level), _) => {
                return Ok(TugOfWar::choose(*level, view, &mut self.random));
            }
            (_, Some(running)) => running,
            (Bot::Command(words), unstarted) => {
                let program = Program::start(words)
                    .map_err(|error| format!("could not be started ({error})"))?;
                unstarted.insert((program, self.random.bits() as u32))
            }
        };
        match program.ask(
            question(view, self.team, *seed),
            tournament.time,
            is_cancelled,
        ) {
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
    /// Plays the game with this index, which is below [`Self::games`]. `is_cancelled` is asked while a bot thinks.
    pub fn play(&self, index: usize, is_cancelled: &dyn Fn() -> bool) -> Result<Bout> {
        let seating = self.seating(index);
        let seed = self.seed_of(index);
        let entrants = seating.map(|place| &self.entrants[place]);
        let setup = Setup {
            players: entrants.map(|it| Player::computer(&it.name)),
            ..Setup::new(self.rules)
        };
        let mut recorder = Recorder::<Match<TugOfWar>>::new(setup, seed);
        let mut sides = Seat::BOTH.map(|team| {
            let bot = &entrants[team.index()].bot;
            let random = Random::new(seed, CHOICES[team.index()]);
            SeatedBot {
                team,
                bot,
                random,
                running: None,
            }
        });
        let mut seat = Seat::First;
        let (winner, forfeit) = loop {
            let view = recorder.view().of(Some(seat));
            let side = &mut sides[seat.index()];
            if let Some(winner) = view.winner {
                break (winner, None);
            }
            let chosen = side.choose(&view, self, is_cancelled);
            if is_cancelled() {
                return Err(Error::Cancelled);
            }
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
