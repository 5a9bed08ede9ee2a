//! The report's analyses, live.

mod choices;
mod explore;
mod figure;
mod filters;
mod free_text;
mod latest;
mod measuring;
mod points;
mod saving;
mod section;
mod shares;
pub(super) mod table;
mod tag_writer;

use std::sync::Arc;

use egui::{Frame, Margin, Rect, RichText, ScrollArea, Ui, UiBuilder};
use reports::{Options, Report, Summary};
use study::{Id, Progress};

use self::choices::{Choices, Menu, Page};
use self::explore::{Exploring, explore};
use self::figure::FigureRequest;
pub(super) use self::figure::FigureView;
use self::filters::Filters;
use self::free_text::FreeTextPage;
use self::latest::{Latest, Scope};
use self::measuring::Measuring;
pub(super) use self::saving::Saving;
use self::section::SectionView;
use super::open_study::OpenStudy;
use crate::theme::{self, GAP, GAP_SMALL, TEXT_BODY};
use crate::widgets::{self, Tone};

const PAGE_WIDTH: f32 = 860.0;
const SIDE_WIDTH: f32 = 228.0;

#[derive(Default)]
pub(super) struct Results {
    choices: Choices,
    filters: Filters,
    measuring: Measuring,
    /// What there is to choose from. It stays while the next is worked out, so that no control loses the keyboard.
    menu: Option<Arc<Menu>>,
    next_menu: Latest<Scope, anyhow::Result<Arc<Menu>>>,
    report: Latest<Scope, anyhow::Result<ReportView>>,
    explored: Latest<(Scope, Exploring), anyhow::Result<SectionView>>,
    free_text: FreeTextPage,
    saving: Option<Saving>,
}

struct ReportView {
    summary: Summary,
    chapters: Vec<(String, Vec<SectionView>)>,
}

impl Results {
    pub(super) fn filters_in_force(&self) -> Vec<analysis::Filter> {
        self.filters.chosen()
    }

    /// Returns the game whose point was chosen.
    pub(super) fn contents(&mut self, ui: &mut Ui, open: &mut OpenStudy) -> Option<Id> {
        self.free_text.take_in_saved(open);
        let Some((study, measures)) = self.measuring.get(ui, open) else {
            widgets::page(ui, PAGE_WIDTH, |ui| self.measuring.show_progress(ui));
            return None;
        };
        let everyone = Scope {
            study,
            measures,
            filters: self.filters.of_everyone(),
        };
        match self
            .next_menu
            .get(ui.ctx(), &everyone, |scope, _| Menu::new(scope))
        {
            Some(Ok(menu)) => self.menu = Some(Arc::clone(menu)),
            Some(Err(error)) => {
                self.menu = None;
                widgets::page(ui, PAGE_WIDTH, |ui| {
                    unavailable(ui, error);
                    self.filters.choose_people(ui, &open.study);
                });
                return None;
            }
            None => {}
        }
        let Some(menu) = self.menu.clone() else {
            return widgets::page(ui, PAGE_WIDTH, working);
        };
        let (side, main) = ui
            .available_rect_before_wrap()
            .split_left_right_at_x(ui.max_rect().left() + SIDE_WIDTH);
        side_panel(ui, side, "choices", |ui| {
            self.choices.show(ui, &menu);
            ui.separator();
            self.filters.show(ui, &menu.facets, &open.study);
        });
        let scope = Scope {
            filters: self.filters.chosen(),
            ..everyone
        };
        // Each page and chapter has its own place in the scroll.
        let page = UiBuilder::new()
            .max_rect(main)
            .id_salt((self.choices.page, &self.choices.chapter));
        let request = ui.scope_builder(page, |ui| match self.choices.page {
            Page::FreeText => {
                self.free_text
                    .show(ui, &scope, &self.choices.question, open);
                None
            }
            Page::Explore => widgets::page(ui, PAGE_WIDTH, |ui| {
                let key = (scope, self.choices.exploring.clone());
                ready(
                    ui,
                    self.explored
                        .get(&ui.ctx().clone(), &key, |key, _| explore(key)),
                )?
                .show(ui)
            }),
            Page::Summary | Page::Report => widgets::page(ui, PAGE_WIDTH, |ui| {
                let report = self.report.show(ui, &scope, ReportView::new)?;
                let report = ready(ui, Some(report))?;
                if self.choices.page == Page::Summary {
                    report.summary(ui)
                } else {
                    report.chapter(ui, &mut self.choices)
                }
            }),
        });
        Saving::show(&mut self.saving, ui, open);
        match request.inner? {
            FigureRequest::Watch(game) => return Some(game),
            FigureRequest::Save(figure) => self.saving = Some(Saving::new(figure, &open.path)),
        }
        None
    }
}

