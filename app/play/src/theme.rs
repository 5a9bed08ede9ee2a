//! Every colour, font and spacing of the app.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Stroke,
    Style, TextStyle, Theme, Ui, vec2,
};

/// Between things that belong together.
pub const GAP_SMALL: f32 = 6.0;
/// Between neighbours.
pub const GAP: f32 = 12.0;
/// Between sections, and around a page.
pub const GAP_LARGE: f32 = 24.0;
/// The corners of a control.
pub const RADIUS: f32 = 8.0;
/// The corners of a card.
pub const CARD_RADIUS: f32 = 12.0;
pub const CARD_PADDING: f32 = 18.0;
/// The height of a button.
pub const CONTROL_HEIGHT: f32 = 36.0;

pub const TEXT_SMALL: f32 = 13.0;
pub const TEXT_BODY: f32 = 15.0;
pub const TEXT_HEADING: f32 = 19.0;
pub const TEXT_TITLE: f32 = 28.0;

const BOLD: &str = "bold";

/// The colours of the light or the dark theme.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub background: Color32,
    pub card: Color32,
    /// A control at rest.
    pub control: Color32,
    pub border: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    /// Text on a fill of `accent`.
    pub on_accent: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub danger: Color32,
}

/// The colours inside the field. They ignore the theme, so that every participant sees the same game.
#[derive(Clone, Copy, Debug)]
pub struct FieldPalette {
    pub well: Color32,
    pub grid: Color32,
    pub frame: Color32,
    pub text: Color32,
    pub flash: Color32,
    pub superposition: Color32,
    /// The row that ends the game.
    pub top_row: Color32,
    pub highlight: Color32,
    /// S, Z, L, J, T, I and O after Okabe and Ito's set for colour-blind readers, then a starting board's grey.
    pub pieces: [Color32; 8],
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub const DARK: Palette = Palette {
    background: rgb(0x12141f),
    card: rgb(0x1c1f2e),
    control: rgb(0x2a2e43),
    border: rgb(0x383d57),
    text: rgb(0xeceef8),
    weak: rgb(0xa3a9c4),
    accent: rgb(0xa99bff),
    on_accent: rgb(0x14102e),
    good: rgb(0x52d6a4),
    warning: rgb(0xf3bd55),
    danger: rgb(0xff8a80),
};

const LIGHT: Palette = Palette {
    background: rgb(0xf2f3f9),
    card: rgb(0xffffff),
    control: rgb(0xe7e9f3),
    border: rgb(0xcbcfe0),
    text: rgb(0x1a1c2b),
    weak: rgb(0x565c78),
    accent: rgb(0x5842d3),
    on_accent: rgb(0xffffff),
    good: rgb(0x09704e),
    warning: rgb(0x875600),
    danger: rgb(0xb5271f),
};

pub const FIELD: FieldPalette = FieldPalette {
    well: rgb(0x0a0b13),
    grid: rgb(0x191c2b),
    frame: rgb(0x454b6b),
    text: DARK.text,
    flash: rgb(0xffffff),
    superposition: rgb(0xcfc6ff),
    top_row: DARK.danger,
    highlight: DARK.warning,
    pieces: [
        rgb(0x00a87a),
        rgb(0xdd6210),
        rgb(0xe9a400),
        rgb(0x1479c4),
        rgb(0xcc79a7),
        rgb(0x62bdf0),
        rgb(0xf0e442),
        rgb(0x666d88),
    ],
};

/// The colours of the theme that `ui` is drawn in.
pub fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode {
        &DARK
    } else {
        &LIGHT
    }
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

/// Needs [`install`] to have run before the frame began.
pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// Sets the fonts, both themes and how buttons take keys. For other scripts, eframe falls back on the system's fonts.
pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.add_plugin(crate::keys::PressOnce);
    ctx.options_mut(|options| options.fallback_theme = Theme::Dark);
    for (theme, palette) in [(Theme::Dark, &DARK), (Theme::Light, &LIGHT)] {
        ctx.style_mut_of(theme, |style| {
            set_sizes(style);
            set_colours(style, palette);
        });
    }
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts
        .families
        .get(&FontFamily::Proportional)
        .cloned()
        .unwrap_or_default();
    for (family, name, file) in [
        (FontFamily::Proportional, "Noto Sans", notosans::REGULAR_TTF),
        (
            FontFamily::Name(BOLD.into()),
            "Noto Sans Bold",
            notosans::BOLD_TTF,
        ),
    ] {
        fonts.font_data.insert(
            name.to_owned(),
            Arc::new(FontData::from_owned(without_glyph_classes(file))),
        );
        fonts.families.insert(
            family,
            std::iter::once(name.to_owned())
                .chain(fallbacks.clone())
                .collect(),
        );
    }
    fonts
}

