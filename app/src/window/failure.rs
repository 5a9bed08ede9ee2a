//! Why the window cannot open, and what to do about it.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use anyhow::anyhow;

const REMEDY: &str = if cfg!(windows) {
    "It needs OpenGL 2 or later. Install the graphics driver from the computer's maker, and work at the computer \
     itself: a remote desktop or a virtual machine may have no OpenGL."
} else if cfg!(target_os = "macos") {
    "It needs a desktop. Start it at the Mac itself, and not over SSH."
} else {
    "It needs a running X11 or Wayland desktop (check DISPLAY and WAYLAND_DISPLAY), OpenGL and a few libraries. On \
     Debian or Ubuntu:\n  sudo apt install libgl1 libegl1 libgl1-mesa-dri libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2"
};

thread_local! {
    static IS_OPENING: Cell<bool> = const { Cell::new(false) };
}

/// Calls `run`, which calls its argument once the window is there.
///
/// The windowing crates panic when some system libraries are missing, so until then a panic is one more reason.
pub(super) fn explained(run: impl FnOnce(fn()) -> eframe::Result) -> anyhow::Result<()> {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !IS_OPENING.get() {
            report(panic);
        }
    }));
    IS_OPENING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| run(|| IS_OPENING.set(false))));
    let was_opening = IS_OPENING.replace(false);
    let reason = match outcome {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(eframe::Error::NoGlutinConfigs(..))) => "OpenGL is not available".to_owned(),
        Ok(Err(error)) => error.to_string(),
        Err(panic) if was_opening => {
            let text = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            text.unwrap_or("a system library failed").to_owned()
        }
        Err(panic) => panic::resume_unwind(panic),
    };
    Err(anyhow!(
        "the window cannot be opened: {}.\n{REMEDY}",
        without_source_line(&reason).trim_end_matches('.')
    ))
}

/// Winit says `os error at FILE.rs:LINE: ` before what went wrong.
fn without_source_line(reason: &str) -> &str {
    reason
        .rsplit_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(reason, |(_, cause)| cause)
}
