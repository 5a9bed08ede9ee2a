//! The forms for arms, return visits and planned exclusions.

use std::sync::Arc;

use egui::Ui;
use study::protocol::{ArmKey, ExclusionKey, Named, StudyKey, VisitKey};

use super::control::Control::{Choice, Line, Number, Switch};
use super::form::{Form, section, toml_lines};
use super::list::List;
use super::mistakes;
use crate::widgets;

pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>) {
    let note = "Each person is drawn into one, after the pages that everyone has at the start. Under Questions and \
                Conditions you then say what is for which arm. Nobody's screen shows the arm.";
    section(ui, "Arms", note, |ui| arms(ui, form));
    let note = "People come back under the same code. Under Questions and Conditions you say what is for which \
                visit. Days count from the visit before.";
    section(ui, "Return visits", note, |ui| visits(ui, form));
    let note = "They apply by themselves, and 0 excludes nobody. Screening, attention checks and answers that exclude \
                are set on the question itself.";
    section(ui, "Planned exclusions", note, |ui| {
        form.inner(StudyKey::Exclude).fields(ui, |key| match key {
            ExclusionKey::FailedAttention => ("Failed attention checks that exclude", Number),
            ExclusionKey::FailedChecks => ("Wrong checks of understanding that exclude", Number),
            ExclusionKey::IdleGames => ("Games with no key pressed that exclude", Number),
            ExclusionKey::LeastMinutes => ("Exclude who finishes in fewer minutes than", Number),
            ExclusionKey::OutsideWindow => ("Exclude who comes outside a visit's days", Switch),
        });
    });
}

fn arms(ui: &mut Ui, form: &mut Form<'_>) {
    let mut is_on = !form.list(StudyKey::Arm).is_empty();
    if ui
        .checkbox(&mut is_on, "Assign people to arms at random")
        .changed()
    {
        if is_on {
            for name in ["Treatment", "Control"] {
                let arm = toml_lines(&[
                    (ArmKey::Id, name.to_lowercase().into()),
                    (ArmKey::Name, name.into()),
                ]);
                form.draft.add(StudyKey::Arm.name(), &arm);
            }
        } else {
            form.draft.remove_arms();
        }
    }
    if is_on {
        List {
            key: StudyKey::Arm,
            adders: &[("Add an arm", new_arm)],
            name: |form| form.str(ArmKey::Name).to_owned(),
            body: arm,
        }
        .show(ui, form);
    }
    if is_on || form.has(StudyKey::StratifyBy) {
        let protocol = Arc::clone(form.draft.last_sound());
        let items = protocol
            .possible_strata()
            .filter(|it| it.row.is_none() && !it.is_a_test());
        let named = items.map(|item| (item.id.as_str(), item.question.label.as_str()));
        let strata: Vec<_> = [("", "No question")].into_iter().chain(named).collect();
        form.field(
            ui,
            StudyKey::StratifyBy,
            "Balance within the answers to",
            Choice(&strata),
        );
    }
}

fn new_arm(form: &Form<'_>) -> String {
    let number = form
        .draft
        .free_number("arm", form.list(StudyKey::Arm).len() + 1);
    toml_lines(&[
        (ArmKey::Id, format!("arm_{number}").into()),
        (ArmKey::Name, format!("Arm {number}").into()),
    ])
}

fn arm(ui: &mut Ui, form: &mut Form<'_>) {
    for &key in ArmKey::ALL {
        match key {
            ArmKey::Name => form.field(ui, key, "Name, for the report", Line),
            ArmKey::Id => form.id(ui, key, "Id, for the export"),
        }
    }
}

fn visits(ui: &mut Ui, form: &mut Form<'_>) {
    let mut last = 1;
    for at in form.draft.sections(StudyKey::Visit) {
        last += 1;
        let mut visit = form.moved_to(at);
        for &key in VisitKey::ALL {
            let end = match key {
                VisitKey::EarliestDay => "earliest",
                VisitKey::LatestDay => "latest",
            };
            visit.field(ui, key, &format!("Visit {last}, {end} day"), Number);
        }
    }
    mistakes::show(ui, StudyKey::Visit.name(), None);
    ui.horizontal_wrapped(|ui| {
        if widgets::button(ui, "Add a visit").clicked() {
            let days = toml_lines(&[
                (VisitKey::EarliestDay, 5.into()),
                (VisitKey::LatestDay, 9.into()),
            ]);
            form.draft.add(StudyKey::Visit.name(), &days);
        }
        if last > 1 && widgets::button(ui, format!("Remove visit {last}")).clicked() {
            form.draft.remove_last_visit();
        }
    });
}
