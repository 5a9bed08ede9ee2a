//! `qtetris invite`.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};
use store::{Links, Store};
use study::{Invitation, ParticipantCode, Session, Study};

use super::output::Output;

/// Show or change the links by which people take part in their browser
///
/// A running server follows at once. An empty text takes an address or a code away.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris invite study.sqlite --quota 80
  qtetris invite study.sqlite --personal 30
  qtetris invite study.sqlite --public-url https://study.example.org --prolific-finished C1A2B3C4
  qtetris invite study.sqlite --people")]
pub(super) struct Invite {
    /// The study file
    study: PathBuf,
    /// How many people may hold a place by link [default: the protocol's target]
    #[arg(long, value_name = "N")]
    quota: Option<u32>,
    /// Turn new people away from the open link
    #[arg(long, conflicts_with = "resume")]
    pause: bool,
    /// Let them in again
    #[arg(long)]
    resume: bool,
    /// Replace the open link
    #[arg(long)]
    renew: bool,
    /// After this long without a sign of life, a session gives up its place, arm and order [default: 30]
    #[arg(long, value_name = "N")]
    idle_minutes: Option<u32>,
    /// Make this many personal links
    #[arg(long, value_name = "N")]
    personal: Option<usize>,
    /// Print only this participant's private link, which is made if they began in the lab
    #[arg(long, value_name = "CODE", conflicts_with = "people")]
    link_for: Option<ParticipantCode>,
    /// List who has come, with their ids on a platform
    #[arg(long)]
    people: bool,
    /// Where a proxy makes the server reachable
    #[arg(long, value_name = "URL")]
    public_url: Option<String>,
    /// Prolific's completion code for those who finish
    #[arg(long, value_name = "CODE")]
    prolific_finished: Option<String>,
    /// For those who are screened out
    #[arg(long, value_name = "CODE")]
    prolific_screened_out: Option<String>,
    /// For those who do not consent
    #[arg(long, value_name = "CODE")]
    prolific_no_consent: Option<String>,
    /// SONA's client-side completion URL
    #[arg(long, value_name = "URL")]
    sona: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Invite {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let mut store = Store::open(&self.study)?;
        let mut invitation = store.invite(|invitation| self.change(invitation))?;
        if self.renew {
            invitation = store.renew_open_link()?;
        }
        if let Some(count) = self.personal {
            store.add_personal_links(count)?;
        }
        if let Some(who) = &self.link_for {
            let url = invitation.url(&store.private_link(who)?);
            return if self.json {
                out.json(&json!({ "url": url }))
            } else {
                out.line(url)
            };
        }
        let study = store.study()?;
        let links = store.links()?;
        match (self.people, self.json) {
            (true, true) => out.json(
                &links
                    .people(&study)
                    .into_iter()
                    .map(|(it, _)| person_as_json(&links, it))
                    .collect(),
            ),
            (true, false) => list_people(out, &study, &links),
            (false, true) => out.json(&as_json(&study, &invitation, &links)),
            (false, false) => describe(out, &study, &invitation, &links),
        }
    }

    fn change(&self, invitation: &mut Invitation) {
        invitation.quota = self.quota.or(invitation.quota);
        invitation.is_paused = self.pause || invitation.is_paused && !self.resume;
        invitation.idle_minutes = self.idle_minutes.unwrap_or(invitation.idle_minutes);
        for (given, setting) in [
            (&self.public_url, &mut invitation.public_url),
            (&self.prolific_finished, &mut invitation.prolific.finished),
            (
                &self.prolific_screened_out,
                &mut invitation.prolific.screened_out,
            ),
            (
                &self.prolific_no_consent,
                &mut invitation.prolific.no_consent,
            ),
            (&self.sona, &mut invitation.sona),
        ] {
            if let Some(text) = given {
                *setting = Some(text.trim().to_owned()).filter(|it| !it.is_empty());
            }
        }
    }
}

fn describe(out: &mut Output, study: &Study, invitation: &Invitation, links: &Links) -> Result<()> {
    let paused = if invitation.is_paused {
        " (paused)"
    } else {
        ""
    };
    out.line(format!(
        "The open link{paused} is {}",
        invitation.open_link()
    ))?;
    for (platform, link) in invitation.platform_links() {
        out.line(format!("The URL for {} is {link}", platform.label()))?;
    }
    out.line(format!(
        "{} of {} places are taken. Links work while `qtetris serve` runs.",
        study.places_taken_by_link(),
        invitation.places(study)
    ))?;
    let unused = links.unused();
    if unused.is_empty() {
        return Ok(());
    }
    out.table(
        ["Code", "Unused personal link"],
        unused
            .into_iter()
            .map(|(code, token)| [code.to_string(), invitation.url(token)]),
    )
}

fn as_json(study: &Study, invitation: &Invitation, links: &Links) -> Value {
    let personal = links
        .unused()
        .into_iter()
        .map(|(code, token)| json!({ "code": code.as_str(), "url": invitation.url(token) }));
    let platforms = invitation
        .platform_links()
        .into_iter()
        .map(|(platform, link)| (platform.id(), link));
    json!({
        "url": invitation.open_link(),
        "paused": invitation.is_paused,
        "quota": invitation.places(study),
        "taken": study.places_taken_by_link(),
        "idle_minutes": invitation.idle_minutes,
        "platforms": platforms.collect::<Value>(),
        "personal": personal.collect::<Value>(),
    })
}

fn list_people(out: &mut Output, study: &Study, links: &Links) -> Result<()> {
    let row = |(session, _): (&Session, _)| {
        let id = links.platform_ids.get(&session.id);
        let platform = id.map_or("", |id| id.platform.label()).to_owned();
        [
            session.code.to_string(),
            session.standing(),
            platform,
            id.map(|id| id.participant.clone()).unwrap_or_default(),
        ]
    };
    out.table(
        ["Participant", "State", "Platform", "Id"],
        links.people(study).into_iter().map(row),
    )
}

fn person_as_json(links: &Links, session: &Session) -> Value {
    let id = links.platform_ids.get(&session.id);
    json!({
        "participant": session.code.as_str(),
        "state": session.state.id(),
        "idle": session.is_idle,
        "flags": session.flags().into_iter().map(|flag| flag.id()).collect::<Value>(),
        "platform": id.map(|id| id.platform.id()),
        "platform_id": id.map(|id| &id.participant),
        "submission": id.and_then(|id| id.submission.as_ref()),
    })
}
