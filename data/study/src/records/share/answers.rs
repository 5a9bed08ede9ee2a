//! Which answers are shared, and how exactly.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::bands::{Bands, MIN_BAND};
use crate::protocol::{Answer, Domain, Item, Kind};
use crate::records::disclosure::{BackgroundQuestion, Disclosure, Sharing};
use crate::records::{Session, Study};
use crate::{Error, Protocol, Result};

/// One item, in the newest form that any of the shared people was asked.
struct AnswerColumn<'a> {
    item: &'a Item,
    is_background: bool,
    /// The choices and numbers that are still to be shared.
    cells: Vec<GivenAnswer<'a>>,
    /// How many there were at first.
    given: usize,
    /// Whether it has a number that is not marked as safe.
    has_unmarked: bool,
    bands: Option<Bands>,
}

#[derive(Clone, Copy)]
struct GivenAnswer<'a> {
    /// An index into the shared people.
    person: usize,
    /// As that person was asked.
    item: &'a Item,
    answer: f64,
}

pub(super) struct SharedAnswers<'a> {
    columns: Vec<AnswerColumn<'a>>,
    pub(super) disclosure: Disclosure,
}

impl<'a> SharedAnswers<'a> {
    pub(super) fn new(study: &'a Study, people: &[&'a Session], sharing: &Sharing) -> Result<Self> {
        let mut columns = columns(study, people);
        let background = columns
            .iter()
            .filter(|column| column.is_background && !column.cells.is_empty())
            .map(|column| BackgroundQuestion {
                id: column.item.id.clone(),
                label: column.label(),
                can_be_coarsened: column.possible_bands().is_some(),
            })
            .collect();
        for name in &sharing.drop {
            for column in named(&mut columns, name)? {
                column.cells.clear();
            }
        }
        for name in &sharing.coarsen {
            for column in named(&mut columns, name)? {
                // To drop is the stronger wish.
                if !sharing.drop.iter().any(|dropped| column.is_named(dropped)) {
                    column.coarsen()?;
                }
            }
        }
        withhold_follow_ups(&mut columns, sharing);
        withhold_scores(&mut columns);

        let ids = |test: fn(&AnswerColumn<'_>) -> bool| {
            let chosen = columns.iter().filter(|column| test(column));
            chosen.map(|column| column.item.id.clone()).collect()
        };
        let disclosure = Disclosure {
            people: people.len(),
            left_out: study.sessions.len() - people.len(),
            unique: count_unique(&columns, people.len()),
            background,
            coarsened: ids(|it| it.bands.is_some() && !it.cells.is_empty()),
            withheld: ids(|it| it.given > 0 && it.cells.is_empty()),
            partly_withheld: ids(|it| (1..it.given).contains(&it.cells.len())),
            unmarked: ids(|it| it.has_unmarked),
        };
        Ok(Self {
            columns,
            disclosure,
        })
    }

    /// Each person's answers, by item id.
    pub(super) fn by_person(&self) -> Vec<BTreeMap<String, Answer>> {
        let mut people = vec![BTreeMap::new(); self.disclosure.people];
        for column in &self.columns {
            for cell in &column.cells {
                people[cell.person].insert(column.item.id.clone(), Answer::Number(cell.answer));
            }
        }
        people
    }

    /// Gives each coarsened item its bands for options.
    pub(super) fn describe_bands(&self, protocol: &mut Protocol) {
        for column in &self.columns {
            let item = protocol
                .items
                .iter_mut()
                .find(|item| item.id == column.item.id);
            if let (Some(bands), Some(item)) = (&column.bands, item) {
                let question = Arc::make_mut(&mut item.question);
                question.kind = Kind::Choice;
                question.domain = bands.domain.clone();
            }
        }
    }
}

impl<'a> AnswerColumn<'a> {
    fn is_named(&self, name: &str) -> bool {
        self.item.id == name || self.item.question.id == name || self.item.asked_under() == name
    }

    fn label(&self) -> String {
        let label = &self.item.question.label;
        match &self.item.row {
            Some(row) => format!("{label}: {}", row.text),
            None => label.clone(),
        }
    }

    /// An answer on an earlier scale fits in no band.
    fn is_on_scale(&self, cell: &GivenAnswer<'_>) -> bool {
        cell.item
            .question
            .domain
            .is_same_scale(&self.item.question.domain)
    }

    fn possible_bands(&self) -> Option<Bands> {
        let cells = self.cells.iter().filter(|cell| self.is_on_scale(cell));
        let given: Vec<_> = cells.map(|cell| cell.answer).collect();
        Bands::new(&self.item.question.domain, &given)
    }

    fn coarsen(&mut self) -> Result<()> {
        let id = self.item.id.clone();
        if self.bands.is_some() {
            return Ok(());
        } else if self.cells.is_empty() && self.has_unmarked {
            return Err(Error::NotMarkedSafe(id));
        } else if !self.is_background || self.cells.is_empty() {
            return Err(Error::NoBackgroundAnswers(id));
        }
        let bands = self.possible_bands().ok_or(Error::NoBands {
            id,
            least: MIN_BAND,
        })?;
        let banded = |cell: GivenAnswer<'a>| {
            let code = bands
                .code(cell.answer)
                .filter(|_| self.is_on_scale(&cell))?;
            Some(GivenAnswer {
                answer: code.into(),
                ..cell
            })
        };
        let cells = self.cells.iter().copied().filter_map(banded).collect();
        self.cells = cells;
        self.bands = Some(bands);
        Ok(())
    }
}

