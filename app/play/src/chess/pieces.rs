//! The pieces, drawn from our own outlines at the screen's resolution, since the bundled fonts have none.

use std::collections::BTreeMap;

use egui::{
    Color32, ColorImage, Context, Id, Painter, Rect, TextureHandle, TextureId, TextureOptions,
    Vec2, pos2,
};
use games::chess::{Piece, Side};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

/// Each is in a square of 100, and has its details in `currentColor`.
fn outline(piece: Piece) -> &'static str {
    match piece {
        Piece::Pawn => include_str!("pieces/pawn.svg"),
        Piece::Knight => include_str!("pieces/knight.svg"),
        Piece::Bishop => include_str!("pieces/bishop.svg"),
        Piece::Rook => include_str!("pieces/rook.svg"),
        Piece::Queen => include_str!("pieces/queen.svg"),
        Piece::King => include_str!("pieces/king.svg"),
    }
}

/// The lit and the shaded end of the fill, the edge and the details.
fn inks(side: Side) -> [&'static str; 4] {
    match side {
        Side::White => ["#ffffff", "#e2deef", "#24223a", "#24223a"],
        Side::Black => ["#4d4a68", "#25233a", "#100f1c", "#cbc7e4"],
    }
}

/// Resizing the window asks for every size on the way, so the pictures are dropped when there are this many.
const MOST_KEPT: usize = 96;

/// By whether it is white, the piece and its width in pixels.
type Pictures = BTreeMap<(bool, Piece, u32), TextureHandle>;

pub(super) fn paint(painter: &Painter, square: Rect, (side, piece): (Side, Piece), opacity: f32) {
    let density = painter.pixels_per_point();
    let pixels = (square.width() * density).round().max(1.0);
    // On whole pixels, or the picture would be blurred.
    let rect = Rect::from_min_size(
        (square.min * density).round() / density,
        Vec2::splat(pixels / density),
    );
    if let Some(texture) = texture(painter.ctx(), side, piece, pixels as u32) {
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        painter.image(texture, rect, whole, Color32::WHITE.gamma_multiply(opacity));
    }
}

fn texture(ctx: &Context, side: Side, piece: Piece, pixels: u32) -> Option<TextureId> {
    let id = Id::unique("chess pieces");
    let key = (side == Side::White, piece, pixels);
    let kept = ctx.data_mut(|data| {
        data.get_temp_mut_or_default::<Pictures>(id)
            .get(&key)
            .map(TextureHandle::id)
    });
    kept.or_else(|| {
        let handle = ctx.load_texture(
            "chess piece",
            picture(side, piece, pixels)?,
            TextureOptions::LINEAR,
        );
        let texture = handle.id();
        ctx.data_mut(|data| {
            let pictures = data.get_temp_mut_or_default::<Pictures>(id);
            if pictures.len() >= MOST_KEPT {
                pictures.clear();
            }
            pictures.insert(key, handle);
        });
        Some(texture)
    })
}

fn picture(side: Side, piece: Piece, pixels: u32) -> Option<ColorImage> {
    let [lit, shaded, edge, details] = inks(side);
    let outline = outline(piece);
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100">
        <linearGradient id="light" gradientUnits="userSpaceOnUse" x1="35" y1="0" x2="72" y2="0">
        <stop stop-color="{lit}"/><stop offset="1" stop-color="{shaded}"/></linearGradient>
        <g fill="url(#light)" stroke="{edge}" color="{details}" stroke-width="3" stroke-linejoin="round"
        stroke-linecap="round">{outline}</g></svg>"#
    );
    let tree = Tree::from_str(&svg, &Options::default()).ok()?;
    let mut pixmap = Pixmap::new(pixels, pixels)?;
    let scale = pixels as f32 / 100.0;
    resvg::render(
        &tree,
        Transform::from_scale(scale, scale),
        &mut pixmap.as_mut(),
    );
    Some(ColorImage::from_rgba_premultiplied(
        [pixels as usize; 2],
        pixmap.data(),
    ))
}
