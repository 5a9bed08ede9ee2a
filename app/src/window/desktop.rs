//! Starting from an icon, where there is no terminal to print in.

use std::io::{IsTerminal, stderr};

use super::{Launch, TITLE, has_display, open};

/// Opens the start screen. If that fails and no terminal would show why, a message box does.
pub(crate) fn start() -> anyhow::Result<()> {
    let has_terminal = stderr().is_terminal();
    #[cfg(windows)]
    if has_terminal && start_without_console().is_ok() {
        return Ok(());
    }
    open(Launch::Start).inspect_err(|error| {
        if !has_terminal && has_display() {
            let message = rfd::MessageDialog::new()
                .set_level(rfd::MessageLevel::Error)
                .set_title(TITLE);
            message.set_description(format!("Error: {error:#}")).show();
        }
    })
}

/// Commands need a console program, to which Windows gives a console window even on a double-click. Closing that window
/// would end a session, so the app goes on in a process that has none.
#[cfg(windows)]
fn start_without_console() -> std::io::Result<()> {
    use std::os::windows::process::CommandExt;
    use std::process::{Command, Stdio};

    const DETACHED_PROCESS: u32 = 0x8;
    let mut app = Command::new(std::env::current_exe()?);
    app.stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    app.creation_flags(DETACHED_PROCESS).spawn().map(drop)
}
