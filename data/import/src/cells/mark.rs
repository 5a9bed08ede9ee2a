//! Cells that are about the row or the person, and hold no score or answer.

use study::SessionState;
use study::protocol::Answer;

use super::Cell;
use crate::field::Slot;
use crate::fix::Fix;
use crate::preview::Preview;
use crate::words::{key, quoted, tidy};
use crate::{Reading, export, number, signs};

impl Cell<'_> {
    /// Marks are 1 or 0, and an exclusion may be its reason.
    pub(super) fn mark(&self, slot: Slot, preview: &mut Preview) -> Reading<Option<Answer>> {
        let text = tidy(self.text());
        let meant = |field| self.layout.matcher.map.meaning(&[field], &text);
        let mark = |flag: Option<bool>| flag.map(|flag| Answer::Number(u8::from(flag).into()));
        match slot {
            Slot::Origin => {
                let origin = export::origin(&meant("origin").unwrap_or(text.clone()));
                let known = ["played", "imported", "simulated"];
                let origin = origin.ok_or_else(|| self.none_of("origin", &known))?;
                Ok(Some(Answer::Text(origin.id().to_owned())))
            }
            Slot::State => {
                let Some(content) = self.content(&["state"], None, preview)? else {
                    return Ok(None);
                };
                let known = SessionState::ALL.map(SessionState::id);
                let state = known.into_iter().find(|id| key(id) == key(&content.text));
                let state = state.ok_or_else(|| self.none_of("state", &known))?;
                Ok(Some(Answer::Text(state.to_owned())))
            }
            Slot::Pilot => Ok(mark(self.flag("pilot", signs::flag)?)),
            Slot::Excluded => match meant("excluded").filter(|it| !it.is_empty()) {
                Some(reason) if signs::flag(&reason).is_none() => Ok(Some(Answer::Text(reason))),
                _ => Ok(mark(self.flag("excluded", signs::flag)?)),
            },
            Slot::Reason if !signs::is_blank(&text) => {
                let content = self.content(&["exclusion_reason"], None, preview)?;
                content.map_or(Ok(None), |it| self.free_text("exclusion_reason", it))
            }
            _ => Ok((!signs::is_blank(&text)).then_some(Answer::Text(text))),
        }
    }

    /// Yes or no, by the map or else by `read`. `None` if the cell has no value.
    pub(crate) fn flag(
        &self,
        field: &str,
        read: fn(&str) -> Option<bool>,
    ) -> Reading<Option<bool>> {
        let map = self.layout.matcher.map;
        let written = tidy(self.text());
        let text = map.meaning(&[field], &written).unwrap_or(written.clone());
        if signs::is_blank(&text) || map.is_missing(&text) {
            return Ok(None);
        }
        let unknown = || self.refusal("is neither yes nor no", self.yes_or_no(field, &written));
        read(&text).map(Some).ok_or_else(unknown)
    }

    fn yes_or_no(&self, field: &str, text: &str) -> Vec<Fix> {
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

    fn none_of(&self, field: &str, known: &[&str]) -> Box<crate::Remark> {
        let text = tidy(self.text());
        let what = if text.is_empty() {
            "An empty cell".to_owned()
        } else {
            quoted(&text)
        };
        let means = |id: &&str| Fix::meaning(field, &text, id, format!("{what} means {id}"));
        let fixes = known.iter().map(means).chain([self.ignoring()]);
        self.refusal(&format!("is none of {}", known.join(", ")), fixes)
    }

    /// The index of the condition that it names.
    pub(crate) fn version(&self) -> Reading<usize> {
        let matcher = self.layout.matcher;
        let text = tidy(self.text());
        let meant = matcher.map.meaning(&["version"], &text);
        matcher
            .condition(meant.as_ref().unwrap_or(&text))
            .ok_or_else(|| {
                let conditions = &matcher.protocol.conditions;
                let ids: Vec<_> = conditions.iter().map(|it| it.id.as_str()).collect();
                let fixes = conditions.iter().filter(|_| !text.is_empty()).map(|it| {
                    let label = format!("{} means {}", quoted(&text), it.name);
                    Fix::meaning("version", &text, &it.id, label)
                });
                self.refusal(
                    &format!("is not one of the versions {}", ids.join(", ")),
                    fixes,
                )
            })
    }
}
