//! How each column of a file is read, with a menu to say otherwise.

use egui::text::LayoutJob;
use egui::{ComboBox, Ui};
use import::{Column, Fix, Matched, Table, Target};

use super::without_folders;
use crate::theme::{self, TEXT_SMALL};
use crate::widgets::{self, Tone};

const MENU_WIDTH: f32 = 290.0;
const NOT_READ: &str = "Not read";
/// A grid's headings differ only at their ends, so long ones lose their middle.
const HEADING_CHARS: (usize, usize) = (54, 16);

pub(super) fn show(ui: &mut Ui, table: &Table, targets: &[Target]) -> Option<Fix> {
    let columns = [
        widgets::Column::wide("Column", 300.0),
        widgets::Column::text("First values", 150.0),
        widgets::Column::text("Read as", MENU_WIDTH),
        widgets::Column::text("Matched by", 130.0),
    ];
    let mut fix = None;
    widgets::card(ui, |ui| {
        widgets::heading(ui, without_folders(&table.name, &table.name));
        widgets::Table::new(&columns).show(ui, &table.columns, |row, column| {
            row.cell(|ui| heading(ui, &column.heading));
            row.weak(column.first_values.join(" · "));
            fix = row.cell(|ui| menu(ui, column, targets)).or(fix.take());
            match column.read_as {
                Some((_, how)) if how > Matched::Name => {
                    drop(row.cell(|ui| widgets::badge(ui, Tone::Warning, how.label())))
                }
                Some((_, Matched::Map)) => row.weak("your choice"),
                Some((_, how)) => row.weak(how.label()),
                None => {}
            }
        });
    });
    fix
}

/// On up to two lines.
fn heading(ui: &mut Ui, heading: &str) {
    let mut chars = heading.chars().collect::<Vec<_>>();
    let (start, end) = HEADING_CHARS;
    if chars.len() > start + end + 1 {
        chars.splice(start..chars.len() - end, ['…']);
    }
    let font = theme::regular(TEXT_SMALL);
    let colour = ui.visuals().text_color();
    let mut job = LayoutJob::simple(
        chars.into_iter().collect(),
        font,
        colour,
        ui.available_width(),
    );
    job.wrap.max_rows = 2;
    ui.label(ui.painter().layout_job(job))
        .on_hover_text(heading);
}

fn menu(ui: &mut Ui, column: &Column, targets: &[Target]) -> Option<Fix> {
    let current = column
        .read_as
        .as_ref()
        .and_then(|(id, _)| targets.iter().find(|target| target.id == *id));
    let mut fix = None;
    let list = |ui: &mut Ui| {
        if ui.selectable_label(current.is_none(), NOT_READ).clicked() {
            fix = Some(Fix::Ignore(column.heading.clone()));
        }
        for target in targets {
            if ui
                .selectable_label(current == Some(target), &target.label)
                .clicked()
            {
                fix = Some(Fix::Column {
                    heading: column.heading.clone(),
                    field: target.id.clone(),
                });
            }
        }
    };
    let text = current.map_or(egui::RichText::new(NOT_READ).weak(), |target| {
        target.label.clone().into()
    });
    ui.spacing_mut().interact_size.y = 28.0;
    ui.spacing_mut().button_padding.y = 4.0;
    let menu = ComboBox::from_id_salt("field")
        .selected_text(text)
        .width(MENU_WIDTH)
        .height(340.0)
        .truncate();
    menu.show_ui(ui, list)
        .response
        .accessible_name(format!("Read {} as", column.heading));
    fix
}
