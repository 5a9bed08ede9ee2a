//! `qtetris serve`.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::mpsc::channel;
use std::time::Duration;

use anyhow::Result;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;
use serde_json::json;
use server::{News, Server};
use store::Store;
use study::Invitation;

use super::output::{self, Output};
use crate::serving;

/// Let people take part in their browser, until Ctrl+C
///
/// It prints the open link. `qtetris invite` changes the links while it runs, and `qtetris status` follows it.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris serve study.sqlite
  qtetris serve study.sqlite --address 0.0.0.0")]
pub(super) struct Serve {
    /// The study file
    study: PathBuf,
    /// The address to listen on. 0.0.0.0 is every network of this computer
    #[arg(long, default_value = "127.0.0.1")]
    address: IpAddr,
    /// The port to listen on. 0 picks a free one
    #[arg(long, default_value_t = Invitation::DEFAULT_PORT)]
    port: u16,
    /// Print lines of JSON: the first has `url`, and each later one a `withdrawal`
    #[arg(long)]
    json: bool,
}

impl Serve {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let bundle = serving::bundle()?;
        let is_ending = output::request_to_end();
        let (sender, news) = channel();
        let address = SocketAddr::new(self.address, self.port);
        let server = Server::start(&self.study, address, bundle, move |it| {
            drop(sender.send(it))
        })?;
        self.announce(out, server.invitation())?;
        if let Some(warning) = Invitation::warning(&Store::open(&self.study)?.study()?) {
            output::warn(warning);
        }
        while !is_ending.load(Ordering::Relaxed) {
            if let Ok(news) = news.recv_timeout(Duration::from_millis(100)) {
                self.tell(out, news)?;
            }
        }
        drop(server);
        news.try_iter().try_for_each(|news| self.tell(out, news))
    }

    fn announce(&self, out: &mut Output, invitation: &Invitation) -> Result<()> {
        let url = invitation.open_link();
        if self.json {
            return out.line(json!({ "url": url, "listening": invitation.local_url, "paused": invitation.is_paused }));
        }
        // Terminals are mostly dark, so it is the light squares that are printed.
        let code = QrCode::new(&url).map_err(anyhow::Error::msg)?;
        out.line(
            code.render()
                .dark_color(Dense1x2::Light)
                .light_color(Dense1x2::Dark)
                .build(),
        )?;
        out.line(format!("The open link is {url}"))?;
        if invitation.is_paused {
            out.line("It is paused. `qtetris invite --resume` lets people in.")?;
        }
        if self.address.is_loopback() && invitation.public_url.is_none() {
            out.line("Only this computer can reach it. For others on your network, add --address 0.0.0.0.")?;
        }
        out.line(
            "Ctrl+C stops the server. Sessions go on where they were when it is started again.",
        )
    }

    fn tell(&self, out: &mut Output, news: News) -> Result<()> {
        match news {
            News::Withdrawn(receipt) if self.json => {
                out.line(json!({ "withdrawal": super::withdraw::as_json(&receipt) }))?
            }
            News::Withdrawn(receipt) => out.line(format!("\n{receipt}"))?,
            News::Trouble(text) => output::warn(text),
            News::Recovered => output::note("Saving works again."),
        }
        Ok(())
    }
}
