//! How the study was run and analysed, and with what.

use analysis::stats::{ALPHA, MAX_EXACT, MIN_GROUP, bootstrap};
use data::study::Action;
use games::GameKind;

use super::{Subject, design};
use crate::words::{list, sentences, some};
use crate::{Result, Section, apa, fingerprint};

pub(super) fn sections(subject: &Subject) -> Result<Vec<Section>> {
    let design = [design::procedure(subject)]
        .into_iter()
        .chain(design::conditions(subject))
        .chain(design::questions(subject));
    Ok(design
        .chain([analysis(subject), provenance(subject)])
        .collect())
}

fn analysis(subject: &Subject) -> Section {
    let (level, bound) = (
        apa::bounded(ALPHA),
        apa::bounded(subject.dataset.protocol.smallest_effect),
    );
    let adjusted = subject.dataset.baseline().map_or(
        "",
        |_| " The adjusted trend is a partial Spearman correlation (ρ), given classical score.",
    );
    let has_shares = subject
        .dataset
        .outcomes
        .iter()
        .any(|outcome| outcome.is_share);
    let shares = if has_shares {
        " A success rate is the share of their tries."
    } else {
        ""
    };
    Section::new("Analysis")
        .say(format!(
            "A participant counts if their session is finished and is neither a pilot nor excluded. A game counts if \
             it reached its end or its limit, and is not a practice, excluded or replaced by a repeat. A person’s \
             value for a condition is the median of their counted games, or of their answers.{shares} Each test uses \
             everyone who has the values that it needs. Nothing is imputed, and outliers stay in. Quartiles are interpolated \
             linearly (type 7 in R)."
        ))
        .say(format!(
            "All tests are two-sided, at α = {level}, and give ties their mean rank. Conditions are compared by \
             Friedman’s test with Kendall’s W, and in pairs by Wilcoxon’s signed-rank test with the rank-biserial \
             correlation. That test drops zero differences, and is exact for up to {MAX_EXACT} others and normal \
             beyond. Ratings are set against their scale’s midpoint by an exact sign test. Every p-value but \
             Friedman’s has Holm’s correction across the conditions or pairs of its outcome. There is no correction \
             across outcomes, and none of intervals."
        ))
        .say(format!(
            "Groups are compared by the Kruskal–Wallis test with ε². Ordered groups, and places in the order of play, \
             get Jonckheere’s test of trend with Kendall’s tau-b (τ). A trend is called equivalent if two one-sided \
             tests put it within τ = ±{bound}, the protocol’s smallest effect of interest. Otherwise it is an effect \
             if Jonckheere’s test rejects, and else inconclusive. It is also inconclusive if fewer than {MIN_GROUP} \
             people are outside the largest group or differ from the commonest value.{adjusted}"
        ))
        .say(format!(
            "Intervals for medians, rank-biserial correlations, Kendall’s W and ε² come from {} bootstrap resamples \
             of the participants, with seed {}. Those for τ use the jackknife on Fisher’s scale, those for ρ use \
             Fisher’s transformation, and those for shares are Clopper and Pearson’s.",
            bootstrap::RESAMPLES,
            bootstrap::SEED
        ))
}

fn provenance(subject: &Subject) -> Section {
    let runs = subject
        .study
        .log
        .iter()
        .filter(|entry| entry.action == Action::Simulate);
    let runs = some(runs.map(|entry| format!("({})", entry.detail)));
    let games = || {
        subject
            .dataset
            .people
            .iter()
            .flat_map(|person| &person.games)
    };
    let is_played = |kind: &GameKind| {
        games().any(|it| it.settings().map_or(GameKind::Tetris, |it| it.kind()) == *kind)
    };
    let rules = GameKind::all().filter(is_played).map(|it| {
        format!(
            "version {} of the rules of {}",
            it.rules_version(),
            it.label()
        )
    });
    let (version, rules) = (env!("CARGO_PKG_VERSION"), list(rules));
    let rules = if rules.is_empty() {
        rules
    } else {
        format!(", with {rules}")
    };
    let text = sentences([
        Some(format!("This report was made by qtetris {version}{rules}.")),
        runs.filter(|_| subject.dataset.simulated)
            .map(|runs| format!("The participants were simulated {runs}.")),
        subject.study.shared.then(|| {
            "It is de-identified: codes are fresh, and dates, notes and free text are gone."
                .to_owned()
        }),
        Some(
            "The same data and options give the same report. The SHA-256 hash of the data is:"
                .to_owned(),
        ),
    ]);
    Section::new("Software and data")
        .say(text)
        .say(fingerprint::of(subject.study))
}
