//! A mistake in a protocol, with its line and a suggestion.

use std::fmt;

/// A protocol that is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ProtocolError {
    /// Counted from 1.
    pub line: usize,
    pub problem: String,
    pub suggestion: String,
}

impl fmt::Display for ProtocolError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "line {}: {}. {}",
            self.line, self.problem, self.suggestion
        )
    }
}

/// A mistake at a dotted path of keys and array indices, such as `condition.2.rules.age`.
#[derive(Debug)]
pub(crate) struct Mistake {
    path: String,
    /// Of a text of several lines, the one at fault, from 0.
    line: Option<usize>,
    problem: String,
    suggestion: String,
}

pub(crate) type Checked<T> = Result<T, Mistake>;

impl Mistake {
    pub(crate) fn new(
        path: impl Into<String>,
        problem: impl Into<String>,
        suggestion: impl Into<String>,
    ) -> Self {
        Self {
            path: path.into(),
            line: None,
            problem: problem.into(),
            suggestion: suggestion.into(),
        }
    }

    /// `name` is not among `known`.
    pub(super) fn unknown<'a>(
        path: &str,
        what: &str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Self {
        Self::new(
            path,
            format!("there is no {what} `{name}`"),
            suggest(name, &known.collect::<Vec<_>>()),
        )
    }

    /// A complaint of the TOML reader, in plainer words.
    pub(super) fn from_serde(path: &str, message: &str) -> Self {
        let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
        let message = message.trim().lines().collect::<Vec<_>>().join(", ");
        match quoted.split_first() {
            Some((name, known)) if message.starts_with("unknown field") => {
                Self::unknown(path, "setting", name, known.iter().copied())
            }
            Some((name, known)) if message.starts_with("unknown variant") => {
                Self::unknown(path, "choice", name, known.iter().copied())
            }
            Some((name, _)) if message.starts_with("missing field") => Self::new(
                path,
                format!("`{name}` is missing"),
                format!("Add a line `{name} = ...` to this section."),
            ),
            _ if message.starts_with("duplicate key") => {
                Self::new(path, "this is set twice", "Remove one of the two.")
            }
            _ if message.starts_with("key with no value") => Self::new(
                path,
                "this is no setting",
                "Write `key = value`, or start a comment with #.",
            ),
            _ if message.ends_with("expected struct Limit") => Self::new(
                path,
                "a limit needs its unit",
                "Write `{ seconds = 600 }` or `{ rounds = 100 }`.",
            ),
            _ => {
                let plain = [
                    ("u8", "a whole number from 0 to 255"),
                    ("a sequence", "a list in [brackets]"),
                ];
                let whole =
                    ["u16", "u32", "u64", "usize"].map(|name| (name, "a whole number, 0 or more"));
                let other = [
                    ("i32", "a whole number"),
                    ("i64", "a whole number"),
                    ("f64", "a number"),
                    ("a boolean", "true or false"),
                ];
                let message = plain.into_iter().chain(whole).chain(other).fold(
                    message,
                    |message, (name, words)| {
                        message.replace(&format!("expected {name}"), &format!("expected {words}"))
                    },
                );
                let stray = message
                    .strip_prefix("invalid type: string ")
                    .and_then(|it| it.rsplit_once(", expected "));
                if let Some((text, wanted)) = stray.filter(|(_, wanted)| wanted.contains("number"))
                {
                    let suggestion = if wanted.contains("whole") {
                        "Write it in digits alone."
                    } else {
                        "Write it in digits, with no quotes, and with a point before any decimals."
                    };
                    return Self::new(
                        path,
                        format!("expected {wanted}, but found the text {text}"),
                        suggestion,
                    );
                }
                Self::new(
                    path,
                    message,
                    "Put text in straight \"quotes\", and numbers, true and false without.",
                )
            }
        }
    }

    /// For a setting that was typed on a command line, where the advice on quotes and lines does not hold.
    pub(super) fn without_file(self) -> String {
        let names_choices = ["Did you", "Use one"]
            .iter()
            .any(|start| self.suggestion.starts_with(start));
        let place = if self.problem.contains(&format!("`{}`", self.path)) {
            String::new()
        } else {
            format!("`{}`: ", self.path)
        };
        if names_choices {
            format!("{place}{}. {}", self.problem, self.suggestion)
        } else {
            place + &self.problem
        }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self {
            line: Some(line),
            ..self
        }
    }

