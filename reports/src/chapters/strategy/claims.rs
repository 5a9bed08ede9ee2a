//! What people said that they changed, against what they did.

use analysis::stats::MIN_GROUP;
use analysis::strategy::{Claim, Contrast};
use analysis::{Dataset, Descriptives};

use crate::table::NONE;
use crate::words::{counted, fixed, in_sentence, list, percent, sentences};
use crate::{Section, Table, apa};

pub(super) fn section(dataset: &Dataset) -> Option<Section> {
    let claims = Claim::all(dataset);
    let first = claims.first()?;
    let (asked, share) = (
        counted(first.asked, "participant"),
        percent(first.people, first.asked),
    );
    let opening = format!(
        "Of {asked} who answered, {} ({share}) said that they changed strategy.",
        first.people
    );
    let rows = claims.iter().flat_map(|claim| {
        claim
            .contrasts
            .iter()
            .map(move |contrast| row(claim, contrast))
    });
    let columns = ["Said it (n)", "Others (n)", "τ", "95% CI", "p (Holm)"];
    let table = Table::new(
        "What people said, and the median change in their play",
        &["Statement", "Measure"],
        &columns,
        rows,
    );
    let table = table.nested().noting([format!(
        "A change is a person’s mean in the quantum versions less their classical value. The sides and risk have no \
         classical value, so theirs is the mean alone, risk as a percentile among the participants. The test is \
         Jonckheere’s on two groups, and τ is positive if those who said it are higher. A group of fewer than \
         {MIN_GROUP} establishes nothing, and a dash is no value or no test."
    )]);
    let themes = (claims.len() == 1).then(|| {
        format!("Once {MIN_GROUP} or more answers on strategy are tagged with a theme, it is compared here as well.")
    });
    let text = sentences(
        [Some(opening)]
            .into_iter()
            .chain(claims.iter().map(verdict))
            .chain([themes]),
    );
    Some(
        Section::exploratory("What people said, and what they did")
            .say(text)
            .table(table)
            .folded_after(0),
    )
}

fn row(claim: &Claim, contrast: &Contrast) -> Vec<String> {
    let group = |group: &Option<Descriptives>| {
        group.as_ref().map_or(NONE.to_owned(), |it| {
            format!("{} ({})", fixed(it.median, 1), it.n)
        })
    };
    vec![
        claim
            .theme
            .as_ref()
            .map_or("Changed strategy".to_owned(), |theme| {
                format!("Theme: {theme}")
            }),
        contrast.measure.label.to_owned(),
        group(&contrast.said),
        group(&contrast.others),
        contrast.tau.map_or(NONE.to_owned(), apa::bounded),
        apa::interval(contrast.interval, apa::bounded),
        apa::p_cell(contrast.p),
    ]
}

fn verdict(claim: &Claim) -> Option<String> {
    let who = claim
        .theme
        .as_ref()
        .map_or("those who said so".to_owned(), |theme| {
            format!("those with the theme “{theme}”")
        });
    let found = claim
        .contrasts
        .iter()
        .filter(|contrast| contrast.is_established())
        .filter_map(|contrast| {
            let (tau, p) = (contrast.tau.ok()?, apa::p(contrast.p?));
            let way = if tau > 0.0 { "more" } else { "less" };
            Some(format!(
                "{way} {} (τ = {}, {p})",
                in_sentence(contrast.measure.label),
                apa::bounded(tau)
            ))
        });
    Some(match list(found) {
        _ if claim.contrasts.iter().all(|contrast| contrast.p.is_none()) => {
            format!("The play of {who} could not be compared with anyone else’s.")
        }
        found if found.is_empty() => {
            format!(
                "The games neither establish nor rule out that {who} changed their play more than the others did."
            )
        }
        found => {
            format!("Compared with the others, {who} turned to {found} in the quantum versions.")
        }
    })
}
