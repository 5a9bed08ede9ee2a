//! A page to read or of questions.

use std::collections::BTreeMap;

use minijinja::context;
use minijinja::value::Serde;
use play::Aids;
use serde::Serialize;
use study::Flow;
use study::protocol::{Answer, Domain, Item, Kind, Level, Occasion, Part};

use super::{Pages, Place, reading};
use crate::Result;

/// What is on a page and not in the session.
#[derive(Default)]
pub(crate) struct Typed {
    /// What is no answer that its item allows, by the item's id.
    pub(crate) refused: BTreeMap<String, String>,
    /// The choices in checks of understanding that have yet to be checked.
    pub(crate) unchecked: BTreeMap<String, String>,
    /// The check that has just been answered.
    pub(crate) checked: Option<String>,
    /// Whether the participant has tried to go on.
    pub(crate) insists: bool,
    pub(crate) changes_keys: bool,
    pub(crate) has_refused_key: bool,
}

#[derive(Serialize)]
struct Question {
    text: String,
    is_optional: bool,
    takes_several: bool,
    items: Vec<Control>,
}

/// How one item is answered.
#[derive(Default, Serialize)]
struct Control {
    id: String,
    /// The name of its part of the template.
    kind: &'static str,
    /// Of its row or its box.
    label: String,
    picture: Option<String>,
    value: String,
    choices: Vec<Choice>,
    can_be_taken_back: bool,
    /// The least and the most of a number.
    range: [f64; 2],
    is_whole: bool,
    /// The labels at the ends of a slider.
    ends: [String; 2],
    hint: Option<String>,
    problem: Option<String>,
    /// Of a check that has been answered: whether it was right, and what is said about it.
    verdict: Option<(bool, String)>,
    takes_focus: bool,
}

#[derive(Serialize)]
struct Choice {
    code: String,
    /// Never the code, which may run the other way.
    number: i32,
    label: String,
}

impl Pages {
    pub(super) fn questions(
        &mut self,
        place: &Place<'_>,
        occasion: Occasion,
        typed: &Typed,
    ) -> Result<String> {
        let flow = place.flow;
        let protocol = flow.protocol();
        let code = flow.session().code.as_str();
        let missing = if typed.insists {
            flow.missing()
        } else {
            Vec::new()
        };
        let mut questions = Vec::new();
        for items in flow
            .items()
            .chunk_by(|a, b| a.asked_under() == b.asked_under())
        {
            let question = &items[0].question;
            let mut controls = Vec::new();
            for item in items {
                let mut control = control(flow, item, typed);
                control.picture = self.picture(flow, item)?;
                if control.problem.is_none() && missing.iter().any(|it| it.id == item.id) {
                    control.problem = Some(protocol.words.get("question_missing").to_owned());
                }
                controls.push(control);
            }
            questions.push(Question {
                text: protocol.fill(&question.text, code),
                is_optional: !question.required,
                takes_several: question.kind == Kind::Several,
                items: controls,
            });
        }
        let page = &protocol.questionnaires[occasion.questionnaire];
        let page = context! {
            title => page.title.as_str(),
            about => Serde(occasion.condition.map(|index| &protocol.conditions[index].name)),
            text => place.paragraphs(&page.text),
            reading => reading::blocks(&page.reading, |text| protocol.fill_gaps(text, code)),
            questions => Serde(questions),
            most_chars => Answer::MAX_CHARS,
            wait_ms => flow.ms_to_wait(),
        };
        self.inside("questions.html", place, page)
    }

    /// Of the version that a row of a grid is about.
    fn picture(&mut self, flow: &Flow, item: &Item) -> Result<Option<String>> {
        let protocol = flow.protocol();
        let condition = item.condition.as_ref().filter(|_| item.question.pictures);
        let Some(rules) = condition.and_then(|id| protocol.condition(id)?.tetris_rules()) else {
            return Ok(None);
        };
        Ok(Some(
            self.pictures
                .version(&rules, Aids::of(protocol))?
                .url
                .clone(),
        ))
    }
}

fn control(flow: &Flow, item: &Item, typed: &Typed) -> Control {
    let words = &flow.protocol().words;
    let question = &item.question;
    let given = flow.session().answers.get(&item.id);
    let draft = typed
        .refused
        .get(&item.id)
        .or(typed.unchecked.get(&item.id));
    let choice = |(level, number): (&Level, i32)| Choice {
        code: level.code.to_string(),
        number,
        label: level.label.clone(),
    };
    let mut control = Control {
        id: item.id.clone(),
        kind: kind(item),
        label: item
            .row
            .as_ref()
            .map(|row| row.text.clone())
            .unwrap_or_default(),
        value: draft
            .cloned()
            .or(given.map(Answer::to_string))
            .unwrap_or_default(),
        choices: flow
            .levels(item)
            .into_iter()
            .zip(question.first_point..)
            .map(choice)
            .collect(),
        can_be_taken_back: !question.required,
        ends: question.ends.clone(),
        takes_focus: typed.checked.as_ref() == Some(&item.id),
        ..Control::default()
    };
    if let Domain::Number { min, max, whole } = question.domain {
        let word = if whole {
            "question_whole"
        } else {
            "question_range"
        };
        control.range = [min, max];
        control.is_whole = whole;
        control.hint = Some(words.fill(word, &[("min", min), ("max", max)]));
        control.problem = control.hint.take_if(|_| typed.insists && draft.is_some());
    }
    if let Some((check, given)) = question.check.as_ref().zip(given) {
        let is_right = given.is(check.correct);
        let verdict = words.get(if is_right {
            "question_right"
        } else {
            "question_wrong"
        });
        control.verdict = Some((is_right, format!("{verdict} {}", check.explanation)));
    }
    control
}

fn kind(item: &Item) -> &'static str {
    let question = &item.question;
    match (&item.part, &question.domain, question.kind) {
        (Part::Declined(_), ..) => "decline",
        (Part::Other(_), ..) => "other",
        (_, Domain::Text, _) => "text",
        (_, _, Kind::Slider) => "slider",
        (_, Domain::Number { .. }, _) => "number",
        (_, _, Kind::Several) => "box",
        _ if question.check.is_some() => "check",
        (_, _, Kind::Choice) => "options",
        _ => "points",
    }
}
