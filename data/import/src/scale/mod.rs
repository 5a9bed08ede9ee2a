//! The levels of a question, and the words that stand for them.

mod legend;
mod list;

use std::collections::BTreeSet;

pub(crate) use legend::contradiction;
pub(crate) use list::entries;
use study::Protocol;
use study::protocol::{Domain, Kind, Level, Question};

use crate::fix::Fix;
use crate::vocabulary::VOCABULARY;
use crate::words::{has_digit, has_letter, key, only, quoted, same, words};
use crate::{number, signs};

/// The most letters in which a label may be misspelt.
const SLIPS: usize = 2;

#[derive(Clone, Copy)]
pub(crate) struct Scale<'a> {
    pub(crate) levels: &'a [Level],
    /// The same levels in the protocol's other languages.
    translated: &'a [Level],
}

/// What a [`Scale`] borrows.
pub(crate) struct Labels {
    levels: Vec<Level>,
    translated: Vec<Level>,
}

impl Labels {
    /// Of the item with this index.
    pub(crate) fn of(protocol: &Protocol, index: usize) -> Self {
        let translations = protocol.translations.iter();
        Self {
            levels: levels(&protocol.items[index].question),
            translated: translations
                .flat_map(|it| levels(&it.protocol.items[index].question))
                .collect(),
        }
    }

    pub(crate) fn scale(&self) -> Scale<'_> {
        Scale {
            levels: &self.levels,
            translated: &self.translated,
        }
    }
}

/// Its options or points, or the two ends of a slider.
fn levels(question: &Question) -> Vec<Level> {
    let level = |code, label: &String| Level {
        code,
        label: label.clone(),
    };
    match (question.kind, &question.domain) {
        (Kind::Several, _) => question
            .rows
            .iter()
            .filter_map(|row| Some(level(row.id.parse().ok()?, &row.text)))
            .collect(),
        (Kind::Slider, &Domain::Number { min, max, .. }) => {
            vec![
                level(min as i32, &question.ends[0]),
                level(max as i32, &question.ends[1]),
            ]
        }
        (_, domain) => domain.levels().to_vec(),
    }
}

/// A cell such as `4 - Very familiar` or `Very familiar (4)`.
pub(crate) struct NumberedLabel<'a> {
    pub(crate) code: i32,
    pub(crate) label: &'a str,
    /// Whether a dash, a bracket or the like parts the two, as nothing does in `2 hours`.
    pub(crate) is_parted: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Low,
    High,
}

