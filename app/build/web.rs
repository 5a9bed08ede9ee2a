//! Compiles the crate `web` for browsers, and leaves its script and its WebAssembly for the program to embed.

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// All that goes into it.
const SOURCES: [&str; 9] = [
    "web",
    "play",
    "../data/study/src",
    "../recorder/src",
    "../games/src",
    "../games/bots/src",
    "../data/study/Cargo.toml",
    "../Cargo.toml",
    "../Cargo.lock",
];

pub(crate) fn build() -> Result<(), Box<dyn Error>> {
    for source in SOURCES {
        writeln!(io::stdout(), "cargo::rerun-if-changed={source}")?;
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    // A folder of its own, as the running build has locked its own. It lies beside that, so that all profiles share it.
    let folder = out.ancestors().nth(4).unwrap_or(&out).join("browser");
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args([
        "rustc",
        "--locked",
        "--package",
        "web",
        "--lib",
        "--crate-type",
        "cdylib",
    ]);
    cargo
        .args(["--profile", "web", "--target", TARGET, "--target-dir"])
        .arg(&folder);
    // These are meant for the program's own target, or for clippy.
    for name in [
        "CARGO_ENCODED_RUSTFLAGS",
        "RUSTFLAGS",
        "RUSTC_WORKSPACE_WRAPPER",
    ] {
        cargo.env_remove(name);
    }
    if !cargo.status()?.success() {
        return Err(format!("the game for browsers did not build. The feature `web` needs `rustup target add {TARGET}`.").into());
    }
    let compiled = folder.join(TARGET).join("web/web.wasm");
    Bindgen::new()
        .input_path(compiled)
        .web(true)?
        .omit_default_module_path(false)
        .generate(&out)?;
    let mut gzipped = GzEncoder::new(Vec::new(), Compression::best());
    gzipped.write_all(&fs::read(out.join("web_bg.wasm"))?)?;
    Ok(fs::write(out.join("web_bg.wasm.gz"), gzipped.finish()?)?)
}
