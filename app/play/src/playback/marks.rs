//! The moments of a recording that one can step to, and how they look on the timeline.

use egui::{Pos2, Rect, Shape, Stroke, Ui, vec2};
use games::Tick;
use study::protocol::Words;

use crate::theme;

/// Each list is in order of time.
#[derive(Default)]
pub struct Marks {
    /// For each round, the last tick on which its piece was in play.
    pub decisions: Vec<Tick>,
    pub collapses: Vec<Tick>,
    pub clears: Vec<Tick>,
    pub interruptions: Vec<Tick>,
}

/// The kinds of mark differ in shape and place as well as in colour.
#[derive(Clone, Copy)]
pub enum Mark {
    Collapse,
    Clear,
    Interruption,
    Costly,
    Note,
}

impl Mark {
    pub(super) fn name(self, words: &Words) -> &str {
        match self {
            Self::Collapse => words.get("collapse"),
            Self::Clear => words.get("clear"),
            Self::Interruption => words.get("interruption"),
            Self::Costly => "Costly decision",
            Self::Note => "Note",
        }
    }

    /// How far below the rail it lies.
    pub(super) fn offset(self) -> f32 {
        match self {
            Self::Collapse | Self::Note => -8.0,
            Self::Interruption => 0.0,
            Self::Clear => 8.0,
            Self::Costly => 9.0,
        }
    }

    pub(super) fn paint(self, ui: &Ui, at: Pos2) {
        let palette = theme::palette(ui);
        let painter = ui.painter();
        let polygon = |corners: &[(f32, f32)], fill| {
            painter.add(Shape::convex_polygon(
                corners.iter().map(|&(x, y)| at + vec2(x, y)).collect(),
                fill,
                Stroke::NONE,
            ))
        };
        match self {
            Self::Collapse => polygon(
                &[(0.0, -4.0), (3.0, 0.0), (0.0, 4.0), (-3.0, 0.0)],
                palette.accent,
            ),
            Self::Clear => painter.rect_filled(
                Rect::from_center_size(at, vec2(6.0, 6.0)),
                1.0,
                palette.good,
            ),
            Self::Interruption => painter.rect_filled(
                Rect::from_center_size(at, vec2(3.0, 12.0)),
                1.0,
                palette.warning,
            ),
            Self::Costly => polygon(&[(0.0, -5.0), (5.5, 4.0), (-5.5, 4.0)], palette.danger),
            Self::Note => {
                painter.vline(at.x, at.y - 5.0..=at.y + 8.0, (1.5, palette.text));
                polygon(&[(0.0, -5.5), (9.0, -1.5), (0.0, 2.5)], palette.text)
            }
        };
    }
}
