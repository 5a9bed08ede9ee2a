//! What conditions are compared on.

use std::collections::BTreeMap;

use recorder::EndReason;
use stats::log_rank::Time;
use stats::survival::SurvivalCurve;
use study::protocol::{Domain, Item, Kind, Part};
use study::{GameRecord, Id, Study, median, task};

use super::{Condition, Dataset, Person, questions};
use crate::Descriptives;
use crate::measures::{PlayMeasure, Summaries};
use crate::words::in_sentence;

/// Added to a score before its logarithm is taken, since many games score 0. It is one row's worth.
pub(crate) const SCORE_OFFSET: f64 = 100.0;

pub(crate) const SCORE: task::Measure =
    of_tetris("score", "Score", |game| game.score().map(f64::from));
// An imported game has only its score.
const ROUNDS: task::Measure = of_tetris("rounds", "Rounds survived", |game| {
    game.tetris().map(|_| game.progress.outcome.rounds.into())
});
const ROWS: task::Measure = of_tetris("rows", "Rows cleared", |game| {
    game.tetris().map(|_| game.progress.outcome.rows.into())
});

pub(crate) fn is_of_tetris(outcome: &str) -> bool {
    [SCORE.id, ROUNDS.id, ROWS.id].contains(&outcome)
}

const fn of_tetris(
    id: &'static str,
    label: &'static str,
    read: fn(task::GameFacts<'_>) -> Option<f64>,
) -> task::Measure {
    task::Measure {
        id,
        label,
        meaning: "",
        is_share: false,
        read,
    }
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// As in the protocol's `primary_outcomes`.
    pub id: String,
    pub label: String,
    /// What it is called inside a sentence, as a singular.
    pub noun: String,
    pub source: Source,
    /// Whether a person's value is the share of their games that succeeded, and not a median.
    pub is_share: bool,
    /// One for each condition that it is measured in, even if nobody has a value, or else one for the whole sample.
    pub samples: Vec<Sample>,
}

/// Where an outcome's values come from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Games,
    /// The recordings of the games.
    Measure(PlayMeasure),
    Question {
        text: String,
        domain: Domain,
        form: Form,
        /// Whether it is an item of a scale, whose score is reported in its place.
        is_in_a_scale: bool,
        /// Whether it is answered before an arm is drawn, so that no arm can have changed it.
        is_baseline: bool,
    },
}

/// How a value comes from people's answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    Answer,
    /// With the labels at its ends.
    Slider([String; 2]),
    Score,
    Gain,
}

/// The values of one outcome in one condition, at most one a person, in the order of the people.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    pub condition: Condition,
    pub values: Vec<Value>,
}

/// What one person's counted games or answers come to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Value {
    /// An index into [`Dataset::people`](super::Dataset::people).
    pub person: usize,
    pub value: f64,
    /// How many games or answers it rests on.
    pub count: usize,
    /// The recorded game nearest to the value; for an answer, the first of its condition.
    pub game: Option<Id>,
    /// Whether the limit ended one of the games, so that the person might have gone further.
    pub at_limit: bool,
    /// Whether it is a number of rounds that the limit cut short, so that it is only a lower bound.
    pub censored: bool,
}

impl Value {
    pub(crate) fn time(&self) -> Time {
        (self.value, self.censored)
    }
}