impl ReportView {
    fn new(scope: &Scope, progress: &Progress) -> anyhow::Result<Self> {
        let options = Options {
            by: None,
            filters: scope.filters.clone(),
            progress: progress.clone(),
        };
        let report = Report::new(&scope.measured_study(), &options)?;
        let chapters = report.chapters.into_iter();
        let chapters = chapters.map(|it| {
            (
                it.title,
                it.sections.into_iter().map(SectionView::new).collect(),
            )
        });
        Ok(Self {
            summary: report.summary,
            chapters: chapters.collect(),
        })
    }

    /// With the sections that it rests on.
    fn summary(&mut self, ui: &mut Ui) -> Option<FigureRequest> {
        widgets::card(ui, |ui| {
            widgets::heading(ui, "Summary");
            self.summary
                .filter
                .iter()
                .for_each(|filter| drop(widgets::banner(ui, Tone::Warning, filter)));
            widgets::note(ui, &self.summary.who);
            let mut topic = "";
            for answer in &self.summary.answers {
                if topic != answer.topic {
                    topic = &answer.topic;
                    ui.add_space(GAP);
                    widgets::heading(ui, topic);
                }
                let bold = |text| RichText::new(text).font(theme::bold(TEXT_BODY));
                ui.add_space(GAP_SMALL);
                ui.horizontal_wrapped(|ui| {
                    ui.label(bold(&answer.question));
                    ui.label(bold(&answer.verdict).color(theme::palette(ui).accent));
                    if answer.primary {
                        widgets::badge(ui, Tone::Info, "Primary");
                    }
                });
                ui.label(&answer.evidence);
            }
        });
        for caution in &self.summary.cautions {
            widgets::banner(ui, Tone::Warning, caution);
        }
        section::show_all(ui, self.chapters.first_mut()?.1.iter_mut())
    }

    fn chapter(&mut self, ui: &mut Ui, choices: &mut Choices) -> Option<FigureRequest> {
        choices.offer_chapters(
            ui,
            self.chapters
                .iter()
                .map(|(title, _)| title.clone())
                .collect(),
        );
        let (title, sections) = self
            .chapters
            .iter_mut()
            .find(|(title, _)| *title == choices.chapter)?;
        widgets::heading(ui, &*title);
        section::show_all(ui, sections.iter_mut())
    }
}

/// The value, or else says why there is none.
fn ready<'a, T>(ui: &mut Ui, result: Option<&'a mut anyhow::Result<T>>) -> Option<&'a mut T> {
    match result {
        None => working(ui),
        Some(result) => result.as_mut().map_err(|error| unavailable(ui, error)).ok(),
    }
}

fn working<T>(ui: &mut Ui) -> Option<T> {
    widgets::busy(ui, "Working out the results…", None);
    None
}

fn unavailable(ui: &mut Ui, error: &anyhow::Error) {
    let cause = match error.downcast_ref() {
        Some(reports::Error::Analysis(cause)) => Some(cause),
        _ => error.downcast_ref(),
    };
    if matches!(cause, Some(analysis::Error::NoFinishedSession)) {
        widgets::heading(ui, "No results yet");
        widgets::note(
            ui,
            "Figures appear here once a session is finished. Choose “Run a participant”, or import scores under Data.",
        );
        return;
    }
    widgets::heading(ui, "Nothing to show");
    widgets::banner(ui, Tone::Warning, widgets::sentence(&error.to_string()));
    if matches!(cause, Some(analysis::Error::NobodyPasses(_))) {
        widgets::note(ui, "Remove a filter to bring people back.");
    }
}

/// A column beside the page, with a scroll of its own.
fn side_panel(ui: &mut Ui, rect: Rect, name: &str, contents: impl FnOnce(&mut Ui)) {
    let palette = theme::palette(ui);
    // Up to the line under the tabs.
    let back = rect.with_min_y(rect.top() - ui.spacing().item_spacing.y + 1.0);
    ui.painter().rect_filled(back, 0.0, palette.card);
    for x in [rect.left() - 1.0, rect.right()] {
        ui.painter().vline(x, back.y_range(), (1.0, palette.border));
    }
    let mut panel = ui.new_child(UiBuilder::new().max_rect(rect).id_salt(name));
    let padded = |ui: &mut Ui| {
        Frame::new()
            .inner_margin(Margin::same(GAP as i8))
            .show(ui, contents)
    };
    ScrollArea::vertical()
        .auto_shrink(false)
        .show(&mut panel, padded);
}
