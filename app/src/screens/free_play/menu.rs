//! What a player can do when a game of free play is paused or over.

use egui::Context;
use study::puzzle::{Chance, Puzzle};

use crate::screens::full_screen;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MenuChoice {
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
pub(super) type Menu = Vec<(MenuChoice, &'static str)>;

pub(super) fn paused(ctx: &Context) -> Menu {
    vec![
        (MenuChoice::Again, "Start again"),
        (MenuChoice::Explain, "How it works"),
        (MenuChoice::FullScreen, full_screen::label(ctx)),
        (MenuChoice::Leave, "Leave"),
    ]
}

pub(super) fn over(puzzle: Option<&Puzzle>, is_solved: bool) -> Menu {
    let replay = (MenuChoice::Replay, "Watch the replay");
    let leave = (MenuChoice::Leave, "Leave");
    let Some(puzzle) = puzzle else {
        return vec![
            (MenuChoice::Again, "Play again"),
            replay,
            (MenuChoice::Save, "Save as a file…"),
            leave,
        ];
    };
    let next = Puzzle::in_set(&puzzle.setup).and_then(|place| Puzzle::set().get(place + 1));
    let next = next.map(|(_, next)| (MenuChoice::Next(next), "Next puzzle"));
    let has_solution = puzzle.chance.is_some_and(|chance| chance != Chance::NONE);
    let choices = if is_solved {
        [
            next,
            Some((MenuChoice::Again, "Play again")),
            Some(replay),
            None,
        ]
    } else {
        [
            Some((MenuChoice::Again, "Try again")),
            Some(replay),
            has_solution.then_some((MenuChoice::Solution, "Watch a solution")),
            next,
        ]
    };
    choices.into_iter().flatten().chain([leave]).collect()
}

pub(super) fn labels(menu: &Menu) -> Vec<String> {
    menu.iter().map(|&(_, label)| label.to_owned()).collect()
}
