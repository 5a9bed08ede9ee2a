//! Everything that commands print goes through here, so that no text from a file can steer the terminal.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::Value;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use study::Progress;

/// Standard output. A reader that stops early, as `head` does, changes nothing about a command's result.
#[derive(Default)]
pub(super) struct Output {
    closed: bool,
}

impl Output {
    pub(super) fn line(&mut self, text: impl Display) -> Result<()> {
        self.write(&harmless(text))
    }

    /// A text that is to be read back, so it goes unchanged to anything but a terminal.
    pub(super) fn verbatim(&mut self, text: &str) -> Result<()> {
        let text = text.strip_suffix('\n').unwrap_or(text);
        if io::stdout().is_terminal() {
            self.line(text.replace('\t', "    "))
        } else {
            self.write(text)
        }
    }

    fn write(&mut self, line: &str) -> Result<()> {
        match writeln!(io::stdout(), "{line}") {
            Err(error) if has_no_reader(&error) => self.closed = true,
            written => written.context("the output cannot be written")?,
        }
        Ok(())
    }

    pub(super) fn json(&mut self, value: &Value) -> Result<()> {
        self.line(format_args!("{value:#}"))
    }

    /// An empty line, then aligned columns. Those that hold only numbers are set to the right.
    pub(super) fn table<const N: usize>(
        &mut self,
        headings: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Result<()> {
        let rows = rows
            .into_iter()
            .map(|row| row.map(|cell| harmless(cell.replace('\n', " "))));
        let rows: Vec<_> = std::iter::once(headings.map(str::to_owned))
            .chain(rows)
            .collect();
        let columns: [_; N] = std::array::from_fn(|column| {
            let width = rows
                .iter()
                .map(|row| row[column].chars().count())
                .max()
                .unwrap_or(0);
            (
                width,
                rows[1..]
                    .iter()
                    .all(|row| row[column].parse::<f64>().is_ok()),
            )
        });
        self.line("")?;
        rows.iter().try_for_each(|row| {
            let cells = row.iter().zip(columns).map(|(cell, (width, is_numeric))| {
                if is_numeric {
                    format!("{cell:>width$}")
                } else {
                    format!("{cell:width$}")
                }
            });
            self.line(cells.collect::<Vec<_>>().join("  ").trim_end())
        })
    }

    /// Whether nobody is reading any more.
    pub(super) fn is_closed(&self) -> bool {
        self.closed
    }
}

/// Writes a line to standard error.
pub(super) fn note(text: impl Display) {
    // There is nowhere left to report that this failed.
    let _ = writeln!(io::stderr(), "{}", harmless(text));
}

pub(super) fn warn(text: impl Display) {
    note(format_args!("warning: {text}"));
}

/// Shows how far work is as a bar, on a terminal only, until it is dropped.
///
/// Meanwhile Ctrl+C or a request to end cancels the work, which clears up after itself. A second one ends the program
/// at once, and so does any that comes later. So a command has only one of these.
pub(super) struct Bar(Progress);

pub(super) fn progress(task: &'static str) -> Bar {
    let style = ProgressStyle::with_template("{msg} {bar:30} {pos}/{len}")
        .unwrap_or(ProgressStyle::default_bar());
    let bar = ProgressBar::no_length()
        .with_style(style)
        .with_message(task)
        .with_finish(ProgressFinish::AndClear);
    Bar(Progress::cancelled_by(
        request_to_end(),
        move |done, total| {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        },
    ))
}

/// Set by Ctrl+C or a request to end. A second one ends the program at once.
pub(super) fn request_to_end() -> Arc<AtomicBool> {
    let asked = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // If this fails, the signal ends the program as usual.
        let ends = flag::register_conditional_default(signal, Arc::clone(&asked));
        ends.and_then(|_| flag::register(signal, Arc::clone(&asked)))
            .ok();
    }
    asked
}

impl Deref for Bar {
    type Target = Progress;

    fn deref(&self) -> &Progress {
        &self.0
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// Spells out control characters and changes of direction, in a form that means the same inside a JSON string.
fn harmless(text: impl Display) -> String {
    let mut safe = String::new();
    for c in text.to_string().chars() {
        if c.is_control() && c != '\n'
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        {
            safe += &format!("\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    safe
}

fn has_no_reader(error: &io::Error) -> bool {
    /// Windows has this error too for a closed pipe, and Rust gives it no kind.
    const PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == ErrorKind::BrokenPipe
        || cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED)
}
