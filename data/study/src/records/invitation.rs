//! How a station invites people by link, and who came from which recruiting platform. None of it is part of a
//! [`Study`](super::Study), so no export or report can hold it.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Session, SessionState, Study};
use crate::protocol::Template;
use crate::{Error, Id, ParticipantCode, Result};

const MAX_CODE_CHARS: usize = 64;
const PROLIFIC_COMPLETION: &str = "https://app.prolific.com/submissions/complete?cc=";
/// How SONA's client-side completion URL ends, but for a stand-in such as `XXXX`.
const SONA_CODE: &str = "&survey_code=";

/// A station's open link, and the settings of its server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation {
    /// The secret part of the open link.
    pub token: String,
    /// Whether the open link turns new people away.
    pub is_paused: bool,
    /// How many people may hold a place by link. Without one, the protocol's target holds.
    pub quota: Option<u32>,
    pub idle_minutes: u32,
    /// Where participants reach the server, if that is by way of another.
    pub public_url: Option<String>,
    /// Where the server listened last.
    pub local_url: String,
    pub prolific: CompletionCodes,
    /// The client-side completion URL that SONA gives.
    pub sona: Option<String>,
}

/// Prolific's, for each way in which a session can end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CompletionCodes {
    pub finished: Option<String>,
    pub screened_out: Option<String>,
    pub no_consent: Option<String>,
}

/// A private link, which reaches one session.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub token: String,
    /// Of a personal link that nobody has used, the code that its session will have.
    pub code: Option<ParticipantCode>,
    pub session: Option<Id>,
    /// Where its person is sent back to.
    pub platform: Option<Platform>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Platform {
    Prolific,
    Sona,
}

/// Who someone is on a platform.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlatformId {
    pub platform: Platform,
    pub participant: String,
    /// Prolific's id of this taking part, which no other study gets to see.
    pub submission: Option<String>,
}

impl Platform {
    pub const ALL: [Self; 2] = [Self::Prolific, Self::Sona];

    pub fn id(self) -> &'static str {
        match self {
            Self::Prolific => "prolific",
            Self::Sona => "sona",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Prolific => "Prolific",
            Self::Sona => "SONA",
        }
    }

    /// What follows the open link in the platform's field for a study's URL. The platform fills in the gaps.
    fn parameters(self) -> &'static str {
        match self {
            Self::Prolific => {
                "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}"
            }
            Self::Sona => "?survey_code=%SURVEY_CODE%",
        }
    }

    /// Whether `text` has the form of a platform's ids and codes, so that a URL can hold it as it is.
    pub fn is_code(text: &str) -> bool {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        (1..=MAX_CODE_CHARS).contains(&text.len()) && text.bytes().all(is_plain)
    }
}

impl CompletionCodes {
    /// Each visit is a study of its own on Prolific, so the end of one counts as finished.
    pub fn of(&self, state: SessionState) -> Option<&str> {
        match state {
            SessionState::Finished | SessionState::Waiting => self.finished.as_deref(),
            SessionState::ScreenedOut => self.screened_out.as_deref(),
            SessionState::Declined => self.no_consent.as_deref(),
            SessionState::InProgress | SessionState::Abandoned | SessionState::NoShow => None,
        }
    }

    /// The page of Prolific that takes `code`.
    pub fn url(code: &str) -> String {
        format!("{PROLIFIC_COMPLETION}{code}")
    }
}

impl Invitation {
    /// It stays the same, so that links outlast a restart.
    pub const DEFAULT_PORT: u16 = 8642;
    pub const MAX_URL_CHARS: usize = 500;
    pub const QUOTAS: RangeInclusive<u32> = 0..=10_000;
    pub const IDLE_MINUTES: RangeInclusive<u32> = 1..=10_080;

    pub fn new(token: String) -> Self {
        Self {
            token,
            is_paused: false,
            quota: None,
            idle_minutes: 30,
            public_url: None,
            local_url: format!("http://127.0.0.1:{}", Self::DEFAULT_PORT),
            prolific: CompletionCodes::default(),
            sona: None,
        }
    }

