//! Whether it mattered when in the session a condition was played.

use analysis::{Dataset, OrderEffect, Outcome};

use crate::words::{in_sentence, list};
use crate::{Section, Table, apa, notes};

pub(super) fn section(dataset: &Dataset) -> Section {
    let section = Section::exploratory("Order effects");
    let of_outcome = |outcome| {
        OrderEffect::of_outcome(dataset, outcome)
            .into_iter()
            .map(move |one| (outcome, one))
    };
    let all: Vec<(&Outcome, OrderEffect)> = dataset.tested().flat_map(of_outcome).collect();
    if all.iter().all(|(_, one)| one.trend.test.is_err()) {
        let is_recorded = dataset
            .people
            .iter()
            .flat_map(|person| &person.games)
            .any(|game| game.played.is_some());
        let why = all
            .first()
            .and_then(|(_, one)| one.trend.test.err())
            .filter(|_| is_recorded);
        let why = why.map_or(
            "no game has a recorded place in its session".to_owned(),
            |why| why.to_string(),
        );
        return section.say(format!(
            "The effect of a condition’s place in the order could not be tested, because {why}."
        ));
    }
    let name = |(outcome, one): &(&Outcome, OrderEffect)| {
        format!("{} in {}", in_sentence(&outcome.label), one.condition.name)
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
        none if none.is_empty() => "The data do not establish that playing a condition later changed any outcome. The \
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
    let title = "Trend of each outcome with a condition’s place in the order";
    let table = Table::new(title, &["Outcome", "Condition"], &["n", "τ", "95% CI", "p (Holm)"], rows)
        .nested()
        .noting(["τ is positive if those who played the condition later are higher. Each outcome is corrected apart."])
        .noting(notes::of_findings(dataset, &findings));
    section.say(text).table(table).folded_after(0)
}
