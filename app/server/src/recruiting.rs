//! Who a recruiting platform says that someone is, and how they get back to it.

use serde::Serialize;
use study::{CompletionCodes, Invitation, Platform, PlatformId, Session, SessionState, Time};

use crate::exchange::Fields;

const PROLIFIC_PARTICIPANT: &str = "PROLIFIC_PID";
const PROLIFIC_SUBMISSION: &str = "SESSION_ID";
const SONA_PARTICIPANT: &str = "survey_code";

/// How long the end of a visit shows its code. Someone who comes for the next must not take it for that one's.
const VISIT_CODE_MS: u32 = 3 * 3_600_000;

/// A link has a platform's parameter, and no id in it. That is how a link looks that the platform has not filled in.
pub(crate) struct Unfilled;

/// `None` for someone who comes from no platform.
pub(crate) fn platform_id(query: &Fields) -> Result<Option<PlatformId>, Unfilled> {
    let code = |name| match query.get(name) {
        Some(text) if !Platform::is_code(text) => Err(Unfilled),
        text => Ok(text.map(str::to_owned)),
    };
    if let Some(participant) = code(PROLIFIC_PARTICIPANT)? {
        let submission = code(PROLIFIC_SUBMISSION)?;
        return Ok(Some(PlatformId {
            platform: Platform::Prolific,
            participant,
            submission,
        }));
    }
    let of_sona = |participant| PlatformId {
        platform: Platform::Sona,
        participant,
        submission: None,
    };
    Ok(code(SONA_PARTICIPANT)?.map(of_sona))
}

/// The parameters that say `id` again.
pub(crate) fn parameters(id: &PlatformId) -> Vec<(&'static str, &str)> {
    let name = match id.platform {
        Platform::Prolific => PROLIFIC_PARTICIPANT,
        Platform::Sona => SONA_PARTICIPANT,
    };
    let submission = id.submission.as_deref().map(|it| (PROLIFIC_SUBMISSION, it));
    [(name, id.participant.as_str())]
        .into_iter()
        .chain(submission)
        .collect()
}

/// The last step of someone who came from a platform.
#[derive(Serialize)]
pub(crate) struct WayBack {
    url: String,
    code: Option<String>,
}

impl WayBack {
    /// `None` unless `session` has earned one. `id` is unknown of someone who declined.
    pub(crate) fn of(
        invitation: &Invitation,
        platform: Platform,
        id: Option<&PlatformId>,
        session: &Session,
        now: Time,
    ) -> Option<Self> {
        let state = session.state;
        let has_just_ended = session
            .steps
            .last()
            .is_some_and(|step| now.ms_since(step.at) < VISIT_CODE_MS);
        if state == SessionState::Waiting && !has_just_ended {
            return None;
        }

        let (url, code) = match platform {
            Platform::Prolific => {
                let code = invitation.prolific.of(state)?;
                (CompletionCodes::url(code), Some(code.to_owned()))
            }
            Platform::Sona if state == SessionState::Finished => {
                (invitation.sona_credit(&id?.participant)?, None)
            }
            Platform::Sona => return None,
        };
        Some(Self { url, code })
    }
}
