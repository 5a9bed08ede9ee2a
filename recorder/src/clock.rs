//! A length of play, as every screen and message writes it.

use games::Tick;

/// Such as `1:05`, or `1:00:05` from an hour on.
pub fn clock_text(seconds: u32) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// Such as `1:05.25`, which tells any two ticks apart.
pub fn stopwatch_text(tick: Tick) -> String {
    let hundredths = tick.0 % Tick::PER_SECOND * 100 / Tick::PER_SECOND;
    format!("{}.{hundredths:02}", clock_text(tick.0 / Tick::PER_SECOND))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_stopwatch_has_hundredths() {
        assert_eq!(
            [1, 3915].map(games::Tick).map(super::stopwatch_text),
            ["0:00.01", "1:05.25"]
        );
    }

    #[test]
    fn hours_appear_when_there_are_some() {
        assert_eq!(
            [0, 65, 3599, 3605].map(super::clock_text),
            ["0:00", "1:05", "59:59", "1:00:05"]
        );
    }
}
