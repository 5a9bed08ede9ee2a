//! Who and what counts in a study, as one value for each person, outcome and condition.

mod arms;
mod conditions;
mod facets;
mod filter;
mod free_text;
mod grouping;
mod outcome;
mod people;
mod questions;
mod session_fields;
mod tasks;

use std::sync::Arc;

pub use arms::Arms;
pub use conditions::Condition;
pub use facets::{Facet, FacetOption};
pub use filter::Filter;
pub use free_text::{FreeText, ThemeShare, WrittenAnswer};
pub use grouping::{Group, Grouping};
pub use outcome::{Form, Outcome, Sample, Source, Value};
pub(crate) use outcome::{SCORE, SCORE_OFFSET, is_of_tetris};
use people::Inclusion;
pub(crate) use people::against_session;
pub use people::{LeftOut, Person};
pub(crate) use questions::{full_label, is_same_scale};
pub(crate) use session_fields::{ARM, LANGUAGE, MODE, all_arms, all_languages, session_field};
use study::protocol::Item;
use study::{Protocol, Study};
pub use tasks::TaskResults;

use crate::measures::Summaries;
use crate::words::sentences;
use crate::{Descriptives, Error, Result};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dataset {
    /// The newest revision.
    pub protocol: Arc<Protocol>,
    /// Either everyone is simulated or nobody is.
    pub simulated: bool,
    /// Whether these are the pilots, in place of those who count.
    pub pilots: bool,
    /// Those who count, in the order in which they started. Never empty.
    pub people: Vec<Person>,
    /// In the protocol's order, without the primers.
    pub conditions: Vec<Condition>,
    /// Whatever was not played for a Tetris score, primers included.
    pub tasks: Vec<TaskResults>,
    /// Score first, then the questions and scales, then rounds and rows, those of tasks, and
    /// last the measures of play if there are any. Without Tetris, score has no samples.
    pub outcomes: Vec<Outcome>,
    /// Each question and score, in the newest form that anyone was asked.
    pub items: Vec<Item>,
    pub arms: Option<Arms>,
    /// The arms, one for each item that is not free text, and the languages.
    pub groupings: Vec<Grouping>,
    /// The other questions, with their answers and themes.
    pub free_text: Vec<FreeText>,
    /// What was measured in each recorded game.
    pub summaries: Summaries,
    /// The people, games and answers that do not count.
    pub left_out: Vec<LeftOut>,
    /// How many people withdrew. Nothing else is known of them.
    pub withdrawn: usize,
    /// How many people do not count, and so are not in the de-identified data that this is made of.
    pub unshared: usize,
    /// The ids of the items whose answers are not in that data.
    pub withheld: Vec<String>,
    /// What a reader must know about how the protocol changed, and how sharing changed the answers.
    pub notes: Vec<String>,
    /// A sentence that states the filters, if there are any. Whatever shows a result must show it too.
    pub filtered: Option<String>,
    /// The largest number of participants that anyone who counts took part under, or that is planned now.
    pub planned_participants: usize,
    /// Whether a filter chose people by their answers or games by their end, which narrows what can vary.
    pub(crate) narrowed: bool,
    /// How many people count before any filter.
    counted: usize,
    /// The same with those who began and did not finish, if there are any.
    pub(crate) with_dropouts: Option<Box<Self>>,
}

impl Dataset {
    /// Of the scores and answers alone, for work that needs nothing from the recordings.
    pub fn unmeasured(study: &Study) -> Result<Self> {
        Self::filtered(study, &Summaries::default(), &[])
    }

    /// Of the people and games that pass every filter.
    pub fn filtered(study: &Study, summaries: &Summaries, filters: &[Filter]) -> Result<Self> {
        let pilots = filters
            .iter()
            .any(Filter::is_pilots)
            .then(|| people::pilots(study))
            .transpose()?;
        let study = pilots.as_ref().unwrap_or(study);
        let mut dataset = Self::of(study, summaries, filters, Inclusion::Finished)?;
        if study
            .sessions
            .iter()
            .any(|it| people::is_dropout(it, dataset.simulated))
        {
            let with_dropouts = Self::of(study, summaries, filters, Inclusion::WithDropouts)?;
            dataset.with_dropouts = Some(Box::new(Self {
                filtered: dataset.filtered.clone(),
                ..with_dropouts
            }));
        }
        Ok(dataset)
    }

