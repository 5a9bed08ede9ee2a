//! The field for a text to read: buttons that write its Markdown, and how it will look.

use std::ops::Range;
use std::sync::Arc;

use egui::text::{CCursor, CCursorRange};
use egui::{Id, TextEdit, Ui};
use study::protocol::QuestionnaireKey;

use super::control::MAX_CHARS;
use super::file_action::FileAction;
use super::form::{Form, row};

use crate::widgets;

#[derive(Clone, Copy)]
enum Markup {
    /// Before each line of the selection, in place of another. Where they all have it, it goes.
    Lines(&'static str),
    Around(&'static str),
}

const MARKS: [(&str, Markup); 5] = [
    ("Heading", Markup::Lines("## ")),
    ("Bold", Markup::Around("**")),
    ("Italic", Markup::Around("*")),
    ("Bullets", Markup::Lines("- ")),
    ("Numbers", Markup::Lines("1. ")),
];

pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>) {
    let key = QuestionnaireKey::Reading;
    let path = form.path(key);
    let id = ui.make_persistent_id(("markup", &path));
    let mut text = form.str(key).to_owned();
    row(ui, &path, "Text to read", |ui, label| {
        let field = TextEdit::multiline(&mut text)
            .id(id)
            .char_limit(MAX_CHARS)
            .desired_rows(6);
        let field =
            widgets::styled_field(ui, field.desired_width(f32::INFINITY)).labelled_by(label);
        // The field forgets its selection as soon as a button is pressed.
        if field.has_focus() {
            let selection =
                TextEdit::load_state(ui.ctx(), id).and_then(|it| it.cursor.char_range());
            ui.data_mut(|data| data.insert_temp(id, selection));
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (name, mark) in MARKS {
                if widgets::button(ui, name).clicked() {
                    mark_selection(ui, id, &mut text, mark);
                }
            }
            if widgets::button(ui, "Picture…").clicked() {
                *form.file_action = Some(FileAction::AddPicture(path.clone()));
            }
        });
    });
    if text != form.str(key) {
        form.set(key, Some(text.into()));
    }
    let protocol = Arc::clone(form.draft.last_sound());
    if let Some(page) = form
        .page()
        .and_then(|index| protocol.questionnaires.get(index))
    {
        row(ui, "how it looks", "How it looks", |ui, _| {
            widgets::card(ui, |ui| widgets::reading(ui, &page.reading, str::to_owned));
        });
    }
}

fn mark_selection(ui: &Ui, field: Id, text: &mut String, mark: Markup) {
    let mut state = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
    let byte = |cursor: CCursor| {
        text.char_indices()
            .nth(cursor.index.into())
            .map_or(text.len(), |(at, _)| at)
    };
    let selection: Option<CCursorRange> = ui.data(|data| data.get_temp(field)).flatten();
    let selected = selection.map_or([text.len(); 2], |it| it.sorted_cursors().map(byte));
    let end = mark.apply(text, selected[0]..selected[1]);
    let cursor = CCursor::new(text[..end].chars().count());
    state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
    state.store(ui.ctx(), field);
    ui.memory_mut(|memory| memory.request_focus(field));
}

impl Markup {
    /// Returns where typing goes on.
    fn apply(self, text: &mut String, selected: Range<usize>) -> usize {
        match self {
            Self::Lines(mark) => {
                let start = text[..selected.start].rfind('\n').map_or(0, |at| at + 1);
                let rest = text[selected.end..].find('\n');
                let end = rest.map_or(text.len(), |length| selected.end + length);
                let lines = text[start..end].split('\n');
                let is_marked = lines.clone().all(|line| line.starts_with(mark));
                let mark = if is_marked { "" } else { mark };
                let lines = lines.map(|line| format!("{mark}{}", unmarked(line)));
                let marked = lines.collect::<Vec<_>>().join("\n");
                text.replace_range(start..end, &marked);
                start + marked.len()
            }
            Self::Around(mark) => {
                // Markdown takes a mark beside a space for a plain star.
                let words = &text[selected.clone()];
                let end = selected.start + words.trim_end().len();
                let start = end - words.trim().len();
                text.insert_str(end, mark);
                text.insert_str(start, mark);
                end + mark.len() * if start == end { 1 } else { 2 }
            }
        }
    }
}

fn unmarked(line: &str) -> &str {
    let without = |(_, mark): &(&str, Markup)| match mark {
        Markup::Lines(mark) => line.strip_prefix(mark),
        Markup::Around(_) => None,
    };
    MARKS.iter().find_map(without).unwrap_or(line)
}

#[cfg(test)]
mod tests {
    use super::Markup;

    #[test]
    fn marks_go_around_the_words_and_before_each_line() {
        let mut text = "één twee \ndrie".to_owned();
        assert_eq!(Markup::Around("**").apply(&mut text, 5..11), 14);
        assert_eq!(text, "één **twee** \ndrie");
        Markup::Lines("- ").apply(&mut text, 6..18);
        assert_eq!(text, "- één **twee** \n- drie");
        Markup::Lines("1. ").apply(&mut text, 0..0);
        assert_eq!(text, "1. één **twee** \n- drie");
        Markup::Lines("1. ").apply(&mut text, 0..0);
        assert_eq!(text, "één **twee** \n- drie");
    }
}
