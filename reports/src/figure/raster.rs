//! A figure's SVG as pixels, for the screen and for print.

use std::sync::{Arc, LazyLock};

use resvg::tiny_skia::{IntSize, Pixmap, Transform};
use resvg::usvg::fontdb::{Database, Style, Weight};
use resvg::usvg::{Options, Tree};

use super::palette::Paletted;
use super::{Figure, text};
use crate::{Error, Result};

const SVG_DPI: f64 = 96.0;
const PRINT_DPI: f64 = 300.0;
/// Among colours of 0 to 255 a side. On an edge one dot wide, no eye sees it.
const BLEND_DISTANCE: u64 = 20;
const INCHES_PER_METRE: f64 = 1.0 / 0.0254;

static BUNDLED_FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_font_data(notosans::REGULAR_TTF.to_vec());
    fonts.load_font_data(notosans::BOLD_TTF.to_vec());
    Arc::new(fonts)
});

/// Slow to find and different on each machine, so only for scripts that the bundled font lacks.
static ALL_FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::clone(&BUNDLED_FONTS);
    let mut system = Database::new();
    system.load_system_fonts();
    // The first face that has a letter is used, so those most like the bundled one go first.
    let mut faces: Vec<_> = system.faces().collect();
    faces.sort_by_key(|face| {
        let is_plain = (face.style, face.weight) == (Style::Normal, Weight::NORMAL);
        (
            !is_plain,
            !face.post_script_name.starts_with("NotoSans"),
            face.monospaced,
            &face.post_script_name,
        )
    });
    for face in faces.into_iter().filter(|face| {
        face.families
            .iter()
            .all(|(family, _)| family != "Noto Sans")
    }) {
        fonts.push_face_info(face.clone());
    }
    Arc::new(fonts)
});

/// Opaque pixels, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl Figure {
    /// The figure drawn `width` pixels wide.
    pub fn picture(&self, width: u32) -> Result<Picture> {
        let fonts = if self.svg.chars().all(text::is_bundled) {
            &BUNDLED_FONTS
        } else {
            &ALL_FONTS
        };
        let options = Options {
            fontdb: Arc::clone(fonts),
            ..Options::default()
        };
        let tree = Tree::from_str(&self.svg, &options).map_err(Error::figure)?;
        let scale = f64::from(width) / self.width;
        let height = (self.height * scale).round() as u32;
        let white = vec![u8::MAX; 4 * width as usize * height as usize];
        let mut pixels = IntSize::from_wh(width, height)
            .and_then(|size| Pixmap::from_vec(white, size))
            .ok_or_else(|| Error::figure("it has no size"))?;
        resvg::render(
            &tree,
            Transform::from_scale(scale as f32, scale as f32),
            &mut pixels.as_mut(),
        );
        Ok(Picture {
            width,
            height,
            rgba: pixels.take(),
        })
    }

    /// At 300 dots an inch, which the file states.
    pub fn png(&self) -> Result<Vec<u8>> {
        let picture = self.picture((self.width * PRINT_DPI / SVG_DPI).round() as u32)?;
        let paletted = Paletted::of(&picture.rgba, u8::MAX, BLEND_DISTANCE);
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, picture.width, picture.height);
        let dots = (PRINT_DPI * INCHES_PER_METRE).round() as u32;
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(paletted.colours.as_flattened());
        // Filters predict a value from its neighbours, which means nothing for places in a palette.
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_pixel_dims(Some(png::PixelDimensions {
            xppu: dots,
            yppu: dots,
            unit: png::Unit::Meter,
        }));
        let mut writer = encoder.write_header().map_err(Error::figure)?;
        writer
            .write_image_data(&paletted.pixels)
            .and_then(|()| writer.finish())
            .map_err(Error::figure)?;
        Ok(bytes)
    }
}
