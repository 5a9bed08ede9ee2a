//! `qtetris rename` and `qtetris join`, which settle who is who.

use std::path::{Path, PathBuf};

use anyhow::Result;
use store::Store;
use study::{ParticipantCode, Study};

use super::output::{Output, note};

/// Give a participant another code
///
/// It settles that two records under one code are two people. Give someone who is held back under a withdrawn or former
/// code that same code, to say that it is theirs. The log keeps the old code.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris rename study.sqlite 070 007
  qtetris rename study.sqlite 3fa85f64 A101")]
pub(super) struct Rename {
    /// The study file
    study: PathBuf,
    /// The participant's code, or their session's id if two people have it
    code: ParticipantCode,
    /// A code that nobody has
    new_code: ParticipantCode,
}

impl Rename {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let old = Store::open(&self.study)?.rename(&self.code, &self.new_code)?;
        if old == self.new_code {
            return out.line(format!("{old} keeps the code."));
        }
        out.line(format!("Renamed {old} to {}.", self.new_code))
    }
}

/// Settle that two records are one person
///
/// The person gets the first one's code. Where the two differ, what was played holds, and else the first one's value.
/// If both were played, the second session is kept but excluded.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  qtetris join study.sqlite 3fa85f64 9c0d1e2f")]
pub(super) struct Join {
    /// The study file
    study: PathBuf,
    /// A session's id, or a code that only one participant has
    #[arg(value_name = "ID")]
    first: ParticipantCode,
    /// The other's
    #[arg(value_name = "OTHER_ID")]
    second: ParticipantCode,
}

impl Join {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let set_aside = Store::open(&self.study)?.join(&self.first, &self.second)?;
        out.line(format!(
            "{} and {} are one participant now.",
            self.first, self.second
        ))?;
        set_aside.iter().try_for_each(|sentence| out.line(sentence))
    }
}

/// Shows the commands that would settle the first code under which someone is held back.
pub(super) fn hint(path: &Path, study: &Study) {
    let path = path.display();
    let clashes = study.clashes();
    let Some(clash) = clashes.first() else { return };
    let ids: Vec<_> = clash
        .former_holders
        .iter()
        .chain(&clash.sessions)
        .map(|it| it.id.short())
        .collect();
    if let [first, .., last] = &ids[..] {
        note(format!(
            "If they are one person: qtetris join {path} {first} {last}"
        ));
    }
    if let Some(last) = ids.last() {
        note(format!(
            "To rename one: qtetris rename {path} {last} NEW_CODE"
        ));
    }
}
