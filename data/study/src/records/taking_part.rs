//! Where a session was played, and how it stands for whoever recruited its person.

use std::collections::BTreeSet;

use super::{Flag, GameRecord, Mode, Origin, Session};

impl Session {
    pub fn is_by_link(&self) -> bool {
        self.began_in == Some(Mode::Browser)
    }

    /// Each flag that any of their games has.
    pub fn flags(&self) -> BTreeSet<Flag> {
        self.games
            .iter()
            .flat_map(|game| &game.flags)
            .copied()
            .collect()
    }

    /// Their state, as someone who is to pay them needs it.
    pub fn standing(&self) -> String {
        let state = if self.is_idle {
            "Idle"
        } else {
            self.state.label()
        };
        format!(
            "{state}{}",
            if self.flags().is_empty() {
                ""
            } else {
                ", flagged"
            }
        )
    }

    /// Where their games were played, or else where they began. `None` unless they are real and took part here.
    pub fn mode(&self) -> Option<Mode> {
        let began_in = self.began_in.filter(|_| self.origin == Origin::Played)?;
        let of_games = self.games.iter().filter_map(|game| self.mode_of(game));
        let of_games = of_games.reduce(|all, next| if all == next { all } else { Mode::Both });
        Some(of_games.unwrap_or(began_in))
    }

    /// Where one of their games was begun.
    pub fn mode_of(&self, game: &GameRecord) -> Option<Mode> {
        let is_known =
            self.began_in.is_some() && self.origin == Origin::Played && game.played.is_some();
        is_known.then_some(Mode::of(game.is_by_link))
    }
}
