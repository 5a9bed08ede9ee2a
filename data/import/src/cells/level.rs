//! A cell as the answer to a question with levels.

use study::protocol::Item;

use super::{Cell, Content, fields_of, missing};
use crate::matcher::{MAX_HEADING_BYTES, languages};
use crate::preview::Matched;
use crate::scale::{self, NumberedLabel};
use crate::sheet::Kind;
use crate::words::{quoted, words};
use crate::{OrProblem, number};

impl Cell<'_> {
    /// What the heading says against the item's scale.
    pub(super) fn contradiction(&self, item: &Item) -> Option<String> {
        let question = self.question.unwrap_or_default();
        let find = || {
            let mut own = Vec::new();
            let mut wordings = Vec::new();
            for protocol in languages(self.layout.matcher.protocol) {
                let item = protocol.item(&item.id).unwrap_or(item);
                own.extend([&item.id, &item.question.text, &item.question.label]);
                own.extend(item.row.iter().map(|row| &row.text));
                own.extend(protocol.conditions.iter().map(|condition| &condition.name));
                wordings.push(&item.question.text);
            }
            let own: Vec<_> = own.into_iter().flat_map(|text| words(text)).collect();
            let unworded = |text: &str| {
                wordings
                    .iter()
                    .fold(text.to_owned(), |text, it| text.replace(*it, " question "))
            };
            let texts = self.layout.headings[self.column].texts.iter();
            texts
                .map(String::as_str)
                .chain([question])
                .filter(|text| text.len() <= MAX_HEADING_BYTES)
                .find_map(|text| {
                    scale::contradiction(&unworded(text), item, self.scale(item), &own)
                })
        };

        let key = (self.column, item.id.clone(), question.to_owned());
        let mut known = self.conventions.contradictions.borrow_mut();
        known.entry(key).or_insert_with(find).clone()
    }

    /// The code of the level.
    pub(super) fn level(&self, item: &Item, content: &Content) -> OrProblem<i32> {
        let scale = self.scale(item);
        let field = field(item);
        let text = content.text.as_str();
        let ours = || scale.in_words();
        let meanings = || scale.meanings(field, text);
        if text.len() > MAX_HEADING_BYTES
            || self.row.kind(self.column) == Kind::Moment && !content.is_mapped
        {
            return Err(self.refusal("is not on the scale", [missing(field, text)]));
        }
        let is_certain = content.is_mapped || self.conventions.is_export;
        match (scale.coded(text), scale.labelled(text)) {
            (Some(level), _) if is_certain => {
                // An entry holds in every file, so it should show where it takes effect.
                if scale
                    .coded(self.text().trim())
                    .is_some_and(|it| it != level)
                {
                    self.note(self.column_place(), "renumbered as the map asks");
                }
                Ok(level.code)
            }
            (Some(coded), Some(labelled)) if coded != labelled => {
                let cause = format!("is both a label and a code of {}", ours());
                Err(self.refusal(&cause, meanings()))
            }
            (_, Some(level)) => Ok(level.code),
            _ if content.is_mapped => {
                let cause = format!(
                    "is {} by the map, which is outside {}",
                    quoted(text),
                    ours()
                );
                Err(self.refusal(&cause, []))
            }
            (Some(level), _) => self.bare_code(item, level.code),
            _ if number::is_number(text) => {
                let mut shifts = scale.renumberings(field);
                shifts.retain(|fix| fix.covers(text));
                let fixes = [missing(field, text)]
                    .into_iter()
                    .chain(shifts)
                    .chain(meanings());
                Err(self.refusal(&format!("is outside {}", ours()), fixes))
            }
            _ => self.worded(item, text),
        }
    }

    /// A number on the scale, which means that level unless something says that the file counts otherwise.
    fn bare_code(&self, item: &Item, code: i32) -> OrProblem<i32> {
        let scale = self.scale(item);
        if let Some(contradiction) = self.contradiction(item) {
            let text = format!(
                "{contradiction}, but the study's scale is {}",
                scale.in_words()
            );
            // The heading is about this column alone, which in a long table holds all of a measure.
            let is_long = self
                .layout
                .field(self.column)
                .is_some_and(|it| it.needs_version());
            let fixes = scale.renumberings(if is_long { &item.measure } else { &item.id });
            return Err(self.problem(text, fixes.into_iter().chain([self.ignoring()])));
        }
        if self.is_left_out_of_renumbering(item) {
            let text = code.to_string();
            let fixes = scale.meanings(field(item), &text).into_iter();
            let fixes = fixes.chain([missing(field(item), &text)]);
            return Err(self.refusal("is not among the numbers that the map renumbers", fixes));
        }
        // A survey tool numbers options as it listed them, which need not be as the protocol does.
        if self.matched() != Matched::Id && scale.is_fully_labelled() {
            self.note_numbering(scale);
        }
        Ok(code)
    }

    /// Whether the map shifts the scale, and so would put this number on a level that another has.
    fn is_left_out_of_renumbering(&self, item: &Item) -> bool {
        let scale = self.scale(item);
        let map = self.layout.matcher.map;
        fields_of(item).into_iter().any(|field| {
            let levels = map
                .pairs(field)
                .filter_map(|(from, to)| scale.coded(from).zip(scale.coded(&to)));
            let moved: Vec<_> = levels.filter(|(from, to)| from != to).collect();
            moved.len() > 1
                && moved
                    .iter()
                    .any(|(_, to)| Some(*to) == scale.coded(self.text().trim()))
        })
    }

    /// Words that are not just a label: a label with its number, or another spelling of one.
    fn worded(&self, item: &Item, text: &str) -> OrProblem<i32> {
        let scale = self.scale(item);
        let refusal = |cause: &str| {
            let fixes = scale.meanings(field(item), text).into_iter();
            let cause = format!("{cause} {}", scale.in_words());
            self.refusal(&cause, fixes.chain([missing(field(item), text)]))
        };
        let numbered = NumberedLabel::of(text);
        let label = numbered.as_ref().map_or(text, |it| it.label);
        let named = scale.labelled(label).or_else(|| scale.paraphrased(label));
        let is_on_scale =
            |it: &NumberedLabel<'_>| scale.levels.iter().any(|level| level.code == it.code);
        let code = match (named, numbered) {
            (Some(level), None) => level.code,
            (Some(level), Some(numbered)) if numbered.code == level.code => level.code,
            (Some(_), Some(_)) => return Err(refusal("is numbered otherwise than")),
            // The protocol has no words for the middle of a rating, and other words may do for its ends.
            (None, Some(it)) if it.is_parted && is_on_scale(&it) && !scale.is_fully_labelled() => {
                let is_end = scale
                    .levels
                    .iter()
                    .any(|level| level.code == it.code && !level.label.is_empty());
                let map = self.layout.matcher.map;
                let is_renumbered = map.meaning(&fields_of(item), &it.code.to_string());

                match scale.agrees(it.code, it.label) {
                    Some(false) => return Err(refusal("is numbered otherwise than")),
                    None if is_end || is_renumbered.is_some() => {
                        return Err(refusal("may be numbered otherwise than"));
                    }
                    _ => self.bare_code(item, it.code)?,
                }
            }
            _ => return Err(refusal("is not on the scale")),
        };
        let meant = named.map_or_else(|| code.to_string(), |level| level.label.clone());
        self.note(
            self.place(),
            format!("{} read as {}", quoted(text), quoted(&meant)),
        );
        Ok(code)
    }
}

/// The whole question, since a scale that is off in one row of a grid is off in all. But checks differ by condition.
fn field(item: &Item) -> &str {
    if item.question.check.is_some() {
        &item.id
    } else {
        &item.question.id
    }
}
