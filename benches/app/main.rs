//! The commands of the release build, and the app's screens. `benches/run` sets the environment that it needs.

mod commands;
mod import;
mod large;
mod play;
mod sizes;
#[path = "../table.rs"]
mod table;
mod window;

use std::path::PathBuf;

use anyhow::{Context, Result};

fn main() -> Result<()> {
    let given = |name| {
        std::env::var_os(name)
            .map(PathBuf::from)
            .with_context(|| format!("run benches/run, which sets {name}"))
    };
    let bench = commands::Bench {
        qtetris: given("QTETRIS")?,
        python: given("PYTHON")?,
        kept: given("KEPT")?,
        scratch: given("SCRATCH")?,
    };
    play::measure(&bench.scratch)?;
    commands::demo(&bench)?;
    commands::small_report(&bench)?;
    sizes::measure(&bench)?;
    import::measure(&bench)?;
    large::measure(&bench)
}
