//! The work that is too slow for the thread that everyone waits on.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

use games::{GameKind, with_turn_based};
use play::turns::has_true_opponent;
use recorder::AnyRecording;
use store::Upkeep;
use study::{Flag, Id, Receipt};

pub(super) enum Chore {
    BackUp,
    Withdraw(Id),
    /// The computer's moves are made in the browser, so they are made again here.
    CheckOpponent {
        session: Id,
        game: Id,
        recording: Box<AnyRecording>,
    },
}

pub(super) enum Done {
    Withdrawal(Id, store::Result<Box<Receipt>>),
    Trouble(String),
}

pub(super) struct Chores {
    worker: Option<(Sender<Chore>, JoinHandle<()>)>,
    done: Receiver<Done>,
}

impl Chores {
    pub(super) fn new(upkeep: Upkeep) -> Self {
        let (sender, chores) = channel::<Chore>();
        let (report, done) = channel();
        let thread = thread::spawn(move || {
            for done in chores.iter().filter_map(|chore| chore.carry_out(&upkeep)) {
                report.send(done).ok();
            }
        });
        Self {
            worker: Some((sender, thread)),
            done,
        }
    }

    pub(super) fn add(&self, chore: Chore) {
        if let Some((sender, _)) = &self.worker {
            sender.send(chore).ok();
        }
    }

    pub(super) fn done(&self) -> Vec<Done> {
        self.done.try_iter().collect()
    }

    /// Waits for all that have been added.
    pub(super) fn finish(&mut self) -> Vec<Done> {
        if let Some((sender, thread)) = self.worker.take() {
            drop(sender);
            thread.join().ok();
        }
        self.done()
    }
}

impl Chore {
    fn carry_out(self, upkeep: &Upkeep) -> Option<Done> {
        let trouble = match self {
            Self::Withdraw(session) => {
                return Some(Done::Withdrawal(
                    session,
                    upkeep.withdraw(session).map(Box::new),
                ));
            }
            Self::BackUp => format!("No backup was made: {}", upkeep.back_up().err()?),
            Self::CheckOpponent {
                session,
                game,
                recording,
            } => {
                let GameKind::Turns(kind) = recording.settings.kind() else {
                    return None;
                };
                if with_turn_based!(kind, G => has_true_opponent::<G>(&recording.typed()?)) {
                    return None;
                }
                let error = upkeep.flag(session, game, Flag::OtherOpponent).err()?;
                format!(
                    "In game {}, {}. That could not be noted: {error}",
                    game.short(),
                    Flag::OtherOpponent.label()
                )
            }
        };
        Some(Done::Trouble(trouble))
    }
}
