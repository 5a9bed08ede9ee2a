//! A user's bot while it runs. Nothing that it does can make us wait without end.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::process_tree::ProcessTree;

pub(crate) const MAX_LINE_BYTES: usize = 4096;
/// How much of the end of standard error is kept.
const ERROR_BYTES: usize = 2048;
/// How often a wait looks whether the tournament is cancelled.
const GLANCE: Duration = Duration::from_millis(20);
/// How long a program that has closed its output has to finish its last words.
const LAST_WORDS: Duration = Duration::from_millis(500);

/// Why there is no answer.
pub(crate) enum Silence {
    Ended,
    LongLine,
    Late,
}

/// Dropping it ends the program, and all that the program has started.
pub(crate) struct Program {
    tree: ProcessTree,
    questions: Sender<String>,
    answers: Receiver<Result<Vec<u8>, Silence>>,
    errors: Receiver<Vec<u8>>,
    /// How long we have waited for its answers.
    waited: Duration,
}

impl Program {
    pub(crate) fn start(words: &[String]) -> io::Result<Self> {
        let (tree, (input, output, error)) = ProcessTree::start(words)?;
        let (questions, asked) = channel();
        let (answered, answers) = channel();
        let (complained, errors) = channel();
        // Pipes have no time limit, so threads use them. They end when the pipes close.
        thread::Builder::new().spawn(move || converse(input, output, &asked, &answered))?;
        thread::Builder::new().spawn(move || complained.send(tail(error)))?;
        Ok(Self {
            tree,
            questions,
            answers,
            errors,
            waited: Duration::ZERO,
        })
    }

    /// Sends a line and returns the next one back. All answers together may take `time`.
    pub(crate) fn ask(
        &mut self,
        question: String,
        time: Duration,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Vec<u8>, Silence> {
        let asked = Instant::now();
        let left = time.saturating_sub(self.waited);
        self.questions.send(question).map_err(|_| Silence::Ended)?;
        let answer = loop {
            match self
                .answers
                .recv_timeout(GLANCE.min(left.saturating_sub(asked.elapsed())))
            {
                Ok(answer) => break answer,
                Err(RecvTimeoutError::Disconnected) => break Err(Silence::Ended),
                Err(_) if asked.elapsed() >= left || is_cancelled() => {
                    break Err(Silence::Late);
                }
                Err(_) => {}
            }
        };
        self.waited += asked.elapsed();
        answer
    }

    /// Of a program that has closed its output: how it ended, if it did.
    pub(crate) fn exit(&mut self) -> Option<String> {
        let since = Instant::now();
        loop {
            match self.tree.status() {
                None if since.elapsed() < LAST_WORDS => thread::sleep(GLANCE / 10),
                status => return status.map(|status| status.to_string()),
            }
        }
    }

    /// Ends the program, and returns the last of what it wrote to standard error.
    pub(crate) fn complaints(mut self) -> String {
        self.tree.kill();
        String::from_utf8_lossy(&self.errors.recv_timeout(LAST_WORDS).unwrap_or_default())
            .trim()
            .to_owned()
    }
}

fn converse(
    mut input: impl Write,
    output: impl Read,
    questions: &Receiver<String>,
    answers: &Sender<Result<Vec<u8>, Silence>>,
) {
    let mut output = BufReader::new(output);
    for question in questions {
        // A bot that has ended is judged by what it wrote, whether or not it was still there to be asked.
        input.write_all((question + "\n").as_bytes()).ok();
        let mut line = Vec::new();
        let answer = match output
            .by_ref()
            .take(MAX_LINE_BYTES as u64 + 1)
            .read_until(b'\n', &mut line)
        {
            Ok(0) | Err(_) => Err(Silence::Ended),
            Ok(length) if length > MAX_LINE_BYTES => Err(Silence::LongLine),
            Ok(_) => Ok(line),
        };
        answers.send(answer).ok();
    }
}

fn tail(mut pipe: impl Read) -> Vec<u8> {
    let mut kept = Vec::new();
    let mut piece = [0; ERROR_BYTES];
    while let Ok(length @ 1..) = pipe.read(&mut piece) {
        kept.extend(&piece[..length]);
        kept.drain(..kept.len().saturating_sub(ERROR_BYTES));
    }
    kept
}
