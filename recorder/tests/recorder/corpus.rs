//! Old games must replay for ever: never edit a file of `corpus/`, and add one with each new
//! version or rule.
//!
//! No real person played these. To add the missing ones, run the ignored test
//! `record_missing_presets`.

use std::fs;
use std::path::PathBuf;

use bots::tetris::{SimulatedPlayer, Traits};
use games::tetris::{Handling, Options, Rules, Setup, Tetris, Version};
use games::{Checksum, CollapseRecord, Outcome, Random, RoundRecord, Seed, Tick};
use recorder::{EndReason, Log, Progress, Recorder, Recording, TimedInput, verify};
use serde::{Deserialize, Serialize};

use crate::mashing::{Script, ms, presets};

const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/recorder/corpus");

type Collapse = (u32, u8, String);

#[derive(Serialize, Deserialize)]
struct Stored {
    settings: Setup,
    seed: u64,
    /// Tick, milliseconds and code.
    inputs: Vec<(u32, u32, u32)>,
    /// Tick, deal, collapses, rows cleared, score and checksum.
    rounds: Vec<(u32, String, Vec<Collapse>, u32, u32, u32)>,
}

impl From<Stored> for Recording<Tetris> {
    fn from(stored: Stored) -> Self {
        let inputs = stored
            .inputs
            .into_iter()
            .map(|(tick, ms, code)| TimedInput {
                tick: Tick(tick),
                ms,
                code,
            });
        let rounds = (1..).zip(stored.rounds).map(
            |(round, (tick, dealt, collapses, cleared, score, checksum))| {
                let collapse = |(placed_round, copy, piece)| CollapseRecord {
                    placed_round,
                    copy,
                    piece,
                };
                let collapses = collapses.into_iter().map(collapse).collect();
                RoundRecord {
                    round,
                    tick: Tick(tick),
                    dealt,
                    collapses,
                    cleared,
                    score,
                    moved: None,
                    checksum: Checksum(checksum),
                }
            },
        );
        let rounds: Vec<_> = rounds.collect();
        let &RoundRecord {
            round,
            tick,
            score,
            checksum,
            ..
        } = rounds.last().unwrap();
        let outcome = Outcome {
            score,
            rows: rounds.iter().map(|round| round.cleared).sum(),
            rounds: round,
            half_points: None,
        };
        let progress = Progress {
            tick,
            outcome,
            checksum,
            end: Some(EndReason::ToppedOut),
            ..Progress::default()
        };
        let log = Log {
            inputs: inputs.collect(),
            rounds,
            progress,
            ..Log::default()
        };
        Self {
            settings: stored.settings,
            seed: Seed(stored.seed),
            log,
        }
    }
}

pub(crate) fn corpus() -> impl Iterator<Item = (PathBuf, Recording<Tetris>)> {
    fs::read_dir(CORPUS).unwrap().map(|entry| {
        let path = entry.unwrap().path();
        let stored = serde_json::from_slice::<Stored>(&fs::read(&path).unwrap()).unwrap();
        (path, stored.into())
    })
}

#[test]
fn every_old_recording_verifies() {
    let mut covered = Vec::new();
    for (path, recording) in corpus() {
        assert_eq!(verify(&recording), Ok(()), "{}", path.display());
        covered.push(*recording.settings.rules());
    }
    assert!(
        presets().all(|rules| covered.contains(&rules)),
        "each version and handling has a recording"
    );
    assert!(
        variants().all(|(_, rules)| covered.contains(&rules)),
        "each option has a recording"
    );
}

/// Proofs from `qtetris solve --out`.
#[test]
fn an_old_puzzle_of_each_goal_is_still_solved() {
    for goal in ["clear", "rows", "reach", "survive"] {
        let file = fs::read(format!("{CORPUS}/../puzzles/{goal}.qtr")).unwrap();
        let read = recorder::qtr::read::<Tetris>(&file).unwrap();
        assert_eq!(
            (read.damage, read.recording.log.progress.end),
            (None, Some(EndReason::Solved)),
            "{goal}"
        );
    }
}

