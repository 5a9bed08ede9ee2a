//! The rectangle in which a panel draws its data.

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Frame {
    /// One of `count` strips of equal width.
    pub(super) fn slot(self, index: usize, count: usize) -> Self {
        let width = (self.right - self.left) / count as f64;
        let left = self.left + index as f64 * width;
        Self {
            left,
            right: left + width,
            ..self
        }
    }

    pub(super) fn centre(self) -> f64 {
        self.left.midpoint(self.right)
    }
}
