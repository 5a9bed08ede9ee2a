//! Trying rounds of a reviewed game again, with no clock, and hearing what the bot makes of each try.

use bots::tetris::review::{Decision, Explanation, RoundReview};
use egui::{Rect, Ui};
use games::tetris::{Key, Limit, Placement, View};
use study::protocol::Words;

use super::by_bot::ByBot;
use super::hand::{Hand, take_presses};
use super::{boards, heading, small, words};
use crate::Aids;
use crate::background::Background;
use crate::tetris::Bindings;
use crate::tetris::draw::{GameLayout, KeyDisplay, Moment, paint_suggestion};
use crate::theme::{FIELD, GAP_SMALL};
use crate::widgets::{self, Tone};

/// Two losses that differ by no more than this share are the same to a player.
const ALIKE: f64 = 0.1;

/// One or more rounds to try, in order.
pub struct Practice {
    /// Never empty.
    exercises: Vec<Exercise>,
    current: usize,
    attempt: Attempt,
    shows_answer: bool,
    /// Whether these are a game's mistakes, and not a round that the user picked.
    is_lesson: bool,
}

struct Exercise {
    round: RoundReview,
    opening: View,
    /// Whether some try was good enough, before the answer was shown.
    is_solved: bool,
}

enum Attempt {
    Steering(Option<Box<Hand>>),
    Judging(Background<Option<Decision>>),
    Judged(Box<Decision>),
}

impl Exercise {
    fn new(review: &ByBot, round: &RoundReview) -> Self {
        let mut opening = review.opening(round).clone();
        opening.limit = Limit::default();
        Self {
            round: round.clone(),
            opening,
            is_solved: false,
        }
    }

    fn begin(&self) -> Attempt {
        let view = &self.opening;
        let hand = |(falling, _)| Box::new(Hand::new(&view.rules, view.position.field(), falling));
        Attempt::Steering(view.falling.map(hand))
    }

    /// Whether a try is no mistake, and gives away at most half of what the game's move did.
    fn accepts(&self, tried: &Decision) -> bool {
        !tried.is_mistake() && tried.loss <= self.round.decision.loss / 2.0
    }
}

impl Practice {
    pub(super) fn of_round(review: &ByBot, round: &RoundReview) -> Self {
        Self::new(vec![Exercise::new(review, round)], false)
    }

    /// Of a review that lists some.
    pub(super) fn of_mistakes(review: &ByBot) -> Self {
        let mistakes = review.costliest.iter();
        let mut exercises: Vec<_> = mistakes.map(|it| Exercise::new(review, it)).collect();
        exercises.sort_by_key(|it| it.round.round);
        Self::new(exercises, true)
    }

    fn new(exercises: Vec<Exercise>, is_lesson: bool) -> Self {
        Self {
            attempt: exercises[0].begin(),
            exercises,
            current: 0,
            shows_answer: false,
            is_lesson,
        }
    }

    pub fn title(&self) -> String {
        if !self.is_lesson {
            return "Try it yourself".to_owned();
        }
        let count = self.exercises.len();
        format!("Learn from your mistakes: {} of {count}", self.current + 1)
    }

    /// Call this before any button is drawn, since it takes the game's keys from them.
    pub fn take_keys(&mut self, ui: &Ui, bindings: &Bindings) {
        let exercise = &mut self.exercises[self.current];
        let rules = exercise.opening.rules;
        for press in take_presses(ui, bindings) {
            if let Attempt::Steering(Some(hand)) = &mut self.attempt
                && let Some(landed) = hand.press(&rules, press)
            {
                let round = exercise.round.clone();
                let judge =
                    move || Some(Decision::of(&round.situation(&rules)?, landed.placements()));
                self.attempt = Attempt::Judging(Background::spawn(ui.ctx(), judge));
            }
        }
        if let Attempt::Judging(task) = &self.attempt
            && let Some(Some(decision)) = task.poll()
        {
            exercise.is_solved |= !self.shows_answer && exercise.accepts(&decision);
            self.attempt = Attempt::Judged(Box::new(decision));
        }
    }

    pub fn show_field(&self, ui: &Ui, room: Rect) {
        let Exercise { round, opening, .. } = &self.exercises[self.current];
        let mut view = opening.clone();
        let rules = view.rules;
        view.rules = rules.with(|it| it.ghost = true).unwrap_or(rules);
        view.falling = match (&self.attempt, view.falling) {
            (Attempt::Steering(Some(hand)), Some((_, colour))) => Some((hand.falling(), colour)),
            (Attempt::Judged(tried), Some((falling, colour))) => {
                Some((falling.moved_to_all(&tried.chosen), colour))
            }
            _ => None,
        };
        let keys = KeyDisplay::Held(view.held);
        let layout = GameLayout {
            moment: &Moment::new(view, 0.0).with_aids(Aids::ALL),
            words: &Words::default(),
            keys,
            hidden: false,
        };
        let grid = layout.show_narrow(ui, room).grid;
        if self.shows_answer {
            let tag = ("Bot", FIELD.highlight);
            paint_suggestion(ui.painter(), grid, &rules, self.answer(round), tag, true);
        }
    }

    /// The bot's move in the game's review, or its improvement on a try at a round that was played best.
    fn answer<'a>(&'a self, round: &'a RoundReview) -> &'a [Placement] {
        match &self.attempt {
            Attempt::Judged(tried) if tried.best != tried.chosen => &tried.best,
            _ => &round.decision.best,
        }
    }

