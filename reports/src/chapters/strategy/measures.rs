//! Each measure with one figure and its findings, and tables that gather the tests of them all.

use analysis::strategy::Measure;
use analysis::{ByGroup, Comparison, Dataset, GroupEffect, Grouping, Outcome, Source, Verdict};
use rayon::prelude::*;

use super::Subject;
use crate::outcome::{comparison, trends};
use crate::table::NONE;
use crate::words::{in_sentence, list, number, sentences};
use crate::{Figure, Result, Section, Table, apa, notes};

struct Tested<'a> {
    outcome: &'a Outcome,
    measure: Measure,
    comparison: Comparison,
    by_group: Option<ByGroup>,
}

pub(super) fn sections(subject: &Subject) -> Result<Vec<Section>> {
    let Subject {
        dataset, grouping, ..
    } = *subject;
    let test = |outcome| Tested::new(dataset, outcome, grouping);
    let all: Vec<_> = dataset
        .measured()
        .collect::<Vec<_>>()
        .into_par_iter()
        .filter_map(test)
        .collect();
    let mut overview = Section::exploratory("The measures at a glance")
        .table(by_condition(dataset, &all))
        .folded_after(1);
    if let Some(grouping) = grouping {
        overview = overview
            .say(found_by(grouping, &all))
            .table(by_group(dataset, grouping, &all));
    }
    // Luck has one figure, in rows, which a reader can picture.
    let shown = all
        .par_iter()
        .filter(|it| it.measure != Measure::LUCK)
        .map(|it| it.section(dataset, grouping));
    Ok([vec![overview], shown.collect::<Result<_>>()?].concat())
}

impl<'a> Tested<'a> {
    fn new(dataset: &Dataset, outcome: &'a Outcome, grouping: Option<&Grouping>) -> Option<Self> {
        let Source::Measure(measure) = outcome.source else {
            return None;
        };
        let by_group = grouping.map(|grouping| ByGroup::new(dataset, outcome, grouping));
        Some(Self {
            outcome,
            measure,
            comparison: Comparison::new(dataset, outcome),
            by_group,
        })
    }

    /// The figure is by condition, unless conditions cannot be compared.
    fn section(&self, dataset: &Dataset, grouping: Option<&Grouping>) -> Result<Section> {
        let Self {
            outcome,
            measure,
            comparison,
            ..
        } = self;
        let mut values = outcome.samples.iter().flat_map(|sample| &sample.values);
        let by = grouping.filter(|by| {
            measure.is_value && values.any(|value| by.members[value.person].is_some())
        });
        let title = format!(
            "{} by {}",
            outcome.label,
            in_sentence(by.map_or("condition", |by| &by.label))
        );
        let mut section = Section::exploratory(&outcome.label)
            .say(measure.meaning)
            .folded_after(0);
        section
            .figures
            .push(Figure::boxes(dataset, &title, outcome, by)?);
        Ok(match by.zip(self.by_group.as_ref()) {
            Some((by, found)) => section.say(trends::conclusion(outcome, by, found)),
            None if measure.is_value => section,
            None => section.say(comparison::told(dataset, outcome, comparison)),
        })
    }

    fn effects(&self) -> impl Iterator<Item = &GroupEffect> {
        self.by_group.iter().flat_map(|found| &found.conditions)
    }
}

fn by_condition(dataset: &Dataset, all: &[Tested]) -> Table {
    let rows = all.iter().map(|it| {
        let medians = dataset.scored().map(|condition| {
            let median = it
                .comparison
                .medians
                .iter()
                .find(|median| median.condition.index == condition.index);
            median
                .and_then(|median| median.value.ok())
                .map_or(NONE.to_owned(), number)
        });
        [
            vec![it.measure.axis.to_owned()],
            medians.collect(),
            vec![apa::p_cell(it.comparison.main().p())],
        ]
        .concat()
    });
    let columns: Vec<_> = dataset
        .scored()
        .map(|condition| condition.name.as_str())
        .chain(["p"])
        .collect();
    Table::new("The median of each measure, by condition", &["Measure"], &columns, rows).noting([
        "The test is Friedman’s, or Wilcoxon’s for two conditions. There is none for the evaluator’s units, which must \
         not be compared along a row. Risk, luck and the use of the sides need superpositions.",
    ])
}

fn by_group(dataset: &Dataset, grouping: &Grouping, all: &[Tested]) -> Table {
    let rows = all.iter().map(|it| {
        let cells = dataset.scored().map(|condition| {
            let effect = it
                .effects()
                .find(|effect| effect.condition.index == condition.index);
            let finding = effect
                .map(GroupEffect::main)
                .filter(|finding| finding.test.is_ok());
            finding.map_or(NONE.to_owned(), |finding| {
                format!("{} ({})", apa::effect(finding), apa::p_cell(finding.p()))
            })
        });
        std::iter::once(it.outcome.label.clone())
            .chain(cells)
            .collect()
    });
    let columns: Vec<_> = dataset
        .scored()
        .map(|condition| condition.name.as_str())
        .collect();
    let (test, effect) = if grouping.ordered {
        ("Jonckheere’s test of trend", "τ")
    } else {
        ("Kruskal–Wallis test", "ε²")
    };
    let findings: Vec<_> = all.iter().take(1).flat_map(Tested::effects).collect();
    let findings: Vec<_> = findings
        .iter()
        .map(|it| (it.condition.name.as_str(), it.main()))
        .collect();
    Table::new(
        format!("Each measure by {}: {test}", in_sentence(&grouping.label)),
        &["Measure"],
        &columns,
        rows,
    )
    .noting([format!(
        "A cell is {effect}, and p with Holm’s correction along its row. A dash is no test."
    )])
    .noting(notes::care(&findings))
}

fn found_by(grouping: &Grouping, all: &[Tested]) -> String {
    let by = in_sentence(&grouping.label);
    let found = all.iter().flat_map(|it| {
        it.effects()
            .filter(|effect| effect.verdict() == Verdict::Effect)
            .map(move |effect| (it, effect))
    });
    let found: Vec<_> = found
        .map(|(it, effect)| {
            let way = match effect.trend.is_positive() {
                _ if !grouping.ordered => "differed by",
                true => "rose with",
                false => "fell with",
            };
            (
                it.outcome.label.as_str(),
                way,
                effect.condition.name.as_str(),
            )
        })
        .collect();
    let said = found.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).map(|same| {
        Some(format!(
            "{} {} {by} in {}.",
            same[0].0,
            same[0].1,
            list(same.iter().map(|it| it.2))
        ))
    });
    let caveat = if found.is_empty() {
        format!(
            "No measure is shown to change with {by} in any condition. That does not show that none does."
        )
    } else {
        format!(
            "Nothing is corrected across the {} measures, so a lone finding may well be chance.",
            all.len()
        )
    };
    sentences(said.chain([Some(caveat)]))
}
