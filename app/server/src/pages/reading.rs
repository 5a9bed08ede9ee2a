//! A text to read, as plain words and their styles, so that none of it can become markup.

use minijinja::value::Serde;
use minijinja::{Value, context};
use study::protocol::{Block, Span, Style};

/// The entries of one list come together. `fill` fills a text's gaps, such as `{contact}`.
pub(super) fn blocks(blocks: &[Block], fill: impl Fn(&str) -> String) -> Vec<Value> {
    let spans = |spans: &[Span]| -> Vec<Value> {
        let span = |span: &Span| context!(text => fill(&span.text), bold => span.bold, italic => span.italic);
        spans.iter().map(span).collect()
    };
    let entry = |block: &Block| match block {
        Block::Text(Style::Entry { number, .. }, own) => {
            Some(context!(number => Serde(number), spans => spans(own)))
        }
        _ => None,
    };
    let group = |group: &[Block]| match &group[0] {
        Block::Picture(picture, description) => {
            context!(kind => "picture", url => picture.data_url(), description => description.as_str())
        }
        Block::Text(Style::Entry { depth, number }, _) => {
            let entries: Vec<_> = group.iter().filter_map(entry).collect();
            context!(kind => if number.is_some() { "ol" } else { "ul" }, depth => *depth, entries)
        }
        Block::Text(Style::Heading, own) => context!(kind => "h2", spans => spans(own)),
        Block::Text(Style::Subheading, own) => context!(kind => "h3", spans => spans(own)),
        Block::Text(Style::Paragraph, own) => context!(kind => "p", spans => spans(own)),
    };
    blocks
        .chunk_by(|a, b| list(a).is_some() && list(a) == list(b))
        .map(group)
        .collect()
}

/// The depth of the list that it is an entry of, and whether that is numbered.
fn list(block: &Block) -> Option<(usize, bool)> {
    match block {
        Block::Text(Style::Entry { depth, number }, _) => Some((*depth, number.is_some())),
        _ => None,
    }
}
