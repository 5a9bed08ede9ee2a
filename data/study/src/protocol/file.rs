//! Reads a protocol's TOML and checks it as a whole.

use std::collections::BTreeMap;

use games::Seed;
use games::tetris::Handling;

use super::audience::Design;
use super::items::Items;
use super::keys::{
    ArmKey, BreaksFile, BreaksKey, ConditionFile, ConditionKey, Consent, ConsentKey, ExclusionKey,
    Exclusions, ProtocolFile, SeedPolicy, StudyKey, VisitKey,
};
use super::questionnaire::{self, Surroundings};
use super::schema::Named;
use super::{
    Breaks, Condition, Protocol, Seeds, Words, lengths, picture, scale, translation, words,
};

use crate::definition::{
    Checked, Mistake, ProtocolError, counted, filled, first_repeat, identifier, read_toml,
    with_plain_line_ends, within,
};

const FORMAT: u32 = 1;

pub(super) fn read(text: &str) -> Result<Protocol, ProtocolError> {
    if text.len() > Protocol::MAX_BYTES {
        return Err(Mistake::new(
            "",
            "the protocol is over 3 MiB",
            "Shorten it, or use fewer pictures.",
        )
        .at_byte(text, 0));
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
    let check = || {
        lengths::check("", &values)?;
        let mut protocol = file.check(text)?;
        protocol.translations = file.translations(&protocol)?;
        Ok(protocol)
    };
    check().map_err(|mistake: Mistake| mistake.locate(text))
}

impl ProtocolFile {
    /// Without its translations.
    pub(super) fn check(&self, text: &str) -> Checked<Protocol> {
        self.check_single_values()?;
        let breaks = self.breaks.as_ref().map(breaks).transpose();
        let breaks = breaks.map_err(|mistake| mistake.under(StudyKey::Breaks))?;
        let words = self
            .all_words()
            .map_err(|mistake| mistake.under(StudyKey::Words))?;
        let design = self.design()?;
        let conditions = self.condition.as_deref().unwrap_or_default();
        let conditions = check_conditions(conditions, self.handling(), &words, design)?;
        let pictures = picture::check_all(self.picture.as_deref().unwrap_or_default())?;
        let surroundings = Surroundings {
            conditions: &conditions,
            pictures: &pictures,
            design,
        };
        let questionnaires = self.questionnaire.as_deref().unwrap_or_default();
        let questionnaires = questionnaire::check_all(questionnaires, &surroundings)?;
        let mut items = Items::asked(&questionnaires, &conditions, &self.own_columns())?;
        scale::add_scores(self.scale.as_deref().unwrap_or_default(), &mut items)?;
        let mut protocol = Protocol {
            text: text.to_owned(),
            title: self.title.clone(),
            participant_title: self.participant_title.clone().unwrap_or(self.title.clone()),
            contact: self.contact(),
            target_participants: self.target_participants,
            order: self.order(),
            show_futures: self.show_futures(),
            sound: self.sound(),
            seeds: seeds(self.seeds(), self.seed_pool.clone(), &conditions)?,
            primary_outcomes: Vec::new(),
            group_by: self.group_by.clone(),
            smallest_effect: self.smallest_effect(),
            offer_replays: self.offer_replays(),
            consent: self.consent.clone(),
            breaks,
            debrief: self.debrief.clone(),
            items: items.all,
            conditions,
            questionnaires,
            arms: design.arms.to_vec(),
            stratify_by: self.stratify_by.clone(),
            later_visits: self.visit.clone().unwrap_or_default(),
            exclusions: self.exclude.clone().unwrap_or_default(),
            language: self.language.clone(),
            words: Words::new(words),
            translations: Vec::new(),
        };
        protocol.primary_outcomes = match &self.primary_outcomes {
            Some(outcomes) => outcomes.clone(),
            None => protocol.default_outcomes(),
        };
        check_analysis(&protocol)?;
        check_strata(&protocol)?;
        Ok(protocol)
    }

    fn check_single_values(&self) -> Checked<()> {
        filled(StudyKey::Title, &self.title)?;
        if let Some(title) = &self.participant_title {
            filled(StudyKey::ParticipantTitle, title)?;
        }
        if let Some(consent) = &self.consent {
            check_consent(consent).map_err(|mistake| mistake.under(StudyKey::Consent))?;
        }
        if let Some(tag) = &self.language {
            translation::check_tag(StudyKey::Language, tag)?;
        }
        if let Some(exclusions) = &self.exclude {
            check_exclusions(exclusions).map_err(|mistake| mistake.under(StudyKey::Exclude))?;
        }
        within(
            StudyKey::TargetParticipants,
            self.target_participants,
            1,
            100_000,
        )?;
        within(StudyKey::SmallestEffect, self.smallest_effect(), 0.01, 0.99)
    }

    fn all_words(&self) -> Checked<BTreeMap<String, String>> {
        let mut given = self.words.clone().unwrap_or_default();
        // A template lists the English words, and those must not hide the language that was chosen since.
        given.retain(|key, text| words::english().get(key) != Some(text));
        words::complete(self.language.as_deref().unwrap_or("en"), given)
    }

    fn design(&self) -> Checked<Design<'_>> {
        let arms = self.arm.as_deref().unwrap_or_default();
        if !arms.is_empty() {
            counted(StudyKey::Arm, arms.len(), 2, 6)?;
        }
        for (index, arm) in arms.iter().enumerate() {
            identifier(ArmKey::Id, &arm.id)
                .and_then(|()| filled(ArmKey::Name, &arm.name))
                .map_err(|mistake| mistake.in_entry(StudyKey::Arm, index))?;
        }
        refuse_repeats(StudyKey::Arm, ArmKey::Id, arms.iter().map(|it| &it.id))?;
        refuse_repeats(StudyKey::Arm, ArmKey::Name, arms.iter().map(|it| &it.name))?;
        let visits = self.visit.as_deref().unwrap_or_default();
        counted(StudyKey::Visit, visits.len(), 0, 9)?;
        for (index, visit) in visits.iter().enumerate() {
            within(VisitKey::EarliestDay, visit.earliest_day, 0, 1000)
                .and_then(|()| {
                    within(
                        VisitKey::LatestDay,
                        visit.latest_day,
                        visit.earliest_day,
                        1000,
                    )
                })
                .map_err(|mistake| mistake.in_entry(StudyKey::Visit, index))?;
        }
        Ok(Design {
            arms,
            visits: visits.len() as u32 + 1,
        })
    }

    /// Older protocols may have questions with these ids, so they are taken only where they are needed.
    fn own_columns(&self) -> Vec<&'static str> {
        let has_arms = self.arm.iter().flatten().next().is_some();
        let has_languages = self.translation.iter().flatten().next().is_some();
        let columns = [
            has_arms.then_some("arm"),
            has_languages.then_some("language"),
        ];
        columns.into_iter().flatten().collect()
    }
}

