//! A study as the screens hold it: a snapshot, the job that is changing it, and the news of the last one.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use egui::{Context, Ui};
use store::Store;
use study::{Progress, Study};

use super::Env;
use super::news::{self, News};
use crate::background::Background;
use crate::widgets::{self, Tone};

const FOLLOW_INTERVAL: Duration = Duration::from_secs(2);

/// A study as it was last read, and where from.
pub(crate) struct StudyFile {
    pub(crate) path: PathBuf,
    pub(crate) study: Arc<Study>,
}

pub(super) struct OpenStudy {
    pub(super) path: PathBuf,
    /// A new `Arc` only when the study has changed.
    pub(super) study: Arc<Study>,
    job: Option<Job>,
    /// It holds nothing up: a job takes its place, and reads the study itself.
    rereading: Option<Background<Reread>>,
    news: Option<(Tone, News)>,
    /// When [`OpenStudy::follow`] last looked, and the file's time then.
    looked_at: Duration,
    modified: Arc<Mutex<Option<SystemTime>>>,
}

/// The study, if it has changed.
type Reread = anyhow::Result<Option<Study>>;

struct Job {
    doing: &'static str,
    can_cancel: bool,
    task: Background<anyhow::Result<(anyhow::Result<News>, Reread)>>,
    /// Whether the study may have changed since the job read it.
    is_stale: bool,
}

fn read(path: &Path, known: &Study) -> Reread {
    Ok(Some(Store::open(path)?.study()?).filter(|study| study != known))
}

impl OpenStudy {
    pub(super) fn new(StudyFile { path, study }: StudyFile) -> Self {
        Self {
            path,
            study,
            job: None,
            rereading: None,
            news: None,
            looked_at: Duration::ZERO,
            modified: Arc::default(),
        }
    }

    /// What another screen needs to go on from here.
    pub(super) fn file(&self) -> StudyFile {
        StudyFile {
            path: self.path.clone(),
            study: Arc::clone(&self.study),
        }
    }

    /// Whether a job is under way. Controls that start one should be disabled meanwhile.
    pub(super) fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Does `work` on another thread, then reads the study again, even if the work failed.
    pub(super) fn run(
        &mut self,
        ctx: &Context,
        doing: &'static str,
        work: impl FnOnce(&mut Store) -> anyhow::Result<News> + Send + 'static,
    ) {
        self.start(ctx, doing, false, |store, _| work(store));
    }

    /// As [`OpenStudy::run`], with a bar that `work` moves and a button that cancels it. Leaving the screen does not.
    pub(super) fn run_with_progress(
        &mut self,
        ctx: &Context,
        doing: &'static str,
        work: impl FnOnce(&mut Store, &Progress) -> anyhow::Result<News> + Send + 'static,
    ) {
        self.start(ctx, doing, true, work);
    }

    fn start(
        &mut self,
        ctx: &Context,
        doing: &'static str,
        can_cancel: bool,
        work: impl FnOnce(&mut Store, &Progress) -> anyhow::Result<News> + Send + 'static,
    ) {
        if self.is_busy() {
            return;
        }
        let path = self.path.clone();
        let known = Arc::clone(&self.study);
        let task = Background::with_progress(ctx, move |progress| {
            let done = work(&mut Store::open(&path)?, progress);
            Ok((done, read(&path, &known)))
        });
        self.job = Some(Job {
            doing,
            can_cancel,
            task: task.lasting(),
            is_stale: false,
        });
        self.rereading = None;
        self.news = None;
    }

    pub(super) fn reread(&mut self, ctx: &Context) {
        let path = self.path.clone();
        let known = Arc::clone(&self.study);
        match &mut self.job {
            Some(job) => job.is_stale = true,
            None => self.rereading = Some(Background::spawn(ctx, move || read(&path, &known))),
        }
    }

    /// Reads the study again whenever its file has changed, as a server makes it do. Call it every frame.
    pub(super) fn follow(&mut self, env: &Env) {
        if !env.is_in_real_time() {
            return;
        }
        env.ctx.request_repaint_after(FOLLOW_INTERVAL);
        if self.is_busy()
            || self.rereading.is_some()
            || env.now() < self.looked_at + FOLLOW_INTERVAL
        {
            return;
        }
        self.looked_at = env.now();
        let path = self.path.clone();
        let known = Arc::clone(&self.study);
        let modified = Arc::clone(&self.modified);
        self.rereading = Some(Background::spawn(&env.ctx, move || {
            let now = path.metadata().and_then(|file| file.modified()).ok();
            let before = std::mem::replace(
                &mut *modified.lock().unwrap_or_else(PoisonError::into_inner),
                now,
            );
            // Nobody has asked for this reading, so it says nothing if the file is busy or gone.
            Ok((before != now)
                .then(|| read(&path, &known).ok().flatten())
                .flatten())
        }));
    }

    /// For when the user has moved on. Warnings and files that wait to be opened stay until they are dismissed.
    pub(super) fn drop_small_news(&mut self) {
        self.news
            .take_if(|(_, news)| news.warnings.is_empty() && news.made.is_none());
    }

    /// Takes in what has finished, and says how the latest job goes or went. Call it every frame.
    pub(super) fn show_news(&mut self, ui: &mut Ui) {
        if let Some(reading) = Background::finish(&mut self.rereading) {
            self.take_in(Ok(News::default()), reading);
        }
        self.finish_job(ui.ctx());
        // In a scope of its own, so that what follows keeps its ids whether or not there is news.
        ui.scope(|ui| match (&self.job, self.news.take()) {
            (Some(job), _) if job.can_cancel => {
                _ = widgets::strip(ui, |ui| job.task.show(ui, job.doing))
            }
            (Some(job), _) => widgets::strip(ui, |ui| widgets::busy(ui, job.doing, None)),
            (None, Some(shown)) => self.news = widgets::strip(ui, |ui| news::banner(ui, shown)),
            (None, None) => {}
        });
    }

    fn finish_job(&mut self, ctx: &Context) -> Option<()> {
        let (done, reading) = self
            .job
            .as_ref()?
            .task
            .poll()?
            .unwrap_or_else(|error| (Err(error), Ok(None)));
        let job = self.job.take()?;
        let was_cancelled = done.is_err() && job.task.progress().is_cancelled();
        self.take_in(done, reading);
        if was_cancelled {
            self.news = Some((
                Tone::Info,
                "Cancelled. Everything is as it was.".to_owned().into(),
            ));
        }
        job.is_stale.then(|| self.reread(ctx))
    }

    fn take_in(&mut self, done: anyhow::Result<News>, reading: Reread) {
        let read = reading.map(|changed| changed.map(|study| self.study = Arc::new(study)));
        match done.and_then(|news| read.map(|_| news)) {
            Ok(news) if news.text.is_empty() => {}
            Ok(news) => self.news = Some((Tone::Good, news)),
            Err(error) => {
                self.news = Some((
                    Tone::Danger,
                    widgets::sentence(&format!("{error:#}")).into(),
                ))
            }
        }
    }
}
