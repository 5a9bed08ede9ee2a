//! A scripted game to press keys in.

use std::sync::Arc;

use games::tetris::{
    Handling, Input, Key, Options, Pick, Placement, RoundEnd, Rules, ScriptedRound, Setup, Tetris,
    Version,
};
use games::{Game, Seed};

pub(crate) fn standard(version: Version) -> Rules {
    Rules::preset(version, Handling::Standard)
}

pub(crate) fn thesis(version: Version) -> Rules {
    Rules::preset(version, Handling::Thesis)
}

pub(crate) fn changed(rules: Rules, change: impl FnOnce(&mut Options)) -> Rules {
    rules.with(change).unwrap()
}

/// `script` is like `O S+Z>Z T`: a deal a round, and after `>` what it becomes, if not its first
/// piece.
pub(crate) fn scripted(rules: Rules, board: &[&str], script: &str) -> Setup {
    let rounds = script.split_whitespace().map(|round| {
        let (deal, becomes) = round.split_once('>').unwrap_or((round, round));
        let collapse = if deal.starts_with(becomes) {
            Pick::First
        } else {
            Pick::Second
        };
        ScriptedRound {
            deal: deal.parse().unwrap(),
            collapse,
        }
    });
    Setup::new(rules)
        .with_board(board)
        .unwrap()
        .with_script(rounds.collect())
        .unwrap()
}

pub(crate) struct Table {
    pub(crate) game: Tetris,
    pub(crate) rounds: Vec<Arc<RoundEnd>>,
}

impl Table {
    pub(crate) fn new(rules: Rules, board: &[&str], script: &str) -> Self {
        Self::of(&scripted(rules, board, script), Seed(7))
    }

    pub(crate) fn of(setup: &Setup, seed: Seed) -> Self {
        Self {
            game: Tetris::new(setup, seed),
            rounds: Vec::new(),
        }
    }

    pub(crate) fn press(&mut self, key: Key) -> &mut Self {
        self.game
            .apply(Input::press(key), &mut self.rounds)
            .unwrap();
        self
    }

    pub(crate) fn release(&mut self, key: Key) -> &mut Self {
        self.game
            .apply(Input::release(key), &mut self.rounds)
            .unwrap();
        self
    }

    /// Taps keys within one tick: `<` `>` shift, `c` `a` turn, `v` soft drop, `!` hard drop.
    pub(crate) fn tap(&mut self, keys: &str) -> &mut Self {
        for sign in keys.chars() {
            let key = Key::ALL["<>cav!".find(sign).unwrap()];
            if self.press(key).game.ending().is_none() {
                self.release(key);
            }
        }
        self
    }

    pub(crate) fn wait(&mut self, ticks: u32) -> &mut Self {
        self.game
            .advance_to(self.game.tick().plus(ticks), &mut self.rounds);
        self
    }

    /// The ticks that pass until `done`.
    pub(crate) fn ticks_until(&mut self, done: impl Fn(&Self) -> bool) -> u32 {
        (0..10_000)
            .find(|&ticks| done(self.wait(ticks.min(1))))
            .expect("it should happen")
    }

    pub(crate) fn ticks_to_lock(&mut self) -> u32 {
        let before = self.rounds.len();
        self.ticks_until(|table| table.rounds.len() > before)
    }

    pub(crate) fn ticks_to_fall(&mut self) -> u32 {
        let before = self.piece().y;
        self.ticks_until(|table| table.piece().y > before)
    }

    pub(crate) fn ticks_to_spawn(&mut self) -> u32 {
        self.ticks_until(|table| {
            table.game.view().falling.is_some() || table.game.ending().is_some()
        })
    }

    /// Steers, hard-drops and waits for the next piece.
    pub(crate) fn place(&mut self, keys: &str) -> &mut Self {
        self.tap(keys).tap("!").ticks_to_spawn();
        self
    }

    pub(crate) fn copies(&self) -> Vec<Placement> {
        self.game.view().falling.unwrap().0.placements().to_vec()
    }

    pub(crate) fn piece(&self) -> Placement {
        self.copies()[0]
    }

    /// The field from its highest taken row down.
    pub(crate) fn stack(&self) -> Vec<String> {
        self.game
            .view()
            .position
            .drawing()
            .into_iter()
            .skip_while(|row| !row.contains(['#', '?']))
            .collect()
    }

    pub(crate) fn score(&self) -> u32 {
        self.game.outcome().score
    }
}
