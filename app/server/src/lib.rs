//! Takes participants through a study in their browser. `docs/browser.md` is the guide.
//!
//! One thread speaks HTTP. Another, the [`Service`], answers every request that is waiting, commits what they changed
//! in one transaction, and only then lets the replies go. A third makes backups and erases those who withdraw. The
//! facilitator steers it all through the study file, and nothing can be managed over HTTP.
//!
//! ```
//! use server::{Request, Service};
//! use study::{Time, protocol::Template};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("study.sqlite");
//! let invitation = store::Store::create(&path, &Template::Thesis.protocol())?.invite(|_| {})?;
//! let mut service = Service::open(&path, "a version", |_| {})?;
//! let replies = service.answer(&[Request::get(&invitation.token), Request::get("a-guess")], Time::now());
//! assert_eq!([replies[0].status, replies[1].status], [200, 404]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod addresses;
mod assets;
mod error;
mod exchange;
mod following;
mod http;
mod limits;
mod pages;
mod recruiting;
mod running;
mod service;

pub use addresses::networks;
pub use assets::Bundle;
pub use error::{Error, Result};
pub use exchange::{Reply, Request};
pub use running::Server;
pub use service::{News, Service};
