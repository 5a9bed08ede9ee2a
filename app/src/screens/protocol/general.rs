//! The forms for the study as a whole, and for its pages of text.

use std::sync::Arc;

use analysis::words::capitalised;
use egui::Ui;
use study::protocol::{
    BreaksKey, ConsentKey, Item, Key, Named, Order, PageKey, Part, SeedPolicy, StudyKey, Value,
};

use super::control::Control::{Choice, Line, Number, Numbers, Optional, Prose, Switch};
use super::form::{Form, labelled, section};
use super::rules::{HANDLING_LABEL, handlings};

/// The card or the tab that has a key.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum KeyLocation {
    Study,
    Design,
    Analysis,
    Consent,
    Breaks,
    Debrief,
    Conditions,
    Questions,
    Experiment,
    Words,
    Languages,
    Nowhere,
}

impl KeyLocation {
    pub(super) fn of(key: StudyKey) -> Self {
        match key {
            StudyKey::Title
            | StudyKey::ParticipantTitle
            | StudyKey::Contact
            | StudyKey::TargetParticipants => Self::Study,
            StudyKey::Order
            | StudyKey::Handling
            | StudyKey::ShowFutures
            | StudyKey::Sound
            | StudyKey::Seeds
            | StudyKey::SeedPool => Self::Design,
            StudyKey::PrimaryOutcomes | StudyKey::GroupBy | StudyKey::SmallestEffect => {
                Self::Analysis
            }
            StudyKey::Consent => Self::Consent,
            StudyKey::Breaks => Self::Breaks,
            StudyKey::Debrief | StudyKey::OfferReplays => Self::Debrief,
            StudyKey::Condition => Self::Conditions,
            StudyKey::Questionnaire | StudyKey::Scale => Self::Questions,
            StudyKey::Arm | StudyKey::StratifyBy | StudyKey::Visit | StudyKey::Exclude => {
                Self::Experiment
            }
            StudyKey::Words => Self::Words,
            StudyKey::Language | StudyKey::Translation => Self::Languages,
            // The format is not edited, and a picture is added to a page.
            StudyKey::Format | StudyKey::Picture => Self::Nowhere,
        }
    }

    fn show(self, ui: &mut Ui, form: &mut Form<'_>, title: &str, note: &str) {
        section(ui, title, note, |ui| {
            for &key in StudyKey::ALL {
                if Self::of(key) == self {
                    field(ui, form, key);
                }
            }
        });
    }
}

pub(super) fn study(ui: &mut Ui, form: &mut Form<'_>) {
    KeyLocation::Study.show(ui, form, "The study", "");
    KeyLocation::Design.show(ui, form, "Design", "");
    KeyLocation::Analysis.show(
        ui,
        form,
        "Analysis",
        "Decide these before the first participant.",
    );
}

pub(super) fn pages(ui: &mut Ui, form: &mut Form<'_>) {
    let gaps = "Here and in briefings and questions, {contact} and {code} are filled in, and an \
                empty line starts a paragraph.";
    let code = "The participant's code is shown below the text. Say how they can withdraw.";
    KeyLocation::Consent.show(ui, form, "Consent", gaps);
    KeyLocation::Breaks.show(ui, form, "Breaks", "");
    KeyLocation::Debrief.show(ui, form, "Debrief", code);
}

fn field(ui: &mut Ui, form: &mut Form<'_>, key: StudyKey) {
    match key {
        StudyKey::ParticipantTitle | StudyKey::ShowFutures | StudyKey::Sound if form.hides(key) => {
        }
        StudyKey::Title => form.field(ui, key, "Title", Line),
        StudyKey::ParticipantTitle => form.field(ui, key, "Title that participants see", Optional),
        StudyKey::ShowFutures => {
            form.field(ui, key, "Show both futures of a superposition", Switch)
        }
        StudyKey::Sound => form.field(ui, key, "Sound in the games", Switch),
        StudyKey::Contact => form.field(ui, key, "Contact for participants", Line),
        StudyKey::TargetParticipants => form.field(ui, key, "Planned participants", Number),
        StudyKey::Order => order(ui, form),
        StudyKey::Handling => form.field(ui, key, HANDLING_LABEL, Choice(&handlings())),
        StudyKey::Seeds => seeds(ui, form),
        StudyKey::SeedPool if has_pool(form) => form.field(ui, key, "The pool", Numbers),
        StudyKey::SeedPool => {}
        StudyKey::PrimaryOutcomes => primary_outcomes(ui, form),
        StudyKey::GroupBy => group_by(ui, form),
        StudyKey::SmallestEffect => {
            form.field(ui, key, "Smallest correlation that matters", Number)
        }
        StudyKey::Consent => consent(ui, form),
        StudyKey::Breaks => breaks(ui, form),
        StudyKey::Debrief => debrief(ui, &mut form.inner(key)),
        StudyKey::OfferReplays => form.field(ui, key, "Let them watch their games", Switch),
        // On no card here.
        StudyKey::Format
        | StudyKey::Condition
        | StudyKey::Questionnaire
        | StudyKey::Scale
        | StudyKey::Arm
        | StudyKey::StratifyBy
        | StudyKey::Visit
        | StudyKey::Exclude
        | StudyKey::Language
        | StudyKey::Words
        | StudyKey::Translation
        | StudyKey::Picture => {}
    }
}

