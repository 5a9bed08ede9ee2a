//! What the Power tab asks.

use analysis::power::{Aim, Pilot, Plan};
use anyhow::{Context, Result};
use egui::{TextEdit, Ui};
use study::Protocol;

use crate::widgets;

const MAX_CHARS: usize = 200;

/// An empty field takes the value that its hint names.
#[derive(Clone, Default, PartialEq)]
pub(super) struct PowerForm {
    /// `None` until one is chosen, which leaves it to the protocol.
    aim: Option<Aim>,
    pilot: Option<Pilot>,
    outcome: Option<String>,
    effect: String,
    participants: String,
    groups: String,
}

impl PowerForm {
    /// Returns whether Enter was pressed in a field.
    pub(super) fn show(&mut self, ui: &mut Ui, protocol: &Protocol) -> bool {
        let aims = [
            (Aim::Arms, "Arms differ"),
            (Aim::ArmsByCondition, "Arm by condition"),
            (Aim::Trend, "A trend"),
            (Aim::Equivalence, "Equivalence"),
            (Aim::Conditions, "Conditions differ"),
        ];
        let sources = [
            (None, "Assumptions"),
            (Some(Pilot::Pilots), "Pilots"),
            (Some(Pilot::Results), "Results so far"),
        ];
        ui.label("The study is to show");
        let mut aim = self.aim(protocol);
        let offered = aims
            .into_iter()
            .filter(|(aim, _)| is_offered(*aim, protocol));
        if widgets::segmented(ui, &mut aim, &offered.collect::<Vec<_>>()).changed() {
            self.aim = Some(aim);
            self.effect.clear();
        }
        ui.label("Based on");
        widgets::segmented(ui, &mut self.pilot, &sources);
        if let [first, others @ ..] = protocol.primary_outcomes.as_slice()
            && !others.is_empty()
        {
            let choices = [(None, first)]
                .into_iter()
                .chain(others.iter().map(|id| (Some(id.clone()), id)));
            ui.label("Primary outcome");
            ui.horizontal_wrapped(|ui| {
                choices.for_each(|(id, name)| _ = ui.radio_value(&mut self.outcome, id, name))
            });
        }
        let effect = match aim {
            Aim::Conditions => "True effect (rank-biserial r)",
            Aim::Arms | Aim::ArmsByCondition => "True effect (standard deviations)",
            Aim::Trend | Aim::Equivalence => "True effect (tau-b)",
        };

        let usual = Plan {
            pilot: self.pilot,
            ..Plan::new(aim)
        }
        .assumed_effect(protocol);
        let observed = "As in the data";
        let mut entered = field(
            ui,
            effect,
            &mut self.effect,
            &usual.map_or(observed.to_owned(), |it| it.to_string()),
        );
        if has_groups(aim) {
            let hint = if self.pilot.is_some() {
                observed
            } else {
                "Equal, or such as 6:6:4:2:2"
            };
            entered |= field(ui, "Relative sizes of the groups", &mut self.groups, hint);
        }
        entered
            | field(
                ui,
                "Planned participants",
                &mut self.participants,
                &protocol.target_participants.to_string(),
            )
    }

    fn aim(&self, protocol: &Protocol) -> Aim {
        self.aim
            .filter(|aim| is_offered(*aim, protocol))
            .unwrap_or(Aim::usual(protocol))
    }

    pub(super) fn plan(&self, protocol: &Protocol) -> Result<Plan> {
        let aim = self.aim(protocol);
        let effect =
            filled(&self.effect).map(|text| text.replace(',', ".").parse().ok().context(EFFECT));
        let participants =
            filled(&self.participants).map(|text| text.parse().ok().context(PARTICIPANTS));
        Ok(Plan {
            pilot: self.pilot,
            outcome: self.outcome.clone(),
            effect: effect.transpose()?,
            participants: participants.transpose()?,
            groups: filled(&self.groups)
                .filter(|_| has_groups(aim))
                .map(Plan::parse_groups)
                .transpose()?,
            ..Plan::new(aim)
        })
    }
}

const EFFECT: &str = "Give the true effect as a number, such as 0.3.";
const PARTICIPANTS: &str = "Give the planned participants as a whole number.";

fn is_offered(aim: Aim, protocol: &Protocol) -> bool {
    !aim.is_about_arms() || !protocol.arms.is_empty()
}

/// Arms are equal by design.
fn has_groups(aim: Aim) -> bool {
    matches!(aim, Aim::Trend | Aim::Equivalence)
}

fn filled(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}

fn field(ui: &mut Ui, label: &str, text: &mut String, hint: &str) -> bool {
    let label = ui.label(label);
    let edit = TextEdit::singleline(text)
        .char_limit(MAX_CHARS)
        .desired_width(f32::INFINITY)
        .hint_text(hint);
    widgets::submitted(&widgets::styled_field(ui, edit).labelled_by(label.id))
}
