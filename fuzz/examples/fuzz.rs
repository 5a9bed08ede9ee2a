//! libFuzzer on the target that `FUZZ_TARGET` names.
#![no_main]
// The server's tests use more of their helpers than the fuzzer does.
#![allow(dead_code)]

#[path = "../../app/server/tests/server/browser.rs"]
mod browser;
#[path = "../../app/server/tests/server/fuzzed.rs"]
mod fuzzed;
#[path = "../../app/server/tests/server/lab.rs"]
mod lab;
#[path = "../../data/store/tests/store/targets.rs"]
mod targets;

use std::sync::LazyLock;

use targets::{TARGETS, Target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    let requests = Target {
        name: "requests",
        seeds: fuzzed::seeds,
        run: fuzzed::run,
    };
    TARGETS
        .into_iter()
        .chain([requests])
        .find(|target| target.name == name)
        .expect("FUZZ_TARGET names a target")
});

fn write_seeds() {
    for (number, seed) in (TARGET.seeds)().into_iter().enumerate() {
        std::fs::write(format!("corpus/{}/seed-{number}", TARGET.name), seed)
            .expect("fuzz/run made the folder");
    }
}

libfuzzer_sys::fuzz_target!(init: write_seeds(), |bytes: &[u8]| {
    (TARGET.run)(bytes);
});
