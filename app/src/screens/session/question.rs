//! The controls with which one item is answered.

use egui::{
    Align, Id, Layout, RadioButton, RichText, Role, Sense, StrokeKind, TextEdit, Ui, WidgetInfo,
    vec2,
};
use study::protocol::{Answer, Check, Domain, Item, Kind, Level, Words};

use crate::theme::{self, CONTROL_HEIGHT, GAP, RADIUS, TEXT_BODY};
use crate::widgets::{self, Tone};
use play::tetris::Illustration;

/// The width of a grid's first column.
const ROW_LABEL: f32 = 170.0;
const PICTURE_HEIGHT: f32 = 92.0;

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
    pub(super) given: Option<&'a Answer>,
    /// The widget that holds the question's text.
    pub(super) label: Id,
    pub(super) words: &'a Words,
    /// Whether it is the first row of its question.
    pub(super) is_first: bool,
}

impl Asked<'_> {
    /// Returns the new answer if there is a change; `Some(None)` takes the answer back.
    pub(super) fn show(&self, ui: &mut Ui, draft: &mut Draft) -> Option<Option<Answer>> {
        let question = &self.item.question;
        let code = match (&question.domain, &question.check) {
            (Domain::Text, _) => return self.text(ui, draft),
            (&Domain::Number { min, max, whole }, _) => {
                return self.number(ui, draft, (min, max), whole);
            }
            (Domain::Levels { levels, .. }, Some(check)) => self.check(ui, draft, levels, check),
            (Domain::Levels { levels, .. }, None) if question.kind == Kind::Choice => {
                options(ui, levels, |code| self.is(code))
            }
            (Domain::Levels { levels, .. }, None) => self.scale(ui, draft, levels),
        }?;
        // Choosing again takes back an answer that is not required.
        Some((question.required || !self.is(code)).then(|| Answer::Number(code.into())))
    }

    fn is(&self, code: i32) -> bool {
        self.given.is_some_and(|given| given.is(code))
    }

    fn text(&self, ui: &mut Ui, draft: &mut Draft) -> Option<Option<Answer>> {
        let field = TextEdit::multiline(&mut draft.typed)
            .char_limit(Answer::MAX_CHARS)
            .desired_rows(3);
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
        let answer = draft
            .typed
            .trim()
            .replace(',', ".")
            .parse()
            .ok()
            .map(Answer::Number);
        let answer = answer.filter(|answer| self.item.question.domain.allows(answer));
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

    fn check(
        &self,
        ui: &mut Ui,
        draft: &mut Draft,
        levels: &[Level],
        check: &Check,
    ) -> Option<i32> {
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

    /// A row of points, under their labels if it is the question's first.
    fn scale(&self, ui: &mut Ui, draft: &Draft, levels: &[Level]) -> Option<i32> {
        let indent = self
            .item
            .row
            .as_ref()
            .map_or(0.0, |_| ROW_LABEL.min(ui.available_width() / 3.0));
        // Rows with pictures are tall, and with large text the first one's labels scroll out of sight.
        if self.is_first
            || draft.picture.is_some() && ui.clip_rect().height() < 5.0 * PICTURE_HEIGHT
        {
            ui.horizontal_top(|ui| {
                ui.add_space(indent);
                ui.columns(levels.len(), |columns| {
                    for (ui, level) in columns
                        .iter_mut()
                        .zip(levels)
                        .filter(|(_, level)| !level.label.is_empty())
                    {
                        ui.vertical_centered(|ui| {
                            ui.label(RichText::new(&level.label).small().weak())
                        });
                    }
                });
            });
        }
        let row = |ui: &mut Ui| {
            let mut lift = 0.0;
            if let Some(row) = &self.item.row {
                let size = vec2(indent - ui.spacing().item_spacing.x, CONTROL_HEIGHT);
                let name =
                    ui.allocate_ui_with_layout(size, Layout::top_down(Align::Center), |ui| {
                        ui.set_width(size.x);
                        ui.spacing_mut().item_spacing.y = 0.0;
                        if draft.picture.is_none() {
                            // Level with the numbers on the points.
                            ui.add_space(GAP / 2.0);
                        }
                        ui.label(&row.text);
                        draft.picture.iter().for_each(|picture| {
                            picture.still(ui, vec2(size.x - GAP, PICTURE_HEIGHT))
                        });
                    });
                lift = ((name.response.rect.height() - CONTROL_HEIGHT) / 2.0).max(0.0);
            }
            let mut chosen = None;
            ui.columns(levels.len(), |columns| {
                for (ui, level) in columns.iter_mut().zip(levels) {
                    ui.add_space(lift);
                    chosen = self.point(ui, level).then_some(level.code).or(chosen);
                }
            });
            chosen
        };
        ui.horizontal_top(row).inner
    }

    fn point(&self, ui: &mut Ui, level: &Level) -> bool {
        let palette = theme::palette(ui);
        let on = self.is(level.code);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), CONTROL_HEIGHT), Sense::click());
        let about = self
            .item
            .row
            .as_ref()
            .map_or(&self.item.question.label, |row| &row.text);
        let name = format!("{about}: {} {}", level.code, level.label);
        response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, on, name.trim()));
        let (fill, ink) = if on {
            (palette.accent, palette.on_accent)
        } else {
            (palette.control, palette.text)
        };
        let border = if response.hovered() {
            palette.accent
        } else {
            palette.border
        };
        ui.painter()
            .rect(rect, RADIUS, fill, (1.0, border), StrokeKind::Inside);
        ui.painter().text(
            rect.center(),
            egui::Align2::CENTER_CENTER,
            level.code,
            theme::bold(TEXT_BODY),
            ink,
        );
        widgets::focus_ring(ui, &response, RADIUS);
        response.clicked()
    }
}

/// A list of options. Returns the code of the one that was pressed.
fn options(ui: &mut Ui, levels: &[Level], is_on: impl Fn(i32) -> bool) -> Option<i32> {
    let option = |level: &Level| {
        let label = if level.label.is_empty() {
            level.code.to_string()
        } else {
            level.label.clone()
        };
        let response = ui.add(RadioButton::new(is_on(level.code), label));
        widgets::focus_ring(ui, &response, 4.0);
        response.clicked().then_some(level.code)
    };
    levels.iter().filter_map(option).max()
}
