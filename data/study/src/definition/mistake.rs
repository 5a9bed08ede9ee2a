//! A mistake in a protocol or a puzzle, with its line and a suggestion.

use std::fmt;

use serde::de::DeserializeOwned;

/// What the TOML reader says that it expected, and the same for people.
const TYPES_IN_WORDS: [(&str, &str); 10] = [
    ("u8", "a whole number from 0 to 255"),
    ("u16", "a whole number, 0 or more"),
    ("u32", "a whole number, 0 or more"),
    ("u64", "a whole number, 0 or more"),
    ("usize", "a whole number, 0 or more"),
    ("i32", "a whole number"),
    ("i64", "a whole number"),
    ("f64", "a number"),
    ("a boolean", "true or false"),
    ("a sequence", "a list in [brackets]"),
];

/// A protocol or a puzzle that is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ProtocolError {
    /// Counted from 1.
    pub line: usize,
    /// The setting at fault, as keys and indices such as `condition.2.rules.age`. Empty if the text is no TOML.
    pub path: String,
    pub problem: String,
    pub suggestion: String,
}

impl ProtocolError {
    /// For someone who sees a form and no TOML. `label` is that of the field, if it is known.
    pub fn for_form(&self, label: Option<&str>) -> String {
        let mut problem = self.problem.clone();
        if let Some(label) = label {
            let key = self.path.rsplit('.').next().unwrap_or_default();
            problem = problem.replace(&format!("`{key}`"), &format!("`{label}`"));
        }
        let is_about_toml = [" = ", "quotes", "'''"]
            .iter()
            .any(|it| self.suggestion.contains(it));
        if is_about_toml {
            format!("{problem}.")
        } else {
            format!("{problem}. {}", self.suggestion)
        }
    }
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
        path: impl fmt::Display,
        problem: impl Into<String>,
        suggestion: impl Into<String>,
    ) -> Self {
        Self {
            path: path.to_string(),
            line: None,
            problem: problem.into(),
            suggestion: suggestion.into(),
        }
    }

    /// `name` is not among `known`.
    pub(crate) fn unknown<'a>(
        path: impl fmt::Display,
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
    pub(crate) fn from_serde(path: &str, message: &str) -> Self {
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
                format!("{path}{name}"),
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
            _ => Self::wrong_type(path, &message),
        }
    }

    fn wrong_type(path: &str, message: &str) -> Self {
        let mut message = message.to_owned();
        for (name, words) in TYPES_IN_WORDS {
            message = message.replace(&format!("expected {name}"), &format!("expected {words}"));
        }
        let text_for_number = message
            .strip_prefix("invalid type: string ")
            .and_then(|rest| rest.rsplit_once(", expected "))
            .filter(|(_, wanted)| wanted.contains("number"));
        let Some((text, wanted)) = text_for_number else {
            let suggestion =
                "Put text in straight \"quotes\", and numbers, true and false without.";
            return Self::new(path, message, suggestion);
        };
        let suggestion = if wanted.contains("whole") {
            "Write it in digits alone."
        } else {
            "Write it in digits, with no quotes, and with a point before any decimals."
        };
        Self::new(
            path,
            format!("expected {wanted}, but found the text {text}"),
            suggestion,
        )
    }

    /// For a setting that was typed on a command line, where the advice on quotes and lines does not hold.
    pub(crate) fn without_file(self) -> String {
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

    /// A mistake that only the translation into `language` has, seen from that translation.
    pub(crate) fn in_translation(self, language: &str) -> Self {
        Self::new(
            "",
            format!("in {language}, {}", self.problem),
            self.suggestion,
        )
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

    /// The same mistake, seen from the table that holds `list`.
    pub(crate) fn in_entry(self, list: impl fmt::Display, index: usize) -> Self {
        self.under(index).under(list)
    }

    pub(crate) fn at_byte(self, text: &str, offset: usize) -> ProtocolError {
        let line = text
            .bytes()
            .take(offset)
            .filter(|&byte| byte == b'\n')
            .count()
            + 1;
        ProtocolError {
            line,
            path: self.path.trim_end_matches('.').to_owned(),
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

/// The path within `item` of the innermost setting that is written at `offset`.
fn path_at(item: &toml_edit::Item, offset: usize) -> Option<String> {
    let keyed = item
        .as_table_like()
        .into_iter()
        .flat_map(|table| table.iter());
    let keyed = keyed.map(|(key, inner)| (key.to_owned(), inner));
    let listed = (0..).map_while(|index: usize| Some((index.to_string(), item.get(index)?)));
    let inner = keyed
        .chain(listed)
        .find_map(|(key, inner)| Some(format!("{key}.{}", path_at(inner, offset)?)));
    let is_here = item.span().is_some_and(|span| span.start == offset);
    inner.or(is_here.then(String::new))
}

/// With the reader's complaints in plainer words.
pub(crate) fn read_toml<T: DeserializeOwned>(text: &str) -> Result<T, ProtocolError> {
    let unreadable = |error: toml::de::Error| {
        let offset = error.span().map_or(0, |span| span.start);
        let document = toml_edit::Document::parse(text).ok();
        let path = document.and_then(|it| path_at(it.as_item(), offset));
        let error =
            Mistake::from_serde(&path.unwrap_or_default(), error.message()).at_byte(text, offset);
        // Text pasted from a web page looks right, so the reader's own complaint would be a riddle.
        let line = text.lines().nth(error.line - 1).unwrap_or_default();
        let unquoted = line.split(['"', '\'', '#']).next().unwrap_or_default();
        if unquoted.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
            let problem = "a space here is a no-break or wide one";
            let suggestion = "Delete it and type a plain space.";
            return ProtocolError {
                problem: problem.into(),
                suggestion: suggestion.into(),
                ..error
            };
        }
        error
    };
    toml::from_str(text).map_err(unreadable)
}
