//! The controls with which one item is answered.

use egui::{Checkbox, Id, RadioButton, TextEdit, Ui};
use play::tetris::Illustration;
use study::protocol::{Answer, Check, Domain, Item, Kind, Level, Part, Words};

use super::{rating, slider};
use crate::theme::GAP_SMALL;
use crate::widgets::{self, Tone};

/// What is on screen for an item and not in the session.
pub(super) struct Draft {
    typed: String,
    /// Whether `typed` is no number that the question allows.
    refused: bool,
    /// The choice in a check of understanding, until it is checked.
    chosen: Option<i32>,
    picture: Option<Illustration>,
}

impl Draft {
    pub(super) fn new(given: Option<&Answer>, picture: Option<Illustration>) -> Self {
        Self {
            typed: given.map(Answer::to_string).unwrap_or_default(),
            refused: false,
            chosen: None,
            picture,
        }
    }

    pub(super) fn clear(&mut self) {
        *self = Self::new(None, self.picture.take());
    }

    /// The choice in a check of understanding, if it has yet to be checked.
    pub(super) fn take_unchecked(&mut self) -> Option<i32> {
        self.chosen.take()
    }

    pub(super) fn is_refused(&self) -> bool {
        self.refused
    }
}

pub(super) struct Asked<'a> {
    pub(super) item: &'a Item,
    /// Its options or points, in the order shown.
    pub(super) levels: &'a [&'a Level],
    pub(super) given: Option<&'a Answer>,
    /// The widget that holds the question's text.
    pub(super) label: Id,
    pub(super) words: &'a Words,
}

impl Asked<'_> {
    /// Returns the new answer if there is a change; `Some(None)` takes the answer back.
    pub(super) fn show(&self, ui: &mut Ui, draft: &mut Draft) -> Option<Option<Answer>> {
        let question = &self.item.question;
        if matches!(self.item.part, Part::Declined(_)) {
            ui.add_space(GAP_SMALL);
            return self.tick_box(ui, self.words.get("question_decline"));
        }
        let code = match (&question.domain, question.kind, &question.check) {
            (Domain::Text, ..) => return self.text(ui, draft),
            (&Domain::Number { min, max, .. }, Kind::Slider, _) => {
                let value = self.given.and_then(Answer::number);
                return slider::show(ui, question, value, (min, max))
                    .map(|it| Some(Answer::Number(it)));
            }
            (&Domain::Number { min, max, whole }, ..) => {
                return self.number(ui, draft, (min, max), whole);
            }
            (_, Kind::Several, _) => return self.tick_box(ui, &self.item.row.as_ref()?.text),
            (_, _, Some(check)) => self.check(ui, draft, check),
            (_, Kind::Choice, None) => options(ui, self.levels, |code| self.is(code)),
            _ => rating::row(ui, self.item, self.given, draft.picture.as_ref()),
        }?;
        // Choosing again takes back an answer that is not required.
        Some((question.required || !self.is(code)).then(|| Answer::Number(code.into())))
    }

    fn is(&self, code: i32) -> bool {
        self.given.is_some_and(|given| given.is(code))
    }

    fn tick_box(&self, ui: &mut Ui, text: &str) -> Option<Option<Answer>> {
        let mut is_ticked = self.is(1);
        let response = ui.add(Checkbox::new(&mut is_ticked, text));
        widgets::focus_ring(ui, &response, 4.0);
        response
            .changed()
            .then(|| Some(Answer::Number(is_ticked.into())))
    }

    fn text(&self, ui: &mut Ui, draft: &mut Draft) -> Option<Option<Answer>> {
        let field = match self.item.part {
            Part::Other(_) => {
                TextEdit::singleline(&mut draft.typed).hint_text(self.words.get("question_other"))
            }
            _ => TextEdit::multiline(&mut draft.typed).desired_rows(3),
        };
        let field = field.char_limit(Answer::MAX_CHARS);
        let field =
            widgets::styled_field(ui, field.desired_width(f32::INFINITY)).labelled_by(self.label);
        field
            .changed()
            .then(|| Some(Answer::Text(draft.typed.clone())))
    }

    fn number(
        &self,
        ui: &mut Ui,
        draft: &mut Draft,
        (min, max): (f64, f64),
        whole: bool,
    ) -> Option<Option<Answer>> {
        let field = TextEdit::singleline(&mut draft.typed)
            .char_limit(30)
            .desired_width(160.0);
        let field = widgets::styled_field(ui, field).labelled_by(self.label);
        let answer = self.item.question.domain.typed_number(&draft.typed);

        draft.refused = answer.is_none() && !draft.typed.trim().is_empty();
        let range = self.words.fill(
            if whole {
                "question_whole"
            } else {
                "question_range"
            },
            &[("min", min), ("max", max)],
        );
        if draft.refused && !field.has_focus() {
            widgets::banner(ui, Tone::Warning, range);
        } else {
            widgets::note(ui, range);
        }
        field.changed().then_some(answer)
    }

    fn check(&self, ui: &mut Ui, draft: &mut Draft, check: &Check) -> Option<i32> {
        let levels = self.levels;
        if self.given.is_none() {
            draft.chosen = options(ui, levels, |code| draft.chosen == Some(code)).or(draft.chosen);
            let button = |ui: &mut Ui| widgets::button(ui, self.words.get("question_check"));
            let pressed = ui
                .add_enabled_ui(draft.chosen.is_some(), button)
                .inner
                .clicked();
            return draft.chosen.take_if(|_| pressed);
        }
        ui.add_enabled_ui(false, |ui| options(ui, levels, |code| self.is(code)));
        let (tone, verdict) = if self.is(check.correct) {
            (Tone::Good, "question_right")
        } else {
            (Tone::Warning, "question_wrong")
        };
        widgets::banner(
            ui,
            tone,
            format!("{} {}", self.words.get(verdict), check.explanation),
        );
        None
    }
}

/// A list of options. Returns the code of the one that was pressed.
fn options(ui: &mut Ui, levels: &[&Level], is_on: impl Fn(i32) -> bool) -> Option<i32> {
    let option = |(place, level): (usize, &&Level)| {
        let label = match level.label.as_str() {
            "" => place.to_string(),
            label => label.to_owned(),
        };
        let response = ui.add(RadioButton::new(is_on(level.code), label));
        widgets::focus_ring(ui, &response, 4.0);
        response.clicked().then_some(level.code)
    };
    (1..).zip(levels).filter_map(option).max()
}
