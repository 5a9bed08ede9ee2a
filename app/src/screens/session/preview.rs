//! The participant's screens for a protocol, with a bar to jump between them. Nothing is stored.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{ComboBox, Ui};
use study::flow::Step;
use study::{Flow, Protocol};

use super::current_step::CurrentStep;
use super::visit::Visit;
use crate::screens::Env;
use crate::widgets;
use play::tetris::Bindings;

pub(in crate::screens) struct Preview {
    visit: Visit,
    current: CurrentStep,
}

impl Preview {
    pub(in crate::screens) fn new(protocol: Arc<Protocol>, env: &Env) -> Self {
        Self::of(Flow::preview(protocol, None), env)
    }

    fn of(flow: Flow, env: &Env) -> Self {
        let words = flow.protocol().words.clone();
        let visit = Visit {
            flow,
            path: PathBuf::new(),
            words,
            bindings: Bindings::default(),
            problem: None,
        };
        Self {
            current: CurrentStep::new(&visit, env),
            visit,
        }
    }

    /// Returns whether the preview is over.
    pub(in crate::screens) fn show(&mut self, ui: &mut Ui, env: &Env) -> bool {
        self.current.count_time(&mut self.visit.flow, env, false);
        let flow = &self.visit.flow;
        let mut jump = None;
        let mut arm = None;
        let back = widgets::top_bar(ui, "End the preview", "Nothing is saved", |ui| {
            jump = steps(ui, flow);
            arm = arms(ui, flow);
        });
        if let Some(arm) = arm {
            let mut other = Flow::preview(Arc::clone(flow.main_protocol()), Some(&arm));
            other.choose_language(flow.protocol().main_language());
            other.jump(flow.session().steps.len());
            *self = Self::of(other, env);
        }
        let flow = &self.visit.flow;
        // The debrief would offer games that were never stored.
        let has_played = flow.step() == Step::Debrief && !flow.session().games.is_empty();
        if let Some(index) =
            jump.or((has_played && !self.current.fills_the_screen()).then_some(usize::MAX))
        {
            self.visit.flow.jump(index);
            self.current = CurrentStep::new(&self.visit, env);
            env.ctx.request_repaint();
        }
        let request = self.current.show(ui, &mut self.visit, env, None);
        self.visit.flow.take_changes();
        back || request.is_some()
    }

    pub(in crate::screens) fn logic(&mut self, env: &Env) {
        self.current.logic(env);
    }
}

/// Returns the id of another arm to look at.
fn arms(ui: &mut Ui, flow: &Flow) -> Option<String> {
    let protocol = flow.main_protocol();
    let shown = protocol.arm(flow.session().arm.as_ref()?)?;
    let mut chosen = shown;
    let list = |ui: &mut Ui| {
        for arm in &protocol.arms {
            ui.selectable_value(&mut chosen, arm, &arm.name);
        }
    };
    let chooser = ComboBox::from_id_salt("arm")
        .selected_text(&shown.name)
        .width(110.0)
        .truncate();
    let chooser = ui.allocate_ui(egui::vec2(120.0, 32.0), |ui| {
        chooser.show_ui(ui, list).response
    });
    chooser.inner.accessible_name("Arm");
    (chosen != shown).then(|| chosen.id.clone())
}

/// Returns the index of the step to go to.
fn steps(ui: &mut Ui, flow: &Flow) -> Option<usize> {
    let count = flow.steps().len();
    let number = count.min(flow.session().steps.len() + 1);
    let mut jump = None;
    let name = |index: usize| {
        format!(
            "{}. {}",
            index + 1,
            flow.steps()[index].label(flow.main_protocol())
        )
    };
    if ui
        .add_enabled_ui(number < count, |ui| widgets::button(ui, "Next step"))
        .inner
        .clicked()
    {
        jump = Some(number);
    }
    let list = |ui: &mut Ui| {
        for index in 0..count {
            if ui
                .selectable_label(index + 1 == number, name(index))
                .clicked()
            {
                jump = Some(index);
            }
        }
    };
    let chooser = ComboBox::from_id_salt("step")
        .selected_text(name(number - 1))
        .width(250.0)
        .height(460.0)
        .truncate();
    let chooser = ui
        .allocate_ui(egui::vec2(260.0, 32.0), |ui| {
            chooser.show_ui(ui, list).response
        })
        .inner;
    chooser.accessible_name("Go to a step");
    if ui
        .add_enabled_ui(number > 1, |ui| widgets::button(ui, "Previous step"))
        .inner
        .clicked()
    {
        jump = Some(number - 2);
    }
    jump
}
