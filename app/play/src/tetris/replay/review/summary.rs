//! The whole game: accuracy, luck, the turning point, and the decisions that cost most.

use bots::tetris::review::{EVALUATOR, RoundReview, Summary, in_holes};
use egui::{Align2, Color32, CursorIcon, Response, RichText, Role, Sense, Ui, WidgetInfo, vec2};
use games::Tick;
use study::counted;

use super::by_bot::ByBot;
use super::words::{self, holes, verdict};
use super::{Practice, ReviewAction, ReviewRequest, small};
use crate::tetris::replay::marks::decision_tick;
use crate::tetris::replay::series::signed;
use crate::theme::{self, GAP_SMALL, TEXT_BODY, TEXT_HEADING, TEXT_SMALL};
use crate::widgets::{self, focus_ring};

const ROW_HEIGHT: f32 = 25.0;

pub(super) fn show(ui: &mut Ui, review: &ByBot, tick: Tick) -> Option<ReviewRequest> {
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
    small(ui, format!("{best:.0}% of the moves were best."));
    ui.add_space(GAP_SMALL);
    let is_quantum = review.rules.version.has_superpositions();
    luck(ui, &review.summary, is_quantum);
    ui.add_space(GAP_SMALL);
    let turning_point = review.turning_point.as_ref();
    let turning_point = turning_point.and_then(|round| show_turning_point(ui, review, round));
    let mistake = show_mistakes(ui, review, tick);
    ui.add_space(GAP_SMALL);
    small(
        ui,
        format!(
            "{} A move is a mistake only if another is better both for surviving and for scoring. \
             This is one bot’s opinion ({EVALUATOR}).",
            words::meaning_of_chance(&review.rules)
        ),
    );
    turning_point.or(mistake)
}

fn see(round: &RoundReview) -> ReviewRequest {
    ReviewRequest::See(decision_tick(round.spawned, round.locked))
}

fn show_turning_point(ui: &mut Ui, review: &ByBot, round: &RoundReview) -> Option<ReviewRequest> {
    let number = round.round;
    let name = format!("Turning point: round {number}");
    let (_, link) = egui::Sides::new().show(
        ui,
        |ui| ui.label(RichText::new("Turning point").font(theme::bold(TEXT_BODY))),
        |ui| widgets::link_button(ui, format!("Round {number}"), name),
    );
    let after = review.chance.after(number as usize);
    small(ui, words::turning_point(&review.rules, round, after));
    ui.add_space(GAP_SMALL);
    link.clicked().then(|| see(round))
}

fn show_mistakes(ui: &mut Ui, review: &ByBot, tick: Tick) -> Option<ReviewRequest> {
    ui.label(RichText::new("Costliest decisions").font(theme::bold(TEXT_BODY)));
    if review.costliest.is_empty() {
        small(ui, "None: no move gave away much of the chance.");
        return None;
    }
    let mut request = None;
    ui.add_space(GAP_SMALL / 2.0);
    if widgets::primary_button(ui, "Learn from your mistakes").clicked() {
        let practice = Box::new(Practice::of_mistakes(review));
        request = Some(ReviewRequest::Leave(ReviewAction::Practise(practice)));
    }
    let now = review.round_at(tick).map(|round| round.round);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for round in &review.costliest {
            if costly_row(ui, round, now == Some(round.round)).clicked() {
                request = Some(see(round));
            }
        }
    });
    request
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
    let cost = words::fall(&round.decision);
    let label = format!("{name} took the chance from {cost}");
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
    if is_on_screen || response.hovered() {
        ui.painter().rect_filled(
            room.expand2(vec2(GAP_SMALL, 0.0)),
            GAP_SMALL,
            palette.control,
        );
    }
    let detail = round.deal.to_string();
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
        verdict(&round.decision).0.colour(ui),
    );
    focus_ring(ui, &response, GAP_SMALL);
    response.on_hover_cursor(CursorIcon::PointingHand)
}
