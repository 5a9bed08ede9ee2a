//! Boxes and lists of ticked options, “other, namely” and “prefer not to say”.

use study::protocol::{Answer, Item, Kind, Part};

use super::{Cell, Content, Values, missing};
use crate::field::{Field, Slot};
use crate::fix::Fix;
use crate::matcher::MAX_HEADING_BYTES;
use crate::parts::{declining, other_option, siblings};
use crate::preview::Matched;
use crate::vocabulary::VOCABULARY;
use crate::words::{has_letter, quoted, tidy};
use crate::{OrProblem, Remark, number, scale, signs};

/// What a map gives as the meaning of words that decline. The vocabulary has it too.
const DECLINED: &str = "declined";

/// What an entry of a list stands for.
#[derive(PartialEq)]
enum ListEntry {
    Option(i32),
    Declined(Slot),
    /// The map leaves it out.
    Nothing,
}

/// An `index` here is that of one of the question's items.
impl<'a> Cell<'a> {
    fn item(&self, index: usize) -> &'a Item {
        &self.layout.matcher.protocol.items[index]
    }

    /// The slot for “prefer not to say”, if the question offers that and `text` says it.
    pub(super) fn declined(&self, index: usize, text: &str) -> Option<Slot> {
        let matcher = self.layout.matcher;
        let item = self.item(index);
        let may_decline = item.question.may_decline || matches!(item.part, Part::Declined(_));
        // In our own export these words can only be what someone typed.
        let declines = may_decline
            && !self.conventions.is_export
            && matcher.declines(text)
            && self.scale(item).labelled(text).is_none();
        declines
            .then(|| declining(matcher.protocol, index))
            .flatten()
    }

    /// A column for one option. It says yes or no, or has the option's label.
    pub(super) fn tick(&self, index: usize, content: &Content) -> OrProblem<Values> {
        let item = self.item(index);
        let text = content.text.as_str();
        let is_own = |code: i32| {
            item.row
                .as_ref()
                .is_some_and(|row| row.id == code.to_string())
        };
        let is_certain = content.is_mapped || self.conventions.is_export;
        let label = self
            .scale(item)
            .labelled(text)
            .filter(|_| item.row.is_some() && !is_certain);
        let is_ticked = match (signs::tick(text), label) {
            (Some(is_ticked), Some(label)) if is_ticked || !is_own(label.code) => Some(is_ticked),
            (is_ticked, None) => is_ticked,
            (None, Some(label)) if is_own(label.code) => Some(true),
            // Another option's label, or a no that is this option's.
            _ => None,
        };
        if let Some(is_ticked) = is_ticked {
            return Ok(vec![(Slot::Item(index), Answer::Number(is_ticked.into()))]);
        }
        // LimeSurvey and SurveyMonkey have the words in the column of “other”.
        if item.question.other.is_some_and(is_own)
            && label.is_none()
            && has_letter(text)
            && !self.has_words_apart(index)
        {
            return self.own_words(index, self.text());
        }
        // Some tools tick a box with its own number, which says nothing of the other boxes.
        let is_about_it = label.is_some()
            || self
                .scale(item)
                .coded(text)
                .is_some_and(|it| is_own(it.code));
        let field = if is_about_it {
            &item.id
        } else {
            &item.question.id
        };
        let written = tidy(self.text());
        let fixes = self
            .yes_or_no(field, &written)
            .into_iter()
            .chain([missing(field, &written)]);
        Err(self.refusal("is neither ticked nor unticked", fixes))
    }

    /// One cell with all the options that were ticked.
    pub(super) fn list(&self, index: usize, content: &Content) -> OrProblem<Values> {
        let question = &self.item(index).question;
        let list = if content.is_mapped {
            &content.text
        } else {
            self.text()
        };
        if list.len() > MAX_HEADING_BYTES {
            return Err(self.refusal(
                &format!("is over the limit of {MAX_HEADING_BYTES} bytes for a list"),
                [],
            ));
        }
        let entries = scale::entries(list, |entry| self.entry(index, entry, content.is_mapped));
        let mut values = Vec::new();
        let unknown = |(_, entry): &(_, Option<ListEntry>)| entry.is_none();
        if let Some((first, last)) = entries
            .iter()
            .position(unknown)
            .zip(entries.iter().rposition(unknown))
        {
            let entry = tidy(&list[entries[first].0.clone()]);
            let fixes = self.scale(self.item(index)).meanings(&question.id, &entry);
            let leave_out = Fix::meaning(
                &question.id,
                &entry,
                "",
                format!("Leave out {}", quoted(&entry)),
            );
            let problem = self.problem(
                format!("{} is none of the options", quoted(&entry)),
                fixes.into_iter().chain([leave_out]),
            );
            // Someone's own words stand together, and may have commas in them.
            if !entries[first..=last].iter().all(unknown) {
                return Err(problem);
            }
            values = self.no_option(
                index,
                list[entries[first].0.start..entries[last].0.end].trim(),
                problem,
            )?;
        }
        let entries: Vec<_> = entries.into_iter().filter_map(|(_, entry)| entry).collect();
        for (index, item) in siblings(self.layout.matcher.protocol, index) {
            let slot = Slot::Item(index);
            let entry = match item.row.as_ref().and_then(|row| row.id.parse().ok()) {
                Some(code) => ListEntry::Option(code),
                None => ListEntry::Declined(slot),
            };
            let is_ticked = entries.contains(&entry);
            if (is_ticked || item.question.kind == Kind::Several)
                && values.iter().all(|(it, _)| *it != slot)
            {
                values.push((slot, Answer::Number(is_ticked.into())));
            }
        }
        Ok(values)
    }

    fn entry(&self, index: usize, written: &str, is_mapped: bool) -> Option<ListEntry> {
        let item = self.item(index);
        let scale = self.scale(item);
        let meant = self
            .layout
            .matcher
            .map
            .meaning(&[&item.question.id], written)
            .filter(|_| !is_mapped);
        let text = meant.as_deref().unwrap_or(written);
        // `1,3` is two options, and no number.
        let coded = scale
            .levels
            .iter()
            .find(|level| text.parse() == Ok(level.code));
        let level = match (coded, scale.labelled(text)) {
            _ if text.is_empty() => return Some(ListEntry::Nothing),
            (Some(coded), _) if is_mapped || meant.is_some() => coded,
            (Some(coded), Some(labelled)) if coded != labelled => return None,
            (_, Some(labelled)) => labelled,
            // Under a mere likeness of the question, a 1 may be the tick of an option that is worded otherwise.
            (Some(coded), None) if self.matched() <= Matched::Name => {
                self.note_numbering(scale);
                coded
            }
            _ if VOCABULARY.cells.other.has(text) => {
                return item.question.other.map(ListEntry::Option);
            }
            _ => return self.declined(index, text).map(ListEntry::Declined),
        };
        Some(ListEntry::Option(level.code))
    }

    /// Words that do not fit the question are its “other” where that is certain. Else `problem` gains what they may be.
    pub(super) fn no_option(
        &self,
        index: usize,
        words: &str,
        mut problem: Box<Remark>,
    ) -> OrProblem<Values> {
        let matcher = self.layout.matcher;
        let question = &self.item(index).question;
        let mut fixes = Vec::new();
        if let Some(((option, code), _)) =
            other_option(matcher.protocol, index).filter(|_| question.other.is_some())
        {
            if VOCABULARY.cells.other.has(words) {
                return Ok(vec![(option, Answer::Number(code.into()))]);
            } else if matcher.map.other.contains(&question.id) && !number::is_number(words)
                || self.can_only_be_other(index, words)
            {
                return self.own_words(index, words);
            }
            fixes.extend((!number::is_number(words)).then(|| Fix::Other(question.id.clone())));
        }
        if question.may_decline {
            let label = format!("{} means “prefer not to say”", quoted(words));
            fixes.push(Fix::meaning(&question.id, &tidy(words), DECLINED, label));
        }
        // Before the last, which skips the row.
        let place = problem.fixes.len().saturating_sub(1);
        problem.fixes.splice(place..place, fixes);
        Err(problem)
    }

    /// Google Forms and Microsoft Forms write someone's own words in the place of an option. But they could be an option
    /// in other words, unless the column has every option by its label.
    fn can_only_be_other(&self, index: usize, words: &str) -> bool {
        let item = self.item(index);
        let scale = self.scale(item);
        let has_every_option = || {
            let cells = self.layout.values(self.column);
            let seen: Vec<_> = cells
                .into_iter()
                .flat_map(|cell| scale.listed(cell))
                .collect();
            scale
                .levels
                .iter()
                .all(|level| Some(level.code) == item.question.other || seen.contains(&level))
        };
        let mut complete = self.conventions.complete.borrow_mut();
        has_letter(words)
            && words.len() <= MAX_HEADING_BYTES
            && !scale.resembles(words)
            && !self.layout.matcher.declines(words)
            && !self.has_words_apart(index)
            && *complete
                .entry((self.column, index))
                .or_insert_with(has_every_option)
    }

    /// Whether the table has a column for the words that go with “other, namely”.
    fn has_words_apart(&self, index: usize) -> bool {
        let other = other_option(self.layout.matcher.protocol, index);
        other.is_some_and(|(_, words)| self.layout.has(&Field::Slot(words)))
    }

    fn own_words(&self, index: usize, words: &str) -> OrProblem<Values> {
        let Some(((option, code), slot)) = other_option(self.layout.matcher.protocol, index) else {
            return Ok(Vec::new());
        };
        self.note(
            self.column_place(),
            "words that are no option are read as the answer to “other, namely”",
        );
        let content = Content {
            text: words.to_owned(),
            is_mapped: true,
        };
        let words = self.free_text(&self.item(index).question.id, content)?;
        Ok(vec![(option, Answer::Number(code.into())), (slot, words)])
    }
}
