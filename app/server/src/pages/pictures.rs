//! Pictures of the game for plain pages. Each is drawn once, by the code that draws the game.

use base64::prelude::{BASE64_STANDARD, Engine};
use egui::{ColorImage, Vec2, vec2};
use games::tetris::Rules;
use play::Aids;
use play::tetris::{Illustration, Mark};
use study::protocol::Words;

use crate::Result;

const STILL: Vec2 = vec2(132.0, 96.0);

#[derive(Default)]
pub(super) struct Pictures {
    marks: Vec<(Mark, String)>,
    versions: Vec<((Rules, Aids), Version)>,
}

/// What is special about some rules.
pub(super) struct Version {
    pub(super) url: String,
    /// The ids of the words that its loop is shown with.
    pub(super) captions: Vec<&'static str>,
}

impl Pictures {
    pub(super) fn mark(&mut self, mark: Mark) -> Result<&str> {
        let draw = || {
            data_url(&play::still(Mark::SIZE, |ui| {
                mark.paint(ui.painter(), ui.max_rect().center())
            }))
        };
        Ok(kept(&mut self.marks, mark, draw)?)
    }

    pub(super) fn version(&mut self, rules: &Rules, aids: Aids) -> Result<&Version> {
        kept(&mut self.versions, (*rules, aids), || {
            let illustration = Illustration::new(*rules, &Words::default()).with_aids(aids);
            Ok(Version {
                url: data_url(&play::still(STILL, |ui| illustration.still(ui, STILL)))?,
                captions: illustration
                    .storyboard()
                    .map(|(caption, _)| caption)
                    .collect(),
            })
        })
    }
}

fn kept<K: PartialEq, V>(
    all: &mut Vec<(K, V)>,
    key: K,
    make: impl FnOnce() -> Result<V>,
) -> Result<&V> {
    let index = all
        .iter()
        .position(|(known, _)| *known == key)
        .unwrap_or(all.len());
    if index == all.len() {
        all.push((key, make()?));
    }
    Ok(&all[index].1)
}

fn data_url(picture: &ColorImage) -> Result<String> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, picture.width() as u32, picture.height() as u32);
    encoder.set_color(png::ColorType::Rgba);
    let pixels: Vec<_> = picture
        .pixels()
        .iter()
        .flat_map(|it| it.to_array())
        .collect();
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(format!(
        "data:image/png;base64,{}",
        BASE64_STANDARD.encode(file)
    ))
}
