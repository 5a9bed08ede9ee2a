//! The blocks that most screens have.

use study::Protocol;

use super::Block;

/// Stands where a participant sees their own code.
pub(super) const CODE: &str = "(their code)";

/// A title and a text of the protocol, in paragraphs.
pub(super) fn page(protocol: &Protocol, title: &str, text: &str) -> Vec<Block> {
    let text = fill(protocol, text);
    let paragraphs = text
        .split("\n\n")
        .filter(|paragraph| !paragraph.trim().is_empty());
    [Block::Title(title.to_owned())]
        .into_iter()
        .chain(paragraphs.map(|text| Block::Text(text.to_owned())))
        .collect()
}

pub(super) fn fill(protocol: &Protocol, text: &str) -> String {
    protocol.fill(text, CODE)
}

pub(super) fn buttons(protocol: &Protocol, words: &[&str]) -> Block {
    Block::Buttons(
        words
            .iter()
            .map(|word| protocol.words.get(word).to_owned())
            .collect(),
    )
}
