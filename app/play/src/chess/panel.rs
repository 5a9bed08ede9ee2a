//! Beside the board: the choice between moving and splitting, the news, and the families with their risk.

use egui::{
    Align2, Frame, Label, Margin, Rect, RichText, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo,
    pos2, vec2,
};
use games::chess::{Family, Position, Side, Square, View, piece_name};

use super::colours::Colours;
use super::hand::MoveDraft;
use super::{look, pieces, words};
use crate::theme::{self, GAP_SMALL, RADIUS, TEXT_SMALL};
use crate::widgets::{self, Tone};

const ROW: f32 = 34.0;
/// Kept free for the news, so that the families do not jump about as the pointer moves.
const NEWS: f32 = 72.0;
/// The draw is announced when it is this many moves away, counting both sides'.
const DRAW_NOTICE: u8 = 40;

pub(super) fn mode(ui: &mut Ui, hand: &mut MoveDraft, is_live: bool) {
    let mut splitting = hand.is_splitting && is_live;
    let row = ui.add_enabled_ui(is_live, |ui| {
        widgets::segmented(ui, &mut splitting, &[(false, "Move"), (true, "Split")])
    });
    if row.inner.changed() {
        hand.wants_split = splitting;
        hand.is_splitting = splitting;
        hand.promoting = None;
    }
}

pub(super) fn news(ui: &mut Ui, view: &View, hand: &MoveDraft) {
    let position = &view.position;
    let is_on = position.finish().is_none();
    let left = Position::QUIET_LIMIT.saturating_sub(position.quiet_moves());
    let draw = (is_on && left <= DRAW_NOTICE).then(|| {
        (
            Tone::Info,
            format!(
                "Moves until a draw, unless a pawn moves or a piece is taken: {}.",
                left.div_ceil(2)
            ),
        )
    });
    let threat = words::threat(position).filter(|_| is_on);
    let latest = super::prompts::forecast(hand, position)
        .or_else(|| view.last.as_ref().and_then(words::aftermath))
        .or(draw);
    ui.vertical(|ui| {
        ui.set_min_height(NEWS);
        if threat.is_none() && latest.is_none() && is_on && position.rules().max_splits() > 0 {
            small_note(
                ui,
                "A split leaves the piece where it is and adds a clone. Shift or a right-click also splits.",
            );
        }
        for (tone, text) in [threat, latest].into_iter().flatten() {
            let colour = tone.colour(ui);
            let frame = Frame::new().fill(colour.gamma_multiply(0.12)).stroke((1.0, colour.gamma_multiply(0.5)));
            frame.corner_radius(RADIUS).inner_margin(Margin::symmetric(10, 7)).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.add(Label::new(RichText::new(text).size(TEXT_SMALL)).wrap());
            });
        }
    });
}

/// Returns a member of the family under the pointer.
pub(super) fn families(
    ui: &mut Ui,
    position: &Position,
    colours: &Colours,
    near: Side,
    pointed: Option<Square>,
) -> Option<Square> {
    let list = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut hovered = None;
        for side in [near, !near] {
            let heading = ui.label(
                RichText::new(format!("{}'s families", words::side(side)))
                    .font(theme::bold(TEXT_SMALL)),
            );
            let families = position.split_families(side);
            if families.is_empty() {
                small_note(ui, "No clones.");
            } else {
                let at = pos2(ui.max_rect().right() - 10.0, heading.rect.center().y);
                let weak = theme::palette(ui).weak;
                ui.painter().text(
                    at,
                    Align2::RIGHT_CENTER,
                    "all fall",
                    theme::regular(TEXT_SMALL),
                    weak,
                );
            }
            for family in families {
                let is_lit = pointed.is_some_and(|square| family.members.has(square));
                if row(ui, position, colours, family, is_lit) {
                    hovered = family.members.next_square();
                }
            }
            ui.add_space(GAP_SMALL);
        }
        hovered
    };
    ScrollArea::vertical()
        .id_salt("families")
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, list)
        .inner
}

fn small_note(ui: &mut Ui, text: &str) {
    ui.add(
        Label::new(
            RichText::new(text)
                .size(TEXT_SMALL)
                .color(theme::palette(ui).weak),
        )
        .wrap(),
    );
}

/// A family's best piece, its squares, a dot for each split that it may make, and its risk. True if hovered.
fn row(ui: &mut Ui, position: &Position, colours: &Colours, family: Family, is_lit: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
    let Some(piece) = family
        .members
        .iter()
        .filter_map(|square| position.at(square))
        .max_by_key(|piece| piece.1)
    else {
        return false;
    };
    let palette = theme::palette(ui);
    let painter = ui.painter();
    let cap = position.rules().max_splits();
    let squares = family
        .members
        .iter()
        .map(|square| square.to_string())
        .collect::<Vec<_>>()
        .join(" ");
    let risk = if family.is_at_risk() {
        format!("1 in {}", family.one_in())
    } else {
        "alone".to_owned()
    };
    let name = piece_name(piece.1);
    let told = if family.is_at_risk() {
        format!("a capture takes them all {risk}")
    } else {
        "no clones left".to_owned()
    };
    let told = format!(
        "Family of the {name} on {squares}: {} of {cap} splits used, {told}",
        family.splits
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &told));
    if is_lit || response.hovered() {
        painter.rect_filled(rect, RADIUS, palette.control);
    }
    let icon = Rect::from_center_size(
        pos2(rect.left() + ROW / 2.0, rect.center().y),
        Vec2::splat(ROW - 8.0),
    );
    let disc = if family.is_at_risk() {
        colours.of(family)
    } else {
        look::shades(ui)[0]
    };
    painter.circle_filled(icon.center(), ROW / 2.0 - 2.0, disc);
    pieces::paint(painter, icon, piece, 1.0);
    let ink = if family.is_at_risk() {
        palette.text
    } else {
        palette.weak
    };
    let risk = painter.text(
        rect.right_center() - vec2(10.0, 0.0),
        Align2::RIGHT_CENTER,
        risk,
        theme::bold(TEXT_SMALL),
        ink,
    );
    let left = rect.left() + ROW + GAP_SMALL;
    let squares = widgets::fitted(
        painter,
        &squares,
        theme::regular(TEXT_SMALL),
        palette.text,
        risk.left() - left - 4.0,
    );
    painter.galley(pos2(left, rect.top() + 2.0), squares, palette.text);
    for split in 0..cap {
        let fill = if split < family.splits {
            palette.weak
        } else {
            egui::Color32::TRANSPARENT
        };
        painter.circle(
            pos2(left + 4.0 + 10.0 * f32::from(split), rect.bottom() - 8.0),
            2.7,
            fill,
            (1.0, palette.weak),
        );
    }
    response.on_hover_text(told).hovered()
}
