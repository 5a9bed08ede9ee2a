//! Figures: drawn once as SVG, together with where their parts are.

mod axis;
mod bars;
mod canvas;
mod compact;
mod file;
mod footnote;
mod frame;
mod layout;
mod palette;
mod plots;
mod raster;
mod rows;
mod text;

pub use palette::Paletted;
pub(crate) use plots::ticked::Ticked;
pub use raster::Picture;
use serde::Serialize;
use study::Id;

/// How far from a point's centre the pointer is still on it.
const REACH: f64 = 7.0;

/// Lengths are in the SVG's pixels, 96 to the inch, from its top left corner.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Figure {
    /// Its file's name, without the ending.
    pub id: String,
    pub title: String,
    /// How to read it.
    pub caption: String,
    pub svg: String,
    pub width: f64,
    pub height: f64,
    #[serde(skip)]
    pub points: Vec<Point>,
    #[serde(skip)]
    pub regions: Vec<Region>,
}

/// One person's value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Point {
    pub x: f64,
    pub y: f64,
    /// Who it is, and the value.
    pub text: String,
    pub session: Id,
    /// The recorded game behind it.
    pub game: Option<Id>,
}

/// The strip that one group takes up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Region {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
    pub name: String,
    /// The group's numbers, a line each.
    pub text: String,
}

pub(crate) fn titled(dataset: &analysis::Dataset, title: &str) -> String {
    match (dataset.simulated, dataset.pilots) {
        (true, true) => format!("{title} (simulated pilot data)"),
        (true, false) => format!("{title} (simulated data)"),
        (false, true) => format!("{title} (pilot data)"),
        (false, false) => title.to_owned(),
    }
}

impl Figure {
    /// The point under the pointer. There are several where a crowd shares one spot.
    pub fn points_at(&self, x: f64, y: f64) -> Vec<&Point> {
        let distance = |point: &Point| (point.x - x).hypot(point.y - y);
        let near = || self.points.iter().filter(|point| distance(point) <= REACH);
        let nearest = near()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .map(|point| (point.x, point.y));
        near()
            .filter(|point| Some((point.x, point.y)) == nearest)
            .collect()
    }

    pub fn region_at(&self, x: f64, y: f64) -> Option<&Region> {
        self.regions.iter().find(|area| {
            (area.left..area.right).contains(&x) && (area.top..area.bottom).contains(&y)
        })
    }
}
