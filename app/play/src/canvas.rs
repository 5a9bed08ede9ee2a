//! Fills egui's triangles into a picture, as the graphics card does for the window.

use egui::epaint::{ClippedShape, ImageDelta, Primitive, Vertex};
use egui::{Color32, ColorImage, Context, FullOutput, ImageData, Pos2, TextureId};

/// Corners are rounded to this fraction of a pixel. In whole numbers, two triangles agree on the edge that they share.
const SUBPIXELS: i64 = 256;

pub(crate) struct Canvas {
    size: [usize; 2],
    /// The glyphs, and the one white pixel that everything else is drawn with. A game uses no other texture.
    atlas: ColorImage,
    drawn: Vec<ClippedShape>,
}

impl Canvas {
    pub(crate) fn new(size: [usize; 2]) -> Self {
        Self {
            size,
            atlas: ColorImage::filled([1, 1], Color32::WHITE),
            drawn: Vec::new(),
        }
    }

    /// With nothing clipped. `None` if it is the same as last time, as it mostly is.
    pub(crate) fn draw(
        &mut self,
        ctx: &Context,
        mut output: FullOutput,
        ground: Color32,
    ) -> Option<ColorImage> {
        let deltas = output.textures_delta.set.get(&TextureId::default());
        for delta in deltas.into_iter().flatten() {
            self.update_atlas(delta);
        }
        output.textures_delta.clear();
        if output.shapes == self.drawn {
            return None;
        }
        self.drawn = std::mem::take(&mut output.shapes);
        let scale = output.pixels_per_point;
        let mut picture = ColorImage::filled(self.size, ground);
        for clipped in ctx.tessellate(self.drawn.clone(), scale) {
            if let Primitive::Mesh(mesh) = clipped.primitive {
                for corners in mesh.triangles() {
                    let mut corners = corners.map(|index| mesh.vertices[index as usize]);
                    for corner in &mut corners {
                        corner.pos *= scale;
                    }
                    self.fill(&mut picture, corners);
                }
            }
        }
        Some(picture)
    }

    fn update_atlas(&mut self, delta: &ImageDelta) {
        let ImageData::Color(patch) = &delta.image;
        let Some([left, top]) = delta.pos else {
            self.atlas = ColorImage::clone(patch);
            return;
        };
        for (y, row) in (top..).zip(patch.pixels().chunks(patch.width().max(1))) {
            let start = y * self.atlas.width() + left;
            self.atlas.pixels_mut()[start..start + row.len()].copy_from_slice(row);
        }
    }

    fn fill(&self, picture: &mut ColorImage, mut corners: [Vertex; 3]) {
        let fixed =
            |it: Vertex| [it.pos.x, it.pos.y].map(|at| (at * SUBPIXELS as f32).round() as i64);
        let [a, b, c] = corners.map(fixed);
        let area = Edge::new(a, b).side(c);
        if area == 0 {
            return;
        }
        if area < 0 {
            corners.swap(1, 2);
        }
        let [a, b, c] = corners.map(fixed);
        // Each is opposite the corner that it weighs.
        let edges = [Edge::new(b, c), Edge::new(c, a), Edge::new(a, b)];
        let is_flat = corners
            .iter()
            .all(|it| (it.color, it.uv) == (corners[0].color, corners[0].uv));
        let flat = is_flat.then(|| self.shade(&corners, [1.0, 0.0, 0.0]));

        let [width, height] = self.size.map(|length| length as i64);
        let top = (a[1].min(b[1]).min(c[1]) / SUBPIXELS).max(0);
        let bottom = (a[1].max(b[1]).max(c[1]) / SUBPIXELS).min(height - 1);
        let pixels = picture.pixels_mut();
        for y in top..=bottom {
            let span = edges
                .iter()
                .fold(0..width, |span, edge| edge.narrow(span, y));
            if let Some(colour) = flat.filter(|it| it.is_opaque() && !span.is_empty()) {
                let row = y * width;
                pixels[(row + span.start) as usize..(row + span.end) as usize].fill(colour);
                continue;
            }
            for x in span {
                let colour = flat.unwrap_or_else(|| {
                    let share =
                        |edge: Edge| edge.side([x, y].map(middle)) as f32 / area.abs() as f32;
                    self.shade(&corners, edges.map(share))
                });
                let pixel = &mut pixels[(y * width + x) as usize];
                *pixel = if colour.is_opaque() {
                    colour
                } else {
                    pixel.blend(colour)
                };
            }
        }
    }

    fn shade(&self, corners: &[Vertex; 3], weights: [f32; 3]) -> Color32 {
        let mut uv = Pos2::ZERO;
        let mut channels = [0.5; 4];
        for (corner, weight) in corners.iter().zip(weights) {
            uv += corner.uv.to_vec2() * weight;
            for (sum, channel) in channels.iter_mut().zip(corner.color.to_array()) {
                *sum += f32::from(channel) * weight;
            }
        }
        let [width, height] = self.atlas.resolution();
        let x = ((uv.x * width as f32) as usize).min(width - 1);
        let y = ((uv.y * height as f32) as usize).min(height - 1);
        let [red, green, blue, alpha] = channels.map(|channel| channel as u8);
        Color32::from_rgba_premultiplied(red, green, blue, alpha)
            * self.atlas.pixels()[y * width + x]
    }
}

fn middle(pixel: i64) -> i64 {
    pixel * SUBPIXELS + SUBPIXELS / 2
}

#[derive(Clone, Copy)]
struct Edge {
    from: [i64; 2],
    along: [i64; 2],
}

impl Edge {
    fn new(from: [i64; 2], to: [i64; 2]) -> Self {
        Self {
            from,
            along: [to[0] - from[0], to[1] - from[1]],
        }
    }

    /// Positive on the triangle's side.
    fn side(self, [x, y]: [i64; 2]) -> i64 {
        self.along[0] * (y - self.from[1]) - self.along[1] * (x - self.from[0])
    }

    /// The pixels of `span` in row `y` whose middles are on the triangle's side.
    fn narrow(self, span: std::ops::Range<i64>, y: i64) -> std::ops::Range<i64> {
        // A middle on the edge itself goes to just one of the two triangles that share it.
        let yields = i64::from([self.along[1], self.along[0]] > [0, 0]);
        let at_zero = self.side([0, y].map(middle)) - yields;
        let gain = -self.along[1] * SUBPIXELS;
        match gain {
            0 if at_zero >= 0 => span,
            0 => 0..0,
            1.. => span.start.max(-at_zero.div_euclid(gain))..span.end,
            _ => span.start..span.end.min(at_zero.div_euclid(-gain) + 1),
        }
    }
}
