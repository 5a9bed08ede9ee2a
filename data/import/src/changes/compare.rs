//! How what the files say of someone stands to what the study holds of them.

use study::joining::imported_position;
use study::protocol::Answer;
use study::{GameRecord, Session, Study, median, quoted};

use crate::field::Slot;
use crate::people::Person;
use crate::preview::Preview;

/// How the files' values stand to those of one session.
#[derive(Default)]
pub(super) struct Comparison {
    /// The slots that are empty in the study.
    pub(super) news: Vec<Slot>,
    /// Each with the study's value, if it has one. Someone who played can gain neither a score nor an arm.
    pub(super) conflicts: Vec<(Slot, Option<Answer>)>,
    /// What stops the import unless the values are kept apart from this session.
    pub(super) obstacles: Vec<(Slot, String)>,
}

impl Comparison {
    pub(super) fn new(study: &Study, session: &Session, person: &Person) -> Self {
        let mut comparison = Self::default();
        let code = &session.code;
        let hold = person.get(Slot::Hold).map(Answer::to_string);
        let is_excluded_for_hold = hold.is_some() && hold == session.excluded;
        for (&slot, given) in &person.values {
            let stored = stored(study, session, slot);
            let is_known = stored
                .iter()
                .any(|stored| agree(slot, stored, &given.value));
            match (slot, stored.into_iter().next()) {
                _ if is_known => {}
                (Slot::Origin | Slot::Reason | Slot::Hold | Slot::Revision, _) => {}
                // An earlier import of this file has turned the hold into an exclusion.
                (Slot::Excluded, _) if is_excluded_for_hold => {}
                (Slot::State | Slot::Pilot | Slot::Excluded, stored) => {
                    let here = quoted(&given.value.to_string());
                    let there = quoted(&stored.map(|it| it.to_string()).unwrap_or_default());
                    let text = format!(
                        "participant {code} has {here} here but {there} in the study. Change that with a mark"
                    );
                    comparison.obstacles.push((slot, text));
                }
                (_, Some(stored)) => comparison.conflicts.push((slot, Some(stored))),
                (Slot::Score { .. } | Slot::Arm, None) if !session.is_imported() => {
                    comparison.conflicts.push((slot, None))
                }
                (_, None) if is_asked_alike(study, session, slot, &given.value) => {
                    comparison.news.push(slot)
                }
                (_, None) => {
                    let text = format!(
                        "participant {code} belongs to a revision of the protocol that did not ask this in the same way"
                    );
                    comparison.obstacles.push((slot, text));
                }
            }
        }
        comparison
    }

    pub(super) fn is_nothing_new(&self) -> bool {
        self.news.is_empty() && self.conflicts.is_empty() && self.obstacles.is_empty()
    }
}

/// Refuses a condition's one value if it is not the median of the games given beside it.
pub(super) fn check_medians(person: &Person, preview: &mut Preview) {
    for (slot, given) in &person.values {
        if let Slot::Score { condition, game: 0 } = *slot
            && let Some(median) = median(games_given(person, condition))
                .filter(|it| given.value.number() != Some(*it))
        {
            let text = format!("{} is not the median of the games, {median}", given.value);
            preview.refuse(person.question(*slot, text));
        }
    }
}

pub(super) fn games_given(person: &Person, condition: usize) -> Vec<f64> {
    let games = Slot::Score { condition, game: 1 }..=Slot::Score {
        condition,
        game: u32::MAX,
    };
    person
        .values
        .range(games)
        .filter_map(|(_, given)| given.value.number())
        .collect()
}

fn agree(slot: Slot, stored: &Answer, given: &Answer) -> bool {
    match (stored, given) {
        (_, Answer::Text(_)) if slot == Slot::Excluded => stored.is(1),
        _ => study::joining::agree(stored, given),
    }
}

/// What the study holds. A score may be given with or without the games that have been excluded since.
fn stored(study: &Study, session: &Session, slot: Slot) -> Vec<Answer> {
    let protocol = study.protocol();
    let mark = |flag: bool| vec![Answer::Number(flag.into())];
    match slot {
        Slot::Origin | Slot::Reason | Slot::Hold | Slot::Revision | Slot::List(_) => Vec::new(),
        Slot::Arm => Vec::from_iter(session.arm.clone().map(Answer::Text)),
        Slot::Language => Vec::from_iter(session.language.clone().map(Answer::Text)),
        Slot::State => vec![Answer::Text(session.state.id().to_owned())],
        Slot::Pilot => mark(session.pilot),
        Slot::Excluded => mark(session.excluded.is_some()),
        Slot::Item(item) => session
            .answers
            .get(&protocol.items[item].id)
            .cloned()
            .into_iter()
            .collect(),
        Slot::Score { condition, game } => {
            let id = &protocol.conditions[condition].id;
            let scores = |keep: &dyn Fn(&GameRecord) -> bool| -> Vec<f64> {
                let games = session
                    .games
                    .iter()
                    .filter(|it| it.condition == *id && keep(it));
                games.map(|it| it.progress.outcome.score.into()).collect()
            };
            let counted = scores(&GameRecord::counts);
            let place = imported_position(&study.revision_of(session).protocol, id, game);
            let values = match game {
                0 => [median(counted), median(scores(&|it| it.played.is_none()))],
                _ if session.assignment.is_some() => {
                    [counted.get(game as usize - 1).copied(), None]
                }
                _ => [
                    scores(&|it| Some(it.position) == place).first().copied(),
                    None,
                ],
            };
            values.into_iter().flatten().map(Answer::Number).collect()
        }
    }
}

/// Whether the session's revision of the protocol has the slot, with the meaning that it has now.
pub(super) fn is_asked_alike(study: &Study, session: &Session, slot: Slot, value: &Answer) -> bool {
    let now = study.protocol();
    let then = &study.revision_of(session).protocol;
    match slot {
        Slot::Item(item) => {
            let item = &now.items[item];
            then.item(&item.id)
                .is_some_and(|it| it.question.domain == item.question.domain)
        }
        Slot::Score { condition, game } => {
            imported_position(then, &now.conditions[condition].id, game).is_some()
        }
        Slot::Arm => value.text().is_some_and(|id| then.arm(id).is_some()),
        _ => true,
    }
}
