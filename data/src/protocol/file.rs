//! Reads a protocol's TOML and checks it as a whole.

use std::collections::BTreeMap;

use games::Seed;
use games::tetris::Handling;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::condition::ConditionFile;
use super::error::{Checked, Mistake, counted, filled, first_repeat, within};
use super::questionnaire::{self, QuestionnaireFile};
use super::{
    Breaks, Condition, Consent, Order, Page, Protocol, ProtocolError, Seeds, Words, words,
};

const FORMAT: u32 = 1;

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SeedPolicy {
    #[default]
    Fresh,
    Pool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProtocolFile {
    #[serde(rename = "format")]
    _format: u32,
    title: String,
    #[serde(default)]
    contact: String,
    target_participants: usize,
    #[serde(default)]
    handling: Handling,
    #[serde(default)]
    order: Order,
    #[serde(default)]
    seeds: SeedPolicy,
    seed_pool: Option<Vec<u64>>,
    primary_outcomes: Option<Vec<String>>,
    group_by: Option<String>,
    smallest_effect: Option<f64>,
    offer_replays: Option<bool>,
    consent: Option<Consent>,
    breaks: Option<Breaks>,
    debrief: Page,
    #[serde(default)]
    condition: Vec<ConditionFile>,
    #[serde(default)]
    questionnaire: Vec<QuestionnaireFile>,
    #[serde(default)]
    words: BTreeMap<String, String>,
}

pub(super) fn read(text: &str) -> Result<Protocol, ProtocolError> {
    if text.len() > Protocol::MAX_BYTES {
        return Err(Mistake::new("", "the protocol is over 1 MiB", "Shorten it.").at_byte(text, 0));
    }
    // The TOML reader would keep Windows line ends inside the texts that participants read.
    let text = &text.replace("\r\n", "\n").replace('\r', "\n");
    // The format comes first: a newer one may have settings that would otherwise be called mistakes.
    let values = toml::Value::Table(read_toml(text)?);
    if let Some(format) = values.get("format").and_then(toml::Value::as_integer)
        && format != i64::from(FORMAT)
    {
        let suggestion =
            format!("Write `format = {FORMAT}`, or update qtetris if a newer one made this file.");
        return Err(
            Mistake::new("format", format!("format {format} is unknown"), suggestion).locate(text),
        );
    }
    let file: ProtocolFile = read_toml(text)?;
    super::lengths::check("", &values)
        .and_then(|()| file.check(text))
        .map_err(|mistake| mistake.locate(text))
}

/// With the reader's complaints in plainer words.
pub(crate) fn read_toml<T: DeserializeOwned>(text: &str) -> Result<T, ProtocolError> {
    let unreadable = |error: toml::de::Error| {
        let error = Mistake::from_serde("", error.message())
            .at_byte(text, error.span().map_or(0, |span| span.start));
        // Text pasted from a web page looks right, so the reader's own complaint would be a riddle.
        let line = text.lines().nth(error.line - 1).unwrap_or_default();
        let unquoted = line.split(['"', '\'', '#']).next().unwrap_or_default();
        if unquoted.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
            let (problem, suggestion) = (
                "a space here is a no-break or wide one",
                "Delete it and type a plain space.",
            );
            return ProtocolError {
                problem: problem.into(),
                suggestion: suggestion.into(),
                ..error
            };
        }
        error
    };
    toml::from_str(text).map_err(unreadable)
}

