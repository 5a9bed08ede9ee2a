//! Measures and wraps labels, the same on every machine.

use std::sync::Once;

use plotters::style::{FontDesc, FontFamily, FontStyle, register_font};
use unicode_segmentation::UnicodeSegmentation;

/// A viewer without the first font takes a narrower one.
pub(super) const FAMILY: &str = "Noto Sans, Helvetica, Arial, sans-serif";
/// Plotters divides a size by this to get the SVG's `font-size`.
const SVG_DIVISOR: f64 = 1.24;
/// It measures by the font's whole height, which for Noto Sans is this many ems.
const NOTO_HEIGHT: f64 = 1.362;
const MAX_LINES: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Font {
    size: f64,
    bold: bool,
}

pub(super) const LABEL: Font = Font {
    size: 12.5,
    bold: false,
};
pub(super) const SMALL: Font = Font {
    size: 11.0,
    bold: false,
};
pub(super) const TITLE: Font = Font {
    size: 13.0,
    bold: true,
};
pub(super) const STAMP: Font = Font {
    size: 11.0,
    bold: true,
};

impl Font {
    pub(super) fn line_height(self) -> f64 {
        self.size * 1.25
    }

    pub(super) fn height(self, lines: &[String]) -> f64 {
        lines.len() as f64 * self.line_height()
    }

    pub(super) fn for_plotters(self, scale: f64) -> FontDesc<'static> {
        static REGISTER: Once = Once::new();
        REGISTER.call_once(|| {
            for (style, file) in [
                (FontStyle::Normal, notosans::REGULAR_TTF),
                (FontStyle::Bold, notosans::BOLD_TTF),
            ] {
                assert!(
                    register_font(FAMILY, style, file).is_ok(),
                    "the bundled fonts are valid"
                );
            }
        });
        let style = if self.bold {
            FontStyle::Bold
        } else {
            FontStyle::Normal
        };
        FontDesc::new(
            FontFamily::Name(FAMILY),
            self.size * scale * SVG_DIVISOR,
            style,
        )
    }

    /// Letters outside the bundled font get a generous guess, since the viewer chooses their font.
    pub(super) fn width(self, text: &str) -> f64 {
        const PRECISION: f64 = 10.0;
        let (bundled, others): (String, String) =
            text.chars().partition(|&letter| is_bundled(letter));
        let font = self.for_plotters(PRECISION * NOTO_HEIGHT / SVG_DIVISOR);
        let measured = font
            .box_size(&bundled)
            .map_or(0.0, |(width, _)| f64::from(width) / PRECISION);
        let ems = others.chars().map(|letter| match letter {
            ..'\u{900}' => 0.7,
            '\u{900}'..'\u{1f000}' => 1.0,
            _ => 1.3,
        });
        measured + ems.sum::<f64>() * self.size
    }

    /// Lines no wider than `width`, broken at spaces where possible. A very long text ends in an ellipsis.
    pub(super) fn wrap(self, text: &str, width: f64) -> Vec<String> {
        // XML allows none of these.
        let breaks = |letter: char| {
            letter.is_whitespace()
                || letter.is_control()
                || matches!(letter, '\u{fffe}' | '\u{ffff}')
        };
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(breaks).filter(|word| !word.is_empty()) {
            let pieces = if self.width(word) <= width {
                vec![word]
            } else {
                word.graphemes(true).collect()
            };
            for (index, piece) in pieces.into_iter().enumerate() {
                let longer = lines
                    .last()
                    .map(|line| format!("{line}{}{piece}", if index == 0 { " " } else { "" }));
                // A word that must be broken begins its own line.
                let may_join = index > 0 || piece == word;
                let is_full = lines.len() == MAX_LINES;
                match (lines.last_mut(), longer) {
                    (Some(line), Some(longer)) if may_join && self.width(&longer) <= width => {
                        *line = longer
                    }
                    (Some(line), _) if is_full => {
                        while self.width(&format!("{line}…")) > width && line.pop().is_some() {}
                        line.push('…');
                        return lines;
                    }
                    _ => lines.push(piece.to_owned()),
                }
            }
        }
        lines
    }
}

/// Latin, Greek, Cyrillic, common punctuation and the minus sign.
pub(super) fn is_bundled(letter: char) -> bool {
    matches!(letter, ..'\u{530}' | '\u{1e00}'..'\u{2070}' | '−')
}
