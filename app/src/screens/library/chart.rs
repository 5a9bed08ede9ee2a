//! A player's scores under one set of rules, game after game.

use data::Id;
use data::library::Standing;
use egui::{
    Align2, CursorIcon, Painter, Pos2, Rect, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2,
};

use crate::screens::game_names;
use crate::theme::{self, GAP, GAP_SMALL, Palette, TEXT_BODY, TEXT_SMALL};

const HEIGHT: f32 = 220.0;
const AXIS_WIDTH: f32 = 52.0;
const TEXT_HEIGHT: f32 = 24.0;
/// How near the pointer must come to a game.
const REACH: f32 = 14.0;

struct Plot {
    rect: Rect,
    games: usize,
    /// Between grid lines.
    step: f64,
    lines: u32,
}

impl Plot {
    fn new(rect: Rect, standing: &Standing) -> Self {
        let best = f64::from(standing.best.progress.outcome.score).max(100.0);
        let unit = 10_f64.powf((best / 4.0).log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|it| it * unit)
            .into_iter()
            .find(|step| step * 4.0 >= best)
            .unwrap_or(10.0 * unit);
        Self {
            rect,
            games: standing.games.len(),
            step,
            lines: (best / step).ceil() as u32,
        }
    }

    fn at(&self, index: usize, score: f64) -> Pos2 {
        let (x, y) = (
            (index as f32 + 0.5) / self.games as f32,
            score / (self.step * f64::from(self.lines)),
        );
        self.rect.lerp_inside(vec2(x, 1.0 - y as f32))
    }

    fn axes(&self, painter: &Painter, palette: &Palette) {
        let font = theme::regular(TEXT_SMALL);
        for score in (0..=self.lines).map(|line| f64::from(line) * self.step) {
            let y = self.at(0, score).y;
            painter.hline(self.rect.x_range(), y, (1.0, palette.border));
            painter.text(
                pos2(self.rect.left() - GAP_SMALL, y),
                Align2::RIGHT_CENTER,
                score,
                font.clone(),
                palette.weak,
            );
        }
        let every = self.games.div_ceil(10);
        for number in (every..=self.games).step_by(every) {
            let place = self.at(number - 1, 0.0) + vec2(0.0, GAP_SMALL);
            painter.text(
                place,
                Align2::CENTER_TOP,
                number,
                font.clone(),
                palette.weak,
            );
        }
    }
}

/// Returns the game that was clicked.
pub(super) fn show(ui: &mut Ui, standing: &Standing) -> Option<Id> {
    let (palette, games) = (theme::palette(ui), &standing.games);
    let title = format!(
        "Score by game: {}",
        game_names::rules_name(standing.category.rules())
    );
    let (all, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &title));
    let inside = Rect::from_min_max(
        all.min + vec2(AXIS_WIDTH, TEXT_HEIGHT + GAP),
        all.max - vec2(0.0, TEXT_HEIGHT),
    );
    let (plot, painter) = (Plot::new(inside, standing), ui.painter());
    painter.text(
        all.left_top(),
        Align2::LEFT_TOP,
        &title,
        theme::bold(TEXT_BODY),
        palette.text,
    );
    legend(
        painter,
        all.right_top() + vec2(0.0, TEXT_BODY * 0.7),
        palette,
    );
    plot.axes(painter, palette);

    let points: Vec<_> = (0..)
        .zip(games)
        .map(|(index, it)| plot.at(index, it.progress.outcome.score.into()))
        .collect();
    let radius = if games.len() > 150 { 2.0 } else { 3.5 };
    points
        .iter()
        .for_each(|&point| _ = painter.circle_filled(point, radius, palette.weak));
    let means = (0..games.len()).map(|index| plot.at(index, standing.recent_mean(index)));
    painter.line(means.collect(), Stroke::new(2.0, palette.accent));
    if let Some((&best, _)) = points
        .iter()
        .zip(games)
        .find(|(_, game)| game.id == standing.best.id)
    {
        painter.circle_filled(best, 5.5, palette.good);
    }

    let pointer = response.hover_pos()?;
    let near = points
        .iter()
        .zip(games)
        .filter(|(point, _)| point.distance(pointer) < REACH);
    let (&point, game) =
        near.min_by(|(a, _), (b, _)| a.distance(pointer).total_cmp(&b.distance(pointer)))?;
    painter.circle_stroke(point, 8.0, (2.0, palette.text));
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