/// Between them they have every option. The field is narrow, so that random keys clear rows.
fn variants() -> impl Iterator<Item = (&'static str, Rules)> {
    let with = |name, version, pieces: &str, change: fn(&mut Options)| {
        let rules = Rules::preset(version, Handling::Standard).with(|it| {
            it.width = 6;
            it.pieces = pieces.parse().unwrap();
            change(it);
        });
        (name, rules.unwrap())
    };
    [
        with("once", Version::MaximalAge, "standard", |it| {
            (it.once, it.height) = (true, 12)
        }),
        with("cascade", Version::MaximalAge, "standard", |it| {
            it.cascade = true
        }),
        with(
            "random_hidden_cascade",
            Version::FixedAge,
            "standard",
            |it| {
                it.random_age = true;
                it.hidden_age = true;
                it.cascade = true;
            },
        ),
        with(
            "distinct_all_seven",
            Version::EntangledSequential,
            "standard",
            |it| {
                it.distinct_pairs = true;
                it.all_seven = true;
            },
        ),
        with("small_pieces", Version::Entangled, "1 2 3", |it| {
            it.bag = true
        }),
        with("large_pieces", Version::FixedAge, "5 6", |it| {
            it.height = 64
        }),
        with(
            "drawn_rigid",
            Version::MinimalAge,
            "D #/# .#./###/.#.",
            |it| it.rotation = false,
        ),
    ]
    .into_iter()
}

/// Random keys reach the corners of the handling. The first game that clears rows is kept.
fn mashed(rules: Rules) -> Recording<Tetris> {
    let least = if rules.cascade { 3 } else { 1 };
    let mut games = (0..)
        .step_by(2)
        .map(|seed| Script::under(rules, Seed(seed)).recorded());
    games
        .find(|game| game.log.progress.outcome.rows >= least)
        .unwrap()
}

/// A skilled simulated person reaches higher speeds and larger clears.
pub(crate) fn simulated(rules: Rules) -> Recording<Tetris> {
    let mut recorder = Recorder::<Tetris>::new(Setup::new(rules), Seed(1));
    let mut person = SimulatedPlayer::new(Traits::draw(&mut Random::new(Seed(1), 0), 2.0), Seed(1));
    while recorder.end().is_none() {
        let action = person.next(&recorder.view());
        if let Some(input) = action.input {
            recorder.input(input, ms(recorder.tick())).unwrap();
        }
        let until = recorder.tick().plus(action.wait);
        recorder.advance_to(until, ms(until));
    }
    recorder.recording().clone()
}

impl From<Recording<Tetris>> for Stored {
    fn from(
        Recording {
            settings,
            seed,
            log,
        }: Recording<Tetris>,
    ) -> Self {
        let inputs = log
            .inputs
            .iter()
            .map(|input| (input.tick.0, input.ms, input.code))
            .collect();
        let rounds = log.rounds.into_iter().map(|round| {
            let collapses = round
                .collapses
                .into_iter()
                .map(|c| (c.placed_round, c.copy, c.piece))
                .collect();
            (
                round.tick.0,
                round.dealt,
                collapses,
                round.cleared,
                round.score,
                round.checksum.0,
            )
        });
        Self {
            settings,
            seed: seed.0,
            inputs,
            rounds: rounds.collect(),
        }
    }
}

#[test]
#[ignore = "adds files to the corpus"]
fn record_missing_presets() {
    let record = |name: String, rules, play: fn(Rules) -> Recording<Tetris>| {
        let path = format!("{CORPUS}/{name}.json");
        if !fs::exists(&path).unwrap() {
            fs::write(
                path,
                serde_json::to_string(&Stored::from(play(rules))).unwrap() + "\n",
            )
            .unwrap();
        }
    };
    for rules in presets() {
        record(
            format!("{}-{}-mashed", rules.version, rules.handling.id()),
            rules,
            mashed,
        );
        record(
            format!("{}-{}-simulated", rules.version, rules.handling.id()),
            rules,
            simulated,
        );
    }
    variants().for_each(|(name, rules)| {
        record(format!("{}-{name}-mashed", rules.version), rules, mashed)
    });
}
