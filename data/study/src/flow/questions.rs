//! The questionnaire steps of a session.

use super::Flow;
use crate::protocol::{Answer, Consequence, Item, Kind, Part};
use crate::records::Action;
use crate::{Change, Error, Result};

impl Flow {
    /// The items on screen, from top to bottom: those of the current page that earlier answers call for.
    pub fn items(&self) -> Vec<&Item> {
        let mut items = self.page();
        items.retain(|item| self.is_shown(item));
        items
    }

    /// The items on screen that need an answer and have none. Of boxes of which none is ticked, that is the last.
    pub fn missing(&self) -> Vec<&Item> {
        let mut missing = Vec::new();
        for items in self
            .items()
            .chunk_by(|a, b| a.asked_under() == b.asked_under())
        {
            let is_ticked = |item: &&Item| {
                self.session
                    .answers
                    .get(&item.id)
                    .is_some_and(|it| it.is(1))
            };
            if items
                .iter()
                .filter(|it| matches!(it.part, Part::Declined(_)))
                .any(is_ticked)
            {
                continue;
            }
            let required = items.iter().copied().filter(|it| it.question.required);
            let (boxes, others): (Vec<_>, Vec<_>) =
                required.partition(|it| it.question.kind == Kind::Several);
            missing.extend(boxes.last().filter(|_| !boxes.iter().any(is_ticked)));
            missing.extend(
                others
                    .into_iter()
                    .filter(|it| !self.session.answers.contains_key(&it.id)),
            );
        }
        missing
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
        let item = item
            .ok_or_else(|| Error::NotAsked(item_id.to_owned()))?
            .clone();
        if let Some(answer) = answer
            .as_ref()
            .filter(|answer| !item.question.domain.allows(answer))
        {
            return Err(Error::NotAnAnswer {
                answer: answer.to_string(),
                item: item_id.to_owned(),
            });
        }
        let is_declining = matches!(item.part, Part::Declined(_));
        if answer
            .as_ref()
            .is_some_and(|answer| !is_declining || answer.is(1))
        {
            // An answer and “prefer not to say” take each other's place.
            self.clear(|_, other| {
                other.asked_under() == item.asked_under()
                    && matches!(other.part, Part::Declined(_)) != is_declining
            });
        }
        self.set_answer(item_id, answer);
        if item.question.kind == Kind::Several {
            self.note_unticked(|other| other.question.id == item.question.id);
        }
        // An answer to a question that is no longer shown would contradict the one that hid it.
        while self.clear(|flow, item| !flow.is_shown(item)) {}
        Ok(())
    }

    /// Ends the page, or the session of someone whom the study is not for.
    pub(super) fn hand_in_page(&mut self) {
        let fails = |item: &&Item| {
            let answer = self.session.answers.get(&item.id);
            item.question.consequence() == Some(Consequence::ScreenOut)
                && answer.is_none_or(|answer| !item.question.expects(answer))
        };
        if self.items().iter().any(fails) {
            self.unscreened.clear();
            self.session.answers.clear();
            self.log(Action::ScreenOut, None, "");
            return;
        }
        let declined = |item: &&Item| {
            matches!(item.part, Part::Declined(_))
                && self
                    .session
                    .answers
                    .get(&item.id)
                    .is_some_and(|it| it.is(1))
        };
        let declined: Vec<_> = self
            .items()
            .into_iter()
            .filter(declined)
            .map(|it| it.asked_under().to_owned())
            .collect();
        self.note_unticked(|item| {
            let is_a_box =
                item.question.kind == Kind::Several || matches!(item.part, Part::Declined(_));
            is_a_box
                && declined
                    .iter()
                    .all(|question| question != item.asked_under())
        });
        self.finish_step();
    }

    /// A box that was seen and left empty is a no, and not a gap.
    fn note_unticked(&mut self, is_meant: impl Fn(&Item) -> bool) {
        let empty = self
            .items()
            .into_iter()
            .filter(|it| is_meant(it) && !self.session.answers.contains_key(&it.id));
        let ids: Vec<_> = empty.map(|item| item.id.clone()).collect();
        for id in ids {
            self.set_answer(&id, Some(Answer::Number(0.0)));
        }
    }

    /// Takes back the answers to some of the page's items. Returns whether there were any.
    fn clear(&mut self, is_meant: impl Fn(&Self, &Item) -> bool) -> bool {
        let given = self
            .page()
            .into_iter()
            .filter(|it| self.session.answers.contains_key(&it.id) && is_meant(self, it));
        let ids: Vec<_> = given.map(|item| item.id.clone()).collect();
        for id in &ids {
            self.set_answer(id, None);
        }
        !ids.is_empty()
    }

    fn is_shown(&self, item: &Item) -> bool {
        // Nobody can rate a version that their arm does not play.
        let condition = item
            .condition
            .as_ref()
            .and_then(|id| self.protocol.condition(id));
        if condition.is_some_and(|it| !it.audience.has(self.session.arm.as_deref())) {
            return false;
        }
        let (Some(show_if), Some(trigger)) = (&item.question.show_if, &item.depends_on) else {
            return true;
        };
        let answer = self.session.answers.get(trigger);
        answer.is_some_and(|answer| show_if.answers.iter().any(|&code| answer.is(code)))
    }

    fn set_answer(&mut self, item: &str, answer: Option<Answer>) {
        if self.session.answers.get(item) == answer.as_ref() {
            return;
        }
        match &answer {
            Some(answer) => self.session.answers.insert(item.to_owned(), answer.clone()),
            None => self.session.answers.remove(item),
        };
        self.keep(Change::Answer {
            session: self.session.id,
            item: item.to_owned(),
            answer,
            at: self.stamps.now(),
        });
    }
}
