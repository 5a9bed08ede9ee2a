//! Leaving out people who did not consent, whichever file or import holds their values.

use std::collections::{BTreeMap, BTreeSet};

use study::{ParticipantCode, Study, code_hash};

use crate::fix::Fix;
use crate::people::{CellAddress, People};
use crate::preview::Preview;

/// By the key of their code, the people in tables with a column for consent.
#[derive(Default)]
pub(super) struct Consents(BTreeMap<String, Statements>);

/// Where someone first gave consent, refused it, and left it open.
struct Statements {
    code: ParticipantCode,
    given: Option<CellAddress>,
    refused: Option<CellAddress>,
    open: Option<CellAddress>,
}

impl Consents {
    pub(super) fn add(
        &mut self,
        code: &ParticipantCode,
        is_given: Option<bool>,
        address: CellAddress,
    ) {
        let statements = self.0.entry(code.key()).or_insert_with(|| Statements {
            code: code.clone(),
            given: None,
            refused: None,
            open: None,
        });
        let first = match is_given {
            Some(true) => &mut statements.given,
            Some(false) => &mut statements.refused,
            None => &mut statements.open,
        };
        first.get_or_insert(address);
    }

    /// Takes out those who refused, here or earlier, and asks about those of whom it is not certain. `study` is `None`
    /// for invented people, whose codes are nobody's in it.
    pub(super) fn settle(self, study: Option<&Study>, people: &mut People, preview: &mut Preview) {
        study
            .iter()
            .for_each(|study| self.skip_earlier_refusers(study, people, preview));
        let present = study.iter().flat_map(|study| study.issued_codes());
        let present: BTreeSet<_> = present.map(|code| code.key()).collect();
        for (key, statements) in self.0 {
            let code = &statements.code;
            let skipping = |address| people.skipping(address, code);
            match (statements.given, statements.refused, statements.open) {
                (Some(given), Some(refused), _) => {
                    let text = format!(
                        "participant {code} refuses consent here, but gives it in {}",
                        people.place(given)
                    );
                    let fixes = [skipping(given), skipping(refused)];
                    preview.refuse(people.place(refused).says(text).fixed_by(fixes));
                }
                (None, Some(refused), _) => {
                    let is_new = study.is_some_and(|study| !study.retired.is_refused(code));
                    let mut text = format!("skipped, since participant {code} did not consent");
                    if is_new && present.contains(&key) {
                        text += ". What the study has under that code is held back until you withdraw or rename it";
                    }
                    preview.note(people.place(refused), text);
                    preview.tally.refused += usize::from(is_new);
                    people.remove(&key);
                    people
                        .refusers
                        .extend(study.map(|study| code_hash(study.id, code)));
                }

                (None, None, Some(open)) if people.record(&key).is_some() => {
                    let means = |meant, what| {
                        Fix::meaning("consent", "", meant, format!("An empty cell means {what}"))
                    };
                    let fixes = [
                        means("0", "no"),
                        means("1", "yes"),
                        Fix::skip(code),
                        Fix::Ignore(people.source(open).heading.clone()),
                    ];
                    let text = format!("nothing says whether participant {code} consented");
                    preview.refuse(people.place(open).says(text).fixed_by(fixes));
                }
                _ => {}
            }
        }
    }

    /// Someone who now consents is stored, and held back like anyone under such a code.
    fn skip_earlier_refusers(&self, study: &Study, people: &mut People, preview: &mut Preview) {
        let is_silent = |key: &str| {
            self.0
                .get(key)
                .is_none_or(|it| it.given.or(it.refused).is_none())
        };
        let mut skipped = Vec::new();
        for (key, record) in people.records() {
            if study.refusal_stands(&record.code) && is_silent(key) {
                let text = format!(
                    "skipped, since participant {} refused consent in an earlier import. If this is someone else, \
                     give them another code in the file",
                    record.code
                );
                preview.note(people.place(record.address), text);
                skipped.push(key.to_owned());
            }
        }
        for key in skipped {
            people.remove(&key);
        }
    }
}
