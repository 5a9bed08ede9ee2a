//! What the files add to someone who is in the study already. Nothing that is there is ever replaced.

use super::write::position;
use crate::Study;
use crate::import::Preview;
use crate::import::field::Slot;
use crate::import::people::Person;
use crate::import::words::{quoted, tidy};
use crate::protocol::Answer;
use crate::study::{GameRecord, Origin, Session, SessionState, median};

/// The slots that are empty in the study. A value that differs from the study's is a problem.
pub(super) fn news(
    study: &Study,
    session: &Session,
    person: &Person,
    origin: Origin,
    preview: &mut Preview,
) -> Vec<Slot> {
    let code = &session.code;
    if (origin == Origin::Simulated) != (session.origin == Origin::Simulated) {
        let [here, there] = if origin == Origin::Simulated {
            ["simulated", "real"]
        } else {
            ["real", "simulated"]
        };
        let text = format!(
            "these are imported as {here} people, but the study has the same code for a {there} one"
        );
        preview.problem(person.place.clone(), text);
        return Vec::new();
    }
    let mut news = Vec::new();
    for (&slot, given) in person
        .values
        .iter()
        .filter(|(slot, _)| !matches!(slot, Slot::Origin | Slot::Reason | Slot::Revision))
    {
        let stored = stored(study, session, slot);
        let text = match (stored.first(), obstacle(study, session, slot)) {
            _ if stored
                .iter()
                .any(|stored| agree(slot, stored, &given.value)) =>
            {
                continue;
            }
            (Some(stored), _) => {
                let (here, there) = (
                    quoted(&given.value.to_string()),
                    quoted(&stored.to_string()),
                );
                format!(
                    "participant {code} has {here} here but {there} in the study, which is never overwritten"
                )
            }
            (None, Some(obstacle)) => format!("participant {code} {obstacle}"),
            (None, None) => {
                news.push(slot);
                continue;
            }
        };
        preview.problem(given.place.clone(), text);
    }
    news
}

/// Refuses a condition's one value if it is not the median of the games given beside it.
pub(super) fn check_medians(person: &Person, preview: &mut Preview) {
    for (slot, given) in &person.values {
        if let Slot::Score { condition, game: 0 } = *slot
            && let Some(median) = median(games_given(person, condition))
                .filter(|it| given.value.number() != Some(*it))
        {
            preview.problem(
                given.place.clone(),
                format!("{} is not the median of the games, {median}", given.value),
            );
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
        // Spreadsheets change line breaks and trim cells.
        (Answer::Text(stored), Answer::Text(given)) => tidy(stored) == tidy(given),
        _ => stored == given,
    }
}

/// What the study holds. A score may be given with or without the games that have been excluded since.
fn stored(study: &Study, session: &Session, slot: Slot) -> Vec<Answer> {
    let (protocol, mark) = (study.protocol(), |flag: bool| {
        vec![Answer::Number(u8::from(flag).into())]
    });
    match slot {
        Slot::Origin | Slot::Reason | Slot::Revision => Vec::new(),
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
            let (counted, place) = (
                scores(&GameRecord::counts),
                position(&study.revision_of(session).protocol, id, game),
            );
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

/// Why an empty slot cannot be filled.
fn obstacle(study: &Study, session: &Session, slot: Slot) -> Option<&'static str> {
    let (now, then) = (study.protocol(), &study.revision_of(session).protocol);
    let is_same = match slot {
        Slot::Item(item) => {
            let item = &now.items[item];
            then.item(&item.id)
                .is_some_and(|it| it.question.domain == item.question.domain)
        }
        Slot::Score { condition, game } => {
            position(then, &now.conditions[condition].id, game).is_some()
        }
        _ => true,
    };
    let is_played = session.origin == Origin::Played || session.assignment.is_some();
    if is_played && matches!(slot, Slot::Score { .. }) {
        Some("played in this study, so their scores come from their recordings alone")
    } else if is_played && session.state != SessionState::Finished {
        Some("has a session in this study that is not finished")
    } else {
        (!is_same).then_some(
            "belongs to a revision of the protocol that did not ask this in the same way",
        )
    }
}
