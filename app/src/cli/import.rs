//! `qtetris import`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use import::{Column, Fix, Map, Matched, Preview, Remark, Table};
use serde_json::{Value, json};
use store::Store;
use study::counted;

use super::output::Output;

const PROBLEMS_SHOWN: usize = 30;

/// Add scores and answers that were collected on paper or in a survey tool
///
/// Columns are matched to the protocol, and files about the same people are joined by code.
/// What is doubtful is asked about, and until it is settled nothing is imported.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris import pilot.sqlite responses.xlsx scores.csv --dry-run
  qtetris import pilot.sqlite limesurvey.csv --map limesurvey.map.toml")]
pub(super) struct Import {
    /// The study file
    study: PathBuf,
    /// Tables in CSV, xlsx, ods or xls, or the folder of an export
    #[arg(required_unless_present = "undo", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A TOML file that names columns and settles what is ambiguous
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Show how every column is read, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Mark the people as invented
    #[arg(long)]
    simulated: bool,
    /// Let these values take the place of earlier imported ones that differ, and log each change
    #[arg(long)]
    replace: bool,
    /// Take out this station's latest import, or the one with this id in `qtetris log`
    #[arg(long, value_name = "ID", conflicts_with_all = ["files", "map", "dry_run", "simulated", "replace", "json"])]
    undo: Option<Option<String>>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Import {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        if let Some(import) = &self.undo {
            let undone = Store::open(&self.study)?.undo_import(import.as_deref())?;
            return out.line(format_args!("Undid the import of {undone}."));
        }
        let map = self
            .map
            .as_deref()
            .map(Map::read)
            .transpose()?
            .unwrap_or_default();
        let import = import::Import {
            files: self.files,
            map,
            simulated: self.simulated,
            replace: self.replace,
        };
        let mut store = Store::open(&self.study)?;
        let preview = if self.dry_run {
            import.preview(&store.study()?, &super::output::progress("Reading"))
        } else {
            import.run(&mut store, &super::output::progress("Importing"))?
        };
        if !self.dry_run && preview.problems.is_empty() {
            if preview.tally.held_back > 0 {
                super::output::note(
                    "To correct earlier imported values, run this again with --replace.",
                );
            }
            if preview.tally.held_back + preview.tally.refused > 0 {
                super::identity::hint(&self.study, &store.study()?);
            }
        }

        let is_refused = !preview.problems.is_empty();
        if self.json {
            out.json(&as_json(&preview, self.dry_run))?;
        } else if self.dry_run || !is_refused {
            preview
                .tables
                .iter()
                .try_for_each(|table| columns(out, table, self.dry_run))?;
            preview
                .notes
                .iter()
                .try_for_each(|note| out.line(format_args!("note: {note}")))?;
        }
        let study = self.study.display();
        let tally = preview.tally;
        match (preview.changes_something(), self.dry_run) {
            _ if is_refused => bail!(refusal(&preview.problems)),
            _ if self.json => Ok(()),
            (false, _) => out.line(format_args!("Nothing to add to {study}: {tally}.")),
            (true, true) => out.line(format_args!(
                "Would add to {study}: {tally}. Nothing was changed."
            )),
            (true, false) => out.line(format_args!("Added to {study}: {tally}.")),
        }
    }
}

/// Columns that have their field's own id go without saying, unless `all` are wanted.
fn columns(out: &mut Output, table: &Table, all: bool) -> Result<()> {
    let read = table
        .columns
        .iter()
        .filter_map(|column| Some((&column.heading, column.read_as.as_ref()?)));
    out.line(format_args!(
        "{}: {} read",
        table.name,
        counted(read.clone().count(), "column")
    ))?;
    for (heading, (field, matched)) in
        read.filter(|(_, (_, matched))| all || *matched != Matched::Id)
    {
        out.line(format_args!(
            "  {field} is `{heading}` (by {})",
            matched.label()
        ))?;
    }
    let unread = table
        .columns
        .iter()
        .filter(|column| column.read_as.is_none());
    let unread: Vec<_> = unread
        .map(|column| format!("`{}`", column.heading))
        .collect();
    if unread.is_empty() {
        Ok(())
    } else {
        out.line(format_args!("  not read: {}", unread.join(", ")))
    }
}

fn refusal(problems: &[Remark]) -> String {
    let mut lines = vec![format!(
        "nothing was imported, because of {}:",
        counted(problems.len(), "problem")
    )];
    let mut offered: Vec<&[Fix]> = Vec::new();
    for problem in problems.iter().take(PROBLEMS_SHOWN) {
        lines.push(format!("- {problem}"));
        if !problem.fixes.is_empty() && !offered.contains(&&problem.fixes[..]) {
            offered.push(&problem.fixes);
            lines.push(
                "  Correct the file, or put one of these at the top of a file for --map:"
                    .to_owned(),
            );
            lines.extend(
                problem
                    .fixes
                    .iter()
                    .map(|fix| format!("    {fix}  # {}", fix.label())),
            );
        }
    }
    if problems.len() > PROBLEMS_SHOWN {
        lines.push("--json lists more.".to_owned());
    }
    lines.join("\n")
}

fn as_json(preview: &Preview, dry_run: bool) -> Value {
    let remark = |it: &Remark| {
        let fixes: Vec<_> = it.fixes.iter().map(Fix::to_string).collect();
        let place = &it.place;
        json!({
            "file": place.file,
            "row": place.row,
            "column": place.column,
            "text": it.text,
            "more_rows": it.repeats,
            "map": fixes,
        })
    };
    let column = |it: &Column| {
        let (field, matched) = it
            .read_as
            .as_ref()
            .map(|(field, matched)| (field, matched.label()))
            .unzip();
        json!({ "heading": it.heading, "field": field, "matched_by": matched })
    };
    let table = |it: &Table| json!({ "file": it.name, "columns": it.columns.iter().map(column).collect::<Value>() });
    let tally = if preview.problems.is_empty() {
        preview.tally
    } else {
        Default::default()
    };
    json!({
        "changed": !dry_run && preview.problems.is_empty() && preview.changes_something(),
        "added": tally.added,
        "simulated": tally.simulated,
        "completed": tally.completed,
        "unchanged": tally.unchanged,
        "withdrawn": tally.withdrawn,
        "held_back": tally.held_back,
        "refused": tally.refused,
        "screened_out": tally.screened_out,
        "replaced": tally.replaced,
        "scores": tally.scores,
        "answers": tally.answers,
        "tables": preview.tables.iter().map(table).collect::<Value>(),
        "notes": preview.notes.iter().map(remark).collect::<Value>(),
        "problems": preview.problems.iter().map(remark).collect::<Value>(),
    })
}