impl Outcome {
    pub(super) fn of_games<'a>(
        (id, label): (String, String),
        people: &[Person],
        conditions: impl Iterator<Item = &'a Condition>,
        measure: &task::Measure,
    ) -> Self {
        let value = |index, person: &Person, it| {
            let value = played(
                index,
                person,
                it,
                |game| game.measure(measure),
                |all| measure.of_person(all),
            )?;
            // A score within a limit is the whole result, but survival may have gone on.
            let censored = value.censored && measure.id == ROUNDS.id;
            Some(Value { censored, ..value })
        };
        let samples = conditions
            .map(|it| Sample::new(it, people, |index, person| value(index, person, it)))
            .collect();
        let article = match measure.id {
            _ if measure.is_share => "the ",
            id if id == SCORE.id => "",
            _ => "the number of ",
        };
        Self {
            id,
            noun: format!("{article}{}", in_sentence(&label)),
            label,
            source: Source::Games,
            is_share: measure.is_share,
            samples,
        }
    }

    /// The `scores` of one scale as one outcome to draw, with a sample for each occasion.
    pub fn side_by_side(label: &str, scores: &[&Self]) -> Option<Self> {
        let mut all = Self {
            label: label.to_owned(),
            samples: Vec::new(),
            ..(*scores.first()?).clone()
        };
        for (index, score) in scores.iter().enumerate() {
            let mut sample = score.samples.first()?.clone();
            sample.condition.name.clone_from(&score.label);
            sample.condition.index = index;
            all.samples.push(sample);
        }
        Some(all)
    }

    pub fn has_values(&self) -> bool {
        self.samples.iter().any(|sample| !sample.values.is_empty())
    }

    /// Whether it is the rounds survived.
    pub fn is_survival(&self) -> bool {
        self.id == ROUNDS.id
    }

    /// Whether any value is censored, so that it is described and tested as a time of survival.
    pub fn is_censored(&self) -> bool {
        self.samples.iter().any(Sample::is_censored)
    }

    /// What follows a number of it, such as ` points`.
    pub fn unit(&self) -> &'static str {
        match &self.source {
            Source::Games if self.id == SCORE.id => " points",
            Source::Games if self.id == ROUNDS.id => " rounds",
            Source::Games if self.id == ROWS.id => " rows",
            Source::Question {
                domain: Domain::Levels { .. },
                ..
            } => " scale points",
            Source::Question {
                form: Form::Slider(_),
                ..
            } => " slider points",
            Source::Question {
                form: Form::Score | Form::Gain,
                ..
            } => " points",
            Source::Measure(measure) => measure.suffix(),
            _ => "",
        }
    }

    /// Whether people gave it as an answer.
    pub fn is_rating(&self) -> bool {
        matches!(self.source, Source::Question { .. })
    }

    /// Whether it is about no condition, so that each person has one value of it.
    pub fn is_personal(&self) -> bool {
        self.samples.iter().any(|it| it.condition.is_whole_sample())
    }

    /// What is added to a value before a model takes its logarithm, if it is as skewed as a score.
    pub fn log_offset(&self) -> Option<f64> {
        match self.source {
            Source::Games if self.id == SCORE.id => Some(SCORE_OFFSET),
            Source::Games if self.id == ROUNDS.id || self.id == ROWS.id => Some(1.0),
            _ => None,
        }
    }

    /// Such as `log(score + 100)`.
    pub fn modelled_noun(&self) -> String {
        self.log_offset().map_or(self.noun.clone(), |offset| {
            format!("log({} + {offset})", self.id)
        })
    }

    /// A value as a model takes it.
    pub(crate) fn modelled(&self, value: f64) -> f64 {
        self.log_offset()
            .map_or(value, |offset| (value + offset).ln())
    }

    /// Whether its values mean the same in every condition.
    pub fn compares_conditions(&self) -> bool {
        !matches!(self.source, Source::Measure(measure) if measure.is_value)
    }

    /// Whether a difference between conditions would say something about people. The rules alone
    /// change every measure of play, which is why strategy is compared with a twin.
    pub(crate) fn is_tested_across_conditions(&self) -> bool {
        !matches!(self.source, Source::Measure(_))
    }

    /// The samples that one person can have all of, whatever their arm: those with values, from the revision that most
    /// people had.
    pub(crate) fn comparable(&self, dataset: &Dataset) -> Vec<&Sample> {
        let mut given = BTreeMap::<_, usize>::new();
        for person in &dataset.people {
            let applies: Vec<_> = self
                .samples
                .iter()
                .map(|sample| {
                    sample.condition.is_whole_sample()
                        || sample.condition.audience_for(person).is_some()
                })
                .collect();
            *given.entry(applies).or_default() += 1;
        }
        let commonest = given
            .into_iter()
            .rev()
            .max_by_key(|(_, people)| *people)
            .unwrap_or_default()
            .0;
        let given = self
            .samples
            .iter()
            .zip(commonest)
            .filter_map(|(sample, applies)| applies.then_some(sample))
            .filter(|sample| !dataset.is_for_some_arms(&sample.condition));
        let (empty, filled): (Vec<_>, Vec<_>) = given.partition(|sample| sample.values.is_empty());
        if filled.is_empty() { empty } else { filled }
    }
}

impl Sample {
    /// The value of the person with this index.
    pub fn of(&self, person: usize) -> Option<Value> {
        Some(
            self.values[self
                .values
                .binary_search_by_key(&person, |value| value.person)
                .ok()?],
        )
    }

    pub fn is_censored(&self) -> bool {
        self.values.iter().any(|value| value.censored)
    }

    /// The Kaplan–Meier curve of the values.
    pub fn curve(&self) -> SurvivalCurve {
        SurvivalCurve::of(&self.values.iter().map(Value::time).collect::<Vec<_>>())
    }

    /// Of the values as they were observed. For a censored sample, see [`Self::curve`].
    pub fn descriptives(&self) -> Option<Descriptives> {
        Descriptives::of(self.values.iter().map(|value| value.value))
    }

    fn new(
        condition: &Condition,
        people: &[Person],
        value: impl Fn(usize, &Person) -> Option<Value>,
    ) -> Self {
        let people = people
            .iter()
            .enumerate()
            .filter(|(_, person)| condition.applies_to(person));
        Self {
            condition: condition.clone(),
            values: people
                .filter_map(|(index, person)| value(index, person))
                .collect(),
        }
    }
}

