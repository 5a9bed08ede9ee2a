//! Records a live game, verifies a recording against the rules, and seeks in it. Generic over [`games::Game`].

mod any;
mod clock;
mod pacer;
pub mod qtr;
mod recorder;
mod recording;
mod timeline;
mod verify;

pub use any::AnyRecording;
pub use clock::clock_text;
pub use pacer::Pacer;
pub use recorder::Recorder;
pub use recording::{
    EndReason, Frames, Interruption, InterruptionKind, Log, Progress, Recording, TimedInput,
};
pub use timeline::Timeline;
pub use verify::{Mismatch, verify};
