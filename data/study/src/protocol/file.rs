//! Reads a protocol's TOML and checks it as a whole.

use std::collections::BTreeMap;

use games::Seed;
use games::tetris::Handling;

use super::keys::{
    BreaksFile, BreaksKey, ConditionFile, ConditionKey, Consent, ConsentKey, ProtocolFile,
    QuestionnaireFile, SeedPolicy, StudyKey,
};
use super::schema::Named;
use super::{Breaks, Condition, Protocol, Questionnaire, Seeds, Words, items, lengths, words};
use crate::definition::{
    Checked, Mistake, ProtocolError, counted, filled, first_repeat, read_toml,
    with_plain_line_ends, within,
};

const FORMAT: u32 = 1;

pub(super) fn read(text: &str) -> Result<Protocol, ProtocolError> {
    if text.len() > Protocol::MAX_BYTES {
        return Err(Mistake::new("", "the protocol is over 1 MiB", "Shorten it.").at_byte(text, 0));
    }
    let text = &with_plain_line_ends(text);
    // The format comes first: a newer one may have settings that would otherwise be called mistakes.
    let values = toml::Value::Table(read_toml(text)?);
    if let Some(format) = values
        .get(StudyKey::Format.name())
        .and_then(toml::Value::as_integer)
        && format != i64::from(FORMAT)
    {
        let problem = format!("format {format} is unknown");
        let suggestion =
            format!("Write `format = {FORMAT}`, or update qtetris if a newer one made this file.");
        return Err(Mistake::new(StudyKey::Format, problem, suggestion).locate(text));
    }
    let file: ProtocolFile = read_toml(text)?;
    lengths::check("", &values)
        .and_then(|()| file.check(text))
        .map_err(|mistake| mistake.locate(text))
}

impl ProtocolFile {
    fn check(&self, text: &str) -> Checked<Protocol> {
        filled(StudyKey::Title, &self.title)?;
        if let Some(consent) = &self.consent {
            check_consent(consent).map_err(|mistake| mistake.under(StudyKey::Consent))?;
        }
        within(
            StudyKey::TargetParticipants,
            self.target_participants,
            1,
            100_000,
        )?;
        within(StudyKey::SmallestEffect, self.smallest_effect(), 0.01, 0.99)?;
        let breaks = self.breaks.as_ref().map(breaks).transpose();
        let breaks = breaks.map_err(|mistake| mistake.under(StudyKey::Breaks))?;
        let words = words::complete("en", self.words.clone().unwrap_or_default())
            .map_err(|mistake| mistake.under(StudyKey::Words))?;
        let conditions = self.condition.as_deref().unwrap_or_default();
        let conditions = check_conditions(conditions, self.handling(), &words)?;
        let questionnaires = self.questionnaire.as_deref().unwrap_or_default();
        let questionnaires = check_questionnaires(questionnaires, &conditions)?;
        let items = items::all(&questionnaires, &conditions)?;
        let mut protocol = Protocol {
            text: text.to_owned(),
            title: self.title.clone(),
            contact: self.contact(),
            target_participants: self.target_participants,
            order: self.order(),
            seeds: seeds(self.seeds(), self.seed_pool.clone(), &conditions)?,
            primary_outcomes: Vec::new(),
            group_by: self.group_by.clone(),
            smallest_effect: self.smallest_effect(),
            offer_replays: self.offer_replays(),
            consent: self.consent.clone(),
            breaks,
            debrief: self.debrief.clone(),
            conditions,
            questionnaires,
            items,
            words: Words::new(words),
        };
        protocol.primary_outcomes = match &self.primary_outcomes {
            Some(outcomes) => outcomes.clone(),
            None => protocol.default_outcomes(),
        };
        check_analysis(&protocol)?;
        Ok(protocol)
    }
}

fn check_consent(consent: &Consent) -> Checked<()> {
    filled(ConsentKey::Version, &consent.version)?;
    filled(ConsentKey::Text, &consent.text)
}

