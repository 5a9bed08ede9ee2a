//! Tables and statistics of a study.
//!
//! A [`Dataset`] decides who and what counts. Each of its [`Outcome`]s has a [`Sample`] for each condition, which a
//! [`Grouping`] splits and [`Descriptives`] sum up. [`Findings`] are an outcome's tests, and [`Results`] all
//! those of a report, with its [`conclusions`]. [`tables`] turns these into data frames.

mod conclusions;
mod dataset;
mod descriptives;
mod dropouts;
mod error;
pub mod export;
mod findings;
mod folder;
pub mod measures;
pub mod models;
pub mod power;
mod results;
mod scales;
pub mod strategy;
pub mod tables;
pub mod words;

pub use conclusions::{Conclusion, Question, conclusions};
pub use dataset::{
    Arms, Condition, Dataset, Facet, FacetOption, Filter, Form, FreeText, Group, Grouping, LeftOut,
    Outcome, Person, Sample, Source, TaskResults, ThemeShare, Value, WrittenAnswer,
};
pub use descriptives::Descriptives;
pub use dropouts::{Dropout, Dropouts};
pub use error::{Error, Result};
pub use findings::{
    AgainstMidpoint, ByGroup, Caution, Comparison, Finding, Findings, GroupEffect, Median,
    NoEquivalence, Omission, Omitted, OrderEffect, Pair, TestKind,
};
pub use folder::Folder;
pub use measures::MeasuredStudy;
pub use results::Results;
pub use scales::{ScaleSample, ScaleScores};
pub use stats::{self, Defined, Estimate, Interval, Method, Signs, Test, Undefined, Verdict};
