//! The questionnaire steps of a session.

use super::{Flow, Step};
use crate::protocol::{Answer, Item};
use crate::{Change, Error, Result};

impl Flow {
    /// The items on screen: those of the current questionnaire that earlier answers call for.
    pub fn items(&self) -> Vec<&Item> {
        self.page().filter(|item| self.is_shown(item)).collect()
    }

    /// The required items on screen that have no answer.
    pub fn missing(&self) -> Vec<&Item> {
        let is_missing =
            |item: &&Item| item.question.required && !self.session.answers.contains_key(&item.id);
        self.items().into_iter().filter(is_missing).collect()
    }

    /// Gives, changes or takes back the answer to an item on screen. Blank text is no answer.
    ///
    /// The first answer to a check of understanding stands, since the participant is then told the right one.
    pub fn answer(&mut self, item_id: &str, answer: Option<Answer>) -> Result<()> {
        let answer =
            answer.filter(|answer| !matches!(answer, Answer::Text(text) if text.trim().is_empty()));
        let is_settled = |item: &Item| {
            item.question.check.is_some() && self.session.answers.contains_key(&item.id)
        };
        let item = self
            .items()
            .into_iter()
            .find(|item| item.id == item_id && !is_settled(item));
        let item = item.ok_or_else(|| Error::NotAsked(item_id.to_owned()))?;
        if let Some(answer) = answer
            .as_ref()
            .filter(|answer| !item.question.domain.allows(answer))
        {
            return Err(Error::NotAnAnswer {
                answer: answer.to_string(),
                item: item_id.to_owned(),
            });
        }
        self.set_answer(item_id, answer);
        // An answer to a question that is no longer shown would contradict the one that hid it.
        let is_stale = |flow: &Self, item: &Item| {
            !flow.is_shown(item) && flow.session.answers.contains_key(&item.id)
        };
        loop {
            let Some(stale) = self
                .page()
                .find(|item| is_stale(self, item))
                .map(|item| item.id.clone())
            else {
                return Ok(());
            };
            self.set_answer(&stale, None);
        }
    }

    fn page(&self) -> impl Iterator<Item = &Item> {
        let step = self.step();
        self.protocol
            .items
            .iter()
            .filter(move |item| step == Step::Questions(item.occasion))
    }

    fn is_shown(&self, item: &Item) -> bool {
        let (Some(show_if), Some(trigger)) = (&item.question.show_if, &item.depends_on) else {
            return true;
        };
        self.session
            .answers
            .get(trigger)
            .is_some_and(|answer| show_if.answers.iter().any(|&code| answer.is(code)))
    }

    fn set_answer(&mut self, item: &str, answer: Option<Answer>) {
        if self.session.answers.get(item) == answer.as_ref() {
            return;
        }
        match &answer {
            Some(answer) => self.session.answers.insert(item.to_owned(), answer.clone()),
            None => self.session.answers.remove(item),
        };
        self.changes.push(Change::Answer {
            session: self.session.id,
            item: item.to_owned(),
            answer,
            at: self.stamps.now(),
        });
    }
}
