//! Moves points sideways, never up or down, until each can be counted.

/// From the most readable to the smallest that prints well.
pub(super) const RADII: [f64; 4] = [2.9, 2.5, 2.1, 1.8];

/// The sideways offset of each of `heights`, which are sorted. `None` if the points need more than `width`.
pub(super) fn spread(heights: &[f64], radius: f64, width: f64) -> Option<Vec<f64>> {
    let pitch = 2.0 * radius + 1.3;
    let mut offsets: Vec<f64> = Vec::new();
    for tied in heights.chunk_by(|a, b| a == b) {
        // An even number of ties straddles the middle.
        let stagger = if tied.len() % 2 == 0 { 0.5 } else { 0.0 };
        let places = (0..)
            .map(|step| (f64::from(step) + stagger) * pitch)
            .flat_map(|offset| [offset, -offset]);
        let mut places = places.take_while(|offset| offset.abs() + radius <= width / 2.0);
        for height in tied {
            let placed = offsets.iter().zip(heights).rev();
            let near = placed.take_while(|(_, other)| (*other - height).abs() < pitch);
            let is_free = |place: &f64| {
                near.clone()
                    .all(|(x, y)| (x - place).hypot(y - height) > pitch - 0.5)
            };
            let offset = places.find(is_free)?;
            offsets.push(offset);
        }
    }
    Some(offsets)
}
