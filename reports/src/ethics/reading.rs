//! A text to read. It is handed on as plain words and their styles, so that none of it can become markup.

use std::fmt::{Display, Formatter, Result};

use serde::Serialize;
use study::Protocol;
use study::protocol::{self, Style};

use super::Block;
use super::blocks::CODE;

/// A paragraph, a heading or an entry of a list.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct Passage {
    /// The name of its class in the page.
    style: &'static str,
    /// Of an entry: how deep it lies, from 1, and its bullet or number.
    depth: usize,
    marker: String,
    spans: Vec<Span>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Span {
    text: String,
    bold: bool,
    italic: bool,
}

pub(super) fn block(protocol: &Protocol, block: &protocol::Block) -> Block {
    let (style, spans) = match block {
        protocol::Block::Text(style, spans) => (*style, spans),
        protocol::Block::Picture(picture, description) => {
            return Block::Image {
                url: picture.data_url(),
                description: description.clone(),
            };
        }
    };
    let (style, depth, marker) = match style {
        Style::Paragraph => ("text", 0, String::new()),
        Style::Heading => ("heading", 0, String::new()),
        Style::Subheading => ("subheading", 0, String::new()),
        Style::Entry {
            depth,
            number: None,
        } => ("entry", depth, "•".to_owned()),
        Style::Entry {
            depth,
            number: Some(number),
        } => ("entry", depth, format!("{number}.")),
    };
    let span = |span: &protocol::Span| Span {
        text: protocol.fill_gaps(&span.text, CODE),

        bold: span.bold,
        italic: span.italic,
    };
    Block::Passage(Passage {
        style,
        depth,
        marker,
        spans: spans.iter().map(span).collect(),
    })
}

impl Display for Passage {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self.style {
            "heading" => f.write_str("\n# ")?,
            "subheading" => f.write_str("\n## ")?,
            "entry" => write!(f, "{}{} ", "  ".repeat(self.depth), self.marker)?,
            _ => {}
        }
        self.spans.iter().try_for_each(|span| {
            let stars = "*".repeat(2 * usize::from(span.bold) + usize::from(span.italic));
            write!(f, "{stars}{}{stars}", span.text)
        })
    }
}
