//! The pieces of a puzzle, as in `S+Z O I*3`.

use games::tetris::{Challenge, Deal, PieceError};

use crate::definition::{Checked, Mistake};

const KEY: &str = "pieces";

/// Spaces, commas or new lines come between rounds.
pub(super) fn deals(text: &str) -> Checked<Vec<Deal>> {
    let mut deals = Vec::new();
    for (line, text) in text.lines().enumerate() {
        let refuse = |problem: String, suggestion: &str| {
            Mistake::new(KEY, problem, suggestion).on_line(line)
        };
        for word in words(text) {
            let (name, times) = word.split_once(['*', '×']).unwrap_or((&word, "1"));
            let times = times.parse().ok().filter(|&times: &usize| times > 0);
            let times = times.ok_or_else(|| {
                refuse(
                    format!("`{word}` has no count"),
                    "Write three of I as `I*3`.",
                )
            })?;
            let deal: Deal = name.parse().map_err(|problem: PieceError| {
                refuse(problem.to_string(), "Write the sequence as in `S+Z O I*3`.")
            })?;
            if times > Challenge::MAX_DEALS - deals.len() {
                let problem = format!("there are more than {} pieces", Challenge::MAX_DEALS);
                return Err(refuse(problem, "Shorten the sequence."));
            }
            deals.extend(std::iter::repeat_n(deal, times));
        }
    }
    Ok(deals)
}

/// A space beside a `+` or a `*` does not end a word.
fn words(line: &str) -> Vec<String> {
    const JOINS: [char; 3] = ['+', '*', '×'];
    let mut words = Vec::<String>::new();
    for part in line
        .split(|c: char| c.is_whitespace() || c == ',')
        .filter(|part| !part.is_empty())
    {
        match words
            .last_mut()
            .filter(|last| last.ends_with(JOINS) || part.starts_with(JOINS))
        {
            Some(last) => last.push_str(part),
            None => words.push(part.to_owned()),
        }
    }
    words
}
