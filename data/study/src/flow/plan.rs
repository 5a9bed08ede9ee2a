//! The steps of a session, in order.

use games::AnySettings;

use crate::Protocol;
use crate::protocol::{Occasion, When};
use crate::records::{END_OF_VISIT, GAME, PRACTICE, Session, with_primers};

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
    /// A page to read, to answer or both.
    Questions(Occasion),
    /// The briefing for the condition with this index.
    Briefing(usize),
    Game(Slot),
    Break,
    /// The last screen of the visit with this number. It is done when the next visit begins.
    EndOfVisit(u32),
    Debrief,
    /// The last screen for someone who did not consent.
    Declined,
    /// The last screen for someone whom the study is not for.
    ScreenedOut,
}

impl Step {
    /// Whether the participant has nothing more to do today.
    pub fn is_last(self) -> bool {
        matches!(
            self,
            Self::Debrief | Self::EndOfVisit(_) | Self::Declined | Self::ScreenedOut
        )
    }

    /// The name in files.
    pub fn id(self, protocol: &Protocol) -> String {
        let of = |name, condition: usize| format!("{name} {}", protocol.conditions[condition].id);
        match self {
            Self::Consent => "consent".to_owned(),
            Self::Questions(occasion) => format!("questionnaire {}", occasion.questionnaire + 1),
            Self::Briefing(condition) => of("briefing", condition),
            Self::Game(slot) => of(if slot.practice { PRACTICE } else { GAME }, slot.condition),
            Self::Break => "break".to_owned(),
            Self::Debrief => "debrief".to_owned(),
            Self::Declined => "declined".to_owned(),
            Self::EndOfVisit(visit) => format!("{END_OF_VISIT} {visit}"),
            Self::ScreenedOut => "screened out".to_owned(),
        }
    }
}

impl Session {
    /// Every step that it has, done or not. `None` for someone who has no place in the design.
    pub fn plan(&self, protocol: &Protocol) -> Option<Vec<Step>> {
        Some(plan(
            protocol,
            self.arm_or_first(protocol),
            &self.order(protocol)?,
        ))
    }
}

/// Every step for someone in `arm` who meets its conditions in `order`. The last is the debrief.
pub fn plan(protocol: &Protocol, arm: Option<&str>, order: &[usize]) -> Vec<Step> {
    let conditions = with_primers(protocol, arm, order);
    let mut plan = Plan {
        protocol,
        arm,
        steps: Vec::from_iter(protocol.consent.as_ref().map(|_| Step::Consent)),
        position: 1,
    };
    for visit in 1..=protocol.visits() {
        if visit > 1 {
            plan.steps.push(Step::EndOfVisit(visit - 1));
        }
        plan.add_visit(visit, &conditions);
    }
    plan.steps.push(Step::Debrief);
    plan.steps
}

struct Plan<'a> {
    protocol: &'a Protocol,
    arm: Option<&'a str>,
    steps: Vec<Step>,
    /// That of the next counted game.
    position: u32,
}

impl Plan<'_> {
    fn add_visit(&mut self, visit: u32, conditions: &[usize]) {
        let protocol = self.protocol;
        let is_of_visit = |occasion: Occasion| {
            protocol.questionnaires[occasion.questionnaire]
                .audience
                .visit
                == visit
        };
        self.add_pages(When::Start, is_of_visit);
        let mut done: usize = 0;
        for &index in conditions {
            let condition = &protocol.conditions[index];
            if condition.audience.visit != visit {
                continue;
            }
            if done > 0
                && protocol
                    .breaks
                    .as_ref()
                    .is_some_and(|it| done.is_multiple_of(it.every))
            {
                self.steps.push(Step::Break);
            }
            self.add_condition(index);
            done += usize::from(!condition.primer);
        }
        self.add_pages(When::End, is_of_visit);
    }

    fn add_condition(&mut self, index: usize) {
        let condition = &self.protocol.conditions[index];
        let slot = |game, position, practice| {
            Step::Game(Slot {
                condition: index,
                game,
                position,
                practice,
            })
        };
        self.steps.push(Step::Briefing(index));
        self.add_pages(When::AfterBriefing, |it| it.condition == Some(index));
        if condition.practice.is_some() {
            self.steps.push(slot(1, self.position, true));
        }
        for game in 1..=condition.games {
            self.steps.push(slot(game, self.position, false));
            self.add_pages(When::AfterGame, |it| {
                (it.condition, it.game) == (Some(index), Some(game))
            });
            self.position += 1;
        }
    }

    fn add_pages(&mut self, when: When, is_due: impl Fn(Occasion) -> bool) {
        let pages = self.protocol.questionnaires.iter();
        let pages = pages.filter(|page| page.when == when && page.audience.has(self.arm));
        let occasions = pages.flat_map(|page| &page.occasions).copied();
        self.steps
            .extend(occasions.filter(|&it| is_due(it)).map(Step::Questions));
    }
}
