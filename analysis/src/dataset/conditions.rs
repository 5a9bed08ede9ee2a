//! The conditions as they were played. One whose rules were revised becomes two.

use games::AnySettings;
use games::tetris::{Rules, Setup, Version};
use study::protocol::Audience;
use study::task::Task;
use study::{GameRecord, Id, Revision, Study, protocol};

use super::Person;
use crate::words::some;

/// One of the protocol's conditions under one set of rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Condition {
    /// The protocol's id. Rules that were later changed add their revision, as in `fixed_age@1`.
    pub id: String,
    pub name: String,
    /// Its place in [`Dataset::conditions`](super::Dataset::conditions). Warm-ups count on from there.
    pub index: usize,
    /// `None` for [the whole sample](Self::is_whole_sample).
    pub setup: Option<AnySettings>,
    pub primer: bool,
    /// The id without a revision.
    pub protocol_id: String,
    /// Those that have it, each with whom it is for there.
    revisions: Vec<(Id, Audience)>,
}

impl Condition {
    /// It stands in for a condition in an outcome that is about none.
    pub(super) fn whole_sample() -> Self {
        Self {
            id: String::new(),
            name: "the whole sample".to_owned(),
            index: 0,
            setup: None,
            primer: false,
            protocol_id: String::new(),
            revisions: Vec::new(),
        }
    }

    /// Whether it is no condition, and holds an outcome of which each person has one value.
    pub fn is_whole_sample(&self) -> bool {
        self.setup.is_none()
    }

    /// Its name in a table or a figure.
    pub fn heading(&self) -> &str {
        if self.is_whole_sample() {
            "Everyone"
        } else {
            &self.name
        }
    }

    /// Its id in a file.
    pub(crate) fn cell(&self) -> Option<&str> {
        (!self.is_whole_sample()).then_some(&self.id)
    }

    pub fn tetris(&self) -> Option<&Setup> {
        self.setup.as_ref()?.tetris()
    }
    /// `None` if it is played for a Tetris score.
    pub fn task(&self) -> Option<Task> {
        Task::of(self.setup.as_ref()?)
    }

    /// Its rules, if it is played for a Tetris score.
    pub fn scored_rules(&self) -> Option<&Rules> {
        self.tetris()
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
        // An import can give someone a score and no arm.
        let is_theirs = |audience: &Audience| {
            audience.has(person.arm.as_deref()) || self.games(person).next().is_some()
        };
        self.is_whole_sample() || self.audience_for(person).is_some_and(is_theirs)
    }

    /// Whom it is for in the person's revision, if that has it with these rules.
    pub(crate) fn audience_for(&self, person: &Person) -> Option<&Audience> {
        let (_, audience) = self
            .revisions
            .iter()
            .find(|(id, _)| *id == person.revision)?;
        Some(audience)
    }

    /// Whether any revision gives it to this arm.
    pub(crate) fn is_for(&self, arm: &str) -> bool {
        self.is_whole_sample() || self.revisions.iter().any(|(_, it)| it.has(Some(arm)))
    }

    /// The person's counted games of it, in the order played.
    pub fn games<'a>(&'a self, person: &'a Person) -> impl Iterator<Item = &'a GameRecord> {
        person
            .games
            .iter()
            .filter(|game| game.condition == self.protocol_id)
    }
}

/// A condition, and the revisions that give it the same game, oldest first.
type RuleSet<'a> = (&'a protocol::Condition, Vec<&'a Revision>);

/// The primers come last.
pub(super) fn played(study: &Study, people: &[Person], notes: &mut Vec<String>) -> Vec<Condition> {
    let in_use = |revision: &&Revision| people.iter().any(|person| person.revision == revision.id);
    let revisions: Vec<_> = study.revisions.iter().filter(in_use).collect();
    let mut conditions: Vec<Condition> = Vec::new();
    let mut relimited = Vec::new();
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
        let rule_sets = rule_sets(study, &newest.id, &revisions);
        if rule_sets.len() > 1 {
            notes.push(format!(
                "The rules of {} changed during the study, so each set is shown apart.",
                newest.name
            ));
        }
        let has_other_limit = |(condition, revisions): &RuleSet| {
            let mut forms = revisions
                .iter()
                .filter_map(|it| it.protocol.condition(&newest.id));
            forms.any(|form| !form.is_played_like(condition))
        };
        if rule_sets.iter().any(has_other_limit) {
            relimited.push(&newest.name);
        }
        for (condition, revisions) in &rule_sets {
            let labels: Vec<_> = revisions
                .iter()
                .map(|revision| revision.label.as_str())
                .collect();
            let is_newest = std::ptr::eq(*condition, newest);
            conditions.push(Condition {
                id: if is_newest {
                    newest.id.clone()
                } else {
                    format!("{}@{}", newest.id, labels[0])
                },
                name: match rule_sets.len() {
                    1 => newest.name.clone(),
                    _ => format!("{} (revision {})", newest.name, labels.join(", ")),
                },
                index: 0,
                setup: Some(condition.setup.clone()),
                primer: condition.primer,
                protocol_id: newest.id.clone(),
                revisions: revisions
                    .iter()
                    .filter_map(|it| {
                        Some((it.id, it.protocol.condition(&newest.id)?.audience.clone()))
                    })
                    .collect(),
            });
        }
    }
    notes.extend(some(relimited).map(|names| {
        format!("The limit of {names} changed during the study. No earlier game reached either limit, so the games are pooled.")
    }));
    conditions.retain(|condition| people.iter().any(|person| condition.applies_to(person)));
    conditions.sort_by_key(|condition| condition.primer);
    conditions
        .iter_mut()
        .enumerate()
        .for_each(|(index, condition)| condition.index = index);
    conditions
}

/// Oldest first. Each has the newest form of its condition, which all its games are games of.
fn rule_sets<'a>(study: &Study, id: &str, revisions: &[&'a Revision]) -> Vec<RuleSet<'a>> {
    let mut sets: Vec<RuleSet> = Vec::new();
    for &revision in revisions.iter().rev() {
        let Some(condition) = revision.protocol.condition(id) else {
            continue;
        };
        match sets
            .iter_mut()
            .find(|(later, _)| study.is_same_game(revision, later))
        {
            Some((_, revisions)) => revisions.insert(0, revision),
            None => sets.push((condition, vec![revision])),
        }
    }
    sets.reverse();
    sets
}
