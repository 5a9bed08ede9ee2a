//! A text to read, from Markdown: headings, emphasis, lists and pictures. All else in it stays plain text.

use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};

use super::picture::Picture;
use crate::definition::{Checked, Mistake};

/// Lists within lists are indented up to here.
const MAX_DEPTH: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    Text(Style, Vec<Span>),
    /// With the words for those who cannot see it.
    Picture(Picture, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Paragraph,
    Heading,
    Subheading,
    /// `depth` counts from 1. An entry without a number has a bullet.
    Entry {
        depth: usize,
        number: Option<u64>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub bold: bool,
    pub italic: bool,
}

struct Reader<'a> {
    pictures: &'a [Picture],
    blocks: Vec<Block>,
    style: Style,
    spans: Vec<Span>,
    bold: usize,
    italic: usize,
    /// For each open list, the number of its next entry.
    lists: Vec<Option<u64>>,
    /// The picture whose description is being read.
    picture: Option<&'a Picture>,
}

pub(super) fn parse(markdown: &str, pictures: &[Picture]) -> Checked<Vec<Block>> {
    let mut reader = Reader {
        pictures,
        blocks: Vec::new(),
        style: Style::Paragraph,
        spans: Vec::new(),
        bold: 0,
        italic: 0,
        lists: Vec::new(),
        picture: None,
    };
    for event in Parser::new(markdown) {
        match event {
            Event::Start(tag) => reader.start(&tag)?,
            Event::End(tag) => reader.end(tag)?,
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                reader.write(&text)
            }
            // As in every other text of a protocol, a line ends where it was ended.
            Event::SoftBreak | Event::HardBreak => reader.write("\n"),
            _ => {}
        }
    }
    Ok(reader.blocks)
}

impl Reader<'_> {
    fn start(&mut self, tag: &Tag<'_>) -> Checked<()> {
        match tag {
            Tag::Heading { level, .. } if *level <= HeadingLevel::H2 => self.style = Style::Heading,
            Tag::Heading { .. } => self.style = Style::Subheading,
            Tag::Strong => self.bold += 1,
            Tag::Emphasis => self.italic += 1,
            Tag::List(first) => {
                self.end_block();
                self.lists.push(*first);
            }
            Tag::Item => {
                let depth = self.lists.len().min(MAX_DEPTH);
                if let Some(next) = self.lists.last_mut() {
                    self.style = Style::Entry {
                        depth,
                        number: *next,
                    };
                    *next = next.map(|number| number + 1);
                }
            }
            Tag::Image { dest_url, .. } => {
                self.end_block();
                let known = self.pictures.iter().map(|it| it.id.as_str());
                let found = self.pictures.iter().find(|it| it.id == **dest_url);
                self.picture =
                    Some(found.ok_or_else(|| Mistake::unknown("", "picture", dest_url, known))?);
            }
            _ => {}
        }
        Ok(())
    }

    fn end(&mut self, tag: TagEnd) -> Checked<()> {
        match tag {
            TagEnd::Strong => self.bold -= 1,
            TagEnd::Emphasis => self.italic -= 1,
            TagEnd::List(_) => _ = self.lists.pop(),
            TagEnd::Image => self.end_picture()?,
            TagEnd::Link => {}
            _ => self.end_block(),
        }
        Ok(())
    }

    fn write(&mut self, text: &str) {
        let bold = self.bold > 0;
        let italic = self.italic > 0;
        match self.spans.last_mut() {
            Some(last) if (last.bold, last.italic) == (bold, italic) => last.text.push_str(text),
            _ => self.spans.push(Span {
                text: text.to_owned(),
                bold,
                italic,
            }),
        }
    }

    fn end_block(&mut self) {
        let spans = std::mem::take(&mut self.spans);
        if spans.iter().any(|span| !span.text.trim().is_empty()) {
            self.blocks.push(Block::Text(self.style, spans));
        }
        self.style = Style::Paragraph;
    }

    fn end_picture(&mut self) -> Checked<()> {
        let Some(picture) = self.picture.take() else {
            return Ok(());
        };
        let words: String = self.spans.drain(..).map(|span| span.text).collect();
        if words.trim().is_empty() {
            return Err(Mistake::new(
                "",
                format!("the picture `{}` has no description", picture.id),
                format!(
                    "Say what it shows between the brackets of ![…]({}).",
                    picture.id
                ),
            ));
        }
        self.blocks.push(Block::Picture(picture.clone(), words));
        Ok(())
    }
}
