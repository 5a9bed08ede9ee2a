//! One round: how its placement compares with the bot's, and both ways of each collapse.

use bots::tetris::review::{Branch, Fork, RoundReview, StackMeasures, in_holes};
use egui::emath::GuiRounding;
use egui::{Align2, Rect, RichText, Ui, vec2};
use games::Tick;
use games::tetris::Rules;
use study::counted;

use super::by_bot::{ByBot, holes, lost_the_game, verdict};
use super::{ReviewRequest, small};
use crate::playback::write;
use crate::tetris::draw::paint_branch;
use crate::theme::{self, GAP, GAP_SMALL, TEXT_BODY};
use crate::widgets::{self, Tone, describe};

const LINE_HEIGHT: f32 = 20.0;
const MIN_ROWS: i32 = 6;

pub(super) fn show(
    ui: &mut Ui,
    review: &ByBot,
    rules: &Rules,
    tick: Tick,
    shows_bot: &mut bool,
) -> Option<ReviewRequest> {
    let Some(round) = review.round_at(tick) else {
        widgets::note(ui, "No piece was placed in this game.");
        return None;
    };
    heading(
        ui,
        format!("Round {}: {}", round.round, round.deal),
        verdict(round),
    );
    small(ui, decision_text(round));
    let retry = |ui: &mut Ui| {
        widgets::link_button(ui, "Try it yourself", "Try this round yourself".into()).clicked()
    };
    let (_, retries) =
        egui::Sides::new().show(ui, |ui| ui.checkbox(shows_bot, "Show the bot"), retry);
    for fork in &round.forks {
        ui.add_space(GAP_SMALL);
        ui.push_id(fork.placed_round, |ui| {
            show_fork(ui, rules, fork, round.round)
        });
    }
    retries.then_some(ReviewRequest::PlayFrom(round.spawned))
}

fn heading(ui: &mut Ui, text: String, (tone, word): (Tone, &str)) {
    egui::Sides::new().show(
        ui,
        |ui| ui.label(RichText::new(text).font(theme::bold(TEXT_BODY))),
        |ui| widgets::badge(ui, tone, word),
    );
}

fn decision_text(round: &RoundReview) -> String {
    let decision = &round.decision;
    let choices = round.decision.choices;
    let mut text = match decision.rank {
        _ if choices == 1 => "The piece could go nowhere else.".to_owned(),
        1 => format!("The bot finds nothing better among {choices} placements."),
        rank if lost_the_game(round) => {
            format!("Number {rank} of {choices} placements, and it ended the game.")
        }
        rank => format!(
            "Number {rank} of {choices} placements, {} worse than the bot’s.",
            holes(decision.regret)
        ),
    };
    // Until it collapses, a superposition's holes may not be real.
    if let made @ 1.. = round.stack_change.holes
        && !round.deal.is_superposition()
        && round.forks.is_empty()
    {
        text += &format!(" It buried {}.", counted(made as usize, "empty cell"));
    }
    if round.deal.is_superposition() {
        text += &format!(" Its two outcomes are {} apart.", holes(decision.risk));
    }
    text
}

fn show_fork(ui: &mut Ui, rules: &Rules, fork: &Fork, round: u32) {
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
