//! Measures as bytes for the cache: a list of numbers, seven bits to a byte, of which the last is a seal.

use games::tetris::Tetris;
use games::{Checksum, Game};
use study::GameRecord;

use super::columns::VERSION;
use super::twins::TwinRecord;
use super::{EVALUATOR, MeasureSummary, Measures, OF_ROUND, Steps, cells, stages};

/// `None` for an imported game.
pub fn pack(measures: &Measures, game: &GameRecord) -> Option<Vec<u8>> {
    let MeasureSummary {
        values,
        covered,
        twin,
        ..
    } = &measures.summary;
    let values = values
        .iter()
        .chain([&twin.basis])
        .chain(&twin.numbers)
        .chain(measures.rounds.iter().flatten())
        .map(|&steps| to_number(steps));
    let mut numbers: Vec<u64> = covered
        .iter()
        .flatten()
        .map(|&count| count.into())
        .chain(values)
        .collect();
    numbers.push(seal(&numbers, game)?);
    let mut bytes = Vec::new();
    for mut number in numbers {
        while number >= 0x80 {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8);
    }
    Some(bytes)
}

/// `None` unless `bytes` are whole, and were made from this very game by this very program.
pub fn unpack(bytes: &[u8], game: &GameRecord) -> Option<Measures> {
    let number = |bytes: &[u8]| {
        bytes
            .iter()
            .rev()
            .fold(0_u64, |number, byte| number << 7 | u64::from(byte & 0x7f))
    };
    let mut numbers: Vec<_> = bytes
        .split_inclusive(|byte| byte & 0x80 == 0)
        .map(number)
        .collect();
    if numbers.pop()? != seal(&numbers, game)? {
        return None;
    }
    // A seal can be forged, so nothing is taken on trust.
    let cells = cells(game.tetris()?);
    let (covered, values) = numbers.split_at_checked(2 * cells)?;
    let covered = covered
        .iter()
        .map(|&count| u16::try_from(count).ok())
        .collect::<Option<Vec<_>>>()?;
    let (values, twin) = values.split_first_chunk()?;
    let (basis, twin) = twin.split_first()?;
    let (twin, rounds) = twin.split_first_chunk()?;
    let (rounds, rest) = rounds.as_chunks::<{ OF_ROUND.len() }>();
    let rounds: Vec<_> = rounds.iter().map(|round| round.map(to_steps)).collect();
    (rest.is_empty() && rounds.len() == game.progress.outcome.rounds as usize).then(|| Measures {
        summary: MeasureSummary {
            values: values.map(to_steps),
            covered: [covered[..cells].into(), covered[cells..].into()],
            stages: stages::accuracy(&rounds),
            twin: TwinRecord {
                basis: to_steps(*basis),
                numbers: twin.map(to_steps),
            },
        },
        rounds,
    })
}

/// Covers the numbers and all that they depend on. The game's checksum stands for its inputs.
fn seal(numbers: &[u64], game: &GameRecord) -> Option<u64> {
    let (setup, seed) = game.played.as_ref()?;
    let progress = game.progress;
    let words = [
        env!("CARGO_PKG_VERSION"),
        EVALUATOR,
        &serde_json::to_string(setup).ok()?,
    ]
    .join(" ");
    let key = [
        Tetris::RULES_VERSION,
        progress.checksum.0,
        progress.tick.0,
        game.inputs,
    ]
    .map(u64::from);
    let checksum = Checksum::default()
        .then([VERSION, seed.0])
        .then(key)
        .then(words.bytes().map(u64::from));
    Some(checksum.then(numbers.iter().copied()).0.into())
}

/// 0 is no value. Then come 0, -1, 1, -2 and so on, so that small values take one byte.
fn to_number(steps: Steps) -> u64 {
    steps.map_or(0, |steps| {
        ((steps << 1 ^ steps >> 63) as u64).saturating_add(1)
    })
}

fn to_steps(number: u64) -> Steps {
    number
        .checked_sub(1)
        .map(|number| (number >> 1) as i64 ^ -((number & 1) as i64))
}

#[cfg(test)]
mod tests {
    use games::Seed;
    use games::tetris::{Handling, Rules, Setup, Version};
    use recorder::Recorder;
    use study::{Id, Time};

    use super::*;

    #[test]
    fn a_forged_seal_does_not_vouch_for_the_shape() {
        let setup = Setup::new(Rules::preset(Version::Entangled, Handling::Standard));
        let recorder = Recorder::<Tetris>::new(setup, Seed(1));
        let game = GameRecord::free_play(Id::fresh(), Time::now(), recorder.recording());
        let sound = Measures::of(recorder.recording());
        let forged = |change: fn(&mut Measures)| {
            let mut measures = sound.clone();
            change(&mut measures);
            unpack(&pack(&measures, &game).unwrap(), &game)
        };
        assert_eq!(forged(|_| ()), Some(sound.clone()));
        assert_eq!(forged(|it| it.rounds.push([None; OF_ROUND.len()])), None);
        assert_eq!(forged(|it| it.summary.covered[1].clear()), None);
        assert_eq!(forged(|it| it.summary.covered[0].push(1)), None);
        let extreme = forged(|it| it.summary.values[0] = Some(i64::MAX)).unwrap();
        assert!(extreme.summary.get("accuracy").unwrap().is_finite());
    }
}
