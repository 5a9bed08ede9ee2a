//! Filters, which narrow a dataset to some of its people or games.

use std::ops::RangeInclusive;
use std::str::FromStr;

use recorder::EndReason;
use study::protocol::{Domain, Item, Level};
use study::{Mode, Origin, Study};

use super::session_fields::{ARM, LANGUAGE, MODE, all_arms, all_languages, session_field};
use super::{LeftOut, Person, questions};
use crate::words;
use crate::{Error, Result};

const OUTSIDE: &str = "Outside the filter";
const MAX_CHARS: usize = 1000;
pub(super) const STATION: &str = "station";
pub(super) const REVISION: &str = "revision";
pub(super) const ORIGIN: &str = "origin";
const PILOT: &str = "pilot";
/// No question's id has a hyphen, and the other four are reserved.
pub(super) const AT_LIMIT: &str = "at-limit";

/// `NAME=A,B`, `NAME!=A,B`, `NAME>=N` or `NAME<=N`. `docs/report.md` is the reference.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filter {
    pub(super) name: String,
    pub(super) values: Vec<String>,
    pub(super) negated: bool,
}

impl FromStr for Filter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let malformed = || {
            let forms = "NAME=VALUE,VALUE, NAME!=VALUE, NAME>=NUMBER or NAME<=NUMBER";
            Error::Filter(format!(
                "a filter is {forms}, in at most {MAX_CHARS} characters"
            ))
        };
        let (name, values) = text
            .split_once('=')
            .filter(|_| text.chars().count() <= MAX_CHARS)
            .ok_or_else(malformed)?;
        let name = name.trim();
        let values = values.trim();
        let bare = name.strip_suffix(['!', '<', '>']).unwrap_or(name).trim();
        if bare.is_empty() || values.split(',').any(|value| value.trim().is_empty()) {
            return Err(malformed());
        }
        let values = match name.chars().next_back() {
            Some('>') => vec![format!("{values}..")],
            Some('<') => vec![format!("..{values}")],
            _ => values
                .split(',')
                .map(|value| value.trim().to_owned())
                .collect(),
        };
        Ok(Self {
            name: bare.to_owned(),
            values,
            negated: name.ends_with('!'),
        })
    }
}

/// A filter, checked against a study.
pub(super) struct CheckedFilter {
    criterion: Criterion,
    negated: bool,
    pub(super) words: String,
}

enum Criterion {
    Session {
        name: String,
        values: Vec<String>,
    },
    Answer {
        item: String,
        ranges: Vec<RangeInclusive<f64>>,
    },
    AtLimit(Vec<bool>),
}

impl Filter {
    /// `pilot=yes`, which gives the pilots in place of those who count.
    pub fn pilots() -> Self {
        Self {
            name: PILOT.to_owned(),
            values: vec!["yes".to_owned()],
            negated: false,
        }
    }

