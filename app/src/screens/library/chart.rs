//! One figure of a player's games in one category, game after game.

use egui::{Align2, CursorIcon, Painter, Pos2, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use egui_plot::{GridMark, Line, Plot, PlotPoint, PlotResponse, Points};
use store::library::CategoryGames;
use study::{GameRecord, Id};

use crate::theme::{self, GAP, GAP_SMALL, Palette, TEXT_BODY, TEXT_SMALL};

const HEIGHT: f32 = 190.0;
const TITLE_HEIGHT: f32 = 24.0;
const AXIS_WIDTH: f32 = 44.0;
/// How near the pointer must come to a game.
const REACH: f32 = 14.0;

/// A game on the chart.
pub(super) struct Dot<'a> {
    pub(super) game: &'a GameRecord,
    /// The game's number, from 1, and its value.
    pub(super) at: [f64; 2],
    /// The value with its unit.
    pub(super) text: String,
}

/// Returns the game that was clicked.
pub(super) fn show(
    ui: &mut Ui,
    title: &str,
    standing: &CategoryGames,
    dots: &[Dot<'_>],
) -> Option<Id> {
    let palette = theme::palette(ui);
    let (_, heading) = ui.allocate_space(vec2(ui.available_width(), TITLE_HEIGHT));
    let painter = ui.painter();
    painter.text(
        heading.left_top(),
        Align2::LEFT_TOP,
        title,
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
    } = plot(ui, standing, dots);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, title));

    let pointer = response.hover_pos()?;
    let (place, dot) = dots
        .iter()
        .map(|dot| (transform.position_from_point(&PlotPoint::from(dot.at)), dot))
        .filter(|(place, _)| place.distance(pointer) < REACH)
        .min_by(|(a, _), (b, _)| a.distance(pointer).total_cmp(&b.distance(pointer)))?;
    ui.painter().circle_stroke(place, 8.0, (2.0, palette.text));
    let text = format!(
        "{}, {}. Click to watch.",
        dot.text,
        dot.game.started_at.local()
    );
    response
        .on_hover_cursor(CursorIcon::PointingHand)
        .on_hover_text_at_pointer(text)
        .clicked()
        .then_some(dot.game.id)
}

fn plot(ui: &mut Ui, standing: &CategoryGames, dots: &[Dot<'_>]) -> PlotResponse<()> {
    let palette = theme::palette(ui);
    let points: Vec<_> = dots.iter().map(|dot| dot.at).collect();
    let mean_at = |index: usize| {
        let values = points[..=index].iter().map(|&[_, value]| value);
        [points[index][0], CategoryGames::mean_of_recent(values)]
    };
    let means: Vec<_> = (0..points.len()).map(mean_at).collect();
    let best = dots.iter().filter(|dot| dot.game.id == standing.best.id);
    let best: Vec<_> = best.map(|dot| dot.at).collect();
    let count = standing.games.len() as f64;
    let values = points.iter().map(|&[_, value]| value);
    let bottom = values.clone().fold(0.0, f64::min);
    let top = values.fold(bottom + 4.0, f64::max).max(0.0);
    let margin = 0.08 * (top - bottom);
    let radius = if points.len() > 150 { 2.0 } else { 3.5 };
    // A picture that can be clicked: the wheel must go on scrolling the page.
    let fixed = Plot::new("progress")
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
        .y_grid_spacer(move |_| round_marks(bottom - margin, top + margin, 5.0))
        .show(ui, move |plot| {
            plot.set_plot_bounds_x(0.5..=count + 0.5);
            plot.set_plot_bounds_y(bottom - margin..=top + margin);
            plot.points(
                Points::new("Game", points)
                    .radius(radius)
                    .color(palette.weak),
            );
            plot.line(Line::new("Mean", means).width(2.0).color(palette.accent));
            plot.points(Points::new("Best", best).radius(5.5).color(palette.good));
        })
}

/// About `most` whole and round numbers from `low` to `high`. The plot's own go by tens, and fade as they crowd.
fn round_marks(low: f64, high: f64, most: f64) -> Vec<GridMark> {
    let span = high - low.min(0.0);
    let unit = 10_f64.powf((span / most).log10().floor()).max(1.0);
    let step = [1.0, 2.0, 5.0]
        .map(|it| it * unit)
        .into_iter()
        .find(|step| step * most >= span)
        .unwrap_or(10.0 * unit);
    ((low / step).ceil() as i32..)
        .map(|mark| f64::from(mark) * step)
        .take_while(|&value| value <= high)
        // The size of a mark's step says only how strongly it is drawn.
        .map(|value| GridMark {
            value,
            step_size: span,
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
    let mean = label(right, &format!("Mean of last {}", CategoryGames::RECENT)).left() - GAP_SMALL;
    painter.hline(mean - GAP..=mean, right.y, (2.0, palette.accent));
    let best = label(pos2(mean - 2.0 * GAP, right.y), "Best game").left();
    painter.circle_filled(pos2(best - GAP, right.y), 5.5, palette.good);
}
