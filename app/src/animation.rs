//! Pictures as a looping GIF, which every program for slides plays.

use std::borrow::Cow;

use anyhow::Result;
use egui::{Color32, ColorImage};
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use play::tetris::Clip;
use reports::Paletted;
use study::Progress;

/// The last of a frame's 256 colours lets the frame before show through.
const UNCHANGED: u8 = u8::MAX;
/// The end stands still for this many hundredths of a second, before the loop begins again.
const LAST_DELAY: u16 = 150;

pub(crate) fn gif(clip: Clip, progress: &Progress) -> Result<Vec<u8>> {
    let [width, height] = Clip::SIZE;
    let (count, _) = clip.size_hint();
    let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut shown = ColorImage::filled(Clip::SIZE.map(usize::from), Color32::TRANSPARENT);
    // A frame is written once it is known how long it stays.
    let mut staying = None::<Frame<'_>>;
    for (done, picture) in clip.enumerate() {
        progress.step(done, count)?;
        if let Some(picture) = picture {
            if let Some(frame) = staying.replace(changes(&shown, &picture)) {
                encoder.write_frame(&frame)?;
            }
            shown = picture;
        }
        if let Some(frame) = &mut staying {
            frame.delay += (Clip::FRAME.as_millis() / 10) as u16;
        }
    }
    if let Some(mut frame) = staying {
        frame.delay += LAST_DELAY;
        encoder.write_frame(&frame)?;
    }
    Ok(encoder.into_inner()?)
}

/// The smallest frame that turns `before` into `after`.
fn changes(before: &ColorImage, after: &ColorImage) -> Frame<'static> {
    let width = after.width();
    let pixels = before.pixels().iter().zip(after.pixels()).enumerate();
    let changed: Vec<_> = pixels
        .filter(|(_, (before, after))| before != after)
        .map(|(at, (_, after))| (at % width, at / width, *after))
        .collect();
    // A frame cannot be empty, so one without a change is a single pixel.
    let bounds = |along: &dyn Fn(&(usize, usize, Color32)) -> usize| {
        let least = changed.iter().map(along).min().unwrap_or(0);
        let most = changed.iter().map(along).max().unwrap_or(0);
        (least, most - least + 1)
    };
    let (left, columns) = bounds(&|&(x, _, _)| x);
    let (top, rows) = bounds(&|&(_, y, _)| y);
    let rgba: Vec<_> = changed
        .iter()
        .flat_map(|(_, _, colour)| colour.to_array())
        .collect();
    // A colour that moved from frame to frame would flicker.
    let mut paletted = Paletted::of(&rgba, UNCHANGED - 1, 0);
    paletted.colours.resize(usize::from(UNCHANGED) + 1, [0; 3]);
    let mut buffer = vec![UNCHANGED; columns * rows];
    for ((x, y, _), place) in changed.iter().zip(paletted.pixels) {
        buffer[(y - top) * columns + x - left] = place;
    }
    Frame {
        left: left as u16,
        top: top as u16,
        width: columns as u16,
        height: rows as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        palette: Some(paletted.colours.concat()),
        buffer: Cow::Owned(buffer),
        ..Frame::default()
    }
}
