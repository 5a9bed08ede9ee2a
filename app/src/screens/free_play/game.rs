//! One game of free play, saved to the library as it goes.

use std::time::Duration;

use egui::{Key, Ui};
use games::Tick;
use games::tetris::Tetris;
use recorder::{EndReason, InterruptionKind, Log, Recorder};
use store::{StudyLock, library};
use study::protocol::Words;
use study::puzzle::Puzzle;
use study::{AppendCursor, Change, GameRecord, Id, Start, Time, fresh_seed};

use super::briefing::Briefing;
use super::final_figures::FinalFigures;
use super::menu::{self, MenuChoice};
use super::remarks::Remarks;
use crate::screens::autosave::{self, Autosave};
use crate::screens::save_replay::SaveReplay;
use crate::screens::{Beginning, Command, Destination, Env, Screen, full_screen, game_names};
use crate::speaker::Speaker;
use crate::widgets;
use play::sound::Cue;
use play::tetris::{LiveGame, PlayEvent};

/// The first of these that the player has not bound to a move starts again.
const RETRY_KEYS: [Key; 3] = [Key::R, Key::Backspace, Key::F5];
/// Someone who starts again has their hands on the keys.
const RETRY_COUNTDOWN: Duration = Duration::from_secs(1);
const COUNTDOWN: Duration = Duration::from_secs(3);

struct TetrisScreen {
    live: LiveGame,
    beginning: Beginning,
    record: GameRecord,
    /// The tick and the number of inputs that it began with, until the player has added to them. A game that is left
    /// during the countdown never gets into the library.
    untouched: Option<(Tick, usize)>,
    cursor: AppendCursor,
    _lock: Option<StudyLock>,
    autosave: Autosave,
    remarks: Remarks,
    figures: Option<FinalFigures>,
    saving: Option<SaveReplay>,
    /// Shown in place of the game, before a version's first.
    introduction: Option<Briefing>,
    /// Shown over the pause card.
    briefing: Option<Briefing>,
    speaker: Speaker,
}

pub(crate) fn play(env: &Env, beginning: Beginning) -> Box<dyn Screen> {
    TetrisScreen::begin(env, beginning, COUNTDOWN)
}

pub(super) fn retry_key(env: &Env) -> Option<Key> {
    RETRY_KEYS
        .into_iter()
        .find(|&key| env.settings.bindings.action(key).is_none())
}

impl Screen for TetrisScreen {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        if self.introduce(ui, env) {
            return None;
        }
        self.remark(env);
        let retries = self.saving.is_none()
            && widgets::presses(ui)
                .iter()
                .any(|it| Some(env.settings.bindings.meant(it.sign, it.place)) == retry_key(env));
        SaveReplay::show(&mut self.saving, ui);
        self.briefing
            .take_if(|briefing| !briefing.show(ui, "Close", env.now()));
        let is_solved = self.live.recording().log.progress.end == Some(EndReason::Solved);
        let paused = menu::paused(ui.ctx());
        let over = menu::over(self.puzzle(), is_solved);
        self.live
            .set_menu(menu::labels(&paused), menu::labels(&over));
        let choice = match self.live.show(ui, env.now()) {
            Some(PlayEvent::PauseChoice(place)) => Some(paused[place].0),
            Some(PlayEvent::GameOverChoice(place)) => Some(over[place].0),
            None => retries.then_some(MenuChoice::Again),
        };
        self.sound(&mut env.settings.free_play.volume);
        if choice
            .is_some_and(|choice| !matches!(choice, MenuChoice::Explain | MenuChoice::FullScreen))
        {
            self.live.stop();
        }
        self.save(env);
        Some(match (choice?, self.puzzle().cloned().map(Box::new)) {
            (MenuChoice::Again, _) => {
                Command::Become(Self::begin(env, self.beginning.clone(), RETRY_COUNTDOWN))
            }
            (MenuChoice::Replay, _) => Command::Open(Destination::Replay {
                source: env.home.library(),
                game: self.record.id,
            }),
            (MenuChoice::Save, _) => {
                let mut saving = SaveReplay::new(env, env.home.library(), self.record.id);
                saving.asks_for_name = matches!(self.beginning, Beginning::Challenge(_));
                self.saving = Some(saving);
                return None;
            }
            (MenuChoice::Explain, _) => {
                let rules = *self.live.recording().settings.rules();
                self.briefing = Some(Briefing::new(rules, env.settings.free_play.aids()));
                return None;
            }
            (MenuChoice::FullScreen, _) => {
                full_screen::toggle(ui.ctx());
                return None;
            }
            (MenuChoice::Next(next), _) => {
                Command::Replace(Destination::Puzzles(Some(Box::new(next.clone()))))
            }
            (MenuChoice::Solution, Some(puzzle)) => Command::Open(Destination::Solution(puzzle)),
            (_, Some(puzzle)) => Command::Replace(Destination::Puzzles(Some(puzzle))),
            (_, None) => Command::Back,
        })
    }

    fn logic(&mut self, env: &mut Env) {
        // A slow disk holds nothing up here, as it does in a study: a crash would cost a few seconds of a pastime.
        let failure = autosave::failure(&env.library, env);
        let blocked =
            failure.map(|failure| format!("Your game cannot be saved just now. {failure}"));
        self.live.set_blocked(blocked);
        self.live.logic(&env.ctx, env.now());
        if env.ctx.input(|input| !input.raw.dropped_files.is_empty()) {
            self.live.pause(InterruptionKind::Pause, env.now());
        }
        self.save(env);
    }

    fn may_close(&mut self, env: &mut Env) -> bool {
        self.live.stop();
        self.save(env);
        true
    }
}

