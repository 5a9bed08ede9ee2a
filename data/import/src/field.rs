//! What a column can be read as.

use study::Protocol;
use study::protocol::{Item, Kind};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Field {
    Code,
    /// One value of a person.
    Slot(Slot),
    /// The condition that a row of a long table is about.
    Version,
    Practice,
    /// Whether the person agreed to take part.
    Consent,
    /// The score in the row's condition.
    Score,
    /// The answer about the row's condition.
    Measure(String),
    /// Names the field that the row's [`Field::Answer`] fills.
    Question,
    Answer,
}

/// Conditions and items are indices into the protocol's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    Origin,
    State,
    Pilot,
    Excluded,
    /// Why the person is excluded.
    Reason,
    /// Why an export's study holds the person back. Another study lacks the records that show it.
    Hold,
    Revision,
    Arm,
    Language,
    /// Games count from 1. Game 0 is the person's one value for the condition: its only game, or the median.
    Score {
        condition: usize,
        game: u32,
    },
    Item(usize),
    /// All the ticked options in one cell, by the item of the first option. It fills their slots, and nobody has it.
    List(usize),
}

/// A field, as a map and a menu name it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub id: String,
    pub label: String,
    pub(super) field: Field,
}

/// What any study's tables may have, beside its scores and answers.
#[rustfmt::skip]
const GENERAL: [(&str, &str, Field); 11] = [
    ("practice", "Whether the row is a practice", Field::Practice),
    ("consent", "Consent to take part", Field::Consent),
    ("question", "Question that the row answers", Field::Question),
    ("answer", "Answer to the row's question", Field::Answer),
    ("origin", "Origin: real or simulated", Field::Slot(Slot::Origin)),
    ("state", "State of the session", Field::Slot(Slot::State)),
    ("pilot", "Pilot", Field::Slot(Slot::Pilot)),
    ("excluded", "Excluded", Field::Slot(Slot::Excluded)),
    ("exclusion_reason", "Reason for the exclusion", Field::Slot(Slot::Reason)),
    ("left_out", "Why an export leaves the person out", Field::Slot(Slot::Hold)),
    ("revision", "Revision of the protocol", Field::Slot(Slot::Revision)),
];

impl Target {
    pub fn all(protocol: &Protocol) -> Vec<Self> {
        let target = |id: &str, label: &str, field| Self {
            id: id.to_owned(),
            label: label.to_owned(),
            field,
        };
        let mut all = vec![target("participant", "Participant code", Field::Code)];
        for (condition, it) in protocol
            .conditions
            .iter()
            .enumerate()
            .filter(|(_, it)| it.task().is_none())
        {
            let id = format!("score_{}", it.id);
            let label = format!("Score: {}", it.name);
            let field = |game| Field::Slot(Slot::Score { condition, game });
            all.push(target(&id, &label, field(0)));
            for game in (1..=it.games).filter(|_| it.games > 1) {
                all.push(target(
                    &format!("{id}_{game}"),
                    &format!("{label}, game {game}"),
                    field(game),
                ));
            }
        }
        let mut measures: Vec<Self> = Vec::new();
        for (slot, item, measure) in asked(protocol) {
            let row = item.row.as_ref().filter(|_| !matches!(slot, Slot::List(_)));

            let follows = item
                .occasion
                .condition
                .map(|index| &protocol.conditions[index]);
            let game = item
                .occasion
                .game
                .filter(|_| follows.is_some_and(|it| it.games > 1));
            let parts = [
                Some(item.question.label.clone()),
                row.map(|row| row.text.clone()),
                follows.map(|it| it.name.clone()),
                game.map(|game| format!("game {game}")),
            ];
            let label = parts.into_iter().flatten().collect::<Vec<_>>().join(": ");
            let id = match slot {
                // What follows the measure is the condition and the game.
                Slot::List(_) => item.id.replacen(&item.measure, measure, 1),
                _ => item.id.clone(),
            };
            all.push(target(&id, &label, Field::Slot(slot)));
            if item.condition.is_some() && measures.iter().all(|known| known.id != measure) {
                let row = row
                    .iter()
                    .filter(|row| !row.is_condition)
                    .map(|row| format!(": {}", row.text));
                let label = format!(
                    "{}{}, in the row's version",
                    item.question.label,
                    row.collect::<String>()
                );
                measures.push(target(measure, &label, Field::Measure(measure.to_owned())));
            }
        }
        let long = [
            target("version", "Version that the row is about", Field::Version),
            target("score", "Score, in the row's version", Field::Score),
        ];
        let arm = (!protocol.arms.is_empty()).then(|| target("arm", "Arm", Field::Slot(Slot::Arm)));
        let has_language = protocol.language.is_some() || !protocol.translations.is_empty();
        let language =
            has_language.then(|| target("language", "Language", Field::Slot(Slot::Language)));

        let rest = GENERAL.map(|(id, label, field)| target(id, label, field));

        // A protocol's own question keeps its id.
        for other in arm
            .into_iter()
            .chain(language)
            .chain(long)
            .chain(measures)
            .chain(rest)
        {
            if all.iter().all(|known| known.id != other.id) {
                all.push(other);
            }
        }
        all
    }
}

/// The index of the participant's code in [`Target::all`].
pub(super) const CODE: usize = 0;

impl Field {
    /// Whether it means something only together with a version.
    pub(super) fn needs_version(&self) -> bool {
        matches!(self, Self::Score | Self::Measure(_))
    }

    /// Whether it holds scores, answers or arms, and does not just say whose they are.
    pub(super) fn is_data(&self) -> bool {
        match self {
            Self::Slot(slot) => slot.is_data(),
            other => matches!(other, Self::Score | Self::Measure(_) | Self::Answer),
        }
    }

    /// Its slot, or of a measure the first.
    pub(super) fn slot(&self, protocol: &Protocol) -> Option<Slot> {
        match self {
            Self::Slot(slot) => Some(*slot),
            Self::Measure(measure) => asked(protocol)
                .find(|it| it.2 == measure)
                .map(|(slot, ..)| slot),
            _ => None,
        }
    }
}

impl Slot {
    pub(super) fn is_data(self) -> bool {
        matches!(
            self,
            Self::Arm | Self::Score { .. } | Self::Item(_) | Self::List(_)
        )
    }

    /// The index of its item, or of a list's first.
    pub(super) fn item(self) -> Option<usize> {
        match self {
            Self::Item(index) | Self::List(index) => Some(index),
            _ => None,
        }
    }
}

/// Each slot that a question has, with its item and its measure. Scores of scales have none, as they are never stored.
fn asked(protocol: &Protocol) -> impl Iterator<Item = (Slot, &Item, &str)> {
    let items = protocol.items.iter().enumerate();
    items
        .filter(|(_, item)| !item.is_derived())
        .flat_map(|(index, item)| {
            let question = &item.question;
            let opens_list =
                question.kind == Kind::Several && item.row.as_ref() == question.rows.first();
            let list = opens_list.then_some((Slot::List(index), item, question.id.as_str()));
            list.into_iter()
                .chain([(Slot::Item(index), item, item.measure.as_str())])
        })
}

/// Where the answers to a measure go that are about one condition: one slot, or one for each game.
pub(super) fn slots_of_measure(protocol: &Protocol, measure: &str, condition: usize) -> Vec<Slot> {
    let id = &protocol.conditions[condition].id;
    asked(protocol)
        .filter(|(_, item, own)| *own == measure && item.condition.as_ref() == Some(id))
        .map(|(slot, ..)| slot)
        .collect()
}
