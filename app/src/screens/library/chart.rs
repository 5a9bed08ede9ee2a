//! A player's scores under one set of rules, game after game.

use egui::{Align2, CursorIcon, Painter, Pos2, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use egui_plot::{GridMark, Line, Plot, PlotPoint, PlotResponse, Points};
use store::library::Standing;
use study::{GameRecord, Id};

use crate::screens::game_names;
use crate::theme::{self, GAP, GAP_SMALL, Palette, TEXT_BODY, TEXT_SMALL};

const HEIGHT: f32 = 190.0;
const TITLE_HEIGHT: f32 = 24.0;
const AXIS_WIDTH: f32 = 44.0;
/// How near the pointer must come to a game.
const REACH: f32 = 14.0;

/// Returns the game that was clicked.
pub(super) fn show(ui: &mut Ui, standing: &Standing) -> Option<Id> {
    let palette = theme::palette(ui);
    let games = &standing.games;
    let title = format!(
        "Score by game: {}",
        game_names::rules_name(standing.category.rules())
    );
    let (_, heading) = ui.allocate_space(vec2(ui.available_width(), TITLE_HEIGHT));
    let painter = ui.painter();
    painter.text(
        heading.left_top(),
        Align2::LEFT_TOP,
        &title,
        theme::bold(TEXT_BODY),
        palette.text,
    );
    legend(
        painter,
        heading.right_top() + vec2(0.0, TEXT_BODY * 0.7),
        palette,
    );
    let PlotResponse {
        response,
        transform,
        ..
    } = plot(ui, standing);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &title));

    let pointer = response.hover_pos()?;
    let on_screen = |(index, game)| {
        (
            transform.position_from_point(&PlotPoint::from(point(index, game))),
            game,
        )
    };
    let (place, game) = games
        .iter()
        .enumerate()
        .map(on_screen)
        .filter(|(place, _)| place.distance(pointer) < REACH)
        .min_by(|(a, _), (b, _)| a.distance(pointer).total_cmp(&b.distance(pointer)))?;
    ui.painter().circle_stroke(place, 8.0, (2.0, palette.text));
    let text = format!(
        "{} points, {}. Click to watch.",
        game.progress.outcome.score,
        game.started_at.local()
    );
    response
        .on_hover_cursor(CursorIcon::PointingHand)
        .on_hover_text_at_pointer(text)
        .clicked()
        .then_some(game.id)
}

/// A game's number, from 1, and its score.
fn point(index: usize, game: &GameRecord) -> [f64; 2] {
    [(index + 1) as f64, game.progress.outcome.score.into()]
}

fn plot(ui: &mut Ui, standing: &Standing) -> PlotResponse<()> {
    let palette = theme::palette(ui);
    let games = || standing.games.iter().enumerate();
    let scores: Vec<_> = games().map(|(index, game)| point(index, game)).collect();
    let means: Vec<_> = games()
        .map(|(index, _)| [(index + 1) as f64, standing.recent_mean(index)])
        .collect();
    let best: Vec<_> = games()
        .filter(|(_, game)| game.id == standing.best.id)
        .map(|(index, game)| point(index, game))
        .collect();
    let count = scores.len() as f64;
    let top = f64::from(standing.best.progress.outcome.score).max(100.0);
    let radius = if scores.len() > 150 { 2.0 } else { 3.5 };
    // A picture that can be clicked: the wheel must go on scrolling the page.
    let fixed = Plot::new("scores")
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .sense(Sense::CLICK)
        .show_x(false)
        .show_y(false)
        .show_crosshair(false);
    fixed
        .height(HEIGHT)
        .show_background(false)
        .show_grid([false, true])
        .grid_color(palette.border)
        .grid_fade(0.0)
        .y_axis_min_width(AXIS_WIDTH)
        .x_grid_spacer(move |_| round_marks(1.0, count, 10.0))
        .y_grid_spacer(move |_| round_marks(0.0, top, 4.0))
        .show(ui, move |plot| {
            plot.set_plot_bounds_x(0.5..=count + 0.5);
            plot.set_plot_bounds_y(-0.06 * top..=1.08 * top);
            plot.points(
                Points::new("Score", scores)
                    .radius(radius)
                    .color(palette.weak),
            );
            plot.line(Line::new("Mean", means).width(2.0).color(palette.accent));
            plot.points(Points::new("Best", best).radius(5.5).color(palette.good));
        })
}

/// About `most` whole and round numbers from `low` to `high`. The plot's own go by tens, and fade as they crowd.
fn round_marks(low: f64, high: f64, most: f64) -> Vec<GridMark> {
    let unit = 10_f64.powf((high / most).log10().floor()).max(1.0);
    let step = [1.0, 2.0, 5.0]
        .map(|it| it * unit)
        .into_iter()
        .find(|step| step * most >= high)
        .unwrap_or(10.0 * unit);
    (0..)
        .map(|mark| f64::from(mark) * step)
        .skip_while(|&value| value < low)
        .take_while(|&value| value <= high)
        // The size of a mark's step says only how strongly it is drawn.
        .map(|value| GridMark {
            value,
            step_size: high,
        })
        .collect()
}

fn legend(painter: &Painter, right: Pos2, palette: &Palette) {
    let label = |at, text: &str| {
        painter.text(
            at,
            Align2::RIGHT_CENTER,
            text,
            theme::regular(TEXT_SMALL),
            palette.weak,
        )
    };
    let mean = label(right, &format!("Mean of last {}", Standing::RECENT)).left() - GAP_SMALL;
    painter.hline(mean - GAP..=mean, right.y, (2.0, palette.accent));
    let best = label(pos2(mean - 2.0 * GAP, right.y), "Best").left();
    painter.circle_filled(pos2(best - GAP, right.y), 5.5, palette.good);
}