pub(super) fn all(
    study: &Study,
    people: &[Person],
    conditions: &[Condition],
    items: &[&Item],
) -> Vec<Outcome> {
    let of_games = |measure: task::Measure| {
        let scored = conditions
            .iter()
            .filter(|condition| condition.task().is_none());
        Outcome::of_games(
            (measure.id.to_owned(), measure.label.to_owned()),
            people,
            scored,
            &measure,
        )
    };
    let mut outcomes = vec![of_games(SCORE)];
    for item in items.iter().filter(|item| item.is_outcome()) {
        if outcomes.iter().all(|outcome| outcome.id != item.measure) {
            outcomes.push(of_question(study, item, people, conditions, items));
        }
    }
    for item in items.iter().filter(|item| item.is_personal_outcome()) {
        if outcomes.iter().all(|outcome| outcome.id != item.measure) {
            outcomes.push(of_question(
                study,
                item,
                people,
                &[Condition::whole_sample()],
                items,
            ));
        }
    }
    outcomes.extend([ROUNDS, ROWS].map(of_games));
    outcomes
}

/// Each measure that someone has a value for, in the conditions in which someone has.
pub(super) fn measured(
    summaries: &Summaries,
    people: &[Person],
    conditions: &[Condition],
) -> Vec<Outcome> {
    let outcome = |measure: PlayMeasure| {
        let read = |game: &GameRecord| summaries.get(&game.id)?.get(measure.column);
        // A limit cuts a score short, but not a mean over rounds.
        let value = |index, person: &Person, condition| {
            played(index, person, condition, read, median).map(|value| Value {
                at_limit: false,
                censored: false,
                ..value
            })
        };
        let samples = conditions
            .iter()
            .map(|it| Sample::new(it, people, |index, person| value(index, person, it)));
        let samples = samples.filter(|sample| !sample.values.is_empty()).collect();
        Outcome {
            id: measure.id(),
            label: measure.label.to_owned(),
            noun: in_sentence(measure.label),
            source: Source::Measure(measure),
            is_share: false,
            samples,
        }
    };
    let outcomes = PlayMeasure::OF_SKILL
        .into_iter()
        .chain(PlayMeasure::STRATEGIES)
        .map(outcome);
    outcomes
        .filter(|outcome| !outcome.samples.is_empty())
        .collect()
}

fn of_question(
    study: &Study,
    first: &Item,
    people: &[Person],
    conditions: &[Condition],
    items: &[&Item],
) -> Outcome {
    let sample = |condition: &Condition| {
        let about = |item: &&&Item| {
            let is_about_it = match &item.condition {
                Some(id) => *id == condition.protocol_id && item.is_outcome(),
                None => condition.is_whole_sample(),
            };
            item.measure == first.measure && is_about_it
        };
        let asked: Vec<&Item> = items.iter().filter(about).copied().collect();
        let value = |index, person: &Person| {
            let answers: Vec<_> = asked
                .iter()
                .filter_map(|item| person.answers.get(&item.id)?.number())
                .collect();
            let game = condition
                .games(person)
                .find(|game| game.played.is_some())
                .map(|game| game.id);
            Some(Value {
                person: index,
                count: answers.len(),
                value: median(answers)?,
                game,
                at_limit: false,
                censored: false,
            })
        };
        (!asked.is_empty()).then(|| Sample::new(condition, people, value))
    };
    Outcome {
        id: first.measure.clone(),
        label: questions::label(first),
        noun: questions::noun(first),
        source: Source::Question {
            text: first.question.text.clone(),
            domain: first.question.domain.clone(),
            form: match first.part {
                Part::Score(_) => Form::Score,
                Part::Gain { .. } => Form::Gain,
                _ if first.question.kind == Kind::Slider => {
                    Form::Slider(first.question.ends.clone())
                }
                _ => Form::Answer,
            },
            is_in_a_scale: questions::is_in_a_scale(first, items),
            is_baseline: is_baseline(study, first),
        },
        is_share: false,
        samples: conditions.iter().filter_map(sample).collect(),
    }
}

fn is_baseline(study: &Study, item: &Item) -> bool {
    study.revisions.iter().all(|revision| {
        let mut opening = revision.protocol.opening_pages();
        let form = revision.protocol.item(&item.id);
        form.is_none_or(|it| opening.any(|page| page == it.occasion.questionnaire))
    })
}

fn played(
    index: usize,
    person: &Person,
    condition: &Condition,
    read: impl Fn(&GameRecord) -> Option<f64>,
    pool: impl Fn(Vec<f64>) -> Option<f64>,
) -> Option<Value> {
    let results: Vec<_> = condition
        .games(person)
        .filter_map(|game| Some((game, read(game)?)))
        .collect();
    let value = pool(results.iter().map(|(_, result)| *result).collect())?;
    let is_cut = |game: &GameRecord| game.progress.end == Some(EndReason::Limit);
    let at_most = results
        .iter()
        .map(|&(game, result)| if is_cut(game) { f64::INFINITY } else { result });
    let recorded = results.iter().filter(|(game, _)| game.played.is_some());
    let nearest = recorded.min_by(|(_, a), (_, b)| (a - value).abs().total_cmp(&(b - value).abs()));
    Some(Value {
        person: index,
        value,
        count: results.len(),
        game: nearest.map(|(game, _)| game.id),
        at_limit: results.iter().any(|(game, _)| is_cut(game)),
        censored: pool(at_most.collect()) != Some(value),
    })
}
