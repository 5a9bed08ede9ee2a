//! One puzzle before it is played: its lesson, its board, and what the solver makes of it.

use anyhow::bail;
use egui::{Sense, Ui, vec2};
use games::tetris::Tetris;
use games::{Game, Seed};
use store::files;
use study::puzzle::{Chance, Puzzle};
use study::solving::{Answer, Limits, Solved};

use crate::background::Background;
use crate::screens::{Beginning, Command, Destination, Env, Screen, game_names, opening};
use crate::theme::{GAP_LARGE, GAP_SMALL};
use crate::widgets::{self, Tone};
use play::tetris::paint_puzzle;

const TOO_LARGE: &str =
    "This puzzle is too large to solve here. The solve command can search for longer.";

pub(super) struct Chosen {
    /// Its chance is the solver's, once that is known.
    puzzle: Puzzle,
    solving: Option<Background<anyhow::Result<Solved>>>,
}

impl Chosen {
    pub(super) fn new(env: &Env, mut puzzle: Puzzle) -> Self {
        // Only the set's stated chances have been checked.
        puzzle.chance =
            Puzzle::in_set(&puzzle.setup).and_then(|place| Puzzle::set()[place].1.chance);
        let copy = puzzle.clone();
        let solve = || {
            Background::with_progress(&env.ctx, move |progress| {
                Ok(copy.solve(Limits::INTERACTIVE, progress)?)
            })
        };
        Self {
            solving: puzzle.chance.is_none().then(solve),
            puzzle,
        }
    }

    pub(super) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// `height` is that of the page.
    pub(super) fn show(&mut self, ui: &mut Ui, is_solved: bool, height: f32) -> Option<Command> {
        if let Some(Ok(solved)) = Background::finish(&mut self.solving) {
            self.puzzle.chance = solved.answer.chance();
        }
        let puzzle = &self.puzzle;
        let top = ui.cursor().top();
        widgets::title(ui, &puzzle.title);
        if !puzzle.lesson.is_empty() {
            ui.add(egui::Label::new(&puzzle.lesson).wrap());
        }
        ui.horizontal_wrapped(|ui| {
            widgets::badge(ui, Tone::Info, game_names::rules_name(puzzle.setup.rules()));
            match (puzzle.chance, &self.solving) {
                (Some(chance), _) => {
                    widgets::badge(ui, Tone::Info, game_names::chance_text(chance))
                }
                (None, Some(_)) => widgets::note(ui, "Working out the best chance…"),
                (None, None) => widgets::note(ui, TOO_LARGE),
            };
            if is_solved {
                widgets::badge(ui, Tone::Good, "Solved");
            }
        });
        let buttons = |ui: &mut Ui| {
            if widgets::default_button(ui, "Play").clicked() {
                return Some(Command::Replace(Destination::Tetris(Beginning::Puzzle(
                    Box::new(puzzle.clone()),
                ))));
            }
            let has_one = puzzle.chance.is_some_and(|chance| chance != Chance::NONE);
            let watch = widgets::button_if(ui, has_one, "Watch a solution");
            watch
                .clicked()
                .then(|| Command::Open(Destination::Solution(Box::new(puzzle.clone()))))
        };
        let command = ui.horizontal(buttons).inner;
        ui.add_space(GAP_SMALL);
        let left = height - (ui.cursor().top() - top) - 2.5 * GAP_LARGE;
        let (room, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), left.max(240.0)), Sense::hover());
        // Any seed will do, but a random age that it shows may not be the game's.
        paint_puzzle(ui, room, Tetris::new(&puzzle.setup, Seed(0)).view());
        command
    }
}

/// The viewer, with a game in which the best play succeeds.
pub(crate) fn solution(env: &Env, puzzle: Puzzle) -> Box<dyn Screen> {
    let path = env.home.solution();
    let written = env.home.solution();
    let solve = move |progress: &_| match puzzle.solve(Limits::INTERACTIVE, progress)?.answer {
        Answer::Yes { proof, .. } => {
            Ok(files::replace(&written, &proof.to_file()?).map(|()| proof.game)?)
        }
        Answer::No => bail!("this puzzle has no solution."),
        Answer::Unknown(_) => bail!(TOO_LARGE),
    };
    opening::after(env, "Searching for a solution…", solve, |game, _| {
        Command::Replace(Destination::Replay { source: path, game })
    })
}
