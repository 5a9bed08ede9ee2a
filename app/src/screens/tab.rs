//! What the pages of an open study have in common.

use egui::Ui;

use super::open_study::OpenStudy;
use super::{Destination, Env};

/// The widest that a tab's page gets. All are alike, so that nothing jumps from tab to tab.
pub(super) const TAB_WIDTH: f32 = 1060.0;

/// One page of a study.
pub(super) trait Tab {
    /// Returns a screen to open on top of the study's.
    fn show(&mut self, ui: &mut Ui, open: &mut OpenStudy, env: &mut Env) -> Option<Destination>;

    /// What narrows the page, and so a report that is written from it.
    fn filters(&self) -> Vec<analysis::Filter> {
        Vec::new()
    }
}
