//! Columns that were not matched, but may hold a score or an answer all the same.

use std::collections::BTreeSet;

use study::protocol::{Domain, Item, Kind};

use super::Layout;
use crate::consent;
use crate::field::{Field, Slot};
use crate::matcher::{MAX_HEADING_BYTES, Matcher, likeness};
use crate::number;
use crate::preview::{Matched, Preview};

use crate::signs::{is_figure, is_moment, is_phrase, yes_or_no};
use crate::vocabulary::VOCABULARY;
use crate::words::{has_digit, has_letter, key, words};

/// The share of a question's words that makes a heading look like it.
const RESEMBLANCE: f64 = 0.5;
/// No rating is this high, and nearly every column of scores has something that is.
const LEAST_SCORE: f64 = 100.0;

/// What is known of a column.
struct UnmatchedColumn<'a> {
    matcher: &'a Matcher<'a>,
    text: String,
    words: Vec<String>,
    /// The conditions that the heading names.
    conditions: Vec<usize>,
    values: Vec<&'a str>,
    numbers: Vec<f64>,
}

impl Layout<'_> {
    /// Reads a column under a version's name as its score where it can be nothing else, and asks about the rest.
    pub(super) fn settle_lookalikes(&mut self, preview: &mut Preview) {
        for column in self.open_columns() {
            let text = self.headings[column].texts.join(" ");
            let values = self.values(column);
            let has_values =
                !values.iter().all(|it| is_moment(it)) || self.has_uncalculated(column);
            if !has_values || text.len() > MAX_HEADING_BYTES {
                continue;
            }
            let unknown = UnmatchedColumn {
                matcher: self.matcher,
                words: words(&text),
                conditions: self.matcher.conditions_in(&text),
                numbers: values.iter().filter_map(|it| number::largest(it)).collect(),
                text,
                values,
            };
            let targets = self.lookalikes(column, &unknown);
            match targets[..] {
                [] => {}
                [only] if self.is_plain_score(column, only) => {
                    self.headings[column].read_as(only, Matched::Values);
                }
                _ => self.ask_which(column, &targets, preview),
            }
        }
    }

    /// Whether the heading is no more than `Classical` or `Points in the classical game`.
    fn is_plain_score(&self, column: usize, target: usize) -> bool {
        let field = &self.matcher.targets[target].field;
        let Field::Slot(Slot::Score { condition, game: 0 }) = *field else {
            return false;
        };
        let names_it = |text: &String| {
            let mut words = words(text);
            words.retain(|word| !VOCABULARY.headings.around_score.has(word));
            self.matcher.condition(&words.concat()) == Some(condition)
        };
        !self.has(field) && self.headings[column].texts.first().is_some_and(names_it)
    }

    /// The targets that it could be, by the strongest sign that there is of any.
    fn lookalikes(&self, column: usize, unknown: &UnmatchedColumn<'_>) -> Vec<usize> {
        let matcher = self.matcher;
        let headings = &VOCABULARY.headings;
        if consent::may_be_refused(&unknown.words, &unknown.values) {
            return matcher.index_of(&Field::Consent).into_iter().collect();
        }
        if let Some(arm) = matcher
            .index_of(&Field::Slot(Slot::Arm))
            .filter(|_| self.may_be_arm(unknown))
        {
            return vec![arm];
        }
        let is_total =
            unknown.conditions.is_empty() && VOCABULARY.rows.total.has_any(&unknown.words);
        let is_derived = is_total || headings.about_a_question.is_mentioned(&unknown.words);
        if is_derived && !unknown.has_labels() {
            return Vec::new();
        }
        let field = |target: usize| &matcher.targets[target].field;
        let is_long = self.has(&Field::Version) || self.version.is_some();
        let read: BTreeSet<_> = self.fields().map(|(_, field)| field).collect();
        let fitting: Vec<_> = (0..matcher.targets.len())
            .filter(|&target| self.could_hold(field(target), unknown, is_long))
            .collect();
        let those = |is: &dyn Fn(usize) -> bool| {
            let found: Vec<_> = fitting.iter().copied().filter(|it| is(*it)).collect();
            (!found.is_empty()).then_some(found)
        };
        let is_unread = |target: usize| !read.contains(field(target));
        let item = |target: usize| matcher.item(field(target));
        let misspelt = matcher.misspelt(&unknown.text);
        let names_version =
            !unknown.conditions.is_empty() && !headings.other_measure.is_mentioned(&unknown.words);
        let is_nameless = unknown.is_nameless() && Some(column) > self.column(&Field::Code);

        those(&|it| misspelt.contains(&it))
            .or_else(|| those(&|it| item(it).is_some_and(|item| unknown.has_name_of(item))))
            .or_else(|| those(&|it| (is_unread(it) || names_version) && unknown.hints_at(item(it))))
            .or_else(|| {
                those(&|it| is_unread(it) && item(it).is_some_and(|it| unknown.has_labels_of(it)))
            })
            .or_else(|| {
                let is_about_it = |it| names_version && self.condition_of(field(it)).is_some();
                those(&|it| is_unread(it) && is_about_it(it) && unknown.suits(item(it)))
            })
            .or_else(|| those(&|it| is_nameless && is_unread(it) && unknown.suits(item(it))))
            .unwrap_or_default()
    }

    fn may_be_arm(&self, unknown: &UnmatchedColumn<'_>) -> bool {
        let arms = unknown
            .values
            .iter()
            .filter_map(|value| self.matcher.arm(value));
        let is_like_it = VOCABULARY.headings.maybe_arm.has(&unknown.text)
            || arms.count() * 2 > unknown.values.len();
        is_like_it && !self.has(&Field::Slot(Slot::Arm))
    }

    pub(super) fn condition_of(&self, field: &Field) -> Option<usize> {
        match field {
            Field::Slot(Slot::Score { condition, .. }) => Some(*condition),
            Field::Slot(_) => {
                let id = self.matcher.item(field)?.condition.as_ref()?;
                let conditions = &self.matcher.protocol.conditions;
                conditions.iter().position(|it| it.id == *id)
            }
            _ => None,
        }
    }

    /// Whether neither the table's shape, the heading's version nor the kind of values rules the field out.
    fn could_hold(&self, field: &Field, unknown: &UnmatchedColumn<'_>, is_long: bool) -> bool {
        let item = self.matcher.item(field);
        let fits_table = match self.condition_of(field) {
            Some(_) if unknown.conditions.is_empty() => !is_long,
            Some(own) if unknown.conditions.contains(&own) => true,
            // A question may name the version that the others are compared with.
            Some(_) => item.is_some_and(|item| {
                unknown.words.len() > 4
                    && self.matcher.conditions_in(&item.question.text) == unknown.conditions
            }),
            None if field.needs_version() => is_long && unknown.conditions.is_empty(),
            None => matches!(field, Field::Slot(Slot::Item(_) | Slot::List(_))),
        };
        let is_mostly_numbers = unknown.numbers.len() * 2 >= unknown.values.len();
        let is_prose = |value: &&str| value.split_whitespace().count() > 6;
        let is_yes_or_no = |text: &str| yes_or_no(text).is_some();
        let are_yes_or_no =
            unknown.numbers.is_empty() && unknown.values.iter().all(|it| is_yes_or_no(it));
        fits_table
            && match item.map(|item| &item.question.domain) {
                None => is_mostly_numbers,
                Some(domain) if are_yes_or_no => {
                    domain.levels().iter().any(|it| is_yes_or_no(&it.label))
                }
                Some(Domain::Text) => !unknown.values.iter().all(|value| is_figure(value)),
                // A list of options is as long as prose.
                Some(_) if item.is_some_and(|it| it.question.kind == Kind::Several) => true,
                Some(_) => !unknown.values.iter().all(is_prose),
            }
    }
}