    pub fn is_pilots(&self) -> bool {
        *self == Self::pilots()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Such as `Age is 18 to 25`.
    pub fn words(&self, study: &Study) -> Result<String> {
        Ok(self.rule(study)?.words)
    }

    pub(super) fn rule(&self, study: &Study) -> Result<CheckedFilter> {
        let (label, criterion, values) = match self.name.as_str() {
            PILOT => {
                return Err(Error::Filter(
                    "the only filter on `pilot` is pilot=yes".to_owned(),
                ));
            }
            name if name == session_field(study, ARM) => {
                let arms = all_arms(study).into_iter();
                self.of_named(
                    "Arm",
                    &arms.map(|it| (&*it.id, &*it.name)).collect::<Vec<_>>(),
                )?
            }
            name if name == session_field(study, LANGUAGE) => {
                self.of_named("Language", &all_languages(study))?
            }
            name if name == session_field(study, MODE) => {
                self.of_named("Mode", &Mode::ALL.map(|it| (it.id(), it.label())))?
            }
            STATION if study.shared => {
                return Err(Error::Filter(
                    "de-identified data has no stations".to_owned(),
                ));
            }
            STATION => self.of_sessions(
                "Station",
                study.stations.iter().map(|it| it.name.as_str()).collect(),
            )?,
            REVISION => self.of_sessions(
                "Revision",
                study.revisions.iter().map(|it| it.label.as_str()).collect(),
            )?,
            ORIGIN => self.of_sessions("Origin", Origin::ALL.map(Origin::id).to_vec())?,
            AT_LIMIT => {
                let values = self.among(&["yes", "no"])?;
                let kept = [true, false].into_iter().zip(["yes", "no"]);
                let kept = kept
                    .filter(|(_, word)| values.iter().any(|value| value == word) != self.negated);
                let kept: Vec<_> = kept.map(|(at_limit, _)| at_limit).collect();
                let verb = |&at_limit: &bool| if at_limit { "reached" } else { "did not reach" };
                let words = format!(
                    "Games that {} the limit",
                    kept.iter().map(verb).collect::<Vec<_>>().join(" or ")
                );
                return Ok(CheckedFilter {
                    criterion: Criterion::AtLimit(kept),
                    negated: false,
                    words,
                });
            }
            _ => self.of_answers(study)?,
        };
        let (verb, or) = if self.negated {
            ("is not", " nor ")
        } else {
            ("is", " or ")
        };
        Ok(CheckedFilter {
            criterion,
            negated: self.negated,
            words: format!("{label} {verb} {}", values.join(or)),
        })
    }

    fn of_sessions(
        &self,
        label: &str,
        known: Vec<&str>,
    ) -> Result<(String, Criterion, Vec<String>)> {
        let values = self.among(&known)?;
        Ok((
            label.to_owned(),
            Criterion::Session {
                name: self.name.clone(),
                values: values.clone(),
            },
            values,
        ))
    }

    /// For what has an id and a name, either of which can be given.
    fn of_named(
        &self,
        label: &str,
        known: &[(&str, &str)],
    ) -> Result<(String, Criterion, Vec<String>)> {
        let find = |value: &String| {
            let by_id = known.iter().find(|(id, _)| same(id, value));
            let found = by_id.or_else(|| known.iter().find(|(_, name)| same(name, value)));
            let ids: Vec<_> = known.iter().map(|(id, _)| *id).collect();
            let ids = if ids.is_empty() {
                "nothing, as this study has none".to_owned()
            } else {
                ids.join(", ")
            };
            let &(id, name) = found.ok_or_else(|| self.unknown(value, &ids))?;
            Ok((id.to_owned(), name.to_owned()))
        };
        let (values, names) = self.values.iter().map(find).collect::<Result<_>>()?;
        let name = self.name.clone();
        Ok((label.to_owned(), Criterion::Session { name, values }, names))
    }

    /// Each value as `known` spells it.
    fn among(&self, known: &[&str]) -> Result<Vec<String>> {
        let spelled = |value: &String| {
            let found = known
                .iter()
                .find(|name| *name == value)
                .or_else(|| known.iter().find(|name| same(name, value)));
            found
                .map(|&name| name.to_owned())
                .ok_or_else(|| self.unknown(value, &known.join(", ")))
        };
        self.values.iter().map(spelled).collect()
    }

    fn unknown(&self, value: &str, known: &str) -> Error {
        Error::Filter(format!(
            "the filter on `{}` cannot take `{value}`. It takes: {known}",
            self.name
        ))
    }

    fn of_answers(&self, study: &Study) -> Result<(String, Criterion, Vec<String>)> {
        let item = item(study, &self.name)?;
        let levels = item.question.domain.levels();
        let read = |value: &String| {
            answers(value, levels).ok_or_else(|| {
                let levels: Vec<_> = levels
                    .iter()
                    .map(|level| format!("{} {}", level.code, level.label))
                    .collect();
                let levels: Vec<_> = levels.iter().map(|level| level.trim_end()).collect();
                let known = if levels.is_empty() {
                    "a number".to_owned()
                } else {
                    levels.join(", ")
                };
                self.unknown(value, &format!("{known}, or a range such as 1..3"))
            })
        };
        let (ranges, words) = self.values.iter().map(read).collect::<Result<_>>()?;
        let about = item
            .condition
            .as_ref()
            .and_then(|id| study.protocol().condition(id));
        let label =
            questions::label(item) + &about.map_or(String::new(), |it| format!(" ({})", it.name));
        Ok((
            label,
            Criterion::Answer {
                item: item.id.clone(),
                ranges,
            },
            words,
        ))
    }
}

fn same(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

/// In the newest form that anyone was asked, as the dataset has it.
fn item<'a>(study: &'a Study, id: &str) -> Result<&'a Item> {
    let used = study.revisions.iter().rev().filter(|it| {
        study
            .sessions
            .iter()
            .any(|s| s.revision == it.id && s.counts())
    });
    let items = used
        .chain([study.revision()])
        .flat_map(|revision| &revision.protocol.items);
    let items: Vec<_> = items
        .filter(|item| item.question.domain != Domain::Text)
        .collect();
    items
        .iter()
        .find(|item| item.id == id)
        .copied()
        .ok_or_else(|| {
            let mut known: Vec<_> = items.iter().map(|item| item.id.as_str()).collect();
            known.sort_unstable();
            known.dedup();
            let fields = [ARM, LANGUAGE, MODE].map(|name| session_field(study, name));
            known.extend(fields.iter().map(String::as_str));
            known.extend([STATION, REVISION, ORIGIN, AT_LIMIT]);
            Error::Filter(format!(
                "there is no filter on `{id}`. There are: {}",
                known.join(", ")
            ))
        })
}

