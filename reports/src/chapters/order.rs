//! Whether it mattered when in the session a condition was played.

use analysis::{OrderEffect, Outcome};

use super::ReportData;

use crate::words::list;
use crate::{Section, Table, apa, notes};

pub(super) fn section(data: &ReportData) -> Option<Section> {
    let dataset = data.dataset;
    let section = Section::exploratory("Order effects");
    let mut all: Vec<(&Outcome, &OrderEffect)> = Vec::new();
    for outcome in dataset.primary_outcomes() {
        all.extend(
            data.results
                .of(outcome)?
                .order
                .iter()
                .map(|one| (outcome, one)),
        );
    }
    if all.iter().all(|(_, one)| one.trend.test.is_err()) {
        return None;
    }
    let name = |(outcome, one): &(&Outcome, &OrderEffect)| {
        format!("{} in {}", outcome.noun, one.condition.name)
    };
    let clear = all
        .iter()
        .filter(|(_, one)| one.trend.is_significant())
        .map(|it| {
            let way = if it.1.trend.is_positive() {
                "higher"
            } else {
                "lower"
            };
            format!("{way} {} ({})", name(it), apa::result(&it.1.trend))
        });
    let text = match list(clear) {
        none if none.is_empty() => "The data do not establish that playing a condition later changed a primary outcome. The \
                                    intervals show how large an effect of practice or tiredness is still possible."
            .to_owned(),
        clear => format!("Those who played a condition later had {clear}. Other effects of order are not ruled out."),
    };
    let rows = all.iter().map(
        |(
            outcome,
            OrderEffect {
                condition, trend, ..
            },
        )| {
            [
                vec![
                    outcome.label.clone(),
                    condition.name.clone(),
                    trend.n.to_string(),
                ],
                apa::cells(trend),
            ]
            .concat()
        },
    );
    let findings: Vec<_> = all.iter().map(|it| (name(it), &it.1.trend)).collect();
    let title = "Trend of each primary outcome with a condition’s place in the order";
    let table = Table::new(title, &["Outcome", "Condition"], &["n", "τ", "95% CI", "p (Holm)"], rows)
        .nested()
        .noting(["τ is positive if those who played the condition later are higher. Each outcome is corrected apart."])
        .noting(notes::of_findings(dataset, &findings));
    Some(section.say(text).table(table).folded_after(0))
}
