//! Checks each `[[scale]]`, and gives it a score on every occasion on which its items are asked.

use std::sync::Arc;

use super::item::{Item, Part, Score, Term};
use super::items::Items;
use super::keys::{Kind, ScaleFile, ScaleKey, Scoring, StudyKey};
use super::question_file::with_suffix;
use super::{Domain, Occasion, Question};
use crate::definition::{Checked, Mistake, counted, filled, first_repeat, identifier, within};

pub(super) fn add_scores(files: &[ScaleFile], items: &mut Items<'_>) -> Checked<()> {
    counted(StudyKey::Scale, files.len(), 0, 50)?;
    for (index, file) in files.iter().enumerate() {
        file.add_to(items)
            .map_err(|mistake| mistake.in_entry(StudyKey::Scale, index))?;
    }
    Ok(())
}

impl Item {
    /// The least and the most that it is worth in a scale, if it can be part of one.
    pub fn worth(&self) -> Option<(f64, f64)> {
        match &self.question {
            _ if self.part != Part::Answer => None,
            question if question.right_answer().is_some() || question.kind == Kind::Several => {
                Some((0.0, 1.0))
            }
            question => question.domain.range(),
        }
    }
}

impl ScaleFile {
    fn add_to(&self, items: &mut Items<'_>) -> Checked<()> {
        self.check(&items.all)?;
        let mut scores = Vec::new();
        for &occasion in items.pages.iter().flat_map(|page| &page.occasions) {
            scores.extend(self.score_on(occasion, items)?);
        }
        if scores.is_empty() {
            let suggestion = "Put them on one page, which can then be asked again.";
            return Err(Mistake::new(
                ScaleKey::Items,
                "its items are on different pages",
                suggestion,
            ));
        }
        let gains: Vec<_> = scores
            .iter()
            .filter_map(|after| self.gain(after, &scores, items))
            .collect();
        scores
            .into_iter()
            .chain(gains)
            .try_for_each(|item| items.add(item))
    }

    fn check(&self, asked: &[Item]) -> Checked<()> {
        identifier(ScaleKey::Id, &self.id)?;
        filled(ScaleKey::Label, &self.label)?;
        counted(ScaleKey::Items, self.items.len(), 2, 200)?;
        within(
            ScaleKey::MostMissing,
            self.most_missing(),
            0,
            self.items.len() - 1,
        )?;
        if let Some(index) = first_repeat(&self.items) {
            let problem = format!("`{}` is in it twice", self.items[index]);
            return Err(Mistake::new(ScaleKey::Items, problem, "Remove one."));
        }
        let known = || {
            asked
                .iter()
                .filter(|item| item.worth().is_some())
                .map(|item| item.stem.as_str())
        };
        if let Some(stem) = self
            .items
            .iter()
            .find(|stem| known().all(|known| known != *stem))
        {
            return Err(Mistake::unknown(
                ScaleKey::Items,
                "ordered or marked question",
                stem,
                known(),
            ));
        }
        match self
            .reversed
            .iter()
            .flatten()
            .find(|stem| !self.items.contains(stem))
        {
            Some(stem) => {
                let known = self.items.iter().map(String::as_str);
                Err(Mistake::unknown(ScaleKey::Reversed, "item", stem, known))
            }
            None => Ok(()),
        }
    }

    /// `None` unless all of its items are asked then.
    fn score_on(&self, occasion: Occasion, items: &Items<'_>) -> Checked<Option<Item>> {
        let asked: Vec<_> = items
            .all
            .iter()
            .filter(|item| item.occasion == occasion)
            .collect();
        let term = |stem: &String| {
            let item = asked.iter().find(|item| item.stem == *stem)?;
            Some(Term {
                item: item.id.clone(),
                right_answer: item.question.right_answer(),
                reversed: self.reversed.iter().flatten().any(|it| it == stem),
                range: item.worth()?,
            })
        };
        let Some(terms) = self.items.iter().map(term).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        if self.most_missing() > 0 && terms.iter().any(|term| term.range != terms[0].range) {
            let problem = "a gap cannot be filled from items that have other ranges";
            return Err(Mistake::new(
                ScaleKey::MostMissing,
                problem,
                "Allow no gap.",
            ));
        }
        let parts = match self.score() {
            Scoring::Mean => terms.len() as f64,
            Scoring::Sum => 1.0,
        };
        let min = terms.iter().map(|term| term.range.0).sum::<f64>() / parts;
        let max = terms.iter().map(|term| term.range.1).sum::<f64>() / parts;
        let suffix = items.pages[occasion.questionnaire].suffix.as_deref();
        let question = self.question(with_suffix(&self.id, &self.label, suffix), min, max);
        let score = Score {
            terms,
            scoring: self.score(),
            most_missing: self.most_missing(),
        };
        Ok(Some(Item {
            part: Part::Score(score),
            ..items.item(&question, None, occasion)
        }))
    }

    /// The change to `after` from the page that it repeats.
    fn gain(&self, after: &Item, scores: &[Item], items: &Items<'_>) -> Option<Item> {
        let number = after.occasion.questionnaire;
        let page = &items.pages[number];
        let first = page.repeats?;
        // One that was asked once is the baseline for every later game.
        let before = scores.iter().find(|it| {
            let Occasion {
                questionnaire,
                condition,
                game,
            } = it.occasion;
            questionnaire == first
                && condition.is_none_or(|_| condition == after.occasion.condition)
                && game.is_none_or(|_| game == after.occasion.game)
        })?;
        let is_first_repeat = items.pages[..number]
            .iter()
            .all(|other| other.repeats != page.repeats);
        let suffix = page.suffix.as_deref().filter(|_| !is_first_repeat);
        let names = with_suffix(
            &format!("{}_gain", self.id),
            &format!("{} gain", self.label),
            suffix,
        );
        let (min, max) = after.question.domain.range()?;
        Some(Item {
            part: Part::Gain {
                before: before.id.clone(),
                after: after.id.clone(),
            },
            ..items.item(
                &self.question(names, min - max, max - min),
                None,
                after.occasion,
            )
        })
    }

    fn question(&self, (id, label): (String, String), min: f64, max: f64) -> Arc<Question> {
        let domain = Domain::Number {
            min,
            max,
            whole: false,
        };
        Arc::new(Question {
            written_id: self.id.clone(),
            // It is shared only with all that it is made of.
            safe_to_share: true,
            ..Question::plain(id, label, Kind::Number, domain)
        })
    }
}
