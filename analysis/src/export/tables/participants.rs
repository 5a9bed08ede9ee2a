//! `participants`: a row a person, with a column for each outcome of a condition, each answer and each score.

use study::protocol::{Answer, Condition, Domain, Item, Part, Scoring, Term};
use study::task::Measure;
use study::{Mode, SessionState, Study};

use super::ExportedPerson;
use super::variants::{ProtocolColumns, Variant};
use crate::dataset::{ARM, LANGUAGE, MODE, SCORE, all_arms, all_languages, session_field};
use crate::export::cells::{Cell, ColumnType};
use crate::export::table::{ColumnSpec, Table, flag, number, text};
use crate::words::list;

/// Beyond this a float no longer holds every whole number.
const EXACT: f64 = 9e15;

pub(super) fn table<'a>(from_protocol: &ProtocolColumns<'a>) -> Table<'a, ExportedPerson<'a>> {
    let mut table = design_columns(fixed_columns(), from_protocol.study);
    for variant in from_protocol.conditions.clone() {
        let (measures, units) = variant
            .first()
            .task()
            .map_or((&[SCORE][..], "points"), |task| (task.measures(), ""));
        for measure in measures {
            let variant = variant.clone();
            table = table.same(about_outcome(&variant, measure).units(units), move |it| {
                outcome(it, &variant, measure).into()
            });
        }
    }
    for variant in from_protocol.items.clone() {
        let mut spec = about_answer(&variant);
        if from_protocol
            .study
            .disclosure
            .withheld
            .contains(&variant.first().id)
        {
            spec = spec.private();
        }
        let kind = spec.kind;
        table = table.same(spec, move |person| {
            match person
                .answers
                .iter()
                .chain(&person.scores)
                .find(|(item, _)| belongs(item, person, &variant))
                .map(|it| it.1)
            {
                Some(Answer::Text(text)) => text.as_str().into(),
                Some(&Answer::Number(code))
                    if kind == ColumnType::Integer && code.fract() == 0.0 =>
                {
                    Cell::Integer(code as i64)
                }
                Some(&Answer::Number(number)) => number.into(),
                None => Cell::Missing,
            }
        });
    }
    table
}

/// The protocol reserves these names, so that no question can have one.
fn fixed_columns<'a>() -> Table<'a, ExportedPerson<'a>> {
    let states = SessionState::ALL.map(|state| (state.id(), state.label()));
    let counts = "Whether the report uses the person: finished, no pilot, not excluded or held back, not simulated among real people.";
    let order = "The ids of the conditions in the order assigned, with spaces between. Warm-ups are not among them.";
    let time = |name, meaning| text(name, meaning).units("UTC, ISO 8601").private();
    Table::<ExportedPerson<'a>>::new(
        "participants",
        "One row a person, whether or not they count.",
        |_| 1,
    )
    .same(super::participant(), |it| it.session.code.as_str().into())
    .same(super::origin(), |it| it.session.origin.id().into())
    .same(flag("counts", counts), |it| it.left_out.is_none().into())
    .same(
        text("left_out", "Why the report leaves the person out."),
        |it| it.left_out.into(),
    )
    .same(
        text("state", "How far the session came.").levels(states),
        |it| it.session.state.id().into(),
    )
    .same(flag("pilot", "Whether the session is a pilot."), |it| {
        it.session.pilot.into()
    })
    .same(flag("excluded", "Whether the session is excluded."), |it| {
        it.session.excluded.is_some().into()
    })
    .same(
        text(
            "exclusion_reason",
            "The facilitator's reason for excluding it, or the protocol's rule.",
        )
        .private(),
        |it| it.session.excluded.as_deref().into(),
    )
    .same(
        text(
            "facilitator_notes",
            "The notes on the session and its games, one a line.",
        )
        .private(),
        |it| it.notes.join("\n").into(),
    )
    .same(super::session(), |it| it.session.id.to_string().into())
    .same(super::revision(), |it| it.revision.label.as_str().into())
    .same(super::station(), |it| {
        it.study.station_name(it.session.station).into()
    })
    .same(text("order", order), |it| order_of(it).into())
    .same(
        text(
            "consent_version",
            "The version of the consent text agreed to.",
        )
        .private(),
        |it| it.session.consent_version.as_deref().into(),
    )
    .same(
        time("started_at", "When the session began, or was imported."),
        |it| it.session.started_at.to_string().into(),
    )
    .same(
        time("finished_at", "When the session finished, or was imported."),
        |it| it.session.finished_at.map(|time| time.to_string()).into(),
    )
}

/// Unlike the fixed columns, these give way to an older protocol's question of the same id.
fn design_columns<'a>(
    table: Table<'a, ExportedPerson<'a>>,
    study: &Study,
) -> Table<'a, ExportedPerson<'a>> {
    let arms = all_arms(study).into_iter().map(|arm| (&arm.id, &arm.name));
    let arm = text(
        &session_field(study, ARM),
        "The arm that the person was assigned to, if any.",
    );
    let language = text(
        &session_field(study, LANGUAGE),
        "The language of the session, where that is known.",
    );
    table
        .same(arm.levels(arms), |it| it.session.arm.as_deref().into())
        .same(language.levels(all_languages(study)), |it| {
            it.session.language.as_deref().into()
        })
        .same(
            super::mode(
                &session_field(study, MODE),
                "Where their games were played. Empty if they were imported or simulated.",
            ),
            |it| it.session.mode().map(Mode::id).into(),
        )
}

