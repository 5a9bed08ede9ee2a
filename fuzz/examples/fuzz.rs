//! libFuzzer on the target that `FUZZ_TARGET` names.
#![no_main]

#[path = "../../data/store/tests/store/targets.rs"]
mod targets;

use std::sync::LazyLock;

use targets::{TARGETS, Target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS
        .into_iter()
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
