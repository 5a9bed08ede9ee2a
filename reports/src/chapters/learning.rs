//! Whether people get better over their games, and within one.

use analysis::Estimate;
use analysis::measures::{ROUNDS_IN_STAGE, STAGES};
use analysis::stats::ALPHA;

use super::{ReportData, order};
use crate::words::{change, counted, fixed, number};
use crate::{Figure, Result, Section, apa};

pub(super) fn sections(data: &ReportData) -> Result<Vec<Section>> {
    let mut sections = Vec::new();
    if data.dataset.score().has_values() {
        sections.push(over_games(data)?);
    }
    if data.dataset.measured().next().is_some() {
        sections.push(within_game(data)?);
    }
    sections.extend(order::section(data));
    Ok(sections)
}

fn over_games(data: &ReportData) -> Result<Section> {
    let section = Section::exploratory("From game to game");
    let learning = match &data.results.learning {
        Ok(learning) => learning,
        Err(why) => return Ok(section.say(format!("Learning could not be tested, because {why}."))),
    };
    let mut section = section.say(format!(
        "Within each of {}, and allowing for the condition, each further game changed the score (with 100 added) by {}.",
        counted(learning.people, "participant"),
        told(learning.gain.cautious(), change)
    ));
    if let Some((grouping, found)) = data.dataset.planned_grouping().zip(learning.by_group) {
        section = section.say(by_group(
            &grouping.noun,
            found.map(|it| it.cautious()),
            change,
        ));
    }
    section.figures.extend(Figure::curve(
        data.dataset,
        "score-learning",
        "Score by a game’s position in the session",
        "Each point is a geometric mean with its 95% interval, after the differences between people and between \
         conditions are taken out.",
        ["Game of the session", "Typical score"],
        &learning.curve,
    )?);
    Ok(section)
}

fn within_game(data: &ReportData) -> Result<Section> {
    let section = Section::exploratory("Within a game");
    let opening = STAGES * ROUNDS_IN_STAGE;
    let lasted = opening + ROUNDS_IN_STAGE;
    let found = match &data.results.within_game {
        Ok(found) => found,
        Err(why) => {
            return Ok(section.say(format!(
                "A change within games of {lasted} rounds could not be tested, because {why}."
            )));
        }
    };
    let points = |value| fixed(value, 2);
    let mut section = section.say(format!(
        "This takes the first {opening} rounds of the games that lasted at least {lasted}, for {}. In ten rounds, a \
         person’s accuracy, in percentage points, changed by {}. The field fills as a game goes on, so a change need not be learning or \
         tiring.",
        counted(found.people, "participant"),
        told(found.gain, points)
    ));
    if let Some((grouping, found)) = data.dataset.planned_grouping().zip(found.by_group) {
        section = section.say(by_group(&grouping.noun, found, points));
    }
    section.figures.extend(Figure::curve(
        data.dataset,
        "play-accuracy-by-round",
        "Accuracy through the opening of a game",
        "Each point is a mean over people, with its 95% interval. Accuracy is 100 for a placement that no other \
         beats both for surviving and for scoring.",
        ["Rounds", "Accuracy (%)"],
        &found.curve,
    )?);
    Ok(section)
}

/// Such as `+4%, 95% CI [−1%, +9%], t(19) = 1.70, p = .105`.
fn told(estimate: Estimate, write: fn(f64) -> String) -> String {
    format!(
        "{}, 95% CI {}, t({}) = {}, {}",
        write(estimate.value),
        apa::interval(Ok(estimate.interval()), write),
        number(estimate.df),
        fixed(estimate.t(), 2),
        apa::p(estimate.p())
    )
}

fn by_group(by: &str, found: analysis::Defined<Estimate>, write: fn(f64) -> String) -> String {
    match found {
        Err(why) => format!("Whether that depends on {by} could not be tested, because {why}."),
        Ok(estimate) => {
            let verdict = if estimate.p() < ALPHA {
                "That depends on"
            } else {
                "It is open whether that depends on"
            };
            format!(
                "{verdict} {by}: each step of it adds {}.",
                told(estimate, write)
            )
        }
    }
}