fn breaks(file: &BreaksFile) -> Checked<Breaks> {
    within(BreaksKey::Every, file.every, 1, 12)?;
    within(BreaksKey::Seconds, file.seconds(), 0, 3600)?;
    Ok(Breaks {
        every: file.every,
        seconds: file.seconds(),
        title: file.title.clone(),
        text: file.text.clone(),
    })
}

fn check_questionnaires(
    files: &[QuestionnaireFile],
    conditions: &[Condition],
) -> Checked<Vec<Questionnaire>> {
    counted(StudyKey::Questionnaire, files.len(), 0, 50)?;
    let check = |(index, file): (usize, &QuestionnaireFile)| {
        file.check(index, conditions)
            .map_err(|mistake| mistake.in_entry(StudyKey::Questionnaire, index))
    };
    files.iter().enumerate().map(check).collect()
}

fn check_conditions(
    files: &[ConditionFile],
    handling: Handling,
    words: &BTreeMap<String, String>,
) -> Checked<Vec<Condition>> {
    counted(StudyKey::Condition, files.len(), 1, 12)?;
    let mut conditions = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let checked = file.check(handling, words);
        conditions.push(checked.map_err(|mistake| mistake.in_entry(StudyKey::Condition, index))?);
    }
    if conditions.iter().all(|condition| condition.primer) {
        let suggestion = "Add a condition that is no primer.";
        let mistake = Mistake::new(ConditionKey::Primer, "there are only primers", suggestion);
        return Err(mistake.in_entry(StudyKey::Condition, 0));
    }
    refuse_repeats(ConditionKey::Id, conditions.iter().map(|it| &it.id))?;
    refuse_repeats(ConditionKey::Name, conditions.iter().map(|it| &it.name))?;
    Ok(conditions)
}

fn refuse_repeats<'a>(key: ConditionKey, values: impl Iterator<Item = &'a String>) -> Checked<()> {
    let Some(index) = first_repeat(values) else {
        return Ok(());
    };
    let problem = format!("an earlier condition has this {key}");
    let mistake = Mistake::new(key, problem, format!("Give each its own {key}."));
    Err(mistake.in_entry(StudyKey::Condition, index))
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
            StudyKey::SeedPool,
            "the pool is not used",
            "Write `seeds = \"pool\"`, or remove the pool.",
        )),
        (SeedPolicy::Pool, Some(pool))
            if (games..=1000).contains(&pool.len()) && first_repeat(&pool).is_none() =>
        {
            Ok(Seeds::Pool(pool.into_iter().map(Seed).collect()))
        }
        (SeedPolicy::Pool, pool) => Err(Mistake::new(
            if pool.is_some() {
                StudyKey::SeedPool
            } else {
                StudyKey::Seeds
            },
            "the pool needs a seed for each of a participant's games",
            format!(
                "Give from {games} to 1000 different numbers, as in `seed_pool = [11, 12, 13, 14]`."
            ),
        )),
    }
}

fn check_analysis(protocol: &Protocol) -> Checked<()> {
    counted(
        StudyKey::PrimaryOutcomes,
        protocol.primary_outcomes.len(),
        1,
        20,
    )?;
    let outcomes = protocol.outcomes();
    if let Some(unknown) = protocol
        .primary_outcomes
        .iter()
        .find(|outcome| !outcomes.contains(outcome))
    {
        return Err(Mistake::unknown(
            StudyKey::PrimaryOutcomes,
            "outcome",
            unknown,
            outcomes.iter().map(String::as_str),
        ));
    }
    match &protocol.group_by {
        Some(id) if !protocol.groupings().any(|known| known == id) => Err(Mistake::unknown(
            StudyKey::GroupBy,
            "choice or scale",
            id,
            protocol.groupings(),
        )),
        _ => Ok(()),
    }
}
