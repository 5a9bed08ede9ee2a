//! Gives the Windows program its icon, its version and as much stack as it has elsewhere.

use std::env;
use std::io::{self, Write};

const ICON: &str = "../packaging/qtetris.ico";
const STACK_BYTES: usize = 8 << 20;

pub(crate) fn prepare() -> io::Result<()> {
    let mut cargo = io::stdout();
    writeln!(cargo, "cargo::rerun-if-changed={ICON}")?;
    if env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc");
    writeln!(
        cargo,
        "cargo::rustc-link-arg-bins={}{STACK_BYTES}",
        if is_msvc { "/STACK:" } else { "-Wl,--stack," }
    )?;
    let mut resource = winresource::WindowsResource::new();
    resource
        .set_icon(ICON)
        .set("ProductName", "Quantum Tetris Lab")
        .set("FileDescription", "Quantum Tetris Lab");
    if let Err(error) = resource.compile() {
        writeln!(
            cargo,
            "cargo::warning=qtetris.exe will have no icon: {error}"
        )?;
    }
    Ok(())
}
