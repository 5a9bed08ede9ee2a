//! The settings of a condition that is a turn-based game.

use games::turns::TurnBased;
use games::turns::{Kind, MAX_MOVES, Seat, Setup};
use games::{AnyMatch, AnySettings, GameKind, with_turn_based};

use super::condition::{ConditionFile, Limit, absent};
use super::error::{Checked, Mistake, within};

impl ConditionFile {
    /// `key` names the `limit` in the file.
    pub(super) fn turn_based(&self, kind: Kind, key: &str, limit: Limit) -> Checked<AnySettings> {
        let game = GameKind::Turns(kind);
        absent(
            &[
                ("version", self.version.is_some()),
                ("handling", self.handling.is_some()),
            ],
            game,
            "Remove it.",
        )?;
        let [seconds, rounds] = ["seconds", "rounds"].map(|unit| format!("{key}.{unit}"));
        let advice = format!("Count the moves of both sides, as in `{key} = {{ moves = 40 }}`.");
        absent(
            &[
                (&seconds, limit.seconds.is_some()),
                (&rounds, limit.rounds.is_some()),
            ],
            game,
            &advice,
        )?;
        within(
            &format!("{key}.moves"),
            limit.moves.unwrap_or(1),
            1,
            MAX_MOVES,
        )?;

        let rules = with_turn_based!(kind, T => rules::<T>(&self.rules))
            .map_err(|mistake| mistake.under("rules"))?;
        let max_moves = limit.moves.and_then(|moves| moves.try_into().ok());
        let setup = Setup {
            max_moves,
            ..Setup::against(rules, self.seat_in(kind)?, self.level_in(kind)?)
        };
        AnyMatch::new(kind, setup)
            .map(AnySettings::Turns)
            .map_err(|error| refusal("rules", &error.to_string()))
    }

    /// By its place, or by what the game calls it.
    fn seat_in(&self, kind: Kind) -> Checked<Seat> {
        let Some(name) = &self.seat else {
            return Ok(Seat::First);
        };
        let names = |seat: Seat| [seat.id(), kind.seat(seat)];
        let seat = Seat::BOTH
            .into_iter()
            .find(|&seat| names(seat).iter().any(|it| it.eq_ignore_ascii_case(name)));
        seat.ok_or_else(|| {
            Mistake::unknown("seat", "seat", name, Seat::BOTH.into_iter().flat_map(names))
        })
    }

    fn level_in(&self, kind: Kind) -> Checked<&'static str> {
        let ids = || bots::levels(kind).iter().map(|level| level.id);
        let name = self.opponent.as_deref();
        let level = ids().find(|id| name.is_none_or(|name| name == *id));
        level.ok_or_else(|| {
            Mistake::unknown("opponent", "opponent", name.unwrap_or_default(), ids())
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
        let is_to_blame = |(key, value): &(String, toml::Value)| {
            read([(key.clone(), value.clone())].into_iter().collect())
                .err()
                .as_ref()
                == Some(&problem)
        };
        refusal(
            &given
                .clone()
                .into_iter()
                .find(is_to_blame)
                .map(|(key, _)| key)
                .unwrap_or_default(),
            &problem,
        )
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