fn order(ui: &mut Ui, form: &mut Form<'_>) {
    let orders = labelled(|order| match order {
        Order::Balanced => "Balanced across people",
        Order::Fixed => "The same for everyone",
    });
    form.field(
        ui,
        StudyKey::Order,
        "Order of the conditions",
        Choice(&orders),
    );
}

fn has_pool(form: &Form<'_>) -> bool {
    form.chosen(StudyKey::Seeds) == Some(SeedPolicy::Pool)
}

fn seeds(ui: &mut Ui, form: &mut Form<'_>) {
    let policies = labelled(|policy| match policy {
        SeedPolicy::Fresh => "Fresh for each game",
        SeedPolicy::Pool => "From a rotated pool",
    });
    if form.changes(
        ui,
        StudyKey::Seeds,
        "Seeds, which deal the pieces",
        Choice(&policies),
    ) {
        let conditions = &form.draft.last_sound().conditions;
        let games: u32 = conditions.iter().map(|condition| condition.games).sum();
        let pool = has_pool(form).then(|| Value::from((1..=games).collect::<Vec<_>>()));
        form.set(StudyKey::SeedPool, pool);
    }
}

fn primary_outcomes(ui: &mut Ui, form: &mut Form<'_>) {
    let protocol = form.draft.last_sound();
    let label = |id: &str| match protocol.item(id) {
        Some(score) if score.is_derived() => score.question.label.clone(),
        _ => capitalised(&id.replace('_', " ")),
    };
    let outcomes: Vec<_> = protocol
        .outcomes()
        .iter()
        .map(|id| (id.as_str().into(), label(id)))
        .collect();
    let absent: Vec<_> = protocol
        .default_outcomes()
        .into_iter()
        .map(Value::from)
        .collect();
    form.ticks(
        ui,
        StudyKey::PrimaryOutcomes,
        "Primary outcomes",
        &outcomes,
        &absent,
    );
}

fn group_by(ui: &mut Ui, form: &mut Form<'_>) {
    let protocol = Arc::clone(form.draft.last_sound());
    let items = protocol.groupings().filter_map(|id| protocol.item(id));
    let is_offered = |item: &Item| {
        let is_plain = item.part == Part::Answer && item.row.is_none() && !item.is_a_test();
        item.condition.is_none() && (is_plain || item.is_derived())
    };
    let named = items
        .filter(|item| is_offered(item) || item.id == form.str(StudyKey::GroupBy))
        .map(|item| (item.id.as_str(), item.question.label.as_str()));
    let groupings: Vec<_> = [("", "No groups")].into_iter().chain(named).collect();
    form.field(ui, StudyKey::GroupBy, "Group people by", Choice(&groupings));
}

fn consent(ui: &mut Ui, form: &mut Form<'_>) {
    let fresh = [
        (ConsentKey::Version, "1".into()),
        (ConsentKey::Title, "Before you begin".into()),
        (ConsentKey::Text, "".into()),
    ];
    if optional(ui, form, StudyKey::Consent, "Ask for consent", fresh) {
        form.inner(StudyKey::Consent).fields(ui, |key| match key {
            ConsentKey::Version => ("Version, to change with the text", Line),
            ConsentKey::Title => ("Consent title", Line),
            ConsentKey::Text => ("Consent text", Prose),
        });
    }
}

fn breaks(ui: &mut Ui, form: &mut Form<'_>) {
    let fresh = [
        (BreaksKey::Every, 2.into()),
        (BreaksKey::Title, "A short rest".into()),
        (BreaksKey::Text, "Go on when you are ready.".into()),
    ];
    if optional(ui, form, StudyKey::Breaks, "Offer breaks", fresh) {
        form.inner(StudyKey::Breaks).fields(ui, |key| match key {
            BreaksKey::Every => ("Conditions between breaks", Number),
            BreaksKey::Seconds => ("Least wait in seconds", Number),
            BreaksKey::Title => ("Break title", Line),
            BreaksKey::Text => ("Break text", Prose),
        });
    }
}

fn debrief(ui: &mut Ui, page: &mut Form<'_>) {
    page.fields(ui, |key| match key {
        PageKey::Title => ("Debrief title", Line),
        PageKey::Text => ("Debrief text", Prose),
    });
}

/// A switch for a whole section, which starts as `fresh`. Returns whether the section is there.
fn optional(
    ui: &mut Ui,
    form: &mut Form<'_>,
    key: StudyKey,
    label: &str,
    fresh: [(impl Key, Value); 3],
) -> bool {
    let mut is_on = form.has(key);
    if ui.checkbox(&mut is_on, label).changed() {
        if is_on {
            form.inner(key)
                .set_all(fresh.map(|(key, value)| (key, Some(value))));
        } else {
            form.set(key, None);
        }
    }
    is_on
}
