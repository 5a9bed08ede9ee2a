//! The whole game: accuracy, luck, and the decisions that cost most.

use bots::tetris::review::{EVALUATOR, RoundReview, Summary, in_holes};
use egui::{Align2, Color32, CursorIcon, Response, RichText, Role, Sense, Ui, WidgetInfo, vec2};
use games::Tick;
use games::tetris::Rules;
use study::counted;

use super::by_bot::{ByBot, holes, lost_the_game, verdict};
use super::{ReviewRequest, small};
use crate::playback::time_text;
use crate::tetris::replay::series::signed;
use crate::theme::{self, GAP_SMALL, TEXT_BODY, TEXT_HEADING, TEXT_SMALL};
use crate::widgets::{self, focus_ring};

const ROW_HEIGHT: f32 = 25.0;

pub(super) fn show(
    ui: &mut Ui,
    review: &ByBot,
    rules: &Rules,
    tick: Tick,
) -> Option<ReviewRequest> {
    let Some(accuracy) = review.summary.accuracy else {
        widgets::note(
            ui,
            "No piece was placed with a choice, so there is nothing to review.",
        );
        return None;
    };
    figure(
        ui,
        "Accuracy",
        &format!("{accuracy:.0}%"),
        theme::palette(ui).text,
    );
    let best = 100.0 * review.summary.best_share.unwrap_or(0.0);
    small(
        ui,
        format!(
            "Placing at random gets about 50%. The bot agrees with {best:.0}% of the placements."
        ),
    );
    ui.add_space(GAP_SMALL);
    luck(ui, &review.summary, rules.version.has_superpositions());
    ui.add_space(GAP_SMALL);

    ui.label(RichText::new("Costliest decisions").font(theme::bold(TEXT_BODY)));
    if review.costliest.is_empty() {
        small(
            ui,
            "None: every placement was close to the bot’s, or the same.",
        );
    }
    let now = review.round_at(tick).map(|round| round.round);
    let mut chosen = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (round, tick) in review.costliest.iter().zip(review.costly_ticks()) {
            chosen = chosen.or(costly_row(ui, round, now == Some(round.round))
                .clicked()
                .then_some(tick));
        }
    });
    ui.add_space(GAP_SMALL);
    small(
        ui,
        format!(
            "This is one bot’s opinion ({EVALUATOR}). It plays to survive, and marks down stacking for four rows. \
                 “1 hole” is as bad as burying one empty cell."
        ),
    );
    chosen.map(ReviewRequest::See)
}

fn luck(ui: &mut Ui, summary: &Summary, is_quantum: bool) {
    let palette = theme::palette(ui);
    if summary.collapses == 0 {
        figure(ui, "Luck", "None", palette.weak);
        let why = if is_quantum {
            "Nothing collapsed in this game"
        } else {
            "Nothing collapses in classical Tetris"
        };
        return small(ui, format!("{why}, and the deal does not count as luck."));
    }
    let value = summary.luck.value;
    let collapses = counted(summary.collapses as usize, "collapse");
    let (colour, way) = if value < 0.0 {
        (palette.danger, "worse")
    } else {
        (palette.good, "better")
    };
    figure(ui, "Luck", &signed(in_holes(value)), colour);
    let rows = match summary.luck.rows {
        rows if rows.abs() < 0.05 => String::new(),
        rows => format!(
            ", and cleared {:.1} rows {}",
            rows.abs(),
            if rows < 0.0 { "fewer" } else { "more" }
        ),
    };
    small(
        ui,
        format!(
            "{collapses} left the stack {} {way} than expected{rows}.",
            holes(value)
        ),
    );
}

fn figure(ui: &mut Ui, name: &str, value: &str, colour: Color32) {
    let (room, response) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name}: {value}")));
    ui.painter().text(
        room.left_center(),
        Align2::LEFT_CENTER,
        name,
        theme::bold(TEXT_BODY),
        theme::palette(ui).text,
    );
    ui.painter().text(
        room.right_center(),
        Align2::RIGHT_CENTER,
        value,
        theme::bold(TEXT_HEADING + 3.0),
        colour,
    );
}

fn costly_row(ui: &mut Ui, round: &RoundReview, is_on_screen: bool) -> Response {
    let palette = theme::palette(ui);
    let (room, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let name = format!("Round {}", round.round);
    let cost = if lost_the_game(round) {
        "the game".to_owned()
    } else {
        holes(round.decision.regret)
    };
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name} cost {cost}")));
    if is_on_screen || response.hovered() {
        ui.painter().rect_filled(
            room.expand2(vec2(GAP_SMALL, 0.0)),
            GAP_SMALL,
            palette.control,
        );
    }
    let detail = format!("{}  {}", time_text(round.locked), round.deal);
    let font = theme::regular(TEXT_BODY - 1.0);
    let painter = ui.painter();
    let middle = room.left_center() + vec2(room.width() * 0.34, 0.0);
    painter.text(
        room.left_center(),
        Align2::LEFT_CENTER,
        name,
        font.clone(),
        palette.accent,
    );
    painter.text(
        middle,
        Align2::LEFT_CENTER,
        detail,
        theme::regular(TEXT_SMALL),
        palette.weak,
    );
    painter.text(
        room.right_center(),
        Align2::RIGHT_CENTER,
        cost,
        font,
        verdict(round).0.colour(ui),
    );
    focus_ring(ui, &response, GAP_SMALL);
    response.on_hover_cursor(CursorIcon::PointingHand)
}