    pub fn check(&self) -> Result<()> {
        let refuse = |problem: String| Err(Error::Invitation(problem));
        if self
            .quota
            .is_some_and(|quota| !Self::QUOTAS.contains(&quota))
        {
            return refuse(format!("a quota is at most {}", Self::QUOTAS.end()));
        }
        if !Self::IDLE_MINUTES.contains(&self.idle_minutes) {
            return refuse(format!(
                "the idle time is from 1 to {} minutes",
                Self::IDLE_MINUTES.end()
            ));
        }
        let is_base = |url: &String| is_url(url) && !url.contains(['?', '#']);
        if !self.public_url.iter().chain([&self.local_url]).all(is_base) {
            return refuse(format!(
                "a public address is like https://study.example.org, in at most {} characters",
                Self::MAX_URL_CHARS
            ));
        }
        let CompletionCodes {
            finished,
            screened_out,
            no_consent,
        } = &self.prolific;
        if ![finished, screened_out, no_consent]
            .into_iter()
            .flatten()
            .all(|code| Platform::is_code(code))
        {
            return refuse(format!(
                "a completion code is up to {MAX_CODE_CHARS} letters and digits. Give the code, and not its URL"
            ));
        }
        if self.sona.is_some() && self.sona_credit("").is_none() {
            return refuse("SONA’s client-side completion URL has webstudy_credit.aspx in it, and ends in survey_code=XXXX".to_owned());
        }
        Ok(())
    }

    /// The page of SONA that grants credit to the person with `survey_code`.
    pub fn sona_credit(&self, survey_code: &str) -> Option<String> {
        let (start, stand_in) = self.sona.as_ref()?.rsplit_once(SONA_CODE)?;
        let is_sound =
            is_url(start) && start.contains("/webstudy_credit.aspx?") && !stand_in.contains('&');
        is_sound.then(|| format!("{start}{SONA_CODE}{survey_code}"))
    }

    /// The link with `token`.
    pub fn url(&self, token: &str) -> String {
        let base = self.public_url.as_ref().unwrap_or(&self.local_url);
        format!("{}/{token}", base.trim_end_matches('/'))
    }

    pub fn open_link(&self) -> String {
        self.url(&self.token)
    }

    /// What each platform that is set up is to be given as the study's URL.
    pub fn platform_links(&self) -> Vec<(Platform, String)> {
        let set_up = [
            (self.prolific != CompletionCodes::default()).then_some(Platform::Prolific),
            self.sona.as_ref().map(|_| Platform::Sona),
        ];
        set_up
            .into_iter()
            .flatten()
            .map(|it| (it, self.open_link() + it.parameters()))
            .collect()
    }

    /// What to mend in the protocol before people take part from afar.
    pub fn warning(study: &Study) -> Option<&'static str> {
        let contact = &study.protocol().contact;
        (contact.trim().is_empty() || *contact == Template::Thesis.protocol().contact)
            .then_some("The protocol names nobody whom people at home could write to. Give it a contact, such as an email address.")
    }

    /// How many places there are for people who come by link.
    pub fn places(&self, study: &Study) -> usize {
        self.quota
            .map_or(study.protocol().target_participants, |quota| quota as usize)
    }
}

fn is_url(text: &str) -> bool {
    let rest = text
        .strip_prefix("https://")
        .or(text.strip_prefix("http://"));
    text.len() <= Invitation::MAX_URL_CHARS
        && text.bytes().all(|byte| byte.is_ascii_graphic())
        && rest.is_some_and(|rest| !rest.is_empty() && !rest.starts_with('/'))
}

impl Study {
    /// Those who began by link at this station.
    pub fn by_link(&self) -> impl Iterator<Item = &Session> {
        self.sessions_at(&self.station)
            .filter(|session| session.is_by_link())
    }

    /// How many of them have finished or may yet, and would count.
    pub fn places_taken_by_link(&self) -> usize {
        let holds = |it: &&Session| it.state == SessionState::Finished || it.state.is_under_way();
        self.by_link()
            .filter(holds)
            .filter(|it| !it.pilot && it.excluded.is_none())
            .count()
    }
}
