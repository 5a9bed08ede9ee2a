//! A result that is only ever given out for the choices that it was worked out from.

use std::sync::Arc;

use analysis::measures::Summaries;
use analysis::{Dataset, Filter, MeasuredStudy};
use egui::{Context, Ui};
use study::{Progress, Study};

use crate::background::{Background, Fallible, start_again};

/// A snapshot of the study, and the filters on it.
#[derive(Clone)]
pub(super) struct Scope {
    pub(super) study: Arc<Study>,
    pub(super) measures: Summaries,
    pub(super) filters: Vec<Filter>,
}

impl Scope {
    pub(super) fn dataset(&self) -> anyhow::Result<Dataset> {
        Ok(Dataset::filtered(
            &self.study,
            &self.measures,
            &self.filters,
        )?)
    }

    pub(super) fn measured_study(&self) -> MeasuredStudy {
        MeasuredStudy {
            study: Study::clone(&self.study),
            summaries: Arc::clone(&self.measures),
        }
    }
}

impl PartialEq for Scope {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.study, &other.study) && self.filters == other.filters
    }
}

pub(super) struct Latest<K, V> {
    done: Option<(K, V)>,
    working: Option<(K, Background<V>)>,
    /// What the user has chosen not to wait for.
    cancelled: Option<K>,
}

impl<K, V> Default for Latest<K, V> {
    fn default() -> Self {
        Self {
            done: None,
            working: None,
            cancelled: None,
        }
    }
}

impl<K: Clone + PartialEq + Send + 'static, V: Fallible> Latest<K, V> {
    /// `None` while `work` is being done on another thread. One runs at a time, however fast the key changes.
    pub(super) fn get(
        &mut self,
        ctx: &Context,
        key: &K,
        work: fn(&K, &Progress) -> V,
    ) -> Option<&mut V> {
        if let Some((asked, task)) = self.working.take() {
            match task.poll() {
                Some(_) if task.progress().is_cancelled() => {}
                Some(value) => self.done = Some((asked, value)),
                None => {
                    if asked != *key {
                        task.progress().cancel();
                    }
                    self.working = Some((asked, task));
                }
            }
        }
        self.cancelled.take_if(|cancelled| cancelled != key);
        let value = self
            .done
            .as_mut()
            .filter(|(known, _)| known == key)
            .map(|(_, value)| value);
        if value.is_none() && self.working.is_none() && self.cancelled.is_none() {
            let asked = key.clone();
            self.working = Some((
                key.clone(),
                Background::with_progress(ctx, move |progress| work(&asked, progress)),
            ));
        }
        value
    }

    /// As [`Latest::get`], for long work: meanwhile it shows the progress, and lets the user cancel.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        key: &K,
        work: fn(&K, &Progress) -> V,
    ) -> Option<&mut V> {
        if self.get(ui.ctx(), key, work).is_some() {
            return self.done.as_mut().map(|(_, value)| value);
        }
        match &self.working {
            Some((_, task)) if task.show(ui, "Working out the results…") => {
                self.cancelled = Some(key.clone())
            }
            None if start_again(ui) => self.cancelled = None,
            _ => {}
        }
        None
    }
}
