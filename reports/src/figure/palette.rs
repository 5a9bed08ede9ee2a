//! A picture as a few colours and a byte for each pixel, as a GIF needs. It makes a PNG a quarter of the size.

use std::collections::BTreeMap;

type Rgb = [u8; 3];

/// A colour that runs on for this many pixels is of a flat area. Any other is a blend along an edge.
const FLAT_RUN: usize = 24;

pub struct Paletted {
    pub colours: Vec<Rgb>,
    /// Each pixel's place among `colours`.
    pub pixels: Vec<u8>,
}

/// One of the picture's own colours, and the nearest to it that the palette has so far.
struct Shade {
    colour: Rgb,
    pixels: u64,
    is_flat: bool,
    nearest: u8,
    squared_distance: u64,
}

impl Paletted {
    /// The colour that is missed most joins the palette, until none is or `last_place` is taken. So flat areas keep their
    /// colours, and only the blends along edges move a little. A blend is not missed within `blend_distance` of another
    /// colour, and fewer colours pack better.
    pub fn of(rgba: &[u8], last_place: u8, blend_distance: u64) -> Self {
        let mut shades = Vec::new();
        let mut places = BTreeMap::new();
        let mut runs = Vec::new();
        let mut rest = rgba.as_chunks::<4>().0;
        while !rest.is_empty() {
            let run;
            (run, rest) = rest.split_at(first_run(rest));
            let [red, green, blue, _] = run[0];
            let place = *places.entry(u32::from_ne_bytes(run[0])).or_insert_with(|| {
                shades.push(Shade::new([red, green, blue]));
                shades.len() - 1
            });
            shades[place].pixels += run.len() as u64;
            shades[place].is_flat |= run.len() >= FLAT_RUN;
            runs.push((place, run.len()));
        }

        let mut colours = Vec::new();
        for index in 0..=last_place {
            let missed = shades.iter().filter(|it| it.is_missed(blend_distance));
            let Some(worst) = missed.max_by_key(|it| it.pixels * it.squared_distance) else {
                break;
            };
            let colour = worst.colour;
            colours.push(colour);
            for shade in &mut shades {
                shade.offer(index, colour);
            }
        }

        let mut pixels = Vec::with_capacity(rgba.len() / 4);
        for (place, length) in runs {
            pixels.resize(pixels.len() + length, shades[place].nearest);
        }
        Self { colours, pixels }
    }
}

/// How many pixels in a row equal the first. Most of a figure is flat, so this compares blocks for as long as it can.
fn first_run(pixels: &[[u8; 4]]) -> usize {
    let flat = [pixels[0]; 8];
    let blocks = pixels.as_chunks().0.iter().take_while(|it| **it == flat);
    let in_blocks = blocks.count() * flat.len();
    let beyond = pixels[in_blocks..]
        .iter()
        .take_while(|it| **it == pixels[0]);
    in_blocks + beyond.count()
}

impl Shade {
    fn new(colour: Rgb) -> Self {
        Self {
            colour,
            pixels: 0,
            is_flat: false,
            nearest: 0,
            // Farther than black is from white.
            squared_distance: 3 * 256 * 256,
        }
    }

    fn is_missed(&self, blend_distance: u64) -> bool {
        let allowed = if self.is_flat { 0 } else { blend_distance };
        self.squared_distance > allowed.pow(2)
    }

    fn offer(&mut self, index: u8, colour: Rgb) {
        let gap = |part: usize| u64::from(self.colour[part].abs_diff(colour[part])).pow(2);
        let squared_distance = gap(0) + gap(1) + gap(2);
        if squared_distance < self.squared_distance {
            self.nearest = index;
            self.squared_distance = squared_distance;
        }
    }
}
