//! A server's threads, from its start to its stop.

use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use study::{Invitation, Time};
use tokio::sync::oneshot;

use crate::http::{Site, Waiting};
use crate::{Bundle, Error, News, Result, Service, addresses, limits};

/// Between two rounds of answers. Meanwhile the next requests gather for one commit, and others get at the file.
const REST: Duration = Duration::from_millis(15);
/// The longest that the service waits for a request before it sees to its other work.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// Serves a study until it is dropped. That waits for a last backup.
pub struct Server {
    invitation: Invitation,
    stop: Option<oneshot::Sender<()>>,
    threads: Vec<JoinHandle<()>>,
}

impl Server {
    /// Port 0 is any that is free. `tell` hears what the facilitator should know, on another thread.
    pub fn start(
        study: &Path,
        address: SocketAddr,
        bundle: Bundle,
        tell: impl Fn(News) + Send + 'static,
    ) -> Result<Self> {
        let version = bundle.version();
        let mut service = Service::open(study, &version, tell)?;
        let failed = |cause| Error::Listening { address, cause };
        allow_many_files();
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .map_err(failed)?;
        let listener = TcpListener::bind(address).map_err(failed)?;
        listener.set_nonblocking(true).map_err(failed)?;
        let invitation =
            service.listen_at(addresses::url(listener.local_addr().map_err(failed)?))?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) });
        let (sender, waiting) = sync_channel(limits::CONNECTIONS);
        runtime
            .spawn(Arc::new(Site::new(bundle, &version, sender)).listen(listener.map_err(failed)?));
        let (stop, stopped) = oneshot::channel();
        // Dropping the runtime closes every connection and the channel, which ends the other thread.
        let speaking = thread::spawn(move || runtime.block_on(stopped).unwrap_or_default());
        let answering = thread::spawn(move || answer_all(service, &waiting));
        Ok(Self {
            invitation,
            stop: Some(stop),
            threads: vec![speaking, answering],
        })
    }

    /// As it was at the start.
    pub fn invitation(&self) -> &Invitation {
        &self.invitation
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.stop.take());
        for thread in self.threads.drain(..) {
            thread.join().ok();
        }
    }
}

fn answer_all(mut service: Service, waiting: &Receiver<Waiting>) {
    loop {
        let first = match waiting.recv_timeout(LONGEST_WAIT) {
            Err(RecvTimeoutError::Disconnected) => return,
            first => first.ok(),
        };
        let all = first
            .into_iter()
            .chain(waiting.try_iter().take(limits::CONNECTIONS));
        let (requests, senders): (Vec<_>, Vec<_>) = all.unzip();
        for (sender, reply) in senders
            .into_iter()
            .zip(service.answer(&requests, Time::now()))
        {
            // A page that has gone asks again when it is back.
            sender.send(reply).ok();
        }
        thread::sleep(REST);
    }
}

/// Each connection is an open file, and systems begin a program with as few as 256.
#[cfg(unix)]
fn allow_many_files() {
    use rustix::process::{Resource, getrlimit, setrlimit};

    let wanted = 2 * limits::CONNECTIONS as u64;
    let mut limit = getrlimit(Resource::Nofile);
    limit.current = limit
        .current
        .map(|now| now.max(wanted.min(limit.maximum.unwrap_or(wanted))));
    setrlimit(Resource::Nofile, limit).ok();
}

#[cfg(not(unix))]
fn allow_many_files() {}
