//! The exclusions that a protocol plans. They follow from the data whenever it is read, so nobody applies or lifts one.

use super::done_step::{GAME, PRACTICE};
use super::{DoneStep, Session, SessionState};
use crate::Protocol;
use crate::protocol::{Consequence, Item};
use crate::text::counted;

impl Session {
    /// Why its protocol excludes it, if it does. The words are the same for all whom one rule excludes.
    pub fn planned_exclusion(&self, protocol: &Protocol) -> Option<String> {
        let rules = &protocol.exclusions;
        let unexpected = |consequence| {
            protocol.items.iter().filter(move |item| {
                item.question.consequence() == Some(consequence)
                    && self
                        .answers
                        .get(&item.id)
                        .is_some_and(|answer| !item.question.expects(answer))
            })
        };
        // Only an import can bring an answer that the screening would have turned away.
        if let Some(item) = unexpected(Consequence::ScreenOut)
            .chain(unexpected(Consequence::Exclude))
            .next()
        {
            return Some(format!("Planned: the answer to “{}”", item.question.label));
        }
        let is_failed_check = |item: &&Item| {
            let answer = self.answers.get(&item.id);
            answer
                .zip(item.question.check.as_ref())
                .is_some_and(|(answer, check)| !answer.is(check.correct))
        };
        let idle = self
            .games
            .iter()
            .filter(|game| game.counts() && game.played.is_some() && game.inputs == 0);
        let tallies = [
            (
                unexpected(Consequence::Inattentive).count(),
                rules.failed_attention(),
                "failed attention check",
            ),
            (
                protocol.items.iter().filter(is_failed_check).count(),
                rules.failed_checks(),
                "wrongly answered check",
            ),
            (idle.count(), rules.idle_games(), "unplayed game"),
        ];
        if let Some((_, least, what)) = tallies
            .into_iter()
            .find(|&(count, least, _)| least > 0 && count >= least)
        {
            return Some(format!("Planned: at least {}", counted(least, what)));
        }
        let minutes = rules.least_minutes();
        if self.state == SessionState::Finished
            && self
                .ms_taken()
                .is_some_and(|ms| ms < u64::from(minutes) * 60_000)
        {
            return Some(format!(
                "Planned: finished in under {}",
                counted(minutes as usize, "minute")
            ));
        }
        (rules.outside_window() && self.came_outside_window)
            .then(|| "Planned: a visit outside its days".to_owned())
    }

    /// `None` if it was not timed. A game counts with its time of play.
    fn ms_taken(&self) -> Option<u64> {
        let is_a_game =
            |step: &&DoneStep| [GAME, PRACTICE].iter().any(|it| step.id.starts_with(it));
        let pages = self.steps.iter().filter(|step| !is_a_game(step));
        let pages: u64 = pages
            .map(|step| step.ms.map(u64::from))
            .sum::<Option<_>>()?;
        let games: u64 = self
            .games
            .iter()
            .map(|game| u64::from(game.progress.ms))
            .sum();
        self.was_started.then_some(pages + games)
    }
}