    /// The same mistake at `path`, where the value came from.
    pub(crate) fn moved(self, path: &str, suggestion: &str) -> Self {
        Self::new(path, self.problem, suggestion)
    }

    pub(crate) fn path(&self) -> &str {
        &self.path
    }

    /// The same mistake, seen from the table that holds `key`.
    pub(crate) fn under(self, key: impl fmt::Display) -> Self {
        Self {
            path: format!("{key}.{}", self.path),
            ..self
        }
    }

    pub(super) fn at_byte(self, text: &str, offset: usize) -> ProtocolError {
        let line = text
            .bytes()
            .take(offset)
            .filter(|&byte| byte == b'\n')
            .count()
            + 1;
        ProtocolError {
            line,
            problem: self.problem,
            suggestion: self.suggestion,
        }
    }

    /// Finds the line of the path, or of as much of it as the text has.
    pub(crate) fn locate(self, text: &str) -> ProtocolError {
        let mut offset = 0;
        if let Ok(document) = toml_edit::Document::parse(text) {
            let mut item = document.as_item();
            for key in self.path.split('.') {
                let Some(inner) = key
                    .parse::<usize>()
                    .map_or_else(|_| item.get(key), |index| item.get(index))
                else {
                    break;
                };
                item = inner;
                offset = item.span().map_or(offset, |span| span.start);
            }
        }
        // TOML drops a new line that follows the opening quotes.
        let opened = ["\"\"\"", "'''"]
            .into_iter()
            .find_map(|quotes| text.get(offset..)?.strip_prefix(quotes));
        let further = self.line.zip(opened).map_or(0, |(line, value)| {
            line + usize::from(value.starts_with('\n'))
        });
        let error = self.at_byte(text, offset);
        ProtocolError {
            line: (error.line + further).min(text.lines().count().max(1)),
            ..error
        }
    }
}

fn suggest(name: &str, known: &[&str]) -> String {
    let likeness =
        |candidate: &str| strsim::normalized_damerau_levenshtein(&name.to_lowercase(), candidate);
    match known
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    {
        Some(nearest) if likeness(nearest) >= 0.5 => format!("Did you mean `{nearest}`?"),
        Some(_) => format!("Use one of: {}.", known.join(", ")),
        None => "Remove it.".to_owned(),
    }
}

/// Refuses a number outside its range.
pub(super) fn within<T: PartialOrd + fmt::Display>(
    key: &str,
    value: T,
    low: T,
    high: T,
) -> Checked<()> {
    if low <= value && value <= high {
        return Ok(());
    }
    let name = key.rsplit('.').next().unwrap_or(key);
    Err(Mistake::new(
        key,
        format!("`{name}` is {value}"),
        format!("Make it from {low} to {high}."),
    ))
}

/// Refuses a list that is too short or too long.
pub(super) fn counted(key: &str, count: usize, low: usize, high: usize) -> Checked<()> {
    within(key, count, low, high).map_err(|_| {
        Mistake::new(
            key,
            format!("`{key}` has {count} entries"),
            format!("Give from {low} to {high}."),
        )
    })
}

/// Refuses a text that would leave a screen or a figure with an empty place.
pub(crate) fn filled(key: &str, text: &str) -> Checked<()> {
    if text.trim().is_empty() {
        let name = key.rsplit('.').next().unwrap_or(key);
        return Err(Mistake::new(
            key,
            format!("`{name}` is blank"),
            "Write some text between the quotes.",
        ));
    }
    Ok(())
}

/// Refuses an id that would not make a column name in R, SQL and a spreadsheet.
pub(super) fn identifier(key: &str, id: &str) -> Checked<()> {
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    if id.starts_with(|c: char| c.is_ascii_lowercase()) && id.len() <= 40 && id.chars().all(allowed)
    {
        return Ok(());
    }
    let suggestion = "Use up to 40 of a-z, 0-9 and _, starting with a letter, as in `fixed_age_2`.";
    Err(Mistake::new(
        key,
        format!("`{id}` cannot be an id"),
        suggestion,
    ))
}

/// The index of the first value that has come before.
pub(super) fn first_repeat<T: Ord>(values: impl IntoIterator<Item = T>) -> Option<usize> {
    let mut seen = std::collections::BTreeSet::new();
    values.into_iter().position(|value| !seen.insert(value))
}
