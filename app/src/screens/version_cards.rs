//! A row of cards, one for each version of the game.

use egui::{Align, Layout, RichText, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use games::tetris::{Handling, Rules, Version};
use study::protocol::Words;

use crate::theme::{self, GAP, TEXT_BODY};
use crate::widgets;
use play::tetris::Illustration;

const HEIGHT: f32 = 204.0;
const PICTURE_HEIGHT: f32 = 108.0;

pub(super) struct Versions([(Version, Illustration); 4]);

impl Versions {
    pub(super) fn new() -> Self {
        let picture = |version| {
            Illustration::new(
                Rules::preset(version, Handling::Standard),
                &Words::default(),
            )
        };
        Self(Version::STUDY.map(|version| (version, picture(version))))
    }

    /// Returns the version that was pressed.
    pub(super) fn show(&self, ui: &mut Ui, chosen: Option<Version>) -> Option<Version> {
        let mut pressed = None;
        ui.columns(self.0.len(), |columns| {
            for (ui, (version, picture)) in columns.iter_mut().zip(&self.0) {
                if card(ui, *version, picture, chosen == Some(*version)) {
                    pressed = Some(*version);
                }
            }
        });
        pressed
    }
}

fn card(ui: &mut Ui, version: Version, picture: &Illustration, chosen: bool) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, chosen, version.label()));
    widgets::paint_choice_card(ui, &response, chosen);

    let mut inside = ui.new_child(
        UiBuilder::new()
            .max_rect(rect.shrink(GAP))
            .layout(Layout::top_down(Align::Center)),
    );
    inside.spacing_mut().item_spacing.y = 4.0;
    let size = vec2(inside.available_width(), PICTURE_HEIGHT);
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
