//! The levels of a question, and signs that a file numbers them otherwise.

use std::collections::BTreeSet;

use super::number;
use crate::import::Fix;
use crate::import::words::{is, key, quoted, tidy, words};
use crate::protocol::Level;

pub(super) struct Scale<'a> {
    /// What a map calls it.
    pub(super) field: &'a str,
    pub(super) levels: &'a [Level],
}

impl Scale<'_> {
    pub(super) fn labelled(&self, text: &str) -> Option<&Level> {
        let text = tidy(text).to_lowercase();
        self.only(|level| tidy(&level.label).to_lowercase() == text)
    }

    pub(super) fn coded(&self, text: &str) -> Option<&Level> {
        let number = number::readings(text)
            .into_iter()
            .flatten()
            .min_by(|a, b| a.abs().total_cmp(&b.abs()))?;
        self.only(|level| f64::from(level.code) == number)
    }

    /// The level whose label has the same telling words, such as `Very` for `Very familiar`, or also says yes or no.
    pub(super) fn paraphrased(&self, text: &str) -> Option<&Level> {
        let same_in = |list, level: &Level| is(list, text) && is(list, &level.label);
        let telling = self.telling(text);
        self.only(|level| same_in("yes", level) || same_in("no", level))
            .or_else(|| {
                self.only(|level| !telling.is_empty() && self.telling(&level.label) == telling)
            })
    }

    /// The words that not every label has.
    fn telling(&self, text: &str) -> BTreeSet<String> {
        let labels = || self.levels.iter().filter(|level| !level.label.is_empty());
        words(text)
            .into_iter()
            .filter(|word| !labels().all(|level| words(&level.label).contains(word)))
            .collect()
    }

    fn only(&self, fits: impl Fn(&Level) -> bool) -> Option<&Level> {
        let mut found = self.levels.iter().filter(|level| fits(level));
        found.next().filter(|_| found.next().is_none())
    }

    /// Whether calling the level `code` by `text` gives it the meaning of another.
    pub(super) fn is_misnamed(&self, code: i32, text: &str) -> bool {
        let akin = |a: &String, b: &String| {
            let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
            a == b || shared >= 3 && shared + 1 >= a.len().min(b.len())
        };
        let said = words(text);
        let likeness = |level: &Level| {
            let label = self.telling(&level.label);
            // `Very easy` is the low end of any scale, whatever other label begins with `Very`.
            label
                .iter()
                .filter(|word| *word != "very" && said.iter().any(|other| akin(word, other)))
                .count()
        };
        let own = self
            .levels
            .iter()
            .find(|level| level.code == code)
            .map_or(0, likeness);
        self.levels.iter().any(|level| likeness(level) > own)
    }

    /// How a heading such as `(1 = harder, 5 = easier)` or `(0-4)` contradicts the scale.
    pub(super) fn contradiction(&self, heading: &str) -> Option<String> {
        let inside = heading
            .split(['(', '['])
            .skip(1)
            .filter_map(|part| part.split([')', ']']).next());
        inside
            .map(anchors)
            .filter(|anchors| anchors.len() > 1)
            .find_map(|anchors| {
                let codes = || self.levels.iter().map(|level| level.code);
                let (low, high) = (
                    anchors.iter().map(|it| it.0).min()?,
                    anchors.iter().map(|it| it.0).max()?,
                );
                if (Some(low), Some(high)) != (codes().min(), codes().max()) {
                    return Some(format!("the heading gives a scale from {low} to {high}"));
                }
                let (code, text) = anchors
                    .iter()
                    .find(|(code, text)| self.is_misnamed(*code, text))?;
                Some(format!("the heading calls {code} {}", quoted(text)))
            })
    }

    /// Such as `1 = Never … 5 = Daily`.
    pub(super) fn in_words(&self) -> String {
        let labelled = self.levels.iter().filter(|level| !level.label.is_empty());
        let labels: Vec<_> = labelled
            .map(|level| format!("{} = {}", level.code, level.label))
            .collect();
        let codes = || self.levels.iter().map(|level| level.code);
        let range = format!(
            "{}..{}",
            codes().min().unwrap_or(0),
            codes().max().unwrap_or(0)
        );
        if labels.is_empty() {
            range
        } else {
            format!("{range} ({})", labels.join(", "))
        }
    }

    /// The usual ways in which a file's numbers differ from the codes.
    pub(super) fn renumberings(&self) -> Vec<Fix> {
        let codes: Vec<_> = self.levels.iter().map(|level| level.code).collect();
        let counting = |from: i32| (from..).take(codes.len()).collect::<Vec<_>>();
        let ways = [
            ("counts from 0", counting(0)),
            ("counts from 1", counting(1)),
            ("runs the other way", codes.iter().rev().copied().collect()),
        ];
        let ways = ways
            .into_iter()
            .filter(|(_, written)| *written != codes)
            .chain([("is the study's", codes.clone())]);
        let fix = |(how, written): (&str, Vec<i32>)| Fix::Values {
            field: self.field.to_owned(),
            pairs: written
                .iter()
                .zip(&codes)
                .map(|(from, to)| (from.to_string(), to.to_string()))
                .collect(),
            label: format!("The file's scale {how}"),
        };
        ways.map(fix).collect()
    }

    /// Each level that `text` might stand for.
    pub(super) fn meanings(&self, text: &str) -> Vec<Fix> {
        let fix = |level: &Level| Fix::Values {
            field: self.field.to_owned(),
            pairs: vec![(text.to_owned(), level.code.to_string())],
            label: format!("{} means {} {}", quoted(text), level.code, level.label)
                .trim()
                .to_owned(),
        };
        self.levels.iter().map(fix).collect()
    }
}

/// The number and the words of `4 - Very familiar` or `Very familiar (4)`.
pub(super) fn numbered_label(text: &str) -> Option<(i32, &str)> {
    let trailing = || {
        text.strip_suffix(')')?
            .rsplit_once('(')
            .map(|(label, code)| (code, label))
    };
    let leading = || {
        text.trim_start_matches('(')
            .split_once([' ', '=', ':', ')'])
    };
    let parsed = |(code, label): (&str, _)| Some((code.trim_end_matches('.').parse().ok()?, label));
    let (code, label): (i32, &str) = leading()
        .and_then(parsed)
        .or_else(|| trailing().and_then(parsed))?;
    // `3 or 4` is no level.
    (!key(label).is_empty() && !label.contains(|c: char| c.is_ascii_digit()))
        .then_some((code, label))
}

/// Each number in `text`, with the words up to the next.
fn anchors(text: &str) -> Vec<(i32, String)> {
    let mut anchors: Vec<(i32, String)> = Vec::new();
    let spaced = text
        .replace(['=', ',', ';', ':', '–', '…'], " ")
        .replace("..", " ");
    let ranges = spaced.split(' ').flat_map(|word| {
        if word.starts_with('-') {
            vec![word]
        } else {
            word.split('-').collect()
        }
    });
    for word in ranges.filter(|word| !word.is_empty()) {
        match (word.parse(), anchors.last_mut()) {
            (Ok(code), _) => anchors.push((code, String::new())),
            (_, Some((_, text))) => *text += &format!(" {word}"),
            _ => {}
        }
    }
    anchors
}