    /// The task, or the verdict on a try. Returns whether the user has finished.
    pub fn show_panel(&mut self, ui: &mut Ui, bindings: &Bindings) -> bool {
        let exercise = &self.exercises[self.current];
        let Exercise { round, opening, .. } = exercise;
        let rules = &opening.rules;
        let Some(situation) = round.situation(rules) else {
            return true;
        };
        let tried = match &self.attempt {
            Attempt::Judged(tried) => Some(&**tried),
            _ => None,
        };
        let decision = tried.unwrap_or(&round.decision);
        let explanation = Explanation::of(&situation, decision);
        let is_accepted = tried.is_some_and(|it| exercise.accepts(it));
        let name = match tried {
            Some(_) => "Your try".to_owned(),
            None => format!("Round {} in the game", round.round),
        };
        heading(ui, name, words::verdict(decision));
        ui.label(words::judgement(rules, decision, &explanation));
        small(ui, words::cost(rules, decision));
        ui.add_space(GAP_SMALL);
        match tried {
            Some(tried) => self.show_comparison(ui, tried),
            None => show_keys(ui, opening, bindings),
        }
        ui.add_space(GAP_SMALL);
        let choice = self.show_buttons(ui, tried.is_some(), is_accepted);
        ui.add_space(GAP_SMALL);
        let own = if tried.is_some() {
            "Your try"
        } else {
            "Played"
        };
        let both = [(own, &*explanation.chosen), ("Bot", &*explanation.best)];
        let shows_both = (self.shows_answer || is_accepted) && explanation.reason.is_some();
        boards::show(ui, opening, if shows_both { &both } else { &both[..1] });
        choice.is_some_and(|choice| self.follow(choice))
    }

    fn show_comparison(&self, ui: &mut Ui, tried: &Decision) {
        let exercise = &self.exercises[self.current];
        let played = &exercise.round.decision;
        let (tone, text) = match tried.loss {
            _ if exercise.accepts(tried) && tried.loss < played.loss => {
                (Tone::Good, "Well done: that beats the game’s move.")
            }
            _ if exercise.accepts(tried) => (Tone::Good, "That is as good as the game’s move."),
            loss if (loss - played.loss).abs() <= ALIKE * played.loss => {
                (Tone::Warning, "That is no better than the game’s move.")
            }
            loss if loss < played.loss => (Tone::Warning, "Better, but there is more to find."),
            _ => (Tone::Danger, "That is worse than the game’s move."),
        };
        ui.colored_label(tone.colour(ui), text);
        if self.is_lesson && self.is_last() {
            let solved = self.exercises.iter().filter(|it| it.is_solved).count();
            let count = self.exercises.len();
            small(
                ui,
                format!("You found a good move for {solved} of {count} without help."),
            );
        }
    }

    fn is_last(&self) -> bool {
        self.current + 1 == self.exercises.len()
    }

    /// After a try, Enter goes on if that was good, and tries again if not.
    fn show_buttons(&self, ui: &mut Ui, has_tried: bool, is_accepted: bool) -> Option<Choice> {
        let onward = if self.is_last() { "Done" } else { "Next" };
        let buttons = [
            (Choice::Again, "Try again", has_tried),
            (Choice::Answer, "Answer", !self.shows_answer && !is_accepted),
            (Choice::Onward, onward, true),
        ];
        let default = if is_accepted {
            Choice::Onward
        } else {
            Choice::Again
        };
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = GAP_SMALL;
            for (choice, label, _) in buttons.into_iter().filter(|&(.., is_offered)| is_offered) {
                // An id of its own, so that the keyboard stays with a button while others come and go.
                let button = ui.push_id((label, has_tried), |ui| match choice == default {
                    true => widgets::default_button(ui, label),
                    false => widgets::button(ui, label),
                });
                if button.inner.clicked() {
                    chosen = Some(choice);
                }
            }
        });
        chosen
    }

    /// Returns whether that ends the practice.
    fn follow(&mut self, choice: Choice) -> bool {
        match choice {
            Choice::Answer => self.shows_answer = true,
            Choice::Again => self.attempt = self.exercises[self.current].begin(),
            Choice::Onward if self.is_last() => return true,
            Choice::Onward => {
                self.current += 1;
                self.shows_answer = false;
                self.attempt = self.exercises[self.current].begin();
            }
        }
        false
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Again,
    Answer,
    Onward,
}

fn show_keys(ui: &mut Ui, opening: &View, bindings: &Bindings) {
    ui.label("Place the piece yourself. There is no clock.");
    let words = Words::default();
    let uses: [(&[Key], _); 4] = [
        (&[Key::Left, Key::Right], "move"),
        (&[Key::Clockwise, Key::Anticlockwise], "turn"),
        (&[Key::SoftDrop], "lower"),
        (&[Key::HardDrop], "place"),
    ];
    // A piece has to be placed somehow, so the hard drop works under any handling.
    let works = |key: &&Key| **key == Key::HardDrop || key.works_under(&opening.rules);
    for pair in uses.chunks(2) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP_SMALL / 2.0;
            for (keys, name) in pair.iter().filter(|(keys, _)| works(&&keys[0])) {
                for &key in keys.iter().filter(works) {
                    if let Some(label) = bindings.labels(key, &words).first() {
                        widgets::key_cap(ui, label);
                    }
                }
                ui.weak(*name);
                ui.add_space(GAP_SMALL);
            }
        });
    }
}
