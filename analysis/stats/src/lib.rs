//! Rank tests, their intervals and their power, survival and a mixed model, on plain finite numbers.
//! docs/statistics.md defines each method.
//!
//! A result is finite, or else an [`Undefined`] that says why there is none. This is a crate of its
//! own so that resampling can be optimised while `analysis`, which is mostly polars' generic code,
//! is not.
//!
//! ```
//! use stats::Trend;
//!
//! // Each person's group and value. Of the 12 pairs across groups, 11 rise and 1 falls.
//! let people = [(0, 1.0), (0, 3.0), (1, 2.0), (1, 4.0), (2, 5.0), (2, 6.0)];
//! let trend = Trend::of(&people)?;
//! assert_eq!(trend.test.statistic, 11.0);
//! assert!(trend.thin, "six people are too few for a verdict");
//! # Ok::<(), stats::Undefined>(())
//! ```

mod alpha;
pub mod bootstrap;
mod estimate;
mod groups;
pub mod log_rank;
mod matrix;
pub mod mixed;
mod paired;
pub mod power;
mod ranks;
mod result;
pub mod survival;
mod tails;
mod trend;
mod verdict;

pub use alpha::Alpha;
pub use estimate::Estimate;
pub use groups::kruskal_wallis;
pub use paired::{MAX_EXACT, Signs, friedman, wilcoxon, zero_differences};
pub use ranks::off_mode;
pub use result::{ALPHA, Defined, Interval, Method, Test, Undefined, holm};
pub use trend::{MIN_GROUP, Trend};
pub use verdict::{TrendVerdict, Verdict, conclude};
