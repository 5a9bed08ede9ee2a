//! 300 simulated people take part by link at once, in real time, while a facilitator watches the Overview.
//!
//! The server is this program again in a process of its own, so that its memory can be told from the people's.

#[path = "../../app/server/tests/server/browser.rs"]
#[expect(
    clippy::unwrap_used,
    reason = "it is the tests' stand-in for a browser"
)]
mod browser;
mod connection;
#[path = "../table.rs"]
#[expect(dead_code, reason = "the other benchmarks use the rest")]
mod table;

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, io, thread};

use anyhow::{Context, Result, anyhow, ensure};
use games::tetris::Tetris;
use recorder::Recording;
use server::{Bundle, Server};
use store::Store;
use study::Protocol;

use self::browser::Browser;
use self::connection::Connection;
use self::table::{Target, quantile, rounded, row};

const PEOPLE: u32 = 300;
const PROTOCOL: &str = include_str!("../../app/server/tests/server/study.toml");

struct Person {
    token: String,
    games: Vec<Recording<Tetris>>,
    save_ms: Vec<f64>,
}

fn main() -> Result<()> {
    if let Some(study) = env::var_os("SERVED_STUDY") {
        return serve(Path::new(&study));
    }
    let path =
        PathBuf::from(env::var_os("SCRATCH").context("run benches/run, which sets SCRATCH")?)
            .join("served.sqlite");
    let mut store = Store::create(
        &path,
        &Protocol::parse(&PROTOCOL.replace("rounds = 8", "seconds = 60"))?,
    )?;
    let open_link = store.invite(|it| it.quota = Some(PEOPLE))?.token;
    let mut server = Command::new(env::current_exe()?)
        .env("SERVED_STUDY", &path)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut address = String::new();
    BufReader::new(server.stdout.take().context("no output")?).read_line(&mut address)?;

    let people = thread::scope(|scope| {
        let people: Vec<_> = (0..PEOPLE)
            .map(|_| scope.spawn(|| take_part(address.trim(), &open_link)))
            .collect();
        while !people.iter().all(|person| person.is_finished()) {
            Store::open(&path)?.study()?;
            thread::sleep(Duration::from_secs(2));
        }
        let joined = people.into_iter().map(|person| {
            person
                .join()
                .map_err(|_| anyhow!("someone could not finish"))?
        });
        joined.collect::<Result<Vec<_>>>()
    })?;
    let status = fs::read_to_string(format!("/proc/{}/status", server.id()))?;
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    let megabytes = peak.context("no peak of memory")?.parse::<f64>()? * 1024.0 / 1e6;
    // What was acknowledged has to be there without any last words of the server's.
    server.kill()?;
    server.wait()?;
    check_that_nothing_is_lost(&store, &people)?;

    let saves: Vec<_> = people
        .into_iter()
        .flat_map(|person| person.save_ms)
        .collect();
    let detail = format!(
        "{} saves, none lost; median {} ms, longest {} ms",
        saves.len(),
        rounded(quantile(&saves, 0.5)),
        rounded(quantile(&saves, 1.0))
    );
    row(
        "300 people by link: 99% of saves acknowledged",
        Target::Under(250.0, " ms"),
        quantile(&saves, 0.99),
        &detail,
    )?;
    row(
        "300 people by link: the server's memory",
        Target::Under(500.0, " MB"),
        megabytes,
        "",
    )
}

/// Prints its address, and serves until its input ends.
fn serve(study: &Path) -> Result<()> {
    let server = Server::start(
        study,
        ([127, 0, 0, 1], 0).into(),
        Bundle::default(),
        |news| eprintln!("{news:?}"),
    )?;
    writeln!(
        io::stdout(),
        "{}",
        server.invitation().local_url.trim_start_matches("http://")
    )?;
    io::stdin().read_to_end(&mut Vec::new())?;
    Ok(())
}

fn take_part(address: &str, open_link: &str) -> Result<Person> {
    let mut browser = Browser::at(Connection::to(address)?, open_link);
    browser.join("agree");
    let games = browser.finish();
    Ok(Person {
        token: browser.token(),
        games,
        save_ms: browser.network.save_ms,
    })
}

fn check_that_nothing_is_lost(store: &Store, people: &[Person]) -> Result<()> {
    let study = store.study()?;
    let links = store.links()?;
    for person in people {
        let session = links.private[&person.token]
            .session
            .and_then(|id| study.session(id));
        let session = session
            .filter(|it| it.counts())
            .context("a session is not finished")?;
        let stored = session.games.iter().map(|game| store.recording_of(game.id));
        ensure!(
            stored.collect::<Result<Vec<_>, _>>()? == person.games,
            "{} is not stored as played",
            session.code
        );
    }
    Ok(())
}
