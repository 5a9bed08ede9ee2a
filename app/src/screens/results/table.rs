//! A report's table. Words wrap, and numbers are never broken or cut short.

use egui::{
    Align, Color32, FontId, Label, Layout, Rect, RichText, ScrollArea, Ui, UiBuilder, pos2, vec2,
};

use crate::theme::{self, GAP, GAP_SMALL, TEXT_BODY, TEXT_SMALL};
use crate::widgets;

/// Rather than squeeze words into less than this, the table scrolls sideways.
const MIN_WORDS: f32 = 96.0;

pub(crate) fn show(ui: &mut Ui, table: &reports::Table) {
    ui.label(RichText::new(&table.title).font(theme::bold(TEXT_BODY)));
    let widths = widths(ui, table);
    ScrollArea::horizontal().show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let palette = theme::palette(ui);
        row(
            ui,
            &table.header,
            &widths,
            table.text_columns,
            (theme::bold(TEXT_SMALL), palette.weak),
        );
        for cells in &table.rows {
            row(
                ui,
                cells,
                &widths,
                table.text_columns,
                (theme::regular(TEXT_BODY), palette.text),
            );
        }
    });
    table
        .notes
        .iter()
        .for_each(|note| drop(widgets::note(ui, note)));
}

fn widths(ui: &Ui, table: &reports::Table) -> Vec<f32> {
    let width = |text: &String, font| {
        ui.painter()
            .layout_no_wrap(text.clone(), font, Color32::PLACEHOLDER)
            .size()
            .x
    };
    let claim = |(index, name)| {
        let cells = table
            .rows
            .iter()
            .map(|row: &Vec<String>| width(&row[index], theme::regular(TEXT_BODY)));
        cells
            .fold(width(name, theme::bold(TEXT_SMALL)), f32::max)
            .ceil()
            + 2.0
    };
    let mut widths: Vec<_> = table.header.iter().enumerate().map(claim).collect();
    let gaps = widths.len().saturating_sub(1) as f32 * GAP;
    let (words, numbers) = widths.split_at_mut(table.text_columns);
    let mut room = ui.available_width() - gaps - numbers.iter().sum::<f32>();
    // The narrowest go first, and leave what they do not need to the others.
    let mut words: Vec<_> = words.iter_mut().collect();
    words.sort_by(|a, b| a.total_cmp(b));
    for (left, width) in (1..=words.len()).rev().zip(words) {
        *width = width.min((room / left as f32).max(MIN_WORDS));
        room -= *width;
    }
    let spare = (room.max(0.0) / widths.len() as f32).floor();
    widths.into_iter().map(|width| width + spare).collect()
}

fn row(
    ui: &mut Ui,
    cells: &[String],
    widths: &[f32],
    text_columns: usize,
    (font, ink): (FontId, Color32),
) {
    let layout = |(cell, width): (&String, &f32)| {
        ui.painter().layout(cell.clone(), font.clone(), ink, *width)
    };
    let texts: Vec<_> = cells.iter().zip(widths).map(layout).collect();
    let height = texts.iter().map(|text| text.size().y).fold(0.0, f32::max);
    let (_, all) = ui.allocate_space(vec2(
        widths.iter().map(|it| it + GAP).sum::<f32>() - GAP,
        height + 2.0 * GAP_SMALL,
    ));
    if !ui.is_rect_visible(all) {
        return;
    }
    ui.painter().hline(
        all.x_range(),
        all.bottom(),
        (1.0, theme::palette(ui).border.gamma_multiply(0.6)),
    );
    let mut left = all.left();
    for (index, (text, width)) in texts.into_iter().zip(widths).enumerate() {
        let indent = if index < text_columns {
            0.0
        } else {
            width - text.size().x
        };
        let cell = Rect::from_min_size(pos2(left + indent, all.top() + GAP_SMALL), text.size());
        if !text.is_empty() {
            ui.new_child(
                UiBuilder::new()
                    .max_rect(cell)
                    .layout(Layout::top_down(Align::Min)),
            )
            .add(Label::new(text));
        }
        left += width + GAP;
    }
}
