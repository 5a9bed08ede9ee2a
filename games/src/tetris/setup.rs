//! Everything that fixes a game apart from its seed: rules, limit, and perhaps a starting board, a
//! script and a goal.

use serde::{Deserialize, Serialize};

use super::checks::{check_board, refuse, within};
use super::{Challenge, Deal, Field, Options, Pick, Position, Rules, RulesError, Version};
use crate::{Outcome, Tick, Versioned, rules_version};

const MAX_SCRIPT: usize = 10_000;

/// When a game ends although the player has not topped out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limit {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds: Option<u32>,
    /// The game ends with the round that brings the cleared rows to this many, or more.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<u32>,
}

impl Limit {
    /// Whether a game that has come to `outcome` has cleared all the rows that it was to.
    pub fn has_all_rows(&self, outcome: Outcome) -> bool {
        self.rows.is_some_and(|rows| outcome.rows >= rows)
    }

    /// Whether the round that led to `outcome` is the last.
    pub(crate) fn ends_at(&self, outcome: Outcome) -> bool {
        self.rounds == Some(outcome.rounds) || self.has_all_rows(outcome)
    }

    /// The last tick that a game can reach.
    pub(crate) fn last_tick(&self) -> Tick {
        self.seconds.map_or(Tick::MAX, |seconds| {
            Tick(seconds.saturating_mul(Tick::PER_SECOND)).min(Tick::MAX)
        })
    }
}

/// One round's draws, given in place of the seed's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScriptedRound {
    pub deal: Deal,
    pub collapse: Pick,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Parts {
    rules: Rules,
    #[serde(default)]
    limit: Limit,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    board: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    script: Vec<ScriptedRound>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    ages: Vec<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    challenge: Option<Challenge>,
    #[serde(
        default = "rules_version::first",
        skip_serializing_if = "rules_version::is_first"
    )]
    rules_version: u32,
}

/// The checked settings of one game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Parts")]
pub struct Setup(Parts);

impl Setup {
    /// A game on an empty field, dealt by its seed, with no limit.
    pub fn new(rules: Rules) -> Self {
        Self(Parts {
            rules,
            limit: Limit::default(),
            board: Vec::new(),
            script: Vec::new(),
            ages: Vec::new(),
            challenge: None,
            rules_version: rules.rules_version(),
        })
    }

    pub fn with_limit(self, limit: Limit) -> Result<Self, RulesError> {
        Parts { limit, ..self.0 }.try_into()
    }

    /// Starts on these bottom rows, drawn with `.` and `#`.
    pub fn with_board(self, rows: &[impl AsRef<str>]) -> Result<Self, RulesError> {
        Parts {
            board: rows.iter().map(|row| row.as_ref().to_owned()).collect(),
            ..self.0
        }
        .try_into()
    }

    /// Deals these rounds first. After them the seed takes over.
    /// In `entangled_sequential` the round after a superposition needs an entry, which goes unused.
    pub fn with_script(self, script: Vec<ScriptedRound>) -> Result<Self, RulesError> {
        Parts { script, ..self.0 }.try_into()
    }

    /// Gives the first rounds' superpositions these random ages. Every round needs an entry.
    pub fn with_ages(self, ages: Vec<u8>) -> Result<Self, RulesError> {
        Parts { ages, ..self.0 }.try_into()
    }

    /// Makes it a puzzle, which ends after the challenge's pieces. Their collapses are the
    /// script's, or else the seed's.
    pub fn with_challenge(self, challenge: Challenge) -> Result<Self, RulesError> {
        Parts {
            challenge: Some(challenge),
            ..self.0
        }
        .try_into()
    }

    pub fn challenge(&self) -> Option<&Challenge> {
        self.0.challenge.as_ref()
    }

    pub(super) fn ages(&self) -> &[u8] {
        &self.0.ages
    }

    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    pub fn limit(&self) -> Limit {
        self.0.limit
    }

    pub fn script(&self) -> &[ScriptedRound] {
        &self.0.script
    }

    /// The position before round 1.
    pub fn start(&self) -> Position {
        let mut field = Field::empty(self.rules().width, self.rules().height);
        for (y, row) in (0..field.height()).rev().zip(self.0.board.iter().rev()) {
            field.set(
                (0..)
                    .zip(row.chars())
                    .filter(|&(_, cell)| cell == '#')
                    .map(|(x, _)| (x, y)),
                true,
            );
        }
        Position::new(self.rules(), field)
    }
}

impl TryFrom<Parts> for Setup {
    type Error = RulesError;

    fn try_from(mut parts: Parts) -> Result<Self, RulesError> {
        let versions = rules_version::FIRST..=Options::NEWEST_VERSION;
        within("rules_version", parts.rules_version, versions)?;
        parts.rules = parts.rules.under(parts.rules_version);
        let Parts {
            rules,
            limit,
            board,
            script,
            ages,
            challenge,
            ..
        } = &parts;
        within(
            "seconds",
            limit.seconds.unwrap_or(1),
            1..=Tick::MAX.0 / Tick::PER_SECOND,
        )?;
        within("rounds", limit.rounds.unwrap_or(1), 1..=1_000_000)?;
        within("rows", limit.rows.unwrap_or(1), 1..=1_000_000)?;

        // The seven spawn in the top two rows, and other pieces from the top row down.
        check_board(
            "board",
            board,
            if rules.pieces.is_standard() { 2 } else { 1 },
            rules,
        )?;
        if let Some(challenge) = challenge {
            challenge.check(rules)?;
            if limit.rounds.is_some() {
                return refuse("rounds", "is set, but a puzzle ends with its last piece");
            }
            if limit.rows.is_some() {
                return refuse("rows", "is set, but a puzzle ends with its last piece");
            }
            if script
                .iter()
                .zip(challenge.rounds(rules))
                .any(|(scripted, dealt)| scripted.deal != dealt.deal)
            {
                return refuse("script", "deals other pieces than the puzzle");
            }
        }
        within("ages", ages.len(), 0..=MAX_SCRIPT)?;
        ages.iter()
            .try_for_each(|&age| within("ages", age, rules.ages()))?;

        if script.len() > MAX_SCRIPT {
            return refuse("script", format!("has more than {MAX_SCRIPT} rounds"));
        }
        let mut deals = script.iter().map(|round| round.deal);
        while let Some(deal) = deals.next() {
            if !rules.can_deal(deal) {
                let with = if rules.pieces.is_standard() && !rules.distinct_pairs {
                    ""
                } else {
                    " with these settings"
                };
                return refuse(
                    "script",
                    format!("deals {deal}, which {} does not have{with}", rules.version),
                );
            }
            if rules.version == Version::EntangledSequential && deal.is_superposition() {
                deals.next();
            }
        }
        Ok(Self(parts))
    }
}
