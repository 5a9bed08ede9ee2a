//! Shows the draft's mistake beside the field that has it, or else in the innermost section on screen that has it.

use egui::{Align, Id, Ui};
use study::protocol::ProtocolError;

use crate::widgets::{self};

/// The mistake, until some part of the forms has shown it in this frame.
#[derive(Clone)]
struct UnshownMistake {
    mistake: ProtocolError,
    seeks: bool,
}

fn id() -> Id {
    Id::unique("the protocol's mistake")
}

/// Before the forms are drawn. With `seeks`, they open and scroll to the mistake.
pub(super) fn begin(ui: &Ui, mistake: Option<&ProtocolError>, seeks: bool) {
    let unshown = mistake
        .cloned()
        .map(|mistake| UnshownMistake { mistake, seeks });
    ui.data_mut(|data| data.insert_temp(id(), unshown));
}

fn within(ui: &Ui, path: &str) -> Option<UnshownMistake> {
    let unshown = ui.data(|data| data.get_temp::<Option<UnshownMistake>>(id()))??;
    let rest = unshown.mistake.path.strip_prefix(path)?;
    (rest.is_empty() || rest.starts_with('.')).then_some(unshown)
}

/// Whether the section at `path` must open to show the mistake.
pub(super) fn is_sought_in(ui: &Ui, path: &str) -> bool {
    within(ui, path).is_some_and(|it| it.seeks)
}

/// After the control or section for `path`. `label` is that of a field.
pub(super) fn show(ui: &mut Ui, path: &str, label: Option<&str>) {
    let Some(UnshownMistake { mistake, seeks }) = within(ui, path) else {
        return;
    };
    begin(ui, None, false);
    let banner = widgets::failure(ui, mistake.for_form(label));
    if seeks {
        banner.scroll_to_me(Some(Align::Center));
    }
}
