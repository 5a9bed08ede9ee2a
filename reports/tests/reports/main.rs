//! The figures and the page.
#![cfg(test)]

mod ethics;
mod figures;
mod page;
#[path = "../../../analysis/tests/analysis/studies.rs"]
mod studies;
mod wording;

fn without_recordings(study: &study::Study) -> analysis::MeasuredStudy {
    analysis::MeasuredStudy {
        study: study.clone(),
        summaries: Default::default(),
    }
}
