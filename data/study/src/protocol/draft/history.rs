//! A draft's earlier texts, and those that were undone.

const UNDO_STEPS: usize = 100;

#[derive(Clone, Debug, Default)]
pub(super) struct UndoHistory {
    earlier: Vec<String>,
    undone: Vec<String>,
    /// Whether the next edit is part of the latest step.
    is_step_open: bool,
}

impl UndoHistory {
    /// `before` is the text that an edit has just replaced.
    pub(super) fn record(&mut self, before: String) {
        if !self.is_step_open {
            self.earlier.push(before);
            self.earlier
                .drain(..self.earlier.len().saturating_sub(UNDO_STEPS));
        }
        self.is_step_open = true;
        self.undone.clear();
    }

    pub(super) fn end_step(&mut self) {
        self.is_step_open = false;
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(super) fn undo(&mut self, text: &mut String) {
        self.end_step();
        if let Some(earlier) = self.earlier.pop() {
            self.undone.push(std::mem::replace(text, earlier));
        }
    }

    pub(super) fn redo(&mut self, text: &mut String) {
        self.end_step();
        if let Some(undone) = self.undone.pop() {
            self.earlier.push(std::mem::replace(text, undone));
        }
    }
}
