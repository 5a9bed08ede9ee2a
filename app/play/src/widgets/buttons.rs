//! Buttons, and a choice among a few.

use egui::{
    Color32, FontId, Rect, Response, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use super::Icon;
use crate::theme::{self, CARD_RADIUS, CONTROL_HEIGHT, RADIUS, TEXT_BODY};

const PADDING: Vec2 = vec2(16.0, 7.0);
const ICON: f32 = 16.0;

struct Look {
    fill: Color32,
    border: Color32,
    text: Color32,
    font: FontId,
}

impl Look {
    fn plain(ui: &Ui) -> Self {
        let palette = theme::palette(ui);
        Self {
            fill: palette.control,
            border: palette.border,
            text: palette.text,
            font: theme::regular(TEXT_BODY),
        }
    }

    fn primary(ui: &Ui) -> Self {
        let palette = theme::palette(ui);
        Self {
            fill: palette.accent,
            border: palette.accent,
            text: palette.on_accent,
            font: theme::bold(TEXT_BODY),
        }
    }

    fn paint(&self, ui: &Ui, response: &Response) {
        let stir = if response.is_pointer_button_down_on() {
            0.22
        } else {
            0.1 * f32::from(response.hovered())
        };
        let fill = self.fill.lerp_to_gamma(theme::palette(ui).text, stir);
        ui.painter().rect(
            response.rect,
            RADIUS,
            fill,
            (1.0, self.border),
            StrokeKind::Inside,
        );
        focus_ring(ui, response, RADIUS);
    }

    fn button(&self, ui: &mut Ui, icon: Option<Icon>, text: String) -> Response {
        let indent = icon.map_or(0.0, |_| ICON + 4.0);
        // In a row that is nearly full, a button goes to the next line whole rather than squeeze its text.
        let room = if ui.layout().is_horizontal() {
            ui.max_rect().width().max(320.0)
        } else {
            ui.available_width()
        };
        let galley = ui.painter().layout(
            text,
            self.font.clone(),
            self.text,
            (room - 2.0 * PADDING.x).max(120.0),
        );
        let content = galley.size() + vec2(indent, 0.0);
        let size = (content + 2.0 * PADDING).max(Vec2::splat(CONTROL_HEIGHT));
        let (rect, response) = ui.allocate_at_least(size, Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), galley.text()));
        self.paint(ui, &response);
        let corner = rect.center() - content / 2.0;
        if let Some(icon) = icon {
            icon.paint(
                ui.painter(),
                pos2(corner.x + ICON / 2.0 - 3.0, rect.center().y),
                ICON,
                self.text,
            );
        }
        ui.painter()
            .galley(corner + vec2(indent, 0.0), galley, self.text);
        response
    }
}

/// Rings a widget that has the keyboard, and scrolls to it when it gets it.
pub fn focus_ring(ui: &Ui, response: &Response, radius: f32) {
    if response.has_focus() {
        let ring = (2.0, theme::palette(ui).text);
        ui.painter().rect_stroke(
            response.rect.expand(1.5),
            radius + 1.5,
            ring,
            StrokeKind::Outside,
        );
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
}

pub fn button(ui: &mut Ui, text: impl Into<String>) -> Response {
    Look::plain(ui).button(ui, None, text.into())
}

/// The one action that a screen expects.
pub fn primary_button(ui: &mut Ui, text: impl Into<String>) -> Response {
    Look::primary(ui).button(ui, None, text.into())
}

/// An action that cannot be undone.
pub fn danger_button(ui: &mut Ui, text: impl Into<String>) -> Response {
    let palette = theme::palette(ui);
    let fill = palette.card.lerp_to_gamma(palette.danger, 0.1);
    Look {
        fill,
        border: palette.danger,
        text: palette.danger,
        ..Look::plain(ui)
    }
    .button(ui, None, text.into())
}

pub(super) fn back_button(ui: &mut Ui, text: &str) -> Response {
    Look::plain(ui).button(ui, Some(Icon::Previous), text.to_owned())
}

/// A button that fills `rect` and shows only an icon. `name` is its tooltip and its accessible name.
pub fn icon_button(ui: &Ui, rect: Rect, icon: Icon, name: &str, primary: bool) -> Response {
    let look = if primary {
        Look::primary(ui)
    } else {
        Look::plain(ui)
    };
    // Play turns into pause without losing the keyboard, so the primary button's id leaves out its name.
    let response = ui.interact(
        rect,
        ui.auto_id_with((!primary).then_some((name, icon))),
        Sense::click(),
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    look.paint(ui, &response);
    icon.paint(ui.painter(), rect.center(), rect.height() / 2.0, look.text);
    response.on_hover_text(name)
}

/// A row of choices of which one is on. The response is `changed` when another is picked.
pub fn segmented<T: PartialEq + Clone>(
    ui: &mut Ui,
    value: &mut T,
    choices: &[(T, impl AsRef<str>)],
) -> Response {
    let mut changed = false;
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        for (choice, label) in choices {
            let on = choice == value;
            let label = label.as_ref();
            // One font for both, so that picking moves nothing.
            let look = Look {
                font: theme::regular(TEXT_BODY),
                ..if on {
                    Look::primary(ui)
                } else {
                    Look::plain(ui)
                }
            };
            let response = look.button(ui, None, label.to_owned());
            response.widget_info(|| {
                WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), on, label)
            });
            if response.clicked() && !on {
                *value = choice.clone();
                changed = true;
            }
        }
    };
    let mut response = ui.horizontal_wrapped(row).response;
    if changed {
        response.mark_changed();
    }
    response
}

/// The ground of a card that is one of several to choose from.
pub fn paint_choice_card(ui: &Ui, response: &Response, chosen: bool) {
    let palette = theme::palette(ui);
    let fill = palette
        .card
        .lerp_to_gamma(palette.accent, if chosen { 0.12 } else { 0.0 });
    let border = if chosen || response.hovered() {
        (2.0, palette.accent)
    } else {
        (1.0, palette.border)
    };
    ui.painter()
        .rect(response.rect, CARD_RADIUS, fill, border, StrokeKind::Inside);
    focus_ring(ui, response, CARD_RADIUS);
}