fn check_exclusions(rules: &Exclusions) -> Checked<()> {
    within(
        ExclusionKey::FailedAttention,
        rules.failed_attention(),
        0,
        100,
    )?;
    within(ExclusionKey::FailedChecks, rules.failed_checks(), 0, 100)?;
    within(ExclusionKey::IdleGames, rules.idle_games(), 0, 100)?;
    within(ExclusionKey::LeastMinutes, rules.least_minutes(), 0, 600)
}

fn check_strata(protocol: &Protocol) -> Checked<()> {
    let known = || protocol.possible_strata().map(|item| item.id.as_str());
    match &protocol.stratify_by {
        Some(_) if protocol.arms.is_empty() => Err(Mistake::new(
            StudyKey::StratifyBy,
            "there are no arms to balance",
            "Add arms, or remove it.",
        )),
        Some(id) if known().all(|known| known != id) => Err(Mistake::unknown(
            StudyKey::StratifyBy,
            "choice or scale before the arms part",
            id,
            known(),
        )),
        _ => Ok(()),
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

fn check_conditions(
    files: &[ConditionFile],
    handling: Handling,
    words: &BTreeMap<String, String>,
    design: Design<'_>,
) -> Checked<Vec<Condition>> {
    counted(StudyKey::Condition, files.len(), 1, 12)?;
    let mut conditions = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let checked = file.check(handling, words, design);
        conditions.push(checked.map_err(|mistake| mistake.in_entry(StudyKey::Condition, index))?);
    }
    if conditions.iter().all(|condition| condition.primer) {
        let suggestion = "Add a condition that is no warm-up.";
        let mistake = Mistake::new(ConditionKey::Primer, "there are only warm-ups", suggestion);
        return Err(mistake.in_entry(StudyKey::Condition, 0));
    }
    for (index, arm) in design.arms.iter().enumerate() {
        if conditions
            .iter()
            .all(|it| it.primer || !it.audience.has(Some(&arm.id)))
        {
            let mistake = Mistake::new(ArmKey::Name, "this arm plays no condition", "Give it one.");
            return Err(mistake.in_entry(StudyKey::Arm, index));
        }
    }
    refuse_repeats(
        StudyKey::Condition,
        ConditionKey::Id,
        conditions.iter().map(|it| &it.id),
    )?;
    refuse_repeats(
        StudyKey::Condition,
        ConditionKey::Name,
        conditions.iter().map(|it| &it.name),
    )?;
    Ok(conditions)
}

fn refuse_repeats<'a>(
    list: StudyKey,
    key: impl Named,
    values: impl Iterator<Item = &'a String>,
) -> Checked<()> {
    let Some(index) = first_repeat(values) else {
        return Ok(());
    };
    let problem = format!("an earlier {list} has this {key}");
    let mistake = Mistake::new(key, problem, format!("Give each its own {key}."));
    Err(mistake.in_entry(list, index))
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