/// Sentences on how a score is worked out, or on what else is special about an item.
fn about_part(item: &Item) -> String {
    match &item.part {
        Part::Score(score) => {
            let term = |term: &Term| {
                format!(
                    "{}{}",
                    term.item,
                    if term.reversed { " (reversed)" } else { "" }
                )
            };
            let how = if score.scoring == Scoring::Sum {
                "sum"
            } else {
                "mean"
            };
            let mut text = format!(" The {how} of {}.", list(score.terms.iter().map(term)));
            if score.terms.iter().any(|it| it.right_answer.is_some()) {
                text += " A right answer is worth 1, and another 0.";
            }
            if score.most_missing > 0 {
                text += &format!(
                    " Up to {} may be missing, and then count as the mean of the rest.",
                    score.most_missing
                );
            }
            text
        }
        Part::Gain { before, after } => format!(" It is {after} less {before}."),
        _ => item.question.right_answer().map_or(String::new(), |code| {
            format!(" The right answer is {code}.")
        }),
    }
}

fn order_of(person: &ExportedPerson<'_>) -> Option<String> {
    let protocol = &person.revision.protocol;
    let order = person.session.order(protocol)?;
    Some(
        order
            .into_iter()
            .map(|index| protocol.conditions[index].id.as_str())
            .collect::<Vec<_>>()
            .join(" "),
    )
}

fn about_outcome(variant: &Variant<'_, Condition>, measure: &Measure) -> ColumnSpec {
    let Condition { id, name, .. } = variant.first();
    let meaning = format!(
        "{} in {name}: the {} of the games that ended by the rules and are not a practice, excluded or \
         superseded.{}",
        measure.label,
        if measure.is_share { "mean" } else { "median" },
        variant.scope("rules")
    );
    number(
        &format!("{}_{id}{}", measure.id, variant.suffix),
        format!("{meaning} {}", measure.meaning).trim_end(),
    )
}

fn outcome(
    person: &ExportedPerson<'_>,
    variant: &Variant<'_, Condition>,
    measure: &Measure,
) -> Option<f64> {
    let condition = person
        .revision
        .protocol
        .condition(&variant.first().id)
        .filter(|it| variant.has(it))?;
    let games = person
        .session
        .games
        .iter()
        .filter(|game| game.condition == condition.id && game.counts());
    measure.of_person(games.filter_map(|game| game.measure(measure)).collect())
}

/// Whether the person's answer to `item` goes in the column of `variant`.
pub(super) fn belongs(
    item: &Item,
    person: &ExportedPerson<'_>,
    variant: &Variant<'_, Item>,
) -> bool {
    let is_current =
        || variant.suffix.is_empty() && person.revision.protocol.item(&item.id).is_none();
    item.id == variant.first().id && (variant.has(item) || is_current())
}

fn about_answer(variant: &Variant<'_, Item>) -> ColumnSpec {
    let (revision, item) = variant.forms[0];
    let mut meaning = item.question.label.clone();
    let condition = item
        .condition
        .as_ref()
        .and_then(|id| revision.protocol.condition(id));
    meaning.extend(
        item.row
            .iter()
            .filter(|row| !row.is_condition)
            .map(|row| format!(": {}", row.text)),
    );
    meaning.extend(condition.map(|condition| format!(", for {}", condition.name)));
    meaning.extend(
        item.occasion
            .game
            .map(|game| format!(", after game {game}")),
    );
    if revision.protocol.visits() > 1 {
        meaning += &format!(", at visit {}", item.visit);
    }
    meaning.push('.');
    meaning += &about_part(item);

    if let (Some(other), Some(show_if)) = (&item.depends_on, &item.question.show_if) {
        let codes: Vec<_> = show_if.answers.iter().map(i32::to_string).collect();
        meaning += &format!(" Asked only if {other} is {}.", codes.join(" or "));
    }
    meaning += &variant.scope("scale");
    let spec = |kind| ColumnSpec::new(kind, &format!("{}{}", item.id, variant.suffix), &meaning);
    let spec = match item.question.domain {
        Domain::Levels { ref levels, .. } => {
            spec(ColumnType::Integer).levels(levels.iter().map(|it| (it.code, &it.label)))
        }
        Domain::Number { min, max, whole } => {
            let kind = if whole && -EXACT < min && max < EXACT {
                ColumnType::Integer
            } else {
                ColumnType::Number
            };
            ColumnSpec {
                range: Some((min, max)),
                ..spec(kind)
            }
        }
        Domain::Text => spec(ColumnType::Text).private(),
    };
    ColumnSpec {
        question: if item.is_derived() {
            String::new()
        } else {
            wordings(variant)
        },
        ..spec
    }
}

/// The question, followed by each other wording or set of labels that is pooled with it.
fn wordings(variant: &Variant<'_, Item>) -> String {
    let wording = |item: &Item| match &item.row {
        Some(row) => format!("{} [{}]", item.question.text, row.text),
        None => item.question.text.clone(),
    };
    let first = variant.first();
    let mut lines = vec![wording(first)];
    for (revision, item) in &variant.forms[1..] {
        if wording(item) != lines[0] {
            lines.push(format!("In revision {}: {}", revision.label, wording(item)));
        }
        if item.question.domain != first.question.domain {
            let labels = text("", "").levels(
                item.question
                    .domain
                    .levels()
                    .iter()
                    .map(|it| (it.code, &it.label)),
            );
            lines.push(format!(
                "Labels in revision {}: {}",
                revision.label,
                labels.levels_text()
            ));
        }
    }
    lines.join("\n")
}
