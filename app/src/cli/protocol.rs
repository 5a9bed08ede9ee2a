//! `qtetris protocol`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use store::Store;
use study::{Protocol, Revision, Study, counted};

use super::output::{Output, warn};
use crate::ethics;

/// Show, check or revise a protocol, or print it for an ethics board
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:
  qtetris protocol show study.sqlite > protocol.toml
  qtetris protocol check protocol.toml
  qtetris protocol revise study.sqlite protocol.toml
  qtetris protocol print study.sqlite --out ethics.html")]
pub(super) enum ProtocolCommand {
    /// Print a study's protocol as TOML
    Show {
        /// The study file
        study: PathBuf,
        /// A revision as `list` names it, in place of the current one
        #[arg(long, value_name = "R")]
        revision: Option<String>,
    },
    /// List a study's revisions
    List {
        /// The study file
        study: PathBuf,
    },
    /// Check a protocol file, and change nothing
    Check {
        /// The protocol, as TOML
        file: PathBuf,
        /// Also warn of what it would mean for this study's data
        #[arg(long)]
        study: Option<PathBuf>,
    },
    /// Make a file the protocol of new sessions. Earlier sessions keep theirs
    Revise {
        /// The study file
        study: PathBuf,
        /// The protocol, as TOML
        file: PathBuf,
    },
    /// Print every participant screen and every stored field, for an ethics board
    Print {
        /// A study, or a protocol file that ends in .toml
        source: PathBuf,
        /// A revision as `list` names it, in place of the current one
        #[arg(long, value_name = "R")]
        revision: Option<String>,
        /// A .html or .txt file to write, in place of plain text on standard output
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
}

impl ProtocolCommand {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        match self {
            Self::Show { study, revision } => {
                out.verbatim(&find(&study, revision.as_deref())?.protocol.text)
            }
            Self::List { study } => list(&Store::open(&study)?.study()?, out),
            Self::Check { file, study } => {
                let protocol = store::read_protocol(&file)?;
                let study = study
                    .map(|study| Store::open(&study)?.study())
                    .transpose()?;
                warn_of(
                    &protocol,
                    study
                        .map(|study| study.revision_warnings(&protocol))
                        .unwrap_or_default(),
                );
                let conditions = protocol.conditions.len();
                let answers = protocol.items.len();
                let conditions = counted(conditions, "condition");
                let answers = counted(answers, "answer");
                out.line(format!(
                    "{} has no mistake: {conditions} and {answers} a session.",
                    file.display()
                ))
            }
            Self::Revise { study, file } => {
                let protocol = store::read_protocol(&file)?;
                let revised = Store::open(&study)?.revise(&protocol)?;
                warn_of(&protocol, revised.warnings);
                out.line(revised.summary)
            }
            Self::Print {
                source,
                revision,
                out: file,
            } => {
                let (protocol, revision) = read(&source, revision.as_deref())?;
                let print = ethics::print(&protocol, revision.as_ref());
                let Some(file) = file else {
                    return out.line(print.to_string().trim_end());
                };
                ethics::write(&print, &file)?;
                out.line(format!("Wrote {}.", file.display()))
            }
        }
    }
}

fn read(source: &Path, label: Option<&str>) -> Result<(Arc<Protocol>, Option<Revision>)> {
    if source
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    {
        ensure!(
            label.is_none(),
            "{} is a protocol file, and only a study has revisions",
            source.display()
        );
        return Ok((Arc::new(store::read_protocol(source)?), None));
    }
    find(source, label).map(|revision| (Arc::clone(&revision.protocol), Some(revision)))
}

fn find(path: &Path, label: Option<&str>) -> Result<Revision> {
    let study = Store::open(path)?.study()?;
    let label = label.unwrap_or(&study.revision().label);
    study
        .revisions
        .iter()
        .find(|revision| revision.label.eq_ignore_ascii_case(label))
        .cloned()
        .with_context(|| {
            let labels: Vec<_> = study
                .revisions
                .iter()
                .map(|revision| revision.label.as_str())
                .collect();
            format!(
                "there is no revision {label}. The study has: {}.",
                labels.join(", ")
            )
        })
}

fn list(study: &Study, out: &mut Output) -> Result<()> {
    out.line(format!(
        "New sessions run under revision {}.",
        study.revision().label
    ))?;
    let row = |revision: &Revision| {
        let consent = revision
            .protocol
            .consent
            .as_ref()
            .map_or("none", |consent| &consent.version);
        let sessions = study.sessions_under(revision).count().to_string();
        [
            revision.label.clone(),
            revision.created_at.local(),
            sessions,
            consent.to_owned(),
            revision.protocol.title.clone(),
        ]
    };
    out.table(
        ["Revision", "Saved", "Sessions", "Consent", "Title"],
        study.revisions.iter().map(row),
    )
}

fn warn_of(protocol: &Protocol, more: Vec<String>) {
    protocol.warnings().into_iter().chain(more).for_each(warn);
}
