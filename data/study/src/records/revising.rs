//! What an edit to the protocol means for a study that is under way.

use std::collections::BTreeSet;

use games::Tick;
use recorder::EndReason;

use crate::protocol::{Condition, Item, Protocol, language_name};
use crate::records::{Action, GameRecord, Origin, Revision, Session};
use crate::{Error, Result, Study};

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

    /// Refuses another main language once the study is in use, since a report would then mix the two.
    pub fn check_language(&self, next: &Protocol) -> Result<()> {
        let is_real = |session: &Session| session.origin != Origin::Simulated && !session.pilot;
        let is_in_use = self.stations.len() > 1 || self.sessions.iter().any(is_real);
        match &self.protocol().language {
            Some(tag) if is_in_use && tag != next.main_language() => {
                Err(Error::MainLanguage(language_name(tag).to_owned()))
            }
            _ => Ok(()),
        }
    }

    /// How `next` would clash with the revisions that have been used, here or perhaps on another station.
    pub fn revision_warnings(&self, next: &Protocol) -> Vec<String> {
        let mut warnings = Vec::new();
        let mut told = BTreeSet::new();
        let elsewhere = self.stations.len() > 1;
        for revision in self.revisions.iter().rev() {
            let is_real = |session: &Session| session.origin != Origin::Simulated && !session.pilot;
            let has_results = elsewhere || self.sessions_under(revision).any(is_real);
            if has_results || self.sessions_under(revision).next().is_some() {
                let mut found = clashes(&revision.protocol, next, has_results);
                found.extend(self.changed_games(revision, next));
                for (what, advice) in found {
                    if told.insert(what.clone()) {
                        warnings.push(format!("{what} from revision {}. {advice}", revision.label));
                    }
                }
            }
        }
        warnings
    }

    /// Whether the games that `revision` had of this condition are games of `later` too, so that they can be pooled.
    /// A limit alone makes no other game of one that reached neither the old limit nor the new.
    pub fn is_same_game(&self, revision: &Revision, later: &Condition) -> bool {
        let Some(earlier) = revision.protocol.condition(&later.id) else {
            return false;
        };
        if earlier.is_played_like(later) {
            return true;
        }
        let Some((old, new)) = earlier.setup.tetris().zip(later.setup.tetris()) else {
            return false;
        };
        let limit = new.limit();
        let relimited = old.clone().with_limit(limit);
        if earlier.primer != later.primer || !relimited.is_ok_and(|setup| setup == *new) {
            return false;
        }
        // The length of an imported game is unknown.
        let is_clear = |game: &GameRecord| {
            let progress = game.progress;
            game.played.is_some()
                && progress.end != Some(EndReason::Limit)
                && limit
                    .rounds
                    .is_none_or(|most| progress.outcome.rounds < most)
                && limit
                    .seconds
                    .is_none_or(|most| progress.tick.0 / Tick::PER_SECOND < most)
        };
        let simulated = self.is_simulated();
        self.sessions_under(revision)
            .filter(|session| !session.pilot && session.excluded.is_none())
            .filter(|session| simulated || session.origin != Origin::Simulated)
            .flat_map(|session| &session.games)
            .filter(|game| game.condition == later.id && game.counts())
            .all(is_clear)
    }

    /// The conditions that `next` plays differently, and what the analysis will do with them.
    fn changed_games(&self, revision: &Revision, next: &Protocol) -> Vec<(String, &'static str)> {
        let is_changed = |later: &&Condition| {
            let earlier = revision.protocol.condition(&later.id);
            earlier.is_some_and(|earlier| !earlier.is_played_like(later))
        };
        let clash = |later: &Condition| {
            if self.is_same_game(revision, later) {
                (
                    format!("The limit of condition {} differs", later.id),
                    "No earlier game here reached either limit. Unless one does, old and new games will be \
                     analysed together.",
                )
            } else {
                (
                    format!("The rules or the limit of condition {} differ", later.id),
                    "Old and new games will be analysed apart, as two conditions with fewer people each.",
                )
            }
        };
        next.conditions
            .iter()
            .filter(is_changed)
            .map(clash)
            .collect()
    }
}

/// What differs, and what to do about it.
fn clashes(old: &Protocol, new: &Protocol, has_results: bool) -> Vec<(String, &'static str)> {
    let mut clashes = Vec::new();
    if let (Some(before), Some(after)) = (&old.consent, &new.consent)
        && before.version == after.version
        && has_other_consent(old, new)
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

    for item in &new.items {
        if let Some(before) = old.item(&item.id).filter(|before| is_recoded(before, item)) {
            let what = format!(
                "The answers to question {} are coded differently",
                item.question.id
            );
            let advice = if before.question.domain.is_same_scale(&item.question.domain) {
                "They will share a column unless you give it a new id."
            } else {
                "The report will leave out the earlier answers, and an export will give them a column apart."
            };
            clashes.push((what, advice));
        }
    }
    if has_results && old.primary_outcomes != new.primary_outcomes {
        let advice = "They were chosen after data was collected, so say so when you publish.";
        clashes.push(("The primary outcomes differ".to_owned(), advice));
    }
    let arms = |protocol: &Protocol| {
        protocol
            .arms
            .iter()
            .map(|arm| arm.id.clone())
            .collect::<BTreeSet<_>>()
    };
    if has_results && arms(old) != arms(new) {
        let advice =
            "People who were assigned among other arms are left out of the comparison of the arms.";
        clashes.push(("The arms differ".to_owned(), advice));
    }
    if has_results && old.exclusions != new.exclusions {
        let advice = "Each person is judged by the rules that they took part under.";
        clashes.push(("The planned exclusions differ".to_owned(), advice));
    }
    if has_results && new.target_participants < old.target_participants {
        let advice =
            "It is lower, so the report will say that the study stopped short of its plan.";
        clashes.push(("The number of participants differs".to_owned(), advice));
    }
    clashes
}

/// In any language that both have.
fn has_other_consent(old: &Protocol, new: &Protocol) -> bool {
    let shown = |protocol: &Protocol| {
        let consent = protocol.consent.as_ref();
        consent.map(|it| (it.title.clone(), protocol.fill(&it.text, "")))
    };
    let mut pairs = old.translations.iter().filter_map(|old| {
        let new = new
            .translations
            .iter()
            .find(|new| new.language == old.language)?;
        Some((&old.protocol, &new.protocol))
    });
    shown(old) != shown(new) || pairs.any(|(old, new)| shown(old) != shown(new))
}

fn is_recoded(before: &Item, after: &Item) -> bool {
    before.question.domain != after.question.domain
        || before.question.right_answer() != after.question.right_answer()
        || before.part != after.part
}
