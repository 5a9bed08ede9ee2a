//! What came of a game: its numbers, and its result in words.

use games::turns::points;
use recorder::EndReason;

use super::game::GameRecord;
use crate::task::Measure;

impl GameRecord {
    pub fn measure(&self, measure: &Measure) -> Option<f64> {
        (measure.read)(self.facts())
    }

    /// One of its task's [results](crate::task::Task::results), once the rules have ended it. A game between two
    /// people has none.
    pub fn result(&self) -> Option<&'static str> {
        self.facts().result()
    }

    /// What a list shows where a score would stand, such as `1200`, `Won 1–½`, or between two people `0–1`.
    pub fn outcome_text(&self) -> String {
        let halves = self
            .facts()
            .own_half_points()
            .or(self.progress.outcome.half_points);
        let halves = halves.filter(|_| self.progress.end == Some(EndReason::PlayedOut));
        let parts = [
            self.score().map(|score| score.to_string()),
            self.result().map(str::to_owned),
            halves.map(|halves| halves.map(points).join("–")),
        ];
        parts
            .into_iter()
            .flatten()
            .reduce(|all, part| format!("{all} {part}"))
            .unwrap_or("–".to_owned())
    }
}
