//! One browser's connection to the server, which times its saves.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use server::{Reply, Request};

use crate::browser::Network;

pub(crate) struct Connection {
    stream: BufReader<TcpStream>,
    sent_at: Instant,
    pub(crate) save_ms: Vec<f64>,
}

impl Connection {
    pub(crate) fn to(address: &str) -> Result<Self> {
        let stream = TcpStream::connect(address)?;
        stream.set_nodelay(true)?;
        Ok(Self {
            stream: BufReader::new(stream),
            sent_at: Instant::now(),
            save_ms: Vec::new(),
        })
    }

    fn ask(&mut self, request: &Request) -> Result<Reply> {
        let method = if request.form.is_some() {
            "POST"
        } else {
            "GET"
        };
        let form = request.form.as_deref().unwrap_or_default();
        let head = format!(
            "{method} /{}?{} HTTP/1.1\r\nContent-Length: {}\r\n\r\n",
            request.token,
            request.query,
            form.len()
        );
        self.stream
            .get_mut()
            .write_all(&[head.as_bytes(), form].concat())?;

        let lines = self.stream.by_ref().lines().map_while(Result::ok);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        let header = |name| head.iter().find_map(|line| line.strip_prefix(name));
        let mut body = vec![0; header("content-length: ").context("no length")?.parse()?];
        self.stream.read_exact(&mut body)?;
        Ok(Reply {
            status: head[0][9..12].parse()?,
            media_type: "",
            body: String::from_utf8(body)?,
            cookie: None,
            location: header("location: ").map(str::to_owned),
        })
    }
}

impl Network for Connection {
    fn exchange(&mut self, request: Request) -> Reply {
        self.sent_at = Instant::now();
        let reply = self.ask(&request).expect("the server answers");
        let form = String::from_utf8_lossy(request.form.as_deref().unwrap_or_default());
        if form.contains("action=play") {
            self.save_ms
                .push(self.sent_at.elapsed().as_secs_f64() * 1000.0);
        }
        reply
    }

    /// A game goes on while its save is under way.
    fn wait(&mut self, ms: u32) {
        thread::sleep(Duration::from_millis(ms.into()).saturating_sub(self.sent_at.elapsed()));
    }
}
