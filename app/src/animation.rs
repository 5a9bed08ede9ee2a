//! Pictures as a looping GIF, which every program for slides plays.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use egui::{Color32, ColorImage};
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use play::tetris::Clip;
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
        .map(|(at, (_, after))| (at % width, at / width, [after.r(), after.g(), after.b()]))
        .collect();
    // A frame cannot be empty, so one without a change is a single pixel.
    let bounds = |along: &dyn Fn(&(usize, usize, Rgb)) -> usize| {
        let least = changed.iter().map(along).min().unwrap_or(0);
        let most = changed.iter().map(along).max().unwrap_or(0);
        (least, most - least + 1)
    };
    let (left, columns) = bounds(&|&(x, _, _)| x);
    let (top, rows) = bounds(&|&(_, y, _)| y);
    let (palette, indices) = palette(changed.iter().map(|&(_, _, colour)| colour));
    let mut buffer = vec![UNCHANGED; columns * rows];
    for (x, y, colour) in &changed {
        buffer[(y - top) * columns + x - left] = indices[colour];
    }
    Frame {
        left: left as u16,
        top: top as u16,
        width: columns as u16,
        height: rows as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        palette: Some(palette.concat()),
        buffer: Cow::Owned(buffer),
        ..Frame::default()
    }
}

type Rgb = [u8; 3];

/// The commonest colours, and for every colour the nearest of those. A piece's flat colour stays exact in this way,
/// where a quantiser that blends would make it flicker from frame to frame.
fn palette(pixels: impl Iterator<Item = Rgb>) -> (Vec<Rgb>, BTreeMap<Rgb, u8>) {
    let mut counts = BTreeMap::<Rgb, usize>::new();
    for colour in pixels {
        *counts.entry(colour).or_default() += 1;
    }
    let mut palette: Vec<_> = counts.keys().copied().collect();
    palette.sort_by_key(|colour| Reverse(counts[colour]));
    palette.truncate(UNCHANGED.into());
    let nearest = |colour: Rgb| {
        let distance = |other: &Rgb| -> u32 {
            let gaps = colour.iter().zip(other).map(|(a, b)| a.abs_diff(*b));
            gaps.map(|gap| u32::from(gap).pow(2)).sum()
        };
        let closest = (0..UNCHANGED)
            .zip(&palette)
            .min_by_key(|(_, other)| distance(other));
        (colour, closest.map_or(0, |(index, _)| index))
    };
    let indices = counts.into_keys().map(nearest).collect();
    palette.resize(usize::from(UNCHANGED) + 1, [0; 3]);
    (palette, indices)
}
