//! `qtetris tag`.

use std::path::{Path, PathBuf};

use analysis::{Dataset, FreeText, ThemeShare, WrittenAnswer};
use anyhow::{Result, bail};
use serde_json::{Value, json};
use store::Store;
use study::protocol::Domain;
use study::{ParticipantCode, Study, Theme, counted};

use super::output::Output;

/// Tag free-text answers with themes, and list each theme's share
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:
  qtetris tag list pilot.sqlite strategy_details
  qtetris tag add pilot.sqlite strategy_details 'kept it flat' A001 A004
  qtetris tag rename pilot.sqlite strategy_details 'kept it flat' 'flat stack'")]
pub(super) enum Tag {
    /// List each theme's share of those who answered
    List {
        /// The study file
        study: PathBuf,
        /// Only this question, with its answers
        question: Option<String>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Give answers a theme
    Add(Tagging),
    /// Take a theme off answers
    Remove(Tagging),
    /// Rename one question's theme. If the new name is in use, the two become one
    Rename {
        /// The study file
        study: PathBuf,
        /// The question's id
        question: String,
        /// The theme's name
        theme: Theme,
        /// Its new name
        new_name: Theme,
    },
}

#[derive(clap::Args)]
pub(super) struct Tagging {
    /// The study file
    study: PathBuf,
    /// The question's id
    question: String,
    /// The theme's name
    theme: Theme,
    /// The participants whose answers are meant
    #[arg(required = true, value_name = "CODE")]
    codes: Vec<ParticipantCode>,
}

impl Tag {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        match self {
            Self::List {
                study,
                question,
                json,
            } => list(&study, question.as_deref(), json, out),
            Self::Add(tagging) => tagging.run(true, out),
            Self::Remove(tagging) => tagging.run(false, out),
            Self::Rename {
                study,
                question,
                theme,
                new_name,
            } => {
                let (mut store, study) = open(&study, Some(&question))?;
                store.apply(&study.rename_theme(&question, &theme, &new_name)?)?;
                out.line(format!("“{theme}” is now “{new_name}”."))
            }
        }
    }
}

impl Tagging {
    fn run(self, on: bool, out: &mut Output) -> Result<()> {
        let Self {
            question, theme, ..
        } = &self;
        let (mut store, study) = open(&self.study, Some(question))?;
        let mut sessions = self
            .codes
            .iter()
            .map(|code| study.find(code))
            .collect::<Result<Vec<_>, _>>()?;
        sessions.sort_by_key(|session| session.id);
        sessions.dedup_by_key(|session| session.id);
        let tags = study.tags();
        let mut changes = Vec::new();
        for session in sessions {
            match (
                tags.of(session.id, question)
                    .iter()
                    .any(|known| known.is(theme)),
                on,
            ) {
                (true, true) => {}
                (false, false) => bail!(
                    "the answer of participant {} does not have the theme “{theme}”",
                    session.code
                ),
                _ => changes.push(session.tag(question, theme, on)?),
            }
        }
        store.apply(&changes)?;
        let done = if on { "added to" } else { "removed from" };
        out.line(format!(
            "“{theme}” {done} {}.",
            counted(changes.len(), "answer")
        ))
    }
}

/// Refuses a `question` that is not one of the study's free-text questions.
fn open(path: &Path, question: Option<&str>) -> Result<(Store, Study)> {
    let store = Store::open(path)?;
    let study = store.study()?;
    let items = study
        .revisions
        .iter()
        .flat_map(|revision| &revision.protocol.items);
    let mut known: Vec<_> = items
        .filter(|item| item.question.domain == Domain::Text)
        .map(|item| &*item.id)
        .collect();
    known.sort_unstable();
    known.dedup();
    match question {
        _ if known.is_empty() => bail!("this study has no free-text question"),
        Some(id) if !known.contains(&id) => bail!(
            "`{id}` is no free-text question. Those are: {}.",
            known.join(", ")
        ),
        _ => Ok((store, study)),
    }
}

fn list(path: &Path, only: Option<&str>, json: bool, out: &mut Output) -> Result<()> {
    let dataset = Dataset::unmeasured(&open(path, only)?.1)?;
    let questions = dataset
        .free_text
        .iter()
        .filter(|question| only.is_none_or(|id| id == question.id));
    if json {
        return out
            .json(&json!({ "simulated": dataset.simulated, "questions": questions.map(as_json).collect::<Value>() }));
    }
    let simulated = if dataset.simulated {
        " (simulated)"
    } else {
        ""
    };
    for (index, question) in questions.enumerate() {
        let gap = if index == 0 { "" } else { "\n" };
        let answers = counted(question.answers.len(), "answer");
        out.line(format!(
            "{gap}{}: {answers}{simulated}, {} without a theme",
            question.id,
            question.untagged()
        ))?;
        let shares = question.shares();
        if !shares.is_empty() {
            let row = |it: &ThemeShare| {
                [
                    it.theme.to_string(),
                    it.count.to_string(),
                    format!("{:.0}", 100.0 * it.share()),
                ]
            };
            out.table(
                ["Theme", "n", "% of those who answered"],
                shares.iter().map(row),
            )?;
        }
        if only.is_some() && !question.answers.is_empty() {
            let row =
                |it: &WrittenAnswer| [it.code.to_string(), names(it).join("; "), it.text.clone()];
            out.table(
                ["Participant", "Themes", "Answer"],
                question.answers.iter().map(row),
            )?;
        }
    }
    Ok(())
}

fn names(answer: &WrittenAnswer) -> Vec<&str> {
    answer.themes.iter().map(Theme::as_str).collect()
}

fn as_json(question: &FreeText) -> Value {
    let theme = |it: &ThemeShare| json!({ "theme": it.theme.as_str(), "count": it.count, "share": it.share() });
    let answer = |it: &WrittenAnswer| json!({ "participant": it.code.as_str(), "text": it.text, "themes": names(it) });
    json!({
        "question": question.id,
        "answered": question.answers.len(),
        "untagged": question.untagged(),
        "themes": question.shares().iter().map(theme).collect::<Value>(),
        "answers": question.answers.iter().map(answer).collect::<Value>(),
    })
}
