//! How people played: skill, luck and strategy, measured from the recordings.

mod changes;
mod measures;

use analysis::strategy::HeatMap;

use super::ReportData;

use crate::words::{codes, counted, sentences};
use crate::{Figure, Result, Section};

pub(super) fn sections(data: &ReportData) -> Result<Vec<Section>> {
    if data.dataset.measured().next().is_none() {
        return Ok(Vec::new());
    }
    let introduction = Section::default()
        .say("Each recorded game was replayed, and every placement was set against the others that the player could \
             have made.")
        .say(unmeasured(data));
    Ok(vec![
        introduction,
        changes::section(data.dataset)?,
        measures::section(data.dataset)?,
        placements(data)?,
    ])
}

/// Whose games are missing, and why.
fn unmeasured(data: &ReportData) -> String {
    let whose = |recorded: bool| {
        let lacks = |game: &study::GameRecord| {
            game.played.is_some() == recorded
                && game.task().is_none()
                && !data.dataset.summaries.contains_key(&game.id)
        };
        let people = data
            .dataset
            .people
            .iter()
            .filter(|person| person.games.iter().any(lacks));
        let people: Vec<_> = people.map(|person| person.code.as_str()).collect();
        (!people.is_empty()).then(|| {
            format!(
                "{} ({})",
                counted(people.len(), "participant"),
                codes(&people)
            )
        })
    };
    sentences([
        whose(false)
            .map(|who| format!("The imported games of {who} have no recordings, so they are not in this chapter.")),
        whose(true).map(|who| {
            format!("Some recordings of {who} do not replay as stored, and have no measures. Run qtetris verify.")
        }),
    ])
}

fn placements(data: &ReportData) -> Result<Section> {
    let mut section = Section::new("Where pieces were put");
    section.figures.extend(Figure::heat_maps(
        data.dataset,
        &HeatMap::all(data.dataset),
    )?);
    Ok(section)
}
