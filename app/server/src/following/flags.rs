//! Keys that hands do not press. The bounds lie well beyond people, so a program that is made to pass will.

use std::collections::BTreeMap;

use games::tetris::Input;
use recorder::TimedInput;
use study::Flag;

/// So many presses within so many milliseconds are too fast.
const BURST: (usize, u32) = (100, 4000);
/// Fewer times than this can be alike by chance.
const FEWEST_TIMES: usize = 50;
/// Times are too regular if this share of them lies within so many milliseconds of the median.
const ALIKE: (f64, u32) = (0.8, 2);

pub(super) fn of_keys(inputs: &[TimedInput]) -> Vec<Flag> {
    let mut presses = Vec::new();
    let mut holds = Vec::new();
    let mut down = BTreeMap::new();
    for TimedInput { ms, code, .. } in inputs {
        let Ok(input) = Input::try_from(*code) else {
            continue;
        };
        if input.pressed {
            presses.push(*ms);
            down.insert(input.key, *ms);
        } else {
            holds.extend(
                down.remove(&input.key)
                    .map(|since| ms.saturating_sub(since)),
            );
        }
    }
    let (count, within) = BURST;
    let is_fast = presses
        .windows(count)
        .any(|burst| burst[count - 1].saturating_sub(burst[0]) <= within);
    let gaps = presses
        .windows(2)
        .map(|pair| pair[1].saturating_sub(pair[0]))
        .collect();
    let is_regular = are_alike(holds) || are_alike(gaps);
    let flags = [
        is_fast.then_some(Flag::TooFast),
        is_regular.then_some(Flag::TooRegular),
    ];
    flags.into_iter().flatten().collect()
}

fn are_alike(mut times: Vec<u32>) -> bool {
    if times.len() < FEWEST_TIMES {
        return false;
    }
    times.sort_unstable();
    let median = times[times.len() / 2];
    let (share, within) = ALIKE;
    let alike = times
        .iter()
        .filter(|time| time.abs_diff(median) <= within)
        .count();
    alike as f64 >= share * times.len() as f64
}
