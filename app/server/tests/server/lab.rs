//! A served study in a folder of its own, on a clock that the test moves.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

use server::{News, Reply, Request, Service};
use store::Store;
use study::{Invitation, Protocol, Session, Study, Time};
use tempfile::TempDir;

use crate::browser::{Browser, Network};

pub(crate) const PROTOCOL: &str = include_str!("study.toml");

pub(crate) struct Lab {
    service: RefCell<Option<Service>>,
    pub(crate) path: PathBuf,
    pub(crate) news: Receiver<News>,
    tell: Sender<News>,
    /// How far its clock is ahead of the real one.
    ahead_ms: Cell<u32>,
    pub(crate) folder: TempDir,
}

impl Lab {
    pub(crate) fn new(protocol: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("study.sqlite");
        Store::create(&path, &Protocol::parse(protocol).unwrap()).unwrap();
        let (tell, news) = channel();
        let lab = Self {
            service: RefCell::default(),
            path,
            news,
            tell,
            ahead_ms: Cell::new(0),
            folder,
        };
        lab.start("1");
        lab
    }

    pub(crate) fn stop(&self) {
        self.service.take();
    }

    /// A new server, which knows only what is in the file.
    pub(crate) fn start(&self, version: &str) {
        self.stop();
        let tell = self.tell.clone();
        let service = Service::open(&self.path, version, move |news| drop(tell.send(news)));
        self.service.replace(Some(service.unwrap()));
    }

    pub(crate) fn store(&self) -> Store {
        Store::open(&self.path).unwrap()
    }

    pub(crate) fn study(&self) -> Study {
        self.store().study().unwrap()
    }

    pub(crate) fn invite(&self, change: impl FnOnce(&mut Invitation)) -> Invitation {
        self.store().invite(change).unwrap()
    }

    /// Someone who has opened the open link, with `query`.
    pub(crate) fn visitor(&self, query: &str) -> Browser<&Self> {
        Browser::at(self, &(self.invite(|_| {}).token + query))
    }

    pub(crate) fn participant(&self) -> Browser<&Self> {
        let mut browser = self.visitor("");
        browser.join("agree");
        browser
    }

    pub(crate) fn session(&self, browser: &Browser<&Self>) -> Session {
        let session = self.store().links().unwrap().private[&browser.token()].session;
        self.study().session(session.unwrap()).unwrap().clone()
    }

    /// As one round.
    pub(crate) fn answer(&self, requests: &[Request]) -> Vec<Reply> {
        let now = Time::now().plus_ms(self.ahead_ms.get());
        self.service
            .borrow_mut()
            .as_mut()
            .unwrap()
            .answer(requests, now)
    }

    pub(crate) fn pass(&self, ms: u32) {
        self.ahead_ms.set(self.ahead_ms.get() + ms);
    }
}

impl Network for &Lab {
    fn exchange(&mut self, request: Request) -> Reply {
        self.answer(&[request]).remove(0)
    }

    fn wait(&mut self, ms: u32) {
        self.pass(ms);
    }
}
