//! The marks of the aid of futures, each beside a sentence that explains it.

use egui::{Label, Painter, Pos2, Ui, Vec2, vec2};
use games::tetris::{Deal, Handling, Pick, Piece, Placement, Rules, Version};
use study::protocol::Words;

use super::Grid;
use super::cells::{block, candidate_colour};
use super::futures::GHOST_STRENGTH;
use crate::Aids;
use crate::theme::{FIELD, RADIUS};

const CELL: f32 = 18.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Pieces,
    Pair,
    Slide,
    Last,
}

impl Mark {
    /// Of its picture.
    pub const SIZE: Vec2 = vec2(132.0, 62.0);
    /// Those that a player meets.
    pub fn all(rules: &Rules, aids: Aids) -> Vec<Self> {
        let ever_slides = rules.slides() && (rules.version != Version::MaximalAge || rules.once);
        let marks = [
            (Self::Pieces, true),
            (Self::Pair, rules.version == Version::Entangled),
            (Self::Slide, rules.ghost && ever_slides),
            (Self::Last, true),
        ];
        marks
            .into_iter()
            .filter(|&(_, is_met)| is_met && aids.shows_futures(rules))
            .map(|(mark, _)| mark)
            .collect()
    }

    /// The id of its sentence.
    pub fn word(self) -> &'static str {
        match self {
            Self::Pieces => "mark_pieces",
            Self::Pair => "mark_pair",
            Self::Slide => "mark_slide",
            Self::Last => "mark_last",
        }
    }

    pub fn show(self, ui: &mut Ui, words: &Words) {
        ui.horizontal(|ui| {
            let (_, picture) = ui.allocate_space(Self::SIZE);
            ui.painter().rect_filled(picture, RADIUS, FIELD.well);
            self.paint(ui.painter(), picture.center());
            ui.add(Label::new(words.get(self.word())).wrap());
        });
    }

    pub fn paint(self, painter: &Painter, centre: Pos2) {
        // In these rules, whatever lies in the right half is a right copy.
        let rules = Rules::preset(Version::Entangled, Handling::Standard);
        let placed = |first, second, x| Placement {
            deal: Deal::new(first, second),
            x,
            y: 1,
            turns: 0,
        };
        // The grid on which the point (x, y), in cells, is in the middle.
        let around = |x, y| Grid {
            origin: (centre - vec2(x, y) * CELL).round(),
            cell: CELL,
        };
        match self {
            Self::Pieces => {
                around(1.5, 1.0).both_futures(painter, &placed(Piece::S, Piece::Z, 1), &rules)
            }
            Self::Pair => {
                around(4.25, 1.0).both_futures(painter, &placed(Piece::L, Piece::T, 2), &rules);
                around(5.75, 1.0).both_futures(painter, &placed(Piece::L, Piece::T, 7), &rules);
            }
            Self::Slide => {
                let grid = around(1.5, 1.5);
                let ghost = placed(Piece::S, Piece::Z, 1);
                for x in [-2, -1, 2, 3, 4] {
                    block(painter, grid.rect((x, 2)), FIELD.pieces[7]);
                }
                grid.ghost(painter, &ghost, FIELD.superposition);
                let lowered = grid.lowered(1.0);
                lowered.one_future(painter, &ghost, &rules, Pick::First, GHOST_STRENGTH);
                grid.one_future(painter, &ghost, &rules, Pick::Second, GHOST_STRENGTH);
            }
            Self::Last => {
                let grid = around(1.5, 1.0);
                let piece = placed(Piece::S, Piece::S, 1);
                for cell in piece.cells() {
                    block(painter, grid.rect(cell), candidate_colour(&rules, Piece::S));
                }
                grid.outline(painter, &piece, FIELD.flash);
            }
        }
    }
}
