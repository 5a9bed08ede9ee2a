//! A process together with all that it starts, so that they can be ended together.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};

/// A process group.
#[cfg(unix)]
pub(crate) struct ProcessTree(std::process::Child);

/// A job object.
#[cfg(windows)]
pub(crate) struct ProcessTree(Box<dyn process_wrap::std::ChildWrapper>);

pub(crate) type Pipes = (ChildStdin, ChildStdout, ChildStderr);

#[cfg(unix)]
impl ProcessTree {
    fn spawn(mut command: Command) -> io::Result<(Self, Option<Pipes>)> {
        let mut child =
            std::os::unix::process::CommandExt::process_group(&mut command, 0).spawn()?;
        let mut pipes = || {
            Some((
                child.stdin.take()?,
                child.stdout.take()?,
                child.stderr.take()?,
            ))
        };
        let pipes = pipes();
        Ok((Self(child), pipes))
    }

    /// Each step fails only if nothing is left to end.
    pub(crate) fn kill(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        kill_process_group(Pid::from_child(&self.0), Signal::KILL).ok();
        // It may have left its group.
        self.0.kill().ok();
    }
}

#[cfg(windows)]
impl ProcessTree {
    fn spawn(command: Command) -> io::Result<(Self, Option<Pipes>)> {
        use process_wrap::std::{CommandWrap, JobObject, KillOnDrop};
        let mut child = CommandWrap::from(command)
            .wrap(JobObject)
            .wrap(KillOnDrop)
            .spawn()?;
        let mut pipes = || {
            Some((
                child.stdin().take()?,
                child.stdout().take()?,
                child.stderr().take()?,
            ))
        };
        let pipes = pipes();
        Ok((Self(child), pipes))
    }

    /// It fails only if nothing is left to end.
    pub(crate) fn kill(&mut self) {
        self.0.start_kill().ok();
    }
}

impl ProcessTree {
    /// Of a program and its arguments.
    pub(crate) fn start(words: &[String]) -> io::Result<(Self, Pipes)> {
        let (name, arguments) = words
            .split_first()
            .ok_or_else(|| io::Error::other("it is empty"))?;
        let mut command = Command::new(name);
        command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let (tree, pipes) = Self::spawn(command)?;
        Ok((
            tree,
            pipes.ok_or_else(|| io::Error::other("it has no pipes"))?,
        ))
    }

    /// `None` while it runs.
    pub(crate) fn status(&mut self) -> Option<ExitStatus> {
        self.0.try_wait().ok().flatten()
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.kill();
        self.0.wait().ok();
    }
}
