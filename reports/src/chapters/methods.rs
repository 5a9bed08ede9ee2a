//! How the study was run and analysed, and with what.

use std::collections::BTreeSet;

use analysis::stats::{ALPHA, MAX_EXACT, MIN_GROUP, bootstrap};
use games::GameKind;
use study::Action;

use super::{ReportData, assignment, design, questions};
use crate::words::{list, sentences, some};
use crate::{Result, Section, apa, fingerprint};

const ARMS: &str = "Arms are compared as people were assigned: those who did not finish count with the values that they \
    have, and those who are excluded do not count. The linear mixed model has a mean for each arm in each condition, a \
    term for each stratum of the assignment and a random intercept for each person, and is fitted by REML, or by least \
    squares where a person has one value. Scores, rounds and rows are taken as logarithms. It assumes that whether a \
    value is missing depends only on what was observed. Errors come from a jackknife over people, so that conditions \
    need not vary or go together alike. The effect of the arm is Hotelling’s test that the arms are equal in every \
    condition, and arm by condition his test that their differences are.";
const SCALES: &str = "Cronbach’s α is that of the items as they are scored, from pairwise covariances, with Feldt’s \
    interval. A gain is the later score less the earlier. An item of a scale is not tested by itself unless it is \
    primary.";

pub(super) fn sections(data: &ReportData) -> Result<Vec<Section>> {
    let design = [design::procedure(data)]
        .into_iter()
        .chain(assignment::sections(data))
        .chain(design::conditions(data))
        .chain(questions::section(data));
    Ok(design.chain([analysis(data), provenance(data)]).collect())
}

fn analysis(data: &ReportData) -> Section {
    let level = apa::bounded(ALPHA);
    let bound = apa::bounded(data.dataset.protocol.smallest_effect);
    let censored = if data.dataset.tested().any(|outcome| outcome.is_censored()) {
        "Games reached their limit, so rounds survived are censored. They are described by Kaplan–Meier estimates and \
         compared by log-rank tests: stratified by person between conditions, and with a test of trend between groups."
    } else {
        ""
    };
    let who = if data.dataset.pilots {
        "Here a participant counts if their session is a finished pilot, and is not excluded."
    } else {
        "A participant counts if their session is finished and is neither a pilot nor excluded."
    };
    let has_shares = data.dataset.outcomes.iter().any(|outcome| outcome.is_share);
    let shares = if has_shares {
        " A success rate is the share of their tries."
    } else {
        ""
    };
    let arms = if data.dataset.arms.is_some() {
        ARMS
    } else {
        ""
    };
    let scales = if data.results.scales.is_empty() {
        ""
    } else {
        SCALES
    };
    Section::new("Analysis")
        .say(format!(
            "{who} A game counts if \
             it reached its end or its limit, and is not a practice, excluded or replaced by a repeat. A person’s \
             value for a condition is the median of their counted games, or of their answers.{shares} Each test uses \
             everyone who has the values that it needs. Nothing is imputed, and outliers stay in. Quartiles are interpolated \
             linearly (type 7 in R)."
        ))
        .say(format!(
            "All tests are two-sided, at α = {level}, and give ties their mean rank. Conditions are compared by \
             Friedman’s test with Kendall’s W, and in pairs by Wilcoxon’s signed-rank test with the rank-biserial \
             correlation. That test drops zero differences, and is exact for up to {MAX_EXACT} others and normal \
             beyond. Ratings are set against their scale’s midpoint by an exact sign test. Every rank test but \
             Friedman’s has Holm’s correction across the conditions or pairs of its outcome. In the summary, an \
             outcome that is not primary must also pass Bonferroni’s correction for the number of outcomes."
        ))
        .say(format!(
            "Groups are compared by the Kruskal–Wallis test with ε². Ordered groups, and places in the order of play, \
             get Jonckheere’s test of trend with Kendall’s tau-b (τ). Two one-sided tests set each trend against \
             τ = ±{bound}, the protocol’s smallest effect of interest. A trend that differs from zero is small if they \
             put it within that bound, and else an effect. One that does not is equivalent if they do, and else \
             inconclusive. It is also inconclusive if fewer than {MIN_GROUP} people are outside the largest group or \
             differ from the commonest value. The summary gives sizes as mean differences within people, and as \
             least-squares slopes with HC3 errors."
        ))
        .say(censored).say(arms).say(scales)
        .say(
            "The interaction and learning come from linear mixed models of log(score + 100), with a row for each game \
             and a random intercept for each person, fitted by REML and tested with Satterthwaite’s degrees of \
             freedom. Each is also tested by a jackknife over people, and the larger p is taken. Reliability is the \
             intraclass correlation of such a model, with condition as its only term."
        )
        .say(format!(
            "Intervals for medians, rank-biserial correlations, Kendall’s W and ε² come from {} bootstrap resamples \
             of the participants, with seed {}. Those for τ use the jackknife on Fisher’s scale, and those for \
             shares are Clopper and Pearson’s.",
            bootstrap::RESAMPLES,
            bootstrap::SEED
        ))
}

fn provenance(data: &ReportData) -> Section {
    let runs = data
        .study
        .log
        .iter()
        .filter(|entry| entry.action == Action::Simulate);
    let runs = some(runs.map(|entry| format!("({})", entry.detail)));
    let games = || data.dataset.people.iter().flat_map(|person| &person.games);
    let versions = |kind: GameKind| {
        // An imported score has no settings, and counts as of the first rules of Quantum Tetris.
        let played = games().map(|it| {
            it.settings()
                .map_or((GameKind::Tetris, 1), |it| (it.kind(), it.rules_version()))
        });
        let versions: BTreeSet<_> = played.filter(|it| it.0 == kind).map(|it| it.1).collect();
        versions
            .into_iter()
            .map(move |version| format!("version {version} of the rules of {}", kind.label()))
    };
    let rules = GameKind::all().flat_map(versions);
    let version = env!("CARGO_PKG_VERSION");
    let rules = list(rules);
    let rules = if rules.is_empty() {
        rules
    } else {
        format!(", with {rules}")
    };
    let text = sentences([
        Some(format!("This report was made by qtetris {version}{rules}.")),
        runs.filter(|_| data.dataset.simulated)
            .map(|runs| format!("The participants were simulated {runs}.")),
        data.study.shared.then(|| {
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
        .say(fingerprint::of(data.study))
}
