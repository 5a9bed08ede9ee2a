//! The columns of `participants` that come from the protocol. Changed rules or a changed scale get a column apart.

use study::protocol::{Condition, Item};
use study::{Protocol, Revision, Study};

use crate::dataset::{against_session, is_same_scale};

/// A condition or an item, in the revisions that give it one meaning.
#[derive(Clone)]
pub(super) struct Variant<'a, T> {
    /// Empty for the variant that the report takes as current, and such as `@1` for another.
    pub(super) suffix: String,
    /// The first is the one to describe it by.
    pub(super) forms: Vec<(&'a Revision, &'a T)>,
}

impl<'a, T> Variant<'a, T> {
    pub(super) fn first(&self) -> &'a T {
        self.forms[0].1
    }

    /// Whether `form` is the very condition or item of one of its revisions.
    pub(super) fn has(&self, form: &T) -> bool {
        self.forms
            .iter()
            .any(|(_, known)| std::ptr::eq(*known, form))
    }

    /// A sentence that says whose values it holds, if it is not the current variant.
    pub(super) fn scope(&self, what: &str) -> String {
        if self.suffix.is_empty() {
            return String::new();
        }
        let labels: Vec<_> = self
            .forms
            .iter()
            .rev()
            .map(|(revision, _)| revision.label.as_str())
            .collect();
        format!(" Only for the {what} of revision {}.", labels.join(", "))
    }
}

pub(super) struct ProtocolColumns<'a> {
    pub(super) study: &'a Study,
    pub(super) conditions: Vec<Variant<'a, Condition>>,
    pub(super) items: Vec<Variant<'a, Item>>,
}

/// How much a revision has been used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum RevisionUse {
    Counted,
    Begun,
    Unused,
}

impl<'a> ProtocolColumns<'a> {
    pub(super) fn new(study: &'a Study) -> Self {
        let simulated = study.is_simulated();
        let use_of = |revision: &Revision| {
            let sessions = study
                .sessions
                .iter()
                .filter(|session| session.revision == revision.id);
            let uses = sessions.map(|it| {
                against_session(it, simulated).map_or(RevisionUse::Counted, |_| RevisionUse::Begun)
            });
            uses.min().unwrap_or(RevisionUse::Unused)
        };
        // As in the report, the newest revision with someone who counts gives the plain names.
        let mut revisions: Vec<_> = study
            .revisions
            .iter()
            .rev()
            .map(|revision| (use_of(revision), revision))
            .collect();
        revisions.sort_by_key(|(used, _)| *used);
        let answered = |item: &Item| {
            study
                .sessions
                .iter()
                .any(|session| session.answers.contains_key(&item.id))
        };
        let same_answers = |_: &Revision, a: &Item, b: &Item| is_same_scale(a, b);
        let mut conditions = variants(
            &revisions,
            |it| &it.conditions,
            |it| &it.id,
            |revision, _, later| study.is_same_game(revision, later),
        );
        let mut items = variants(&revisions, |it| &it.items, |it| &it.id, same_answers);
        // What was dropped from the protocol before anyone met it needs no column.
        let matters = |revision: &Revision| {
            revision.id == study.revision().id || use_of(revision) != RevisionUse::Unused
        };
        conditions.retain(|variant| variant.forms.iter().any(|(revision, _)| matters(revision)));
        items.retain(|variant| {
            variant
                .forms
                .iter()
                .any(|(revision, item)| matters(revision) || answered(item))
        });
        Self {
            study,
            conditions,
            items,
        }
    }
}

fn variants<'a, T>(
    revisions: &[(RevisionUse, &'a Revision)],
    all: fn(&Protocol) -> &[T],
    id: fn(&T) -> &str,
    same: impl Fn(&Revision, &T, &T) -> bool,
) -> Vec<Variant<'a, T>> {
    let mut variants: Vec<(RevisionUse, Variant<'a, T>)> = Vec::new();
    for &(used, revision) in revisions {
        for form in all(&revision.protocol) {
            let is_namesake = |variant: &Variant<'a, T>| id(variant.first()) == id(form);
            let is_known = variants.iter().any(|(_, variant)| is_namesake(variant));
            // Nobody has a value under this form, and the id has its column.
            if is_known && used == RevisionUse::Unused {
                continue;
            }
            let suffix = format!("@{}", revision.label);
            match variants
                .iter_mut()
                .find(|(_, variant)| is_namesake(variant) && same(revision, form, variant.first()))
            {
                Some((first_use, variant)) => {
                    variant.forms.push((revision, form));
                    // The report names earlier rules after the oldest revision in which they count.
                    if !variant.suffix.is_empty() && used == *first_use {
                        variant.suffix = suffix;
                    }
                }
                None => {
                    let suffix = if is_known { suffix } else { String::new() };
                    variants.push((
                        used,
                        Variant {
                            suffix,
                            forms: vec![(revision, form)],
                        },
                    ));
                }
            }
        }
    }
    variants.into_iter().map(|(_, variant)| variant).collect()
}
