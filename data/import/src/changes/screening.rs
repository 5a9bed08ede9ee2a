//! People whom the study is not for. As after a session, it keeps their code and that state, and none of their values.
//! So their scores do not count either, whether those are imported earlier, later or at another station.

use study::protocol::{Answer, Consequence, Item, Part};
use study::{Change, Origin, Protocol, Session, SessionState};

use super::Planner;
use crate::field::Slot;
use crate::fix::Fix;
use crate::parts::siblings;
use crate::people::{GivenValue, Person};

impl Planner<'_> {
    /// What stores someone who is screened out, by the files or by the study. `None` for anyone else.
    pub(super) fn screen(
        &mut self,
        person: &mut Person,
        origin: Origin,
        holders: &[&Session],
    ) -> Option<Vec<Change>> {
        let protocol = self.study.protocol();
        let code = &person.code;
        let find = |wanted: bool| {
            let mut values = person.values.iter();
            let (slot, _) = values
                .find(|(slot, given)| passes(protocol, **slot, &given.value) == Some(wanted))?;
            Some(*slot)
        };
        let was_screened_out = holders
            .iter()
            .any(|it| it.state == SessionState::ScreenedOut);
        let has_passed = |session: &&Session| {
            let mut screening = protocol.items.iter().filter(|item| screens(item));
            !session.is_imported() || screening.any(|item| session.answers.contains_key(&item.id))
        };
        match (find(false), find(true), was_screened_out) {
            (None, _, false) => return None,
            (None, Some(slot), true) => {
                let text = format!(
                    "participant {code} passes the screening here, but is screened out in the study"
                );
                self.preview.refuse(person.question(slot, text));
            }
            (_, _, true) => {
                let text =
                    format!("participant {code} is screened out in the study, so no value is kept");
                self.preview.note(person.place.clone(), text);
                self.preview.tally.unchanged += 1;
            }
            (Some(slot), _, false) if holders.iter().any(has_passed) => {
                let text = format!(
                    "participant {code} fails the screening here, but has taken part in the study"
                );
                let place = person.values[&slot].place.clone();
                self.preview
                    .refuse(place.says(text).fixed_by([Fix::skip(code)]));
            }
            (Some(slot), _, false) => {
                return Some(self.turn_away(person, slot, origin, holders.is_empty()));
            }
        }
        Some(Vec::new())
    }

    /// `slot` has the value that fails.
    fn turn_away(
        &mut self,
        person: &mut Person,
        slot: Slot,
        origin: Origin,
        is_new: bool,
    ) -> Vec<Change> {
        let place = person.values[&slot].place.clone();
        let text = format!(
            "participant {} is screened out, so their values are skipped",
            person.code
        );
        self.preview.note(place.clone(), text);
        let tally = &mut self.preview.tally;
        tally.screened_out += 1;
        tally.added += usize::from(is_new);
        tally.simulated += usize::from(is_new && origin == Origin::Simulated);
        tally.completed += usize::from(!is_new);
        person.values.retain(|slot, _| !slot.is_data());
        let value = Answer::Text(SessionState::ScreenedOut.id().to_owned());
        person
            .values
            .insert(Slot::State, GivenValue { value, place });
        self.writer.add(person, origin, &mut self.preview)
    }
}

fn screens(item: &Item) -> bool {
    item.question.consequence() == Some(Consequence::ScreenOut)
}

/// `None` if the value says nothing of the screening. To prefer not to say is to fail it, as in a session.
fn passes(protocol: &Protocol, slot: Slot, value: &Answer) -> Option<bool> {
    let Slot::Item(index) = slot else {
        let says_so = slot == Slot::State && value.text() == Some(SessionState::ScreenedOut.id());
        return says_so.then_some(false);
    };
    let item = &protocol.items[index];
    match item.part {
        Part::Declined(_) if value.is(1) => siblings(protocol, index)
            .any(|(_, it)| screens(it))
            .then_some(false),
        _ => screens(item).then(|| item.question.expects(value)),
    }
}
