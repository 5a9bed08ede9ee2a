//! The print as plain text.

use std::fmt::{Display, Formatter, Result};

use super::{Block, Print};

impl Display for Print {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        writeln!(f, "{}\n{}", self.title, self.subtitle)?;
        for part in &self.parts {
            writeln!(
                f,
                "\n\n{}\n{}\n{}",
                part.title,
                "=".repeat(part.title.chars().count()),
                part.introduction
            )?;
            for card in &part.cards {
                writeln!(
                    f,
                    "\n{}\n{}",
                    card.name,
                    "-".repeat(card.name.chars().count())
                )?;
                card.blocks.iter().try_for_each(|block| block.fmt(f))?;
            }
        }
        Ok(())
    }
}

impl Display for Block {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Title(text) | Self::Text(text) => writeln!(f, "{text}"),
            Self::Question(text) => writeln!(f, "\n{text}"),
            Self::Note(text) => writeln!(f, "  Note: {text}"),
            Self::Options(options) => options
                .iter()
                .try_for_each(|option| writeln!(f, "  ( ) {option}")),
            Self::Boxes(boxes) => boxes
                .iter()
                .try_for_each(|label| writeln!(f, "  [ ] {label}")),
            Self::Slider([low, high]) => writeln!(f, "  {low} |----------| {high}"),
            Self::Passage(passage) => writeln!(f, "{passage}"),
            Self::Image { description, .. } => writeln!(f, "  Picture: {description}"),
            Self::Buttons(buttons) => writeln!(f, "  [{}]", buttons.join("] [")),
            Self::Pairs(pairs) => pairs
                .iter()
                .try_for_each(|(name, value)| writeln!(f, "  {name}: {value}")),
            Self::Pictures(pictures) => pictures
                .iter()
                .try_for_each(|it| writeln!(f, "  Picture: {}", it.caption)),
        }
    }
}
