//! Qubit Tug-of-War on screen: the rope, the qubit on its circle, the odds over time, and the cards.

mod chart;
mod circle;
mod gates;
mod hand;
mod marks;
mod outlook;
mod words;

use std::time::Duration;

use egui::{Rect, Slider, Ui};
use games::tug_of_war::{Card, Move, Options, Qubit, Rules, TugOfWar, View};
use games::turns::{Played, Seat};
use study::protocol::Words;

use crate::theme::GAP;
use crate::turns::{Board, Scene};

/// Waiting lasts so many rounds at most, and leaves the last few to the person.
const LONGEST_WAIT: u16 = 10;
const LAST_ROUNDS: u16 = 3;
const ROPE_HEIGHT: f32 = 46.0;

impl Board for TugOfWar {
    /// Whether the person has passed by choosing to wait.
    type State = bool;

    const HAS_SECRETS: bool = true;
    const PLAYS_FORCED_MOVES: bool = true;
    const PAUSE: Duration = Duration::from_millis(130);

    fn explain(words: &Words, rules: &Rules) -> Vec<String> {
        words::explain(words, rules)
    }

    fn move_name(words: &Words, chosen: Move) -> String {
        match chosen {
            Move::Pass => words.get("tug_of_war_pass").to_owned(),
            Move::Play(card) => words::card(words, card).to_owned(),
        }
    }

    fn move_result(words: &Words, _: &View, _: Move, after: &View) -> String {
        words::result(words, after)
    }

    fn emblem(ui: &Ui, square: Rect) {
        let qubit = Qubit::new(&Rules::default());
        circle::emblem(ui, square, qubit.turned(8));
    }

    fn settings(ui: &mut Ui, rules: &mut Rules) {
        let mut options: Options = **rules;
        ui.add(
            Slider::new(&mut options.rounds, Options::ROUNDS)
                .logarithmic(true)
                .text("Rounds"),
        );
        ui.add(
            Slider::new(&mut options.deal_percent, Options::DEAL_PERCENTS)
                .suffix("%")
                .text("Chance of a card"),
        );
        ui.collapsing("More settings", |ui| {
            ui.add(
                Slider::new(&mut options.period, Options::PERIODS)
                    .text("Rounds until the odds repeat"),
            );
            ui.add(
                Slider::new(&mut options.hand_size, Options::HAND_SIZES).text("Cards in a hand"),
            );
            ui.add(
                Slider::new(&mut options.budget, Options::AMOUNTS)
                    .logarithmic(true)
                    .text("Cards in a game"),
            );
            let deck = &mut options.deck;
            let weights = [
                &mut deck.measure,
                &mut deck.x,
                &mut deck.z,
                &mut deck.h,
                &mut deck.reverse,
            ];
            for (card, weight) in Card::ALL.into_iter().zip(weights) {
                ui.add(
                    Slider::new(weight, Options::AMOUNTS)
                        .logarithmic(true)
                        .text(format!("Weight of {}", card.label())),
                );
            }
        });
        *rules = options.try_into().unwrap_or(*rules);
    }

    fn show(ui: &mut Ui, waits: &mut bool, scene: &Scene<'_, Self>) -> Option<Move> {
        let all = ui.max_rect();
        let all = Rect::from_center_size(all.center(), all.size().min(egui::vec2(1200.0, 860.0)));
        let (rope, rest) = all.split_top_bottom_at_y(all.top() + ROPE_HEIGHT);
        let (middle, cards) =
            rest.split_top_bottom_at_y(rest.bottom() - (all.height() * 0.27).clamp(112.0, 170.0));
        let mut middle = middle.shrink2(egui::vec2(0.0, GAP));
        let numbers = middle.with_min_y(middle.bottom() - gates::HEIGHT);
        if scene.amplitudes {
            middle.set_bottom(numbers.top() - GAP);
        }
        let (left, right) = middle
            .split_left_right_at_x(middle.left() + middle.height().min(middle.width() * 0.48));

        let choice = hand::show(ui, cards, scene);
        chart::rope(ui, rope, scene.words, scene.view);
        circle::show(ui, left, scene, choice.previewed);
        let chart = right.with_min_x(right.left() + GAP);
        chart::show(ui, chart, scene.words, scene.view, choice.previewed);
        if scene.amplitudes {
            gates::show(ui, numbers, scene.words, scene.view.qubit, choice.previewed);
        }
        *waits = choice.waits;
        choice.made
    }

    fn prompt(_: &bool, scene: &Scene<'_, Self>) -> String {
        words::prompt(scene.words, scene.view)
    }

    fn repeats(waits: &bool) -> bool {
        *waits
    }

    fn goes_on(since: &View, now: &View) -> bool {
        let is_quiet = now
            .turns
            .iter()
            .skip(since.turns.len())
            .all(|turn| turn.played == Move::Pass);
        let is_early =
            now.round() < since.round() + LONGEST_WAIT && now.rounds_left() > LAST_ROUNDS;
        is_quiet && is_early && now.holding().dealt == since.holding().dealt
    }

    fn is_collapse(_: &View, chosen: Move, after: &View) -> bool {
        chosen == Move::Play(Card::Measure) || after.winner.is_some()
    }

    fn is_listed(played: &Played<Move>) -> bool {
        played.chosen != Move::Pass || !played.result.is_empty()
    }
}

fn colour(ui: &Ui, team: Seat) -> egui::Color32 {
    TugOfWar::colour(ui, team)
}
