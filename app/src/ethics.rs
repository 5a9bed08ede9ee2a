//! The print for an ethics board, with the keys and the illustrations that only the app knows.

use std::path::Path;

use anyhow::{Result, bail};
use games::tetris::Key;
use reports::ethics::{Briefing, Print};
use study::protocol::Condition;
use study::{Protocol, Revision};

use play::Aids;
use play::tetris::{Bindings, Illustration, Mark};
use play::turns::explained;

/// `revision` is where the protocol stands in a study, if it does.
pub(crate) fn print(protocol: &Protocol, revision: Option<&Revision>) -> Print {
    let briefing = |shown: &Protocol, condition: &Condition| {
        let words = &shown.words;
        let Some(rules) = condition.tetris_rules() else {
            return Briefing {
                rules: explained(words, &condition.setup),
                ..Briefing::default()
            };
        };
        let bindings = Bindings::default();
        let actions = Key::ALL
            .into_iter()
            .filter(|action| action.works_under(&rules));
        let keys = actions.map(|action| (action.id(), bindings.labels(action, words).join(", ")));
        let keys = keys.chain([("pause", format!("{}, P", words.get("key_escape")))]);
        let illustration = Illustration::new(rules, words);
        Briefing {
            keys: keys
                .map(|(action, keys)| (words.get(action).to_owned(), keys))
                .collect(),
            shots: illustration
                .storyboard()
                .map(|(word, view)| (words.get(word).to_owned(), view.clone()))
                .collect(),
            rules: Mark::all(&rules, Aids::of(shown))
                .into_iter()
                .map(|mark| words.get(mark.word()).to_owned())
                .collect(),
        }
    };
    let source = revision.map_or("A protocol file".to_owned(), |revision| {
        format!(
            "Revision {} of the protocol, saved {}",
            revision.label,
            revision.created_at.local()
        )
    });
    Print::new(protocol, &source, briefing)
}

/// Writes the page or the plain text, as the name asks. It replaces no file, but the same print may be there already.
pub(crate) fn write(print: &Print, path: &Path) -> Result<()> {
    let text = match path
        .extension()
        .unwrap_or_default()
        .to_ascii_lowercase()
        .to_str()
    {
        Some("html" | "htm") => print.html()?,
        Some("txt") => print.to_string(),
        _ => bail!(
            "{}: the name must end in .html or .txt. A browser prints the page to PDF.",
            path.display()
        ),
    };
    if path.is_file()
        && store::files::read(path, text.len()).is_ok_and(|there| there == text.as_bytes())
    {
        return Ok(());
    }
    Ok(store::files::write_new(path, text.as_bytes())?)
}
