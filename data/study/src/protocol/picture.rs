//! The pictures on the pages to read. They are part of the protocol, so they go wherever the study does.

use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use image::{
    DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult, RgbImage, Rgba, RgbaImage,
    imageops,
};

use super::keys::{PictureFile, PictureKey, StudyKey};
use crate::definition::{Checked, Mistake, counted, first_repeat, identifier};
use crate::{Error, Result};

const MAX_PICTURES: usize = 30;
const LINE_CHARS: usize = 120;

#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    pub id: String,
    /// A PNG or JPEG file.
    pub bytes: Arc<[u8]>,
    /// Such as `image/png`.
    pub media_type: &'static str,
    pub width: u32,
    pub height: u32,
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({}, {} by {})", self.id, self.width, self.height)
    }
}

impl Picture {
    pub const MAX_BYTES: usize = 300_000;
    /// In pixels: twice the width of a page's text.
    pub const MAX_SIDE: u32 = 1600;
    /// Of a file that is given to [`Self::fitted`].
    pub const MAX_SOURCE_BYTES: usize = 30_000_000;

    /// Red, green, blue and alpha, row by row. `None` if the file is damaged.
    pub fn pixels(&self) -> Option<Vec<u8>> {
        Some(
            image::load_from_memory(&self.bytes)
                .ok()?
                .into_rgba8()
                .into_raw(),
        )
    }

    pub fn data_url(&self) -> String {
        format!(
            "data:{};base64,{}",
            self.media_type,
            BASE64_STANDARD.encode(&self.bytes)
        )
    }

    /// A PNG or JPEG file as a protocol keeps it: upright, within the limits, and without what the camera added, such
    /// as where it was taken.
    pub fn fitted(file: &[u8]) -> Result<Vec<u8>> {
        fit(file).map_err(|_| Error::NotAPicture)
    }
}

fn fit(file: &[u8]) -> ImageResult<Vec<u8>> {
    let mut decoder = ImageReader::new(Cursor::new(file))
        .with_guessed_format()?
        .into_decoder()?;
    image::Limits::default().reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    let mut side = Picture::MAX_SIDE;
    loop {
        if image.width().max(image.height()) > side {
            image = image.thumbnail(side, side);
        }
        let flat = on_white(&image);
        // A drawing stays sharp as a PNG, and only a photograph needs JPEG to fit.
        let mut png = Vec::new();
        flat.write_to(&mut Cursor::new(&mut png), ImageFormat::Png)?;
        let mut jpeg = Vec::new();
        flat.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, 80))?;
        if let Some(bytes) = [png, jpeg]
            .into_iter()
            .find(|it| it.len() <= Picture::MAX_BYTES)
        {
            return Ok(bytes);
        }
        side = side * 3 / 4;
    }
}

/// Black lines on nothing would vanish in the dark theme.
fn on_white(image: &DynamicImage) -> RgbImage {
    let mut paper = RgbaImage::from_pixel(image.width(), image.height(), Rgba([255; 4]));
    imageops::overlay(&mut paper, image, 0, 0);
    DynamicImage::from(paper).into_rgb8()
}

/// The body of a `[[picture]]`.
pub(super) fn written(id: &str, file: &[u8]) -> String {
    let lines: Vec<_> = file
        .chunks(LINE_CHARS / 4 * 3)
        .map(|part| BASE64_STANDARD.encode(part))
        .collect();
    format!(
        "{} = \"{id}\"\n{} = '''\n{}'''\n",
        PictureKey::Id,
        PictureKey::Data,
        lines.join("\n")
    )
}

pub(super) fn check_all(files: &[PictureFile]) -> Checked<Vec<Picture>> {
    counted(StudyKey::Picture, files.len(), 0, MAX_PICTURES)?;
    if let Some(index) = first_repeat(files.iter().map(|file| &file.id)) {
        let mistake = Mistake::new(
            PictureKey::Id,
            "an earlier picture has this id",
            "Give each its own id.",
        );
        return Err(mistake.in_entry(StudyKey::Picture, index));
    }
    let check = |(index, file): (usize, &PictureFile)| {
        file.check()
            .map_err(|mistake| mistake.in_entry(StudyKey::Picture, index))
    };
    files.iter().enumerate().map(check).collect()
}

impl PictureFile {
    fn check(&self) -> Checked<Picture> {
        identifier(PictureKey::Id, &self.id)?;
        let refused = |problem: String| {
            Mistake::new(
                PictureKey::Data,
                problem,
                "Add it in the editor, which makes a picture fit.",
            )
        };
        let picture = self
            .decoded()
            .ok_or_else(|| refused("this is no PNG or JPEG file in Base64".to_owned()))?;
        if picture.bytes.len() > Picture::MAX_BYTES
            || picture.width.max(picture.height) > Picture::MAX_SIDE
        {
            return Err(refused(format!(
                "this picture is over the limit of {} kB, or of {} pixels a side",
                Picture::MAX_BYTES / 1000,
                Picture::MAX_SIDE
            )));
        }
        Ok(picture)
    }

    fn decoded(&self) -> Option<Picture> {
        let text: String = self.data.split_ascii_whitespace().collect();
        let bytes = BASE64_STANDARD.decode(text).ok()?;
        let format = image::guess_format(&bytes).ok()?;
        let (width, height) = ImageReader::with_format(Cursor::new(&bytes), format)
            .into_dimensions()
            .ok()?;
        Some(Picture {
            id: self.id.clone(),
            bytes: bytes.into(),
            media_type: format.to_mime_type(),
            width,
            height,
        })
    }
}