fn columns<'a>(study: &'a Study, people: &[&'a Session]) -> Vec<AnswerColumn<'a>> {
    let mut revisions: Vec<_> = study.revisions.iter().rev().collect();
    revisions.sort_by_key(|revision| people.iter().all(|it| it.revision != revision.id));
    let mut seen = BTreeSet::new();
    let mut columns = Vec::new();
    for revision in revisions {
        for item in revision
            .protocol
            .items
            .iter()
            .filter(|item| seen.insert(&item.id))
        {
            columns.push(column(study, people, &revision.protocol, item));
        }
    }
    columns
}

fn column<'a>(
    study: &'a Study,
    people: &[&'a Session],
    protocol: &Protocol,
    item: &'a Item,
) -> AnswerColumn<'a> {
    let mut column = AnswerColumn {
        item,
        is_background: protocol.is_background(item),
        cells: Vec::new(),
        given: 0,
        has_unmarked: false,
        bands: None,
    };
    for (person, session) in people.iter().enumerate() {
        let Some(answer @ &Answer::Number(number)) = session.answers.get(&item.id) else {
            continue;
        };
        column.given += 1;
        // An import can add an answer to a question that the person's own revision lacks.
        let asked = study.revision_of(session).protocol.item(&item.id);
        let asked = asked.or(study.protocol().item(&item.id)).unwrap_or(item);
        if !is_safe(study, asked) {
            column.has_unmarked = true;
        } else if asked.question.domain.allows(answer) {
            column.cells.push(GivenAnswer {
                person,
                item: asked,
                answer: number,
            });
        }
    }
    column
}

/// A number can be marked, or its mark taken back, after it was given. But a mark does not reach back to another
/// question that had the same id.
fn is_safe(study: &Study, asked: &Item) -> bool {
    let asked_as = |item: &Item| (item.question.text.clone(), item.question.domain.clone());
    let is_number = |item: &Item| matches!(item.question.domain, Domain::Number { .. });
    if !is_number(asked) {
        return true;
    }
    let revisions = study.revisions.iter().rev();
    let mut forms = revisions.filter_map(|revision| revision.protocol.item(&asked.id));
    let newest = forms.clone().find(|item| is_number(item));
    let newest_alike = forms.find(|item| asked_as(item) == asked_as(asked));
    [newest, newest_alike]
        .into_iter()
        .flatten()
        .all(|item| item.question.safe_to_share)
}

fn named<'c, 'a>(
    columns: &'c mut [AnswerColumn<'a>],
    name: &str,
) -> Result<Vec<&'c mut AnswerColumn<'a>>> {
    if !columns.iter().any(|column| column.is_named(name)) {
        let answered = columns.iter().filter(|column| column.given > 0);
        let known: BTreeSet<_> = answered
            .map(|column| column.item.question.id.as_str())
            .collect();
        return Err(Error::UnknownQuestion {
            name: name.to_owned(),
            known: known.into_iter().map(str::to_owned).collect(),
        });
    }
    Ok(columns
        .iter_mut()
        .filter(|column| column.is_named(name))
        .collect())
}

/// That someone was asked a follow-up tells how they answered the question before it.
fn withhold_follow_ups(columns: &mut [AnswerColumn<'_>], sharing: &Sharing) {
    let names = || sharing.drop.iter().chain(&sharing.coarsen);
    let chosen = columns
        .iter()
        .filter(|column| names().any(|name| column.is_named(name)));
    let mut hidden: Vec<_> = chosen.map(|column| column.item.id.clone()).collect();
    while let Some(id) = hidden.pop() {
        for column in columns.iter_mut() {
            let before = column.cells.len();
            column
                .cells
                .retain(|cell| cell.item.depends_on.as_ref() != Some(&id));
            if column.cells.len() < before {
                hidden.push(column.item.id.clone());
            }
        }
    }
}

/// A score less the answers that are shared would give away the one that is not. Scores come after their sources.
fn withhold_scores(columns: &mut [AnswerColumn<'_>]) {
    for index in 0..columns.len() {
        let sources = columns[index].item.sources();
        let is_hidden = |it: &AnswerColumn<'_>| it.cells.len() < it.given || it.bands.is_some();
        if columns
            .iter()
            .any(|it| sources.contains(&it.item.id.as_str()) && is_hidden(it))
        {
            columns[index].cells.clear();
        }
    }
}

/// To have given no answer counts as an answer.
fn count_unique(columns: &[AnswerColumn<'_>], people: usize) -> usize {
    let mut profiles = vec![Vec::new(); people];
    for column in columns.iter().filter(|column| column.is_background) {
        for cell in &column.cells {
            profiles[cell.person].push((&column.item.id, cell.answer.to_bits()));
        }
    }
    if profiles.iter().all(Vec::is_empty) {
        return 0;
    }
    profiles.sort();
    profiles
        .chunk_by(|a, b| a == b)
        .filter(|alike| alike.len() == 1)
        .count()
}