impl<'a> Scale<'a> {
    pub(crate) fn labelled(self, text: &str) -> Option<&'a Level> {
        // Most cells are digits, and most labels are not.
        let could_be = |label: &str| !label.is_empty() && has_letter(label) == has_letter(text);
        let all = self.levels.iter().chain(self.translated);
        let mut codes = all
            .filter(|it| could_be(&it.label) && same(&it.label, text))
            .map(|it| it.code);
        let code = codes
            .next()
            .filter(|first| codes.all(|code| code == *first))?;
        self.only(|level| level.code == code)
    }

    /// The options that a list names by their labels.
    pub(crate) fn listed(self, list: &str) -> impl Iterator<Item = &'a Level> {
        let entries = entries(list, |entry| self.labelled(entry));
        entries.into_iter().filter_map(|(_, level)| level)
    }

    /// Whether the text could be a label that is misspelt, shortened or added to.
    pub(crate) fn resembles(self, text: &str) -> bool {
        let text = key(text);
        let is_near = |label: String| {
            label.contains(&text)
                || text.contains(&label)
                || strsim::osa_distance(&label, &text) <= SLIPS
        };
        self.levels
            .iter()
            .chain(self.translated)
            .map(|it| key(&it.label))
            .any(is_near)
    }

    pub(crate) fn coded(self, text: &str) -> Option<&'a Level> {
        let readings = number::readings(text);
        self.only(|level| readings.contains(&Some(level.code.into())))
    }

    /// The level whose label has the same telling words, such as `Very` for `Very familiar`, or also says yes or no.
    pub(crate) fn paraphrased(self, text: &str) -> Option<&'a Level> {
        let said = signs::yes_or_no(text);
        let telling = self.telling(text);
        let tells_the_same = |level: &Level| {
            !telling.is_empty() && !text.contains('?') && self.telling(&level.label) == telling
        };
        self.only(|level| said.is_some() && signs::yes_or_no(&level.label) == said)
            .or_else(|| self.only(tells_the_same))
    }

    /// The words that not every label has. `Much` always tells, since `Easier` is not `Much easier`.
    fn telling(self, text: &str) -> BTreeSet<String> {
        let labelled = self.levels.iter().filter(|level| !level.label.is_empty());
        let labels: Vec<_> = labelled.map(|level| words(&level.label)).collect();
        let tells = |word: &String| {
            VOCABULARY.scales.degree.has(word) || !labels.iter().all(|it| it.contains(word))
        };
        words(text).into_iter().filter(tells).collect()
    }

    fn only(self, fits: impl Fn(&Level) -> bool) -> Option<&'a Level> {
        only(self.levels.iter().filter(|level| fits(level)))
    }

    pub(crate) fn is_fully_labelled(self) -> bool {
        self.levels.iter().all(|level| !level.label.is_empty())
    }

    fn range(self) -> (i32, i32) {
        let codes = || self.levels.iter().map(|level| level.code);
        (codes().min().unwrap_or(0), codes().max().unwrap_or(0))
    }

    /// Whether `text` describes the level `code`, or its half of the scale. `None` if the words do not tell.
    pub(crate) fn agrees(self, code: i32, text: &str) -> Option<bool> {
        if let Some(level) = self.labelled(text).or_else(|| self.paraphrased(text)) {
            return Some(level.code == code);
        }
        let (low, high) = self.range();
        let from_middle = 2 * i64::from(code) - i64::from(low) - i64::from(high);
        let (near, far) = match from_middle {
            0 => return None,
            ..0 => (low, high),
            1.. => (high, low),
        };
        let label = |code| {
            self.only(|level| level.code == code)
                .map_or("", |it| &it.label)
        };
        let (near_end, far_end) = match (end(label(near)), end(label(far))) {
            // Without labels, a higher number is more.
            _ if label(near).is_empty() && near == low => (Some(End::Low), Some(End::High)),
            _ if label(near).is_empty() => (Some(End::High), Some(End::Low)),
            ends => ends,
        };
        if let Some(said) = end(text).filter(|_| near_end != far_end) {
            return Some(near_end.map_or(far_end != Some(said), |end| end == said));
        }
        let said = words(text);
        let shared = |code| {
            let telling = self.telling(label(code)).into_iter();
            let telling = telling.filter(|word| !VOCABULARY.scales.degree.has(word));
            telling.filter(|word| said.contains(word)).count()
        };
        (shared(near) != shared(far)).then(|| shared(near) > shared(far))
    }

    /// Such as `1..5 (1 = Never, 5 = Daily)`.
    pub(crate) fn in_words(self) -> String {
        let labelled = self.levels.iter().filter(|level| !level.label.is_empty());
        let labels: Vec<_> = labelled
            .map(|level| format!("{} = {}", level.code, level.label))
            .collect();
        let (low, high) = self.range();
        if labels.is_empty() {
            format!("{low}..{high}")
        } else {
            format!("{low}..{high} ({})", labels.join(", "))
        }
    }

    /// The usual ways in which a file's numbers differ from the codes, and last that they do not.
    pub(crate) fn renumberings(self, field: &str) -> Vec<Fix> {
        let codes: Vec<_> = self.levels.iter().map(|level| level.code).collect();
        let counting = |from: i32| (from..).take(codes.len()).collect::<Vec<_>>();
        let ways = [
            ("runs the other way", codes.iter().rev().copied().collect()),
            ("counts from 0", counting(0)),
            ("counts from 1", counting(1)),
        ];
        let fix = |(how, written): (&str, Vec<i32>)| Fix::Values {
            field: field.to_owned(),
            pairs: written
                .iter()
                .zip(&codes)
                .map(|(from, to)| (from.to_string(), to.to_string()))
                .collect(),
            label: format!("The file's scale {how}"),
        };
        ways.into_iter()
            .filter(|(_, written)| *written != codes)
            .chain([("is the study's", codes.clone())])
            .map(fix)
            .collect()
    }

    /// Each level that `text` might stand for.
    pub(crate) fn meanings(self, field: &str, text: &str) -> Vec<Fix> {
        let fix = |level: &Level| {
            let label = format!("{} means {} {}", quoted(text), level.code, level.label);
            Fix::meaning(
                field,
                text,
                &level.code.to_string(),
                label.trim().to_owned(),
            )
        };
        self.levels.iter().map(fix).collect()
    }
}

/// The end of a scale that the words speak of: `easy` and `not hard` are low, and `not easy` is high.
fn end(text: &str) -> Option<End> {
    let scales = &VOCABULARY.scales;
    let words = words(text);
    let is_low = scales.low.has_any(&words);
    match scales.opposite.has_any(&words) {
        true if is_low => Some(End::High),
        true => Some(End::Low),
        false if is_low => Some(End::Low),
        false => scales.high.has_any(&words).then_some(End::High),
    }
}

impl<'a> NumberedLabel<'a> {
    pub(crate) fn of(text: &'a str) -> Option<Self> {
        const PARTINGS: [char; 9] = ['-', '–', '—', '=', ':', '.', '(', ')', '['];
        let leading = || {
            let text = text.trim_start_matches(['(', '[']);
            let length = text.find(|c: char| !c.is_ascii_digit() && c != '-' && c != '+')?;
            let code = text[..length].trim_end_matches('-');
            let label = text[code.len()..].trim_start();
            Some(Self {
                code: code.parse().ok()?,
                is_parted: label.starts_with(PARTINGS) || label.starts_with(']'),
                label: label.trim_matches(|c: char| !c.is_alphanumeric() && c != '?'),
            })
        };
        let trailing = || {
            let (label, code) = text.strip_suffix(')')?.rsplit_once('(')?;
            Some(Self {
                code: code.parse().ok()?,
                label: label.trim(),
                is_parted: true,
            })
        };
        // `3 or 4` is no level.
        leading()
            .or_else(trailing)
            .filter(|it| has_letter(it.label) && !has_digit(it.label))
    }
}