impl TetrisScreen {
    fn begin(env: &Env, beginning: Beginning, countdown: Duration) -> Box<dyn Screen> {
        let choice = &env.settings.free_play;
        let dealt = |seed| Recorder::<Tetris>::new(choice.mode.setup(choice.rules()), seed);
        let (recorder, start, title) = match &beginning {
            Beginning::Seed(None) => (dealt(fresh_seed()), Start::Fresh, None),
            Beginning::Seed(Some(seed)) => (dealt(*seed), Start::ChosenSeed, None),
            Beginning::Challenge(code) => {
                let setup = code.mode().setup(choice.rules_for(*code));
                (Recorder::new(setup, code.seed()), Start::ChosenSeed, None)
            }
            Beginning::Replay {
                parent,
                recorder,
                title,
            } => (
                Recorder::clone(recorder),
                Start::PlayedOn(*parent),
                title.clone(),
            ),
            Beginning::Puzzle(it) => (
                Recorder::new(it.setup.clone(), fresh_seed()),
                Start::Fresh,
                Some(it.title.clone()),
            ),
        };
        let mut record = GameRecord::free_play(Id::fresh(), Time::now(), recorder.recording());
        record.start = start;
        record.title = title;
        let untouched = Some((recorder.tick(), recorder.recording().log.inputs.len()));
        let rules = *recorder.recording().settings.rules();
        let title = match &beginning {
            Beginning::Puzzle(it) => it.title.clone(),
            Beginning::Challenge(code) => {
                format!(
                    "Challenge {code}: {}",
                    game_names::mode_name(&rules, code.mode())
                )
            }
            _ => game_names::version_name(&record),
        };
        // A puzzle brings its own lesson, and someone who plays on has been watching.
        let is_first = matches!(beginning, Beginning::Seed(_) | Beginning::Challenge(_))
            && !env.settings.explained.contains(&rules.version);
        let remarks = Remarks::new(env, &recorder.recording().settings);
        let mut live = LiveGame::new(
            recorder,
            title,
            env.settings.bindings.clone(),
            &Words::default(),
            env.now(),
        )
        .with_aids(choice.aids())
        .with_head_start();
        live.volume = Some(choice.volume);
        live.count_in(countdown, env.now());
        let cursor = AppendCursor::after(record.id, &Log::default());
        let autosave = Autosave::default();
        let _lock = library::lock_game(&env.home.library(), record.id)
            .ok()
            .flatten();
        Box::new(Self {
            live,
            beginning,
            record,
            untouched,
            cursor,
            _lock,
            autosave,
            remarks,
            figures: None,
            saving: None,
            introduction: is_first.then(|| Briefing::new(rules, choice.aids())),
            briefing: None,
            speaker: env.speaker(),
        })
    }

    /// Returns whether the game has still to wait.
    fn introduce(&mut self, ui: &Ui, env: &mut Env) -> bool {
        let Some(introduction) = &mut self.introduction else {
            return self.lingers(ui);
        };
        if !introduction.show(ui, "Start", env.now()) {
            let rules = self.live.recording().settings.rules();
            env.settings.explained.insert(rules.version);
            self.introduction = None;
            self.live.count_in(COUNTDOWN, env.now());
            ui.ctx().request_repaint();
        }
        true
    }

    /// egui knows of a dialog for a frame after it has closed, and the game would pause for that.
    fn lingers(&self, ui: &Ui) -> bool {
        let has_dialog = ui.memory(|memory| memory.top_modal_layer().is_some());
        let is_counting_in = !self.live.is_paused() && !self.live.is_over();
        let lingers = has_dialog && is_counting_in;
        if lingers {
            ui.ctx().request_repaint();
        }
        lingers
    }

    /// Plays what there is to hear, and keeps a change of the pause card's slider in `volume`.
    fn sound(&mut self, volume: &mut u8) {
        let chosen = self.live.volume.unwrap_or(*volume);
        let sample = (chosen != *volume).then_some(Cue::Lock);
        *volume = chosen;
        let cues = self.live.take_cues().into_iter().chain(sample);
        self.speaker.play(cues, chosen);
    }

    fn puzzle(&self) -> Option<&Puzzle> {
        if let Beginning::Puzzle(puzzle) = &self.beginning {
            Some(puzzle)
        } else {
            None
        }
    }

    fn remark(&mut self, env: &Env) {
        let (aim, result) = self.remarks.on(env, &self.record, self.live.recording());
        let chance = self
            .puzzle()
            .and_then(|puzzle| puzzle.chance)
            .map(game_names::chance_text);
        let retry = retry_key(env).map(|key| format!("{} starts again", key.name()));
        self.live.set_remarks(
            [aim, chance, retry]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join("  ·  "),
            result,
        );
        let progress = self.live.recording().log.progress;
        if self.live.is_over() && self.untouched.is_none() && self.puzzle().is_none() {
            let new = || FinalFigures::new(env, &self.record, progress);
            self.live
                .set_figures(self.figures.get_or_insert_with(new).texts());
        }
    }

    fn save(&mut self, env: &Env) {
        let log = &self.live.recording().log;
        if self.untouched == Some((log.progress.tick, log.inputs.len())) {
            return;
        }
        if let Some(stretch) = self.autosave.due(&mut self.live, env) {
            let entry = self
                .untouched
                .take()
                .map(|_| Change::Game(Box::new(self.record.clone())));
            env.library.send(
                entry
                    .into_iter()
                    .chain([self.cursor.append(stretch)])
                    .collect(),
            );
        }
    }
}
