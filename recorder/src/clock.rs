//! A length of play, as every screen and message writes it.

/// Such as `1:05`, or `1:00:05` from an hour on.
pub fn clock_text(seconds: u32) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn hours_appear_when_there_are_some() {
        assert_eq!(
            [0, 65, 3599, 3605].map(super::clock_text),
            ["0:00", "1:05", "59:59", "1:00:05"]
        );
    }
}
