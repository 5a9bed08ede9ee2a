//! The card that ranks a folder of replay files.

use std::path::{Path, PathBuf};

use egui::{Align, Ui};
use store::ranking::Ranking;
use study::{ChallengeCode, counted};

use crate::background::Background;
use crate::screens::Destination;
use crate::widgets::{self, Column, PathField, PathKind, Table, Tone};

const COLUMNS: [Column<'_>; 7] = [
    Column::number("Place", 44.0),
    Column::text("Player", 150.0),
    Column::wide("File", 170.0),
    Column::number("Result", 100.0),
    Column::number("Rows", 44.0),
    Column::number("Pauses", 54.0),
    Column::number("", 52.0),
];

pub(super) struct RankingCard {
    folder: PathField,
    /// The code that the ranking is of.
    code: Option<ChallengeCode>,
    reading: Option<Background<anyhow::Result<Ranking>>>,
    outcome: Option<anyhow::Result<Ranking>>,
}

impl RankingCard {
    pub(super) fn new() -> Self {
        Self {
            folder: PathField::new("Folder of replay files", PathKind::Folder, PathBuf::new()),
            code: None,
            reading: None,
            outcome: None,
        }
    }

    /// Returns the replay to watch.
    pub(super) fn show(&mut self, ui: &mut Ui, code: Option<ChallengeCode>) -> Option<Destination> {
        if std::mem::replace(&mut self.code, code) != code {
            self.reading = None;
            self.outcome = None;
        }
        let heading = widgets::heading(ui, "Rank the replays");
        if let Some(outcome) = Background::finish(&mut self.reading) {
            self.outcome = Some(outcome);
            heading.scroll_to_me(Some(Align::Min));
        }
        widgets::note(
            ui,
            "Players choose “Save as a file…” when their game is over. Each file is replayed and checked against the code above.",
        );
        let field = self.folder.show(ui);
        let asked = code.zip(self.folder.path());
        let button = widgets::button_if(ui, asked.is_some(), "Rank");
        if let Some((code, folder)) =
            asked.filter(|_| button.clicked() || widgets::submitted(&field))
        {
            let rank = move |progress: &_| Ok(Ranking::of(code, &[folder], progress)?);
            self.reading = Some(Background::with_progress(ui.ctx(), rank));
            self.outcome = None;
        }
        self.reading.take_if(|task| task.show(ui, "Replaying…"));
        match self.outcome.as_ref()? {
            Ok(ranking) => table(ui, ranking),
            Err(error) => {
                widgets::failure(ui, error);
                None
            }
        }
    }
}

fn name(file: &Path) -> String {
    file.file_name().unwrap_or_default().display().to_string()
}

fn table(ui: &mut Ui, ranking: &Ranking) -> Option<Destination> {
    let mut watch = None;
    let verified = counted(ranking.entries.len(), "game");
    ui.label(format!("{verified} verified and ranked."));
    Table::new(&COLUMNS).show(ui, &ranking.entries, |row, entry| {
        let file = name(&entry.file);
        row.text(entry.place.to_string());
        row.text(entry.player.clone().unwrap_or_default());
        row.weak(&file);
        row.text(entry.result.to_string());
        row.text(entry.progress.outcome.rows.to_string());
        row.text(entry.pauses.to_string());
        if row.link("Watch", format!("Watch {file}")) {
            watch = Some(Destination::Replay {
                source: entry.file.clone(),
                game: entry.game,
            });
        }
    });
    let remarks = ranking.remarks(name);
    if !remarks.is_empty() {
        widgets::banner(ui, Tone::Warning, remarks.join("\n"));
    }
    watch
}
