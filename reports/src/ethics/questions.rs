//! A page of reading and questions on paper, with the questions that only some people get.

use study::protocol::{Domain, Item, Kind, Occasion, Question};

use super::blocks::{buttons, fill, levels, named, page};
use super::picture::BoardPicture;
use super::screens::Viewer;
use super::{Block, reading, rules};

impl Viewer<'_> {
    pub(super) fn questionnaire(&self, occasion: Occasion) -> Vec<Block> {
        let protocol = self.protocol;
        let words = &protocol.words;
        let shown = &protocol.questionnaires[occasion.questionnaire];
        let mut blocks = page(protocol, &shown.title, &shown.text);
        if let Some(index) = occasion.condition {
            blocks.insert(1, Block::Text(protocol.conditions[index].name.clone()));
        }
        blocks.extend(shown.reading.iter().map(|it| reading::block(protocol, it)));
        if shown.shuffle {
            blocks.push(Block::Note(
                "The questions come in a random order.".to_owned(),
            ));
        }
        let is_asked = |item: &&Item| {
            let about = item
                .condition
                .as_ref()
                .and_then(|id| protocol.condition(id));
            item.occasion == occasion
                && !item.is_derived()
                && about.is_none_or(|it| it.audience.has(self.arm))
        };
        let items: Vec<_> = protocol.items.iter().filter(is_asked).collect();
        for question in &shown.questions {
            let own = items
                .iter()
                .copied()
                .filter(|it| it.question.id == question.id);
            let own: Vec<_> = own.collect();
            if !own.is_empty() {
                blocks.extend(self.question(question, &own));
            }
        }
        if items.iter().any(|item| item.question.required) {
            let missing = words.get("question_missing");
            blocks.push(Block::Note(format!(
                "A question that is not optional must be answered: “{missing}”"
            )));
        }
        if shown.seconds > 0 {
            let wait = words.fill("page_wait", &[("seconds", shown.seconds)]);
            blocks.push(Block::Note(format!(
                "The button waits for the least reading time: “{wait}”"
            )));
        }
        blocks.push(buttons(protocol, &["session_continue"]));
        blocks
    }

    /// `items` are its one answer, its rows or its boxes.
    fn question(&self, question: &Question, items: &[&Item]) -> Vec<Block> {
        let protocol = self.protocol;
        let words = &protocol.words;
        let mut text = fill(protocol, &question.text);
        if !question.required {
            text += &format!(" ({})", words.get("question_optional"));
        }
        let mut blocks = vec![Block::Question(text)];
        blocks.extend(self.condition_for(items[0]).map(Block::Note));
        if question.pictures {
            blocks.push(Block::Pictures(
                items.iter().filter_map(|it| self.picture(it)).collect(),
            ));
        }
        blocks.extend(self.answers(question, items));
        if let Some(code) = question.other {
            let row = question.rows.iter().find(|row| row.id == code.to_string());
            let option =
                row.map_or_else(|| named(question, &[code]), |row| format!("“{}”", row.text));
            let prompt = words.get("question_other");
            blocks.push(Block::Note(format!(
                "{option} opens a box for their own words: “{prompt}”"
            )));
        }
        if question.may_decline {
            blocks.push(Block::Boxes(vec![words.get("question_decline").to_owned()]));
        }
        if question.shuffle {
            let what = if question.kind == Kind::Grid {
                "rows"
            } else {
                "options"
            };
            blocks.push(Block::Note(format!("The {what} come in a random order.")));
        }
        if let Some(code) = question.correct {
            let right = named(question, &[code]);
            blocks.push(Block::Note(format!(
                "The right answer is {right}. The participant is not told."
            )));
        }
        blocks.extend(
            rules::expectation(question).map(|(name, rule)| Block::Note(format!("{name}. {rule}"))),
        );
        if let Some(check) = &question.check {
            let [right, wrong] = ["question_right", "question_wrong"].map(|word| words.get(word));
            let correct = named(question, &[check.correct]);
            blocks.push(buttons(protocol, &["question_check"]));
            blocks.push(Block::Note(format!(
                "{correct} gets “{right}” Any other answer gets “{wrong}” Both go on:"
            )));
            blocks.push(Block::Text(check.explanation.clone()));
        }
        blocks
    }

    /// What the participant answers with.
    fn answers(&self, question: &Question, items: &[&Item]) -> Vec<Block> {
        let words = &self.protocol.words;
        let options = || Block::Options(levels(question).map(|(_, label)| label).collect());

        let rows = items.iter().flat_map(|item| &item.row);
        match (question.kind, &question.domain) {
            (Kind::Several, _) => vec![
                Block::Text(words.get("question_several").to_owned()),
                Block::Boxes(rows.map(|row| row.text.clone()).collect()),
            ],
            (Kind::Grid, _) => rows
                .flat_map(|row| [Block::Text(row.text.clone()), options()])
                .collect(),
            (Kind::Slider, Domain::Number { min, max, .. }) => vec![
                Block::Slider(question.ends.clone()),
                Block::Note(format!("A slider from {min} to {max}.")),
            ],
            (_, Domain::Number { min, max, whole }) => {
                let word = if *whole {
                    "question_whole"
                } else {
                    "question_range"
                };
                let range = words.fill(word, &[("min", min), ("max", max)]);
                vec![Block::Note(format!("A box for a number: “{range}”"))]
            }
            (_, Domain::Levels { .. }) => vec![options()],
            (_, Domain::Text) => vec![Block::Note("A box for their own words.".to_owned())],
        }
    }

    /// When the item is shown, if not always.
    fn condition_for(&self, item: &Item) -> Option<String> {
        let answers = &item.question.show_if.as_ref()?.answers;
        let trigger = self.protocol.item(item.depends_on.as_ref()?)?;
        let text = fill(self.protocol, &trigger.question.text);
        let Some(option) = &trigger.row else {
            let answers = named(&trigger.question, answers);
            return Some(format!(
                "Shown only if the answer to “{text}” is {answers}."
            ));
        };
        let state = |code: &i32| if *code == 0 { "not ticked" } else { "ticked" };
        let states: Vec<_> = answers.iter().map(state).collect();
        Some(format!(
            "Shown only if “{}” is {} under “{text}”.",
            option.text,
            states.join(" or ")
        ))
    }

    fn picture(&self, item: &Item) -> Option<BoardPicture> {
        let row = item.row.as_ref()?;
        let index = self
            .protocol
            .conditions
            .iter()
            .position(|it| it.id == row.id)?;
        let (_, view) = self.briefings[index].shots.first()?;
        Some(BoardPicture::new(&row.text, view))
    }
}
