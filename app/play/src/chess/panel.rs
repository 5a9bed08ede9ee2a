//! Beside the board: the choice between moving and splitting, the news, and the families with their risk.

use egui::{
    Align2, Frame, Label, Margin, Rect, RichText, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo,
    pos2, vec2,
};
use games::chess::{Family, Position, Side, Square, View};
use study::protocol::Words;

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

pub(super) fn mode(ui: &mut Ui, words: &Words, hand: &mut MoveDraft, is_live: bool) {
    let mut splitting = hand.is_splitting && is_live;
    let modes = [
        (false, words.get("chess_move")),
        (true, words.get("chess_split")),
    ];
    let row = ui.add_enabled_ui(is_live, |ui| widgets::segmented(ui, &mut splitting, &modes));
    if row.inner.changed() {
        hand.wants_split = splitting;
        hand.is_splitting = splitting;
        hand.promoting = None;
    }
}

pub(super) fn news(ui: &mut Ui, words: &Words, view: &View, hand: &MoveDraft) {
    let position = &view.position;
    let is_on = position.finish().is_none();
    let left = Position::QUIET_LIMIT.saturating_sub(position.quiet_moves());
    let draw = (is_on && left <= DRAW_NOTICE).then(|| {
        let count = [("count", left.div_ceil(2))];
        (Tone::Info, words.fill("chess_until_draw", &count))
    });
    let threat = words::threat(words, position).filter(|_| is_on);
    let latest = super::prompts::forecast(words, hand, position)
        .or_else(|| words::aftermath(words, view.last.as_ref()?))
        .or(draw);
    ui.vertical(|ui| {
        ui.set_min_height(NEWS);
        if threat.is_none() && latest.is_none() && is_on && position.rules().max_splits() > 0 {
            small_note(ui, words.get("chess_split_help"));
        }
        for (tone, text) in [threat, latest].into_iter().flatten() {
            let colour = tone.colour(ui);
            let frame = Frame::new()
                .fill(colour.gamma_multiply(0.12))
                .stroke((1.0, colour.gamma_multiply(0.5)));
            frame
                .corner_radius(RADIUS)
                .inner_margin(Margin::symmetric(10, 7))
                .show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.add(Label::new(RichText::new(text).size(TEXT_SMALL)).wrap());
                });
        }
    });
}

/// Returns a member of the family under the pointer.
pub(super) fn families(
    ui: &mut Ui,
    words: &Words,
    position: &Position,
    colours: &Colours,
    near: Side,
    pointed: Option<Square>,
) -> Option<Square> {
    let list = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut hovered = None;
        for side in [near, !near] {
            let families = position.split_families(side);
            heading(ui, words, side, !families.is_empty());
            if families.is_empty() {
                small_note(ui, words.get("chess_no_clones"));
            }
            for family in families {
                let is_lit = pointed.is_some_and(|square| family.members.has(square));
                if row(ui, words, position, colours, family, is_lit) {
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

/// Whose families follow, and over their risks what those mean.
fn heading(ui: &mut Ui, words: &Words, side: Side, has_risks: bool) {
    let palette = theme::palette(ui);
    let font = theme::bold(TEXT_SMALL);
    let height = ui.fonts_mut(|fonts| fonts.row_height(&font));
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
    let painter = ui.painter();
    let mut width = rect.width();
    if has_risks {
        let at = rect.right_center() - vec2(10.0, 0.0);
        let text = words.get("chess_all_fall");
        let taken = painter.text(
            at,
            Align2::RIGHT_CENTER,
            text,
            theme::regular(TEXT_SMALL),
            palette.weak,
        );
        width = taken.left() - rect.left() - 4.0;
    }
    let text = words.fill("chess_families", &[("side", words::side(words, side))]);
    let line = widgets::fitted(painter, &text, font, palette.text, width);
    painter.galley(
        rect.left_center() - vec2(0.0, line.size().y / 2.0),
        line,
        palette.text,
    );
    widgets::describe(ui, rect, "families", &text);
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
fn row(
    ui: &mut Ui,
    words: &Words,
    position: &Position,
    colours: &Colours,
    family: Family,
    is_lit: bool,
) -> bool {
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
    let (risk, told) = if family.is_at_risk() {
        ("chess_risk", "chess_family_at_risk")
    } else {
        ("chess_alone", "chess_family_alone")
    };
    let values = [
        ("piece", words::piece(words, piece.1)),
        ("squares", squares.clone()),
        ("used", family.splits.to_string()),
        ("most", cap.to_string()),
        ("one_in", family.one_in().to_string()),
    ];
    let risk = words.fill(risk, &values);
    let told = words.fill(told, &values);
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
