//! Each theme's share, and the dialog that renames one.

use analysis::FreeText;
use egui::{ProgressBar, RichText, Ui};
use study::Theme;

use super::tag_writer::Edit;
use crate::theme::{self, GAP_SMALL, TEXT_BODY};
use crate::widgets;

#[derive(Default)]
pub(super) struct Shares {
    /// A theme, and its new name so far.
    renaming: Option<(Theme, String)>,
}

impl Shares {
    pub(super) fn show(&mut self, ui: &mut Ui, question: &FreeText) -> Option<Edit> {
        let shares = question.shares();
        let answered = question.answers.len();
        widgets::heading(ui, "Themes");
        if shares.is_empty() {
            widgets::note(
                ui,
                "Type a theme under an answer and press Enter. Its share appears here.",
            );
        } else {
            let untagged = question.untagged();
            widgets::note(
                ui,
                format!("Of the {answered} who answered,\n{untagged} without a theme."),
            );
        }
        for share in shares {
            ui.add_space(GAP_SMALL);
            ui.label(RichText::new(share.theme.as_str()).font(theme::bold(TEXT_BODY)));
            ui.add(
                ProgressBar::new(share.share() as f32)
                    .desired_height(6.0)
                    .fill(theme::palette(ui).accent),
            );
            widgets::from_the_right(ui, |ui| {
                if widgets::link_button(ui, "Rename", format!("Rename {}", share.theme)).clicked() {
                    self.renaming = Some((share.theme.clone(), share.theme.to_string()));
                }
                ui.vertical(|ui| {
                    ui.label(format!(
                        "{} of {answered} ({:.0}%)",
                        share.count,
                        100.0 * share.share()
                    ))
                });
            });
        }
        let (old, mut name) = self.renaming.take()?;
        let (new, cancelled) = widgets::dialog(ui, "Rename the theme", |ui| ask(ui, &mut name));
        if new.is_none() && !cancelled {
            self.renaming = Some((old, name));
            return None;
        }
        new.map(|new| Edit::Rename {
            item: question.id.clone(),
            old,
            new,
        })
    }
}

/// Returns the name once it is given, and whether the dialog was cancelled.
fn ask(ui: &mut Ui, name: &mut String) -> (Option<Theme>, bool) {
    let field = widgets::text_field(ui, "New name", name, Theme::MAX_CHARS);
    widgets::focus_first(&field);
    widgets::note(ui, "If another theme has this name, the two become one.");
    let new = name.parse::<Theme>().ok();
    let buttons = |ui: &mut Ui| {
        let rename = widgets::primary_button_if(ui, new.is_some(), "Rename").clicked();
        (
            new.filter(|_| rename || widgets::submitted(&field)),
            widgets::button(ui, "Cancel").clicked() || widgets::escape(ui),
        )
    };
    ui.horizontal(buttons).inner
}
