//! The rules beyond the study's four versions: the other scenarios, and the options of the thesis's future work.

use egui::{Grid, TextEdit, Ui};
use games::tetris::{Field, PieceSet, Rules, Version};

use super::slider::slider;
use crate::settings::{FreePlay, Variants};
use crate::theme::{GAP, GAP_LARGE, GAP_SMALL};
use crate::widgets;

const MAX_SHAPES_CHARS: usize = 1000;

pub(super) fn show(ui: &mut Ui, choice: &mut FreePlay) {
    Grid::new("other rules")
        .spacing([GAP_LARGE, GAP_SMALL])
        .show(ui, |ui| {
            let scenarios = [Version::MaximalAge, Version::EntangledSequential]
                .map(|version| (version, version.label()));
            ui.label("Other versions");
            widgets::segmented(ui, &mut choice.version, &scenarios);
            ui.end_row();
            let variants = &mut choice.variants;
            collapses(ui, choice.version, choice.age, variants);
            row(ui, "Play", |ui| {
                ui.checkbox(&mut variants.cascade, "Cascade gravity")
                    .on_hover_text("What has nothing beneath it falls.");
                ui.checkbox(&mut variants.rotation, "Pieces can turn");
            });
            slider(
                ui,
                "Field width",
                &mut variants.width,
                4..=Field::MAX_WIDTH,
                |it| format!("{it} columns"),
            );
            slider(
                ui,
                "Field height",
                &mut variants.height,
                4..=Field::MAX_HEIGHT,
                |it| format!("{it} rows"),
            );
            pieces(ui, variants);
        });
    widgets::note(
        ui,
        "With no size ticked and no shape drawn, the usual seven are dealt. Each set of rules has its own best.",
    );
    if choice.variants != Variants::default() && widgets::button(ui, "Reset these rules").clicked()
    {
        choice.variants = Variants::default();
    }
}

/// Only what the version has a use for.
fn collapses(ui: &mut Ui, version: Version, age: u8, variants: &mut Variants) {
    if version.has_ages() {
        row(ui, "Ages", |ui| {
            ui.checkbox(&mut variants.hidden_age, "Hidden");
            ui.checkbox(&mut variants.random_age, "Random");
        });
        if variants.random_age {
            let most = *Rules::AGES.end();
            let range = age.saturating_add(1).min(most)..=most;
            slider(ui, "Highest age", &mut variants.max_age, range, |it| {
                format!("from {age} to {it}")
            });
        }
    } else if version.has_full_collapse() {
        row(ui, "Full collapse", |ui| {
            _ = ui.checkbox(&mut variants.once, "Only once, and then as minimal age")
        });
    }
    if version.has_superpositions() {
        row(ui, "Superpositions", |ui| {
            ui.checkbox(&mut variants.distinct_pairs, "Distinct pairs")
                .on_hover_text("The second piece is never the first.");
            if variants.may_have_all_seven(version) {
                ui.checkbox(&mut variants.all_seven, "I and O take part");
            }
        });
    }
}

fn pieces(ui: &mut Ui, variants: &mut Variants) {
    row(ui, "All pieces of", |ui| {
        for ((cells, on), name) in (1..).zip(&mut variants.sizes).zip(PieceSet::SIZES) {
            ui.checkbox(
                on,
                if cells == 1 {
                    "1 cell".to_owned()
                } else {
                    format!("{cells} cells")
                },
            )
            .on_hover_text(name);
        }
    });
    let label = ui.label("Your own shapes");
    let field = TextEdit::singleline(&mut variants.shapes)
        .char_limit(MAX_SHAPES_CHARS)
        .desired_width(560.0);
    let field = field.hint_text("Names or drawings, with / between rows: T I .#./###/.#.");
    widgets::styled_field(ui, field).labelled_by(label.id);
    ui.end_row();
}

fn row(ui: &mut Ui, name: &str, controls: impl FnOnce(&mut Ui)) {
    ui.label(name);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        controls(ui);
    });
    ui.end_row();
}
