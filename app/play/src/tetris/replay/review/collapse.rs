//! A collapse, both ways.

use bots::tetris::review::{Branch, Fork, StackMeasures, in_holes};
use egui::emath::GuiRounding;
use egui::{Align2, Rect, Ui, vec2};
use games::tetris::Rules;
use study::counted;

use super::words::holes;
use super::{heading, small};
use crate::playback::write;
use crate::tetris::draw::paint_branch;
use crate::theme::{self, GAP, GAP_SMALL};
use crate::widgets::{Tone, describe};

const LINE_HEIGHT: f32 = 20.0;
const MIN_ROWS: i32 = 6;

pub(super) fn show(ui: &mut Ui, rules: &Rules, fork: &Fork, round: u32) {
    let gain = fork.happened.value - fork.otherwise.value;
    let (verdict, way) = match in_holes(gain) {
        0.25.. => ((Tone::Good, "Lucky"), "better"),
        ..=-0.25 => ((Tone::Danger, "Unlucky"), "worse"),
        gain => (
            (Tone::Info, "Even"),
            if gain < 0.0 { "worse" } else { "better" },
        ),
    };
    let placed = if fork.placed_round == round {
        String::new()
    } else {
        format!(" of round {}", fork.placed_round)
    };
    heading(ui, format!("Collapse{placed}"), verdict);

    let height = |branch: &Branch| StackMeasures::of(branch.position.field()).height;
    let rows = (height(&fork.happened).max(height(&fork.otherwise)) + 1)
        .max(MIN_ROWS)
        .min(rules.height.into()) as f32;
    let cells = vec2(rules.width.into(), rows);
    let width = ui.available_width();
    // A tall stack is drawn smaller, so that both outcomes are in sight without scrolling.
    let room_below = (ui.clip_rect().bottom() - ui.cursor().top() - 4.0 * LINE_HEIGHT).max(160.0);
    let cell = (vec2((width - GAP) / 2.0, room_below) / cells).min_elem() * ui.pixels_per_point();
    let size = cells * cell.floor().max(1.0) / ui.pixels_per_point();
    let (_, room) = ui.allocate_space(vec2(width, size.y + 2.0 * LINE_HEIGHT + GAP_SMALL));
    let (left, right) = room.split_left_right_at_fraction(0.5);
    for (room, name, branch) in [
        (left, "What happened", &fork.happened),
        (right, "What did not", &fork.otherwise),
    ] {
        let palette = theme::palette(ui);
        let text = branch_text(branch, fork.placed_round);
        let corner = (room.center() - size / 2.0).round_to_pixels(ui.pixels_per_point());
        write(ui.painter(), room, Align2::CENTER_TOP, name, palette.weak);
        paint_branch(
            ui.painter(),
            Rect::from_min_size(corner, size),
            rules,
            branch,
            fork.placed_round,
        );
        write(
            ui.painter(),
            room,
            Align2::CENTER_BOTTOM,
            &text,
            palette.text,
        );
        describe(ui, room, name, &format!("{name}: {text}"));
    }
    small(
        ui,
        if gain == 0.0 {
            "Both are as good.".to_owned()
        } else {
            format!("It was {} {way} than the other.", holes(gain))
        },
    );
}

/// Such as `S, 1 row`, or `L | J` for an entangled pair.
fn branch_text(branch: &Branch, placed_round: u32) -> String {
    let own = branch
        .resolution
        .collapses
        .iter()
        .filter(|collapse| collapse.was.round == placed_round);
    let pieces = own
        .map(|collapse| collapse.piece.name())
        .collect::<Vec<_>>()
        .join(" | ");
    match branch.resolution.cleared.len() {
        _ if branch.tops_out => format!("{pieces}, game over"),
        0 => pieces,
        rows => format!("{pieces}, clears {}", counted(rows, "row")),
    }
}
