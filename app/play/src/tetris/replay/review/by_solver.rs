//! The solver's review of a try at a puzzle: what each placement and each draw did to the chance of success.

use egui::{Sides, Ui};
use games::Tick;
use games::tetris::{Placement, Tetris};
use recorder::{Recording, Timeline};
use study::Progress;
use study::puzzle::{Chance, Judged};
use study::solving::{self, Limits};

use super::{ReviewAction, ReviewRequest, Suggestion, small};
use crate::tetris::replay::marks::{decision_tick, spawn_ticks};
use crate::tetris::replay::series::Series;
use crate::widgets::{self, Tone};

pub(in crate::tetris::replay) struct BySolver {
    rounds: Vec<Round>,
    verdict: Option<(Tone, String)>,
    pub(super) chance: Series,
}

struct Round {
    judged: Judged,
    played: Vec<Placement>,
    spawned: Tick,
    /// The last tick on which its piece was in play.
    decided: Tick,
}

/// A try's skill and luck in a few words, if any round was played.
pub fn verdict_on_puzzle(rounds: &[Judged]) -> Option<(Tone, String)> {
    let first = rounds.first()?;
    let last = rounds.last()?;
    let mistakes = (1..)
        .zip(rounds)
        .filter(|(_, round)| round.better.is_some());
    // The one that lost it, or else the first.
    let (tone, text) = match mistakes.min_by_key(|(_, round)| round.placed != Chance::NONE) {
        _ if first.before == Chance::NONE => (Tone::Info, "It could not be solved".to_owned()),
        None if last.after == Chance::NONE => (Tone::Info, "Best play, bad luck".to_owned()),
        None => (Tone::Good, "Best play".to_owned()),
        Some((number, _)) if last.after == Chance::CERTAIN => {
            (Tone::Warning, format!("Round {number} took a risk"))
        }
        Some((number, round)) if round.placed == Chance::NONE => {
            (Tone::Danger, format!("Lost in round {number}"))
        }
        Some((number, _)) => (Tone::Warning, format!("Round {number} lowered the chance")),
    };
    Some((tone, text))
}

impl BySolver {
    pub(super) fn of(recording: &Recording<Tetris>, progress: &Progress) -> anyhow::Result<Self> {
        let judged = solving::review(recording, Limits::INTERACTIVE, progress)?;
        let timeline = Timeline::new(recording);
        let chances = judged
            .first()
            .map(|first| first.before)
            .into_iter()
            .chain(judged.iter().map(|it| it.after));
        let chance = Series::new(chances.map(Chance::approximately), 1.0);
        let verdict = verdict_on_puzzle(&judged);
        let played = timeline
            .events()
            .iter()
            .zip(spawn_ticks(&timeline, recording.settings.rules()));
        let rounds = judged
            .into_iter()
            .zip(played)
            .map(|(judged, (end, spawned))| Round {
                judged,
                played: end.placed.clone(),
                spawned,
                decided: decision_tick(spawned, end.tick),
            });
        Ok(Self {
            rounds: rounds.collect(),
            verdict,
            chance,
        })
    }

    pub(super) fn costly_ticks(&self) -> Vec<Tick> {
        self.rounds
            .iter()
            .filter(|round| round.judged.better.is_some())
            .map(|round| round.decided)
            .collect()
    }

    pub(super) fn in_brief(&self) -> String {
        self.verdict
            .as_ref()
            .map(|(_, text)| text.clone())
            .unwrap_or_default()
    }

    /// None once the puzzle is lost, when every placement is as good as another.
    pub(super) fn suggestion(&self, tick: Tick) -> Option<Suggestion<'_>> {
        let is_open = |round: &&Round| round.spawned <= tick && round.judged.before != Chance::NONE;
        let Round { judged, played, .. } = self
            .rounds
            .iter()
            .find(|round| tick <= round.decided)
            .filter(is_open)?;
        let best = judged.better.as_ref().unwrap_or(played);
        Some(Suggestion {
            played,
            best,
            agrees: judged.better.is_none(),
            by: "Solver",
        })
    }

    pub(super) fn show(&self, ui: &mut Ui, tick: Tick) -> Option<ReviewRequest> {
        let Some((_, verdict)) = &self.verdict else {
            widgets::note(ui, "No piece was placed, so there is nothing to review.");
            return None;
        };
        widgets::heading(ui, verdict);
        small(
            ui,
            "Each chance is that of solving the puzzle with the best play from there on.",
        );
        let now = self.rounds.iter().rposition(|round| round.spawned <= tick);
        let mut request = None;
        for (index, round) in self
            .rounds
            .iter()
            .enumerate()
            .filter(|(_, it)| it.judged.before != Chance::NONE)
        {
            ui.separator();
            let name = format!("Round {}: {}", index + 1, round.played[0].deal);
            let (tone, word) = if round.judged.better.is_some() {
                (Tone::Danger, "Costly")
            } else {
                (Tone::Good, "Best")
            };
            let link = |ui: &mut Ui| widgets::link_button(ui, &name, name.clone()).clicked();
            if Sides::new()
                .show(ui, link, |ui| widgets::badge(ui, tone, word))
                .0
            {
                request = Some(ReviewRequest::See(round.decided));
            }
            small(ui, story(&round.judged));
            if now == Some(index)
                && widgets::link_button(ui, "Try it yourself", "Try this round yourself".into())
                    .clicked()
            {
                request = Some(ReviewRequest::Leave(ReviewAction::PlayFrom(round.spawned)));
            }
        }
        request
    }
}

fn story(
    &Judged {
        before,
        placed,
        after,
        ..
    }: &Judged,
) -> String {
    let skill = match placed {
        Chance::CERTAIN => "Success was certain, and stayed so.".to_owned(),
        _ if placed == before => format!("It kept the best chance, {before}."),
        Chance::NONE => "Nothing could solve it after this.".to_owned(),
        _ => format!("It lowered the chance from {before} to {placed}."),
    };
    let luck = match after {
        _ if after == placed => String::new(),
        Chance::CERTAIN => " Then luck made it certain.".to_owned(),
        Chance::NONE => " Then bad luck lost it.".to_owned(),
        _ if after.approximately() > placed.approximately() => {
            format!(" Then luck raised it to {after}.")
        }
        _ => format!(" Then bad luck took it to {after}."),
    };
    skill + &luck
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each round as its chance when the piece arrived, once it was placed and once its draws were known.
    fn verdict(rounds: &[[&str; 3]]) -> String {
        let judged = |round: &[&str; 3]| {
            let [before, placed, after] = round.map(|chance| chance.parse::<Chance>().unwrap());
            Judged {
                before,
                placed,
                after,
                better: (placed != before).then(Vec::new),
            }
        };
        verdict_on_puzzle(&rounds.iter().map(judged).collect::<Vec<_>>())
            .unwrap()
            .1
    }

    #[test]
    fn the_verdict_tells_skill_from_luck() {
        assert_eq!(verdict(&[["1/2", "1/2", "0"]]), "Best play, bad luck");
        assert_eq!(verdict(&[["1/2", "1/2", "1"]]), "Best play");
        assert_eq!(verdict(&[["1", "1/2", "1"]]), "Round 1 took a risk");
        assert_eq!(verdict(&[["1", "1/2", "0"]]), "Round 1 lowered the chance");
        assert_eq!(
            verdict(&[["1", "1/2", "1/2"], ["1/2", "0", "0"]]),
            "Lost in round 2"
        );
        assert_eq!(verdict(&[["0", "0", "0"]]), "It could not be solved");
    }
}
