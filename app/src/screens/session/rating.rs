//! The points of a rating or a grid, and the labels above them.

use egui::{
    Align, Align2, Layout, Rect, RichText, Role, Sense, StrokeKind, Ui, UiBuilder, WidgetInfo, vec2,
};
use play::tetris::Illustration;
use study::protocol::{Answer, Item, Level, Question};

use crate::theme::{self, CONTROL_HEIGHT, GAP, GAP_SMALL, RADIUS, TEXT_BODY};
use crate::widgets;

/// The width of a grid's first column.
const ROW_LABEL: f32 = 170.0;
const PICTURE_HEIGHT: f32 = 92.0;

/// Shows `rows` under the labels of their points. The labels stay in view for as long as a row does.
pub(super) fn under_labels(ui: &mut Ui, question: &Question, rows: impl FnOnce(&mut Ui)) {
    let place = labels(ui, question);
    rows(ui);
    let top = ui
        .clip_rect()
        .top()
        .min(ui.cursor().top() - place.height() - CONTROL_HEIGHT);
    let has_labels = question
        .domain
        .levels()
        .iter()
        .any(|level| !level.label.is_empty());
    if top > place.top() && has_labels {
        let place = place.translate(vec2(0.0, top - place.top()));
        let band = place.expand(GAP_SMALL);
        let palette = theme::palette(ui);
        ui.painter().rect_filled(band, 0.0, palette.card);
        ui.painter()
            .hline(band.x_range(), band.bottom(), (1.0, palette.border));
        // A point that the band covers must not be pressed through it.
        ui.interact(band, ui.auto_id_with("band"), Sense::CLICK);
        labels(
            &mut ui.new_child(UiBuilder::new().max_rect(place)),
            question,
        );
    }
}

fn indent(ui: &Ui, question: &Question) -> f32 {
    if question.rows.is_empty() {
        0.0
    } else {
        ROW_LABEL.min(ui.available_width() / 3.0)
    }
}

fn labels(ui: &mut Ui, question: &Question) -> Rect {
    let levels = question.domain.levels();
    let indent = indent(ui, question);
    let row = ui.horizontal_top(|ui| {
        ui.add_space(indent);
        ui.columns(levels.len(), |columns| {
            for (ui, level) in columns
                .iter_mut()
                .zip(levels)
                .filter(|(_, level)| !level.label.is_empty())
            {
                ui.vertical_centered(|ui| ui.label(RichText::new(&level.label).small().weak()));
            }
        });
    });
    row.response.rect
}

/// Returns the code of the point that was pressed.
pub(super) fn row(
    ui: &mut Ui,
    item: &Item,
    given: Option<&Answer>,
    picture: Option<&Illustration>,
) -> Option<i32> {
    let question = &item.question;
    let levels = question.domain.levels();
    let width = indent(ui, question) - ui.spacing().item_spacing.x;
    let contents = |ui: &mut Ui| {
        let height = item
            .row
            .as_ref()
            .map_or(0.0, |row| row_name(ui, &row.text, picture, width));
        let mut chosen = None;
        ui.columns(levels.len(), |columns| {
            for ((ui, level), number) in columns.iter_mut().zip(levels).zip(question.first_point..)
            {
                ui.add_space(((height - CONTROL_HEIGHT) / 2.0).max(0.0));
                if point(
                    ui,
                    item,
                    level,
                    number,
                    given.is_some_and(|it| it.is(level.code)),
                ) {
                    chosen = Some(level.code);
                }
            }
        });
        chosen
    };
    ui.horizontal_top(contents).inner
}

/// Returns its height.
fn row_name(ui: &mut Ui, text: &str, picture: Option<&Illustration>, width: f32) -> f32 {
    let name = ui.allocate_ui_with_layout(
        vec2(width, CONTROL_HEIGHT),
        Layout::top_down(Align::Center),
        |ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 0.0;
            if picture.is_none() {
                // Level with the numbers on the points.
                ui.add_space(GAP / 2.0);
            }
            ui.label(text);
            if let Some(picture) = picture {
                picture.still(ui, vec2(width - GAP, PICTURE_HEIGHT));
            }
        },
    );
    name.response.rect.height()
}

/// It shows `number`, and never the level's code, which may run the other way.
fn point(ui: &mut Ui, item: &Item, level: &Level, number: i32, is_on: bool) -> bool {
    let palette = theme::palette(ui);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), CONTROL_HEIGHT), Sense::click());
    // The question's label is for the report, and is not translated.
    let about = item
        .row
        .as_ref()
        .map_or(&item.question.text, |row| &row.text);
    let name = format!("{about}: {number} {}", level.label);
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_on, name.trim()));
    let (fill, ink) = if is_on {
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
        Align2::CENTER_CENTER,
        number,
        theme::bold(TEXT_BODY),
        ink,
    );
    widgets::focus_ring(ui, &response, RADIUS);
    response.clicked()
}
