//! The rules and hints in words.

use games::tug_of_war::{Card, Rules, TugOfWar, View};
use games::turns::{Kind, Seat};
use study::protocol::Words;

use super::{LAST_ROUNDS, LONGEST_WAIT};

pub(super) fn explain(words: &Words, rules: &Rules) -> Vec<String> {
    let counted = |count: u16, one, several| {
        words.fill(if count == 1 { one } else { several }, &[("count", count)])
    };
    let rounds = counted(rules.rounds, "tug_of_war_one_round", "tug_of_war_rounds");
    let held = counted(rules.hand_size, "tug_of_war_one_card", "tug_of_war_cards");
    let dealing = [
        ("chance", rules.deal_percent.to_string()),
        ("cards", held),
        ("budget", rules.budget.to_string()),
    ];
    let share = |card| 100.0 * f64::from(rules.deck.weight(card)) / f64::from(rules.deck.total());
    let line = |dealt| {
        let values = [
            ("card", card(words, dealt).to_owned()),
            ("share", format!("{:.0}", share(dealt))),
            ("effect", effect(words, dealt)),
        ];
        words.fill("tug_of_war_rules_card", &values)
    };
    let cards: Vec<_> = Card::ALL
        .into_iter()
        .filter(|&card| share(card) > 0.0)
        .map(line)
        .collect();
    let waiting = [("longest", LONGEST_WAIT), ("last", LAST_ROUNDS)];
    vec![
        words.fill("tug_of_war_rules_qubit", &[("rounds", rounds)]),
        words.fill("tug_of_war_rules_round", &dealing),
        cards.join("\n"),
        words.fill("tug_of_war_rules_wait", &waiting),
    ]
}

pub(super) fn team(words: &Words, team: Seat) -> &str {
    words.seat(Kind::of::<TugOfWar>(), team)
}

/// A gate has its letter in every language.
pub(super) fn card(words: &Words, card: Card) -> &str {
    match card {
        Card::Measure => words.get("tug_of_war_measure"),
        Card::Reverse => words.get("tug_of_war_reverse"),
        Card::X | Card::Z | Card::H => card.label(),
    }
}

/// What a card does, as a sentence.
pub(super) fn caption(words: &Words, shown: Card) -> String {
    let values = [
        ("card", card(words, shown).to_owned()),
        ("effect", effect(words, shown)),
    ];
    words.fill("tug_of_war_effect", &values)
}

fn effect(words: &Words, card: Card) -> String {
    words
        .get(&format!("tug_of_war_effect_{}", card.id()))
        .to_owned()
}

/// To two places, with the language's decimal sign.
pub(super) fn amplitude(words: &Words, amplitude: f64) -> String {
    let hundredths = (100.0 * amplitude.abs()).round() as u32;
    let is_negative = amplitude < 0.0 && hundredths > 0;
    let sign = if is_negative { "−" } else { "" };
    let values = [
        ("whole", format!("{sign}{}", hundredths / 100)),
        ("hundredths", format!("{:02}", hundredths % 100)),
    ];
    words.fill("tug_of_war_decimal", &values)
}

pub(super) fn prompt(words: &Words, view: &View) -> String {
    let holding = view.holding();
    let word = match holding.fresh {
        _ if view.rounds_left() == 1 => "tug_of_war_last_move",
        Some(fresh) => return words.fill("tug_of_war_drew", &[("card", card(words, fresh))]),
        None if holding.hand.size() == usize::from(view.rules.hand_size) => "tug_of_war_full_hand",
        None => "tug_of_war_choose",
    };
    words.get(word).to_owned()
}

/// What came of the last move. Both teams read this, so it says nothing of deals.
pub(super) fn result(words: &Words, view: &View) -> String {
    let Some(turn) = view.turns.last() else {
        return String::new();
    };
    let measured = |word, team: Seat| words.fill(word, &[("result", team.index())]);
    let parts = [
        turn.played
            .card()
            .map(|_| words.fill("tug_of_war_in_round", &[("round", turn.round)])),
        turn.measured
            .map(|team| measured("tug_of_war_measured", team)),
        view.winner
            .map(|team| measured("tug_of_war_measured_last", team)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
