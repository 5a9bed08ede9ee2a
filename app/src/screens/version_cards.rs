//! A row of cards, one for each version of the game.

use egui::{Align, Layout, RichText, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use games::tetris::{Handling, Rules, Version};
use study::protocol::Words;

use crate::theme::{self, GAP, TEXT_BODY};
use crate::widgets;
use play::Aids;
use play::tetris::Illustration;

/// What a card takes beside its picture: the margins, the name, and two lines about it.
const TEXT_HEIGHT: f32 = 96.0;

pub(super) struct Versions([(Version, Illustration); 4]);

impl Versions {
    pub(super) const LEAST_HEIGHT: f32 = 204.0;

    pub(super) fn new() -> Self {
        let picture = |version| {
            Illustration::new(
                Rules::preset(version, Handling::Standard),
                &Words::default(),
            )
            .with_aids(Aids::ALL)
        };
        Self(Version::STUDY.map(|version| (version, picture(version))))
    }

    /// Returns the version that was pressed.
    pub(super) fn show(
        &self,
        ui: &mut Ui,
        chosen: Option<Version>,
        height: f32,
    ) -> Option<Version> {
        let mut pressed = None;
        ui.columns(self.0.len(), |columns| {
            for (ui, (version, picture)) in columns.iter_mut().zip(&self.0) {
                if card(ui, *version, picture, chosen == Some(*version), height) {
                    pressed = Some(*version);
                }
            }
        });
        pressed
    }
}

fn card(ui: &mut Ui, version: Version, picture: &Illustration, chosen: bool, height: f32) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, chosen, version.label()));
    widgets::paint_choice_card(ui, &response, chosen);

    let mut inside = ui.new_child(
        UiBuilder::new()
            .max_rect(rect.shrink(GAP))
            .layout(Layout::top_down(Align::Center)),
    );
    inside.spacing_mut().item_spacing.y = 4.0;
    let size = vec2(inside.available_width(), height - TEXT_HEIGHT);
    picture.still(&mut inside, size);
    inside.label(RichText::new(version.label()).font(theme::bold(TEXT_BODY + 1.0)));
    inside.label(RichText::new(summary(version)).small().weak());
    response.clicked()
}

fn summary(version: Version) -> &'static str {
    match version {
        Version::Classical => "The game you know: fill rows to clear them.",
        Version::MinimalAge => "Two pieces in one, until it lands.",
        Version::FixedAge => "Two pieces in one, for a few more rounds.",
        Version::Entangled => "Two mirrored copies that collapse differently.",
        // The other versions are options, and have no card.
        _ => "",
    }
}
