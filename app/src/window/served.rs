//! What the window says on every screen while it serves a study, so that no port is open unseen.

use egui::{ScrollArea, Ui, ViewportCommand};

use crate::serving::Serving;
use crate::theme::GAP;
use crate::widgets::{self, Tone};

#[derive(Default)]
pub(super) struct ServedNotice {
    asks_to_close: bool,
    /// Whether the window is to close as soon as the server has stopped.
    closes: bool,
}

impl ServedNotice {
    /// Whether the window may close. If not, it asks.
    pub(super) fn may_close(&mut self, serving: &Serving) -> bool {
        self.asks_to_close = serving.served.is_some();
        self.closes = serving.is_changing();
        !self.asks_to_close && !self.closes
    }

    pub(super) fn show(&mut self, ui: &mut Ui, serving: &mut Serving) {
        // In a scope of its own, so that what follows keeps its ids whether or not there is a notice.
        ui.scope(|ui| strips(ui, serving));
        ui.add_space(-ui.spacing().item_spacing.y);
        if let Some(receipt) = serving.receipts.first() {
            if widgets::wide_dialog(ui, "A participant has withdrawn", 720.0, |ui| {
                show_receipt(ui, receipt)
            }) {
                serving.receipts.remove(0);
            }
        } else if self.asks_to_close {
            let (stops, cancels) = widgets::dialog(ui, "Stop the server?", |ui| {
                ui.label("Everything so far is saved. Anyone who is taking part has to wait until you start the server again.");
                widgets::action_or_cancel(ui, "Stop and close", true)
            });
            if stops {
                serving.stop(ui.ctx());
            }
            self.closes = stops;
            self.asks_to_close = !stops && !cancels;
        }
        if !serving.is_changing() && std::mem::take(&mut self.closes) {
            ui.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}

fn strips(ui: &mut Ui, serving: &mut Serving) {
    let notice = |ui: &mut Ui, tone, text: &str, button| {
        let row = |ui: &mut Ui| {
            let pressed = widgets::button(ui, button).clicked();
            ui.vertical(|ui| widgets::banner(ui, tone, text));
            pressed
        };
        let pressed = widgets::strip(ui, |ui| widgets::from_the_right(ui, row));
        ui.add_space(GAP);
        pressed
    };
    if let Some(served) = &serving.served {
        let reach = if served.address.ip().is_loopback() {
            "this computer"
        } else {
            "your network"
        };
        let text = format!("Open by link on {reach}: {}", served.title);

        if notice(ui, Tone::Good, &text, "Stop the server") {
            serving.stop(ui.ctx());
        }
    }
    serving
        .trouble
        .take_if(|trouble| notice(ui, Tone::Danger, &widgets::sentence(trouble), "Dismiss"));
}

/// Returns whether it has been read.
fn show_receipt(ui: &mut Ui, receipt: &str) -> bool {
    ScrollArea::vertical()
        .max_height(320.0)
        .show(ui, |ui| ui.label(receipt));
    let buttons = |ui: &mut Ui| {
        let is_read = widgets::primary_button(ui, "Done").clicked();
        if widgets::button(ui, "Copy the receipt").clicked() {
            ui.ctx().copy_text(receipt.to_owned());
        }
        is_read
    };
    ui.horizontal(buttons).inner
}
