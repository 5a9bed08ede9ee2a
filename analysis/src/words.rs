//! Numbers and names as a reader sees them.

use stats::ALPHA;

/// To two decimals, or to three significant digits below 0.1, without trailing zeros.
pub fn number(value: f64) -> String {
    let rounded = if value.abs() < 0.1 {
        format!("{value:.2e}").parse().unwrap_or(value)
    } else {
        round(value, 2)
    };
    signed((rounded + 0.0).to_string())
}

/// With exactly this many decimals, so that a column lines up.
pub fn fixed(value: f64, decimals: usize) -> String {
    signed(format!("{:.decimals$}", round(value, decimals) + 0.0))
}

/// With a minus sign in place of the hyphen.
fn signed(number: String) -> String {
    number.replace('-', "−")
}

/// Halves go away from zero, as a reader would round them.
fn round(value: f64, decimals: usize) -> f64 {
    let scale = 10_f64.powi(decimals as i32);
    (value * scale).round() / scale
}

/// A label as it reads inside a sentence. Names and abbreviations keep their capitals.
pub fn in_sentence(label: &str) -> String {
    // What follows "in" is often a name, and says nothing about the first word.
    let head = label.split_once(" in ").map_or(label, |(head, _)| head);
    let mut letters = label.chars();
    match letters.next() {
        Some(first)
            if !label.starts_with("Tetris") && !head.chars().skip(1).any(char::is_uppercase) =>
        {
            format!("{}{}", first.to_ascii_lowercase(), letters.as_str())
        }
        _ => label.to_owned(),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    match items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .as_slice()
    {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// The same, unless there are none.
pub fn some(items: impl IntoIterator<Item = impl ToString>) -> Option<String> {
    Some(list(items)).filter(|list| !list.is_empty())
}

/// A paragraph of the sentences that there are.
pub fn sentences(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    sentences
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

/// A number that cannot exceed 1 has no leading zero.
pub fn bounded(value: f64) -> String {
    fixed(value, 2).replacen("0.", ".", 1)
}

/// As in a table: `.032`, `< .001`.
pub fn p_value(p: f64) -> String {
    match p {
        ..0.001 => "< .001".to_owned(),
        0.9995.. => "> .999".to_owned(),
        // Rounded up to .050, it would seem to miss the level that it meets.
        0.0495..ALPHA => format!(".{:04}", (p * 1e4) as u32),
        _ => fixed(p, 3).replacen("0.", ".", 1),
    }
}

/// As in a sentence: `p = .032`, `p < .001`.
pub fn p(p: f64) -> String {
    let value = p_value(p);
    if value.starts_with('.') {
        format!("p = {value}")
    } else {
        format!("p {value}")
    }
}

/// As the start of a sentence.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// An estimate, with no more digits than a reader can use.
pub fn rough(value: f64) -> String {
    match value.abs() {
        10.0.. => fixed(value, 0),
        2.0.. => fixed(value, 1),
        _ => fixed(value, 2),
    }
}

/// The same with its sign, such as `+40` or `−0.25`.
pub fn signed_rough(value: f64) -> String {
    let digits = rough(value);
    let is_positive = value > 0.0 && digits != rough(0.0);
    format!("{}{digits}", if is_positive { "+" } else { "" })
}
