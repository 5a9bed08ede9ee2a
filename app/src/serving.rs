//! The server that this program can run.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use anyhow::{Result, bail};
use egui::Context;
use server::{Bundle, News, Server};

use crate::background::Background;

const HOW_TO_GET_IT: &str = "this qtetris was built without the game for browsers. Release archives have it. To build it \
    yourself, run `rustup target add wasm32-unknown-unknown`, and then build with `--features web`.";

#[cfg(feature = "web")]
const BUNDLE: Option<Bundle> = Some(Bundle {
    script: include_str!(concat!(env!("OUT_DIR"), "/web.js")),
    gzipped_wasm: include_bytes!(concat!(env!("OUT_DIR"), "/web_bg.wasm.gz")),
});
#[cfg(not(feature = "web"))]
const BUNDLE: Option<Bundle> = None;

/// Inlined, so that a program without the game is also without the server.
#[inline(always)]
pub(crate) fn bundle() -> Result<Bundle> {
    match BUNDLE {
        Some(bundle) => Ok(bundle),
        None => bail!(HOW_TO_GET_IT),
    }
}

/// A study that the window is serving.
pub(crate) struct Served {
    pub(crate) path: PathBuf,
    pub(crate) title: String,
    pub(crate) address: SocketAddr,
    news: Receiver<News>,
    _server: Server,
}

/// The window's one server. It goes on from screen to screen.
#[derive(Default)]
pub(crate) struct Serving {
    pub(crate) served: Option<Served>,
    /// Starting and stopping both wait for the disk.
    changing: Option<Background<Result<Option<Served>>>>,
    /// The latest, until it is dismissed or mended.
    pub(crate) trouble: Option<String>,
    /// Of those who have withdrawn themselves, until each has been read.
    pub(crate) receipts: Vec<String>,
}

impl Serving {
    pub(crate) fn is_changing(&self) -> bool {
        self.changing.is_some()
    }

    pub(crate) fn of(&self, study: &Path) -> Option<&Served> {
        self.served.as_ref().filter(|served| served.path == study)
    }

    pub(crate) fn start(
        &mut self,
        ctx: &Context,
        path: PathBuf,
        title: String,
        address: SocketAddr,
    ) {
        let (sender, news) = channel();
        let window = ctx.clone();
        let tell = move |it| {
            sender.send(it).ok();
            window.request_repaint();
        };
        self.trouble = None;
        self.changing = Some(Background::spawn(ctx, move || {
            let server = Server::start(&path, address, bundle()?, tell)?;
            Ok(Some(Served {
                path,
                title,
                address,
                news,
                _server: server,
            }))
        }));
    }

    pub(crate) fn stop(&mut self, ctx: &Context) {
        let served = self.served.take();
        self.changing = Some(Background::spawn(ctx, move || {
            drop(served);
            Ok(None)
        }));
    }

    /// Takes in what has happened. Call it every frame.
    pub(crate) fn poll(&mut self) {
        match Background::finish(&mut self.changing) {
            Some(Ok(served)) => self.served = served,
            Some(Err(error)) => self.trouble = Some(error.to_string()),
            None => {}
        }
        for news in self.served.iter().flat_map(|served| served.news.try_iter()) {
            match news {
                News::Withdrawn(receipt) => self.receipts.push(receipt.to_string()),
                News::Trouble(text) => self.trouble = Some(text),
                News::Recovered => self.trouble = None,
            }
        }
    }
}