/// The answers that a code, a label, a number or a range stands for, and its words.
fn answers(value: &str, levels: &[Level]) -> Option<(RangeInclusive<f64>, String)> {
    let number = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
    };
    let coded = levels
        .iter()
        .find(|level| number(value) == Some(level.code.into()));
    if let Some(Level { code, label }) =
        coded.or_else(|| levels.iter().find(|level| same(&level.label, value)))
    {
        let words = if label.is_empty() {
            code.to_string()
        } else {
            format!("“{label}”")
        };
        return Some((f64::from(*code)..=f64::from(*code), words));
    }
    Some(match value.split_once("..") {
        None => number(value)
            .filter(|_| levels.is_empty())
            .map(|only| (only..=only, shown(only)))?,
        Some(("", high)) => {
            number(high).map(|high| (f64::MIN..=high, format!("at most {}", shown(high))))?
        }
        Some((low, "")) => {
            number(low).map(|low| (low..=f64::MAX, format!("at least {}", shown(low))))?
        }
        Some((low, high)) => number(low)
            .zip(number(high))
            .map(|(low, high)| (low..=high, format!("{} to {}", shown(low), shown(high))))?,
    })
}

/// A menu gives a score such as a third in full, which no reader needs.
fn shown(number: f64) -> String {
    Some(number.to_string())
        .filter(|it| it.len() < 12)
        .unwrap_or_else(|| words::number(number))
}

/// A person's station, revision, origin, mode, arm or language.
pub(super) fn value<'a>(study: &'a Study, person: &Person, name: &str) -> Option<&'a str> {
    let session = study.session(person.session)?;
    Some(match name {
        STATION => study.station_name(session.station),
        REVISION => &study.revision_of(session).label,
        ORIGIN => session.origin.id(),
        _ if name.ends_with(MODE) => session.mode()?.id(),
        _ if name.ends_with(ARM) => session.arm.as_deref()?,
        _ => session.language.as_deref()?,
    })
}

impl CheckedFilter {
    pub(super) fn is_on_sessions(&self) -> bool {
        matches!(self.criterion, Criterion::Session { .. })
    }

    pub(super) fn is_on_answers(&self) -> bool {
        matches!(self.criterion, Criterion::Answer { .. })
    }

    /// Takes out the people and games that do not pass. Someone who did not answer passes neither `=` nor `!=`.
    pub(super) fn apply(
        &self,
        study: &Study,
        people: &mut Vec<Person>,
        left_out: &mut Vec<LeftOut>,
    ) -> Result<()> {
        people.retain_mut(|person| {
            let passes = match &self.criterion {
                Criterion::Session { name, values } => {
                    value(study, person, name).map(|it| values.iter().any(|v| v == it))
                }
                Criterion::Answer { item, ranges } => {
                    let answer = person
                        .answers
                        .get(item)
                        .and_then(study::protocol::Answer::number);
                    answer.map(|answer| ranges.iter().any(|range| range.contains(&answer)))
                }
                Criterion::AtLimit(kept) => Some(keep_games(study, person, kept, left_out)),
            } == Some(!self.negated);
            if !passes {
                left_out.retain(|entry| entry.part.is_none() || entry.code != person.code);
                left_out.push(outside(person, None));
            }
            passes
        });
        if people.is_empty() {
            Err(Error::NobodyPasses(self.words.clone()))
        } else {
            Ok(())
        }
    }
}

/// Returns whether any is left.
fn keep_games(
    study: &Study,
    person: &mut Person,
    kept: &[bool],
    left_out: &mut Vec<LeftOut>,
) -> bool {
    let games = std::mem::take(&mut person.games);
    for game in games {
        if kept.contains(&(game.progress.end == Some(EndReason::Limit))) {
            person.games.push(game);
        } else {
            let name = study
                .protocol()
                .condition(&game.condition)
                .map_or(&game.condition, |it| &it.name);
            left_out.push(outside(person, Some(format!("A game ({name})"))));
            person.uncounted.push((game.condition, OUTSIDE));
        }
    }
    !person.games.is_empty()
}

fn outside(person: &Person, part: Option<String>) -> LeftOut {
    LeftOut {
        code: person.code.clone(),
        arm: person.arm.clone(),
        part,
        reason: OUTSIDE,
        detail: String::new(),
    }
}
