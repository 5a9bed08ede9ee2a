//! Where people took part, and how well their games were timed there.

use analysis::{Dataset, Descriptives, Person};
use recorder::{Frames, InterruptionKind};
use study::{GameRecord, Mode};

use crate::table::NONE;
use crate::words::{counted, fixed, sentences};
use crate::{Section, Table};

/// `None` unless someone took part in a browser.
pub(super) fn section(dataset: &Dataset) -> Option<Section> {
    let people = |mode| {
        dataset
            .people
            .iter()
            .filter(move |it| it.mode == Some(mode))
    };
    let in_lab = people(Mode::Lab).count();
    let in_browser = people(Mode::Browser).chain(people(Mode::Both)).count();
    if in_browser == 0 {
        return None;
    }
    let text = sentences([
        Some(format!("{} played in a web browser.", counted(in_browser, "participant"))),
        (in_lab > 0).then(|| format!("The results pool them with the {in_lab} who played in the lab. People were not assigned to a mode, so a difference between modes may be one between people.")),
        Some("A server replayed the keys of each game in a browser, worked out its score, and held its time against its own clock. \
              That cannot show who pressed the keys, nor that a program which imitates a person did not.".to_owned()),
    ]);
    let rows = Mode::ALL
        .into_iter()
        .filter(|mode| people(*mode).next().is_some());
    let rows = rows.map(|mode| row(mode, &people(mode).collect::<Vec<_>>()));
    let columns = [
        "People",
        "Games",
        "Mdn frames a second",
        "% slow frames",
        "Broken off",
        "Flagged",
    ];
    let note = format!(
        "A slow frame took over {} ms. A game was broken off if a stall, a lost connection or a restart paused it, and flagged if its \
         keys or its pace were unlike a person’s.",
        Frames::SLOW_MS
    );
    let table = Table::new("Timing in each mode", &["Mode"], &columns, rows).noting(Some(note));
    Some(Section::default().say(text).table(table))
}

fn row(mode: Mode, people: &[&Person]) -> Vec<String> {
    let games = people.iter().flat_map(|person| &person.games);
    let games: Vec<&GameRecord> = games.filter(|game| game.played.is_some()).collect();
    let rates = Descriptives::of(games.iter().filter_map(|game| game.frame_rate()));
    let total = |part: fn(Frames) -> u32| -> f64 {
        games
            .iter()
            .map(|game| f64::from(part(game.progress.frames)))
            .sum()
    };
    let frames = total(|frames| frames.count);
    let is_technical = |kind: &InterruptionKind| {
        !matches!(kind, InterruptionKind::Pause | InterruptionKind::FocusLost)
    };
    let broken_off = games
        .iter()
        .filter(|game| game.interruptions.iter().any(is_technical));
    vec![
        mode.label().to_owned(),
        people.len().to_string(),
        games.len().to_string(),
        rates.map_or(NONE.to_owned(), |rates| fixed(rates.median, 0)),
        if frames > 0.0 {
            fixed(100.0 * total(|frames| frames.slow) / frames, 1)
        } else {
            NONE.to_owned()
        },
        broken_off.count().to_string(),
        games
            .iter()
            .filter(|game| !game.flags.is_empty())
            .count()
            .to_string(),
    ]
}
