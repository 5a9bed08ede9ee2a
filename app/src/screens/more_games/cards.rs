//! A card for each game.

use egui::{Label, Rect, RichText, Role, Sense, Ui, UiBuilder, Vec2, WidgetInfo, vec2};
use games::turns::Kind;
use games::with_turn_based;

use crate::theme::{self, GAP, TEXT_BODY};
use crate::widgets;
use play::turns::Board;

const HEIGHT: f32 = 108.0;
const IN_A_ROW: usize = 3;

pub(super) fn show(ui: &mut Ui, chosen: &mut Kind) {
    for row in Kind::ALL.chunks(IN_A_ROW) {
        ui.columns(IN_A_ROW, |columns| {
            for (ui, &kind) in columns.iter_mut().zip(row) {
                if with_turn_based!(kind, G => card::<G>(ui, kind == *chosen)) {
                    *chosen = kind;
                }
            }
        });
    }
}

fn card<G: Board>(ui: &mut Ui, is_chosen: bool) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, G::LABEL));
    widgets::paint_choice_card(ui, &response, is_chosen);
    let inside = rect.shrink(GAP);
    let side = (rect.width() * 0.26)
        .clamp(60.0, HEIGHT - 2.0 * GAP)
        .round();
    G::emblem(
        ui,
        Rect::from_center_size(
            inside.left_center() + vec2(side / 2.0, 0.0),
            Vec2::splat(side),
        ),
    );
    let text = UiBuilder::new().max_rect(inside.with_min_x(inside.left() + side + GAP));
    let mut text = ui.new_child(text.layout(egui::Layout::top_down(egui::Align::Min)));
    text.spacing_mut().item_spacing.y = 2.0;
    text.add(Label::new(RichText::new(G::LABEL).font(theme::bold(TEXT_BODY + 1.0))).truncate());
    text.label(RichText::new(G::summary()).small().weak());
    response.clicked()
}
