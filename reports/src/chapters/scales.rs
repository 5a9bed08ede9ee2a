//! Each scale: what it is made of, its scores, how consistent its items are, and its gain.

use analysis::words::{rough, signed_rough};
use analysis::{Dataset, Descriptives, ScaleSample, ScaleScores};
use study::protocol::{Part, Scoring};

use super::ReportData;
use crate::table::NONE;
use crate::words::{counted, fixed, in_sentence, number, sentences};
use crate::{Figure, Result, Section, Table, apa, notes};

/// Below this, an alpha is commonly called too low for research.
const LOW_ALPHA: f64 = 0.7;

pub(super) fn sections(data: &ReportData) -> Result<Vec<Section>> {
    let scales = &data.results.scales;
    let alike = scales.chunk_by(|a, b| a.item.question.written_id == b.item.question.written_id);
    alike.map(|scores| section(data.dataset, scores)).collect()
}

/// Of one scale on all of its occasions, with its gains.
fn section(dataset: &Dataset, scores: &[ScaleScores]) -> Result<Section> {
    let name = scores[0].name.as_str();
    let mut section = Section::new(name)
        .say(sentences([definition(&scores[0]), consistency(scores)]))
        .table(described(dataset, name, scores))
        .table(gains(dataset, name, scores));
    // A scale about the conditions has its figures among the results.
    let personal = scores
        .iter()
        .filter_map(|it| dataset.outcome(&it.item.id))
        .filter(|it| it.is_personal());
    let occasions: Vec<_> = personal
        .filter(|it| {
            dataset
                .item(&it.id)
                .is_some_and(|it| matches!(it.part, Part::Score(_)))
        })
        .collect();
    section
        .figures
        .extend(Figure::scale_scores(dataset, name, &occasions)?);
    Ok(section)
}

fn definition(scores: &ScaleScores) -> Option<String> {
    let Part::Score(score) = &scores.item.part else {
        return None;
    };
    let (least, most) = scores.item.question.domain.range()?;
    let reversed = score.terms.iter().filter(|term| term.reversed).count();
    let marked = score
        .terms
        .iter()
        .filter(|term| term.right_answer.is_some())
        .count();
    let how = match score.scoring {
        Scoring::Mean => "mean",
        Scoring::Sum => "sum",
    };
    Some(sentences([
        Some(format!(
            "The score is the {how} of {}, from {} to {}.",
            counted(score.terms.len(), "item"),
            number(least),
            number(most)
        )),
        (marked > 0).then(|| "A right answer is worth 1.".to_owned()),
        (reversed > 0).then(|| format!("It reverses {}.", counted(reversed, "item"))),
        Some(match score.most_missing {
            0 => "Someone who skipped an item has no score.".to_owned(),
            most => format!(
                "It allows {}, filled with the mean of the other items.",
                counted(most, "gap")
            ),
        }),
    ]))
}

fn consistency(scores: &[ScaleScores]) -> Option<String> {
    let alphas = || scores.iter().filter_map(|it| Some(it.alpha?.ok()?.value));
    let lowest = alphas().reduce(f64::min)?;
    let [low, high] = [lowest, alphas().reduce(f64::max)?].map(apa::bounded);
    let span = if low == high {
        format!("is {low}")
    } else {
        format!("ranges from {low} to {high}")
    };
    let doubt = if lowest < LOW_ALPHA {
        " Below .70, much of a score is noise, or its items measure several things."
    } else {
        ""
    };
    Some(format!("Cronbach’s α {span}.{doubt}"))
}

/// Everyone, and then each arm that has a value.
fn samples<'a>(
    dataset: &'a Dataset,
    scores: &'a ScaleScores,
) -> impl Iterator<Item = (&'a str, &'a ScaleSample, &'a Descriptives)> {
    let names = dataset
        .arms
        .iter()
        .flat_map(|arms| &arms.grouping.groups)
        .map(|it| it.label.as_str());
    let all = std::iter::once(("Everyone", &scores.everyone)).chain(names.zip(&scores.arms));
    all.filter_map(|(name, sample)| Some((name, sample, sample.numbers.as_ref()?)))
}

fn described(dataset: &Dataset, name: &str, all: &[ScaleScores]) -> Table {
    let mut rows = Vec::new();
    let mut clauses = Vec::new();
    for scores in all {
        let (Part::Score(score), Some(alpha)) = (&scores.item.part, scores.alpha) else {
            continue;
        };
        let mut consistency = [
            alpha.map_or(NONE.to_owned(), |it| apa::bounded(it.value)),
            apa::interval(alpha.map(|it| it.interval), apa::bounded),
        ];
        for (who, _, numbers) in samples(dataset, scores) {
            let row = [
                scores.label.clone(),
                who.to_owned(),
                numbers.n.to_string(),
                fixed(numbers.mean, 2),
                spread(numbers),
                number(numbers.median),
            ];
            rows.push([&row[..], &std::mem::take(&mut consistency)].concat());
        }
        let clause = match alpha {
            Err(why) => Some(format!("there is no α, because {why}")),
            Ok(alpha) => Some(score.terms.len() - alpha.items)
                .filter(|&constant| constant > 0)
                .map(|constant| {
                    format!(
                        "α leaves out {} on which everyone agreed",
                        counted(constant, "item")
                    )
                }),
        };
        clauses.push((in_sentence(&scores.label), Vec::from_iter(clause)));
    }
    Table::new(
        format!("{name}: scores and Cronbach’s α"),
        &["Score", "Who"],
        &["n", "M", "SD", "Mdn", "α", "95% CI of α"],
        rows,
    )
    .nested()
    .noting(notes::gathered(clauses))
}

fn gains(dataset: &Dataset, name: &str, all: &[ScaleScores]) -> Table {
    let mut rows = Vec::new();
    let mut clauses = Vec::new();
    for scores in all {
        for (who, sample, numbers) in samples(dataset, scores) {
            let Some(change) = sample.change else {
                continue;
            };
            rows.push(vec![
                scores.label.clone(),
                who.to_owned(),
                numbers.n.to_string(),
                signed_rough(numbers.mean),
                apa::interval(sample.mean.map(|it| it.interval()), rough),
                spread(numbers),
                change.map_or(NONE.to_owned(), |test| number(test.statistic)),
                change.map_or(NONE.to_owned(), |test| apa::bounded(test.effect)),
                apa::p_cell(change.ok().map(|test| test.p)),
            ]);
            let clause = change
                .err()
                .map(|why| format!("there is no test, because {why}"));
            clauses.push((
                format!("{} ({who})", in_sentence(&scores.label)),
                Vec::from_iter(clause),
            ));
        }
    }
    let by_arm = dataset.arms.as_ref().map(|_| {
        "A gain in one arm and none in another does not show that they differ: the effect of the arm on the gain is tested among the results."
    });
    Table::new(format!("{name}: gain within people"), &["Gain", "Who"], &["n", "M", "95% CI", "SD", "V", "r", "p"], rows)
        .nested()
        .noting(["Wilcoxon’s test sets each person’s later score against their earlier one, with no correction."])
        .noting(by_arm)
        .noting(notes::gathered(clauses))
}

fn spread(numbers: &Descriptives) -> String {
    numbers.sd.map_or(NONE.to_owned(), |sd| fixed(sd, 2))
}
