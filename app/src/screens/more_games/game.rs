//! One game of turns in free play, saved to the library after every move.

use anyhow::{Context, anyhow};
use egui::Ui;
use games::turns::{Kind, Match, Setup};
use games::{AnySettings, Seed, Tick, with_turn_based};
use recorder::{InterruptionKind, Log, Recorder};
use store::StudyLock;
use store::library::lock_game;
use study::protocol::Words;
use study::{AppendCursor, Change, GameRecord, Id, Replay, Start, Time, fresh_seed};

use crate::screens::save_replay::SaveReplay;
use crate::screens::{Command, Destination, Env, Screen, autosave, opening};
use crate::widgets::{self, Tone};
use play::turns::{self, Board, LiveMatch, rules_button};

/// The last is offered only against the computer.
const AFTERWARDS: [&str; 4] = [
    "Play again",
    "Watch the replay",
    "Save as a file…",
    "Swap sides",
];

struct MatchScreen<G: Board> {
    live: Box<dyn LiveMatch>,
    setup: Setup<G::Rules>,
    chosen_seed: Option<Seed>,
    /// Its entry, until that is in the library. A game without a move never gets there.
    unlisted: Option<Change>,
    cursor: AppendCursor,
    _lock: Option<StudyLock>,
    reads_rules: bool,
    asks_to_stop: bool,
    saving: Option<SaveReplay>,
}

pub(crate) fn play<G: Board>(
    env: &Env,
    settings: &AnySettings,
    chosen_seed: Option<Seed>,
) -> anyhow::Result<Box<dyn Screen>> {
    let setup = settings
        .typed::<Match<G>>()
        .context("the settings are of another game")?;
    Ok(begin::<G>(env, setup, chosen_seed))
}

fn begin<G: Board>(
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
    Box::new(MatchScreen::<G> {
        chosen_seed,
        ..MatchScreen::fresh(env, recorder, start)
    })
}

/// A new game in the library, which goes as `replay` did up to `tick`.
pub(crate) fn play_on<G: Board>(
    env: &Env,
    replay: &Replay,
    tick: Tick,
) -> anyhow::Result<Box<dyn Screen>> {
    let recording = replay.recording_of::<Match<G>>()?;
    let recorder = Recorder::play_on(&recording, tick)?;
    let start = Start::PlayedOn(replay.as_parent(recorder.tick()));
    Ok(Box::new(MatchScreen::<G>::fresh(env, recorder, start)))
}

/// Goes on with an unfinished game of the library.
pub(crate) fn resume(env: &Env, kind: Kind, game: Id) -> Box<dyn Screen> {
    let read = env.reader_of_game(env.home.library(), game);
    let library = env.home.library();
    with_turn_based!(kind, G => {
        let restore = move |_: &_| {
            let lock = lock_game(&library, game)?;
            let saved = read()?.recording_of::<Match<G>>()?;
            let recorder = Recorder::resume(&saved).map_err(|fault| anyhow!("the game is damaged ({fault})"))?;
            Ok((recorder, AppendCursor::after(game, &saved.log), lock))
        };
        opening::after(env, "Reading the game…", restore, |(recorder, cursor, lock), env| {
            Command::Become(Box::new(MatchScreen::new(env, recorder, cursor, lock)))
        })
    })
}

impl<G: Board> MatchScreen<G> {
    fn new(
        env: &Env,
        recorder: Recorder<Match<G>>,
        cursor: AppendCursor,
        lock: Option<StudyLock>,
    ) -> Self {
        let setup = recorder.recording().settings.clone();
        let live = turns::live(recorder, &Words::default(), true, env.now());
        Self {
            live,
            setup,
            chosen_seed: None,
            unlisted: None,
            cursor,
            _lock: lock,
            reads_rules: false,
            asks_to_stop: false,
            saving: None,
        }
    }

    fn fresh(env: &Env, recorder: Recorder<Match<G>>, start: Start) -> Self {
        let mut record = GameRecord::free_play(Id::fresh(), Time::now(), recorder.recording());
        record.start = start;
        let cursor = AppendCursor::after(record.id, &Log::default());
        let lock = lock_game(&env.home.library(), record.id).ok().flatten();
        Self {
            unlisted: Some(Change::Game(Box::new(record))),
            ..Self::new(env, recorder, cursor, lock)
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
                    .chain([self.cursor.append(stretch)])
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
        let mut setup = self.setup.clone();
        let game = self.cursor.game();
        match choice {
            0 => {}
            1 => {
                return Some(Command::Open(Destination::Replay {
                    source: env.home.library(),
                    game,
                }));
            }
            2 => {
                self.saving = Some(SaveReplay::new(env, env.home.library(), game));
                return None;
            }
            _ => setup.players.reverse(),
        }
        Some(Command::Become(begin::<G>(env, setup, self.chosen_seed)))
    }
}

impl<G: Board> Screen for MatchScreen<G> {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        let back = widgets::top_bar(ui, "Leave", G::LABEL, |ui| {
            self.asks_to_stop |=
                !self.live.is_over() && widgets::button(ui, "Stop the game").clicked();
            let words = Words::default();
            self.reads_rules = rules_button(ui, &words, || G::explain(&words, &self.setup.rules));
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
