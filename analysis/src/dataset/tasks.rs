//! Games that are not played for a Tetris score. Each task has outcomes of its own.

use study::task::{Measure, Task};

use super::{Condition, Outcome, Person};

/// What came of one task.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TaskResults {
    pub task: Task,
    /// Each condition or primer that sets it, and how many counted games had each of [`Task::results`].
    pub tallies: Vec<(Condition, Vec<usize>)>,
    /// One for each of [`Task::measures`]. Unlike [`Dataset::outcomes`](super::Dataset::outcomes), they have the primers.
    pub outcomes: Vec<Outcome>,
}

pub(super) fn all(people: &[Person], played: &[Condition]) -> Vec<TaskResults> {
    let mut all: Vec<TaskResults> = Vec::new();
    for task in played.iter().filter_map(Condition::task) {
        if all.iter().all(|known| known.task != task) {
            all.push(TaskResults::new(task, people, played));
        }
    }
    all
}

impl TaskResults {
    fn new(task: Task, people: &[Person], played: &[Condition]) -> Self {
        let conditions = || {
            played
                .iter()
                .filter(|condition| condition.task() == Some(task))
        };
        let tally = |condition: &Condition| {
            let players = || people.iter().filter(|person| condition.applies_to(person));
            let games = || players().flat_map(|person| condition.games(person));
            let count =
                |&result: &&str| games().filter(|game| game.result() == Some(result)).count();
            (
                condition.clone(),
                task.results().iter().map(count).collect(),
            )
        };
        let outcome = |measure: &Measure| {
            let game = if task == Task::Puzzle {
                "puzzles"
            } else {
                task.label()
            };
            let names = (
                task.outcome_id(measure),
                format!("{} in {game}", measure.label),
            );
            Outcome::of_games(names, people, conditions(), measure)
        };
        Self {
            task,
            tallies: conditions().map(tally).collect(),
            outcomes: task.measures().iter().map(outcome).collect(),
        }
    }

    /// Its outcomes without the primers, if any condition sets it.
    pub(super) fn compared(&self) -> Vec<Outcome> {
        let mut outcomes = self.outcomes.clone();
        outcomes
            .iter_mut()
            .for_each(|outcome| outcome.samples.retain(|sample| !sample.condition.primer));
        outcomes.retain(|outcome| !outcome.samples.is_empty());
        outcomes
    }
}
