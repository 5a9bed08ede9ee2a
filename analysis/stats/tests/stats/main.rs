//! The tests, intervals and power against R's (see ../README.md), and where they are undefined.
#![cfg(test)]

mod intervals;
mod models;
mod power;
mod reference;
mod survival;
mod undefined;

/// A value for each of `1..=n`, as in R.
fn each<T>(n: u32, value: impl Fn(u32) -> T) -> Vec<T> {
    (1..=n).map(value).collect()
}

#[track_caller]
fn assert_near(ours: f64, expected: f64, tolerance: f64) {
    assert!(
        (ours - expected).abs() <= tolerance,
        "{ours} is not within {tolerance} of {expected}"
    );
}
