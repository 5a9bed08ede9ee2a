//! The conditions as they were played. One whose rules were revised becomes two.

use data::study::{GameRecord, Revision};
use data::task::Task;
use data::{Id, Study, protocol};
use games::AnySettings;
use games::tetris::{Rules, Version};

use super::Person;

/// One of the protocol's conditions under one set of rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Condition {
    /// The protocol's id. Rules that were later changed add their revision, as in `fixed_age@1`.
    pub id: String,
    pub name: String,
    /// Its place in [`Dataset::conditions`](super::Dataset::conditions). Primers count on from there.
    pub index: usize,
    pub setup: AnySettings,
    pub primer: bool,
    /// The id without a revision.
    pub protocol_id: String,
    revisions: Vec<Id>,
}

impl Condition {
    /// `None` if it is played for a Tetris score.
    pub fn task(&self) -> Option<Task> {
        Task::of(&self.setup)
    }

    /// Its rules, if it is played for a Tetris score.
    pub fn scored_rules(&self) -> Option<&Rules> {
        self.setup
            .tetris()
            .filter(|_| self.task().is_none())
            .map(|setup| setup.rules())
    }

    /// Whether it is ordinary Tetris, played for a score.
    pub fn is_classical(&self) -> bool {
        self.scored_rules()
            .is_some_and(|rules| rules.version == Version::Classical)
    }

    /// Whether the person's session had this condition with these rules.
    pub fn applies_to(&self, person: &Person) -> bool {
        self.revisions.contains(&person.revision)
    }

    /// The person's counted games of it, in the order played.
    pub fn games<'a>(&'a self, person: &'a Person) -> impl Iterator<Item = &'a GameRecord> {
        person
            .games
            .iter()
            .filter(|game| game.condition == self.protocol_id)
    }
}

/// A condition, and the revisions that give it the same rules, oldest first.
type Variant<'a> = (&'a protocol::Condition, Vec<&'a Revision>);

/// The primers come last.
pub(super) fn played(study: &Study, people: &[Person], notes: &mut Vec<String>) -> Vec<Condition> {
    let in_use = |revision: &&Revision| people.iter().any(|person| person.revision == revision.id);
    let revisions: Vec<_> = study.revisions.iter().filter(in_use).collect();
    let mut conditions: Vec<Condition> = Vec::new();
    for newest in revisions
        .iter()
        .rev()
        .flat_map(|revision| &revision.protocol.conditions)
    {
        if conditions
            .iter()
            .any(|known| known.protocol_id == newest.id)
        {
            continue;
        }
        let variants = variants(&newest.id, &revisions);
        if variants.len() > 1 {
            notes.push(format!(
                "The rules of {} changed during the study, so each set is shown apart.",
                newest.name
            ));
        }
        for (condition, revisions) in &variants {
            let labels: Vec<_> = revisions
                .iter()
                .map(|revision| revision.label.as_str())
                .collect();
            let is_newest = condition.is_played_like(newest);
            conditions.push(Condition {
                id: if is_newest {
                    newest.id.clone()
                } else {
                    format!("{}@{}", newest.id, labels[0])
                },
                name: match variants.len() {
                    1 => newest.name.clone(),
                    _ => format!("{} (revision {})", newest.name, labels.join(", ")),
                },
                index: 0,
                setup: condition.setup.clone(),
                primer: condition.primer,
                protocol_id: newest.id.clone(),
                revisions: revisions.iter().map(|revision| revision.id).collect(),
            });
        }
    }
    conditions.sort_by_key(|condition| condition.primer);
    conditions
        .iter_mut()
        .enumerate()
        .for_each(|(index, condition)| condition.index = index);
    conditions
}

fn variants<'a>(id: &str, revisions: &[&'a Revision]) -> Vec<Variant<'a>> {
    let mut variants: Vec<Variant> = Vec::new();
    for &revision in revisions {
        let Some(condition) = revision.protocol.condition(id) else {
            continue;
        };
        match variants
            .iter_mut()
            .find(|(known, _)| known.is_played_like(condition))
        {
            Some((_, revisions)) => revisions.push(revision),
            None => variants.push((condition, vec![revision])),
        }
    }
    variants
}
