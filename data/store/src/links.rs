//! The tables `invitations`, `links` and `platform_ids`.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::{Connection, OptionalExtension};
use study::{
    Change, Id, Invitation, Link, ParticipantCode, Platform, PlatformId, Session, Study, code_hash,
};

use crate::columns::{RowValues, damaged, execute, named, params, select};
use crate::tombstones::Tombstones;
use crate::{Error, Result, Store};

/// 32 signs, of which no two look alike.
const ALPHABET: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
/// 80 bits, which a class can still copy from a wall.
const OPEN_SIGNS: usize = 16;
/// 160 bits.
const PRIVATE_SIGNS: usize = 32;
/// What the codes of personal links begin with, so that no station generates one for someone else.
const PERSONAL_MARK: &str = "P";

/// All that a file holds on taking part by link.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Links {
    /// `None` until someone has asked for a link.
    pub invitation: Option<Invitation>,
    /// By token.
    pub private: BTreeMap<String, Link>,
    /// By session.
    pub platform_ids: BTreeMap<Id, PlatformId>,
}

impl Links {
    pub const MAX_UNUSED: usize = 10_000;

    pub fn of(&self, session: Id) -> Option<&Link> {
        self.private
            .values()
            .find(|link| link.session == Some(session))
    }

    /// Everyone who has a private link or came by one, with its token if it is of this file.
    pub fn people<'a>(&'a self, study: &'a Study) -> Vec<(&'a Session, Option<&'a str>)> {
        let links = self.private.values();
        let tokens: BTreeMap<_, _> = links
            .filter_map(|link| Some((link.session?, link.token.as_str())))
            .collect();
        let all = study
            .sessions
            .iter()
            .map(|session| (session, tokens.get(&session.id).copied()));
        all.filter(|(session, token)| token.is_some() || session.is_by_link())
            .collect()
    }

    /// The personal links that nobody has used, in the order of their codes.
    pub fn unused(&self) -> Vec<(&ParticipantCode, &str)> {
        let links = self.private.values();
        let mut unused: Vec<_> = links
            .filter_map(|it| Some((it.code.as_ref()?, it.token.as_str())))
            .collect();
        unused.sort();
        unused
    }
}

/// The secret part of a private link.
pub fn fresh_token() -> String {
    token::<PRIVATE_SIGNS>()
}

/// Whether `text` could have come from [`fresh_token`].
pub fn is_token(text: &str) -> bool {
    text.len() == PRIVATE_SIGNS && text.bytes().all(|byte| ALPHABET.contains(&byte))
}

fn token<const SIGNS: usize>() -> String {
    let mut bytes = [0; SIGNS];
    getrandom::fill(&mut bytes).expect("the system has randomness, as every id needs");
    let sign = |byte: &u8| char::from(ALPHABET[usize::from(*byte) % ALPHABET.len()]);
    bytes.iter().map(sign).collect()
}

impl Store {
    pub fn links(&self) -> Result<Links> {
        self.read(|connection| {
            Ok(Links {
                invitation: invitation(connection)?,
                private: private(connection)?,
                platform_ids: platform_ids(connection)?,
            })
        })
    }

    /// Makes the station's invitation if it has none, and changes it. A running server follows at once.
    pub fn invite(&mut self, change: impl FnOnce(&mut Invitation)) -> Result<Invitation> {
        if self.is_library()? {
            return Err(Error::IsALibrary(self.path.clone()));
        }
        let written = self.write(|connection| {
            let stored = invitation(connection)?;
            let mut invitation = stored
                .clone()
                .unwrap_or_else(|| Invitation::new(token::<OPEN_SIGNS>()));
            change(&mut invitation);
            if invitation.check().is_ok() && stored.as_ref() != Some(&invitation) {
                let settings = serde_json::to_string(&invitation).map_err(damaged)?;
                let sql = "INSERT OR REPLACE INTO invitations SELECT station, ? FROM study";
                execute(connection, sql, [settings])?;
            }
            Ok(invitation)
        })?;
        written.check()?;
        Ok(written)
    }

    /// Replaces the open link. Those who have begun keep their own.
    pub fn renew_open_link(&mut self) -> Result<Invitation> {
        self.invite(|invitation| invitation.token = token::<OPEN_SIGNS>())
    }

