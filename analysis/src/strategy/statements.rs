//! What people said about their strategy.

use std::collections::BTreeSet;

use stats::MIN_GROUP;
use study::protocol::{CHANGED_STRATEGY, STRATEGY_DETAILS};

use crate::Dataset;

/// Only the commonest themes are tested, since each one weakens the others' tests.
const MAX_THEMES: usize = 4;

/// Whether each of the dataset's people said something, if they were asked.
pub(super) type WhoSaid = Vec<Option<bool>>;

/// Who said that they changed strategy. `None` unless someone answered the templates' question.
pub(super) fn changed(dataset: &Dataset) -> Option<WhoSaid> {
    let mut groupings = dataset.groupings.iter();
    let question = groupings.find(|grouping| grouping.id == CHANGED_STRATEGY)?;
    let groups = &question.groups;
    // With other codes, it is not known which is yes.
    if groups.len() != 2 || groups.iter().any(|group| !matches!(group.code, 0 | 1)) {
        return None;
    }
    let answer = |member: &Option<usize>| Some(groups[(*member)?].code == 1);
    let changed: WhoSaid = question.members.iter().map(answer).collect();
    changed.iter().any(Option::is_some).then_some(changed)
}

/// The commonest themes of people's own words, among those who were asked whether they `changed`.
pub(super) fn themes(dataset: &Dataset, changed: &WhoSaid) -> Vec<(String, WhoSaid)> {
    let mut questions = dataset.free_text.iter();
    let Some(details) = questions.find(|question| question.id == STRATEGY_DETAILS) else {
        return Vec::new();
    };
    let shares = details.shares().into_iter();
    let common = shares.filter(|share| share.count >= MIN_GROUP);
    let mut themes = Vec::new();
    for share in common.take(MAX_THEMES) {
        let answers = details.answers.iter();
        let tagged: BTreeSet<_> = answers
            .filter(|answer| answer.themes.contains(&share.theme))
            .map(|answer| answer.session)
            .collect();
        let people = dataset.people.iter().zip(changed);
        let said = people.map(|(person, asked)| asked.map(|_| tagged.contains(&person.session)));
        themes.push((share.theme.to_string(), said.collect()));
    }
    themes
}
