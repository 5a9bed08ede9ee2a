//! `egui_extras`'s table in the app's style. It scrolls with its page, and the rows of a long one cost nothing while out of sight.

use egui::{Align, Color32, Label, Layout, Margin, RichText, Stroke, Ui, vec2};
use egui_extras::{TableBuilder, TableRow};

use crate::theme::{self, TEXT_SMALL};

/// Without the line below it.
const ROW_HEIGHT: f32 = 35.0;
/// A table up to this long is laid out even where it is out of sight, so that a screen reader finds all of it.
const MOST_ROWS_IN_FULL: usize = 25;
/// How far the wide column gives way in a narrow window.
const MOST_SQUEEZED: f32 = 60.0;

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
pub(crate) struct Row<'a, 'b> {
    cells: TableRow<'a, 'b>,
    columns: &'b [Column<'b>],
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

    pub(crate) fn show<T>(
        self,
        ui: &mut Ui,
        items: &[T],
        mut fill: impl FnMut(&mut Row<'_, '_>, &T),
    ) {
        let columns = self.0;
        let titles: Vec<_> = columns.iter().map(|column| column.title).collect();
        let spare = (ui.available_width() - Self::width(columns)).max(-MOST_SQUEEZED);
        ui.scope(|ui| {
            set_style(ui);
            let mut table = TableBuilder::new(ui)
                .id_salt(&titles)
                .vscroll(false)
                .cell_margin(Margin::symmetric(Self::GAP as i8 / 2, 0))
                .edge_margin(false);
            for column in columns {
                let width = column.width + if column.grows { spare } else { 0.0 };
                table = table.column(egui_extras::Column::exact(width));
            }
            let rows = |mut body: egui_extras::TableBody<'_>| {
                if items.len() <= MOST_ROWS_IN_FULL {
                    for item in items {
                        body.row(ROW_HEIGHT, |cells| fill(&mut Row { cells, columns }, item));
                    }
                } else {
                    body.rows(ROW_HEIGHT, items.len(), |cells| {
                        let item = &items[cells.index()];
                        fill(&mut Row { cells, columns }, item);
                    });
                }
            };
            if titles.iter().all(|title| title.is_empty()) {
                table.body(rows);
            } else {
                let header = |cells: TableRow<'_, '_>| {
                    let mut row = Row { cells, columns };
                    for &title in &titles {
                        row.label(RichText::new(title).font(theme::bold(TEXT_SMALL)).weak());
                    }
                };
                table.header(ROW_HEIGHT, header).body(rows);
            }
            show_rows_around_the_keyboard(ui);
        });
    }
}

/// Rows out of sight do not exist, so Shift+Tab would leave the table at the top of the window.
fn show_rows_around_the_keyboard(ui: &Ui) {
    let focused = ui.memory(|memory| memory.focused());
    if let Some(widget) = focused.and_then(|id| ui.ctx().read_response(id))
        && widget.gained_focus()
        && widget.layer_id == ui.layer_id()
        && ui.min_rect().intersects(widget.rect)
    {
        ui.scroll_to_rect(widget.rect.expand2(vec2(0.0, 2.0 * ROW_HEIGHT)), None);
    }
}

/// Only a faint line between rows.
fn set_style(ui: &mut Ui) {
    let line = Stroke::new(1.0, theme::palette(ui).border.gamma_multiply(0.6));
    ui.spacing_mut().item_spacing.x = 4.0;
    let style = &mut ui.visuals_mut().table;
    style.striped = false;
    style.header_fill = Color32::TRANSPARENT;
    style.outer_stroke = Stroke::NONE;
    style.column_stroke = Stroke::NONE;
    style.header_stroke = line;
    style.row_stroke = line;
}

impl Row<'_, '_> {
    pub(crate) fn cell<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let column = self.columns.get(self.cells.col_index());
        let layout = if column.is_some_and(|column| column.is_number) {
            Layout::right_to_left(Align::Center)
        } else {
            Layout::left_to_right(Align::Center)
        };
        let mut result = None;
        self.cells
            .col(|ui| result = Some(ui.with_layout(layout, contents).inner));
        result.expect("a table fills each cell at once")
    }

    /// A link, which a screen reader calls `name`. Returns whether it was clicked.
    pub(crate) fn link(&mut self, text: impl AsRef<str>, name: String) -> bool {
        self.cell(|ui| super::link_button(ui, text, name).clicked())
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
