//! Shortens the SVG that plotters writes, which gives every mark an element with every attribute.

use resvg::usvg::roxmltree::{Document, Node};

use super::text::FAMILY;
use crate::{Error, Result};

/// The attributes that a group can hold for its marks, each with the value that goes without saying.
const INHERITED: [(&str, &str); 7] = [
    ("fill", "none"),
    ("stroke", "none"),
    ("stroke-width", "1"),
    ("font-family", FAMILY),
    ("font-size", ""),
    ("font-weight", ""),
    ("text-anchor", "start"),
];

/// Marks that look alike, and are drawn one after the other.
struct Run {
    /// Its attributes, each after a space.
    style: String,
    /// Whether `marks` are the parts of one path, and not elements.
    is_a_path: bool,
    marks: Vec<String>,
}

/// The marks of `svg`, without the element around them. Labels come last, so that nothing covers one.
pub(super) fn marks(svg: &str) -> Result<String> {
    let document = Document::parse(svg).map_err(Error::figure)?;
    let mut shapes: Vec<Run> = Vec::new();
    let mut labels: Vec<Run> = Vec::new();
    for node in document.root_element().children().filter(Node::is_element) {
        let run = Run::of(node);
        let is_alike = |it: &&mut Run| it.style == run.style && it.is_a_path == run.is_a_path;
        if node.has_tag_name("text") {
            match labels.iter_mut().find(is_alike) {
                Some(alike) => alike.marks.extend(run.marks),
                None => labels.push(run),
            }
        } else {
            match shapes.last_mut().filter(is_alike) {
                Some(alike) => alike.marks.extend(run.marks),
                None => shapes.push(run),
            }
        }
    }
    Ok(shapes.iter().chain(&labels).map(Run::written).collect())
}

impl Run {
    fn of(node: Node<'_, '_>) -> Self {
        let value = |name| node.attribute(name).unwrap_or_default();
        let is_opaque = value("opacity") == "1";
        match node.tag_name().name() {
            "polyline" if is_opaque => {
                Self::path(style(node), format!("M{}", value("points").trim_end()))
            }
            // A disc is a stroke of next to no length, with round ends.
            "circle" if is_opaque => {
                let colour = value("fill");
                let width = 2 * value("r").parse::<u32>().unwrap_or_default();
                Self::path(
                    format!(r#" stroke="{colour}" stroke-width="{width}" stroke-linecap="round""#),
                    format!("M{},{}h1", value("cx"), value("cy")),
                )
            }
            _ => Self {
                style: style(node),
                is_a_path: false,
                marks: vec![element(node)],
            },
        }
    }

    fn path(style: String, part: String) -> Self {
        Self {
            style,
            is_a_path: true,
            marks: vec![part],
        }
    }

    fn written(&self) -> String {
        let style = &self.style;
        match self.marks.as_slice() {
            parts if self.is_a_path => format!("<path{style} d=\"{}\"/>\n", parts.concat()),
            [only] => only.replacen(' ', &format!("{style} "), 1),
            elements => format!("<g{style}>\n{}</g>\n", elements.concat()),
        }
    }
}

fn style(node: Node<'_, '_>) -> String {
    let mut style = String::new();
    for (name, usual) in INHERITED {
        if let Some(value) = node.attribute(name).filter(|value| *value != usual) {
            style += &format!(r#" {name}="{value}""#);
        }
    }
    // Only lines are translucent. An `opacity` would cost each a layer of pixels of its own.
    if let Some(opacity) = node.attribute("opacity").filter(|value| *value != "1") {
        style += &format!(r#" stroke-opacity="{opacity}""#);
    }
    style
}

/// With its place and its text, but not its style.
fn element(node: Node<'_, '_>) -> String {
    let tag = node.tag_name().name();
    let is_style = |name| name == "opacity" || INHERITED.iter().any(|(it, _)| *it == name);
    let place: String = node
        .attributes()
        .filter(|it| !is_style(it.name()))
        .map(|it| format!(r#" {}="{}""#, it.name(), it.value()))
        .collect();
    match node.first_child() {
        Some(text) => {
            // As plotters has escaped it.
            let text = node.document().input_text()[text.range()].trim();
            format!("<{tag}{place}>{text}</{tag}>\n")
        }
        None => format!("<{tag}{place}/>\n"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Figure;

    /// As plotters writes them. The lines cross, and the white disc hides part of the black one.
    const MARKS: &str = r##"
        <rect x="100" y="100" width="500" height="400" opacity="1" fill="#56B4E9" stroke="none"/>
        <rect x="900" y="100" width="500" height="400" opacity="1" fill="#56B4E9" stroke="none"/>
        <polyline fill="none" opacity="1" stroke="#000000" stroke-width="40" points="0,300 2000,300 "/>
        <polyline fill="none" opacity="1" stroke="#000000" stroke-width="40" points="700,0 700,900 1500,900 "/>
        <polyline fill="none" opacity="0.3" stroke="#000000" stroke-width="80" points="0,700 2000,700 "/>
        <polyline fill="none" opacity="0.3" stroke="#000000" stroke-width="80" points="1700,0 1700,1000 "/>
        <circle cx="300" cy="800" r="150" opacity="1" fill="#000000" stroke="none" stroke-width="1"/>
        <circle cx="400" cy="800" r="100" opacity="1" fill="#FFFFFF" stroke="none" stroke-width="1"/>
        <circle cx="450" cy="800" r="30" opacity="1" fill="#000000" stroke="none" stroke-width="1"/>
        <polygon opacity="1" fill="#E69F00" points="1000,500 1200,800 800,800 "/>
        <text x="1500" y="550" text-anchor="middle" font-family="Noto Sans" font-size="150" opacity="1" fill="#000000">
        a &lt;b&gt; &amp; c
        </text>"##;

    fn whole(marks: &str) -> String {
        let size = r#"width="200" height="100" viewBox="0 0 2000 1000""#;
        format!(r#"<svg {size} xmlns="http://www.w3.org/2000/svg" fill="none">{marks}</svg>"#)
    }

    fn pixels(marks: &str) -> Vec<u8> {
        let figure = Figure {
            id: String::new(),
            title: String::new(),
            caption: String::new(),
            svg: whole(marks),
            width: 200.0,
            height: 100.0,
            points: Vec::new(),
            regions: Vec::new(),
        };
        figure.picture(200).unwrap().rgba
    }

    #[test]
    fn the_shorter_marks_draw_the_same_picture() {
        let short = marks(&whole(MARKS)).unwrap();
        assert!(short.len() < MARKS.len() * 3 / 4, "{short}");
        assert!(short.contains(">a &lt;b&gt; &amp; c</text>"), "{short}");
        let drawn = pixels(MARKS).into_iter().zip(pixels(&short));
        let gaps: Vec<_> = drawn.map(|(a, b)| a.abs_diff(b)).collect();
        // Only the edge of a disc may differ, by a step or two of its smoothing.
        assert!(gaps.iter().all(|&gap| gap <= 48), "{:?}", gaps.iter().max());
        assert!(gaps.iter().filter(|&&gap| gap > 2).count() < gaps.len() / 100);
    }
}