impl ProtocolFile {
    fn check(self, text: &str) -> Checked<Protocol> {
        filled("title", &self.title)?;
        if let Some(consent) = &self.consent {
            filled("consent.version", &consent.version)?;
            filled("consent.text", &consent.text)?;
        }
        within("target_participants", self.target_participants, 1, 100_000)?;
        let smallest_effect = self.smallest_effect.unwrap_or(0.3);
        within("smallest_effect", smallest_effect, 0.01, 0.99)?;
        if let Some(breaks) = &self.breaks {
            within("breaks.every", breaks.every, 1, 12)?;
            within("breaks.seconds", breaks.seconds, 0, 3600)?;
        }
        let words = words::complete(self.words)?;
        let conditions = conditions(self.condition, self.handling, &words)?;
        counted("questionnaire", self.questionnaire.len(), 0, 50)?;
        let questionnaires =
            self.questionnaire
                .into_iter()
                .enumerate()
                .map(|(index, questionnaire)| {
                    questionnaire
                        .check(index, &conditions)
                        .map_err(|mistake| mistake.under(format!("questionnaire.{index}")))
                });
        let questionnaires = questionnaires.collect::<Checked<Vec<_>>>()?;
        let items = questionnaire::items(&questionnaires, &conditions)?;
        let mut protocol = Protocol {
            text: text.to_owned(),
            title: self.title,
            contact: self.contact,
            target_participants: self.target_participants,
            order: self.order,
            seeds: seeds(self.seeds, self.seed_pool, &conditions)?,
            primary_outcomes: Vec::new(),
            group_by: self.group_by,
            smallest_effect,
            offer_replays: self.offer_replays.unwrap_or(true),
            consent: self.consent,
            breaks: self.breaks,
            debrief: self.debrief,
            conditions,
            questionnaires,
            items,
            words: Words::new(words),
        };
        protocol.primary_outcomes = self
            .primary_outcomes
            .unwrap_or_else(|| protocol.outcomes()[..1].to_vec());
        check_analysis(&protocol).map(|()| protocol)
    }
}

fn conditions(
    files: Vec<ConditionFile>,
    handling: Handling,
    words: &BTreeMap<String, String>,
) -> Checked<Vec<Condition>> {
    counted("condition", files.len(), 1, 12)?;
    let checked = files.into_iter().enumerate().map(|(index, condition)| {
        condition
            .check(handling, words)
            .map_err(|mistake| mistake.under(format!("condition.{index}")))
    });
    let conditions = checked.collect::<Checked<Vec<_>>>()?;
    if conditions.iter().all(|condition| condition.primer) {
        return Err(Mistake::new(
            "condition.0.primer",
            "there are only primers",
            "Add a condition that is no primer.",
        ));
    }
    let repeats = [
        ("id", first_repeat(conditions.iter().map(|c| &c.id))),
        ("name", first_repeat(conditions.iter().map(|c| &c.name))),
    ];
    if let Some((key, Some(index))) = repeats.into_iter().find(|(_, index)| index.is_some()) {
        let problem = format!("an earlier condition has this {key}");
        return Err(Mistake::new(
            format!("condition.{index}.{key}"),
            problem,
            format!("Give each its own {key}."),
        ));
    }
    Ok(conditions)
}

fn seeds(policy: SeedPolicy, pool: Option<Vec<u64>>, conditions: &[Condition]) -> Checked<Seeds> {
    let games: usize = conditions
        .iter()
        .filter(|it| !it.primer)
        .map(|it| it.games as usize)
        .sum();
    match (policy, pool) {
        (SeedPolicy::Fresh, None) => Ok(Seeds::Fresh),
        (SeedPolicy::Fresh, Some(_)) => Err(Mistake::new(
            "seed_pool",
            "the pool is not used",
            "Write `seeds = \"pool\"`, or remove the pool.",
        )),
        (SeedPolicy::Pool, Some(pool))
            if (games..=1000).contains(&pool.len()) && first_repeat(&pool).is_none() =>
        {
            Ok(Seeds::Pool(pool.into_iter().map(Seed).collect()))
        }
        (SeedPolicy::Pool, pool) => Err(Mistake::new(
            if pool.is_some() { "seed_pool" } else { "seeds" },
            "the pool needs a seed for each of a participant's games",
            format!(
                "Give from {games} to 1000 different numbers, as in `seed_pool = [11, 12, 13, 14]`."
            ),
        )),
    }
}

fn check_analysis(protocol: &Protocol) -> Checked<()> {
    counted("primary_outcomes", protocol.primary_outcomes.len(), 1, 20)?;
    let outcomes = protocol.outcomes();
    if let Some(unknown) = protocol
        .primary_outcomes
        .iter()
        .find(|outcome| !outcomes.contains(outcome))
    {
        return Err(Mistake::unknown(
            "primary_outcomes",
            "outcome",
            unknown,
            outcomes.iter().map(String::as_str),
        ));
    }
    match &protocol.group_by {
        Some(id) if !protocol.groupings().any(|known| known == id) => Err(Mistake::unknown(
            "group_by",
            "choice or scale",
            id,
            protocol.groupings(),
        )),
        _ => Ok(()),
    }
}
