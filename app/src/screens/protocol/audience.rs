//! The fields that give a page or a condition to some arms, or to a later visit. They appear once there are such.

use egui::Ui;
use study::protocol::{ArmKey, Key, Named, StudyKey, Value};

use super::form::Form;

pub(super) fn arms(ui: &mut Ui, form: &mut Form<'_>, key: impl Key) {
    let arms = form.named(StudyKey::Arm, ArmKey::Name);
    if arms.is_empty() && !form.has(key) {
        return;
    }
    let all: Vec<_> = arms.iter().map(|(id, _)| id.clone()).collect();
    form.ticks(ui, key, "For these arms", &arms, &all);
    // What is for all is for an arm that is added later too.
    if form.has(key) && all.iter().all(|id| form.list(key).contains(id)) {
        form.set(key, None);
    }
}

pub(super) fn visit(ui: &mut Ui, form: &mut Form<'_>, key: impl Key) {
    let last = form.draft.list(StudyKey::Visit.name()).len() as i64 + 1;
    if last == 1 && !form.has(key) {
        return;
    }
    let visits: Vec<_> = (1..=last)
        .map(|visit| (visit, format!("Visit {visit}")))
        .collect();
    let before = form.get(key).and_then(Value::as_integer).unwrap_or(1);
    if let Some(visit) = form.choose(ui, key, "At", before, &visits) {
        form.set(key, (visit > 1).then_some(visit.into()));
    }
}

/// Such as `Primer` and `visit 2`, for the name of a section. Nothing if it is for everyone at the first visit.
pub(super) fn in_words(form: &Form<'_>, arms: impl Key, visit: impl Key) -> Vec<String> {
    let ticked = form.list(arms);
    let named = form
        .named(StudyKey::Arm, ArmKey::Name)
        .into_iter()
        .filter(|(id, _)| ticked.contains(id));
    let visit = form.get(visit).map(|visit| format!("visit {visit}"));
    named.map(|(_, name)| name).chain(visit).collect()
}
