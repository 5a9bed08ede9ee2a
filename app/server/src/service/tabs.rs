//! Which of a session's pages may go on: the newest that has spoken.
//!
//! To load a page is not enough, since mail scanners and chat programs fetch links too. A page's id is the time at which
//! it was made, so their order outlasts a restart.

use study::Time;

use crate::Reply;

#[derive(Default)]
pub(super) struct Tabs {
    newest: Option<Time>,
    in_charge: Option<Time>,
    /// This page and those before it do not show the latest answer or move.
    outdated: Option<Time>,
}

impl Tabs {
    /// The id for a new page.
    pub(super) fn open(&mut self, now: Time) -> Time {
        let page = self.newest.map_or(now, |it| now.max(it.plus_ms(1)));
        self.newest = Some(page);
        page
    }

    /// Puts `page` in charge, unless a newer one is. Returns the reply if its request is not to be taken.
    pub(super) fn hear_from(&mut self, page: Time) -> Option<Reply> {
        let page = Some(page);
        if page < self.in_charge {
            return Some(Reply::elsewhere());
        }
        let has_missed_something = page != self.in_charge && page <= self.outdated;
        self.in_charge = page;
        self.newest = self.newest.max(page);
        has_missed_something.then(Reply::stale)
    }

    /// The page in charge is changing the session.
    pub(super) fn outdate_others(&mut self) {
        self.outdated = self.newest;
    }
}
