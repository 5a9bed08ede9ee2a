//! Leaving out people who did not consent, whichever file holds their values.

use std::collections::BTreeMap;

use study::{ParticipantCode, Study};

use crate::fix::Fix;
use crate::people::{People, Spot};
use crate::preview::Preview;

/// By the key of their code, the people in tables with a column for consent.
#[derive(Default)]
pub(super) struct Consents(BTreeMap<String, Statements>);

/// Where someone first gave consent, refused it, and left it open.
struct Statements {
    code: ParticipantCode,
    given: Option<Spot>,
    refused: Option<Spot>,
    open: Option<Spot>,
}

impl Consents {
    pub(super) fn add(&mut self, code: &ParticipantCode, is_given: Option<bool>, spot: Spot) {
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
        first.get_or_insert(spot);
    }

    /// Takes out those who refused, and asks about those of whom it is not certain.
    pub(super) fn settle(self, study: &Study, people: &mut People, preview: &mut Preview) {
        for (key, statements) in self.0 {
            let code = &statements.code;
            let skipping = |spot| people.skipping(spot, code);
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
                    if study
                        .sessions
                        .iter()
                        .all(|session| session.code.key() != key)
                    {
                        let text = format!("skipped, since participant {code} did not consent");
                        preview.note(people.place(refused), text);
                    } else {
                        let text = format!(
                            "participant {code} did not consent, but is in the study. Withdraw them first"
                        );
                        let fix = Fix::skip(code);
                        preview.refuse(people.place(refused).says(text).fixed_by([fix]));
                    }
                    people.remove(&key);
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
}
