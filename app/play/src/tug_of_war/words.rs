//! The rules and hints in words.

use games::tug_of_war::{Card, Rules, View};
use study::counted;

use super::{LAST_ROUNDS, LONGEST_WAIT};

pub(super) fn explain(rules: &Rules) -> Vec<String> {
    let rounds = counted(rules.rounds.into(), "round");
    let held = counted(rules.hand_size.into(), "card");
    let share = |card| 100.0 * f64::from(rules.deck.weight(card)) / f64::from(rules.deck.total());
    let dealt = Card::ALL.into_iter().filter(|&card| share(card) > 0.0);
    let cards: Vec<_> = dealt
        .map(|card| format!("{} ({:.0}%): {}", card.label(), share(card), effect(card)))
        .collect();
    vec![
        format!(
            "Two teams share one qubit, drawn as an arrow. After {rounds} it is measured, and the result, 0 or 1, names \
             the winner. The nearer the arrow lies to the level axis, the likelier is 0; the nearer to upright, 1."
        ),
        format!(
            "In each round Team 0 plays a card or passes, then Team 1, and then the arrow turns a little. Each team has \
             a {}% chance of a new card a round, until it holds {held} or has had {}. Hands are secret.",
            rules.deal_percent, rules.budget
        ),
        cards.join("\n"),
        format!(
            "Only the end counts, so late cards matter most. With no cards you pass by yourself. Wait passes for you \
             until a card is played or you get one, for up to {LONGEST_WAIT} rounds, and never in the last {LAST_ROUNDS}."
        ),
    ]
}

pub(super) fn effect(card: Card) -> &'static str {
    match card {
        Card::Measure => "collapses the qubit to 0 or 1, by its odds.",
        Card::X => "swaps the two teams’ odds.",
        Card::Z => "keeps the odds, but rising ones now fall.",
        Card::H => "turns even odds into sure ones, and back.",
        Card::Reverse => "makes the arrow turn the other way.",
    }
}

pub(super) fn prompt(view: &View) -> String {
    let holding = view.holding();
    match holding.fresh {
        _ if view.rounds_left() == 1 => "This is your last move.".to_owned(),
        Some(card) => format!("You drew {}. Play a card, pass or wait.", card.label()),
        None if holding.hand.size() == usize::from(view.rules.hand_size) => {
            "A full hand draws no more cards.".to_owned()
        }
        None => "Play a card, pass or wait.".to_owned(),
    }
}