    fn of(
        study: &Study,
        summaries: &Summaries,
        filters: &[Filter],
        inclusion: Inclusion,
    ) -> Result<Self> {
        let rules = filters
            .iter()
            .filter(|filter| !filter.is_pilots())
            .map(|filter| filter.rule(study))
            .collect::<Result<Vec<_>>>()?;
        let (mut people, mut left_out) = people::select(study, inclusion)?;
        let counted = people.len();
        let planned_participants = planned_participants(study, &people);
        // A revision is chosen before the scales are compared, and an answer after, when its code has one meaning.
        let (late, early): (Vec<_>, Vec<_>) = rules.iter().partition(|rule| rule.is_on_answers());
        early
            .iter()
            .try_for_each(|rule| rule.apply(study, &mut people, &mut left_out))?;
        let mut notes = study.disclosure.changes();
        let items = questions::reconcile(study, &mut people, &mut left_out, &mut notes);
        late.iter()
            .try_for_each(|rule| rule.apply(study, &mut people, &mut left_out))?;
        let played = conditions::played(study, &people, &mut notes);
        let conditions: Vec<_> = played
            .iter()
            .filter(|condition| !condition.primer)
            .cloned()
            .collect();
        let tasks = tasks::all(&people, &played);
        let words = rules
            .iter()
            .map(|rule| rule.words.as_str())
            .collect::<Vec<_>>()
            .join("; ");
        let filtered = format!(
            "Exploratory, filtered to {} of {}: {words}.",
            people.len(),
            study::counted(counted, "participant")
        );
        let pilots = rules.len() < filters.len();
        let stated = Some(sentences([
            pilots.then(|| "Pilot data, which is no part of the study’s results.".to_owned()),
            (!rules.is_empty()).then_some(filtered),
        ]))
        .filter(|it| !it.is_empty());
        let arms = Arms::new(study, &people);
        let of_items = items
            .iter()
            .filter_map(|item| Grouping::new(item, &items, &people, &played));
        let groupings = arms
            .iter()
            .map(|arms| arms.grouping.clone())
            .chain(of_items)
            .chain(Grouping::of_languages(study, &people));
        Ok(Self {
            protocol: Arc::clone(study.protocol()),
            pilots,
            simulated: study.is_simulated(),
            outcomes: [
                outcome::all(study, &people, &conditions, &items),
                tasks.iter().flat_map(TaskResults::compared).collect(),
                outcome::measured(summaries, &people, &conditions),
            ]
            .concat(),
            groupings: groupings.collect(),
            arms,
            items: items.iter().copied().cloned().collect(),
            with_dropouts: None,

            summaries: Arc::clone(summaries),
            free_text: free_text::all(study, &people, &played, &items),
            people,
            conditions,
            tasks,
            left_out,
            withdrawn: study.withdrawals.len(),
            unshared: study.disclosure.left_out,
            withheld: study.disclosure.withheld.clone(),
            notes,
            filtered: stated,
            planned_participants,
            narrowed: rules.iter().any(|rule| !rule.is_on_sessions()),
            counted,
        })
    }

    /// The people whom the arms are compared on: those who count, and those who began and did not finish.
    pub fn as_assigned(&self) -> &Self {
        self.with_dropouts.as_deref().unwrap_or(self)
    }

    /// Whether the design keeps a condition from an arm that someone is in.
    pub(crate) fn is_for_some_arms(&self, condition: &Condition) -> bool {
        self.people.iter().any(|person| {
            let audience = condition.audience_for(person);
            person.arm.is_some() && audience.is_some_and(|it| !it.has(person.arm.as_deref()))
        })
    }

    pub fn item(&self, id: &str) -> Option<&Item> {
        self.items.iter().find(|item| item.id == id)
    }

    pub fn score(&self) -> &Outcome {
        &self.outcomes[0]
    }

    /// The score, or in a study without Tetris what stands in for it.
    pub fn main_outcome(&self) -> &Outcome {
        let mut of_games = self
            .outcomes
            .iter()
            .filter(|it| it.source == Source::Games && !it.samples.is_empty());
        of_games.next().unwrap_or(self.score())
    }

    /// The conditions that are played for a Tetris score.
    pub fn scored(&self) -> impl Iterator<Item = &Condition> {
        self.conditions
            .iter()
            .filter(|condition| condition.task().is_none())
    }

    /// The conditions, and then the primers.
    pub fn played(&self) -> impl Iterator<Item = &Condition> {
        let of_tasks = self
            .tasks
            .iter()
            .flat_map(|task| &task.tallies)
            .map(|(condition, _)| condition);
        self.conditions
            .iter()
            .chain(of_tasks.filter(|condition| condition.primer))
    }

