//! The odds: now as a rope, and over the whole game as a chart.

use egui::{Align2, Id, Rect, Shape, StrokeKind, Ui, pos2, vec2};
use games::tug_of_war::{Card, Qubit, View};
use games::turns::Seat;
use study::protocol::Words;

use super::marks::card_sign;
use super::outlook::Outlook;
use super::{colour, words};
use crate::theme::{self, GAP, RADIUS, TEXT_BODY, TEXT_HEADING, TEXT_SMALL};
use crate::widgets::{describe, fitted};

/// Each team has as much of the rope as it has of the odds.
pub(super) fn rope(ui: &Ui, room: Rect, words: &Words, view: &View) {
    let painter = ui.painter();
    let palette = theme::palette(ui);
    let now = Outlook::of(view.qubit, None);
    let share = ui
        .ctx()
        .animate_value_with_time(Id::unique("rope"), now.odds(Seat::First, 0), 0.3);
    let rope = room
        .with_min_y(room.bottom() - 10.0)
        .translate(vec2(0.0, -4.0));
    let knot = pos2(
        rope.left() + 8.0 + (rope.width() - 16.0) * share,
        rope.center().y,
    );
    let (left, right) = rope.split_left_right_at_x(knot.x);
    let odds =
        Seat::BOTH.map(|team| format!("{}  {}", words::team(words, team), now.percent(team, 0)));
    for (team, part, anchor) in [
        (Seat::First, left, Align2::LEFT_TOP),
        (Seat::Second, right, Align2::RIGHT_TOP),
    ] {
        painter.rect_filled(part, 5.0, colour(ui, team));
        painter.text(
            anchor.pos_in_rect(&room),
            anchor,
            &odds[team.index()],
            theme::bold(TEXT_HEADING),
            colour(ui, team),
        );
    }
    painter.circle(knot, 8.0, palette.text, (2.5, palette.background));
    let round = match view.winner {
        Some(team) => words.fill("tug_of_war_result", &[("result", team.index())]),
        None => words.fill(
            "tug_of_war_round",
            &[("round", view.round()), ("rounds", view.rules.rounds)],
        ),
    };
    painter.text(
        room.center_top() + vec2(0.0, 3.0),
        Align2::CENTER_TOP,
        &round,
        theme::bold(TEXT_BODY),
        palette.text,
    );
    describe(
        ui,
        room,
        "rope",
        &format!("{round}. {}, {}.", odds[0], odds[1]),
    );
}

/// Team 1 is up, as on the circle. The dashed lines go on as if nobody played again.
pub(super) fn show(ui: &Ui, room: Rect, words: &Words, view: &View, previewed: Option<Card>) {
    let painter = ui.painter();
    let palette = theme::palette(ui);
    painter.rect(
        room,
        RADIUS,
        palette.card,
        (1.0, palette.border),
        StrokeKind::Inside,
    );
    let inside = room.shrink(GAP);
    let plot = Rect::from_min_max(inside.min + vec2(4.0, 25.0), inside.max - vec2(4.0, 46.0));
    painter.text(
        inside.min,
        Align2::LEFT_TOP,
        words.get("tug_of_war_chart"),
        theme::bold(TEXT_SMALL),
        palette.weak,
    );
    let course = Outlook::of(view.qubit, None);
    let preview = previewed.map(|card| Outlook::of(view.qubit, Some(card)));
    halves(ui, words, plot);
    lines(ui, plot, view, &course, preview.as_ref());

    let (outlook, ink) = preview
        .as_ref()
        .map_or((&course, palette.text), |it| (it, palette.good));
    let text = forecast(words, view, outlook, previewed);
    let line = fitted(
        painter,
        &text,
        theme::regular(TEXT_BODY - 1.0),
        ink,
        inside.width(),
    );
    painter.galley(
        inside.left_bottom() - vec2(0.0, line.size().y - 3.0),
        line,
        ink,
    );
    describe(ui, room, "odds", &text);
}

/// Tints and names the half in which each team leads.
fn halves(ui: &Ui, words: &Words, plot: Rect) {
    let painter = ui.painter();
    let palette = theme::palette(ui);
    let (upper, lower) = plot.split_top_bottom_at_fraction(0.5);
    for (team, half, anchor) in [
        (Seat::Second, upper, Align2::RIGHT_TOP),
        (Seat::First, lower, Align2::RIGHT_BOTTOM),
    ] {
        painter.rect_filled(half, 0.0, palette.card.lerp_to_gamma(colour(ui, team), 0.1));
        let at = anchor.pos_in_rect(&half.expand2(vec2(0.0, 25.0)));
        let name = words.fill("tug_of_war_leads", &[("team", words::team(words, team))]);
        painter.text(
            at,
            anchor,
            name,
            theme::regular(TEXT_SMALL),
            colour(ui, team),
        );
    }
}

/// The odds so far with the cards that were played, and the odds to come.
fn lines(ui: &Ui, plot: Rect, view: &View, course: &Outlook, preview: Option<&Outlook>) {
    let painter = ui.painter();
    let palette = theme::palette(ui);
    let left = view.rounds_left();
    let done = view.rules.rounds - left;
    let at = |round: u16, odds: f32| {
        plot.lerp_inside(vec2(
            f32::from(round) / f32::from(view.rules.rounds),
            1.0 - odds,
        ))
    };
    let point =
        |round: u16, qubit: Qubit| at(round, Outlook::of(qubit, None).odds(Seat::Second, 0));
    for (outlook, colour) in [(course, palette.weak)]
        .into_iter()
        .chain(preview.map(|it| (it, palette.good)))
    {
        let ahead: Vec<_> = (0..=left)
            .map(|round| at(done + round, outlook.odds(Seat::Second, round)))
            .collect();
        painter.extend(Shape::dashed_line(&ahead, (1.8, colour), 5.0, 4.0));
        painter.circle_filled(ahead[ahead.len() - 1], 3.5, colour);
    }
    let now = point(done, view.qubit);
    let past = view
        .turns
        .iter()
        .flat_map(|turn| [turn.before, turn.after].map(|qubit| point(turn.round - 1, qubit)));
    let mut past: Vec<_> = past.chain([now]).collect();
    past.dedup();
    // Joined lines grow spikes at the sharp corners that cards make.
    painter.extend(
        past.windows(2)
            .map(|pair| Shape::line_segment([pair[0], pair[1]], (2.0, palette.text))),
    );
    painter.circle_filled(now, 4.0, palette.text);
    for (turn, card) in view
        .turns
        .iter()
        .filter_map(|turn| Some((turn, turn.played.card()?)))
    {
        let centre = point(turn.round - 1, turn.after);
        painter.circle(centre, 7.5, colour(ui, turn.team), (1.0, palette.card));
        card_sign(painter, centre, 10.0, card, palette.card);
    }
}

fn forecast(words: &Words, view: &View, outlook: &Outlook, previewed: Option<Card>) -> String {
    let left = view.rounds_left();
    let leader = if outlook.odds(Seat::First, left) >= 0.5 {
        Seat::First
    } else {
        Seat::Second
    };
    let word = match (view.winner, previewed) {
        (Some(_), _) => "tug_of_war_forecast_over",
        (_, Some(_)) => "tug_of_war_forecast_card",
        _ => "tug_of_war_forecast",
    };
    let odds = outlook.percent(leader, left);
    let values = [
        ("team", words::team(words, leader)),
        ("odds", odds.as_str()),
        (
            "card",
            previewed.map_or("", |card| words::card(words, card)),
        ),
    ];
    words.fill(word, &values)
}
