//! The options of `export` and `report` that de-identify, and what both say of the result.

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use study::{Disclosure, Sharing};

use super::output::Output;

#[derive(clap::Args)]
pub(super) struct ShareOptions {
    /// De-identify: only those who are analysed, under fresh codes, and no dates, notes, free text or numbers that are not marked as safe
    #[arg(long)]
    share: bool,
    /// With --share, merge the answers to a background question into two or three bands. It may be given several times
    #[arg(
        long,
        value_name = "QUESTION",
        requires = "share",
        value_delimiter = ','
    )]
    coarsen: Vec<String>,
    /// With --share, leave out the answers to a question. It may be given several times
    #[arg(
        long,
        value_name = "QUESTION",
        requires = "share",
        value_delimiter = ','
    )]
    drop: Vec<String>,
}

impl ShareOptions {
    /// `None` without `--share`.
    pub(super) fn sharing(self) -> Option<Sharing> {
        self.share.then_some(Sharing {
            coarsen: self.coarsen,
            drop: self.drop,
        })
    }
}

pub(super) fn ensure_shared(disclosure: &Disclosure, question: &str) -> Result<()> {
    ensure!(
        disclosure.withheld.iter().all(|id| id != question),
        "the answers to `{question}` are not shared, so a shared report cannot group or filter by them"
    );
    Ok(())
}

pub(super) fn tell(disclosure: &Disclosure, out: &mut Output) -> Result<()> {
    for sentence in disclosure.omissions() {
        out.line(sentence)?;
    }
    out.line(disclosure.uniqueness())?;
    if disclosure.unique > 0 {
        out.line(format!(
            "To make them fewer, add --coarsen QUESTION or --drop QUESTION for some of: {}.",
            disclosure.shared_background().join(", ")
        ))?;
    }
    Ok(())
}

pub(super) fn to_json(disclosure: &Disclosure) -> Value {
    json!({
        "left_out": disclosure.left_out,
        "unique": disclosure.unique,
        "background": disclosure.shared_background(),
        "coarsened": disclosure.coarsened,
        "withheld": disclosure.withheld,
        "partly_withheld": disclosure.partly_withheld,
        "unmarked": disclosure.unmarked,
    })
}
