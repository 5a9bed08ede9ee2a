//! One game of turns in free play, saved to the library after every move.

use anyhow::{anyhow, ensure};
use data::library::claim;
use data::protocol::Words;
use data::replay::Start;
use data::store::{Claim, Tape};
use data::study::GameRecord;
use data::{Change, Id, Replay, Time, fresh_seed};
use egui::Ui;
use games::turns::{Kind, Match, Setup};
use games::{Seed, Tick, with_turn_based};
use recorder::{InterruptionKind, Log, Recorder};

use super::Wish;
use crate::game_ui::turns::{self, Board, LiveMatch, rules_button};
use crate::screens::save_replay::SaveReplay;
use crate::screens::{Command, Env, Screen, autosave, opening, replay};
use crate::widgets::{self, Tone};

/// The last is offered only against the computer.
const AFTERWARDS: [&str; 4] = [
    "Play again",
    "Watch the replay",
    "Save as a file…",
    "Swap sides",
];

struct Game<G: Board> {
    live: Box<dyn LiveMatch>,
    setup: Setup<G::Rules>,
    chosen_seed: Option<Seed>,
    /// Its entry, until that is in the library. A game without a move never gets there.
    unlisted: Option<Change>,
    tape: Tape,
    _claim: Option<Claim>,
    reads_rules: bool,
    asks_to_stop: bool,
    saving: Option<SaveReplay>,
}

/// A game under its usual settings.
pub(crate) fn play(
    env: &Env,
    Wish {
        kind,
        seed,
        level,
        seat,
    }: Wish,
) -> Box<dyn Screen> {
    with_turn_based!(kind, G => {
        let against = |level| Setup::against(Default::default(), seat, level);
        begin::<G>(env, level.map_or_else(Setup::default, against), seed)
    })
}

pub(super) fn begin<G: Board>(
    env: &Env,
    setup: Setup<G::Rules>,
    chosen_seed: Option<Seed>,
) -> Box<dyn Screen> {
    let recorder = Recorder::new(setup, chosen_seed.unwrap_or_else(fresh_seed));
    let start = if chosen_seed.is_some() {
        Start::ChosenSeed
    } else {
        Start::Fresh
    };
    Box::new(Game::<G> {
        chosen_seed,
        ..Game::fresh(env, recorder, start)
    })
}

/// A new game in the library, which goes as `replay` did up to `tick`.
pub(crate) fn play_on<G: Board>(
    env: &Env,
    replay: &Replay,
    tick: Tick,
) -> anyhow::Result<Box<dyn Screen>> {
    let recording = replay.recording_of::<Match<G>>()?;
    ensure!(
        recording
            .settings
            .players
            .iter()
            .any(|it| it.level().is_none()),
        "no person has a seat in this game"
    );
    let recorder = Recorder::play_on(&recording, tick)?;
    let start = Start::PlayedOn(replay.as_parent(recorder.tick()));
    Ok(Box::new(Game::<G>::fresh(env, recorder, start)))
}

/// Goes on with an unfinished game of the library.
pub(crate) fn resume(env: &Env, kind: Kind, game: Id) -> Box<dyn Screen> {
    let (read, library) = (
        env.reader_of_game(env.home.library(), game),
        env.home.library(),
    );
    with_turn_based!(kind, G => {
        let restore = move |_: &_| {
            let claim = claim(&library, game)?;
            let saved = read()?.recording_of::<Match<G>>()?;
            let recorder = Recorder::resume(&saved).map_err(|fault| anyhow!("the game is damaged ({fault})"))?;
            Ok((recorder, Tape::after(game, &saved.log), claim))
        };
        opening::after(env, "Reading the game…", restore, |(recorder, tape, claim), env| {
            Box::new(Game::new(env, recorder, tape, claim))
        })
    })
}

impl<G: Board> Game<G> {
    fn new(env: &Env, recorder: Recorder<Match<G>>, tape: Tape, claim: Option<Claim>) -> Self {
        let setup = recorder.recording().settings.clone();
        let live = turns::live(recorder, &Words::default(), env.now());
        Self {
            live,
            setup,
            chosen_seed: None,
            unlisted: None,
            tape,
            _claim: claim,
            reads_rules: false,
            asks_to_stop: false,
            saving: None,
        }
    }

    fn fresh(env: &Env, recorder: Recorder<Match<G>>, start: Start) -> Self {
        let mut record = GameRecord::free_play(Id::fresh(), Time::now(), recorder.recording());
        record.start = start;
        let tape = Tape::after(record.id, &Log::default());
        let claim = claim(&env.home.library(), record.id).ok().flatten();
        Self {
            unlisted: Some(Change::Game(Box::new(record))),
            ..Self::new(env, recorder, tape, claim)
        }
    }

    fn save(&mut self, env: &Env) {
        if !self.live.log().inputs.is_empty()
            && let Some(stretch) = self.live.due()
        {
            env.library.send(
                self.unlisted
                    .take()
                    .into_iter()
                    .chain([self.tape.append(stretch)])
                    .collect(),
            );
        }
    }

    fn ask_to_stop(&mut self, ui: &Ui) {
        let (stops, cancels) = widgets::dialog(ui, "Stop this game?", |ui| {
            widgets::note(
                ui,
                "It ends here, with no winner. If you leave instead, you can go on with it later.",
            );
            widgets::action_or_cancel(ui, "Stop", true)
        });
        if stops {
            self.live.stop();
        }
        self.asks_to_stop = !stops && !cancels;
    }

    fn afterwards(&mut self, choice: usize, env: &Env) -> Option<Command> {
        let (mut setup, game) = (self.setup.clone(), self.tape.game());
        match choice {
            0 => {}
            1 => return Some(Command::Open(replay::open(env, env.home.library(), game))),
            2 => {
                self.saving = Some(SaveReplay::new(env, env.home.library(), game));
                return None;
            }
            _ => setup.players.reverse(),
        }
        Some(Command::Replace(begin::<G>(env, setup, self.chosen_seed)))
    }
}

impl<G: Board> Screen for Game<G> {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        let back = widgets::top_bar(ui, "Leave", G::LABEL, |ui| {
            self.asks_to_stop |=
                !self.live.is_over() && widgets::button(ui, "Stop the game").clicked();
            self.reads_rules =
                rules_button(ui, &Words::default(), || G::explain(&self.setup.rules));
        });
        if self.asks_to_stop {
            self.ask_to_stop(ui);
        }
        SaveReplay::show(&mut self.saving, ui);
        ui.add_space(-ui.spacing().item_spacing.y);
        if let Some(failure) = env.library.failure() {
            let text = format!("Your game cannot be saved just now. {failure}");
            widgets::strip(ui, |ui| widgets::banner(ui, Tone::Danger, text));
        }
        let offered = if self.unlisted.is_none() {
            3 + usize::from(self.setup.person().is_some())
        } else {
            1
        };
        let choice = self.live.show(ui, env.now(), &AFTERWARDS[..offered]);
        self.save(env);
        back.then_some(Command::Back)
            .or_else(|| self.afterwards(choice?, env))
    }

    fn logic(&mut self, env: &mut Env) {
        let unsaved = autosave::failure(&env.library, env).map(|_| InterruptionKind::SaveFailed);
        let paused = (self.reads_rules || self.asks_to_stop).then_some(InterruptionKind::Pause);
        self.live.logic(&env.ctx, env.now(), unsaved.or(paused));
        self.save(env);
    }
}
