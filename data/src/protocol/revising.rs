//! What an edit to the protocol means for a study that is under way.

use std::collections::BTreeSet;

use super::{Item, Protocol};
use crate::Study;
use crate::study::{Action, Origin, Revision, Session};

impl Study {
    /// Whether nothing can depend on the current revision yet, so that an edit may take its number.
    pub fn revision_is_draft(&self) -> bool {
        let current = self.revision();
        // Anything else in the log, such as a merge or a withdrawal, may have taken the revision elsewhere.
        let untouched = self
            .log
            .last()
            .is_some_and(|entry| matches!(entry.action, Action::Create | Action::Revise));
        let has_twin = self
            .revisions
            .iter()
            .any(|other| other.number == current.number && other.id != current.id);
        untouched
            && !has_twin
            && self.stations.len() == 1
            && self.sessions_under(current).next().is_none()
    }

    pub fn sessions_under(&self, revision: &Revision) -> impl Iterator<Item = &Session> {
        self.sessions
            .iter()
            .filter(move |session| session.revision == revision.id)
    }

    /// How `next` would clash with the revisions that have been used, here or perhaps on another station.
    pub fn revision_warnings(&self, next: &Protocol) -> Vec<String> {
        let (mut warnings, mut told) = (Vec::new(), BTreeSet::new());
        let elsewhere = self.stations.len() > 1;
        for revision in self.revisions.iter().rev() {
            let is_real = |session: &Session| session.origin != Origin::Simulated && !session.pilot;
            let has_results = elsewhere || self.sessions_under(revision).any(is_real);
            if has_results || self.sessions_under(revision).next().is_some() {
                for (what, advice) in clashes(&revision.protocol, next, has_results) {
                    if told.insert(what.clone()) {
                        warnings.push(format!("{what} from revision {}. {advice}", revision.label));
                    }
                }
            }
        }
        warnings
    }
}

/// What differs, and what to do about it.
fn clashes(old: &Protocol, new: &Protocol, has_results: bool) -> Vec<(String, &'static str)> {
    let mut clashes = Vec::new();
    if let (Some(before), Some(after)) = (&old.consent, &new.consent)
        && before.version == after.version
        && (&before.title, old.fill(&before.text, "")) != (&after.title, new.fill(&after.text, ""))
    {
        let what = format!(
            "The consent is still version {}, but its text differs",
            after.version
        );
        clashes.push((
            what,
            "Change the version, so that it shows who agreed to what.",
        ));
    }
    for condition in &new.conditions {
        if old
            .condition(&condition.id)
            .is_some_and(|before| !before.is_played_like(condition))
        {
            let what = format!(
                "The rules or the limit of condition {} differ",
                condition.id
            );
            clashes.push((
                what,
                "Its games will be analysed together unless you give it a new id.",
            ));
        }
    }
    for item in &new.items {
        if old
            .item(&item.id)
            .is_some_and(|before| is_recoded(before, item))
        {
            let what = format!(
                "The answers to question {} are coded differently",
                item.question.id
            );
            clashes.push((
                what,
                "They will share a column unless you give it a new id.",
            ));
        }
    }
    if has_results && old.primary_outcomes != new.primary_outcomes {
        let advice = "They were chosen after data was collected, so say so when you publish.";
        clashes.push(("The primary outcomes differ".to_owned(), advice));
    }
    clashes
}

fn is_recoded(before: &Item, after: &Item) -> bool {
    let correct = |item: &Item| item.question.check.as_ref().map(|check| check.correct);
    before.question.domain != after.question.domain || correct(before) != correct(after)
}
