//! How people played: skill, luck and strategy, measured from the recordings.

mod claims;
mod measures;

use analysis::strategy::{self, HeatMap};
use data::measures::EVALUATOR;

use super::Subject;
use crate::table::NONE;
use crate::words::{codes, counted, number, sentences};
use crate::{Figure, Result, Section, Table};

pub(super) fn sections(subject: &Subject) -> Result<Vec<Section>> {
    if subject.dataset.measured().next().is_none() {
        return Ok(Vec::new());
    }
    let introduction = Section::default()
        .say(format!(
            "Each recorded game was replayed, and every placement was set against the others that the player could \
             have made. All of this chapter is exploratory. Accuracy, regret and risk rest on one evaluator, \
             {EVALUATOR}, which favours survival over stacking for four rows: to disagree with it is not always to \
             err. Its values mean something else in each version, so conditions are compared by the rank of a choice."
        ))
        .say(
            "A measure can differ between conditions because of their rules, even if nobody plays differently. \
             Comparisons between people within a condition are free of that. The files values.csv and \
             further_tests.csv have every value and test, and the app’s Results tab plots any measure by any question.",
        )
        .say(unmeasured(subject));
    let mut sections = vec![introduction];
    sections.extend(measures::sections(subject)?);
    sections.extend([placements(subject)?, survival(subject)?]);
    sections.extend(claims::section(subject.dataset));
    Ok(sections)
}

/// Whose games are missing, and why.
fn unmeasured(subject: &Subject) -> String {
    let whose = |recorded: bool| {
        let lacks = |game: &data::study::GameRecord| {
            game.played.is_some() == recorded
                && game.task().is_none()
                && !subject.study.measures.contains_key(&game.id)
        };
        let people = subject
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

fn placements(subject: &Subject) -> Result<Section> {
    let mut section = Section::exploratory("Where pieces were put");
    section.figures.extend(Figure::heat_maps(
        subject.dataset,
        &HeatMap::all(subject.study, subject.dataset),
    )?);
    Ok(section)
}

fn survival(subject: &Subject) -> Result<Section> {
    let curves = strategy::survival(subject.dataset);
    let rounds = |value: Option<f64>| value.map_or(NONE.to_owned(), number);
    let rows = curves.iter().map(|(condition, curve)| {
        let (people, at_limit) = (
            curve.0[0].at_risk,
            curve.0.iter().map(|step| step.censored).sum::<usize>(),
        );
        let [low, high] = curve.median_interval().map(rounds);
        let counts = [people, people - at_limit, at_limit].map(|count| count.to_string());
        [
            vec![condition.name.clone()],
            counts.into(),
            vec![rounds(curve.median()), format!("[{low}, {high}]")],
        ]
        .concat()
    });
    let columns = ["n", "Topped out", "At the limit", "Mdn", "95% CI"];
    let table = Table::new("Rounds survived: Kaplan–Meier estimates", &["Condition"], &columns, rows).noting([
        "Intervals use Greenwood’s variance on the log scale. A dash is a number that the games did not reach.",
    ]);
    let mut section = Section::exploratory("How long people lasted").table(table).say(
        "The curves take each person’s first counted game of a condition. A game that reached its limit is censored: it \
         is known only to have lasted that long. An entangled pair is one round, though it adds two pieces.",
    );
    section
        .figures
        .push(Figure::survival(subject.dataset, &curves)?);
    Ok(section.folded_after(0))
}