impl UnmatchedColumn<'_> {
    /// Whether the heading is empty or just a question's number, such as `Q5_1` or `G02Q05[SQ001]`.
    fn is_nameless(&self) -> bool {
        let is_number = |word: &String| {
            has_digit(word)
                && word
                    .split(char::is_numeric)
                    .all(|letters| letters.len() <= 2)
        };
        let is_question =
            |word: &String| ["q", "question", "item", "frage"].contains(&word.as_str());
        self.words.iter().all(|it| is_number(it) || is_question(it))
    }

    fn has_name_of(&self, item: &Item) -> bool {
        let question = &item.question;
        let names = [&question.written_id, &question.label].map(|name| words(name));
        let has = |name: &Vec<String>| self.words.windows(name.len().max(1)).any(|it| it == name);
        names.iter().any(has) || likeness(&words(&question.text), &self.words, 2) >= RESEMBLANCE
    }

    /// Whether a word of the heading is typical of the item, or without one of a score.
    fn hints_at(&self, item: Option<&Item>) -> bool {
        let subject = item.map_or("score", |item| &item.question.written_id);
        let is_short_name = |word: &String| word.len() >= 4 && key(subject).starts_with(word);
        match VOCABULARY.hints.get(subject) {
            Some(hints) => hints.is_mentioned(&self.words),
            None => self.words.iter().any(is_short_name),
        }
    }

    fn has_labels(&self) -> bool {
        let items = &self.matcher.protocol.items;
        items.iter().any(|item| self.has_labels_of(item))
    }

    /// Whether most values are the item's labels, other than the yes and no that any question may have.
    fn has_labels_of(&self, item: &Item) -> bool {
        let scale = self.matcher.scale(item);
        let names_one = |value: &str| match item.question.kind {
            Kind::Several => {
                value.len() <= MAX_HEADING_BYTES && scale.listed(value).next().is_some()
            }
            _ => scale.labelled(value).is_some(),
        };
        let is_label =
            |value: &&&str| has_letter(value) && yes_or_no(value).is_none() && names_one(value);
        self.values.iter().filter(is_label).count() * 2 > self.values.len()
    }

    /// Whether the values themselves look like answers to the item, or without one like scores.
    fn suits(&self, item: Option<&Item>) -> bool {
        let Some(item) = item else {
            return !self.numbers.is_empty() || self.values.is_empty();
        };
        let scale = self.matcher.scale(item);
        match item.question.domain {
            // Checks of understanding are asked on screen, and would make every score doubtful.
            _ if item.question.check.is_some() => false,
            Domain::Text => self.values.iter().any(|value| is_phrase(value)),
            Domain::Number { min, max, .. } => {
                !self.numbers.is_empty() && self.numbers.iter().all(|it| (min..=max).contains(it))
            }
            Domain::Levels { .. } => {
                let is_level = |value: &&str| {
                    scale.coded(value).is_some_and(|level| level.code != 0)
                        || scale.labelled(value).is_some()
                };
                self.numbers.iter().all(|number| *number < LEAST_SCORE)
                    && (self.values.iter().any(is_level)
                        || self.numbers.is_empty() && !self.conditions.is_empty())
            }
        }
    }
}
