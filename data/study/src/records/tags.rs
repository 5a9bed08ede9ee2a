//! Themes on free-text answers. Each change is a log entry about the session, with the detail `ITEM: THEME`, so tags
//! merge as a union, can be undone, and are erased with the person.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::{Action, Entry, Session, Study};
use crate::protocol::Answer;
use crate::{Change, Error, Id, Result};

const SEPARATOR: &str = ": ";

/// A theme's name: one short line. Names that differ only in case are the same theme.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Theme(String);

impl Theme {
    pub const MAX_CHARS: usize = 60;

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is(&self, other: &Self) -> bool {
        self.0.to_lowercase() == other.0.to_lowercase()
    }
}

impl FromStr for Theme {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
        if !(1..=Self::MAX_CHARS).contains(&name.chars().count()) || name.contains(char::is_control)
        {
            return Err(Error::ThemeName(Self::MAX_CHARS));
        }
        Ok(Self(name))
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The tags that hold now, by item id and session. Within an item, each theme has one spelling.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(BTreeMap<String, BTreeMap<Id, Vec<Theme>>>);

impl Tags {
    /// The themes of one answer, in alphabetical order.
    pub fn of(&self, session: Id, item: &str) -> &[Theme] {
        self.0
            .get(item)
            .and_then(|tagged| tagged.get(&session))
            .map_or(&[], Vec::as_slice)
    }

    /// Takes in one log entry. Entries come oldest first, so the latest holds.
    fn take_in(&mut self, entry: &Entry) -> Option<()> {
        let (item, theme) = entry.detail.split_once(SEPARATOR)?;
        let theme: Theme = theme.parse().ok()?;
        // Two stations may have spelled it differently.
        let theme = self.spelling(item, &theme).cloned().unwrap_or(theme);
        let themes = self
            .0
            .entry(item.to_owned())
            .or_default()
            .entry(entry.session?)
            .or_default();
        themes.retain(|known| *known != theme);
        themes.extend((entry.action == Action::Tag).then_some(theme));
        themes.sort();
        Some(())
    }

    fn spelling(&self, item: &str, theme: &Theme) -> Option<&Theme> {
        self.0
            .get(item)?
            .values()
            .flatten()
            .find(|known| known.is(theme))
    }
}

impl Session {
    /// The change that gives the answer to `item` a theme, or takes it off.
    pub fn tag(&self, item: &str, theme: &Theme, on: bool) -> Result<Change> {
        if on && self.answers.get(item).and_then(Answer::text).is_none() {
            return Err(Error::NothingToTag {
                code: self.code.clone(),
                item: item.to_owned(),
            });
        }
        Ok(change(
            self.id,
            item,
            theme,
            if on { Action::Tag } else { Action::Untag },
        ))
    }
}

impl Study {
    pub fn tags(&self) -> Tags {
        let mut tags = Tags::default();
        for entry in self
            .log
            .iter()
            .filter(|entry| matches!(entry.action, Action::Tag | Action::Untag))
        {
            tags.take_in(entry);
        }
        tags
    }

    /// The changes that rename a theme on every answer to `item`. If `new` is in use, the two become one.
    pub fn rename_theme(&self, item: &str, old: &Theme, new: &Theme) -> Result<Vec<Change>> {
        let tags = self.tags();
        let has_it = |session: &Id| tags.of(*session, item).iter().any(|theme| theme.is(old));
        let tagged: Vec<_> = self
            .sessions
            .iter()
            .map(|session| session.id)
            .filter(has_it)
            .collect();
        if tagged.is_empty() {
            return Err(Error::UnknownTheme {
                item: item.to_owned(),
                theme: old.to_string(),
            });
        }
        // All come off before any goes on, or a change of case alone would take the old spelling again.
        let all = |theme, action| {
            tagged
                .iter()
                .map(move |&session| change(session, item, theme, action))
        };
        Ok(all(old, Action::Untag)
            .chain(all(new, Action::Tag))
            .collect())
    }
}

fn change(session: Id, item: &str, theme: &Theme, action: Action) -> Change {
    Change::Log(Entry::new(action, format!("{item}{SEPARATOR}{theme}")).about(session, None))
}
