//! What a player can do when a game of free play is paused or over.

use egui::Context;
use study::puzzle::{Chance, Puzzle};

use crate::screens::full_screen;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Again,
    Replay,
    Save,
    Next(&'static Puzzle),
    Solution,
    Explain,
    FullScreen,
    Leave,
}

/// Buttons, the likeliest first.
pub(super) type Menu = Vec<(Choice, &'static str)>;

pub(super) fn paused(ctx: &Context) -> Menu {
    vec![
        (Choice::Again, "Start again"),
        (Choice::Explain, "How it works"),
        (Choice::FullScreen, full_screen::label(ctx)),
        (Choice::Leave, "Leave"),
    ]
}

pub(super) fn over(puzzle: Option<&Puzzle>, is_solved: bool) -> Menu {
    let replay = (Choice::Replay, "Watch the replay");
    let leave = (Choice::Leave, "Leave");
    let Some(puzzle) = puzzle else {
        return vec![
            (Choice::Again, "Play again"),
            replay,
            (Choice::Save, "Save as a file…"),
            leave,
        ];
    };
    let next = Puzzle::in_set(&puzzle.setup).and_then(|place| Puzzle::set().get(place + 1));
    let next = next.map(|(_, next)| (Choice::Next(next), "Next puzzle"));
    let has_solution = puzzle.chance.is_some_and(|chance| chance != Chance::NONE);
    let choices = if is_solved {
        [
            next,
            Some((Choice::Again, "Play again")),
            Some(replay),
            None,
        ]
    } else {
        [
            Some((Choice::Again, "Try again")),
            Some(replay),
            has_solution.then_some((Choice::Solution, "Watch a solution")),
            next,
        ]
    };
    choices.into_iter().flatten().chain([leave]).collect()
}

pub(super) fn labels(menu: &Menu) -> Vec<String> {
    menu.iter().map(|&(_, label)| label.to_owned()).collect()
}
