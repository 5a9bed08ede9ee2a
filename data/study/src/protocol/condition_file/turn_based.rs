//! The settings of a condition that is a turn-based game.

use std::collections::BTreeMap;

use games::turns::{Kind, MAX_MOVES, Player, Seat, Setup, TurnBased};
use games::{AnyMatch, AnySettings, GameKind, with_turn_based};

use super::not_of_game;
use crate::definition::{Checked, Mistake, within};
use crate::protocol::keys::{ConditionFile, ConditionKey, Limit, LimitKey};
use crate::protocol::schema::Named;
use crate::protocol::words::english;

impl ConditionFile {
    /// `key` is where `limit` stands in the file.
    pub(super) fn turn_based(
        &self,
        kind: Kind,
        key: ConditionKey,
        limit: Limit,
    ) -> Checked<AnySettings> {
        let game = GameKind::Turns(kind);
        self.refuse(
            &[ConditionKey::Puzzle],
            game,
            "Remove it, or remove `game`.",
        )?;
        self.refuse(
            &[ConditionKey::Version, ConditionKey::Handling],
            game,
            "Remove it.",
        )?;
        for unit in [LimitKey::Seconds, LimitKey::Rounds] {
            if limit.has(unit) {
                let advice =
                    format!("Count the moves of both sides, as in `{key} = {{ moves = 40 }}`.");
                return Err(not_of_game(format!("{key}.{unit}"), game, &advice));
            }
        }
        if let Some(moves) = limit.moves {
            within(LimitKey::Moves, moves, 1, MAX_MOVES).map_err(|mistake| mistake.under(key))?;
        }

        let rules = with_turn_based!(kind, T => rules::<T>(&self.changes_to_rules()))
            .map_err(|mistake| mistake.under(ConditionKey::Rules))?;
        let max_moves = limit.moves.and_then(|moves| moves.try_into().ok());
        let setup = Setup {
            rules,
            players: Player::against(self.seat_in(kind)?, self.level_in(kind)?),
            max_moves,
            rules_version: kind.rules_version,
        };
        AnyMatch::new(kind, setup)
            .map(AnySettings::Turns)
            .map_err(|error| refusal(ConditionKey::Rules.name(), &error.to_string()))
    }

    /// The condition's own briefing. The editor's standard one, the game's summary, comes out in `words`.
    pub(super) fn match_briefing(&self, words: &BTreeMap<String, String>) -> String {
        let own = self.briefing.as_deref().unwrap_or_default().trim();
        let key = format!("{}_summary", self.game());
        let is_standard = english().get(&key).is_some_and(|summary| summary == own);
        words
            .get(&key)
            .filter(|_| is_standard)
            .map_or(own, String::as_str)
            .to_owned()
    }

    /// By its place, or by what the game calls it.
    fn seat_in(&self, kind: Kind) -> Checked<Seat> {
        let name = &self.seat();
        let names = |seat: Seat| [seat.id(), kind.seat(seat)];
        let seat = Seat::BOTH
            .into_iter()
            .find(|&seat| names(seat).iter().any(|it| it.eq_ignore_ascii_case(name)));
        seat.ok_or_else(|| {
            Mistake::unknown(
                ConditionKey::Seat,
                "seat",
                name,
                Seat::BOTH.into_iter().flat_map(names),
            )
        })
    }

    fn level_in(&self, kind: Kind) -> Checked<&'static str> {
        let ids = || bots::levels(kind).iter().map(|level| level.id);
        let name = self.opponent.as_deref();
        let level = ids().find(|id| name.is_none_or(|name| name == *id));
        level.ok_or_else(|| {
            Mistake::unknown(
                ConditionKey::Opponent,
                "opponent",
                name.unwrap_or_default(),
                ids(),
            )
        })
    }
}

fn rules<T: TurnBased>(given: &toml::Table) -> Checked<serde_json::Value> {
    let read = |table: toml::Table| {
        table
            .try_into::<T::Rules>()
            .map_err(|error| error.message().to_owned())
    };
    let rules = if given.is_empty() {
        Ok(T::Rules::default())
    } else {
        read(given.clone())
    };
    let rules = rules.map_err(|problem| {
        // The setting that gives the same complaint alone is the one to point at.
        let is_to_blame = |&(key, value): &(&String, &toml::Value)| {
            let alone = toml::Table::from_iter([(key.clone(), value.clone())]);
            read(alone).is_err_and(|complaint| complaint == problem)
        };
        let key = given.iter().find(is_to_blame).map_or("", |(key, _)| key);
        refusal(key, &problem)
    })?;
    serde_json::to_value(rules).map_err(|error| refusal("", &error.to_string()))
}

fn refusal(key: &str, problem: &str) -> Mistake {
    if problem.starts_with("unknown ") || problem.starts_with("invalid ") {
        Mistake::from_serde(key, problem)
    } else {
        Mistake::new(key, problem, "Change it, or remove it to use the default.")
    }
}
