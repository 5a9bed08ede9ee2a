//! Problems and notes, with a menu for each that a correction would settle.

use egui::{ComboBox, Ui, vec2};
use import::{Fix, Remark};

use super::without_folders;
use crate::widgets;

const MENU_WIDTH: f32 = 130.0;
/// So that the columns stay within reach.
const SHOWN: usize = 6;

pub(super) fn show(ui: &mut Ui, title: &str, remarks: &[Remark]) -> Option<Fix> {
    let mut fix = None;
    let list = |ui: &mut Ui| {
        widgets::heading(ui, title);
        let all = ui.make_persistent_id("all");
        let shown = if ui.data(|data| data.get_temp(all)) == Some(true) {
            remarks.len()
        } else {
            SHOWN
        };
        for (index, remark) in remarks.iter().enumerate().take(shown) {
            fix = widgets::from_the_right(ui, |ui| line(ui, index, remark)).or(fix.take());
        }
        if remarks.len() > shown
            && widgets::button(ui, format!("Show all {}", remarks.len())).clicked()
        {
            ui.data_mut(|data| data.insert_temp(all, true));
        }
    };
    ui.push_id(title, |ui| {
        (!remarks.is_empty()).then(|| widgets::card(ui, list))
    });
    fix
}

fn line(ui: &mut Ui, index: usize, remark: &Remark) -> Option<Fix> {
    let mut chosen = None;
    if !remark.fixes.is_empty() {
        let list = |ui: &mut Ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for fix in &remark.fixes {
                if ui
                    .selectable_label(false, widgets::quoted(&fix.label()))
                    .clicked()
                {
                    chosen = Some(fix.clone());
                }
            }
        };
        let menu = ComboBox::from_id_salt(index)
            .selected_text("Settle it")
            .width(MENU_WIDTH)
            .height(340.0);
        let menu = ui
            .allocate_ui(vec2(MENU_WIDTH + 10.0, 32.0), |ui| {
                menu.show_ui(ui, list).response
            })
            .inner;
        menu.accessible_name(format!("Settle problem {}", index + 1));
    }
    ui.vertical(|ui| {
        ui.label(widgets::quoted(&without_folders(
            &remark.to_string(),
            &remark.place.file,
        )))
    });
    chosen
}