    /// Makes links that each take one person, whatever the quota and the pause.
    pub fn add_personal_links(&mut self, count: usize) -> Result<()> {
        let study = self.study()?;
        let links = self.links()?;
        let unused: BTreeSet<_> = links.unused().into_iter().map(|(code, _)| code).collect();
        if unused.len().saturating_add(count) > Links::MAX_UNUSED {
            let problem = format!(
                "a study has at most {} unused personal links",
                Links::MAX_UNUSED
            );
            return Err(study::Error::Invitation(problem).into());
        }
        let codes = study
            .free_codes(PERSONAL_MARK)
            .filter(|code| !unused.contains(code));
        let link = |code| {
            Change::Link(Link {
                token: fresh_token(),
                code: Some(code),
                session: None,
                platform: None,
            })
        };
        self.apply(&codes.take(count).map(link).collect::<Vec<_>>())?;
        self.back_up_change()
    }

    /// The token of someone's private link, which is made if they began in the lab or at another station.
    pub fn private_link(&mut self, who: &ParticipantCode) -> Result<String> {
        let study = self.study()?;
        let session = study.find(who)?;
        if let Some(link) = self.links()?.of(session.id) {
            return Ok(link.token.clone());
        }
        if session.origin != study::Origin::Played || !session.has_consented() {
            let problem = format!(
                "{} has not joined this study in the lab or by link. Give them a personal link",
                session.code
            );
            return Err(study::Error::Invitation(problem).into());
        }
        let token = fresh_token();
        self.apply(&[Change::Link(Link {
            token: token.clone(),
            code: None,
            session: Some(session.id),
            platform: None,
        })])?;
        Ok(token)
    }
}

fn invitation(connection: &Connection) -> rusqlite::Result<Option<Invitation>> {
    let sql = "SELECT settings FROM invitations JOIN study USING (station)";
    let settings = connection.query_row(sql, [], |row| row.value::<String>(0));
    let Some(settings) = settings.optional()? else {
        return Ok(None);
    };
    let invitation: Invitation = serde_json::from_str(&settings).map_err(damaged)?;
    invitation.check().map_err(damaged)?;
    Ok(Some(invitation))
}

fn platform(id: &str) -> rusqlite::Result<Platform> {
    named(&Platform::ALL, Platform::id, id)
}

fn private(connection: &Connection) -> rusqlite::Result<BTreeMap<String, Link>> {
    let sql = "SELECT token, links.code, uuid, platform FROM links LEFT JOIN sessions ON sessions.id = session";
    let links = select(connection, sql, [], |row| {
        let link = Link {
            token: row.value(0)?,
            code: row.value(1)?,
            session: row.value(2)?,
            platform: row
                .value::<Option<String>>(3)?
                .as_deref()
                .map(platform)
                .transpose()?,
        };
        Ok((link.token.clone(), link))
    })?;
    Ok(links.into_iter().collect())
}

fn platform_ids(connection: &Connection) -> rusqlite::Result<BTreeMap<Id, PlatformId>> {
    let sql = "SELECT uuid, platform, participant, submission FROM platform_ids JOIN sessions ON sessions.id = session";
    let ids = select(connection, sql, [], |row| {
        let id = PlatformId {
            platform: platform(&row.value::<String>(1)?)?,
            participant: row.value(2)?,
            submission: row.value(3)?,
        };
        Ok((row.value(0)?, id))
    })?;
    Ok(ids.into_iter().collect())
}

pub(super) fn keep(connection: &Connection, link: &Link) -> rusqlite::Result<()> {
    execute(
        connection,
        "INSERT OR REPLACE INTO links VALUES (?, ?, (SELECT id FROM sessions WHERE uuid = ?), ?)",
        params![
            link.token,
            link.code,
            link.session,
            link.platform.map(Platform::id)
        ],
    )
}

pub(super) fn keep_platform_id(
    connection: &Connection,
    session: Id,
    id: &PlatformId,
) -> rusqlite::Result<()> {
    execute(
        connection,
        "INSERT OR REPLACE INTO platform_ids SELECT id, ?, ?, ? FROM sessions WHERE uuid = ?",
        params![id.platform.id(), id.participant, id.submission, session],
    )
}

/// A backup from before someone began has their personal link as an unused one, which no session takes with it.
pub(super) fn erase_unused(
    connection: &Connection,
    tombstones: &Tombstones,
) -> rusqlite::Result<()> {
    let sql = "SELECT uuid, code FROM study, links WHERE code IS NOT NULL";
    for (study, code) in select(connection, sql, [], |row| {
        Ok((row.value(0)?, row.value(1)?))
    })? {
        if tombstones.codes.get(&code_hash(study, &code)) == Some(&true) {
            execute(
                connection,
                "DELETE FROM links WHERE code = ?",
                params![code],
            )?;
        }
    }
    Ok(())
}
