//! One round: how its placement compares with the bot's, and both ways of each collapse.

use bots::tetris::review::Explanation;
use egui::Ui;
use games::Tick;

use super::by_bot::ByBot;
use super::{Practice, ReviewAction, ReviewRequest, boards, collapse, heading, small, words};
use crate::theme::GAP_SMALL;
use crate::widgets;

pub(super) fn show(
    ui: &mut Ui,
    review: &ByBot,
    tick: Tick,
    shows_bot: &mut bool,
) -> Option<ReviewRequest> {
    let Some(round) = review.round_at(tick) else {
        widgets::note(ui, "No piece was placed in this game.");
        return None;
    };
    let rules = &review.rules;
    let decision = &round.decision;
    let explanation = Explanation::of(&round.situation(rules)?, decision);
    let name = format!("Round {}: {}", round.round, round.deal);
    heading(ui, name, words::verdict(decision));
    ui.label(words::judgement(rules, decision, &explanation));
    let cost = words::cost(rules, decision);
    let sentences: Vec<_> = words::difference(decision)
        .into_iter()
        .chain([&*cost])
        .collect();
    small(ui, sentences.join(" "));
    let retry = |ui: &mut Ui| {
        widgets::link_button(ui, "Try it yourself", "Try this round yourself".into()).clicked()
    };
    let (_, retries) =
        egui::Sides::new().show(ui, |ui| ui.checkbox(shows_bot, "Show the bot"), retry);
    if explanation.reason.is_some() {
        let both = [
            ("Played", &*explanation.chosen),
            ("Bot", &*explanation.best),
        ];
        let shown = if *shows_bot { &both[..] } else { &both[..1] };
        boards::show(ui, review.opening(round), shown);
    }
    for fork in &round.forks {
        ui.add_space(GAP_SMALL);
        ui.push_id(fork.placed_round, |ui| {
            collapse::show(ui, rules, fork, round.round)
        });
    }
    let practice = || Box::new(Practice::of_round(review, round));
    retries.then(|| ReviewRequest::Leave(ReviewAction::Practise(practice())))
}
