//! Tables and statistics of a study.
//!
//! A [`Dataset`] decides who and what counts. Each of its [`Outcome`]s has a [`Sample`] for each condition, which a
//! [`Grouping`] splits and [`Descriptives`] sum up. [`Findings`] are an outcome's tests. [`tables`] turns these into
//! data frames.

mod dataset;
mod descriptives;
mod error;
pub mod export;
mod findings;
mod folder;
pub mod power;
pub mod strategy;
pub mod tables;

pub use dataset::{
    Condition, Dataset, Group, Grouping, LeftOut, Outcome, Person, Sample, Source, Value,
};
pub use dataset::{Facet, FacetOption, Filter, FreeText, TaskResults, ThemeShare, WrittenAnswer};
pub use descriptives::Descriptives;
pub use error::{Error, Result};
pub use findings::{
    AgainstMidpoint, ByGroup, Caution, Comparison, Finding, Findings, GroupEffect, Kind, Median,
    Omission, Omitted, OrderEffect, Pair,
};
pub use folder::Folder;
pub use stats::{self, Conclusion, Defined, Interval, Method, Signs, Test, Undefined, Verdict};