    /// Each condition that has scores, with their descriptives.
    pub fn scores(&self) -> impl Iterator<Item = (&Condition, Descriptives)> {
        self.score()
            .samples
            .iter()
            .filter_map(|sample| Some((&sample.condition, sample.descriptives()?)))
    }

    pub fn outcome(&self, id: &str) -> Option<&Outcome> {
        self.outcomes.iter().find(|outcome| outcome.id == id)
    }

    /// What a report covers: score, each task's first outcome, every scale and every rating that is in none, and the
    /// protocol's primary outcomes.
    pub fn reported(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes
            .iter()
            .filter(|outcome| !outcome.samples.is_empty())
            .filter(|outcome| {
                let mut firsts = self
                    .tasks
                    .iter()
                    .map(|task| &task.outcomes[0])
                    .chain([self.score()]);
                firsts.any(|first| first.id == outcome.id)
                    || matches!(
                        outcome.source,
                        Source::Question {
                            is_in_a_scale: false,
                            ..
                        }
                    )
                    || self.protocol.primary_outcomes.contains(&outcome.id)
            })
    }

    /// The reported outcomes, and rounds survived if any game was recorded: it separates people whose scores tie.
    pub fn tested(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(|outcome| {
            self.reported().any(|reported| reported.id == outcome.id)
                || outcome.id == "rounds" && outcome.has_values()
        })
    }

    /// What the tables of values and descriptives cover: the reported outcomes, and all of the tasks and recordings.
    pub(crate) fn described(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(|outcome| {
            let mut of_tasks = self.tasks.iter().flat_map(|task| &task.outcomes);
            self.reported()
                .chain(self.measured())
                .any(|it| it.id == outcome.id)
                || of_tasks.any(|it| it.id == outcome.id)
        })
    }

    /// The outcomes that are measured from the recordings.
    pub fn measured(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes
            .iter()
            .filter(|outcome| matches!(outcome.source, Source::Measure(_)))
    }

    /// In the protocol's order.
    pub fn primary_outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.protocol
            .primary_outcomes
            .iter()
            .filter_map(|id| self.outcome(id))
    }

    /// Whether the protocol names this outcome, and this grouping if there is one.
    pub fn is_planned(&self, outcome: &Outcome, by: Option<&Grouping>) -> bool {
        self.protocol.primary_outcomes.contains(&outcome.id)
            && by.is_none_or(|by| self.protocol.group_by.as_ref() == Some(&by.id))
    }

    /// Any other analysis is exploratory. No protocol plans a filter.
    pub fn is_primary(&self, outcome: &Outcome, by: Option<&Grouping>) -> bool {
        self.filtered.is_none() && self.is_planned(outcome, by)
    }

    /// Whether fewer people count than were planned. Lowering the target does not change that.
    pub fn is_interim(&self) -> bool {
        !self.pilots && self.counted < self.planned_participants
    }

    /// The ordered questions that describe people, such as how often they play.
    pub fn background(&self) -> impl Iterator<Item = &Grouping> {
        self.groupings
            .iter()
            .filter(|grouping| grouping.ordered && grouping.background)
    }

    /// The grouping by the protocol's `group_by`, if it has one.
    pub fn planned_grouping(&self) -> Option<&Grouping> {
        self.grouping(None).ok().flatten()
    }

    /// The grouping by `question`, or else by the protocol's `group_by` if it has one.
    pub fn grouping(&self, question: Option<&str>) -> Result<Option<&Grouping>> {
        let Some(id) = question.or(self.protocol.group_by.as_deref()) else {
            return Ok(None);
        };
        self.groupings
            .iter()
            .find(|grouping| grouping.id == id)
            .map(Some)
            .ok_or_else(|| {
                let known: Vec<_> = self
                    .groupings
                    .iter()
                    .filter(|grouping| !grouping.minor)
                    .map(|grouping| grouping.id.as_str())
                    .collect();
                let known = if known.is_empty() {
                    "none".to_owned()
                } else {
                    known.join(", ")
                };
                Error::UnknownGrouping {
                    asked: id.to_owned(),
                    known,
                }
            })
    }
}

fn planned_participants(study: &Study, people: &[Person]) -> usize {
    study
        .revisions
        .iter()
        .filter(|revision| people.iter().any(|person| person.revision == revision.id))
        .map(|revision| revision.protocol.target_participants)
        .fold(study.protocol().target_participants, usize::max)
}
