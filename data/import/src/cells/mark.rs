//! Cells that are about the row or the person, and hold no score or answer.

use study::protocol::Answer;
use study::{Hold, Origin, SessionState};

use super::Cell;
use crate::field::Slot;
use crate::fix::Fix;
use crate::words::{quoted, tidy};
use crate::{OrProblem, Remark, export, number, signs};

impl Cell<'_> {
    /// Marks are 1 or 0, and an exclusion may be its reason.
    pub(super) fn mark(&self, slot: Slot) -> OrProblem<Option<Answer>> {
        let matcher = self.layout.matcher;
        let mark = |flag: bool| Answer::Number(flag.into());
        let text = |id: &str| Answer::Text(id.to_owned());
        Ok(match slot {
            Slot::Origin => {
                let known = Origin::ALL.map(|it| (it.id(), it.id()));
                let origin = self.one_of("origin", &known, export::origin)?;
                Some(text(
                    origin.ok_or_else(|| self.none_of("origin", &known))?.id(),
                ))
            }
            Slot::State => {
                let known = SessionState::ALL.map(|it| (it.id(), it.id()));
                self.one_of("state", &known, export::state)?
                    .map(|it| text(it.id()))
            }
            Slot::Arm => {
                let known: Vec<_> = matcher
                    .protocol
                    .arms
                    .iter()
                    .map(|it| (&*it.id, &*it.name))
                    .collect();
                self.one_of("arm", &known, |it| matcher.arm(it))?.map(text)
            }
            Slot::Language => self
                .one_of("language", &matcher.protocol.languages(), |it| {
                    matcher.language(it)
                })?
                .map(text),
            Slot::Pilot => self.flag("pilot", signs::flag)?.map(mark),
            Slot::Excluded => match self.closed_content(&["excluded"])? {
                Some(reason) if reason.is_mapped && signs::flag(&reason.text).is_none() => {
                    Some(text(&reason.text))
                }
                _ => self.flag("excluded", signs::flag)?.map(mark),
            },
            Slot::Reason => {
                let field = "exclusion_reason";
                let content = self.closed_content(&[field])?;
                content.map(|it| self.free_text(field, it)).transpose()?
            }
            // Its other reasons follow from the other columns.
            Slot::Hold => self
                .closed_content(&["left_out"])?
                .filter(|it| {
                    it.text.starts_with(Hold::PREFIX) || signs::flag(&it.text) == Some(true)
                })
                .map(|it| text(&it.text)),
            _ => self.closed_content(&["revision"])?.map(|it| text(&it.text)),
        })
    }

    /// The index of the condition that it names.
    pub(crate) fn version(&self) -> OrProblem<usize> {
        let matcher = self.layout.matcher;
        let conditions = matcher.protocol.conditions.iter();
        let known: Vec<_> = conditions.map(|it| (&*it.id, &*it.name)).collect();
        self.one_of("version", &known, |text| matcher.condition(text))?
            .ok_or_else(|| self.none_of("version", &known))
    }

    /// What `find` makes of the cell. `known` has the id and the name of all that it could be.
    fn one_of<T>(
        &self,
        field: &str,
        known: &[(&str, &str)],
        find: impl Fn(&str) -> Option<T>,
    ) -> OrProblem<Option<T>> {
        let content = self.content(&[field], false, |text| find(text).is_some())?;
        content
            .map(|it| find(&it.text).ok_or_else(|| self.none_of(field, known)))
            .transpose()
    }

    fn none_of(&self, field: &str, known: &[(&str, &str)]) -> Box<Remark> {
        let text = tidy(self.text());
        let what = match text.as_str() {
            "" => "An empty cell".to_owned(),
            text => quoted(text),
        };
        let means = |(id, name): &(&str, &str)| {
            Fix::meaning(field, &text, id, format!("{what} means {name}"))
        };
        let ids: Vec<_> = known.iter().map(|(id, _)| *id).collect();
        let fixes = known.iter().map(means).chain([self.ignoring()]);
        self.refusal(&format!("is none of {}", ids.join(", ")), fixes)
    }

    /// Yes or no, by the map or else by `read`. `None` if the cell has no value.
    pub(crate) fn flag(
        &self,
        field: &str,
        read: fn(&str) -> Option<bool>,
    ) -> OrProblem<Option<bool>> {
        let unknown = || {
            self.refusal(
                "is neither yes nor no",
                self.yes_or_no(field, &tidy(self.text())),
            )
        };
        let content = self.closed_content(&[field])?;
        content
            .map(|it| read(&it.text).ok_or_else(unknown))
            .transpose()
    }

    pub(super) fn yes_or_no(&self, field: &str, text: &str) -> Vec<Fix> {
        let means = |meant: &str, what: &str| {
            Fix::meaning(field, text, meant, format!("{} means {what}", quoted(text)))
        };
        let mut fixes = vec![means("0", "no"), means("1", "yes")];
        if number::are_equal(text, "2") {
            // Where 2 is yes, 1 is no.
            fixes[1] = Fix::Values {
                field: field.to_owned(),
                pairs: vec![("1".into(), "0".into()), ("2".into(), "1".into())],
                label: "`2` means yes, and `1` means no".to_owned(),
            };
        } else if field == "excluded" && !number::is_number(text) {
            fixes.push(means(text, "yes, and is the reason"));
        }
        fixes.push(self.ignoring());
        fixes
    }
}
