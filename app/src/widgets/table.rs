//! A table whose rows cost nothing while they are out of sight.

use egui::{Align, Label, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use crate::theme::{self, TEXT_SMALL};

const ROW_HEIGHT: f32 = 36.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Column<'a> {
    title: &'a str,
    width: f32,
    is_number: bool,
    grows: bool,
}

impl<'a> Column<'a> {
    pub(crate) const fn text(title: &'a str, width: f32) -> Self {
        Self {
            title,
            width,
            is_number: false,
            grows: false,
        }
    }

    /// A column that is aligned right.
    pub(crate) const fn number(title: &'a str, width: f32) -> Self {
        Self {
            title,
            width,
            is_number: true,
            grows: false,
        }
    }

    /// The column that takes up the room that is left.
    pub(crate) const fn wide(title: &'a str, width: f32) -> Self {
        Self {
            title,
            width,
            is_number: false,
            grows: true,
        }
    }
}

pub(crate) struct Table<'a>(&'a [Column<'a>]);

/// Takes the cells of one row, from left to right.
pub(crate) struct Row<'a> {
    ui: &'a mut Ui,
    columns: std::slice::Iter<'a, Column<'a>>,
    rest: Rect,
    spare: f32,
    index: usize,
}

impl<'a> Table<'a> {
    /// Between columns.
    pub(crate) const GAP: f32 = 14.0;

    pub(crate) fn new(columns: &'a [Column<'a>]) -> Self {
        Self(columns)
    }

    /// The least room that `columns` need.
    pub(crate) fn width(columns: &[Column<'_>]) -> f32 {
        columns.iter().map(|column| column.width + Self::GAP).sum()
    }

    pub(crate) fn show<T>(self, ui: &mut Ui, items: &[T], mut fill: impl FnMut(&mut Row<'_>, &T)) {
        let above = usize::from(self.0.iter().any(|column| !column.title.is_empty()));
        let (_, all) = ui.allocate_space(vec2(
            ui.available_width(),
            (items.len() + above) as f32 * ROW_HEIGHT,
        ));
        let spare = (all.width() - Self::width(self.0)).max(-60.0);
        let place = |index: usize| {
            Rect::from_min_size(
                all.min + vec2(0.0, index as f32 * ROW_HEIGHT),
                vec2(all.width(), ROW_HEIGHT),
            )
        };
        let mut header = Row {
            ui,
            columns: self.0.iter(),
            rest: place(0),
            spare,
            index: 0,
        };
        for column in self.0.iter().filter(|_| above > 0) {
            header.label(
                RichText::new(column.title)
                    .font(theme::bold(TEXT_SMALL))
                    .weak(),
            );
        }
        // A row beyond each edge too, so that Tab can move on to it.
        let first = ((ui.clip_rect().top() - all.top()) / ROW_HEIGHT - 2.0).max(0.0) as usize;
        let count = (ui.clip_rect().height() / ROW_HEIGHT) as usize + 4;
        for (index, item) in (above..).zip(items).skip(first).take(count) {
            ui.painter().hline(
                all.x_range(),
                place(index).top(),
                (1.0, theme::palette(ui).border.gamma_multiply(0.6)),
            );
            fill(
                &mut Row {
                    ui,
                    columns: self.0.iter(),
                    rest: place(index),
                    spare,
                    index,
                },
                item,
            );
        }
    }
}

impl Row<'_> {
    pub(crate) fn cell<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let column = self
            .columns
            .next()
            .copied()
            .unwrap_or(Column::text("", 0.0));
        let width = column.width + if column.grows { self.spare } else { 0.0 };
        let (cell, rest) = self.rest.split_left_right_at_x(self.rest.left() + width);
        self.rest = rest.with_min_x(rest.left() + Table::GAP);
        let layout = if column.is_number {
            Layout::right_to_left
        } else {
            Layout::left_to_right
        };
        // An id of its own, so that a cell keeps the keyboard when rows above it scroll out of sight.
        let id = self.ui.scope_id().with((self.index, self.columns.len()));
        let mut ui = self.ui.new_child(
            UiBuilder::new()
                .scope_id(id)
                .max_rect(cell)
                .layout(layout(Align::Center)),
        );
        ui.spacing_mut().item_spacing.x = 4.0;
        contents(&mut ui)
    }

    pub(crate) fn text(&mut self, text: impl Into<String>) {
        self.label(RichText::new(text));
    }

    pub(crate) fn weak(&mut self, text: impl Into<String>) {
        self.label(RichText::new(text).weak());
    }

    fn label(&mut self, text: RichText) {
        self.cell(|ui| (!text.is_empty()).then(|| ui.add(Label::new(text).truncate())));
    }
}
