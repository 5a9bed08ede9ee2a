//! The random order of questions, rows and options. It follows from the session's id, so a resumed page looks the same.

use games::{Random, Seed};

use super::{Flow, Step};
use crate::protocol::{Item, Kind, Level, Part};
use crate::records::Shown;

impl Flow {
    /// The items of the current page from top to bottom, the hidden ones too.
    pub(super) fn page(&self) -> Vec<&Item> {
        let Step::Questions(occasion) = self.step() else {
            return Vec::new();
        };
        let protocol = self.protocol();
        let items: Vec<_> = protocol
            .items
            .iter()
            .filter(|it| it.occasion == occasion && !it.is_derived())
            .collect();
        // A follow-up moves with the question that it follows.
        let mut groups: Vec<Vec<&Item>> = Vec::new();
        let shuffles = protocol.questionnaires[occasion.questionnaire].shuffle;
        for question in items.chunk_by(|a, b| a.asked_under() == b.asked_under()) {
            let trigger = question[0].depends_on.as_ref().filter(|_| shuffles);
            let rows = self.rows_as_shown(question);
            match groups
                .iter_mut()
                .find(|group| group.iter().any(|it| Some(&it.id) == trigger))
            {
                Some(group) => group.extend(rows),
                None => groups.push(rows),
            }
        }
        if shuffles {
            self.random("page", items.first().copied())
                .shuffle(&mut groups);
        }
        groups.concat()
    }

    /// The options or points of an item on screen, in the order shown.
    pub fn levels<'a>(&self, item: &'a Item) -> Vec<&'a Level> {
        let question = &item.question;
        let mut levels: Vec<_> = question.domain.levels().iter().collect();
        if has_shuffled_options(item) {
            self.random("options", Some(item)).shuffle(&mut levels);
            levels.sort_by_key(|level| Some(level.code) == question.other);
        }
        levels
    }

    /// What is kept of the order on the current page.
    pub(super) fn shown(&self) -> Vec<Shown> {
        let Step::Questions(occasion) = self.step() else {
            return Vec::new();
        };
        let page = &self.protocol.questionnaires[occasion.questionnaire];
        if !page.shuffle && page.questions.iter().all(|it| !it.shuffle) {
            return Vec::new();
        }
        let shown = |item: &Item| {
            let levels = self
                .levels(item)
                .into_iter()
                .filter(|_| has_shuffled_options(item));
            Shown {
                item: item.id.clone(),
                options: levels.map(|level| level.code).collect(),
            }
        };
        self.items()
            .into_iter()
            .filter(|it| it.part == Part::Answer)
            .map(shown)
            .collect()
    }

    /// “Other, namely” and “prefer not to say” stay at the end.
    fn rows_as_shown<'a>(&self, items: &[&'a Item]) -> Vec<&'a Item> {
        let question = &items[0].question;
        let mut items = items.to_vec();
        if question.shuffle && !question.rows.is_empty() {
            let other = question.other.map(|code| code.to_string());
            let first = items[0];
            let rows = &mut items[..question.rows.len()];
            self.random("rows", Some(first)).shuffle(rows);
            rows.sort_by_key(|item| item.row.as_ref().map(|row| &row.id) == other.as_ref());
        }
        items
    }

    fn random(&self, what: &str, first: Option<&Item>) -> Random {
        let name = format!("{what}:{}", first.map_or("", |item| &item.id));
        let bytes = self.session.id.child(&name).to_bytes();
        Random::new(Seed(u128::from_be_bytes(bytes) as u64), 0)
    }
}

fn has_shuffled_options(item: &Item) -> bool {
    item.question.shuffle && item.question.kind == Kind::Choice
}
