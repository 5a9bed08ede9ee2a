//! What steps are called, and what is said before a game.

use games::tetris::Limit;
use games::{AnyMatch, AnySettings};

use super::{Slot, Step};
use crate::Protocol;

impl Step {
    /// The name for a facilitator, such as `Briefing: Entangled`.
    pub fn label(self, protocol: &Protocol) -> String {
        let name = |condition: usize| &protocol.conditions[condition].name;
        match self {
            Self::Consent => "Consent".to_owned(),
            Self::Questions(occasion) => {
                let about = occasion
                    .condition
                    .map(|condition| format!(" ({})", name(condition)))
                    .unwrap_or_default();
                let page = &protocol.questionnaires[occasion.questionnaire];
                let kind = if page.questions.is_empty() {
                    "Reading"
                } else {
                    "Questions"
                };
                format!("{kind}: {}{about}", page.title)
            }
            Self::Briefing(condition) => format!("Briefing: {}", name(condition)),
            Self::Game(slot) if slot.practice => format!("Practice: {}", name(slot.condition)),
            Self::Game(slot) if protocol.conditions[slot.condition].primer => {
                format!(
                    "Game {}, a warm-up: {}",
                    slot.position,
                    name(slot.condition)
                )
            }
            Self::Game(slot) => format!("Game {}: {}", slot.position, name(slot.condition)),
            Self::Break => "Break".to_owned(),
            Self::Debrief => "Debrief".to_owned(),
            Self::Declined => "After declining".to_owned(),
            Self::EndOfVisit(visit) => format!("End of visit {visit}"),
            Self::ScreenedOut => "After being screened out".to_owned(),
        }
    }
}

impl Slot {
    /// The title and the text of the page that announces the game.
    pub fn announcement(self, protocol: &Protocol, arm: Option<&str>) -> (String, String) {
        let condition = &protocol.conditions[self.condition];
        let games: u32 = protocol
            .conditions
            .iter()
            .filter(|condition| condition.audience.has(arm))
            .map(|condition| condition.games)
            .sum();
        let (counted, ending) = match self.settings(protocol) {
            AnySettings::Tetris(setup) if setup.challenge().is_some() => (
                "counted_puzzle_text",
                puzzle_ending(protocol, setup.limit()),
            ),
            AnySettings::Tetris(setup) => ("counted_text", ending(protocol, setup.limit())),
            AnySettings::Turns(game) => ("counted_match_text", terms(protocol, game)),
        };
        let purpose = match counted {
            _ if self.practice => "practice_text",
            _ if condition.primer => "counted_primer_text",
            counted => counted,
        };
        let purpose = protocol
            .words
            .fill(purpose, &[("game", &self.position), ("games", &games)]);
        let title = if self.practice {
            "practice_title"
        } else {
            "counted_title"
        };
        (
            protocol.words.fill(title, &[("name", &condition.name)]),
            format!("{purpose}\n\n{ending}"),
        )
    }
}

fn ending(protocol: &Protocol, limit: Limit) -> String {
    let time = limit.seconds.map(recorder::clock_text);
    match (time, limit.rounds) {
        (Some(time), Some(rounds)) => protocol.words.fill(
            "counted_both_limits",
            &[("time", time), ("rounds", rounds.to_string())],
        ),
        (Some(time), None) => protocol
            .words
            .fill("counted_time_limit", &[("time", &time)]),
        (None, Some(rounds)) => protocol
            .words
            .fill("counted_round_limit", &[("rounds", &rounds)]),
        (None, None) => protocol.words.get("counted_until_full").to_owned(),
    }
}

fn puzzle_ending(protocol: &Protocol, limit: Limit) -> String {
    match limit.seconds.map(recorder::clock_text) {
        Some(time) => protocol
            .words
            .fill("counted_puzzle_limit", &[("time", time)]),
        None => protocol.words.get("counted_puzzle_end").to_owned(),
    }
}

fn terms(protocol: &Protocol, game: &AnyMatch) -> String {
    let seat = game.setup().person().map(|seat| {
        protocol.words.fill(
            "counted_seat",
            &[("seat", protocol.words.seat(game.kind(), seat))],
        )
    });
    let limit = game.setup().max_moves.map(|moves| {
        protocol
            .words
            .fill("counted_move_limit", &[("moves", &moves)])
    });
    seat.into_iter().chain(limit).collect::<Vec<_>>().join(" ")
}
