//! Games of random keys to test with.

use games::tetris::{Handling, Input, Key, Rules, Setup, Tetris, Version};
use games::{Game, Random, Seed, Tick};
use recorder::{Recorder, Recording};

use crate::random_rules::random_rules;

/// Every version in every handling.
pub(crate) fn presets() -> impl Iterator<Item = Rules> {
    Version::ALL
        .into_iter()
        .flat_map(|version| Handling::ALL.map(|handling| Rules::preset(version, handling)))
}

/// A player's inputs, with the ticks at which they come.
pub(crate) struct Script {
    pub(crate) setup: Setup,
    pub(crate) seed: Seed,
    pub(crate) inputs: Vec<(Tick, Input)>,
}

/// `count` scripts for each preset.
pub(crate) fn scripts(count: u64) -> impl Iterator<Item = Script> {
    presets().flat_map(move |rules| (0..count).map(move |seed| Script::new(rules, Seed(seed))))
}

/// Those, and twice as many again under random rules.
pub(crate) fn varied_scripts(count: u64) -> impl Iterator<Item = Script> {
    let random = (0..4 * count).flat_map(|seed| {
        let mut random = Random::new(Seed(seed), 98);
        Version::ALL.map(|version| Script::under(random_rules(&mut random, version), Seed(seed)))
    });
    scripts(count).chain(random)
}

pub(crate) fn ms(tick: Tick) -> u32 {
    tick.0 * 50 / 3
}

impl Script {
    /// Every other field is narrow, so that rows clear.
    pub(crate) fn new(rules: Rules, seed: Seed) -> Self {
        Self::under(
            rules
                .with(|rules| rules.width = [10, 6][seed.0 as usize % 2])
                .unwrap(),
            seed,
        )
    }

    pub(crate) fn under(rules: Rules, seed: Seed) -> Self {
        let mut random = Random::new(seed, 99);
        let mut tick = Tick(0);
        let mut held = [false; 6];
        let inputs = (0..400).map(|_| {
            tick = tick.plus((random.below(24) as u32).saturating_sub(4));
            let key = random.below(held.len());
            held[key] = !held[key];
            (
                tick,
                Input {
                    key: Key::ALL[key],
                    pressed: held[key],
                },
            )
        });
        Self {
            setup: Setup::new(rules),
            seed,
            inputs: inputs.collect(),
        }
    }

    pub(crate) fn start<G: Game<Settings = Setup>>(&self) -> Recorder<G> {
        Recorder::new(self.setup.clone(), self.seed)
    }

    /// Plays the inputs after the recorder's last, up to and with those of `tick`.
    pub(crate) fn play_to<G: Game<Input = Input>>(&self, recorder: &mut Recorder<G>, tick: Tick) {
        let done = recorder.recording().log.inputs.len();
        for &(at, input) in self.inputs[done..].iter().take_while(|(at, _)| *at <= tick) {
            recorder.advance_to(at, ms(at));
            if recorder.end().is_some() {
                return;
            }
            recorder.input(input, ms(at)).unwrap();
        }
        recorder.advance_to(tick, ms(tick));
    }

    /// The whole game.
    pub(crate) fn recorded(&self) -> Recording<Tetris> {
        let mut recorder = self.start();
        self.play_to(&mut recorder, Tick::MAX);
        assert!(recorder.end().is_some());
        recorder.recording().clone()
    }
}
