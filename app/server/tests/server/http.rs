//! The real server on a port of its own.

use std::io::{Read, Write};
use std::net::TcpStream;

use server::{Bundle, Server};

use crate::browser::attribute;
use crate::lab::{Lab, PROTOCOL};

fn served(lab: &Lab) -> Server {
    lab.stop();
    Server::start(
        &lab.path,
        ([127, 0, 0, 1], 0).into(),
        Bundle::default(),
        |_| {},
    )
    .unwrap()
}

/// The whole response. `head` is a method and a path.
fn ask(server: &Server, head: &str, headers: &str) -> String {
    let mut stream =
        TcpStream::connect(server.invitation().local_url.trim_start_matches("http://")).unwrap();
    write!(
        stream,
        "{head} HTTP/1.1\r\nConnection: close\r\n{headers}\r\n"
    )
    .unwrap();
    let mut response = Vec::new();
    // A server that refuses may hang up on what it has not read.
    stream.read_to_end(&mut response).ok();
    String::from_utf8_lossy(&response).into_owned()
}

#[test]
fn pages_and_their_files_come_from_here_under_a_strict_policy() {
    let lab = Lab::new(PROTOCOL);
    let server = served(&lab);
    let page = ask(
        &server,
        &format!("GET /{}", server.invitation().token.to_uppercase()),
        "",
    );
    assert!(
        page.starts_with("HTTP/1.1 200")
            && page.contains("cache-control: no-store")
            && !page.contains("://")
    );
    let script = ask(
        &server,
        &format!("GET /{}", attribute(&page, "src").unwrap()),
        "",
    );
    assert!(script.starts_with("HTTP/1.1 200") && script.contains("text/javascript"));
    for response in [page, script, ask(&server, "GET /", "")] {
        assert!(response.contains("content-security-policy: default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self';"));
        assert!(response.contains("referrer-policy: no-referrer"));
    }
}

#[test]
fn all_else_is_refused() {
    let lab = Lab::new(PROTOCOL);
    let server = served(&lab);
    let token = &server.invitation().token;
    let long = format!("X-Long: {}\r\n", "a".repeat(33_000));
    for (head, headers, status) in [
        ("GET /study.sqlite".to_owned(), "", "404"),
        ("GET /assets/../study.sqlite".to_owned(), "", "404"),
        ("GET /assets/00000000/page.js".to_owned(), "", "404"),
        (format!("DELETE /{token}"), "", "405"),
        (
            format!("POST /{token}"),
            "Content-Length: 1048577\r\n",
            "413",
        ),
        (format!("POST /{token}"), "Content-Length: 0\r\n", "409"),
        (format!("GET /{token}"), &long, "431"),
    ] {
        assert_eq!(
            ask(&server, &head, headers).get(9..12),
            Some(status),
            "{head}"
        );
    }
}

#[test]
fn a_study_has_one_server_and_is_let_go_with_it() {
    let lab = Lab::new(PROTOCOL);
    let server = served(&lab);
    let again = || {
        Server::start(
            &lab.path,
            ([127, 0, 0, 1], 0).into(),
            Bundle::default(),
            |_| {},
        )
    };
    assert!(again().is_err_and(|error| error.to_string().contains("serving it by link")));
    let token = server.invitation().token.clone();
    drop(server);
    assert_eq!(again().unwrap().invitation().token, token);
}
