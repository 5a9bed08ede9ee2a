//! A game of Quantum Tetris in a session.

use egui::Ui;
use recorder::{AnyRecording, Log};

use super::playing::{Event, Playing};
use super::visit::Visit;
use crate::screens::Env;
use crate::screens::autosave::Autosave;
use crate::speaker::Speaker;
use play::sound::DEFAULT_VOLUME;
use play::tetris::{LiveGame, PlayEvent};

struct InSession {
    live: LiveGame,
    autosave: Autosave,
    speaker: Speaker,
}

pub(super) fn begin(
    visit: &mut Visit,
    title: String,
    saved: Option<&AnyRecording>,
    env: &Env,
) -> anyhow::Result<Box<dyn Playing>> {
    let recorder = visit
        .flow
        .begin_game(saved.and_then(AnyRecording::typed).as_ref())?;
    let mut live = LiveGame::new(
        recorder,
        title,
        visit.bindings.clone(),
        &visit.words,
        env.now(),
    )
    .with_aids(visit.aids());
    let menu = |word| vec![visit.words.get(word).to_owned()];
    live.set_menu(menu("leave_facilitator"), menu("session_continue"));
    Ok(Box::new(InSession {
        live,
        autosave: Autosave::default(),
        speaker: if visit.aids().sound {
            env.speaker()
        } else {
            Speaker::default()
        },
    }))
}

impl Playing for InSession {
    fn show(
        &mut self,
        ui: &mut Ui,
        visit: &Visit,
        env: &Env,
        blocked: Option<&str>,
    ) -> Option<Event> {
        self.live
            .set_blocked(blocked.map(|word| visit.words.get(word).to_owned()));
        let event = self.live.show(ui, env.now());
        // Every participant hears the same, whatever the facilitator's own volume in free play.
        self.speaker.play(self.live.take_cues(), DEFAULT_VOLUME);
        match event? {
            PlayEvent::PauseChoice(_) => Some(Event::Facilitator),
            PlayEvent::GameOverChoice(_) => Some(Event::Dismissed),
        }
    }

    fn logic(&mut self, env: &Env) {
        self.live.logic(&env.ctx, env.now());
    }

    fn due(&mut self, env: &Env) -> Option<Log> {
        self.autosave.due(&mut self.live, env)
    }

    fn take_unsaved(&mut self) -> Log {
        self.live.take_unsaved()
    }

    fn stop(&mut self) {
        self.live.stop();
    }

    fn is_over(&self) -> bool {
        self.live.is_over()
    }
}
