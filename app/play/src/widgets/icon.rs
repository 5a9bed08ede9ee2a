//! Icons, drawn as shapes because no font can be trusted to have them.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Icon {
    Left,
    Right,
    Up,
    Down,
    Clockwise,
    Anticlockwise,
    /// An arrow down to the floor.
    Drop,
    Previous,
    Next,
    First,
    Last,
    Play,
    Backwards,
    Pause,
    Minus,
    Plus,
    Lock,
    Check,
    Info,
    Alert,
    Camera,
    Film,
    Keyboard,
}

/// Draws in a square that runs from -1 to 1.
struct Pen<'a> {
    painter: &'a Painter,
    centre: Pos2,
    half: f32,
    /// -1 draws the mirror image.
    flip: f32,
    stroke: Stroke,
}

impl Pen<'_> {
    fn at(&self, (x, y): (f32, f32)) -> Pos2 {
        self.centre + vec2(x * self.flip, y) * self.half
    }

    fn line(&self, points: &[(f32, f32)]) {
        self.painter.line(
            points.iter().map(|&point| self.at(point)).collect(),
            self.stroke,
        );
    }

    /// Clockwise from `from` to `to`, in degrees from three o'clock.
    fn arc(&self, (x, y): (f32, f32), radius: f32, from: f32, to: f32) {
        let angles =
            (0..=16_u8).map(|step| egui::lerp(from..=to, f32::from(step) / 16.0).to_radians());
        self.line(
            &angles
                .map(|angle| (x + radius * angle.cos(), y + radius * angle.sin()))
                .collect::<Vec<_>>(),
        );
    }

    fn triangle(&self, corners: [(f32, f32); 3]) {
        let mut points = corners.map(|corner| self.at(corner)).to_vec();
        if self.flip < 0.0 {
            points.reverse();
        }
        self.painter.add(Shape::convex_polygon(
            points,
            self.stroke.color,
            Stroke::NONE,
        ));
    }

    fn bar(&self, from: (f32, f32), to: (f32, f32)) {
        self.painter.rect_filled(
            Rect::from_two_pos(self.at(from), self.at(to)),
            1.0,
            self.stroke.color,
        );
    }

    fn frame(&self, from: (f32, f32), to: (f32, f32)) {
        let rect = Rect::from_two_pos(self.at(from), self.at(to));
        let stroke = self.stroke;
        self.painter.rect_stroke(
            rect,
            3.0,
            (stroke.width * 0.75, stroke.color),
            egui::StrokeKind::Inside,
        );
    }

    /// A ring round an exclamation mark, or round an `i` if `way` is -1.
    fn notice(&self, way: f32) {
        self.painter.circle_stroke(
            self.centre,
            self.half * 0.92,
            (self.stroke.width * 0.7, self.stroke.color),
        );
        self.line(&[(0.0, -0.52 * way), (0.0, 0.14 * way)]);
        self.painter.circle_filled(
            self.at((0.0, 0.45 * way)),
            self.stroke.width * 0.6,
            self.stroke.color,
        );
    }
}

impl Icon {
    /// Draws the icon `size` across.
    pub fn paint(self, painter: &Painter, centre: Pos2, size: f32, colour: Color32) {
        let flip = if matches!(
            self,
            Self::Left | Self::Anticlockwise | Self::Previous | Self::First | Self::Backwards
        ) {
            -1.0
        } else {
            1.0
        };
        let pen = Pen {
            painter,
            centre,
            half: size / 2.0,
            flip,
            stroke: Stroke::new((size / 8.0).max(1.0), colour),
        };
        match self {
            Self::Left | Self::Right => {
                pen.line(&[(-0.8, 0.0), (0.7, 0.0)]);
                pen.line(&[(0.1, -0.6), (0.7, 0.0), (0.1, 0.6)]);
            }
            Self::Up | Self::Down => {
                let way = if self == Self::Up { -1.0 } else { 1.0 };
                pen.line(&[(0.0, -0.8 * way), (0.0, 0.7 * way)]);
                pen.line(&[(-0.6, 0.1 * way), (0.0, 0.7 * way), (0.6, 0.1 * way)]);
            }
            Self::Clockwise | Self::Anticlockwise => {
                pen.arc((0.0, 0.05), 0.72, 30.0, 315.0);
                pen.triangle([(0.9, -0.9), (0.9, -0.1), (0.1, -0.1)]);
            }
            Self::Drop => {
                pen.line(&[(0.0, -0.9), (0.0, 0.35)]);
                pen.line(&[(-0.55, -0.2), (0.0, 0.35), (0.55, -0.2)]);
                pen.line(&[(-0.8, 0.8), (0.8, 0.8)]);
            }
            Self::Previous | Self::Next => pen.line(&[(-0.3, -0.65), (0.35, 0.0), (-0.3, 0.65)]),
            Self::First | Self::Last => {
                pen.triangle([(-0.7, -0.7), (0.4, 0.0), (-0.7, 0.7)]);
                pen.bar((0.45, -0.7), (0.72, 0.7));
            }
            Self::Play | Self::Backwards => {
                pen.triangle([(-0.6, -0.85), (0.85, 0.0), (-0.6, 0.85)])
            }
            Self::Pause => {
                pen.bar((-0.65, -0.75), (-0.2, 0.75));
                pen.bar((0.2, -0.75), (0.65, 0.75));
            }
            Self::Minus => pen.line(&[(-0.7, 0.0), (0.7, 0.0)]),
            Self::Plus => {
                pen.line(&[(-0.7, 0.0), (0.7, 0.0)]);
                pen.line(&[(0.0, -0.7), (0.0, 0.7)]);
            }
            Self::Lock => {
                pen.arc((0.0, -0.35), 0.42, 150.0, 390.0);
                pen.bar((-0.7, -0.15), (0.7, 0.8));
            }
            Self::Check => pen.line(&[(-0.75, 0.05), (-0.25, 0.55), (0.75, -0.55)]),
            Self::Info => pen.notice(-1.0),
            Self::Alert => pen.notice(1.0),
            Self::Camera => {
                pen.frame((-1.1, -0.6), (1.1, 0.85));
                pen.bar((-0.45, -0.95), (0.45, -0.55));
                pen.arc((0.0, 0.12), 0.33, 0.0, 360.0);
            }
            Self::Film => {
                pen.frame((-1.1, -0.85), (1.1, 0.85));
                pen.triangle([(-0.3, -0.42), (0.45, 0.0), (-0.3, 0.42)]);
            }
            Self::Keyboard => {
                pen.frame((-1.3, -0.85), (1.3, 0.85));
                [-0.7, -0.23, 0.23, 0.7]
                    .into_iter()
                    .for_each(|x| pen.bar((x - 0.13, -0.4), (x + 0.13, -0.12)));
                pen.bar((-0.6, 0.18), (0.6, 0.42));
            }
        }
    }
}
