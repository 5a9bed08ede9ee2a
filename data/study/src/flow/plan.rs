//! The steps of a session, in order.

use games::AnySettings;

use crate::Protocol;
use crate::protocol::{Occasion, When};

/// One game of a session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// An index into [`Protocol::conditions`].
    pub condition: usize,
    /// Which of the condition's games it is, from 1.
    pub game: u32,
    /// Its place among the session's counted games, from 1. A practice has that of the game it prepares for.
    pub position: u32,
    pub practice: bool,
}

impl Slot {
    /// What the game is played with.
    pub fn settings(self, protocol: &Protocol) -> &AnySettings {
        let condition = &protocol.conditions[self.condition];
        condition
            .practice
            .as_ref()
            .filter(|_| self.practice)
            .unwrap_or(&condition.setup)
    }
}

/// One screen of a session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Consent,
    Questions(Occasion),
    /// The briefing for the condition with this index.
    Briefing(usize),
    Game(Slot),
    Break,
    Debrief,
    /// The last screen for someone who did not consent.
    Declined,
}

impl Step {
    /// The name in files.
    pub fn id(self, protocol: &Protocol) -> String {
        let of = |name, condition: usize| format!("{name} {}", protocol.conditions[condition].id);
        match self {
            Self::Consent => "consent".to_owned(),
            Self::Questions(occasion) => format!("questionnaire {}", occasion.questionnaire + 1),
            Self::Briefing(condition) => of("briefing", condition),
            Self::Game(slot) => of(
                if slot.practice { "practice" } else { "game" },
                slot.condition,
            ),
            Self::Break => "break".to_owned(),
            Self::Debrief => "debrief".to_owned(),
            Self::Declined => "declined".to_owned(),
        }
    }
}

/// Every step for someone who meets the primers, and then the conditions in `order`. The last is the debrief.
pub fn plan(protocol: &Protocol, order: &[usize]) -> Vec<Step> {
    let questions = |when, condition, game| {
        let pages = protocol
            .questionnaires
            .iter()
            .filter(move |page| page.when == when);
        let occasions = pages.flat_map(|page| &page.occasions);
        occasions
            .filter(move |occasion| (occasion.condition, occasion.game) == (condition, game))
            .copied()
            .map(Step::Questions)
    };
    let mut steps = Vec::from_iter(protocol.consent.as_ref().map(|_| Step::Consent));
    steps.extend(questions(When::Start, None, None));
    let mut position = 1;
    let primers = (0..protocol.conditions.len()).filter(|&index| protocol.conditions[index].primer);
    for (done, condition) in primers
        .map(|index| (0, index))
        .chain(order.iter().copied().enumerate())
    {
        if done > 0
            && protocol
                .breaks
                .as_ref()
                .is_some_and(|breaks| done % breaks.every == 0)
        {
            steps.push(Step::Break);
        }
        steps.push(Step::Briefing(condition));
        steps.extend(questions(When::AfterBriefing, Some(condition), None));
        if protocol.conditions[condition].practice.is_some() {
            steps.push(Step::Game(Slot {
                condition,
                game: 1,
                position,
                practice: true,
            }));
        }
        for game in 1..=protocol.conditions[condition].games {
            steps.push(Step::Game(Slot {
                condition,
                game,
                position,
                practice: false,
            }));
            steps.extend(questions(When::AfterGame, Some(condition), Some(game)));
            position += 1;
        }
    }
    steps.extend(questions(When::End, None, None));
    steps.push(Step::Debrief);
    steps
}