/// This edition of Noto Sans classes `` ` ``, `´` and `ʼ` as accents, which would draw them over a neighbour. Once its
/// table of classes is renamed, the shaper goes by Unicode's.
fn without_glyph_classes(font: &[u8]) -> Vec<u8> {
    let mut font = font.to_vec();
    // The directory of tables comes first, and must stay in alphabetical order.
    if let Some(tag) = font
        .as_chunks_mut()
        .0
        .iter_mut()
        .find(|tag| *tag == b"GDEF")
    {
        *tag = *b"GDEG";
    }
    font
}

fn set_sizes(style: &mut Style) {
    style.text_styles.extend([
        (TextStyle::Small, regular(TEXT_SMALL)),
        (TextStyle::Body, regular(TEXT_BODY)),
        (TextStyle::Button, regular(TEXT_BODY)),
        (TextStyle::Heading, bold(TEXT_HEADING)),
        (TextStyle::Monospace, FontId::monospace(TEXT_SMALL)),
    ]);
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(10.0, 8.0);
    spacing.button_padding = vec2(12.0, 6.0);
    spacing.interact_size = vec2(40.0, 28.0);
    spacing.icon_width = 20.0;
    spacing.icon_width_inner = 11.0;
    spacing.icon_spacing = 8.0;
    spacing.slider_width = 180.0;
    spacing.window_margin = Margin::same(CARD_PADDING as i8);
    spacing.menu_margin = Margin::same(GAP as i8);
    // A bar that shows only under the pointer would hide that a page goes on.
    spacing.scroll.dormant_handle_opacity = 0.5;
    spacing.scroll.floating_width = 5.0;
    style.interaction.selectable_labels = false;
}

fn set_colours(style: &mut Style, palette: &Palette) {
    let visuals = &mut style.visuals;
    let border = Stroke::new(1.0, palette.border);
    visuals.panel_fill = palette.background;
    visuals.window_fill = palette.card;
    visuals.window_stroke = border;
    visuals.window_corner_radius = CARD_RADIUS.into();
    visuals.menu_corner_radius = RADIUS.into();
    visuals.extreme_bg_color = palette.background;
    visuals.faint_bg_color = palette.control.gamma_multiply(0.4);
    visuals.weak_text_color = Some(palette.weak);
    visuals.hyperlink_color = palette.accent;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.danger;
    visuals.selection.bg_fill = palette.card.lerp_to_gamma(palette.accent, 0.25);
    visuals.selection.stroke = Stroke::new(2.0, palette.accent);
    visuals.text_cursor.stroke = Stroke::new(2.0, palette.accent);
    visuals.slider_trailing_fill = true;

    let hovered = palette.control.lerp_to_gamma(palette.accent, 0.15);
    let widgets = &mut visuals.widgets;
    for (state, fill, stroke) in [
        (&mut widgets.noninteractive, palette.card, border),
        (
            &mut widgets.inactive,
            palette.control,
            Stroke::new(1.0, palette.border.lerp_to_gamma(palette.weak, 0.4)),
        ),
        (
            &mut widgets.hovered,
            hovered,
            Stroke::new(1.0, palette.accent),
        ),
        // egui draws the widget that has the keyboard as active.
        (
            &mut widgets.active,
            hovered,
            Stroke::new(2.5, palette.accent),
        ),
        (&mut widgets.open, hovered, border),
    ] {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = stroke;
        state.fg_stroke = Stroke::new(1.5, palette.text);
        state.corner_radius = CornerRadius::same(6);
        state.expansion = 0.0;
    }
}

#[cfg(test)]
mod tests {
    use egui::epaint::text::{Fonts, TextOptions};

    use super::*;

    #[test]
    fn a_typed_accent_takes_room_and_a_combining_one_none() {
        let mut fonts = Fonts::new(TextOptions::default(), fonts());
        for font in [regular(TEXT_BODY), bold(TEXT_BODY)] {
            let mut width = |between: &str| {
                let text = format!("n{between}n");
                fonts
                    .with_pixels_per_point(1.0)
                    .layout_no_wrap(text, font.clone(), Color32::WHITE)
                    .size()
                    .x
            };
            let plain = width("");
            assert_eq!(
                ["`", "´", "ʼ", "΄", "\u{30a}"].map(|it| width(it) > plain + 1.0),
                [true, true, true, true, false]
            );
        }
    }
}
